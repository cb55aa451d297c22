//! How many states and goals a recipe has.

use crate::{
    Error, ErrorKind, Result,
    control::Control,
    orbit::{
        chain::{Chain, MOST_POINTS},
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

    /// What these moves make of the solved pattern. Alike pieces are counted as if they differed,
    /// except in each orbit the commonest kind that shows no orientation.
    fn of(recipe: &PatternRecipe, generators: &[&Transformation]) -> Self {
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
            return Self::UNKNOWN;
        }
        let mut chain = Chain::new(&recipe.definition().identity(), followed.iter().copied().chain(all_slots));
        if chain.complete(generators).is_none() {
            return Self::UNKNOWN;
        }
        let states = chain.fillings(followed.len());
        if states < u128::MAX { Self { states, is_exact } } else { Self::UNKNOWN }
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
