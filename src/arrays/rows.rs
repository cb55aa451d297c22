//! What a puzzle gives [`Arrays`](super::Arrays). Rows are bytes here, and every call is on one chunk of them.

use crate::{Result, catalog::Sample, monitor::Monitor, random::Random};

/// In distances, a state that cannot reach the goal; in the moves of a walk, none.
pub(super) const NONE: u16 = u16::MAX;

pub(super) trait Rows: Send + Sync {
    fn moves(&self) -> Vec<String>;
    /// With `resolve`, a search settles what the table only bounds.
    fn distances(&self, rows: &[u8], resolve: bool, out: &mut [u16]) -> Result<()>;
    fn is_exact(&self, rows: &[u8], out: &mut [bool]) -> Result<()>;
    fn children(&self, rows: &[u8], out: &mut [u8]) -> Result<()>;
    fn best_moves(&self, rows: &[u8], out: &mut [bool]) -> Result<()>;
    fn class_ids(&self, rows: &[u8], out: &mut [u64]) -> Result<()>;
    /// One walk: its `moves`, and the row after each.
    fn walk(&self, start: &[u8], random: &mut Random, moves: &mut [u16], rows: &mut [u8]) -> Result<()>;
    /// The whole sample, on every core.
    fn sample(&self, sample: &Sample, monitor: &Monitor, out: &mut [u8]) -> Result<()>;
}
