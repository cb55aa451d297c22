//! States from files, as timers, spreadsheets and other programs save them.
//!
//! [`Records`] cuts a stream into the texts of single states, which the parsers of
//! [`cube`](crate::cube) and [`klotski`] then read. It takes one state a line, grids
//! and nets over several lines, numbered lists, CSV, TSV, JSON lines and JSON arrays, in UTF-8,
//! UTF-16 or Windows-1252. Its memory does not grow with the input.
//!
//! ```
//! use puzzlebase::input::{Puzzle, Records};
//!
//! let file = "My solves\r\nNo.;Time;Scramble\r\n1;9.10;R U2 F'\r\n";
//! for record in Records::new(file.as_bytes(), Puzzle::Cube) {
//!     let record = record?;
//!     assert_eq!((record.line(), record.text()?), (3, "R U2 F'"));
//! }
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod columns;
mod drawings;
mod json;
mod lists;
mod records;
mod source;
mod table;

pub use records::Records;

use crate::{Result, cube::Faces, klotski, text::invalid};

/// The puzzle whose states a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Klotski layouts.
    Klotski,
    /// States of the 3x3x3 cube.
    Cube,
}

impl Puzzle {
    /// Whether the puzzle's parser reads `text`.
    fn accepts(self, text: &str, form: Option<&str>) -> bool {
        match self {
            Self::Klotski => klotski::parse::read(text, form.and_then(|form| form.parse().ok())).is_ok(),
            Self::Cube => Faces::parse(text, form.and_then(|form| form.parse().ok())).is_ok(),
        }
    }
}

/// The text of one state, and where it stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    line: u64,
    text: Result<String, String>,
    form: Option<&'static str>,
}

impl Record {
    fn new(line: u64, text: impl Into<String>, form: Option<&'static str>) -> Self {
        Self { line, text: Ok(text.into()), form }
    }

    fn faulty(line: u64, why: impl Into<String>) -> Self {
        Self { line, text: Err(why.into()), form: None }
    }

    /// The line that the record starts on, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The state's text, or why the record has none, such as an empty cell.
    pub fn text(&self) -> Result<&str> {
        self.text.as_deref().map_err(invalid)
    }

    /// The name of the form that the column's header implies: `"short"` under `short_code`.
    pub fn form(&self) -> Option<&'static str> {
        self.form
    }
}
