//! What a puzzle gives [`Arrays`](super::Arrays). Rows are bytes here, and every call is on one chunk of them.

use crate::{Result, catalog::Sample, control::Control, random::Random};

/// In distances, a state that cannot reach the goal; in the moves of a walk, none.
pub(super) const NONE: u16 = u16::MAX;

/// The row of a Klotski layout that does not exist, such as that after an illegal move. It is unsolvable, has no moves, is a
/// class of its own, and is drawn as an empty board.
pub const NO_LAYOUT: u64 = u64::MAX;

/// What to do with a state whose distance the table only bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bounds {
    Refuse,
    Keep,
    /// Search for the distance.
    Resolve,
}

/// How many symmetries [`class_ids`](super::Arrays::class_ids) uses: those that change no distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries {
    /// Leaving the puzzle as it is counts as one.
    pub rotations: usize,
    /// Those that are mirror images.
    pub mirrors: usize,
}

impl Symmetries {
    pub(super) fn count(are_mirrors: impl IntoIterator<Item = bool>) -> Self {
        let (mirrors, rotations): (Vec<_>, Vec<_>) = are_mirrors.into_iter().partition(|&is_mirror| is_mirror);
        Self { rotations: rotations.len(), mirrors: mirrors.len() }
    }
}

pub(super) trait Rows: Send + Sync {
    fn moves(&self) -> Vec<String>;
    fn symmetries(&self) -> Symmetries;
    fn distances(&self, rows: &[u8], bounds: Bounds, out: &mut [u16]) -> Result<()>;
    fn is_exact(&self, rows: &[u8], out: &mut [bool]) -> Result<()>;
    fn children(&self, rows: &[u8], out: &mut [u8]) -> Result<()>;
    fn best_moves(&self, rows: &[u8], out: &mut [bool]) -> Result<()>;
    fn class_ids(&self, rows: &[u8], out: &mut [u64]) -> Result<()>;
    /// One walk: its `moves`, and the row after each.
    fn walk(&self, start: &[u8], random: &mut Random, moves: &mut [u16], rows: &mut [u8]) -> Result<()>;
    /// The whole sample, on every core.
    fn sample(&self, sample: &Sample, control: &Control, out: &mut [u8]) -> Result<()>;
}
