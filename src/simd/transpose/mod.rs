//! Bit-matrix transposition, which turns a permutation of bits into a permutation of addresses.
//!
//! A matrix is stored *straight*, row after row, or *transposed*: in strips of 256 rows, each strip
//! holding 32 bytes for every column. Rows can be reordered for free while a straight matrix is
//! loaded, and columns while a transposed one is stored.
//!
//! A block of 256 by 128 bits takes four rounds of byte interleaving and three of masked shifts. With AVX-512
//! and GFNI it is 256 by 512, so that each cache line is read once, and one instruction does the shifts.

#[macro_use]
mod unrolled;

mod generic;
mod matrix;
mod narrow;
mod portable;
#[cfg(test)]
mod tests;
mod tiny;
#[cfg(target_arch = "x86_64")]
mod x86;

use generic::{or_transposed, straighten};
pub(crate) use matrix::{Matrix, Reordered};

use super::{InstructionSet, Kernel};

impl Kernel {
    /// ORs `source` into `target`, a transposed `matrix` of the same height, and meanwhile draws `upcoming` into the cache.
    pub(crate) fn or_transposed(self, matrix: Matrix, source: Reordered, target: &mut [u8], upcoming: &[u8]) {
        // Whether an order has `length` entries, all below `limit`.
        let within = |order: &[u16], length, limit| {
            let greatest = self.compiled(
                #[inline(always)]
                || order.iter().copied().fold(0, u16::max),
            );
            order.len() == length && usize::from(greatest) < limit
        };
        assert!(within(source.row_sources, matrix.height, source.matrix.height));
        assert!(within(source.column_targets, source.matrix.width, matrix.width));
        assert!(source.bits.len() == source.matrix.straight_bytes() && target.len() == matrix.transposed_bytes());
        if tiny::suits(source.matrix) {
            return tiny::or_transposed(source, target);
        }
        // SAFETY: the sizes and orders were just checked, and a `Kernel` proves its features.
        unsafe {
            match self.level() {
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx512 if is_x86_feature_detected!("gfni") => {
                    x86::or_transposed_avx512(matrix, source, target, upcoming)
                }
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx512 | InstructionSet::Avx2 => {
                    x86::or_transposed_avx2(matrix, source, target, upcoming)
                }
                InstructionSet::Narrow => narrow::or_transposed(matrix, source, target, upcoming),
                _ => or_transposed::<portable::Vector>(matrix, source, target, upcoming, None),
            }
        }
    }

    /// Overwrites `straight` with the matrix in `transposed`.
    pub(crate) fn straighten(self, matrix: Matrix, transposed: &[u8], straight: &mut [u8]) {
        assert!(transposed.len() == matrix.transposed_bytes() && straight.len() == matrix.straight_bytes());
        // SAFETY: the sizes were just checked, and a `Kernel` proves its features.
        unsafe {
            match self.level() {
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx512 | InstructionSet::Avx2 => x86::straighten_avx2(matrix, transposed, straight),
                InstructionSet::Narrow => narrow::straighten(matrix, transposed, straight),
                _ => straighten::<portable::Vector>(matrix, transposed, straight),
            }
        }
    }
}
