//! A layout as bit masks, the form that moves and mirrors work on.
//!
//! ```text
//! [head:4][singles:20][uprights:20][flats:20]      one bit for the top-left cell of each block
//! ```
//!
//! A damaged table can hand over a code that is no layout, so nothing here panics or loops for
//! ever on any bits.

use std::fmt;

use super::{
    Block, CommonCode, Mix, Shape,
    cells::{ALL_CELLS, BIG, SYMBOL_CELLS},
};
use crate::{Result, text};

const SINGLES: u64 = (ALL_CELLS as u64) << 40;

/// The CommonCode symbols of one row in the low byte, and their length in bits in the high byte. The index has four
/// bits, one a cell, for each of `[the symbols' high bits][their low bits][the cells that start a symbol]`.
/// This stands in for `pext`, which many processors run slowly.
static ROW_SYMBOLS: [u16; 4096] = {
    let mut table = [0; 4096];
    let mut row = 0;
    while row < 4096 {
        let mut symbols = 0;
        let mut length = 0;
        let mut cell = 0;
        while cell < 4 {
            if row >> cell & 1 == 1 {
                symbols = symbols << 2 | (row >> (8 + cell) & 1) << 1 | row >> (4 + cell) & 1;
                length += 2;
            }
            cell += 1;
        }
        table[row] = (length << 8 | symbols) as u16;
        row += 1;
    }
    table
};

/// A valid layout, block by block. It draws itself with a letter for each block.
///
/// ```
/// use puzzlebase::klotski::{Board, CommonCode, Metric};
///
/// let board = CommonCode::CLASSIC.board();
/// assert_eq!(board.to_string(), "A B B C\nA B B C\nD E E F\nD G H F\nI . . J");
/// assert_eq!(board.grid(), "^##^v##v^<>^voovo..o");
/// assert_eq!(board.to_string().parse::<Board>()?, board);
///
/// let moves = board.moves(Metric::Cells);
/// assert_eq!(moves.len(), 4);
/// assert_ne!(board.apply(moves[0])?, board);
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(pub(in crate::klotski) u64);

impl Board {
    /// No blocks, and the 2x2 in cell 0 until it is [`toggled`](Self::toggled) elsewhere.
    pub(crate) const BARE: Self = Self(0);

    /// The layout that these blocks make, if it is valid.
    pub fn from_blocks(blocks: impl IntoIterator<Item = Block>) -> Result<Self> {
        let mut board = Self::BARE;
        let mut filled = 0;
        let mut has_big = false;
        for block in blocks {
            Block::new(block.shape, block.row(), block.column())?;
            if block.cells() & filled != 0 {
                return Err(text::invalid(format!("{block} overlaps another")));
            }
            if block.shape == Shape::Big && std::mem::replace(&mut has_big, true) {
                return Err(text::invalid(format!("{block} is a second one; a layout has exactly one 2x2")));
            }
            filled |= block.cells();
            board = board.toggled(block.shape, block.cell.into());
        }
        match 20 - filled.count_ones() {
            _ if !has_big => Err(text::invalid("there is no 2x2 block; a layout has exactly one")),
            empty @ 0..2 => Err(text::invalid(format!("a layout needs at least 2 empty cells and this has {empty}"))),
            _ => Ok(board),
        }
    }

    /// The blocks, in order of top-left cell.
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        (0..20).filter_map(move |cell| {
            let shape = Shape::ALL.into_iter().find(|&shape| self.anchors(shape) >> cell & 1 == 1)?;
            Some(Block { shape, cell })
        })
    }

    /// The top-left cell of the 2x2. Cells are numbered 0 to 19, row by row.
    #[inline(always)]
    pub const fn head(self) -> u8 {
        (self.0 >> 60) as u8
    }

    /// How many blocks there are of each shape.
    #[inline(always)]
    pub fn mix(self) -> Mix {
        let count = |shape| self.anchors(shape).count_ones() as u8;
        Mix { flat: count(Shape::Flat), upright: count(Shape::Upright), single: count(Shape::Single) }
    }

    /// The layout's CommonCode.
    #[inline(always)]
    pub fn code(self) -> CommonCode {
        let [flats, uprights, singles] = [Shape::Flat, Shape::Upright, Shape::Single].map(|shape| self.anchors(shape));
        let starts = !(BIG << self.head() | flats << 1 | uprights << 4);
        // The two bits of each symbol: 01 is flat, 10 upright and 11 single.
        let low = flats | singles;
        let high = uprights | singles;
        let mut symbols = 0u64;
        let mut length = 0;
        for shift in [0, 4, 8, 12, 16] {
            let row =
                ROW_SYMBOLS[(starts >> shift & 15 | (low >> shift & 15) << 4 | (high >> shift & 15) << 8) as usize];
            symbols = symbols << (row >> 8) | u64::from(row & 255);
            length += row >> 8;
        }
        CommonCode(u64::from(self.head()) << 32 | u64::from((symbols << 32 >> length) as u32))
    }

    /// The layout with left and right swapped.
    #[inline(always)]
    pub fn mirror_horizontal(self) -> Self {
        const ODD: u64 = 0x0555_5555_5555_5555;
        const PAIRS: u64 = 0x0333_3333_3333_3333;
        // Swapping neighbours and then pairs reverses every row.
        let swapped = (self.0 & ODD) << 1 | self.0 >> 1 & ODD;
        let cells = (swapped & PAIRS) << 2 | swapped >> 2 & PAIRS;
        // A flat block's bit is now on its right cell, and must go back to its left one.
        let flats = cells & u64::from(ALL_CELLS);
        let head = self.head() & 12 | 2u8.wrapping_sub(self.head()) & 3;
        Self(cells ^ flats | flats >> 1 | u64::from(head) << 60)
    }

    /// The layout with top and bottom swapped.
    #[inline(always)]
    pub fn mirror_vertical(self) -> Self {
        const ROW: u64 = 0xF | 0xF << 20 | 0xF << 40;
        let row = |from: u32| (self.0 >> (4 * from) & ROW) << (16 - 4 * from);
        let cells = row(0) | row(1) | row(2) | row(3) | row(4);
        // An upright block's bit is now on its lower cell, and must go back to its upper one.
        let uprights = u64::from(ALL_CELLS) << 20;
        Self(cells & !uprights | (cells & uprights) >> 4 & uprights | u64::from(self.head() ^ 12) << 60)
    }

    /// Whether swapping left and right changes nothing.
    #[inline]
    pub fn is_horizontally_symmetric(self) -> bool {
        self.mirror_horizontal() == self
    }

    /// Whether swapping top and bottom changes nothing. On five rows the 2x2 always moves, so no
    /// layout is.
    #[inline]
    pub fn is_vertically_symmetric(self) -> bool {
        self.mirror_vertical() == self
    }

    /// The 20 cells on one line: `#` the 2x2, `<>` flat, `^` over `v` upright, `o` single, `.` empty.
    pub fn grid(self) -> String {
        self.to_ascii().map(char::from).iter().collect()
    }

    /// [`grid`](Self::grid), without allocating.
    #[inline]
    pub fn to_ascii(self) -> [u8; 20] {
        /// One byte for each bit of a row.
        const SPREAD: [u32; 16] = {
            let mut table = [0; 16];
            let mut row = 0;
            while row < 16 {
                table[row] = (row as u32 * 0x0020_4081) & 0x0101_0101;
                row += 1;
            }
            table
        };
        const EMPTY_ROW: u32 = u32::from_le_bytes(*b"....");
        let [flats, uprights, singles] = [Shape::Flat, Shape::Upright, Shape::Single].map(|shape| self.anchors(shape));
        let signs = [
            (BIG << self.head(), b'#'),
            (flats, b'<'),
            (flats << 1, b'>'),
            (uprights, b'^'),
            (uprights << 4, b'v'),
            (singles, b'o'),
        ];
        let mut grid = [0; 20];
        for (row, text) in grid.as_chunks_mut().0.iter_mut().enumerate() {
            let sign = |&(cells, sign): &(u32, u8)| SPREAD[(cells >> (4 * row) & 15) as usize] * u32::from(sign ^ b'.');
            *text = signs.iter().map(sign).fold(EMPTY_ROW, |text, sign| text ^ sign).to_le_bytes();
        }
        grid
    }

    /// The image under one of the four symmetries: bit 0 mirrors horizontally, bit 1 vertically.
    #[inline(always)]
    pub(crate) fn image(self, symmetry: u8) -> Self {
        let board = if symmetry & 1 == 1 { self.mirror_horizontal() } else { self };
        if symmetry & 2 == 2 { board.mirror_vertical() } else { board }
    }

    /// The top-left cells of the blocks of one shape.
    #[inline(always)]
    pub(crate) fn anchors(self, shape: Shape) -> u32 {
        match shape {
            Shape::Big => 1 << self.head(),
            _ => (self.0 >> (20 * shape as u32)) as u32 & ALL_CELLS,
        }
    }

    #[inline(always)]
    pub(crate) fn occupied(self) -> u32 {
        let flats = self.anchors(Shape::Flat);
        let uprights = self.anchors(Shape::Upright);
        let cells = BIG << self.head() | flats | flats << 1 | uprights | uprights << 4 | self.anchors(Shape::Single);
        cells & ALL_CELLS
    }

    /// Adds or removes a block. Toggling its old cell and its new one moves it, the 2x2 too.
    #[inline(always)]
    pub(crate) fn toggled(self, shape: Shape, cell: u32) -> Self {
        Self(self.0 ^ if shape == Shape::Big { u64::from(cell) << 60 } else { 1 << (20 * shape as u32 + cell) })
    }

    #[inline(always)]
    pub(crate) fn with_singles(self, singles: u32) -> Self {
        Self(self.0 & !SINGLES | u64::from(singles) << 40)
    }
}

impl CommonCode {
    /// The blocks on their cells.
    #[inline]
    pub fn board(self) -> Board {
        self.into()
    }

    /// The layout with left and right swapped.
    pub fn mirror_horizontal(self) -> Self {
        self.board().mirror_horizontal().code()
    }

    /// The layout with top and bottom swapped.
    pub fn mirror_vertical(self) -> Self {
        self.board().mirror_vertical().code()
    }

    /// Whether swapping left and right changes nothing.
    pub fn is_horizontally_symmetric(self) -> bool {
        self.board().is_horizontally_symmetric()
    }

    /// Whether swapping top and bottom changes nothing. On five rows the 2x2 always moves, so no
    /// layout is.
    pub fn is_vertically_symmetric(self) -> bool {
        self.board().is_vertically_symmetric()
    }
}

/// A code read part of the way.
#[derive(Clone, Copy)]
struct Partial {
    board: u64,
    filled: u32,
}

impl Partial {
    #[inline(always)]
    fn start(code: CommonCode) -> Self {
        Self { board: u64::from(code.head()) << 60, filled: BIG << code.head() | !ALL_CELLS }
    }

    /// Places the symbol in the top two bits of `symbols`.
    #[inline(always)]
    fn place(self, symbols: u32) -> Self {
        let symbol = (symbols >> 30) as usize;
        // The bit of the first cell that is not filled. Multiplying by it shifts a mask there.
        let cell = !self.filled & self.filled.wrapping_add(1);
        let board = self.board | (u64::from(cell) * [0, 1, 1 << 20, 1 << 40][symbol]);
        Self { board, filled: self.filled | (cell * SYMBOL_CELLS[symbol]) }
    }
}

impl From<CommonCode> for Board {
    #[inline]
    fn from(code: CommonCode) -> Self {
        let mut partial = Partial::start(code);
        let mut symbols = code.0 as u32;
        while symbols != 0 {
            partial = partial.place(symbols);
            symbols <<= 2;
        }
        Self(partial.board)
    }
}

/// Turns codes into boards, rereading only the symbols that differ from the code before. On codes
/// in order that is two or three of them.
pub(crate) struct Decoder {
    last: u64,
    /// What was read before each symbol of `last`, as far as its last block.
    stack: [Partial; 17],
    depth: u32,
}

impl Decoder {
    pub(crate) fn new() -> Self {
        Self { last: 0, stack: [Partial::start(CommonCode(0)); 17], depth: 0 }
    }

    #[inline(always)]
    pub(crate) fn board(&mut self, code: CommonCode) -> Board {
        let change = code.0 ^ std::mem::replace(&mut self.last, code.0);
        self.depth = self.depth.min((change as u32).leading_zeros() / 2);
        if change >> 32 != 0 {
            self.stack[0] = Partial::start(code);
            self.depth = 0;
        }
        let mut partial = self.stack[self.depth as usize];
        let mut symbols = (code.0 << (2 * self.depth)) as u32;
        while symbols != 0 {
            partial = partial.place(symbols);
            symbols <<= 2;
            self.depth += 1;
            self.stack[self.depth as usize] = partial;
        }
        Board(partial.board)
    }
}

impl From<Board> for CommonCode {
    #[inline]
    fn from(board: Board) -> Self {
        board.code()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.grid())
    }
}
