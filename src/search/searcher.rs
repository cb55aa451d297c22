//! Tries each length in turn, for each way of holding the puzzle.

use std::{
    fmt,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxHashSet;

use super::{
    course::{Approach, Course, Plan},
    goal::Goal,
    holds::Compass,
    level::Level,
    options::Options,
    outcome::{Outcome, Solution},
    rules::{Case, Rules},
    space::Field,
    starts::{Found, NORMAL},
    tables::ladder::Tables,
    tracks::Tracks,
};
use crate::{
    Control, ErrorKind, Result, Stop,
    catalog::{Info, Puzzle},
    orbit::{Definition, holding::Frame},
};

/// In a table, 255 is unsolvable.
const LONGEST: u8 = 254;
/// How many states, some ten seconds' worth, are spent on a goal that may be out of reach.
const MOST_IN_DOUBT: u64 = 1 << 28;

/// Finds ways to one goal. It keeps its tables, so ask one search about many states.
pub struct Search {
    pub(super) rules: Rules,
    pub(super) compass: Compass,
    pub(super) tracks: Tracks,
}

impl Search {
    /// Checks the goal. Tables are opened or built when a state calls for them.
    pub fn new(goal: &Goal, tables: Tables) -> Result<Self> {
        Self::with_shares(goal, tables, 1)
    }

    /// With room for the tables of so many sets of moves at once.
    pub(super) fn with_shares(goal: &Goal, tables: Tables, shares: usize) -> Result<Self> {
        let rules = Rules::new(goal)?;
        let tracks = Tracks::new(&rules, tables, shares)?;
        Ok(Self { compass: Compass::new(&rules, &tracks.plain), rules, tracks })
    }

    /// Whether its states are cubes, or those of a definition.
    #[doc(hidden)]
    pub fn puzzle(&self) -> Puzzle {
        self.rules.given.puzzle()
    }

    /// The puzzle's orbits and moves.
    pub fn definition(&self) -> &Definition {
        self.rules.definition()
    }

    /// Fails unless `form` names a way to write a state that the goal's table reads.
    #[doc(hidden)]
    pub fn check_form(&self, form: &str) -> Result<()> {
        self.rules.recipe.check_form(form)
    }

    /// The tables that it uses now.
    pub fn tables(&self) -> impl Iterator<Item = &Info> {
        self.tracks.all.iter().flat_map(|track| track.ladder.infos())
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
        let case = self.rules.read(state, form)?;
        let rotates = options.holds.rotates(&self.rules, options.has_inverse());
        let holds = &self.compass.choose(&self.rules, options.holds, &case, rotates)?;
        let approach = Approach { frame: Frame::new(self.definition()), holds, rotates, narrowing: None };
        let courses = self.courses(&case, &approach, options)?;
        self.deepen(courses, options, &options.started(), &mut found)
    }

    /// One for each hold. Their tracks come first.
    pub(super) fn courses(&mut self, case: &Case, approach: &Approach, options: &Options) -> Result<Vec<Course>> {
        let rules = &self.rules;
        let plans = approach.holds.iter().map(|hold| Plan::new(rules, case, approach, hold, options));
        let plans = plans.collect::<Result<Vec<_>>>()?;
        let places = self.tracks.choose(rules, &Vec::from_iter(plans.iter().flat_map(|plan| &plan.settings)))?;
        let mut courses = Vec::new();
        for (plan, places) in plans.into_iter().zip(places.as_chunks::<2>().0) {
            let label = self.compass.label(rules, &plan.rotation, &plan.frame, case);
            let mut course =
                Course::new(rules, plan, label, places.map(|place| (place, &self.tracks.all[place])), options)?;
            // Narrowed moves that are not enough on either side give way to all the moves.
            course.check_reach(&self.tracks.all, options.niss && approach.narrowing.is_none());
            courses.push(course);
        }
        Ok(courses)
    }

    pub(super) fn deepen(
        &mut self,
        mut courses: Vec<Course>,
        options: &Options,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let mut list = List { rules: &self.rules, options, found, count: 0, outcome: Outcome::default() };
        let tracks = &mut self.tracks.all;
        // For each track, about how many states the next length looks at.
        let mut expected = vec![0.0; tracks.len()];
        for length in 0..=options.max_length.unwrap_or(LONGEST).min(LONGEST) {
            let best = list.outcome.length;
            let open: Vec<_> = courses.iter_mut().filter(|course| course.is_open(length, best, options)).collect();
            if open.is_empty() || list.outcome.stopped.is_some() {
                break;
            }
            let is_endless = !control.has_time_limit() && options.max_length.is_none();
            let nodes = list.outcome.nodes as f64 + expected.iter().sum::<f64>();
            if is_endless && nodes > MOST_IN_DOUBT as f64 && open.iter().all(|course| course.is_doubtful) {
                list.outcome.stopped = Some(Stop::Undecided);
                break;
            }
            for (place, track) in tracks.iter_mut().enumerate() {
                if open.iter().any(|course| course.tracks.contains(&place)) {
                    match track.ladder.prepare(&track.aim, expected[place], control) {
                        Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                        _ => {}
                    }
                }
            }
            let mut levels = Vec::new();
            for (track, &expected) in tracks.iter().zip(&expected) {
                let (aim, moves, probes) = (&*track.aim, &track.moves[..], track.ladder.probes());
                let field = Field { aim, moves, probes, control, halted: AtomicBool::new(false) };
                levels.push(Level { field, length, expected, nodes: AtomicU64::new(0) });
            }
            for course in open {
                list.extend(course.tracks.map(|place| &levels[place]), course)?;
            }
            let nodes: Vec<u64> = levels.into_iter().map(|level| level.nodes.into_inner()).collect();
            for ((track, expected), nodes) in tracks.iter_mut().zip(&mut expected).zip(nodes) {
                track.ladder.spend(nodes);
                list.outcome.nodes += nodes;
                *expected = nodes as f64 * track.growth;
            }
            if list.outcome.length.is_none() && list.outcome.stopped.is_none() {
                list.outcome.lower_bound = length + 1;
            }
        }
        Ok(Outcome { holds: courses.into_iter().map(|course| course.result).collect(), ..list.outcome })
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("tables", &self.tables().collect::<Vec<_>>()).finish_non_exhaustive()
    }
}

/// The solutions that have been given.
struct List<'a> {
    rules: &'a Rules,
    options: &'a Options,
    found: &'a mut (dyn FnMut(Solution) -> Result<()> + Send),
    count: usize,
    outcome: Outcome,
}

impl List<'_> {
    /// Gives the solutions that a course has at the length of these levels, one for each side.
    fn extend(&mut self, levels: [&Level; 2], course: &mut Course) -> Result<()> {
        if self.outcome.stopped.is_some() {
            return Ok(());
        }
        let (rules, length, options) = (self.rules, levels[NORMAL].length, self.options);
        let (mut seen, mut given, mut failure) = (FxHashSet::default(), 0, None);
        let mut sink = |found: Found| {
            // The same moves may solve the state after different free ones.
            if !rules.before.moves.is_empty() && !seen.insert(found.sides[NORMAL].clone()) {
                return ControlFlow::Continue(());
            }
            self.outcome.length.get_or_insert(length);
            if options.limit != Some(self.count) {
                failure = (self.found)(course.solution(rules, length, found)).err();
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
        let is_done = course.starts.search(levels, spare, &mut sink)?;
        if given > 0 {
            course.result.length.get_or_insert(length);
            course.is_doubtful = false;
        }
        if !(is_done || options.wants_one() && given > 0) {
            self.outcome.stopped = self.outcome.stopped.or(levels[NORMAL].field.control.stop());
        }
        levels.iter().for_each(|level| level.field.halted.store(false, Relaxed));
        failure.map_or(Ok(()), Err)
    }
}
