//! Blocks, and how many of each shape a layout has.

use std::fmt;

use super::cells::{ALL_CELLS, BIG, LEFT_THREE_COLUMNS};
use crate::{Result, text};

/// The shape of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// One high and two wide.
    Flat,
    /// Two high and one wide.
    Upright,
    /// One cell.
    Single,
    /// The 2x2.
    Big,
}

impl Shape {
    pub(crate) const ALL: [Self; 4] = [Self::Flat, Self::Upright, Self::Single, Self::Big];

    /// Rows covered.
    pub const fn height(self) -> u8 {
        if matches!(self, Self::Upright | Self::Big) { 2 } else { 1 }
    }

    /// Columns covered.
    pub const fn width(self) -> u8 {
        if matches!(self, Self::Flat | Self::Big) { 2 } else { 1 }
    }

    pub(crate) fn sized(height: u64, width: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| (shape.height().into(), shape.width().into()) == (height, width))
    }

    /// The cells covered from cell 0, a bit each.
    #[inline(always)]
    pub(crate) const fn cells(self) -> u32 {
        match self {
            Self::Flat => 0x03,
            Self::Upright => 0x11,
            Self::Single => 0x01,
            Self::Big => BIG,
        }
    }

    /// The top-left cells from which the whole shape lies within `room`.
    #[inline(always)]
    pub(crate) const fn fits(self, room: u32) -> u32 {
        let room = if self.width() == 2 { room & room >> 1 & LEFT_THREE_COLUMNS } else { room };
        if self.height() == 2 { room & room >> 4 } else { room }
    }
}

/// `flat`, `upright`, `single` or `2x2`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["flat", "upright", "single", "2x2"][*self as usize])
    }
}

/// A block and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub(in crate::klotski) shape: Shape,
    pub(in crate::klotski) cell: u8,
}

impl Block {
    /// The block whose top-left cell is at this row and column, both from 0, if it is on the board.
    pub fn new(shape: Shape, row: u8, column: u8) -> Result<Self> {
        if row <= 5 - shape.height() && column <= 4 - shape.width() {
            return Ok(Self { shape, cell: 4 * row + column });
        }
        let row = u32::from(row) + 1;
        let column = u32::from(column) + 1;
        Err(text::invalid(format!("the {shape} block at row {row}, column {column} leaves the board of 5 rows by 4")))
    }

    /// Its shape.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// Its top-left cell: 0 to 19, row by row.
    pub const fn cell(self) -> u8 {
        self.cell
    }

    /// Its top row, from 0.
    pub const fn row(self) -> u8 {
        self.cell / 4
    }

    /// Its left column, from 0.
    pub const fn column(self) -> u8 {
        self.cell % 4
    }

    pub(crate) const fn cells(self) -> u32 {
        self.shape.cells() << self.cell & ALL_CELLS
    }
}

/// Such as `the flat block at row 3, column 2`, counting from 1 as people do.
impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} block at row {}, column {}", self.shape, self.row() + 1, self.column() + 1)
    }
}

/// How many blocks of each shape a layout has beside the 2x2. No move changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mix {
    /// Blocks one high and two wide.
    pub flat: u8,
    /// Blocks two high and one wide.
    pub upright: u8,
    /// Blocks of one cell.
    pub single: u8,
}

impl Mix {
    /// The 203 mixes that exist, in the order of the types of [`Case`](super::Case).
    pub fn all() -> impl Iterator<Item = Self> {
        // The 2x2 and two empty cells leave 14 cells. Seven upright blocks never fit.
        let pairs = (0..=7).flat_map(|long| (0..=long.min(6)).map(move |upright| (long - upright, upright)));
        pairs.flat_map(|(flat, upright)| {
            (0..=14 - 2 * (flat + upright)).map(move |single| Self { flat, upright, single })
        })
    }
}
