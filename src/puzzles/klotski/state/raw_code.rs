//! The RawCode: a layout cell by cell.
//!
//! ```text
//! [cell 19:3] ... [cell 0:3]      0 empty, 1 flat, 2 upright, 3 single, 4 the 2x2, 7 rest of a block
//!
//! 2 4 7 2
//! 7 7 7 7
//! 2 1 7 2      = 0x603EDF5CAFFF5E2
//! 7 3 3 7
//! 3 0 0 3
//! ```

use std::{fmt, str::FromStr};

use super::{Block, Board, CommonCode, Shape, cells::bits, common_code::parse_hex};
use crate::{Error, Result, text};

const REST: u64 = 7;
const ANCHORS: [(u64, Shape); 4] = [(1, Shape::Flat), (2, Shape::Upright), (3, Shape::Single), (4, Shape::Big)];

/// A valid layout in 60 bits, three a cell. It prints as 15 hex digits.
///
/// ```
/// use puzzlebase::klotski::{CommonCode, RawCode};
///
/// let raw = RawCode::from(CommonCode::CLASSIC);
/// assert_eq!(raw.to_string(), "603EDF5CAFFF5E2");
/// assert_eq!(CommonCode::from(raw), CommonCode::CLASSIC);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct RawCode(u64);

fn blocks(code: u64) -> impl Iterator<Item = Block> {
    (0..20).filter_map(move |cell| {
        let &(_, shape) = ANCHORS.iter().find(|&&(value, _)| value == code >> (3 * cell) & 7)?;
        Some(Block { shape, cell })
    })
}

impl RawCode {
    /// The code as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The layout with left and right swapped.
    pub fn mirror_horizontal(self) -> Self {
        Board::from(self).mirror_horizontal().into()
    }

    /// The layout with top and bottom swapped.
    pub fn mirror_vertical(self) -> Self {
        Board::from(self).mirror_vertical().into()
    }
}

impl TryFrom<u64> for RawCode {
    type Error = Error;

    fn try_from(code: u64) -> Result<Self> {
        let refuse = |cause: &dyn fmt::Display| text::invalid(format!("{code:015X} is not a RawCode: {cause}"));
        let meant = Self::from(Board::from_blocks(blocks(code)).map_err(|error| refuse(&error))?);
        if meant.0 == code {
            return Ok(meant);
        }
        // The first cell that is not as its blocks would have it.
        let cell = (meant.0 ^ code).trailing_zeros() / 3;
        if cell >= 20 {
            return Err(refuse(&"a RawCode has 60 bits"));
        }
        let row = cell / 4 + 1;
        let column = cell % 4 + 1;
        let wanted = meant.0 >> (3 * cell) & 7;
        Err(refuse(&format_args!("for these blocks, row {row}, column {column} must hold {wanted}")))
    }
}

impl From<Board> for RawCode {
    fn from(board: Board) -> Self {
        let mut code = bits(board.occupied()).fold(0, |code, cell| code | REST << (3 * cell));
        for (value, shape) in ANCHORS {
            code = bits(board.anchors(shape)).fold(code, |code, cell| code ^ (REST ^ value) << (3 * cell));
        }
        Self(code)
    }
}

impl From<RawCode> for Board {
    fn from(code: RawCode) -> Self {
        blocks(code.0).fold(Board::BARE, |board, block| board.toggled(block.shape, block.cell.into()))
    }
}

impl From<CommonCode> for RawCode {
    fn from(code: CommonCode) -> Self {
        code.board().into()
    }
}

impl From<RawCode> for CommonCode {
    fn from(code: RawCode) -> Self {
        Board::from(code).code()
    }
}

impl From<RawCode> for u64 {
    fn from(code: RawCode) -> Self {
        code.0
    }
}

/// Reads up to 15 hex digits in any case; `0x` is allowed.
impl FromStr for RawCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::try_from(parse_hex(text, 15, "RawCode")?.0)
    }
}

impl fmt::Display for RawCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:015X}", self.0))
    }
}

impl fmt::Debug for RawCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RawCode({self})")
    }
}
