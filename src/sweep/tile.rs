//! The states of one row at one depth.

use crate::simd::transpose::Matrix;

/// Tiles that are kept in memory start at multiples of this.
pub(crate) const TILE_ALIGNMENT: usize = 64;
/// Moving a listed cell costs about as much as moving this many bytes of a matrix.
const MATRIX_BYTES_A_CELL: usize = 16;
/// A thread takes rows whose matrices have about this size in all, but no more than [`MOST_CHUNK_ROWS`].
const CHUNK_BYTES: usize = 128 << 10;
const MOST_CHUNK_ROWS: usize = 64;

/// A place in a tile: `x`, then `y`.
pub(crate) type Cell = [u16; 2];

/// Few states are listed, since moving them one by one is cheaper than moving the matrix.
#[derive(Clone, Copy)]
pub(crate) enum Tile<'a> {
    List(&'a [Cell]),
    /// A straight matrix.
    Bits(&'a [u8]),
}

impl<'a> Tile<'a> {
    pub(super) const EMPTY: Self = Self::List(&[]);

    pub(super) fn list(self) -> Option<&'a [Cell]> {
        if let Self::List(cells) = self { Some(cells) } else { None }
    }

    /// Sets its states in a straight matrix.
    pub(super) fn add_to(self, bits: &mut [u8], matrix: Matrix) {
        match self {
            Self::Bits(own) => bits.iter_mut().zip(own).for_each(|(byte, own)| *byte |= own),
            Self::List(cells) => {
                for bit in cells.iter().map(|cell| matrix.straight_bit(cell.map(usize::from))) {
                    bits[bit / 8] |= 1 << (bit % 8);
                }
            }
        }
    }

    /// The numbers of its states, which count by row, then `x`, then `y`. They ascend.
    pub(super) fn numbers(self, row: usize, matrix: Matrix) -> Vec<u64> {
        let mut bits = vec![0; matrix.straight_bytes()];
        self.add_to(&mut bits, matrix);
        let cells = (0..matrix.height).flat_map(|x| (0..matrix.width).map(move |y| matrix.straight_bit([x, y])));
        let numbered = (row as u64 * (matrix.height * matrix.width) as u64..).zip(cells);
        numbered.filter(|&(_, bit)| bits[bit / 8] >> (bit % 8) & 1 == 1).map(|(number, _)| number).collect()
    }

    pub(super) fn bytes(self) -> &'a [u8] {
        match self {
            Self::List(cells) => bytemuck::cast_slice(cells),
            Self::Bits(bits) => bits,
        }
    }
}

/// A string of bits with each two neighbours ORed into one, `halvings` times over.
#[inline(always)]
pub(crate) fn halved<'a>(mut bits: &'a [u8], halvings: u32, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    // ORs each pair of bits, then closes the gaps between the eight results.
    let merged = |pair: u16| {
        let twos = (pair | pair >> 1) & 0x5555;
        let fours = (twos | twos >> 1) & 0x3333;
        let eights = (fours | fours >> 2) & 0x0f0f;
        (eights | eights >> 4) as u8
    };
    if halvings > 0 {
        scratch.resize(scratch.len().max(bits.len() + halvings as usize), 0);
    }
    let mut free = &mut scratch[..];
    for _ in 0..halvings {
        let half = free.split_off_mut(..bits.len().div_ceil(2)).unwrap_or_default();
        let (pairs, odd) = bits.as_chunks();
        half.iter_mut().zip(pairs).for_each(|(byte, &pair)| *byte = merged(u16::from_le_bytes(pair)));
        if let &[last] = odd {
            half[pairs.len()] = merged(last.into());
        }
        bits = half;
    }
    bits
}

/// The most cells that a searched tile lists.
pub(crate) fn longest_list(matrix: Matrix) -> usize {
    let cheaper_to_move = matrix.transposed_bytes() / MATRIX_BYTES_A_CELL;
    let smaller_to_keep = (matrix.straight_bytes() - 1) / size_of::<Cell>();
    cheaper_to_move.min(smaller_to_keep)
}

/// Where a tile is kept, and what is known of it without reading it.
#[derive(Clone, Copy, Default)]
pub(super) struct Shelved {
    pub(super) offset: u64,
    /// The row's states at this depth.
    pub(super) count: u32,
    /// The row's states at this depth or less.
    pub(super) reached: u32,
}

impl Shelved {
    pub(super) fn is_list(self, matrix: Matrix) -> bool {
        self.count as usize <= longest_list(matrix)
    }

    /// Whether the row has no state left to find.
    pub(super) fn is_complete(self, matrix: Matrix) -> bool {
        self.reached as usize == matrix.height * matrix.width
    }

    /// The tile's size in bytes.
    pub(super) fn length(self, matrix: Matrix) -> usize {
        if self.is_list(matrix) { self.count as usize * size_of::<Cell>() } else { matrix.straight_bytes() }
    }

    /// The tile that `bytes` start with.
    pub(super) fn tile(self, matrix: Matrix, bytes: &[u8]) -> Tile<'_> {
        let bytes = &bytes[..self.length(matrix)];
        if self.is_list(matrix) { Tile::List(bytemuck::cast_slice(bytes)) } else { Tile::Bits(bytes) }
    }
}

/// Enough rows to make handing them out cheap, and few enough to share the work evenly.
pub(super) fn rows_per_chunk(matrix: Matrix) -> usize {
    (CHUNK_BYTES / matrix.straight_bytes()).clamp(1, MOST_CHUNK_ROWS)
}
