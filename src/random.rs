//! Seeded random numbers for sampling.
//!
//! A seed must give the same sample on every machine, which general-purpose generators do not
//! promise, so the stream is defined here: the XXH3 hash of a counter.

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Debug)]
pub(crate) struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// One of many streams of a seed, so that tasks can draw side by side.
    pub(crate) fn stream(seed: u64, number: usize) -> Self {
        Self::new(Self { seed, drawn: number as u64 }.next_u64())
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        self.drawn += 1;
        // The short-input paths of XXH3 mix a seed weakly, so the seed goes in as data too.
        let block = u128::from(self.seed) << 64 | u128::from(self.drawn);
        xxh3_64_with_seed(&block.to_le_bytes(), self.seed)
    }

    /// Uniform in `0..bound`; `bound` must not be 0.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        let biased = bound.wrapping_neg() % bound;
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            if product as u64 >= biased {
                return (product >> 64) as u64;
            }
        }
    }

    /// `items` must not be empty.
    #[cfg(feature = "build")]
    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u64) as usize]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
