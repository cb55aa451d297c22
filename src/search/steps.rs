//! A chain of goals, as a beam search: each step goes on from the best few solutions of the steps before it.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{
    aim::Aim,
    course::{Approach, Course},
    deepening::GoalSearch,
    holds::Holds,
    kinds,
    line::Line,
    outcome::{Outcome, Solution},
    request::Options,
    rules::{Case, Rules, refused},
    tables::supply::Tables,
};
use crate::{
    Control, Result, Stop,
    orbit::{
        Transformation,
        definition::Hold,
        position::Position,
        recipe::{
            moves::{Move, Moves},
            states::tells_apart,
        },
    },
    sort,
};

/// A step has tables for all its moves, and for those that keep the goal before it.
const SHARES_A_STEP: usize = 2;
/// How much longer than its shortest a step's solution may be, unless the request says.
const DEFAULT_SLACK: u8 = 1;

/// The searches of a chain's goals.
pub(super) struct Steps {
    searches: Vec<GoalSearch>,
    /// Every move of every step.
    alphabet: Moves,
}

impl Steps {
    /// Fails unless these goals can be the steps of a chain.
    pub(super) fn check(goals: &[Rules]) -> Result<()> {
        for rules in goals {
            let refused = |why: &str| refused(format!("{}: {why}", rules.given.name()));
            if rules.definition() != goals[0].definition() {
                return Err(refused(
                    "this is a goal of another puzzle than the first step's; give steps of one puzzle",
                ));
            }
            if rules.has_free_moves() || rules.target.is_some() {
                return Err(refused("a step has no free moves and no other state to aim at; leave those out"));
            }
        }
        Ok(())
    }

    /// The goals share the memory of `tables`.
    pub(super) fn new(goals: &[Rules], tables: Tables, control: &Control) -> Result<Self> {
        let tables = tables.shared_by(goals.len());
        let mut searches = Vec::new();
        for rules in goals {
            searches.push(GoalSearch::new(rules.clone(), tables.clone(), SHARES_A_STEP, control)?);
        }
        // The powers of `R` come before those of `R2`, so that the two are one family, and cancel.
        let mut families: Vec<&[Move]> = searches.iter().flat_map(|step| step.rules.alphabet.families()).collect();
        sort::by_key(&mut families, |family| Reverse(family.len()));
        let mut alphabet = Moves::default();
        for family in families {
            if alphabet.find(&family[0].effect).is_none() {
                alphabet.push_family(family.iter().cloned());
            }
        }
        Ok(Self { searches, alphabet })
    }

    pub(super) fn searches(&self) -> &[GoalSearch] {
        &self.searches
    }

    /// Gives `found` the shortest lines through all the steps. If a step is stopped or finds nothing, the outcome has
    /// the lines of the steps before it as unfinished.
    pub(super) fn run(
        &mut self,
        case: &Case,
        options: &Options,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let step_options = Options {
            slack: Some(options.slack.unwrap_or(DEFAULT_SLACK)),
            limit: Some(options.keep),
            best: true,
            ..*options
        };
        let mut outcome = Outcome::default();
        let mut lines = vec![Line::new(self.searches[0].rules.definition(), case.position.clone())];
        let mut steps_done = 0;
        while steps_done < self.searches.len() && outcome.stopped.is_none() {
            let mut longer = Vec::new();
            for line in &lines {
                // The tips wait until the last step.
                let position = Position { is_whole: case.position.is_whole, ..Position::whole(line.state.clone()) };
                let step = self.extend(line, &Case { position, ..case.clone() }, step_options, control, &mut longer);
                let step = Outcome::unless_stopped(step, control)?;
                outcome.nodes += step.nodes;
                // Each line may give as many as are kept, so the worse ones go as soon as they are known.
                if longer.len() / 2 > options.keep {
                    longer = best_lines(longer, options.keep);
                }
                // What a later step shows of one line holds for no other.
                if steps_done == 0 {
                    outcome.unreachable = step.unreachable;
                }
                if is_cut_short(step.stopped) {
                    outcome.stopped = step.stopped;
                    break;
                }
            }
            if longer.is_empty() {
                break;
            }
            lines = best_lines(longer, options.keep);
            steps_done += 1;
        }

        let solutions = lines.into_iter().take(options.limit.unwrap_or(1)).map(|line| line.solution);
        if steps_done == self.searches.len() {
            for solution in solutions {
                outcome.length.get_or_insert(solution.length);
                found(solution)?;
            }
        } else if steps_done > 0 {
            outcome.unfinished = solutions.collect();
        }
        Ok(outcome)
    }

    /// Adds to `longer` the lines that go one step further than `line`, which has made `case`.
    fn extend(
        &mut self,
        line: &Line,
        case: &Case,
        mut options: Options,
        control: &Control,
        longer: &mut Vec<Line>,
    ) -> Result<Outcome> {
        let (earlier, [search, later @ ..]) = self.searches.split_at_mut(line.solution.steps.len()) else {
            unreachable!("a step is left")
        };
        if !earlier.is_empty() && is_whole(&search.tracks.plain) {
            // A whole solution on the inverse is one on the state as well.
            options.inverse = false;
            options.niss = false;
        }
        let mut run = |search: &mut GoalSearch, courses: Vec<Course>| {
            let mut found = Vec::new();
            let outcome = search.deepen(courses, &options, control, &mut |solved| {
                found.push(solved);
                Ok(())
            });
            for solved in found {
                longer.push(line.with(solved, &search.rules, &self.alphabet, later.is_empty()));
            }
            outcome
        };
        let Some(previous) = earlier.last() else {
            let courses = search.first_courses(case, &options, true, control)?;
            return run(search, courses);
        };

        // First by only the moves that keep the goal before, and by all the moves if that is hopeless in every hold.
        let holds = &later_holds(search, previous, options.holds);
        let approach = |holds, narrowing| Approach { frame: line.frame.clone(), holds, rotates: false, narrowing };
        let narrowing = |hold: &Transformation, moves: &Moves| keeping_moves(moves, hold, &previous.tracks.plain);
        let mut nodes = 0;
        let mut may_reach = false;
        for hold in holds.chunks(1) {
            // Too few moves can make a goal senseless, and then they are not enough.
            let Ok(courses) = search.courses(case, &approach(hold, Some(&narrowing)), &options, control) else {
                continue;
            };
            let outcome = run(search, courses)?;
            nodes += outcome.nodes;
            if is_cut_short(outcome.stopped) {
                return Ok(Outcome { nodes, ..outcome });
            }
            may_reach |= outcome.unreachable.is_none();
        }
        if may_reach {
            return Ok(Outcome { nodes, ..Outcome::default() });
        }
        let courses = search.courses(case, &approach(holds, None), &options, control)?;
        run(search, courses)
    }
}

/// Whether a step ended for another reason than that it had enough solutions to go on from.
fn is_cut_short(stopped: Option<Stop>) -> bool {
    stopped.is_some_and(|stop| stop != Stop::Limit)
}

/// The `keep` shortest lines. Of those with the same text and the same label of their last step, only the first counts.
fn best_lines(mut lines: Vec<Line>, keep: usize) -> Vec<Line> {
    sort::by_key(&mut lines, |line| line.solution.length);
    let mut seen = FxHashSet::default();
    lines.retain(|Line { solution, .. }| {
        let label = solution.steps.last().map(|step| step.label.clone());
        seen.insert((solution.to_string(), label))
    });
    lines.truncate(keep);
    lines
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

/// The rotations from the frame of the `previous` goal after which this one includes it; or else only no rotation.
fn later_holds(search: &GoalSearch, previous: &GoalSearch, wanted: Holds) -> Vec<Hold> {
    let holds = search.rules.definition().holds();
    let unturned = || holds[..1].to_vec();
    if wanted == Holds::AsHeld {
        return unturned();
    }
    let terms = search.rules.recipe.terms();
    let coarse = &previous.rules.recipe.terms().goal;
    let includes_previous = |&index: &usize| {
        let (_, hold) = &holds[index];
        let fine = terms.goal.after(&hold.inverse());
        terms.definition.orbits().iter().all(|orbit| tells_apart(&fine.0[orbit.slots()], &coarse.0[orbit.slots()]))
            && terms.goal_moves.generators().all(|step| keeps(step, hold, &previous.tracks.plain))
    };
    let indices: Vec<usize> = (0..holds.len()).filter(includes_previous).collect();
    if indices.is_empty() { unturned() } else { search.symmetry.distinct(&search.rules, &indices, false) }
}

/// Of each move, the powers that keep the `previous` goal, if those are all the powers of one of them.
fn keeping_moves(moves: &Moves, hold: &Transformation, previous: &Aim) -> Moves {
    moves.with_families(|family| {
        let order = family.len() + 1;
        for stride in (1..order).filter(|&stride| order.is_multiple_of(stride)) {
            let powers = family.iter().skip(stride - 1).step_by(stride);
            if powers.clone().all(|step| keeps(&step.effect, hold, previous)) {
                return powers.cloned().collect();
            }
        }
        Vec::new()
    })
}
