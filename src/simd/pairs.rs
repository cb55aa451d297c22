//! Registers that hold whole pairs of lanes, such as a cube's edges and corners: two pairs at once with AVX-512.

use super::bytes::{Bytes, Lanes};

pub(crate) type Pair = [[u8; 16]; 2];

pub(crate) trait Pairs: Lanes {
    /// How many pairs it holds: 1 or 2.
    const COUNT: usize;
    /// Asks for each of them by its place.
    fn gather<'a>(pair: impl Fn(usize) -> &'a Pair) -> Self;
    fn first(self) -> Pair;
    /// Bit `i` is the top bit of byte `i`, so that each pair has 32 bits.
    fn top_bits(self) -> u64;
}

/// As a [`Task`](super::bytes::Task), for [`Pairs`].
pub(crate) trait PairTask {
    /// Whether it gains from more than one pair in a register.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX-512 has room for more"))]
    const IS_WIDE: bool;
    fn run<P: Pairs>(self);
}

macro_rules! each_lane {
    ($($name:ident)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            [self[0].$name(other[0]), self[1].$name(other[1])]
        }
    )*};
}

impl<B: Bytes> Lanes for [B; 2] {
    each_lane!(shuffle and add sub min);

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        [B::splat(byte); 2]
    }
    #[inline(always)]
    fn high_nibbles(self) -> Self {
        [self[0].high_nibbles(), self[1].high_nibbles()]
    }
}

impl<B: Bytes> Pairs for [B; 2] {
    const COUNT: usize = 1;

    #[inline(always)]
    fn gather<'a>(pair: impl Fn(usize) -> &'a Pair) -> Self {
        [B::load(&pair(0)[0]), B::load(&pair(0)[1])]
    }
    #[inline(always)]
    fn first(self) -> Pair {
        [self[0].to_array(), self[1].to_array()]
    }
    #[inline(always)]
    fn top_bits(self) -> u64 {
        self[0].top_bits_with(self[1]).into()
    }
}
