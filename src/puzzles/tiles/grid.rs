//! The cells of a board, and sets of them.

pub(super) use crate::bit_sets::members as cells_of;
use crate::{Result, text::invalid};

pub(crate) const MAX_CELLS: usize = 36;

/// Some cells, as bits.
pub(super) type Set = u64;

/// For each cell, a number.
pub(super) type Cells = [u8; MAX_CELLS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) all: Set,
    first_column: Set,
}

pub(super) fn set_of(cells: impl IntoIterator<Item = usize>) -> Set {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// How many of the set's cells come before this one.
#[inline(always)]
pub(super) fn count_before(set: Set, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

impl Grid {
    pub(super) fn new(width: usize, height: usize) -> Result<Self> {
        if width.min(height) < 2 || width.saturating_mul(height) > MAX_CELLS {
            let rule = format!("a board has at least 2 rows and 2 columns, and at most {MAX_CELLS} cells");
            return Err(invalid(format!("{rule}; this one is {width} wide and {height} high")));
        }
        let first_column = set_of((0..height).map(|row| row * width));
        Ok(Self { width, height, all: (1 << (width * height)) - 1, first_column })
    }

    #[inline(always)]
    pub(super) fn cells(self) -> usize {
        self.width * self.height
    }

    /// The cells that are beside some of these.
    #[inline(always)]
    pub(super) fn around(self, set: Set) -> Set {
        let sideways = set << 1 & !self.first_column | (set & !self.first_column) >> 1;
        (sideways | set << self.width | set >> self.width) & self.all
    }

    /// Where the blank can get to from `cell` through the `open` ones.
    #[inline(always)]
    pub(super) fn region(self, open: Set, cell: usize) -> Set {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.around(region) & open;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Whether the cell is a dark square of a chessboard. Each move takes a tile, and the blank, to the other colour.
    pub(super) fn is_dark(self, cell: usize) -> bool {
        (cell / self.width + cell % self.width) % 2 == 1
    }

    /// The cells from `cell` to the edge: up, left, right and down, and the nearest first.
    pub(super) fn rays(self, cell: usize) -> [impl Iterator<Item = usize>; 4] {
        let (row, column) = (cell / self.width, cell % self.width);
        let width = self.width as isize;
        [(-width, row), (-1, column), (1, self.width - 1 - column), (width, self.height - 1 - row)]
            .map(|(step, length)| (1..=length as isize).map(move |steps| cell.wrapping_add_signed(step * steps)))
    }

    /// The cells whose tiles move as the blank goes to `target`, which is in its row or its column. The first is beside it.
    #[inline(always)]
    pub(super) fn between(self, blank: usize, target: usize) -> impl Iterator<Item = usize> {
        let step = if blank.abs_diff(target) < self.width { 1 } else { self.width };
        let mut cell = blank;
        std::iter::from_fn(move || {
            (cell != target).then(|| {
                cell = if target > blank { cell + step } else { cell - step };
                cell
            })
        })
    }

    /// Each rotation and reflection, as the image of each cell and whether it is a mirror. The identity is first.
    #[cfg(feature = "build")]
    pub(super) fn symmetries(self) -> impl Iterator<Item = (Cells, bool)> {
        let count: u32 = if self.width == self.height { 8 } else { 4 };
        (0..count).map(move |choice| {
            let mut images = [0; MAX_CELLS];
            for (cell, image) in images[..self.cells()].iter_mut().enumerate() {
                let (row, column) = (cell / self.width, cell % self.width);
                let row = if choice & 1 == 0 { row } else { self.height - 1 - row };
                let column = if choice & 2 == 0 { column } else { self.width - 1 - column };
                *image = if choice & 4 == 0 { row * self.width + column } else { column * self.width + row } as u8;
            }
            (images, choice.count_ones() % 2 == 1)
        })
    }
}

/// The images of a set's cells.
#[cfg(feature = "build")]
pub(super) fn image_of(set: Set, images: &Cells) -> Set {
    set_of(cells_of(set).map(|cell| images[cell].into()))
}
