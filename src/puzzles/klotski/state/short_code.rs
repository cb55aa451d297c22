//! The ShortCode: a layout's place among all layouts.
//!
//! ```text
//! [5 digits x 5 bits]      4091296 = 3 28 27 13 0 = 4WVE1
//! ```

use std::{fmt, str::FromStr};

use crate::{Error, Result, text};

/// How many valid layouts there are.
pub const LAYOUTS: u32 = 29_334_498;

const ALPHABET: &[u8; 32] = b"123456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// A layout's rank: its place, from 0, among all valid [`CommonCode`](super::CommonCode)s in
/// ascending order. An [`Index`](crate::klotski::Index) converts between the two.
///
/// ```
/// use puzzlebase::klotski::ShortCode;
///
/// let classic: ShortCode = "4wve1".parse()?;
/// assert_eq!((classic.get(), classic.to_string().as_str()), (4_091_296, "4WVE1"));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ShortCode(pub(in crate::klotski) u32);

impl ShortCode {
    /// The layout of this rank, if the rank is below [`LAYOUTS`].
    pub const fn new(rank: u32) -> Option<Self> {
        if rank < LAYOUTS { Some(Self(rank)) } else { None }
    }

    /// The rank.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The five characters, without the cost of formatting.
    #[inline]
    pub fn to_ascii(self) -> [u8; 5] {
        std::array::from_fn(|place| ALPHABET[(self.0 >> (20 - 5 * place)) as usize & 31])
    }
}

impl TryFrom<u32> for ShortCode {
    type Error = Error;

    fn try_from(rank: u32) -> Result<Self> {
        Self::new(rank).ok_or_else(|| out_of_range(rank))
    }
}

pub(crate) fn out_of_range(rank: impl fmt::Display) -> Error {
    text::invalid(format!("rank {rank} is out of range: the last layout is 29,334,497 ({})", ShortCode(LAYOUTS - 1)))
}

/// Reads five characters in any case.
impl FromStr for ShortCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim();
        let start = text.len() - text.trim_start().len();
        let length = digits.chars().count();
        if length != 5 {
            return Err(text::invalid(format!("a ShortCode has 5 characters, such as 4WVE1; this has {length}")));
        }
        let mut rank = 0;
        for (at, letter) in digits.char_indices() {
            let Some(digit) = ALPHABET.iter().position(|&known| char::from(known) == letter.to_ascii_uppercase())
            else {
                let letter = text::printable(&letter.to_string());
                let message =
                    format!("`{letter}` is not in a ShortCode, which has digits and letters but 0, I, L and O");
                return Err(text::invalid_at(text, start + at, message));
            };
            rank = rank << 5 | digit as u32;
        }
        Self::try_from(rank)
    }
}

impl fmt::Display for ShortCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for ShortCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ShortCode({self})")
    }
}

impl From<ShortCode> for u32 {
    fn from(code: ShortCode) -> Self {
        code.0
    }
}
