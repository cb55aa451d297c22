//! The register of the portable kernel: plain arrays, which the compiler vectorises as it can.

use std::array::from_fn;

#[derive(Clone, Copy)]
pub(super) struct Vector([[u8; 16]; 2]);

impl super::Vector for Vector {
    const BLOCKS: usize = 1;

    #[inline(always)]
    unsafe fn load(low_row: *const u8, high_row: *const u8) -> Self {
        // SAFETY: the caller vouches for 16 bytes at each pointer.
        unsafe { Self([low_row.cast::<[u8; 16]>().read(), high_row.cast::<[u8; 16]>().read()]) }
    }

    #[inline(always)]
    unsafe fn or_into(self, target: impl Fn(usize) -> *mut u8) {
        // SAFETY: the caller vouches for 32 bytes at the pointer.
        let target = unsafe { &mut *target(0).cast::<[u8; 32]>() };
        let (old, new): ([u64; 4], [u64; 4]) = (bytemuck::cast(*target), bytemuck::cast(self.0));
        *target = bytemuck::cast::<[u64; 4], _>(from_fn(|i| old[i] | new[i]));
    }

    #[inline(always)]
    unsafe fn interleave(self, other: Self) -> (Self, Self) {
        let from = |start: usize| {
            Self(from_fn(|lane| from_fn(|i| if i % 2 == 0 { self.0 } else { other.0 }[lane][start + i / 2])))
        };
        (from(0), from(8))
    }

    #[inline(always)]
    unsafe fn swap_bits<const SHIFT: i32>(self, other: Self, mask: u8) -> (Self, Self) {
        let (high, low): ([u64; 4], [u64; 4]) = (bytemuck::cast(self.0), bytemuck::cast(other.0));
        let differing: [u64; 4] = from_fn(|i| (high[i] >> SHIFT ^ low[i]) & u64::from_ne_bytes([mask; 8]));
        let pack = |words: [u64; 4]| Self(bytemuck::cast(words));
        (pack(from_fn(|i| high[i] ^ differing[i] << SHIFT)), pack(from_fn(|i| low[i] ^ differing[i])))
    }
}

impl super::Narrow for Vector {
    #[inline(always)]
    unsafe fn halves(self) -> [[u8; 16]; 2] {
        self.0
    }
}
