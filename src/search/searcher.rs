//! Tries each length in turn, for each way of holding the puzzle.

use std::{
    fmt,
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use rustc_hash::FxHashSet;

use super::{
    aim::{Aim, Free, Position},
    goal::Goal,
    holds::{Compass, Holds, held},
    level::Level,
    niss,
    options::{Options, Watch},
    outcome::{Hold, Outcome, Solution, Stop},
    reach::Reach,
    space::Field,
    starts::{Found, Starts},
    tables::{
        ladder::{Ladder, Tables},
        probe::ProbedMove,
    },
};
use crate::{
    ErrorKind, Result,
    catalog::{Info, Puzzle},
    text::invalid,
};

/// In a table, 255 is unsolvable.
const LONGEST: u8 = 254;
/// How many states, some ten seconds' worth, are spent on a goal that may be out of reach.
const MOST_IN_DOUBT: u64 = 1 << 28;

/// Finds ways to one goal. It keeps its tables, so ask one search about many states.
pub struct Search {
    pub(super) aim: Aim,
    pub(super) compass: Compass,
    reach: OnceLock<Reach>,
    ladder: Ladder,
    moves: Vec<ProbedMove>,
    /// How many times as many ways each length has as the one before.
    growth: f64,
}

/// The search with the puzzle held in one way.
struct Course<'a> {
    hold: &'a Free,
    starts: Starts,
    /// The moves' names, where the solution is to have no rotation.
    names: Option<Vec<String>>,
    is_doubtful: bool,
    result: Hold,
}

impl Search {
    /// Checks the goal. Tables are opened or built when a state calls for them.
    pub fn new(goal: &Goal, tables: Tables) -> Result<Self> {
        let aim = Aim::new(goal)?;
        let ways = aim.moves().ways(6);
        let growth = (ways[6] / ways[4].max(1.0)).sqrt();
        Ok(Self {
            compass: Compass::new(&aim),
            reach: OnceLock::new(),
            ladder: Ladder::new(tables)?,
            moves: ProbedMove::all(&aim.recipe),
            growth,
            aim,
        })
    }

    /// Whether its states are cubes, or those of a definition.
    #[doc(hidden)]
    pub fn puzzle(&self) -> Puzzle {
        if self.aim.is_cube() { Puzzle::Cube } else { Puzzle::Orbit }
    }

    /// Fails unless `form` names a way to write a state: one that the goal's table reads, or `niss`, which is
    /// moves with those on the inverse in parentheses.
    #[doc(hidden)]
    pub fn check_form(&self, form: &str) -> Result<()> {
        self.aim.check_form(form)
    }

    /// The tables that it uses now.
    pub fn tables(&self) -> impl Iterator<Item = &Info> {
        self.ladder.infos()
    }

    /// The solutions of a state, shortest first, and how the search ended.
    pub fn run(&mut self, state: &str, form: Option<&str>, options: &Options) -> Result<(Vec<Solution>, Outcome)> {
        let mut solutions = Vec::new();
        let keep = |solution| {
            solutions.push(solution);
            Ok(())
        };
        self.stream(state, form, options, keep).map(|outcome| (solutions, outcome))
    }

    /// Gives `found` each solution as soon as all before it are known. Its error ends the search.
    pub fn stream(
        &mut self,
        state: &str,
        form: Option<&str>,
        options: &Options,
        mut found: impl FnMut(Solution) -> Result<()> + Send,
    ) -> Result<Outcome> {
        let position = self.aim.read(state, form)?;
        let holds: Vec<Free> = self.compass.choose(&self.aim, options.holds, &position)?.into_iter().cloned().collect();
        self.deepen(&position, &holds, options, &options.watch(), &mut found)
    }

    pub(super) fn deepen(
        &mut self,
        position: &Position,
        holds: &[Free],
        options: &Options,
        watch: &Watch,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let mut courses = holds.iter().map(|hold| self.course(position, hold, options)).collect::<Result<Vec<_>>>()?;
        let mut list = List { options, found, count: 0, outcome: Outcome::default() };
        let mut expected = 0.0;
        for length in 0..=options.max_length.unwrap_or(LONGEST).min(LONGEST) {
            let best = list.outcome.length;
            let open: Vec<_> = courses.iter_mut().filter(|course| course.is_open(length, best, options)).collect();
            if open.is_empty() || list.outcome.stopped.is_some() {
                break;
            }
            let is_endless = watch.deadline.is_none() && options.max_length.is_none();
            if is_endless
                && list.outcome.nodes as f64 + expected > MOST_IN_DOUBT as f64
                && open.iter().all(|it| it.is_doubtful)
            {
                list.outcome.stopped = Some(Stop::Undecided);
                break;
            }
            match self.ladder.prepare(&self.aim, expected, watch) {
                Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                _ => {}
            }
            let field = Field {
                aim: &self.aim,
                moves: &self.moves,
                probes: self.ladder.probes(),
                watch,
                halted: AtomicBool::new(false),
            };
            let level = Level { field, length, expected, nodes: AtomicU64::new(0) };
            for course in open {
                list.extend(&level, course)?;
            }
            let nodes = level.nodes.into_inner();
            self.ladder.spend(nodes);
            list.outcome.nodes += nodes;
            expected = nodes as f64 * self.growth;
            if list.outcome.length.is_none() && list.outcome.stopped.is_none() {
                list.outcome.lower_bound = length + 1;
            }
        }
        Ok(Outcome { holds: courses.into_iter().map(|course| course.result).collect(), ..list.outcome })
    }

    fn course<'a>(&self, position: &Position, hold: &'a Free, options: &Options) -> Result<Course<'a>> {
        let (aim, uses_inverse) = (&self.aim, options.inverse || options.niss);
        if uses_inverse && (aim.befores.len() > 1 || aim.afters.len() > 1 || aim.origin.is_some()) {
            return Err(invalid("the inverse has no free moves and no other state to aim at; leave those out"));
        }
        if uses_inverse && !position.is_whole {
            return Err(invalid("a pattern does not show every piece, so it has no inverse; give moves"));
        }
        let mut starts = Starts::new(aim, held(&position.state, &hold.1), options);
        let (reach, first) = (|| self.reach.get_or_init(|| Reach::new(aim)), starts.first().clone());
        let mut is_doubtful = true;
        let is_reachable = starts.retain(|root| {
            let verdict = self.ladder.reaches(aim, root).or_else(|| reach().reaches(aim, root));
            is_doubtful &= verdict != Some(true);
            verdict != Some(false)
        });
        let keeps_names = uses_inverse || matches!(options.holds, Holds::Axes(_));
        let has_free_moves = aim.befores.len() > 1 || aim.afters.len() > 1;
        let (label, unreachable) =
            (self.compass.label(aim, hold, position), (!is_reachable).then(|| reach().reason(aim, &first)));
        let names = (keeps_names && !has_free_moves).then(|| self.compass.names(aim.moves(), hold));
        Ok(Course { hold, starts, names, is_doubtful, result: Hold { label, length: None, unreachable } })
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("tables", &self.tables().collect::<Vec<_>>()).finish_non_exhaustive()
    }
}

impl Course<'_> {
    /// Whether solutions of this length are wanted. `best` is the shortest of any course.
    fn is_open(&self, length: u8, best: Option<u8>, options: &Options) -> bool {
        let slack = options.slack.unwrap_or(if options.wants_one() { 0 } else { u8::MAX });
        let shortest = if options.best { best } else { self.result.length };
        // Every longer way from a goal passes through one.
        let is_spent = self.result.length == Some(0) && self.starts.is_single();
        self.result.unreachable.is_none() && !is_spent && shortest.is_none_or(|shortest| length - shortest <= slack)
    }

    fn solution(&self, aim: &Aim, length: u8, found: Found) -> Solution {
        let spell = |way: &[usize]| match &self.names {
            Some(names) => way.iter().map(|&step| names[step].as_str()).collect::<Vec<_>>().join(" "),
            None => aim.moves().spell(way),
        };
        Solution {
            length,
            label: self.result.label.clone(),
            rotation: if self.names.is_some() { String::new() } else { self.hold.0.clone() },
            before: aim.befores[found.before].0.clone(),
            moves: niss::write(&spell(&found.sides[0]), &spell(&found.sides[1]), found.side == 0),
            after: found.after,
            sides: found.sides,
            hold: self.hold.1.clone(),
        }
    }
}

/// The solutions that have been given.
struct List<'a> {
    options: &'a Options,
    found: &'a mut (dyn FnMut(Solution) -> Result<()> + Send),
    count: usize,
    outcome: Outcome,
}

impl List<'_> {
    /// Gives the solutions that a course has at this level.
    fn extend(&mut self, level: &Level, course: &mut Course) -> Result<()> {
        if self.outcome.stopped.is_some() {
            return Ok(());
        }
        let (aim, length, options) = (level.field.aim, level.length, self.options);
        let (mut seen, mut given, mut failure) = (FxHashSet::default(), 0, None);
        let mut sink = |found: Found| {
            // The same moves may solve the state after different free ones.
            if aim.befores.len() * aim.offsets.len() > 1 && !seen.insert(found.sides[0].clone()) {
                return ControlFlow::Continue(());
            }
            self.outcome.length.get_or_insert(length);
            if options.limit != Some(self.count) {
                failure = (self.found)(course.solution(aim, length, found)).err();
                (self.count, given) = (self.count + 1, given + 1);
            } else {
                self.outcome.stopped = Some(Stop::Limit);
            }
            // Where no length ends the list, there is no need to look for one more.
            if options.limit == Some(self.count)
                && options.slack.is_none()
                && options.max_length.is_none()
                && length > 0
            {
                self.outcome.stopped = Some(Stop::Limit);
            }
            let has_enough = options.wants_one() || self.outcome.stopped.is_some() || failure.is_some();
            if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let spare = course.result.length.map_or(0, |shortest| length - shortest);
        let is_done = course.starts.search(level, spare, &mut sink)?;
        if given > 0 {
            course.result.length.get_or_insert(length);
            course.is_doubtful = false;
        }
        if !(is_done || options.wants_one() && given > 0) {
            self.outcome.stopped = self.outcome.stopped.or(level.field.watch.stop());
        }
        level.field.halted.store(false, Relaxed);
        failure.map_or(Ok(()), Err)
    }
}
