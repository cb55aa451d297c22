//! The ways to write a layout.

use std::{fmt, str::FromStr};

use crate::{Error, Result, text};

/// A way to write a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A [`CommonCode`](crate::klotski::CommonCode): 1 to 9 hex digits.
    Common,
    /// A [`ShortCode`](crate::klotski::ShortCode): 5 characters.
    Short,
    /// The 20 cells, or a list of blocks in JSON.
    Grid,
    /// A [`RawCode`](crate::klotski::RawCode) in hex. It is never guessed.
    Raw,
    /// The rank in decimal. It is never guessed.
    Rank,
}

impl Form {
    const ALL: [Self; 5] = [Self::Common, Self::Short, Self::Grid, Self::Raw, Self::Rank];

    fn name(self) -> &'static str {
        ["common", "short", "grid", "raw", "rank"][self as usize]
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name = text::printable(name);
            text::invalid(format!("`{name}` is no form of a Klotski layout; choose common, short, grid, raw or rank"))
        })
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
