//! Where the solutions of one [`Setting`] may end.

use rustc_hash::FxHashMap;

use super::{
    rules::{Rules, plain_name, refused},
    setting::Setting,
};
use crate::{
    Error, Result,
    catalog::{self, Entry},
    control::Control,
    orbit::{
        Definition, PatternRecipe, Transformation,
        compile::count::{self, PatternChain},
        index::sifter::Sifter,
        recipe::{free::MOST_FREE, goals::MAX_GOALS, metric::Powers, moves::Moves, parts::Terms, storage::Storage},
    },
    space::group::Fingerprint,
};

/// Listing more goals than this takes longer than a short search.
const MOST_LISTED: u64 = 1 << 15;

/// What is left to do, at no cost, when a solution has ended.
pub(super) struct Finish {
    /// It holds the puzzle as the goal has it.
    pub(super) rotation: Transformation,
    /// The free moves that follow.
    pub(super) after: Transformation,
}

/// Where the table of the whole goal is, or what it would be built from.
#[derive(Clone)]
pub(super) enum Own {
    /// The user's own.
    Given(Entry),
    /// The name and recipe of one that only a search has a use for.
    Derived(String, catalog::Recipe),
}

pub(super) struct Aim {
    pub(super) setting: Setting,
    /// The moves, and the goals that tables measure from, which include all the ends. Its text does not say so.
    pub(super) recipe: PatternRecipe,
    /// `None` where no recipe of the user's puzzle describes this one.
    pub(super) own: Option<Own>,
    ends: Ends,
    finishes: Vec<Finish>,
}

/// The states at which a solution may end.
enum Ends {
    /// By their fingerprints, each with a place among the finishes.
    Listed(FxHashMap<Fingerprint, usize>),
    /// Too many to list: those that a finish takes to a state which this has an entry for. That is the index of what the goal moves reach.
    Sifted { goals: Box<Sifter>, finishes: Vec<Transformation> },
}

impl Aim {
    pub(super) fn new(rules: &Rules, setting: Setting, control: &Control) -> Result<Self> {
        let recipe_with = |goal_moves: &Moves, goal_rotations: &Moves| {
            PatternRecipe::new(Terms {
                goal: setting.pattern.clone(),
                moves: setting.moves.clone(),
                goal_moves: goal_moves.clone(),
                goal_rotations: goal_rotations.clone(),
                ..rules.recipe.terms().clone()
            })
        };
        let mut free = setting.goal_moves.clone();
        for base in setting.after.bases() {
            free.push_powers(&base.name, &base.effect, Powers::CostOne)
                .map_err(|why| refused(format!("`after`: {why}")))?;
        }
        if !setting.after.is_empty() && setting.moves.generators().all(|step| free.find(step).is_some()) {
            return Err(refused("`after`: it includes every move, so every state would be a goal; name fewer moves"));
        }
        let strict = recipe_with(&setting.goal_moves, &Moves::default());
        let strict_goals = count::goals(&strict, control)?;
        count::goals(&recipe_with(&free, &Moves::default()), control).map_err(blame_after)?;
        let recipe = recipe_with(&free, &setting.rotations);

        let finishes = finishes(rules.definition(), &setting);
        let effects: Vec<_> = finishes.iter().map(|finish| &finish.rotation * &finish.after).collect();
        let sifter = if strict_goals > MOST_LISTED { sifter_of_goals(&strict, strict_goals) } else { None };
        if strict_goals as usize * finishes.len() > MAX_GOALS
            || sifter.is_none() && recipe.goals_watched(control)?.states.len() > MAX_GOALS
        {
            return Err(refused(format!(
                "with the free moves and rotations, this passes the limit of {MAX_GOALS} goals; name fewer moves"
            )));
        }
        let ends = match sifter {
            Some(sifter) => Ends::Sifted { goals: Box::new(sifter), finishes: effects },
            None => Ends::Listed(listed_ends(&strict, &effects, control)?),
        };
        Ok(Self { own: own_table(rules, recipe.terms()), setting, recipe, ends, finishes })
    }

    pub(super) fn moves(&self) -> &Moves {
        &self.recipe.terms().moves
    }

    /// What finishes from this state, if it is at the goal.
    pub(super) fn finish(&self, state: &Transformation) -> Option<&Finish> {
        let place = match &self.ends {
            Ends::Listed(ends) => *ends.get(&self.recipe.fingerprint(state))?,
            Ends::Sifted { goals, finishes } => {
                finishes.iter().position(|finish| goals.entry(|slot| state.then_at(finish, slot)).is_some())?
            }
        };
        Some(&self.finishes[place])
    }

    /// The states at which a solution may end, the solved one first. `None` if they are too many to list.
    pub(super) fn ends(&self) -> Option<impl Iterator<Item = &Transformation>> {
        let is_listed = matches!(self.ends, Ends::Listed(_));
        is_listed.then(|| self.recipe.goals().states.iter().filter(|goal| self.finish(goal).is_some()))
    }

    pub(super) fn has_more_ends_than(&self, most: usize) -> bool {
        !matches!(&self.ends, Ends::Listed(ends) if ends.len() <= most)
    }

    /// Whether it is known that a solution may end at every goal that the tables measure from.
    pub(super) fn ends_at_every_goal(&self) -> bool {
        match &self.ends {
            Ends::Listed(ends) => ends.len() == self.recipe.goals().states.len(),
            Ends::Sifted { finishes, .. } => finishes.len() == 1,
        }
    }
}

/// An index of the recipe's so many goals, if its pieces all differ. It has no goal rotations.
fn sifter_of_goals(recipe: &PatternRecipe, goals: u64) -> Option<Sifter> {
    let Terms { definition, goal, goal_moves, .. } = recipe.terms();
    let chain = PatternChain::new(recipe, &Vec::from_iter(goal_moves.generators()))?;
    Sifter::new(definition, goal, &chain.stored(definition)?, goals)
}

/// The states that one of the `finishes` takes to a goal of the recipe, each with the first that does.
fn listed_ends(
    recipe: &PatternRecipe,
    finishes: &[Transformation],
    control: &Control,
) -> Result<FxHashMap<Fingerprint, usize>> {
    let mut ends = FxHashMap::default();
    for (place, undone) in finishes.iter().map(Transformation::inverse).enumerate() {
        for goal in &recipe.goals_watched(control)?.states {
            control.check()?;
            ends.entry(recipe.fingerprint(&(goal * &undone))).or_insert(place);
        }
    }
    Ok(ends)
}

fn blame_after(error: Error) -> Error {
    error.reworded(|text| text.replace("`goal_moves`", "`after`"))
}

/// Each rotation with each sequence of free moves. Those with the fewest free moves come first.
fn finishes(definition: &Definition, setting: &Setting) -> Vec<Finish> {
    let group = |moves: &Moves| moves.group(definition.identity(), MOST_FREE).unwrap_or_default();
    let rotations = group(&setting.rotations);
    let mut finishes = Vec::new();
    for (_, after) in group(&setting.after) {
        for (_, rotation) in &rotations {
            finishes.push(Finish { rotation: rotation.clone(), after: after.clone() });
        }
    }
    finishes
}

/// The user's recipe, or that with other moves, if it has just these terms.
fn own_table(rules: &Rules, terms: &Terms) -> Option<Own> {
    let has_terms = |recipe: &PatternRecipe| {
        let own = recipe.terms();
        own.goal == terms.goal && own.stages().into_iter().zip(terms.stages()).all(|(own, wanted)| own.is_like(wanted))
    };
    if rules.given.recipe().downcast().is_some_and(has_terms) {
        return Some(Own::Given(rules.given.clone()));
    }
    if rules.recipe.terms().goal != terms.goal {
        return None;
    }
    let moves = names(rules, &terms.moves)?;
    let goal_moves = names(rules, &terms.goal_moves)?;
    let changed = rules.recipe.changed(|draft| {
        draft.moves = Some(moves);
        draft.goal_moves = goal_moves;
        draft.goal_rotations = Some(terms.goal_rotations.base_names());
        draft.storage = Storage::default();
    });
    let recipe = catalog::Recipe::new(changed.ok().filter(has_terms)?);
    // Under the goal's name, another recipe's table would make that name ambiguous.
    Some(Own::Derived(format!("whole-{}", rules.given.name().chars().take(20).collect::<String>()), recipe))
}

/// What a recipe would call these moves, which have their names from another frame.
fn names(rules: &Rules, moves: &Moves) -> Option<Vec<String>> {
    let known = [&rules.moves, &rules.recipe.terms().goal_moves, &rules.after.moves];
    let name = |effect: &Transformation| {
        let listed = known.iter().find_map(|moves| Some(moves.all()[moves.find(effect)?].name.clone()));
        listed.or_else(|| plain_name(rules.definition(), effect))
    };
    moves.generators().map(name).collect()
}
