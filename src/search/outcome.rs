//! What a search answers.

use std::fmt;

use crate::{Stop, orbit::holding::Frame};

/// One way to the goal. It displays as a text that can be made straight after the scramble.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// What its `moves` cost.
    pub length: u8,
    /// That of its [`Hold`].
    pub label: String,
    /// The rotations that come first. The rest is named as the puzzle is then held.
    pub rotation: String,
    /// Free moves.
    pub before: String,
    /// The moves that count. Those in parentheses are made on the inverse, if the search was asked for that.
    pub moves: String,
    /// Free moves.
    pub after: String,
    /// The turns that put a Pyraminx's tips right. They come last, and `length` leaves them out.
    pub tips: String,
    /// Places in the search's alphabet, of those on the state and on its inverse.
    pub(super) sides: [Vec<usize>; 2],
    /// How the goal sees the puzzle once its moves are made.
    pub(super) frame: Frame,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.rotation, &self.before, &self.moves, &self.after, &self.tips].map(String::as_str);
        f.write_str(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    }
}

/// What was found with the puzzle held in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// The colours or the axis that the goal then has: `white down`, `F/B`. Empty if all ways are alike.
    pub label: String,
    /// That of its shortest solution, if one was found.
    pub length: Option<u8>,
    /// Why no solution exists, if none does.
    pub unreachable: Option<String>,
}

/// How a search ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// That of the shortest solution, if one was found.
    pub length: Option<u8>,
    /// No solution is shorter than this.
    pub lower_bound: u8,
    /// `None` if every solution that was asked for has been given.
    pub stopped: Option<Stop>,
    /// Each way in which the puzzle was held.
    pub holds: Vec<Hold>,
    /// How many states were looked at. It depends on the tables and the threads.
    pub nodes: u64,
}

impl Outcome {
    /// Why no solution exists, if none does in any way.
    pub fn unreachable(&self) -> Option<&str> {
        let reason = self.holds.first()?.unreachable.as_deref();
        reason.filter(|_| self.holds.iter().all(|hold| hold.unreachable.is_some()))
    }
}
