//! The register of the portable kernel: plain words, which the compiler vectorises as it can.

use super::generic;

#[derive(Clone, Copy)]
pub(super) struct Vector([u64; 4]);

impl Vector {
    /// Swaps the bits of `other` under `mask` with those `shift` higher in `self`.
    #[inline(always)]
    fn swap(mut self, mut other: Self, shift: u32, mask: u64) -> (Self, Self) {
        for (high, low) in self.0.iter_mut().zip(&mut other.0) {
            let differing = (*high >> shift ^ *low) & mask;
            *high ^= differing << shift;
            *low ^= differing;
        }
        (self, other)
    }

    /// Between the order of bytes in memory and that in which shifts move them.
    #[inline(always)]
    fn little_endian(Self([a, b, c, d]): Self) -> [u64; 4] {
        [a.to_le(), b.to_le(), c.to_le(), d.to_le()]
    }
}

/// Swaps runs of `BYTES` bytes between rows that far apart.
#[inline(always)]
fn swap_runs<const BYTES: usize>(rows: &mut [Vector; 16], mask: u64) {
    for pair in 0..8 {
        let low = pair / BYTES * 2 * BYTES + pair % BYTES;
        (rows[low], rows[low + BYTES]) = rows[low].swap(rows[low + BYTES], 8 * BYTES as u32, mask);
    }
}

impl generic::Vector for Vector {
    #[inline(always)]
    unsafe fn load(low_row: *const u8, high_row: *const u8) -> Self {
        // SAFETY: the caller vouches for 16 bytes at each pointer.
        let halves = unsafe { [low_row.cast::<[u8; 16]>().read(), high_row.cast::<[u8; 16]>().read()] };
        Self(Self::little_endian(Self(bytemuck::cast(halves))))
    }

    #[inline(always)]
    unsafe fn or_into(self, target: *mut u8) {
        let target = target.cast::<[u64; 4]>();
        // SAFETY: the caller vouches for 32 bytes at the pointer.
        unsafe {
            let [a, b, c, d] = target.read_unaligned();
            let [e, f, g, h] = Self::little_endian(self);
            target.write_unaligned([a | e, b | f, c | g, d | h]);
        }
    }

    #[inline(always)]
    unsafe fn transpose_bytes(mut rows: [Self; 16]) -> [Self; 16] {
        for low in 0..8 {
            let Self([a, b, c, d]) = rows[low];
            let Self([e, f, g, h]) = rows[low + 8];
            (rows[low], rows[low + 8]) = (Self([a, e, c, g]), Self([b, f, d, h]));
        }
        swap_runs::<4>(&mut rows, 0x0000_0000_ffff_ffff);
        swap_runs::<2>(&mut rows, 0x0000_ffff_0000_ffff);
        swap_runs::<1>(&mut rows, 0x00ff_00ff_00ff_00ff);
        rows
    }

    #[inline(always)]
    unsafe fn swap_bits<const SHIFT: i32>(self, other: Self, mask: u8) -> (Self, Self) {
        self.swap(other, SHIFT as u32, u64::from_ne_bytes([mask; 8]))
    }

    #[inline(always)]
    unsafe fn halves(self) -> [[u8; 16]; 2] {
        bytemuck::cast(Self::little_endian(self))
    }
}
