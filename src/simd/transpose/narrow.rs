//! The transposition in registers of 128 bits, which take half a strip at a time.

use super::{
    generic::{self, Vector},
    matrix::{Matrix, Reordered},
};
use crate::simd::{Native, narrow::Register};

// Kept apart from their callers, so that a WebAssembly engine optimises them early and quickly.
#[inline(never)]
pub(super) unsafe fn or_transposed(matrix: Matrix, source: Reordered, target: &mut [u8], upcoming: &[u8]) {
    // SAFETY: the caller's promises are passed on.
    unsafe { generic::or_transposed::<Lane<Native>>(matrix, source, target, upcoming, None) }
}

#[inline(never)]
pub(super) unsafe fn straighten(matrix: Matrix, transposed: &[u8], straight: &mut [u8]) {
    // SAFETY: the caller's promises are passed on.
    unsafe { generic::straighten::<Lane<Native>>(matrix, transposed, straight) }
}

#[derive(Clone, Copy)]
struct Lane<R>(R);

impl<R: Register> Vector for Lane<R> {
    const LANES: usize = 1;

    #[inline(always)]
    unsafe fn load(row: *const u8, _: *const u8) -> Self {
        // SAFETY: the caller vouches for 16 bytes at the pointer.
        Self(R::load(unsafe { &*row.cast() }))
    }

    #[inline(always)]
    unsafe fn or_into(self, target: *mut u8) {
        // SAFETY: the caller vouches for 16 bytes at the pointer.
        let target = unsafe { &mut *target.cast() };
        *target = self.0.or(R::load(target)).to_array();
    }

    #[inline(always)]
    unsafe fn transpose_bytes(rows: [Self; 16]) -> [Self; 16] {
        let (low, high) = (
            #[inline(always)]
            |a: Self, b: Self| Self(a.0.interleave(b.0)[0]),
            #[inline(always)]
            |a: Self, b: Self| Self(a.0.interleave(b.0)[1]),
        );
        transpose_bytes!(rows, low, high)
    }

    #[inline(always)]
    unsafe fn swap_bits<const SHIFT: i32>(self, other: Self, mask: u8) -> (Self, Self) {
        let mask = R::splat(mask);
        let Self(own) = self;
        let Self(other) = other;
        (Self(mask.select(own, other.shift_words(SHIFT))), Self(mask.select(own.shift_words(-SHIFT), other)))
    }

    #[inline(always)]
    unsafe fn halves(self) -> [[u8; 16]; 2] {
        [self.0.to_array(); 2]
    }
}
