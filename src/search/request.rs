//! What a search is asked, and the one place where that is checked.

use std::time::Duration;

use serde::Deserialize;

use super::holds::Holds;
use crate::{
    Result,
    text::{duration, invalid},
};

const DEFAULT_KEEP: usize = 20;

/// All that a [`Search`](super::Search) can be asked. The default asks for one shortest solution, with the puzzle as it
/// is held, however long that takes.
///
/// Lists are text, such as `"R,U,F"`, and a move comes with its powers, as in a recipe. The fields from `moves` to
/// `memory` decide the tables, so a search starts afresh when one of those changes.
///
/// It deserialises from an object with any of these keys, in snake case or camel case, and with no others.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// These moves in place of the first goal's. If they move the centres of a cube whose goal is one of face turns,
    /// that goal counts however the cube is then held.
    pub moves: Option<String>,
    /// `htm`, `qtm`, `listed` or, for the cube, `stm` in place of each goal's metric.
    pub metric: Option<String>,
    /// What some moves cost, as in `F=3,U2=2`, in place of each goal's `costs`.
    pub costs: Option<String>,
    /// Moves that cost nothing before the solution.
    pub before: Option<String>,
    /// Moves that cost nothing after the solution.
    pub after: Option<String>,
    /// Aims at this state, as the goal's recipe sees it, and not at the solved one.
    pub to: Option<String>,
    /// Caps the bytes of the tables in use and of their building together, at 48 MiB or more. The default is half of
    /// what is free, up to 4 GiB.
    pub memory: Option<u64>,

    /// The form in which the state is written, if that is not to be guessed.
    pub form: Option<String>,
    /// Every shortest solution.
    pub all: bool,
    /// Every solution that is at most this much longer than the shortest. Each step of a chain has 1 by default.
    pub slack: Option<u8>,
    /// Every solution of at most this length, unless `all` or `slack` asks for fewer. In a chain it bounds each step.
    #[serde(alias = "maxLength")]
    pub max_length: Option<u8>,
    /// At most this many solutions. With no bound on their length, the shortest so many. A chain gives 1 by default.
    pub limit: Option<usize>,
    /// Of solutions that differ only in the power of a last move, as in `F` and `F'`, lists the first.
    #[serde(alias = "oneEnding")]
    pub one_ending: bool,
    /// Holds a cube in each way that has one of these colours down: `white`, `white,yellow` or `all`.
    /// Any puzzle takes `all`. White is U and green is F, until a state's moves take them elsewhere.
    pub colour: Option<String>,
    /// Puts the goal on each of these axes of a cube: some of `ud`, `rl` and `fb`, or `all`. Moves keep their names,
    /// unless `moves` calls for a rotation first. It cannot be given beside `colour`.
    pub axis: Option<String>,
    /// Measures all ways of holding the puzzle against the best one, and not each against itself. A chain always does.
    pub best: bool,
    /// Also searches on the inverse of the state.
    pub inverse: bool,
    /// Also searches on the inverse, and switches between it and the state once.
    pub niss: bool,
    /// How many of the best partial solutions a chain goes on from after each step; 20 by default.
    pub keep: usize,
    /// Stops each state's search after this many seconds, building included.
    #[serde(alias = "timeLimit")]
    pub time_limit: Option<f64>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            moves: None,
            metric: None,
            costs: None,
            before: None,
            after: None,
            to: None,
            memory: None,
            form: None,
            all: false,
            slack: None,
            max_length: None,
            limit: None,
            one_ending: false,
            colour: None,
            axis: None,
            best: false,
            inverse: false,
            niss: false,
            keep: DEFAULT_KEEP,
            time_limit: None,
        }
    }
}

impl Request {
    /// Fails for a request that makes no sense whatever the goal. A search checks this itself.
    pub fn check(&self) -> Result<()> {
        self.options().map(drop)
    }

    /// Whether the same tables serve both requests.
    pub(super) fn shares_tables_with(&self, other: &Self) -> bool {
        self.moves == other.moves
            && self.metric == other.metric
            && self.costs == other.costs
            && self.before == other.before
            && self.after == other.after
            && self.to == other.to
            && self.memory == other.memory
    }

    pub(super) fn options(&self) -> Result<Options> {
        if self.limit == Some(0) {
            return Err(invalid("`limit` must be at least 1, not 0"));
        }
        if self.keep == 0 {
            return Err(invalid("`keep` must be at least 1, not 0"));
        }
        let holds = match (&self.colour, &self.axis) {
            (None, None) => Holds::AsHeld,
            (Some(colours), None) => Holds::colours(colours)?,
            (None, Some(axes)) => Holds::axes(axes)?,
            (Some(_), Some(_)) => {
                return Err(invalid("colours and axes both say how to hold the cube; give one of them"));
            }
        };
        Ok(Options {
            slack: if self.all && self.slack.is_none() { Some(0) } else { self.slack },
            max_length: self.max_length,
            limit: self.limit,
            holds,
            best: self.best,
            inverse: self.inverse,
            niss: self.niss,
            one_ending: self.one_ending,
            keep: self.keep,
            time_limit: self.time_limit.map(duration).transpose()?,
        })
    }
}

/// The fields of a [`Request`] that may change from state to state, once they have been checked.
#[derive(Clone, Copy)]
pub(super) struct Options {
    /// `all` is a slack of 0.
    pub(super) slack: Option<u8>,
    pub(super) max_length: Option<u8>,
    pub(super) limit: Option<usize>,
    pub(super) holds: Holds,
    pub(super) best: bool,
    pub(super) inverse: bool,
    pub(super) niss: bool,
    pub(super) one_ending: bool,
    pub(super) keep: usize,
    pub(super) time_limit: Option<Duration>,
}

impl Options {
    pub(super) fn has_inverse(&self) -> bool {
        self.inverse || self.niss
    }

    pub(super) fn bounds_length(&self) -> bool {
        self.slack.is_some() || self.max_length.is_some()
    }

    pub(super) fn wants_one(&self) -> bool {
        !self.bounds_length() && self.limit.is_none()
    }
}
