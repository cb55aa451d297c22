//! All that a table can say of one state.

use crate::space::distance::Distance;

/// What to find out besides the distance.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Question {
    pub(super) best: bool,
    pub(super) solutions: Option<usize>,
    pub(super) neutral: bool,
}

impl Question {
    /// The distance alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also the moves that lower the distance.
    pub fn best(self, best: bool) -> Self {
        Self { best, ..self }
    }

    /// Also the shortest solutions, up to `limit` of them.
    pub fn solutions(self, limit: usize) -> Self {
        Self { solutions: Some(limit), ..self }
    }

    /// Answers for the best of all ways to hold the puzzle.
    pub fn neutral(self, neutral: bool) -> Self {
        Self { neutral, ..self }
    }
}

/// The answer to a [`Question`]. What was not asked is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Exact, even from a table of bounds, where moves were asked for.
    pub distance: Distance,
    /// The rotations that hold the puzzle best; empty to leave it as it is. Moves are named for the puzzle after them.
    pub rotation: Option<String>,
    /// Each move that lowers the distance.
    pub best: Option<Vec<String>>,
    /// Shortest solutions; none if the state is unsolvable.
    pub solutions: Option<Vec<String>>,
    /// How many of a Pyraminx's tips are turned. Each solution ends by putting them right, and `distance` leaves that out.
    pub tips: usize,
}
