//! Tables that hold one bit of each distance.
//!
//! Where every move costs 1 and changes the parity of the distance, the bit of weight 2 tells a neighbour that is nearer from one that
//! is further. A walk downhill then finds the whole distance. The idea is that of Clausecker and Reinefeld (2019).

use std::panic::RefUnwindSafe;

use super::distance::Distance;
use crate::{Result, sys::Buffer};

/// Whether the entry is set for this distance.
#[inline(always)]
pub(crate) fn is_marked(distance: usize) -> bool {
    distance & 2 != 0
}

/// Gives the table's entry for a rank.
pub(crate) type BitReader<'a> = &'a dyn Fn(u64) -> Result<bool>;

/// What a family must add for the encoding [`Halves`](super::encoding::Encoding::Halves).
pub(crate) trait Downhill: Send + Sync + RefUnwindSafe {
    /// The distance at a rank, which is unsolvable if that is no state's. `None` if the bits do not lead to the goal within `most` steps.
    fn distance(&self, rank: u64, most: u16, bit: BitReader) -> Result<Option<Distance>>;

    /// Searches the space again, in memory. Gives a bit for each rank, which is set if its distance `passes`, and the histogram.
    fn marks(&self, passes: &(dyn Fn(usize) -> bool + Sync)) -> Result<(Buffer, Vec<u64>)>;
}
