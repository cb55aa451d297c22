//! Which solutions are wanted, and when to give up.

use std::time::Duration;

use super::holds::Holds;
use crate::{Control, Result};

/// By default, one shortest solution with the puzzle as it is held, however long that takes.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(super) slack: Option<u8>,
    pub(super) max_length: Option<u8>,
    pub(super) limit: Option<usize>,
    pub(super) holds: Holds,
    pub(super) best: bool,
    pub(super) inverse: bool,
    pub(super) niss: bool,
    pub(super) one_ending: bool,
    time_limit: Option<Duration>,
    control: Control,
}

impl Options {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every shortest solution.
    pub fn all(self, all: bool) -> Self {
        Self { slack: self.slack.or(all.then_some(0)), ..self }
    }

    /// Every solution that is at most this much longer than the shortest.
    pub fn slack(self, slack: u8) -> Self {
        Self { slack: Some(slack), ..self }
    }

    /// Every solution of at most this length, unless [`all`](Self::all) or [`slack`](Self::slack) asks for fewer.
    pub fn max_length(self, length: u8) -> Self {
        Self { max_length: Some(length), ..self }
    }

    /// At most this many solutions. With no bound on their length, the shortest so many.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Holds a cube in each way that has one of these colours down: `white`, `white,yellow` or `all`.
    /// Any puzzle takes `all`. White is U and green is F, until a state's moves take them elsewhere.
    pub fn colour(self, colours: &str) -> Result<Self> {
        Ok(Self { holds: self.holds.changed_to(Holds::colours(colours)?)?, ..self })
    }

    /// Puts the goal on each of these axes of a cube: some of `ud`, `rl` and `fb`, or `all`. Moves keep their names,
    /// unless the goal's [moves](super::Goal::moves) call for a rotation first.
    pub fn axis(self, axes: &str) -> Result<Self> {
        Ok(Self { holds: self.holds.changed_to(Holds::axes(axes)?)?, ..self })
    }

    /// Measures all ways of holding the puzzle against the best one, and not each against itself.
    pub fn best(self, best: bool) -> Self {
        Self { best, ..self }
    }

    /// Also searches on the inverse of the state.
    pub fn inverse(self, inverse: bool) -> Self {
        Self { inverse, ..self }
    }

    /// Also searches on the inverse, and switches between it and the state once.
    pub fn niss(self, niss: bool) -> Self {
        Self { niss, ..self }
    }

    /// Of solutions that differ only in the power of a last move, as in `F` and `F'`, lists the first.
    pub fn one_ending(self, one_ending: bool) -> Self {
        Self { one_ending, ..self }
    }

    /// Stops after this long, building included.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Reports to `control`, and stops when that says so.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    pub(super) fn has_inverse(&self) -> bool {
        self.inverse || self.niss
    }

    pub(super) fn wants_one(&self) -> bool {
        self.slack.is_none() && self.max_length.is_none() && self.limit.is_none()
    }

    /// Starts the clock.
    pub(super) fn started(&self) -> Control {
        self.time_limit.into_iter().fold(self.control.clone(), Control::time_limit)
    }
}
