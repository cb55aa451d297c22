//! From a board to its place in a table, and back. `docs/format-tiles.md` has every step.
//!
//! A state's *number* is its [row](rows), and then the rank of its [order](orders). A move changes the row by itself, and the order
//! in a way that only the two rows decide.

pub(super) mod orders;
pub(super) mod rows;

use std::sync::Arc;

use self::{
    orders::{Hop, Order, Orders, WORD_BITS},
    rows::{Kind, Rows},
};
use super::{
    board::{BLANK, Board},
    grid::{Grid, MAX_CELLS, Set, cells_of, count_before, set_of},
    recipe::Terms,
};
use crate::{Error, ErrorKind, Remedy, Result, rank, space::encoding::Encoding};

/// The most sets of cells, or rows where each is one cell of the blank. Listing so many takes about a second.
const MOST_LISTED: u64 = 1 << 23;
/// The most arrangements of the tiles. The 5x3 has fewer, and the 15-puzzle more.
const MOST_ARRANGEMENTS: f64 = (1u64 << 42) as f64;

/// Where a table's tiles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) set: Set,
    pub(super) order: Order,
}

pub(crate) struct Index {
    pub(super) terms: Terms,
    pub(super) rows: Arc<Rows>,
    pub(super) orders: Orders,
    /// The goal's number.
    pub(super) goal: u64,
    goal_parity: bool,
}

/// What a tile's move from one cell to another does to the set, and to the order.
#[inline(always)]
pub(super) fn slide(set: Set, from: usize, to: usize) -> (Set, Hop) {
    let moved = set ^ (1 << from | 1 << to);
    (moved, Hop { from: count_before(set, from) as u8, to: count_before(moved, to) as u8 })
}

impl Terms {
    /// How many ways there are to place its tiles. Each is at least one state.
    pub(super) fn arrangements(&self) -> f64 {
        (0..self.tiles.len()).map(|label| (self.grid().cells() - label) as f64).product()
    }

    /// An additive table has a bit for each state, and any other a byte.
    pub(super) fn encoding(&self) -> Encoding {
        if self.is_additive() { Encoding::Halves } else { Encoding::Bytes }
    }
}

impl Index {
    pub(super) fn new(terms: &Terms) -> Result<Self> {
        let grid = terms.grid();
        let tiles = terms.tiles.len();
        let others = grid.cells() - tiles;
        let sizes = if terms.is_additive() { [tiles, others, 0] } else { [tiles, others - 1, 1] };
        if terms.arrangements() > MOST_ARRANGEMENTS || rank::count(&sizes.map(|size| size as u8)) > MOST_LISTED {
            let cause =
                format!("{tiles} tiles of a {}x{} board have too many places for a table", grid.width, grid.height);
            let message =
                format!("{cause}; name fewer in a recipe's `tiles`, or solve boards with the solver's own tables");
            return Err(Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::SolveTiles));
        }
        let mut index = Self {
            terms: terms.clone(),
            rows: Rows::shared(Kind { grid, tiles, is_additive: terms.is_additive() })?,
            orders: Orders::new(tiles, grid.width),
            goal: 0,
            goal_parity: terms.goal.parity(),
        };
        index.goal = index.number(index.place_of(&terms.goal), terms.goal.blank());
        Ok(index)
    }

    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        self.terms.goal.grid
    }

    /// Over all rows.
    pub(super) fn lines(&self) -> u64 {
        self.rows.len() as u64 * self.orders.lines as u64
    }

    pub(super) fn numbers(&self) -> u64 {
        self.lines() * (self.orders.words * WORD_BITS) as u64
    }

    /// A rank is a number without so many of its lowest bits. With every tile, just one of two numbers that differ only there is
    /// solvable, since that bit swaps the last two.
    #[inline(always)]
    pub(super) fn dropped_bits(&self) -> u32 {
        (self.terms.ignored() == 0).into()
    }

    pub(super) fn ranks(&self) -> u64 {
        self.numbers() >> self.dropped_bits()
    }

    /// Whether the table can tell an unsolvable board. With two tiles that it ignores it cannot, since a swap of those makes it solvable.
    #[inline(always)]
    pub(super) fn sees_parity(&self) -> bool {
        self.terms.ignored() < 2
    }

    /// `cells` has the cell of each label.
    #[inline(always)]
    pub(super) fn place_at(&self, cells: impl Iterator<Item = usize> + Clone) -> Place {
        let set = set_of(cells.clone());
        Place { set, order: self.orders.of_cells(set, cells) }
    }

    #[inline(always)]
    pub(super) fn place_of(&self, board: &Board) -> Place {
        let cells = board.cells();
        self.place_at(self.terms.tiles.iter().map(|&tile| cells[usize::from(tile)].into()))
    }

    /// After one of its tiles has moved between these cells.
    #[inline(always)]
    pub(super) fn after(&self, place: Place, from: usize, to: usize) -> Place {
        let (set, hop) = slide(place.set, from, to);
        Place { set, order: self.orders.after(place.order, hop) }
    }

    #[inline(always)]
    pub(super) fn number_in(&self, row: usize, Order { line, word, bit }: Order) -> u64 {
        let line = row as u64 * self.orders.lines as u64 + u64::from(line);
        (line * self.orders.words as u64 + u64::from(word)) * WORD_BITS as u64 + u64::from(bit)
    }

    #[inline(always)]
    pub(super) fn number(&self, place: Place, blank: usize) -> u64 {
        self.number_in(self.rows.row_of(place.set, blank), place.order)
    }

    /// `None` for a board that it can tell is unsolvable.
    #[inline(always)]
    pub(super) fn rank(&self, board: &Board) -> Option<u64> {
        let is_solvable = !self.sees_parity() || board.parity() == self.goal_parity;
        is_solvable.then(|| self.number(self.place_of(board), board.blank()) >> self.dropped_bits())
    }

    /// The place that has this number, and a cell of the blank's region.
    pub(super) fn split(&self, number: u64) -> Option<(Place, usize)> {
        let Orders { lines, words, bits, .. } = self.orders;
        let (word, bit) = (number / WORD_BITS as u64, number % WORD_BITS as u64);
        let (line, word) = (word / words as u64, word % words as u64);
        if line >= self.lines() || bit >= bits as u64 {
            return None;
        }
        let (set, blank) = self.rows.cells((line / lines as u64) as usize);
        Some((
            Place { set, order: Order { line: (line % lines as u64) as u32, word: word as u16, bit: bit as u8 } },
            blank,
        ))
    }

    /// A solvable board that has this rank. The tiles that the table ignores are in order, but for one swap.
    pub(super) fn board(&self, rank: u64) -> Option<Board> {
        let (Place { mut set, order }, blank) = self.split(rank.checked_mul(1 << self.dropped_bits())?)?;
        let mut board = Board { grid: self.grid(), tiles: [BLANK; MAX_CELLS] };
        let ignored = (1..self.grid().cells() as u8).filter(|tile| !self.terms.tiles.contains(tile));
        for (cell, tile) in cells_of(self.grid().all & !set & !(1 << blank)).zip(ignored) {
            board.tiles[cell] = tile;
        }
        for (&tile, digit) in self.terms.tiles.iter().zip(self.orders.digits(order)) {
            let cell = cells_of(set).nth(digit.into())?;
            board.tiles[cell] = tile;
            set ^= 1 << cell;
        }
        self.made_solvable(board)
    }

    /// The board, perhaps with two tiles swapped where that does not change its rank.
    pub(super) fn made_solvable(&self, mut board: Board) -> Option<Board> {
        if board.parity() == self.goal_parity {
            return Some(board);
        }
        let is_whole = self.terms.ignored() == 0;
        let mut unseen =
            (1..self.grid().cells() as u8).rev().filter(|tile| is_whole || !self.terms.tiles.contains(tile));
        let cells = board.cells();
        let [one, other] = [unseen.next()?, unseen.next()?].map(|tile| cells[usize::from(tile)].into());
        board.tiles.swap(one, other);
        Some(board)
    }

    /// Each single move of a tile in `set` that the blank's region allows: its cell, and the one that it goes to.
    #[inline(always)]
    pub(super) fn slides(&self, set: Set, blank: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let grid = self.grid();
        let region = grid.region(grid.all & !set, blank);
        cells_of(grid.around(region) & set)
            .flat_map(move |from| cells_of(grid.around(1 << from) & region).map(move |to| (from, to)))
    }
}
