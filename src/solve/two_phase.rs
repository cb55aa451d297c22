//! Kociemba's two-phase algorithm.
//!
//! Phase 1 reaches the cubes that U, D, R2, L2, F2 and B2 solve, and phase 2 solves them with those turns.
//! Ever longer first phases are tried, on three axes and on the inverse, each with a second phase that must
//! beat the best total so far. Once the first phase alone is as long as that total, nothing can beat it.
//!
//! A few cubes have no short solution of that form for a long while. For those a *premove* is tried as well: a
//! turn outside phase 2 that is set aside to end the solution, which makes another cube of this one.

use super::{
    Options, Outcome,
    optimal::deepening::Deepening,
    tables::{trusted, unfit},
    turns::{self, TurnSet},
};
use crate::{
    Result, Stop, bit_sets,
    cube::{Cube, Face, Location, Metric, Recipe, Resident, Rotation, Table, Turn},
};
use std::{fmt, ops::ControlFlow, sync::Arc};

/// The longest solution that is given, unless a shorter one is asked for.
const LONGEST: u8 = 21;
/// Solutions up to this long are left to the optimal solver, so that an easy cube gets a shortest one.
const EASY: u8 = 9;
/// The nodes that are searched in any case, since the first solution is often quickly bettered.
const LEAST_NODES: u64 = 10_000;
/// Premoves are tried if so many nodes have given no solution.
const NODES_BEFORE_PREMOVES: u64 = 100_000;
/// Sound tables give a solution long before this many nodes.
const MOST_NODES_UNSOLVED: u64 = 1_000_000_000;
/// How often the clock and the cancel flag are read.
const NODES_BETWEEN_CHECKS: u64 = 4_096;

/// Finds a solution of at most 21 turns within milliseconds, and shorter ones given time.
///
/// A cube that 9 turns solve always gets a shortest solution. It counts in the half-turn metric. Without a time limit,
/// a cube always gets the same solution.
#[derive(Clone)]
pub struct TwoPhase(Arc<Tables>);

struct Tables {
    easy: Deepening,
    first: [Resident; 1],
    second: [Resident; 2],
    /// The turns of phase 2.
    second_turns: TurnSet,
    /// For each turn, those that may follow it.
    follows: [TurnSet; 18],
    turns: [Cube; 18],
    axes: [Rotation; 3],
}

impl TwoPhase {
    /// The presets that it reads.
    pub const TABLES: [&str; 3] = ["cube-phase1", "cube-phase2-corners", "cube-phase2-edges"];

    /// A solver on the [`TABLES`](Self::TABLES), each of which `open` is asked for by name.
    ///
    /// ```no_run
    /// use puzzlebase::{catalog::Catalog, solve::TwoPhase};
    ///
    /// let catalog = Catalog::from_env()?;
    /// let solver = TwoPhase::open(|name| catalog.open(name))?;
    /// assert_eq!(solver.solve(&"R U F".parse()?)?.len(), 3);
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn open(mut open: impl FnMut(&str) -> Result<Table>) -> Result<Self> {
        let mut preset = |name| {
            let table = open(name)?;
            if Recipe::preset(name).is_none_or(|recipe| recipe.to_string() != table.recipe().to_string()) {
                return Err(unfit(&table, format_args!("is not the preset {name}, which the two-phase solver needs")));
            }
            Ok(table)
        };
        let [first, corners, edges] = [preset(Self::TABLES[0])?, preset(Self::TABLES[1])?, preset(Self::TABLES[2])?];
        let easy = Deepening::new(std::slice::from_ref(&first), Metric::Htm)?;
        let (first, second) = ([first.resident()?], [trusted(&corners)?, trusted(&edges)?]);
        Ok(Self(Arc::new(Tables {
            second_turns: turns::set_of(|turn| second[0].recipe().turns().contains(&turn)),
            easy,
            first,
            second,
            follows: Turn::ALL.map(|last| turns::set_of(|next| next.may_follow(last, Metric::Htm))),
            turns: Turn::ALL.map(Cube::from),
            axes: turns::axes(),
        })))
    }

    /// A solution of at most 21 turns. It fails only if a table holds false distances.
    pub fn solve(&self, cube: &Cube) -> Result<Vec<Turn>> {
        Ok(self.search(cube, &Options::new())?.solutions.swap_remove(0))
    }

    /// Shortens its solution until the time limit; without one, until it is within the maximum depth.
    ///
    /// Neither limit keeps it from giving a solution: one that is too long has [`Outcome::stopped`] set.
    pub fn search(&self, cube: &Cube, options: &Options) -> Result<Outcome> {
        let tables = &*self.0;
        let options = &options.started();
        let easy = tables.easy.search(cube, &Options::new().control(options.control.only_cancel()).max_depth(EASY))?;
        if easy.stopped == Some(Stop::Cancelled) {
            return Ok(easy);
        }
        let mut search = TwoPhaseSearch {
            tables,
            options,
            view: (false, Rotation::NONE),
            path: Vec::new(),
            premove: None,
            best: easy.solution().map_or(LONGEST + 1, |solution| solution.len() as u8),
            outcome: easy,
            next_check: 0,
            locations: [Location::default(); 18],
        };
        if search.outcome.optimal || search.run(cube).is_continue() {
            search.outcome.stopped = search.is_too_long().then_some(Stop::MaxDepth);
        }
        let TwoPhaseSearch { mut outcome, best, .. } = search;
        if outcome.solutions.is_empty() && outcome.stopped != Some(Stop::Cancelled) {
            return Err(crate::Error::false_distances(&Self::TABLES));
        }
        outcome.optimal = outcome.lower_bound == best && !outcome.solutions.is_empty();
        Ok(outcome)
    }
}

impl fmt::Debug for TwoPhase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TwoPhase").finish_non_exhaustive()
    }
}

/// Whether the cube that is being searched is the inverse, and how it is held.
type View = (bool, Rotation);

/// One cube's search. Its methods return `Break` when the whole search is to end.
struct TwoPhaseSearch<'a> {
    tables: &'a Tables,
    options: &'a Options,
    view: View,
    path: Vec<Turn>,
    premove: Option<Turn>,
    /// The length to beat.
    best: u8,
    outcome: Outcome,
    /// The count of nodes at which the limits are next checked.
    next_check: u64,
    locations: [Location; 18],
}

/// The children of one node that may still reach their goal in time.
struct Children {
    count: usize,
    turns: [Turn; 18],
    cubes: [Cube; 18],
}

impl TwoPhaseSearch<'_> {
    /// The cube and its inverse on each of the three axes, without repeats. Each has a lower bound for its first phase.
    fn views(&self, cube: &Cube) -> Vec<(View, Cube, u8)> {
        let first = &self.tables.first[0];
        let mut views = Vec::new();
        for (inverted, cube) in [(false, *cube), (true, cube.inverse())] {
            for (rotation, cube) in self.tables.axes.map(|rotation| (rotation, cube.rotated(rotation))) {
                if views.iter().all(|(_, known, _)| *known != cube) {
                    views.push(((inverted, rotation), cube, first.lower_bound(first.locate(&cube))));
                }
            }
        }
        views
    }

    /// Whether a longer first phase could still give a solution that is shorter, and short enough.
    fn can_improve(&self) -> bool {
        let is_out_of_reach = self.is_too_long() && self.options.max_depth < Some(self.outcome.lower_bound);
        self.outcome.lower_bound < self.best && !is_out_of_reach
    }

    /// Tries ever longer first phases, in every view.
    fn run(&mut self, cube: &Cube) -> ControlFlow<()> {
        let views = self.views(cube);
        let mut depth = 0;
        let mut premoved_depth = 0;
        while self.can_improve() {
            for (done, (view, cube, bound)) in views.iter().enumerate() {
                if *bound <= depth {
                    self.options.report(depth, done, views.len());
                    self.view = *view;
                    self.first_phase(cube, depth)?;
                }
            }
            while self.outcome.solutions.is_empty()
                && self.outcome.nodes > NODES_BEFORE_PREMOVES
                && premoved_depth < depth
            {
                for (view, cube, _) in &views {
                    self.view = *view;
                    self.with_premoves(cube, premoved_depth)?;
                }
                premoved_depth += 1;
            }
            depth += 1;
            self.outcome.lower_bound = self.outcome.lower_bound.max(self.best.min(depth));
        }
        ControlFlow::Continue(())
    }

    fn with_premoves(&mut self, cube: &Cube, depth: u8) -> ControlFlow<()> {
        let second_turns = self.tables.second_turns;
        for premove in Turn::ALL.into_iter().filter(|turn| second_turns >> turn.index() & 1 == 0) {
            self.premove = Some(premove);
            self.first_phase(&(Cube::from(premove) * *cube), depth)?;
        }
        self.premove = None;
        ControlFlow::Continue(())
    }

    /// Whether the path and `left` more turns would beat the best solution.
    fn is_shorter(&self, left: u8) -> bool {
        usize::from(left) + self.path.len() + usize::from(self.premove.is_some()) < self.best.into()
    }

    /// Whether there is a solution, but none within the maximum depth.
    fn is_too_long(&self) -> bool {
        !self.outcome.solutions.is_empty() && self.options.max_depth.is_some_and(|most| self.best > most)
    }

    /// The turns that may follow the path.
    fn allowed(&self) -> TurnSet {
        self.path.last().map_or((1 << Turn::ALL.len()) - 1, |last| self.tables.follows[last.index()])
    }

    /// Tries each path that ends phase 1 in exactly `left` turns.
    fn first_phase(&mut self, cube: &Cube, left: u8) -> ControlFlow<()> {
        if left == 0 {
            return self.shortest_second_phase(cube);
        }
        let mut allowed = self.allowed();
        if left == 1 {
            // A first phase that ends in a turn of the second has been tried already, without it.
            allowed &= !self.tables.second_turns;
        }
        if self.path.is_empty() {
            let keeps_phases = |&rotation: &Rotation| matches!(Face::U.rotated(rotation), Face::U | Face::D);
            allowed &= turns::openings(cube, Rotation::ALL.into_iter().filter(keeps_phases));
        }
        let children = self.children(cube, allowed, &self.tables.first, left - 1)?;
        for (&turn, child) in children.turns.iter().zip(&children.cubes).take(children.count) {
            self.path.push(turn);
            self.first_phase(child, left - 1)?;
            self.path.pop();
        }
        ControlFlow::Continue(())
    }

    fn shortest_second_phase(&mut self, cube: &Cube) -> ControlFlow<()> {
        let [a, b] = &self.tables.second;
        let (at_a, at_b) = (a.locate(cube), b.locate(cube));
        self.outcome.lookups += 2;
        let mut left = a.lower_bound(at_a).max(b.lower_bound(at_b));
        while self.is_shorter(left) {
            self.second_phase(cube, left)?;
            left += 1;
        }
        ControlFlow::Continue(())
    }

    fn second_phase(&mut self, cube: &Cube, left: u8) -> ControlFlow<()> {
        if left == 0 {
            return if cube.is_solved() { self.keep_path() } else { ControlFlow::Continue(()) };
        }
        let children = self.children(cube, self.allowed() & self.tables.second_turns, &self.tables.second, left - 1)?;
        for (&turn, child) in children.turns.iter().zip(&children.cubes).take(children.count) {
            if self.is_shorter(left) {
                self.path.push(turn);
                self.second_phase(child, left - 1)?;
                self.path.pop();
            }
        }
        ControlFlow::Continue(())
    }

    /// The children by `allowed` turns whose bounds, in all the pruning `tables`, are at most `left`.
    fn children(&mut self, cube: &Cube, allowed: TurnSet, tables: &[Resident], left: u8) -> ControlFlow<(), Children> {
        let mut children = Children { count: 0, turns: Turn::ALL, cubes: [Cube::SOLVED; 18] };
        let Children { count, turns, cubes } = &mut children;
        for turn in bit_sets::members(allowed.into()) {
            turns[*count] = Turn::ALL[turn];
            *count += 1;
        }
        Cube::multiply_many(turns[..*count].iter().map(|turn| (cube, &self.tables.turns[turn.index()])), cubes);
        self.outcome.nodes += *count as u64;
        for table in tables {
            let asked = std::mem::take(count);
            table.locate_many(&cubes[..asked], &mut self.locations[..asked]);
            self.outcome.lookups += asked as u64;
            for (at, &location) in self.locations[..asked].iter().enumerate() {
                // Copied in any case, and overwritten if it is pruned, so that nothing branches.
                turns[*count] = turns[at];
                cubes[*count] = cubes[at];
                *count += usize::from(table.lower_bound(location) <= left);
            }
        }
        if self.outcome.nodes >= self.next_check {
            self.check_limits()?;
        }
        ControlFlow::Continue(children)
    }

    /// Makes the path, as it is called outside its view, the best solution.
    fn keep_path(&mut self) -> ControlFlow<()> {
        let (inverted, rotation) = self.view;
        let back = rotation.inverse();
        let path: Vec<Turn> = self.path.iter().chain(&self.premove).map(|turn| turn.rotated(back)).collect();
        let path = if inverted { turns::inverse(&path).collect() } else { path };
        self.outcome.solutions = vec![turns::tidied(&path)];
        self.best = self.outcome.solutions[0].len() as u8;
        self.check_limits()
    }

    fn check_limits(&mut self) -> ControlFlow<()> {
        let nodes = self.outcome.nodes;
        let is_solved = !self.outcome.solutions.is_empty();
        self.next_check = nodes + NODES_BETWEEN_CHECKS;
        // Only cancelling may stop a search that has no solution yet.
        self.outcome.stopped = self.options.control.stop().filter(|&stop| is_solved || stop == Stop::Cancelled);
        let is_good_enough = is_solved && !self.is_too_long();
        let is_done = is_good_enough && nodes >= LEAST_NODES && self.options.time_limit.is_none();
        let is_lost = !is_solved && nodes > MOST_NODES_UNSOLVED;
        if self.outcome.stopped.is_some() || is_done || is_lost {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
