//! What a search writes down of each state.

use super::pull::merge;
use crate::tiles::{
    board::Metric,
    index::{
        Index,
        orders::{WORD_BITS, WORD_BYTES},
    },
};

/// What a search keeps of each state's depth.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "build"), allow(dead_code, reason = "a reader only marks"))]
pub(crate) enum Paint<'a> {
    Nothing,
    /// A bit for each rank, which is set for the depths that pass.
    Marks(&'a (dyn Fn(usize) -> bool + Sync)),
    /// A byte for each rank: its depth with all bits flipped, so that one which is never reached needs no write.
    Depths,
}

impl Paint<'_> {
    pub(super) fn line_bytes(self, index: &Index) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Marks(_) => index.orders.words * WORD_BYTES,
            Self::Depths => (index.orders.words * WORD_BITS) >> index.dropped_bits(),
        }
    }

    /// The sizes of a search's large buffers: what it has seen, what it paints, and the copy that it reads.
    pub(crate) fn buffers(self, index: &Index) -> [u64; 3] {
        let seen = index.numbers() / 8;
        [
            seen,
            index.lines() * self.line_bytes(index) as u64,
            if index.terms.metric == Metric::Multi { seen } else { 0 },
        ]
    }

    /// Paints the `fresh` states of one line.
    #[inline(always)]
    pub(super) fn apply(self, index: &Index, depth: usize, fresh: &[u8], painted: &mut [u8]) {
        match self {
            Self::Marks(passes) if passes(depth) => merge(painted, fresh, |own, new| own | new),
            Self::Depths => each_bit(fresh, |bit| painted[bit >> index.dropped_bits()] = !(depth as u8)),
            _ => {}
        }
    }
}

#[inline(always)]
pub(super) fn each_bit(bytes: &[u8], mut visit: impl FnMut(usize)) {
    for (first, bytes) in (0..).step_by(u64::BITS as usize).zip(bytes.chunks(8)) {
        let mut word = match bytes.try_into() {
            Ok(whole) => u64::from_le_bytes(whole),
            Err(_) => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        while word != 0 {
            visit(first + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
