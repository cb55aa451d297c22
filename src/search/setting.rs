//! All that the tables of a search depend on.

use super::kinds;
use crate::orbit::{Definition, pattern::Pattern, recipe::moves::Moves};

/// A goal and some moves, as they are seen in the goal's frame. Most cases and holds have the same one.
#[derive(Clone)]
pub(super) struct Setting {
    pub(super) pattern: Pattern,
    pub(super) moves: Moves,
    pub(super) goal_moves: Moves,
    /// The free moves after a solution.
    pub(super) after: Moves,
    /// The goal counts after these.
    pub(super) rotations: Moves,
}

impl Setting {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.pattern == other.pattern
            && self.moves.is_like(&other.moves)
            && self.goal_moves.is_like(&other.goal_moves)
            && self.after.is_like(&other.after)
            && self.rotations.is_like(&other.rotations)
    }

    /// Whether the goals are known to make a group, so that a state is at the goal exactly if its inverse is.
    pub(super) fn is_own_inverse(&self, definition: &Definition) -> bool {
        let mut generators = self.goal_moves.generators().chain(self.rotations.generators());
        (self.goal_moves.is_empty() || self.rotations.is_empty())
            && generators.all(|step| kinds::survives(definition, &self.pattern, step))
    }

    /// The setting of the search on the inverse, by these moves. Where the goals make no group it aims at the pattern
    /// alone, and starts once from each of them.
    pub(super) fn inverse(&self, definition: &Definition, moves: Moves) -> Self {
        let inverse = Self { moves, ..self.clone() };
        if self.is_own_inverse(definition) {
            return inverse;
        }
        Self { goal_moves: Moves::default(), rotations: Moves::default(), ..inverse }
    }
}
