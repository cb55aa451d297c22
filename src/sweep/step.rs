//! One row of one level: pull from the neighbours, then keep what is new.

use super::{
    graph::{Order, Reorder},
    tile::{Cell, Tile, longest_list},
};
use crate::{
    Result,
    simd::{
        Kernel,
        transpose::{Matrix, Reordered},
    },
    sys::Buffer,
};

/// For any `x`, and then for any `y`: its share in the number of a cell's bit.
type Terms = [[u32; 1 << u16::BITS]; 2];
/// Making this many terms costs about as much as they save on one cell.
const TERMS_A_CELL: usize = 8;

/// The union of what a row has pulled so far.
pub(super) struct Union<'a> {
    /// The graph's, or a narrowed one.
    matrix: Matrix,
    bits: &'a mut [u8],
    transposed: bool,
}

impl<'a> Union<'a> {
    /// `space` has the size of a transposed tile. Only a `transposed` union can pull matrices.
    pub(super) fn new(matrix: Matrix, space: &'a mut [u8], transposed: bool) -> Self {
        let union = Self::resumed(matrix, space, transposed);
        union.bits.fill(0);
        union
    }

    /// The union that `space` holds already.
    pub(super) fn resumed(matrix: Matrix, space: &'a mut [u8], transposed: bool) -> Self {
        let length = if transposed { matrix.transposed_bytes() } else { matrix.straight_bytes() };
        Self { matrix, bits: &mut space[..length], transposed }
    }

    /// Adds the cells of a matrix that was halved so many times to make this one.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, cells: &[Cell], halvings: u32) {
        self.set(cells, |[x, y]| [x.into(), usize::from(y) >> halvings]);
    }

    /// Adds a straight matrix to a union that is not transposed.
    pub(super) fn add_words(&mut self, words: &[u64]) {
        let own_words: &mut [u64] = bytemuck::cast_slice_mut(self.bits);
        own_words.iter_mut().zip(words).for_each(|(own, word)| *own |= word);
    }

    /// Adds a long list, moved. A cell's bit is the sum of a term for `x` and one for `y`, and `terms` has room for
    /// any index, so that a cell costs two reads and no check.
    #[inline(always)]
    fn set_by_terms(&mut self, cells: &[Cell], x_targets: &[u16], y_targets: &[u16], halvings: u32, terms: &mut Terms) {
        let matrix = self.matrix;
        let [x_terms, y_terms] = terms;
        let bit = |cell| if self.transposed { matrix.transposed_bit(cell) } else { matrix.straight_bit(cell) } as u32;
        let y_step = bit([0, 1]);
        x_terms.iter_mut().zip(x_targets).for_each(|(term, &x)| *term = bit([x.into(), 0]));
        y_terms.iter_mut().zip(y_targets).for_each(|(term, &y)| *term = (u32::from(y) >> halvings) * y_step);
        let bit_of = |[x, y]: Cell| (x_terms[usize::from(x)] + y_terms[usize::from(y)]) as usize;
        edit_bits(bytemuck::cast_slice_mut(self.bits), cells, bit_of, |word, bit| *word |= bit);
    }

    /// Adds each cell at the place that `moved` gives it.
    #[inline(always)]
    fn set(&mut self, cells: &[Cell], moved: impl Fn(Cell) -> [usize; 2]) {
        let matrix = self.matrix;
        let words = bytemuck::cast_slice_mut(self.bits);
        let set = |word: &mut u64, bit| *word |= bit;
        if self.transposed {
            edit_bits(words, cells, |cell| matrix.transposed_bit(moved(cell)), set);
        } else {
            edit_bits(words, cells, |cell| matrix.straight_bit(moved(cell)), set);
        }
    }
}

/// Calls `edit` with each cell's word and a mask of its bit.
#[inline(always)]
fn edit_bits(words: &mut [u64], cells: &[Cell], bit_of: impl Fn(Cell) -> usize, mut edit: impl FnMut(&mut u64, u64)) {
    let mut apply = |bit: usize| edit(&mut words[bit / 64], (1u64 << (bit % 64)).to_le());
    // Several addresses are worked out before any store, so that no store holds up their loads.
    let (batches, rest) = cells.as_chunks();
    for &[a, b, c, d] in batches {
        for bit in [bit_of(a), bit_of(b), bit_of(c), bit_of(d)] {
            apply(bit);
        }
    }
    rest.iter().for_each(|&cell| apply(bit_of(cell)));
}

/// One thread's working space.
pub(super) struct Stepper {
    matrix: Matrix,
    kernel: Kernel,
    /// Room for a move's order of `x`, its order of `y`, and that order in a narrowed union.
    x_scratch: Vec<u16>,
    y_scratch: Vec<u16>,
    narrowed_scratch: Vec<u16>,
    /// Where a transposed union is straightened.
    straight: Buffer,
    /// A straight matrix that is empty between calls.
    marks: Buffer,
    /// The latest result that was a list.
    list: Vec<Cell>,
    /// [`Terms`], of which only as much is touched as the tile is high and wide.
    terms: Vec<u32>,
}

impl Stepper {
    pub(super) fn new(matrix: Matrix) -> Result<Self> {
        Ok(Self {
            matrix,
            kernel: Kernel::active(),
            x_scratch: Vec::new(),
            y_scratch: Vec::new(),
            narrowed_scratch: Vec::new(),
            straight: Buffer::zeroed(matrix.straight_bytes())?,
            marks: Buffer::zeroed(matrix.straight_bytes())?,
            list: Vec::new(),
            terms: vec![0; size_of::<Terms>() / size_of::<u32>()],
        })
    }

    /// Adds to `union` the states of `row` that `step` takes into `source`. `upcoming` is what will be read next.
    pub(super) fn pull(
        &mut self,
        moves: &dyn Reorder,
        union: &mut Union,
        row: usize,
        step: usize,
        source: Tile,
        upcoming: &[u8],
    ) {
        let Self { matrix, ref mut x_scratch, ref mut y_scratch, ref mut narrowed_scratch, .. } = *self;
        let mut y_targets = moves.order(row, step, Order::YTargets, y_scratch);
        let halvings = union.matrix.halvings_of(matrix);
        match source {
            Tile::Bits(bits) => {
                if halvings > 0 {
                    narrowed_scratch.clear();
                    narrowed_scratch.extend(y_targets.iter().map(|y| y >> halvings));
                    y_targets = narrowed_scratch;
                }
                let row_sources = moves.order(row, step, Order::XSources, x_scratch);
                let source = Reordered { bits, matrix, row_sources, column_targets: y_targets };
                self.kernel.or_transposed(union.matrix, source, union.bits, upcoming);
            }
            Tile::List(cells) => {
                let x_targets = moves.order(row, step, Order::XTargets, x_scratch);
                let moved = |[x, y]: Cell| {
                    [x_targets[usize::from(x)].into(), usize::from(y_targets[usize::from(y)]) >> halvings]
                };
                let is_long = cells.len() > (matrix.height + matrix.width) / TERMS_A_CELL;
                let terms = bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut self.terms));
                self.kernel.compiled(
                    #[inline(always)]
                    || {
                        if is_long {
                            union.set_by_terms(cells, x_targets, y_targets, halvings, terms);
                        } else {
                            union.set(cells, moved);
                        }
                    },
                );
            }
        }
    }

    /// Adds to `list` the states of `row` that `step` takes to these `cells` of its source.
    pub(super) fn pull_list(
        &mut self,
        moves: &dyn Reorder,
        list: &mut Vec<Cell>,
        row: usize,
        step: usize,
        cells: &[Cell],
    ) {
        let x_targets = moves.order(row, step, Order::XTargets, &mut self.x_scratch);
        let y_targets = moves.order(row, step, Order::YTargets, &mut self.y_scratch);
        list.extend(cells.iter().map(|&[x, y]| [x_targets[usize::from(x)], y_targets[usize::from(y)]]));
    }

    /// Keeps each state of `list` once, unless it has been `seen`. The time follows the lengths of the lists, and not the size of
    /// a tile.
    pub(super) fn finish_list(&mut self, list: &mut Vec<Cell>, seen: &[&[Cell]]) {
        let matrix = self.matrix;
        let marks = bytemuck::cast_slice_mut(&mut self.marks);
        let bit_of = |cell: Cell| matrix.straight_bit(cell.map(usize::from));
        self.kernel.compiled(
            #[inline(always)]
            || {
                for cells in seen {
                    edit_bits(marks, cells, bit_of, |word, bit| *word |= bit);
                }
                keep_unmarked(marks, list, bit_of);
                // These are all the marks that were set, so this leaves the matrix empty again.
                for cells in seen.iter().chain([&&list[..]]) {
                    edit_bits(marks, cells, bit_of, |word, _| *word = 0);
                }
            },
        );
    }

    /// The states of `union` that are in no tile of `seen`, and their number.
    pub(super) fn finish<'a>(&'a mut self, union: Union<'a>, seen: &[Tile]) -> (Tile<'a>, u32) {
        let matrix = union.matrix;
        let bits = if union.transposed {
            let straight = &mut self.straight[..matrix.straight_bytes()];
            self.kernel.straighten(matrix, union.bits, straight);
            straight
        } else {
            union.bits
        };
        let words: &mut [u64] = bytemuck::cast_slice_mut(bits);
        let list = &mut self.list;
        let count = self.kernel.compiled(
            #[inline(always)]
            || {
                for &tile in seen {
                    remove(matrix, words, tile);
                }
                let count: u64 = words.iter().map(|word| u64::from(word.count_ones())).sum();
                if count <= longest_list(matrix) as u64 {
                    list_cells(matrix, words, count as usize, list);
                }
                count as usize
            },
        );
        let tile = if count <= longest_list(matrix) { Tile::List(&self.list) } else { Tile::Bits(bits) };
        (tile, count as u32)
    }
}

/// Marks each cell, and drops those that were marked already.
#[inline(always)]
fn keep_unmarked(marks: &mut [u64], list: &mut Vec<Cell>, bit_of: impl Fn(Cell) -> usize) {
    const BATCH: usize = 64;
    let mut kept = 0;
    for first in (0..list.len()).step_by(BATCH) {
        // Each cell, and whether it is new.
        let mut batch = [([0; 2], false); BATCH];
        let length = BATCH.min(list.len() - first);
        // Where a cell is kept depends on all before it, so those stores wait until the marks have been read.
        for (slot, &cell) in batch.iter_mut().zip(&list[first..]) {
            let word = &mut marks[bit_of(cell) / 64];
            let bit = (1u64 << (bit_of(cell) % 64)).to_le();
            *slot = (cell, *word & bit == 0);
            *word |= bit;
        }
        for &(cell, is_new) in &batch[..length] {
            list[kept] = cell;
            kept += usize::from(is_new);
        }
    }
    list.truncate(kept);
}

/// Clears the tile's cells in a straight matrix.
#[inline(always)]
fn remove(matrix: Matrix, words: &mut [u64], tile: Tile) {
    match tile {
        Tile::Bits(bits) => {
            for (word, old) in words.iter_mut().zip(bytemuck::cast_slice::<u8, u64>(bits)) {
                *word &= !old;
            }
        }
        Tile::List(cells) => {
            edit_bits(words, cells, |cell| matrix.straight_bit(cell.map(usize::from)), |word, bit| *word &= !bit);
        }
    }
}

/// Lists the `count` cells that are set, without a branch that depends on each word.
#[inline(always)]
fn list_cells(matrix: Matrix, words: &[u64], count: usize, list: &mut Vec<Cell>) {
    list.clear();
    list.reserve(count);
    let row_words = (matrix.stride() / 8) as u32;
    for (chunk_index, chunk) in words.chunks(64).enumerate() {
        if list.len() == count {
            break;
        }
        // A bit for each word of the chunk that is not empty.
        let mut occupied = chunk.iter().enumerate().fold(0, |mask, (i, &word)| mask | u64::from(word != 0) << i);
        while occupied != 0 {
            let index = occupied.trailing_zeros();
            occupied &= occupied - 1;
            let place = chunk_index as u32 * 64 + index;
            let mut word = u64::from_le(chunk[index as usize]);
            let x = place / row_words;
            let first_y = place % row_words * 64;
            while word != 0 {
                list.push([x as u16, (first_y + word.trailing_zeros()) as u16]);
                word &= word - 1;
            }
        }
    }
}
