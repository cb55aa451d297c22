//! Where the 2x2 can be.

use std::{fmt, str::FromStr};

use super::cells::{bits, is_head};
use crate::{Error, Result, text};

/// A cell's first name is the one that is printed.
const NAMES: [(&str, u8); 9] = [
    ("top-left", 0),
    ("top", 1),
    ("top-right", 2),
    ("bottom-left", 12),
    ("bottom", 13),
    ("bottom-right", 14),
    ("top-centre", 1),
    ("bottom-centre", 13),
    ("exit", 13),
];

/// A place of the 2x2, named by its top-left cell. Cells are numbered 0 to 19, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(u8);

impl Place {
    /// Bottom centre, cell 13: the usual goal.
    pub const EXIT: Self = Self(13);

    /// The place with this top-left cell, if the 2x2 fits there.
    pub const fn new(cell: u8) -> Option<Self> {
        if is_head(cell as u32) { Some(Self(cell)) } else { None }
    }

    /// Its top-left cell.
    pub const fn cell(self) -> u8 {
        self.0
    }

    /// Such as `bottom-left`; the cell's number for a place that has no name. It reads back.
    pub fn name(self) -> String {
        let named = NAMES.iter().find(|(_, cell)| *cell == self.0);
        named.map_or_else(|| self.to_string(), |&(name, _)| name.to_owned())
    }

    /// Reads places between commas.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        text.split(',').map(str::parse).collect()
    }

    /// A bit for each top-left cell.
    pub(crate) fn mask(places: impl IntoIterator<Item = Self>) -> u16 {
        places.into_iter().fold(0, |mask, place| mask | 1 << place.0)
    }

    pub(crate) fn among(mask: u16) -> impl Iterator<Item = Self> {
        bits(mask.into()).map(|cell| Self(cell as u8))
    }
}

/// Reads a cell's number, the hex digit that starts its CommonCodes, or a name such as `top-left`.
impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim().to_ascii_lowercase().replace([' ', '_'], "-").replace("center", "centre");
        let named = NAMES.iter().find(|(name, _)| *name == word).map(|&(_, cell)| cell);
        let cell = named.or_else(|| u8::from_str_radix(&word, if word.len() == 1 { 16 } else { 10 }).ok());
        cell.and_then(Self::new).ok_or_else(|| {
            text::invalid(format!(
                "`{}` is no place of the 2x2; give its top-left cell (0 1 2, 4 5 6, 8 9 10, 12 13 14), or top-left, \
                 top, top-right, bottom-left, bottom or bottom-right",
                text::printable(text)
            ))
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
