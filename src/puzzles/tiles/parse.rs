//! Boards as people and programs write them.

use std::str::FromStr;

use super::{
    board::{Board, check_tiles},
    grid::MAX_CELLS,
};
use crate::{
    Error, Remedy, Result,
    text::{MAX_STATE_BYTES, invalid, printable},
};

/// Up to this many cells, each number is one digit, and they may be written with no spaces.
const MOST_UNSPACED: usize = 10;
const LEAST_CELLS: usize = 4;

impl Board {
    /// Reads rows, on lines or parted by `/` or brackets, or one flat list. The blank is 0, `_`, `.` or the highest number.
    ///
    /// A flat list is a square, unless `width` says otherwise. `//` and `# ` start comments.
    pub fn parse(text: &str, width: Option<usize>) -> Result<Self> {
        let rows = rows(text)?;
        let tiles = tiles(&rows)?;
        let cells = tiles.len();
        let width = match (rows.len(), width) {
            (2.., Some(width)) if width != rows[0].len() => {
                return Err(invalid(format!(
                    "this board's rows have {} numbers, and the width is {width}",
                    rows[0].len()
                )));
            }
            (2.., _) => rows[0].len(),
            (_, Some(width)) => width,
            _ if cells.isqrt().pow(2) == cells => cells.isqrt(),
            _ if (2..cells).any(|width| cells.is_multiple_of(width)) => {
                let message =
                    format!("{cells} numbers make boards of several shapes; give the width, or put / between the rows");
                return Err(invalid(message).with_remedy(Remedy::NameWidth));
            }
            _ => return Err(invalid(format!("{cells} numbers fill no board; is one missing?"))),
        };
        Self::new(width, &tiles)
    }

    /// Always fails: other puzzles' states have forms that can be named, and a board has none.
    #[doc(hidden)]
    pub fn check_form(form: &str) -> Result<()> {
        Err(invalid(format!("`{}` is not a form of a board; every way to write one is read unasked", printable(form))))
    }

    /// A goal of its shape: `blank-last`, `blank-first`, or a board.
    pub fn goal(&self, text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        if let Some((_, goal)) = self.usual_goals().into_iter().find(|(usual, _)| *usual == name) {
            return Ok(goal);
        }
        if !text.contains(|letter: char| letter.is_ascii_digit()) {
            return Err(invalid(format!("unknown goal `{}`; use blank-last, blank-first or a board", printable(text))));
        }
        self.of_same_shape(text).map_err(|error| error.prefixed("the goal"))
    }

    pub(crate) fn of_same_shape(&self, text: &str) -> Result<Self> {
        let cells = rows(text)?.concat().len();
        if cells != self.tiles().len() {
            let shape = format!("{}x{}", self.width(), self.height());
            return Err(invalid(format!(
                "this board has {cells} numbers; one of {shape} needs {}",
                self.tiles().len()
            )));
        }
        Self::parse(text, Some(self.width()))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

/// The numbers of each row, with 0 for a sign of the blank. A flat list is one row.
pub(super) fn rows(text: &str) -> Result<Vec<Vec<usize>>> {
    if text.len() > MAX_STATE_BYTES {
        return Err(invalid(format!("a text of {} bytes is too long for a board", text.len())));
    }
    let text = text.lines().map(uncommented).collect::<Vec<&str>>().join("\n");
    if text.replace(|sign: char| sign.is_whitespace() || sign == ',', "").contains("]][[") {
        return Err(invalid("this is a list of boards; give it as a file of valid JSON, or give each board by itself"));
    }
    // NumPy writes `array(` and a type round the brackets, and breaks long lines within them.
    let bracketed = [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| Some((text.get(text.find(open)?..text.rfind(close)?)?, close)));
    let lines: Vec<&str> = match bracketed {
        Some((inside, ']')) => inside.split([']', ')']).collect(),
        Some((inside, close)) => inside.split(close).collect(),
        None => text.split(['\n', '\r', '/', ';']).collect(),
    };
    let separates = |letter: char| letter.is_whitespace() || ",;|[{(\"'\u{feff}，".contains(letter);
    let mut rows: Vec<Vec<&str>> =
        lines.iter().map(|line| line.split(separates).filter(|word| !word.is_empty()).collect()).collect();
    let is_rule = |word: &&str| word.len() > 1 && word.chars().all(|sign| "-=+:".contains(sign));
    rows.retain(|row| !row.iter().all(is_rule));
    if rows.iter().all(|row| row.len() == 1) {
        let words = rows.concat();
        let is_unspaced =
            words.concat().len() <= MOST_UNSPACED && words.iter().all(|word| word.len() > 1 && word.is_ascii());
        let has_only_cells = || words.concat().chars().all(|sign| number(sign.encode_utf8(&mut [0; 4])).is_ok());
        rows = match is_unspaced && has_only_cells() {
            true => words.iter().map(|word| word.split_inclusive(|_| true).collect()).collect(),
            false => vec![words],
        };
    }
    rows.iter().map(|row| row.iter().map(|word| number(word)).collect()).collect()
}

/// A `#` needs a space after it, so that a spreadsheet's `#N/A` does not cut a board short.
fn uncommented(line: &str) -> &str {
    &line[..["//", "# "].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len())]
}

fn number(word: &str) -> Result<usize> {
    if word.chars().all(|sign| "_.".contains(sign)) || ["x", "X", "-", "*", "null", "None"].contains(&word) {
        return Ok(0);
    }
    // NumPy may write a float, even as `8.000000000000000000e+00`.
    match word.parse::<f64>() {
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as usize),
        _ => Err(invalid(format!("`{}` is no tile; write numbers, and 0 or _ for the blank", printable(word)))),
    }
}

pub(super) fn tiles(rows: &[Vec<usize>]) -> Result<Vec<u8>> {
    if let Some(short) = rows.iter().position(|row| row.len() != rows[0].len()) {
        let lengths = format!("row 1 has {} numbers, and row {} has {}", rows[0].len(), short + 1, rows[short].len());
        return Err(invalid(format!("{lengths}; give each cell one, with 0 or _ for the blank")));
    }
    let mut tiles = rows.concat();
    let cells = tiles.len();
    if !(LEAST_CELLS..=MAX_CELLS).contains(&cells) {
        return Err(invalid(format!("this has {cells} numbers; a board has from {LEAST_CELLS} to {MAX_CELLS}")));
    }
    if !tiles.contains(&0) {
        tiles.iter_mut().filter(|tile| **tile == cells).for_each(|tile| *tile = 0);
    }
    check_tiles(&tiles)?;
    Ok(tiles.into_iter().map(|tile| tile as u8).collect())
}
