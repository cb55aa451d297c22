//! The CommonCode: a layout in 36 bits.
//!
//! ```text
//! [head:4][16 symbols x 2 bits]      00 empty, 01 flat, 10 upright, 11 single
//!
//! A B B C      head 1, then  A  C  D  E  F  G  H  I  .  .  J  and unused bits
//! A B B C                   10 10 10 01 10 11 11 11 00 00 11  00 00 00 00 00
//! D E E F
//! D G H F      = 0x1A9BF0C00
//! I . . J
//! ```

use std::{cmp::Ordering, fmt, str::FromStr};

use super::cells::{ALL_CELLS, BIG, SYMBOL_CELLS, is_head};
use crate::{Error, Result, text};

/// A valid layout in 36 bits: the top-left cell of the 2x2, then two bits for each other block or
/// empty cell, in order of top-left cell. Codes sort as their numbers do.
///
/// `{}` prints all nine hex digits and `{:#}` the short form.
///
/// ```
/// use puzzlebase::klotski::CommonCode;
///
/// let classic: CommonCode = "1a9bf0c".parse()?;
/// assert_eq!(classic, 0x1_A9BF_0C00);
/// assert_eq!(format!("{classic} {classic:#}"), "1A9BF0C00 1A9BF0C");
/// assert!(classic.is_horizontally_symmetric());
/// assert_eq!(classic.mirror_vertical().mirror_vertical(), classic);
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct CommonCode(pub(in crate::klotski) u64);

/// Why a number is not a layout.
#[derive(Clone, Copy)]
enum Flaw {
    TooWide,
    Head,
    Misfit { cell: u32, upright: bool },
    Surplus,
    Crowded { empty: u32 },
}

const fn flaw(code: u64) -> Option<Flaw> {
    if code >> 36 != 0 {
        return Some(Flaw::TooWide);
    }
    let head = (code >> 32) as u32;
    if !is_head(head) {
        return Some(Flaw::Head);
    }
    let mut filled = BIG << head;
    let mut symbols = code as u32;
    let mut empty = 0;
    while filled != ALL_CELLS {
        let cell = filled.trailing_ones();
        let symbol = symbols >> 30;
        let cells = SYMBOL_CELLS[symbol as usize] << cell;
        if cells & (filled | !ALL_CELLS) != 0 || (symbol == 1 && cell % 4 == 3) {
            return Some(Flaw::Misfit { cell, upright: symbol == 2 });
        }
        filled |= cells;
        empty += (symbol == 0) as u32;
        symbols <<= 2;
    }
    match (symbols, empty) {
        (1.., _) => Some(Flaw::Surplus),
        (_, 0..2) => Some(Flaw::Crowded { empty }),
        _ => None,
    }
}

impl CommonCode {
    /// The classic layout, 横刀立马.
    pub const CLASSIC: Self = Self(0x1_A9BF_0C00);

    /// Whether `code` is the CommonCode of a valid layout.
    pub const fn is_valid(code: u64) -> bool {
        flaw(code).is_none()
    }

    /// The layout with this code, if it is valid. [`TryFrom`] says what is wrong with it.
    pub const fn new(code: u64) -> Option<Self> {
        if Self::is_valid(code) { Some(Self(code)) } else { None }
    }

    /// The layout with this code, unchecked.
    ///
    /// # Safety
    ///
    /// [`is_valid`](Self::is_valid) must hold for `code`; other code may rely on it.
    #[allow(unsafe_code)]
    pub const unsafe fn new_unchecked(code: u64) -> Self {
        Self(code)
    }

    /// The code as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The top-left cell of the 2x2. Cells are numbered 0 to 19, row by row.
    pub const fn head(self) -> u8 {
        (self.0 >> 32) as u8 & 15
    }

    /// The nine hex digits, without the cost of formatting.
    #[inline]
    pub fn to_ascii(self) -> [u8; 9] {
        std::array::from_fn(|place| b"0123456789ABCDEF"[(self.0 >> (32 - 4 * place)) as usize & 15])
    }
}

impl TryFrom<u64> for CommonCode {
    type Error = Error;

    fn try_from(code: u64) -> Result<Self> {
        let cause = match flaw(code) {
            None => return Ok(Self(code)),
            Some(Flaw::TooWide) => "a CommonCode has 36 bits".into(),
            Some(Flaw::Head) => "the 2x2 does not fit there; the first digit is one of 0 1 2 4 5 6 8 9 A C D E".into(),
            Some(Flaw::Misfit { cell, upright }) => {
                let shape = if upright { "upright" } else { "flat" };
                let row = cell / 4 + 1;
                let column = cell % 4 + 1;
                format!("the {shape} block at row {row}, column {column} does not fit; check the digits")
            }
            Some(Flaw::Surplus) => "it has more blocks than the board holds; check the last digits".into(),
            Some(Flaw::Crowded { empty }) => format!("it needs at least 2 empty cells and has {empty}"),
        };
        Err(text::invalid(format!("{code:09X} is not a layout: {cause}")))
    }
}

/// The number that `text` spells in at most `longest` hex digits, with or without `0x`, and how
/// many digits it has.
pub(crate) fn parse_hex(text: &str, longest: usize, what: &str) -> Result<(u64, usize)> {
    let trimmed = text.trim();
    let digits = trimmed.strip_prefix("0x").or_else(|| trimmed.strip_prefix("0X")).unwrap_or(trimmed);
    let start = text.trim_end().len() - digits.len();
    let mut value = 0;
    for (at, letter) in digits.char_indices() {
        let Some(digit) = letter.to_digit(16) else {
            let letter = text::printable(&letter.to_string());
            let message = format!("`{letter}` is not a hex digit; a {what} is written with 0 to 9 and A to F");
            return Err(text::invalid_at(text, start + at, message));
        };
        if at == longest {
            return Err(text::invalid_at(text, start + at, format!("a {what} has at most {longest} hex digits")));
        }
        value = value << 4 | u64::from(digit);
    }
    if digits.is_empty() {
        return Err(text::invalid(format!("expected a {what} of 1 to {longest} hex digits")));
    }
    Ok((value, digits.len()))
}

/// Reads 1 to 9 hex digits in any case, padded on the right; `0x` is allowed.
/// [`Index::parse`](crate::klotski::Index::parse) reads every other form too.
impl FromStr for CommonCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (value, digits) = parse_hex(text, 9, "CommonCode")?;
        Self::try_from(value << (4 * (9 - digits)))
    }
}

impl fmt::Display for CommonCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.to_ascii();
        let dropped = if f.alternate() { (self.0.trailing_zeros() / 4).min(8) } else { 0 };
        f.pad(str::from_utf8(&digits[..9 - dropped as usize]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for CommonCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CommonCode({self})")
    }
}

impl From<CommonCode> for u64 {
    fn from(code: CommonCode) -> Self {
        code.0
    }
}

impl PartialEq<u64> for CommonCode {
    fn eq(&self, other: &u64) -> bool {
        self.0 == *other
    }
}

impl PartialOrd<u64> for CommonCode {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        self.0.partial_cmp(other)
    }
}
