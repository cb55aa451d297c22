//! What a search is asked, and what it answers.

use std::time::Duration;

use crate::{Control, Stop, control::Stage, cube::Turn};

/// The limits of one search. By default there are none.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) all: bool,
    pub(super) max_depth: Option<u8>,
    pub(super) time_limit: Option<Duration>,
    pub(super) control: Control,
}

impl Options {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes [`Optimal`](super::Optimal) find every shortest solution. Two that differ only in the
    /// order of neighbouring turns of opposite faces count as one.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Looks only for solutions of at most this length.
    pub fn max_depth(self, length: u8) -> Self {
        Self { max_depth: Some(length), ..self }
    }

    /// Stops each search after this long. [`TwoPhase`](super::TwoPhase) spends all of it on shortening its solution.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Reports each depth to `control`, and stops when that says so.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// With the clock of the time limit running.
    pub(super) fn started(&self) -> Self {
        let control = self.time_limit.into_iter().fold(self.control.clone(), Control::time_limit);
        Self { control, ..*self }
    }

    pub(super) fn report(&self, depth: u8, done: usize, total: usize) {
        // Being stopped is an outcome and no error, and the search asks about that by itself.
        let _ = self.control.report(Stage::Depth(depth.into()), done as u64, total as u64);
    }
}

/// What a search found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// The best solutions known, all of one length, in order. Empty only if the search was stopped.
    pub solutions: Vec<Vec<Turn>>,
    /// Whether they are proved to be shortest.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: u8,
    /// What ended the search early, if anything did.
    pub stopped: Option<Stop>,
    /// How many positions were generated.
    pub nodes: u64,
    /// How many table entries were read.
    pub lookups: u64,
}

impl Outcome {
    /// The first of the best solutions known.
    pub fn solution(&self) -> Option<&[Turn]> {
        self.solutions.first().map(Vec::as_slice)
    }
}
