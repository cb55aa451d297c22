//! Several goals in a row, keeping the best few ways at each.

use std::{cmp::Reverse, fmt};

use rustc_hash::FxHashSet;

use super::{
    aim::Aim,
    course::Approach,
    goal::Goal,
    holds::Holds,
    kinds,
    line::Line,
    options::Options,
    outcome::Outcome,
    rules::{Case, refused},
    searcher::Search,
    tables::ladder::Tables,
};
use crate::{
    Control, Result, Stop,
    catalog::Info,
    orbit::{
        Transformation,
        definition::Hold,
        holding::Frame,
        position::Position,
        recipe::{
            moves::{Move, Moves},
            states::tells_apart,
        },
    },
    text::invalid,
};

/// A step has tables for all its moves, and for those that keep the goal before it.
const SHARES_A_STEP: usize = 2;

/// Finds ways through several goals of one puzzle, such as EO, DR, HTR and the solved cube.
///
/// A later step is tried in each hold in which it includes the goal before it, and keeps to the moves that
/// keep that goal wherever those are enough.
pub struct Steps {
    steps: Vec<Search>,
    /// Every move of every step.
    alphabet: Moves,
}

impl Steps {
    /// Checks the goals, of which there is at least one. They share the memory of `tables`.
    pub fn new(goals: &[Goal], tables: Tables) -> Result<Self> {
        let tables = tables.shared_by(goals.len());
        let steps = goals.iter().map(|goal| Search::with_shares(goal, tables.clone(), SHARES_A_STEP));
        let steps = steps.collect::<Result<Vec<_>>>()?;
        let first = steps.first().ok_or_else(|| invalid("there are no steps; give at least one goal"))?;
        for Search { rules, .. } in &steps {
            let refused = |why: &str| refused(format!("{}: {why}", rules.name));
            if rules.definition() != first.definition() {
                return Err(refused(
                    "this is a goal of another puzzle than the first step's; give steps of one puzzle",
                ));
            }
            if rules.has_free_moves() || rules.target.is_some() {
                return Err(refused("a step has no free moves and no other state to aim at; leave those out"));
            }
        }
        // `R` comes before `R2`, so that the two cancel.
        let mut families: Vec<&[Move]> = steps.iter().flat_map(|step| step.rules.alphabet.families()).collect();
        families.sort_by_key(|family| Reverse(family.len()));
        let mut alphabet = Moves::default();
        for family in families {
            if alphabet.find(&family[0].effect).is_none() {
                alphabet.push_family(family.iter().cloned());
            }
        }
        Ok(Self { steps, alphabet })
    }

    /// The first step's search, which reads the states.
    #[doc(hidden)]
    pub fn first(&self) -> &Search {
        &self.steps[0]
    }

    /// The tables that the steps use now.
    pub fn tables(&self) -> impl Iterator<Item = &Info> {
        self.steps.iter().flat_map(Search::tables)
    }

    /// The `keep` shortest lines that are found by going on from only so many after each step, and how the
    /// last search ended. If that was stopped or failed, the lines lack the steps from there on.
    ///
    /// The `options` are those of each step, whose slack is 1 unless given. Their limit is ignored.
    pub fn run(
        &mut self,
        state: &str,
        form: Option<&str>,
        keep: usize,
        options: &Options,
    ) -> Result<(Vec<Line>, Outcome)> {
        let (case, control) = (self.first().rules.read(state, form)?, options.started());
        let options = options.clone().slack(options.slack.unwrap_or(1)).limit(keep).best(true);
        let (mut lines, mut outcome) = (vec![Line::new(case.position.clone())], Outcome::default());
        for step in 0..self.steps.len() {
            let mut longer = Vec::new();
            for line in &lines {
                // The tips wait until the last step.
                let position = Position { is_whole: case.position.is_whole, ..Position::whole(line.state.clone()) };
                outcome = self.extend(line, &Case { position, ..case.clone() }, &options, &control, &mut longer)?;
                outcome.stopped = outcome.stopped.filter(|&stop| stop != Stop::Limit);
                if outcome.stopped.is_some() {
                    break;
                }
            }
            longer.sort_by_key(|line: &Line| line.length);
            let mut seen = FxHashSet::default();
            longer.retain(|line| seen.insert((line.text.clone(), line.steps[step].label.clone())));
            longer.truncate(keep);
            let is_stuck = longer.is_empty();
            lines = if is_stuck { lines } else { longer };
            if is_stuck || outcome.stopped.is_some() {
                break;
            }
        }
        lines.retain(|line| !line.steps.is_empty());
        // What one search showed, of one line, holds for no other.
        let holds = if lines.is_empty() { outcome.holds } else { Vec::new() };
        let length = lines.first().filter(|line| line.is_finished).and_then(|line| line.length.try_into().ok());
        Ok((lines, Outcome { length, lower_bound: 0, holds, ..outcome }))
    }

    /// Adds the lines that go one step further than `line`, which has made `case`.
    fn extend(
        &mut self,
        line: &Line,
        case: &Case,
        options: &Options,
        control: &Control,
        longer: &mut Vec<Line>,
    ) -> Result<Outcome> {
        let (earlier, [search, later @ ..]) = self.steps.split_at_mut(line.steps.len()) else {
            unreachable!("a step is left")
        };
        let mut options = options.clone();
        if is_whole(&search.tracks.plain) && !earlier.is_empty() {
            // A whole solution on the inverse is one on the state as well.
            options = options.inverse(false).niss(false);
        }
        let mut run = |search: &mut Search, courses| {
            let mut solutions = Vec::new();
            let outcome = search.deepen(courses, &options, control, &mut |solution| {
                solutions.push(solution);
                Ok(())
            });
            longer
                .extend(solutions.into_iter().map(|it| line.with(it, &search.rules, &self.alphabet, later.is_empty())));
            outcome
        };
        let (Some(previous), Some(solution)) = (earlier.last(), line.steps.last()) else {
            let rotates = options.holds.rotates(&search.rules, true);
            let holds = &search.compass.choose(&search.rules, options.holds, case, rotates)?;
            let approach = Approach { frame: Frame::new(search.definition()), holds, rotates, narrowing: None };
            let courses = search.courses(case, &approach, &options)?;
            return run(search, courses);
        };
        let holds = &later_holds(search, previous, options.holds);
        let approach = |holds, narrowing| Approach { frame: solution.frame.clone(), holds, rotates: false, narrowing };
        let narrowing = |hold: &Transformation, moves: &Moves| keeping_moves(moves, hold, &previous.tracks.plain);
        let mut reached = None;
        for hold in holds.chunks(1) {
            // Too few moves can make a goal senseless, and then they are not enough.
            let Ok(courses) = search.courses(case, &approach(hold, Some(&narrowing)), &options) else { continue };
            let outcome = run(search, courses)?;
            if outcome.stopped.is_some_and(|stop| stop != Stop::Limit) {
                return Ok(outcome);
            }
            reached = reached.or(outcome.unreachable().is_none().then_some(outcome));
        }
        if let Some(outcome) = reached {
            return Ok(outcome);
        }
        let courses = search.courses(case, &approach(holds, None), &options)?;
        run(search, courses)
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps.iter().map(|step| &step.rules.name)).finish()
    }
}

/// Whether the goal is one state of the puzzle.
fn is_whole(aim: &Aim) -> bool {
    let terms = aim.recipe.terms();
    let stays = |slot: usize| !terms.moves.generators().any(|step| step.changes(slot));
    terms.goal_moves.is_empty()
        && terms.definition.orbits().iter().all(|orbit| {
            let is_lone =
                |homes: &Vec<usize>| homes.len() == 1 && terms.goal.0[homes[0]].modulus == orbit.orientations();
            orbit.slots().all(stays) || kinds::kinds(&terms.goal, orbit).iter().all(is_lone)
        })
}

/// Whether a move leaves the `previous` goal where it is. It is seen with the puzzle turned by `hold` from that goal's frame.
fn keeps(effect: &Transformation, hold: &Transformation, previous: &Aim) -> bool {
    previous.finish(&effect.conjugate(&hold.inverse())).is_some_and(|finish| finish.rotation.is_identity())
}

/// The rotations from the frame of the `previous` goal after which this one includes it; or else none at all.
fn later_holds(search: &Search, previous: &Search, wanted: Holds) -> Vec<Hold> {
    let (terms, holds) = (search.rules.recipe.terms(), search.definition().holds());
    let coarse = &previous.rules.recipe.terms().goal;
    let includes = |(_, hold): &&Hold| {
        let fine = terms.goal.after(&hold.inverse());
        terms.definition.orbits().iter().all(|orbit| tells_apart(&fine.0[orbit.slots()], &coarse.0[orbit.slots()]))
            && terms.goal_moves.generators().all(|step| keeps(step, hold, &previous.tracks.plain))
    };
    let chosen = if wanted == Holds::AsHeld {
        Vec::new()
    } else {
        search.compass.distinct(holds.iter().filter(includes), false)
    };
    if chosen.is_empty() { holds[..1].to_vec() } else { chosen }
}

/// Of each move, the powers that keep the `previous` goal, if those are all the powers of one of them.
fn keeping_moves(moves: &Moves, hold: &Transformation, previous: &Aim) -> Moves {
    moves.with_families(|family| {
        let order = family.len() + 1;
        let powers = |stride: usize| Vec::from_iter(family.iter().skip(stride - 1).step_by(stride).cloned());
        let mut candidates = (1..order).filter(|&stride| order.is_multiple_of(stride)).map(powers);
        candidates.find(|powers| powers.iter().all(|step| keeps(&step.effect, hold, previous))).unwrap_or_default()
    })
}
