//! The register of WebAssembly. A module either has SIMD128 throughout or not at all, so it needs no detection.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{
    bytes::{Bytes, Lanes},
    narrow::Register,
};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

impl Lanes for Simd128 {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16_splat(byte))
    }
    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        // The instruction gives 0 for every index above 15.
        Self(u8x16_swizzle(self.0, indexes.and(Self::splat(0x8f)).0))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(u8x16_add(self.0, other.0))
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(u8x16_sub(self.0, other.0))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(u8x16_min(self.0, other.0))
    }
    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(u8x16_shr(self.0, 4))
    }
}

impl Bytes for Simd128 {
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
        u8x16_bitmask(self.0).into()
    }
    #[inline(always)]
    fn low_word(self) -> u64 {
        u64x2_extract_lane::<0>(self.0)
    }
}

impl Register for Simd128 {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(v128_bitselect(set.0, clear.0, self.0))
    }
    #[inline(always)]
    fn shift_words(self, left: i32) -> Self {
        Self(if left < 0 { u32x4_shr(self.0, left.unsigned_abs()) } else { u32x4_shl(self.0, left.unsigned_abs()) })
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            Self(u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(self.0, other.0)),
            Self(u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(self.0, other.0)),
        ]
    }
}
