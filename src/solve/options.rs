//! What a search is asked, and what it answers.

use crate::{
    cube::Turn,
    monitor::{Monitor, Report, Stage},
    sys::clock::Deadline,
};
use std::{
    fmt,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

/// The limits of one search. By default there are none.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(super) all: bool,
    pub(super) max_depth: Option<u8>,
    pub(super) time_limit: Option<Duration>,
    monitor: Monitor<'static>,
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

    /// Stops after this long. [`TwoPhase`](super::TwoPhase) spends all of it on shortening its solution.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops soon after `flag` is set.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { monitor: self.monitor.with_flag(flag), ..self }
    }

    /// Calls `callback`, from any thread, as the search advances.
    pub fn progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let listener = move |Report { stage, done, total, .. }: Report| {
            if let Stage::Depth(depth) = stage {
                callback(Progress { depth: depth as u8, done, total });
            }
            Ok(())
        };
        Self { monitor: self.monitor.with_listener(listener), ..self }
    }

    pub(super) fn only_cancel(&self) -> Self {
        Self { monitor: self.monitor.silent(), ..Self::default() }
    }

    pub(super) fn report(&self, depth: u8, done: usize, total: usize) {
        // Being cancelled is an outcome and no error; `stop` tells of it.
        let _ = self.monitor.report(Stage::Depth(depth.into()), done as u64, total as u64);
    }

    /// Starts the clock.
    pub(super) fn deadline(&self) -> Option<Deadline> {
        self.time_limit.and_then(Deadline::after)
    }

    /// Why a search must stop now, if it must.
    pub(super) fn stop(&self, deadline: Option<Deadline>) -> Option<Stop> {
        if self.monitor.is_cancelled() {
            return Some(Stop::Cancelled);
        }
        deadline.is_some_and(Deadline::has_passed).then_some(Stop::TimeLimit)
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { all, max_depth, time_limit, .. } = self;
        let mut options = f.debug_struct("Options");
        options.field("all", all).field("max_depth", max_depth).field("time_limit", time_limit).finish_non_exhaustive()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The length that is being tried. No solution is shorter, but one that is known already.
    pub depth: u8,
    /// How many parts of this depth have been searched.
    pub done: u64,
    /// How many parts it has.
    pub total: u64,
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// No solution is as short as [`Options::max_depth`].
    MaxDepth,
    /// [`Options::time_limit`] passed.
    TimeLimit,
    /// The flag of [`Options::cancel`] was set.
    Cancelled,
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
