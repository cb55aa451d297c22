//! How many states and goals a recipe has.

use crate::{
    Error, ErrorKind, Result,
    control::Control,
    orbit::{
        chain::{Chain, MOST_POINTS, Point},
        definition::Definition,
        index::{
            points::Points,
            sifter::{MAX_FOLLOWED, StoredChain},
        },
        pattern::Piece,
        recipe::{goals::MAX_GOALS, parts::PatternRecipe},
        transformation::Transformation,
    },
};

/// A number of states, or a bound above it.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub(crate) states: u128,
    pub(crate) is_exact: bool,
}

impl Count {
    const UNKNOWN: Self = Self { states: u128::MAX, is_exact: false };

    /// With a second bound.
    pub(crate) fn at_most(self, states: u128) -> Self {
        Self { states: self.states.min(states), ..self }
    }

    /// What these moves make of the solved pattern.
    fn of(recipe: &PatternRecipe, generators: &[&Transformation]) -> Self {
        PatternChain::new(recipe, generators).map_or(Self::UNKNOWN, |chain| chain.count())
    }
}

/// The stabiliser chain of some moves, with the pieces that a pattern follows first. Those are all of an orbit but its
/// commonest kind that shows no orientation, and alike ones are followed as if they differed.
pub(crate) struct PatternChain {
    chain: Chain,
    followed: Vec<Point>,
    /// Whether they do all differ.
    is_exact: bool,
}

impl PatternChain {
    /// `None` if the group is vast.
    pub(crate) fn new(recipe: &PatternRecipe, generators: &[&Transformation]) -> Option<Self> {
        let mut followed = Vec::new();
        let mut all_slots = Vec::new();
        let mut is_exact = true;
        for (place, orbit) in recipe.definition().orbits().iter().enumerate() {
            if recipe.ignores(place) {
                continue;
            }
            let pieces = &recipe.terms().goal.0[orbit.slots()];
            let copies = |piece: &Piece| {
                pieces.iter().filter(|other| (other.label, other.modulus) == (piece.label, piece.modulus)).count()
            };
            let blank = pieces.iter().filter(|piece| piece.modulus == 1).max_by_key(|piece| copies(piece));
            for (slot, piece) in orbit.slots().zip(pieces) {
                all_slots.push((slot, orbit.orientations()));
                if Some(piece) != blank {
                    followed.push((slot, piece.modulus));
                    is_exact &= copies(piece) == 1;
                }
            }
        }
        if all_slots.len() > MOST_POINTS {
            return None;
        }
        let mut chain = Chain::new(&recipe.definition().identity(), followed.iter().copied().chain(all_slots));
        chain.complete(generators)?;
        Some(Self { chain, followed, is_exact })
    }

    pub(crate) fn count(&self) -> Count {
        let states = self.chain.fillings(self.followed.len());
        if states < u128::MAX { Count { states, is_exact: self.is_exact } } else { Count::UNKNOWN }
    }

    /// The chain as a table's index, if it can be one.
    pub(crate) fn stored(&self, definition: &Definition) -> Option<StoredChain> {
        if !self.is_exact || self.followed.len() > MAX_FOLLOWED {
            return None;
        }
        let points = Points::new(definition)?;
        let mut stored = StoredChain { base: Vec::new(), implied: Vec::new(), generators: Vec::new() };
        for (level, &(piece, _)) in self.followed.iter().enumerate() {
            let has_choice = self.chain.members(level).count() > 1;
            if has_choice { &mut stored.base } else { &mut stored.implied }.push(piece as u16);
        }
        stored.generators =
            self.chain.strong_generators().iter().map(|generator| points.carried_by(generator)).collect();
        Some(stored)
    }
}

/// The states that the moves reach from the goals.
pub(crate) fn states(recipe: &PatternRecipe) -> Count {
    let count = with_goal_moves(recipe);
    Count { is_exact: count.is_exact && recipe.is_connected(), ..count }
}

fn with_goal_moves(recipe: &PatternRecipe) -> Count {
    Count::of(recipe, &recipe.all_generators().collect::<Vec<_>>())
}

/// The number of goals. Fails where there are too many, or where they make no sense.
pub(crate) fn goals(recipe: &PatternRecipe, control: &Control) -> Result<u64> {
    let [goal_moves, goal_rotations, _] = recipe.terms().stages();
    if goal_moves.is_empty() && goal_rotations.is_empty() {
        return Ok(1);
    }
    let (key, remedy) = if goal_moves.is_empty() {
        ("goal_rotations", "name fewer rotations, or none with `goal_rotations = []`")
    } else {
        ("goal_moves", "name fewer moves")
    };
    let senseless = |why: &str| Err(Error::new(ErrorKind::InvalidRecipe, format!("`{key}`: {why}; {remedy}")));
    let count = Count::of(recipe, &Vec::from_iter(goal_moves.generators()));
    let all = with_goal_moves(recipe);
    let (goals, are_all) = if count.is_exact && (goal_rotations.is_empty() || count.states > MAX_GOALS as u128) {
        (count.states, count.states == all.states)
    } else {
        let goals = recipe.goals_watched(control)?;
        let keeps = |step| goals.states.iter().all(|goal| goals.find(recipe.fingerprint(&(goal * step))).is_some());
        (goals.states.len() as u128, recipe.terms().moves.generators().all(keeps))
    };
    if goals > MAX_GOALS as u128 {
        return senseless(&format!("these reach more than the limit of {MAX_GOALS} goals"));
    }
    if goals > 1 && are_all {
        return senseless("every state would be a goal");
    }
    Ok(goals as u64)
}
