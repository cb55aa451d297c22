//! The register of 64-bit ARM. NEON is part of the target, so it needs no detection.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{
    bytes::{Bytes, Lanes},
    narrow::Register,
};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t);

/// Calls intrinsics that take no pointer.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $call }
    };
}

impl Neon {
    /// Each top bit, moved to the place that its byte has among eight.
    #[inline(always)]
    fn placed_top_bits(self) -> uint8x16_t {
        neon!(vandq_u8(vcltzq_s8(cast(self.0)), cast([0x8040_2010_0804_0201_u64; 2])))
    }
}

/// The sums of each eight bytes of the two, little-endian.
#[inline(always)]
fn sums_of_eight(low: uint8x16_t, high: uint8x16_t) -> u32 {
    let twos = neon!(vpaddq_u8(low, high));
    let fours = neon!(vpaddq_u8(twos, twos));
    neon!(vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours))))
}

impl Lanes for Neon {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(neon!(vdupq_n_u8(byte)))
    }
    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        // The instruction gives 0 for every index above 15.
        Self(neon!(vqtbl1q_u8(self.0, indexes.and(Self::splat(0x8f)).0)))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(neon!(vandq_u8(self.0, other.0)))
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(neon!(vaddq_u8(self.0, other.0)))
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(neon!(vsubq_u8(self.0, other.0)))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(neon!(vminq_u8(self.0, other.0)))
    }
    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(neon!(vshrq_n_u8::<4>(self.0)))
    }
}

impl Bytes for Neon {
    #[inline(always)]
    fn load(bytes: &[u8; 16]) -> Self {
        Self(cast(*bytes))
    }
    #[inline(always)]
    fn to_array(self) -> [u8; 16] {
        cast(self.0)
    }
    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.top_bits_with(Self::splat(0))
    }
    #[inline(always)]
    fn top_bits_with(self, next: Self) -> u32 {
        sums_of_eight(self.placed_top_bits(), next.placed_top_bits())
    }
    #[inline(always)]
    fn low_word(self) -> u64 {
        neon!(vgetq_lane_u64::<0>(cast(self.0)))
    }
}

impl Register for Neon {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(neon!(vorrq_u8(self.0, other.0)))
    }
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(neon!(vbslq_u8(self.0, set.0, clear.0)))
    }
    #[inline(always)]
    fn shift_words(self, left: i32) -> Self {
        Self(cast(neon!(vshlq_u32(cast(self.0), vdupq_n_s32(left)))))
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(neon!(vzip1q_u8(self.0, other.0))), Self(neon!(vzip2q_u8(self.0, other.0)))]
    }
}
