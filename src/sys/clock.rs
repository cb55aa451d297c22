//! The time.

use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::{Instant, SystemTime};

// The standard clock panics there.
#[cfg(target_family = "wasm")]
use web_time::{Instant, SystemTime};

/// When some work must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    /// `None` for a limit that is too far off to pass.
    pub(crate) fn after(limit: Duration) -> Option<Self> {
        Instant::now().checked_add(limit).map(Self)
    }

    pub(crate) fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }
}

/// A value that differs from run to run, even where the system has no source of randomness.
pub(crate) fn moment() -> impl std::hash::Hash {
    (SystemTime::now(), Instant::now())
}
