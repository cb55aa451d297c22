//! The search for one goal: it tries each length in turn, for each way of holding the puzzle.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxHashSet;

use super::{
    course::{Approach, Course, HeldCase, Solved},
    holds::{GoalSymmetry, Holds},
    iteration::Iteration,
    outcome::{Hold, Outcome, Solution},
    pruning::Pruning,
    request::Options,
    rules::{Case, Rules},
    starts::{Found, NORMAL},
    tables::supply::Tables,
    tracks::{Track, Tracks},
};
use crate::{Control, ErrorKind, Result, Stop, catalog::Info, orbit::holding::Frame};

/// In a table, 255 is unsolvable.
const LONGEST: u8 = 254;
/// How many states, some ten seconds' worth, are spent on a goal that may be out of reach.
const MOST_IN_DOUBT: u64 = 1 << 28;

/// One goal with its pruning tables.
pub(super) struct GoalSearch {
    pub(super) rules: Rules,
    pub(super) symmetry: GoalSymmetry,
    pub(super) tracks: Tracks,
}

impl GoalSearch {
    /// The memory is divided into `shares`, so that the tables of so many sets of moves fit at once.
    pub(super) fn new(rules: Rules, tables: Tables, shares: usize, control: &Control) -> Result<Self> {
        let tracks = Tracks::new(&rules, tables, shares, control)?;
        let symmetry = GoalSymmetry::new(&rules, &tracks.plain);
        Ok(Self { rules, symmetry, tracks })
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Info> {
        self.tracks.all.iter().flat_map(|track| track.ladder.infos())
    }

    /// The tables that are built and would serve, but do not fit the memory.
    pub(super) fn passed_over(&self) -> impl Iterator<Item = &String> {
        self.tracks.all.iter().flat_map(|track| track.ladder.passed_over())
    }

    /// The whole search of a case, where this is the only goal.
    pub(super) fn run(
        &mut self,
        case: &Case,
        options: &Options,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let courses = self.first_courses(case, options, options.has_inverse(), control)?;
        let mut outcome = self.deepen(courses, options, control, &mut |solved| found(solved.solution))?;
        if options.holds == Holds::AsHeld {
            outcome.holds.clear();
        }
        Ok(outcome)
    }

    /// A course for each hold that the options ask for, where no step has come before.
    /// For `keeps_names`, see [`GoalSymmetry::rotates`].
    pub(super) fn first_courses(
        &mut self,
        case: &Case,
        options: &Options,
        keeps_names: bool,
        control: &Control,
    ) -> Result<Vec<Course>> {
        let rotates = self.symmetry.rotates(&self.rules, options.holds, keeps_names);
        let holds = &self.symmetry.choose(&self.rules, options.holds, case, rotates)?;
        let approach = Approach { frame: Frame::new(self.rules.definition()), holds, rotates, narrowing: None };
        self.courses(case, &approach, options, control)
    }

    /// A course for each hold of the approach. They refer to tracks by position, so they last until the next call.
    pub(super) fn courses(
        &mut self,
        case: &Case,
        approach: &Approach,
        options: &Options,
        control: &Control,
    ) -> Result<Vec<Course>> {
        let rules = &self.rules;
        let mut held_cases = Vec::new();
        for hold in approach.holds {
            held_cases.push(HeldCase::new(rules, case, approach, hold, options)?);
        }
        let settings: Vec<_> = held_cases.iter().flat_map(|held| &held.settings).collect();
        let track_indices = self.tracks.choose(rules, &settings, control)?;
        let sides = if options.has_inverse() { 2 } else { 1 };
        // Narrowed moves that are not enough on either side give way to all the moves.
        let may_combine_sides = options.niss && approach.narrowing.is_none();

        let mut courses = Vec::new();
        for (held, indices) in held_cases.into_iter().zip(track_indices.chunks(sides)) {
            let label = self.symmetry.label(rules, &held.rotation, &held.frame, case);
            let indices = [indices[0], indices[sides - 1]];
            let mut course = Course::new(rules, held, label, &mut self.tracks.all, indices, options)?;
            course.check_reach(&self.tracks.all, may_combine_sides);
            courses.push(course);
        }
        Ok(courses)
    }

    /// Searches all the courses at each length in turn, until none wants a longer solution.
    pub(super) fn deepen(
        &mut self,
        mut courses: Vec<Course>,
        options: &Options,
        control: &Control,
        found: &mut (dyn FnMut(Solved) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let mut list = List { rules: &self.rules, options, found, count: 0, shortest: None, stopped: None };
        let tracks = &mut self.tracks.all;
        // For each track, about how many states the next length looks at.
        let mut expected = vec![0.0; tracks.len()];
        let mut nodes = 0;
        let mut lower_bound = 0;
        let is_endless = !control.has_time_limit() && options.max_length.is_none();
        for length in 0..=options.max_length.unwrap_or(LONGEST).min(LONGEST) {
            let open: Vec<_> =
                courses.iter_mut().filter(|course| course.is_open(length, list.shortest, options)).collect();
            if open.is_empty() || list.stopped.is_some() {
                break;
            }
            let nodes_by_then = nodes as f64 + expected.iter().sum::<f64>();
            if is_endless && nodes_by_then > MOST_IN_DOUBT as f64 && open.iter().all(|course| course.is_doubtful) {
                list.stopped = Some(Stop::Undecided);
                break;
            }
            for (index, track) in tracks.iter_mut().enumerate() {
                if open.iter().any(|course| course.tracks.contains(&index)) {
                    prepare_tables(track, expected[index], control)?;
                }
            }
            let iterations: Vec<_> = std::iter::zip(&*tracks, &expected)
                .map(|(track, &expected)| iteration(track, length, expected, control))
                .collect();
            for course in open {
                list.extend(course.tracks.map(|index| &iterations[index]), course)?;
            }
            let spent: Vec<u64> = iterations.into_iter().map(|iteration| iteration.nodes.into_inner()).collect();
            for (index, track) in tracks.iter_mut().enumerate() {
                track.ladder.spend(spent[index]);
                nodes += spent[index];
                expected[index] = spent[index] as f64 * track.growth;
            }
            if list.shortest.is_none() && list.stopped.is_none() {
                lower_bound = usize::from(length) + 1;
            }
        }
        let holds: Vec<_> = courses.into_iter().map(Course::into_hold).collect();
        Ok(Outcome {
            length: list.shortest.map(usize::from),
            lower_bound,
            stopped: list.stopped,
            unreachable: unreachable_in_all(&holds),
            holds,
            nodes,
            ..Outcome::default()
        })
    }
}

/// Gets the tables that pay for an iteration of `expected` states. If that is stopped, the iteration reports it.
fn prepare_tables(track: &mut Track, expected: f64, control: &Control) -> Result<()> {
    match track.ladder.prepare(&track.aim, expected, control) {
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(()),
        result => result,
    }
}

fn iteration<'a>(track: &'a Track, length: u8, expected: f64, control: &'a Control) -> Iteration<'a> {
    let pruning = Pruning {
        aim: &track.aim,
        moves: &track.moves,
        probes: track.ladder.probes(),
        solver: track.ladder.solver(),
        control,
        halted: AtomicBool::new(false),
    };
    Iteration { pruning, length, expected, nodes: AtomicU64::new(0) }
}

/// The first hold's reason, if no hold can reach the goal.
fn unreachable_in_all(holds: &[Hold]) -> Option<String> {
    if holds.iter().any(|hold| hold.unreachable.is_none()) {
        return None;
    }
    holds.first()?.unreachable.clone()
}

/// Gives out the solutions, and knows when there have been enough.
struct List<'a> {
    rules: &'a Rules,
    options: &'a Options,
    found: &'a mut (dyn FnMut(Solved) -> Result<()> + Send),
    /// How many have been given.
    count: usize,
    /// The least length in any course.
    shortest: Option<u8>,
    stopped: Option<Stop>,
}

impl List<'_> {
    /// Gives the solutions that a course has at the length of these iterations, one for each side.
    fn extend(&mut self, iterations: [&Iteration; 2], course: &mut Course) -> Result<()> {
        if self.stopped.is_some() {
            return Ok(());
        }
        let Self { rules, options, .. } = *self;
        let length = iterations[NORMAL].length;
        let count_before = self.count;
        let mut seen = FxHashSet::default();
        let mut failure = None;
        let mut sink = |found: Found| {
            // The same moves may solve the state after different free ones.
            if !rules.before.moves.is_empty() && !seen.insert(found.sides[NORMAL].clone()) {
                return ControlFlow::Continue(());
            }
            self.shortest.get_or_insert(length);
            if options.limit == Some(self.count) {
                self.stopped = Some(Stop::Limit);
            } else {
                failure = (self.found)(course.solution(rules, length, found)).err();
                self.count += 1;
            }
            // Where no length ends the list, there is no need to look for one more.
            if options.limit == Some(self.count) && !options.bounds_length() && length > 0 {
                self.stopped = Some(Stop::Limit);
            }
            let has_enough = options.wants_one() || self.stopped.is_some() || failure.is_some();
            if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let spare = course.shortest.map_or(0, |shortest| length - shortest);
        let is_exhausted = course.starts.search(iterations, spare, &mut sink)?;
        let has_given = self.count > count_before;
        if has_given {
            course.shortest.get_or_insert(length);
            course.is_doubtful = false;
        }
        let is_answered = is_exhausted || options.wants_one() && has_given;
        if !is_answered && self.stopped.is_none() {
            self.stopped = iterations[NORMAL].pruning.control.stop();
        }
        // The next course may share these iterations.
        for iteration in iterations {
            iteration.pruning.halted.store(false, Relaxed);
        }
        failure.map_or(Ok(()), Err)
    }
}
