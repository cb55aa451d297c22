//! How many states and goals a recipe has.

use crate::{
    Error, ErrorKind, Result,
    control::Control,
    orbit::{
        chain::{Chain, MOST_POINTS},
        pattern::Piece,
        recipe::{goals::MAX_GOALS, parts::Recipe},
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
    fn of(recipe: &Recipe, generators: &[&Transformation]) -> Self {
        let (mut followed, mut others, mut is_exact) = (Vec::new(), Vec::new(), true);
        for (_, orbit) in recipe.definition().orbits().iter().enumerate().filter(|&(orbit, _)| !recipe.ignores(orbit)) {
            let pieces = &recipe.terms().goal.0[orbit.slots()];
            let copies = |piece: &Piece| {
                pieces.iter().filter(|it| (it.label, it.modulus) == (piece.label, piece.modulus)).count()
            };
            let blank = pieces.iter().filter(|piece| piece.modulus == 1).max_by_key(|piece| copies(piece));
            for (slot, piece) in orbit.slots().zip(pieces) {
                others.push((slot, orbit.orientations()));
                if Some(piece) != blank {
                    followed.push((slot, piece.modulus));
                    is_exact &= copies(piece) == 1;
                }
            }
        }
        if others.len() > MOST_POINTS {
            return Self::UNKNOWN;
        }
        let mut chain = Chain::new(&recipe.definition().identity(), followed.iter().copied().chain(others));
        let states = chain.complete(generators).map(|()| chain.fillings(followed.len()));
        states.filter(|&states| states < u128::MAX).map_or(Self::UNKNOWN, |states| Self { states, is_exact })
    }
}

/// The states that the moves reach from the goals.
pub(crate) fn states(recipe: &Recipe) -> Count {
    let count = with_goal_moves(recipe);
    Count { is_exact: count.is_exact && recipe.is_connected(), ..count }
}

fn with_goal_moves(recipe: &Recipe) -> Count {
    Count::of(recipe, &recipe.all_generators().collect::<Vec<_>>())
}

/// The number of goals. Fails where there are too many, or where they make no sense.
pub(crate) fn goals(recipe: &Recipe, control: &Control) -> Result<u64> {
    let [goal_moves, goal_rotations, _] = recipe.terms().stages();
    let (key, remedy) = match goal_moves.is_empty() {
        true if goal_rotations.is_empty() => return Ok(1),
        true => ("goal_rotations", "name fewer rotations, or none with `goal_rotations = []`"),
        false => ("goal_moves", "name fewer moves"),
    };
    let senseless = |why: &str| Err(Error::new(ErrorKind::InvalidRecipe, format!("`{key}`: {why}; {remedy}")));
    let (count, all) = (Count::of(recipe, &Vec::from_iter(goal_moves.generators())), with_goal_moves(recipe));
    let (goals, are_all) = if count.is_exact && (goal_rotations.is_empty() || count.states > MAX_GOALS as u128) {
        (count.states, count.states == all.states)
    } else {
        let goals = recipe.goals_watched(control)?;
        let keeps = |step| goals.states.iter().all(|goal| goals.find(recipe.fingerprint(&(goal * step))).is_some());
        (goals.states.len() as u128, recipe.terms().moves.generators().all(keeps))
    };
    match goals {
        _ if goals > MAX_GOALS as u128 => senseless(&format!("these reach more than the limit of {MAX_GOALS} goals")),
        2.. if are_all => senseless("every state would be a goal"),
        _ => Ok(goals as u64),
    }
}
