//! Moves that cost nothing before or after a solution, such as the turns of U round an algorithm.

use super::{draft::Flaw, metric::Powers, moves::Moves, named::Named, parts::PatternRecipe};
use crate::{Result, orbit::Transformation};

/// The most states that the free moves may make. Each one made before the solution needs a search of its own.
pub(crate) const MOST_FREE: usize = 256;

/// How some free moves are written, and what they do.
pub(crate) type Free = (String, Transformation);

#[derive(Clone)]
pub(crate) struct FreeMoves {
    pub(crate) moves: Moves,
    /// Every state that they make, the identity first.
    pub(crate) group: Vec<Free>,
}

impl FreeMoves {
    /// From a list such as `U,D`, which an error calls `key`.
    pub(crate) fn read(recipe: &PatternRecipe, key: &'static [&'static str; 1], list: &Option<String>) -> Result<Self> {
        let effect = |name: &str| match recipe.terms().dialect {
            Some(dialect) => dialect.read(name, Some("moves")),
            None => recipe.definition().effect(name),
        };
        let moves = Named::read(key, list.as_slice(), Powers::CostOne, &effect).map_err(Flaw::into_error)?.moves;
        let too_many = || {
            Flaw::new(key, format!("these moves make over {MOST_FREE} states; make fewer of them free")).into_error()
        };
        let group = moves.group(recipe.definition().identity(), MOST_FREE).ok_or_else(too_many)?;
        Ok(Self { moves, group })
    }
}
