//! The old levels of a deep search, merged into one matrix for each bit of their depths.
//!
//! Kept apart, each level of a slowly growing search takes a bit a state, and there may be dozens. Merged, all of them take nine
//! bits at most.

use std::ops::Range;

use super::tile::{Tile, rows_per_chunk};
use crate::{
    Result,
    control::Control,
    simd::transpose::Matrix,
    sys::{Buffer, pool},
};

/// Levels are kept apart while they take at most so many bits a state.
const BITS_KEPT_APART: usize = 6;
/// From this depth on that is only two. The search is then likely to go on for long.
const DEEP: usize = 15;
const BITS_KEPT_APART_IF_DEEP: usize = 2;

/// Whether levels that take `bytes` should be merged, where one that is all matrices takes `dense_bytes`.
pub(super) fn are_due(depth: usize, bytes: usize, dense_bytes: usize) -> bool {
    let bits = if depth < DEEP { BITS_KEPT_APART } else { BITS_KEPT_APART_IF_DEEP };
    bytes > dense_bytes.saturating_mul(bits)
}

/// The most bits a state that the levels and planes of a search ever take, if it reads or writes `live_levels` at once.
pub(crate) fn most_bits(live_levels: usize) -> usize {
    let planes = |deepest: usize| 2 + deepest.ilog2() as usize;
    (BITS_KEPT_APART + 1 + planes(DEEP - 1)).max(live_levels + planes(u8::MAX.into()))
}

/// What a search keeps of the levels that it no longer pulls from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kept {
    Nothing,
    /// Which states they have.
    States,
    /// And the depth of each.
    Depths,
}

pub(super) struct Planes {
    pub(super) kept: Kept,
    /// How many depths they hold, from 0.
    pub(super) depths: usize,
    /// A straight matrix for each row. The first plane has all the states, and each later one those with a bit of their depth set.
    planes: Vec<Buffer>,
}

impl Planes {
    pub(super) fn new(kept: Kept) -> Self {
        Self { kept, depths: 0, planes: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.planes.iter().map(|plane| plane.len()).sum()
    }

    /// How many planes hold the depths below `end`. Those past a byte have no table.
    pub(super) fn needed_for(&self, end: usize) -> usize {
        match self.kept {
            Kept::Nothing => 0,
            Kept::States => 1,
            Kept::Depths => 1 + (usize::BITS - (end - 1).leading_zeros()).min(u8::BITS) as usize,
        }
    }

    /// Adds the next `depths`. `tile` takes a depth and a row.
    pub(super) fn add<'a>(
        &mut self,
        depths: Range<usize>,
        rows: usize,
        matrix: Matrix,
        tile: impl Fn(usize, usize) -> Tile<'a> + Sync,
        control: &Control,
    ) -> Result<()> {
        let length = matrix.straight_bytes();
        while self.planes.len() < self.needed_for(depths.end) {
            self.planes.push(Buffer::zeroed(rows * length)?);
        }
        let chunk = rows_per_chunk(matrix);
        let mut chunks: Vec<Vec<&mut [u8]>> = (0..rows.div_ceil(chunk)).map(|_| Vec::new()).collect();
        for plane in &mut self.planes {
            chunks.iter_mut().zip(plane.chunks_mut(chunk * length)).for_each(|(chunk, part)| chunk.push(part));
        }
        pool::map((0..).step_by(chunk).zip(chunks), |(first_row, planes)| {
            for (plane, bits) in planes.into_iter().enumerate() {
                for depth in depths.clone().filter(|depth| (2 * depth + 1) >> plane & 1 == 1) {
                    for (row, bits) in (first_row..).zip(bits.chunks_mut(length)) {
                        tile(depth, row).add_to(bits, matrix);
                    }
                }
            }
            control.check()
        })?;
        self.depths = depths.end;
        Ok(())
    }

    /// One row's matrix in each plane.
    pub(super) fn of_row(&self, row: usize, matrix: Matrix) -> Vec<&[u8]> {
        let length = matrix.straight_bytes();
        self.planes.iter().map(|plane| &plane[row * length..][..length]).collect()
    }
}
