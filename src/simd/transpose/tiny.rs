//! The transposition of a matrix that fills too little of a block to pay for one: 8 x 8 bits at a time, in a word.

use super::matrix::{COLUMN_BYTES, Matrix, Reordered};

/// A square takes some 50 instructions, and a block over 500 even with AVX2.
const MOST_SQUARES: usize = 8;

/// The shifts and masks that transpose a square: they swap single bits, then blocks of 2 x 2, then of 4 x 4.
const SWAPS: [(u32, u64); 3] = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];

pub(super) fn suits(matrix: Matrix) -> bool {
    matrix.height.div_ceil(8) * matrix.width.div_ceil(8) <= MOST_SQUARES
}

pub(super) fn or_transposed(source: Reordered, target: &mut [u8]) {
    let stride = source.matrix.stride();
    for (down, rows) in source.row_sources.chunks(8).enumerate() {
        for (across, columns) in source.column_targets.chunks(8).enumerate() {
            let mut square = 0;
            for &row in rows.iter().rev() {
                square = square << 8 | u64::from(source.bits[usize::from(row) * stride + across]);
            }
            for (shift, mask) in SWAPS {
                let differing = (square ^ square >> shift) & mask;
                square ^= differing | differing << shift;
            }
            for &column in columns {
                target[usize::from(column) * COLUMN_BYTES + down] |= square as u8;
                square >>= 8;
            }
        }
    }
}
