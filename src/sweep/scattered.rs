//! The neighbours of a level, found state by state, for moves that keep no tiles together.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{graph::Scatter, tile::Tile};
use crate::simd::transpose::Matrix;

/// A straight matrix for each of some rows. Setting bits does not care about order, so any threads give the same ones.
pub(super) struct Scattered {
    matrix: Matrix,
    first_row: usize,
    words: Vec<AtomicU64>,
}

impl Scattered {
    pub(super) fn new(matrix: Matrix, rows: Range<usize>) -> Self {
        debug_assert_eq!(matrix.stride() * 8, matrix.width, "a state's number is its bit");
        let words = std::iter::repeat_with(AtomicU64::default).take(rows.len() * matrix.straight_bytes() / 8);
        Self { matrix, first_row: rows.start, words: words.collect() }
    }

    /// Adds the neighbours of the states in one row's tile, where they fall in these rows.
    pub(super) fn add(&self, moves: &dyn Scatter, row: usize, tile: Tile) {
        let cells = 8 * self.matrix.straight_bytes() as u64;
        let first_number = self.first_row as u64 * cells;
        let mut neighbours = Vec::new();
        let mut expand = |cell: usize| {
            moves.neighbours(row as u64 * cells + cell as u64, &mut neighbours);
            for number in neighbours.drain(..) {
                let Some(bit) = number.checked_sub(first_number) else { continue };
                let Some(word) = self.words.get((bit / 64) as usize) else { continue };
                // Most are set already, and a load is far cheaper than a locked write.
                if word.load(Relaxed) >> (bit % 64) & 1 == 0 {
                    word.fetch_or(1 << (bit % 64), Relaxed);
                }
            }
        };
        match tile {
            Tile::List(list) => {
                for cell in list {
                    expand(self.matrix.straight_bit(cell.map(usize::from)));
                }
            }
            Tile::Bits(bits) => {
                for cell in 0..cells as usize {
                    if bits[cell / 8] >> (cell % 8) & 1 == 1 {
                        expand(cell);
                    }
                }
            }
        }
    }

    /// The row's straight matrix.
    pub(super) fn words(&self, row: usize) -> impl Iterator<Item = u64> {
        let length = self.matrix.straight_bytes() / 8;
        self.words[(row - self.first_row) * length..][..length].iter().map(|word| word.load(Relaxed))
    }

    /// Whether any neighbour falls in this row.
    pub(super) fn has(&self, row: usize) -> bool {
        self.words(row).any(|word| word != 0)
    }
}
