//! The kinds of file that hold rows.

use std::{fmt, str::FromStr};

use puzzlebase::{Error, Result};

use crate::errors::invalid;

/// The kind of file that holds the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Parquet with zstd.
    #[default]
    Parquet,
    /// Comma-separated values under a header.
    Csv,
    /// One JSON object a line.
    JsonLines,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }
    }
}

/// Reads `parquet`, `csv` or `jsonl`.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut known = [Self::Parquet, Self::Csv, Self::JsonLines].into_iter();
        known
            .find(|format| format.extension().eq_ignore_ascii_case(name))
            .ok_or_else(|| invalid("choose parquet, csv or jsonl"))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.extension())
    }
}
