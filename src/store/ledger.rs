//! Which blocks of an open file have passed their checksums, so that none is checked twice.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// A bit for each block that is still to be checked. The bytes never change, so no order is needed
/// between threads: at worst, two check the same block.
pub(super) struct Ledger {
    pending: Box<[AtomicU64]>,
    /// How many of those bits are set.
    count: AtomicUsize,
}

impl Ledger {
    /// All of `blocks` are still to be checked, and no others.
    pub(super) fn new(blocks: usize) -> Self {
        let word = |first: usize| AtomicU64::new(u64::MAX >> (first + 64).saturating_sub(blocks));
        Self { pending: (0..blocks).step_by(64).map(word).collect(), count: blocks.into() }
    }

    /// Once every block has passed, this no longer costs a read of the bits.
    #[inline(always)]
    pub(super) fn pending(&self) -> Pending<'_> {
        Pending(if self.count.load(Relaxed) == 0 { &[] } else { &self.pending })
    }

    pub(super) fn pass(&self, block: usize) {
        let bit = 1 << (block % 64);
        let Some(word) = self.pending.get(block / 64) else { return };
        let was_pending = word.fetch_and(!bit, Relaxed) & bit != 0;
        if was_pending {
            self.count.fetch_sub(1, Relaxed);
        }
    }
}

/// The blocks that are still to be checked.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a>(&'a [AtomicU64]);

impl Pending<'_> {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn contains(self, block: u64) -> bool {
        let word = usize::try_from(block / 64).ok().and_then(|word| self.0.get(word));
        word.is_some_and(|word| word.load(Relaxed) >> (block % 64) & 1 == 1)
    }
}
