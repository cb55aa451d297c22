//! Several goals in a row, keeping the best few ways at each.

use std::{collections::HashMap, fmt};

use super::{
    aim::{Aim, Free, Position},
    goal::Goal,
    holds::{Holds, held},
    niss,
    options::{Options, Watch},
    outcome::{Outcome, Solution, Stop},
    searcher::Search,
    tables::ladder::Tables,
};
use crate::{
    Error, ErrorKind, Result,
    catalog::Info,
    orbit::{
        Transformation,
        recipe::{moves::Moves, states::tells_apart},
    },
    text::invalid,
};

/// A way through the steps. It displays as all its moves, with those that cancel left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// One for each goal that it has reached, with moves named as the puzzle was first held.
    pub steps: Vec<Solution>,
    /// What its moves cost once they have cancelled.
    pub length: usize,
    /// Whether it has reached the last goal.
    pub is_finished: bool,
    text: String,
    /// Places in the alphabet, of the moves on the state and on its inverse.
    sides: [Vec<usize>; 2],
    state: Transformation,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

struct Step {
    goal: Goal,
    search: Search,
    /// By the moves that keep the goal before, as it may be held.
    narrowed: HashMap<String, Search>,
}

/// Finds ways through several goals of one puzzle, such as EO, DR, HTR and the solved cube.
///
/// A later step is tried in each hold in which it includes the goal before it, and keeps to the moves that
/// keep that goal wherever those are enough.
pub struct Steps {
    steps: Vec<Step>,
    tables: Tables,
    /// Every move of every step, however it is held.
    alphabet: Moves,
}

impl Steps {
    /// Checks the goals, of which there is at least one. They share the memory of `tables`.
    pub fn new(goals: &[Goal], tables: Tables) -> Result<Self> {
        let tables = tables.shared_by(2 * goals.len());
        let step = |goal: &Goal| {
            Ok(Step { goal: goal.clone(), search: Search::new(goal, tables.clone())?, narrowed: HashMap::new() })
        };
        let steps = goals.iter().map(step).collect::<Result<Vec<_>>>()?;
        let first = &steps.first().ok_or_else(|| invalid("there are no steps; give at least one goal"))?.search;
        let mut alphabet = first.compass.alphabet.clone();
        for Step { goal, search, .. } in &steps {
            let refused = |why: &str| Error::new(ErrorKind::InvalidRecipe, format!("{}: {why}", goal.name));
            if search.aim.recipe.definition() != first.aim.recipe.definition() {
                return Err(refused(
                    "this is a goal of another puzzle than the first step's; give steps of one puzzle",
                ));
            }
            if goal.before.is_some() || goal.after.is_some() || goal.to.is_some() {
                return Err(refused("a step has no free moves and no other state to aim at; leave those out"));
            }
            let moves = search.aim.moves();
            for hold in search.aim.recipe.holds() {
                for (step, name) in search
                    .compass
                    .names(moves, hold)
                    .iter()
                    .enumerate()
                    .filter(|&(step, _)| moves.family(step).start == step)
                {
                    let effect = held(&moves.all()[step].effect, &hold.1.inverse());
                    if alphabet.find(&effect).is_none() {
                        alphabet.push_powers(name, &effect, moves.counts_steps()).map_err(|why| refused(&why))?;
                    }
                }
            }
        }
        Ok(Self { steps, tables, alphabet })
    }

    /// The first step's search, which reads the states.
    #[doc(hidden)]
    pub fn first(&self) -> &Search {
        &self.steps[0].search
    }

    /// The tables that the steps use now.
    pub fn tables(&self) -> impl Iterator<Item = &Info> {
        self.steps.iter().flat_map(|step| step.narrowed.values().chain([&step.search])).flat_map(Search::tables)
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
        let (position, watch) = (self.first().aim.read(state, form)?, options.watch());
        let options = options.clone().slack(options.slack.unwrap_or(1)).limit(keep).best(true);
        let start = Line {
            steps: Vec::new(),
            length: 0,
            is_finished: false,
            text: String::new(),
            sides: Default::default(),
            state: position.state.clone(),
        };
        let (mut lines, mut outcome) = (vec![start], Outcome::default());
        for step in 0..self.steps.len() {
            let mut longer = Vec::new();
            for line in &lines {
                let position = Position { state: line.state.clone(), ..position.clone() };
                outcome = self.extend(step, line, &position, &options, &watch, &mut longer)?;
                outcome.stopped = outcome.stopped.filter(|&stop| stop != Stop::Limit);
                if outcome.stopped.is_some() {
                    break;
                }
            }
            longer.sort_by_key(|line: &Line| line.length);
            let mut seen = rustc_hash::FxHashSet::default();
            longer.retain(|line| seen.insert((line.text.clone(), line.steps[step].label.clone())));
            longer.truncate(keep);
            let is_stuck = longer.is_empty();
            lines = if is_stuck { lines } else { longer };
            if is_stuck || outcome.stopped.is_some() {
                break;
            }
        }
        lines.retain(|line| !line.steps.is_empty());
        lines.iter_mut().for_each(|line| line.is_finished = line.steps.len() == self.steps.len());
        // What one search showed, of one line, holds for no other.
        let holds = if lines.is_empty() { outcome.holds } else { Vec::new() };
        let length = lines.first().filter(|line| line.is_finished).and_then(|line| line.length.try_into().ok());
        Ok((lines, Outcome { length, lower_bound: 0, holds, ..outcome }))
    }

    /// Adds the lines that go one step further than `line`.
    fn extend(
        &mut self,
        step: usize,
        line: &Line,
        position: &Position,
        options: &Options,
        watch: &Watch,
        longer: &mut Vec<Line>,
    ) -> Result<Outcome> {
        let (earlier, [Step { goal, search, narrowed }, ..]) = self.steps.split_at_mut(step) else {
            unreachable!("it is a step")
        };
        let mut options = options.clone();
        if is_whole(&search.aim) {
            // A whole solution on the inverse is one on the state as well.
            options = options.inverse(false).niss(false);
        }
        let previous = earlier.last().zip(line.steps.last()).map(|(step, solution)| (&step.search.aim, &solution.hold));
        let holds: Vec<Free> = match previous {
            None => search.compass.choose(&search.aim, options.holds, position)?.into_iter().cloned().collect(),
            Some(previous) => later_holds(search, previous, options.holds),
        };
        options.holds = Holds::Axes(0);
        let mut run = |search: &mut Search, holds: &[Free]| {
            let (moves, is_whole) = (search.aim.moves().clone(), is_whole(&search.aim));
            search.deepen(position, holds, &options, watch, &mut |solution| {
                longer.push(line.with(solution, &moves, is_whole, &self.alphabet));
                Ok(())
            })
        };
        let mut reached = None;
        for hold in &holds {
            let Some(moves) = previous.and_then(|previous| keeping_moves(&search.aim, &hold.1, previous)) else {
                continue;
            };
            if !narrowed.contains_key(&moves) {
                // Too few moves can make a goal senseless, and then they are not enough.
                let Ok(search) = Search::new(&goal.clone().moves(&moves), self.tables.clone()) else { continue };
                narrowed.insert(moves.clone(), search);
            }
            let outcome = run(narrowed.get_mut(&moves).expect("it was just made"), std::slice::from_ref(hold))?;
            if outcome.stopped.is_some_and(|stop| stop != Stop::Limit) {
                return Ok(outcome);
            }
            reached = reached.or(outcome.unreachable().is_none().then_some(outcome));
        }
        reached.map_or_else(|| run(search, &holds), Ok)
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps.iter().map(|step| &step.goal.name)).finish()
    }
}

/// Whether the goal is one state of the puzzle.
fn is_whole(aim: &Aim) -> bool {
    let (terms, moves) = (aim.recipe.terms(), aim.moves());
    let stays = |slot: usize| {
        moves.generators().all(|step| usize::from(step.0[slot].source) == slot && step.0[slot].twist == 0)
    };
    aim.ends.len() == 1
        && terms.definition.orbits().iter().all(|orbit| {
            let kinds = super::kinds::kinds(&terms.goal, orbit);
            let is_lone =
                |homes: &Vec<usize>| homes.len() == 1 && terms.goal.0[homes[0]].modulus == orbit.orientations();
            orbit.slots().all(stays) || kinds.iter().all(is_lone)
        })
}

/// Whether a move, made with the puzzle in `hold`, keeps the earlier goal in its own hold.
fn keeps(effect: &Transformation, hold: &Transformation, (earlier, its_hold): (&Aim, &Transformation)) -> bool {
    earlier.finish(&held(effect, &(&hold.inverse() * its_hold))).is_some()
}

/// The holds in which a goal includes the `previous` one, or else the same hold as that.
fn later_holds(search: &Search, previous: (&Aim, &Transformation), wanted: Holds) -> Vec<Free> {
    let (terms, holds) = (search.aim.recipe.terms(), search.aim.recipe.holds());
    let coarse = previous.0.recipe.terms().goal.after(&previous.1.inverse());
    let includes = |(_, hold): &&Free| {
        let fine = terms.goal.after(&hold.inverse());
        terms.definition.orbits().iter().all(|orbit| tells_apart(&fine.0[orbit.slots()], &coarse.0[orbit.slots()]))
            && terms.goal_moves.generators().all(|step| keeps(step, hold, previous))
    };
    let mut chosen = search.compass.distinct(holds.iter().filter(|_| wanted != Holds::AsHeld).filter(includes));
    if chosen.is_empty() {
        chosen.extend(holds.iter().find(|(_, hold)| hold == previous.1));
    }
    chosen.into_iter().cloned().collect()
}

/// The first power of each move that keeps the `previous` goal, unless none does.
fn keeping_moves(aim: &Aim, hold: &Transformation, previous: (&Aim, &Transformation)) -> Option<String> {
    let moves = aim.moves();
    let firsts = (0..moves.all().len()).filter(|&step| moves.family(step).start == step);
    let kept =
        firsts.filter_map(|first| moves.family(first).find(|&step| keeps(&moves.all()[step].effect, hold, previous)));
    Some(moves.names(&kept.collect::<Vec<_>>()).collect::<Vec<_>>().join(",")).filter(|names| !names.is_empty())
}

impl Line {
    /// `moves` are those of the search that found the solution.
    fn with(&self, solution: Solution, moves: &Moves, is_solved: bool, alphabet: &Moves) -> Self {
        let (mut sides, undone) = (self.sides.clone(), solution.hold.inverse());
        let [normal, inverse] = solution.sides.each_ref().map(|way| {
            let place = |&step: &usize| alphabet.find(&held(&moves.all()[step].effect, &undone));
            way.iter().map(|step| place(step).expect("the alphabet has every move")).collect::<Vec<_>>()
        });
        let state = alphabet.after(&alphabet.after(&self.state.inverse(), &inverse).inverse(), &normal);
        normal.iter().for_each(|&step| alphabet.append(&mut sides[0], step));
        inverse.iter().for_each(|&step| alphabet.append(&mut sides[1], step));
        let [mut normal, mut inverse] = sides.clone();
        if is_solved {
            inverse.drain(..).rev().for_each(|step| alphabet.append(&mut normal, alphabet.inverse(step)));
        }
        Self {
            steps: [&self.steps[..], &[solution]].concat(),
            length: alphabet.length(&normal) + alphabet.length(&inverse),
            is_finished: false,
            text: niss::write(&alphabet.spell(&normal), &alphabet.spell(&inverse), false),
            sides,
            state,
        }
    }
}
