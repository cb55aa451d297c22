//! Rows of CSV, TSV and Markdown tables.

use std::io::Read;

use super::{
    Puzzle,
    columns::{Column, Wanted, plain_name},
    source::{Line, Source},
};
use crate::text::{MAX_STATE_BYTES, printable};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// A quote that stays open for longer is taken for a mistake, and costs only its own line.
const MAX_ROW_LINES: usize = 64;
/// The WCA's names for events on other puzzles. Some of their scrambles would pass for a 3x3x3's.
const OTHER_EVENTS: [&str; 15] = [
    "222", "444", "555", "666", "777", "444bf", "555bf", "clock", "minx", "pyram", "skewb", "sq1", "magic", "mmagic",
    "fto",
];

/// The trimmed cells of a row, or `None` if a quote is still open at its end.
pub(super) fn cells(row: &str, separator: char) -> Option<Vec<String>> {
    let mut cells = Vec::new();
    let mut rest = row;
    loop {
        let mut cell = String::new();
        // `="0123"` is how a spreadsheet is told to leave digits alone.
        let start = rest.trim_start_matches(' ');
        if let Some(mut quoted) = start.strip_prefix('"').or_else(|| start.strip_prefix("=\"")) {
            rest = loop {
                let (part, after) = quoted.split_once('"')?;
                cell.push_str(part);
                let Some(after) = after.strip_prefix('"') else { break after };
                cell.push('"');
                quoted = after;
            };
        }
        let (tail, next) = rest.split_once(separator).map_or((rest, None), |(tail, next)| (tail, Some(next)));
        cell.push_str(tail.trim());
        cells.push(cell);
        match next {
            Some(next) => rest = next,
            None => return Some(cells),
        }
    }
}

/// The cells of the row that starts with `first`, and where the row ends.
pub(super) fn row<R: Read>(source: &mut Source<R>, first: &Line, separator: char) -> Option<(Vec<String>, usize)> {
    if let Some(cells) = cells(&first.text, separator) {
        return Some((cells, first.end));
    }
    let (mut text, mut end) = (first.text.clone(), first.end);
    for _ in 1..MAX_ROW_LINES {
        let next = source.line(end).filter(|next| next.end <= MAX_STATE_BYTES)?;
        text.extend(["\n", &next.text]);
        end = next.end;
        if let Some(cells) = next.text.contains('"').then(|| cells(&text, separator)).flatten() {
            return Some((cells, end));
        }
    }
    None
}

/// The separator that `line` most likely uses.
pub(super) fn separator_of(line: &str) -> char {
    let splits = |&separator: &char| cells(line, separator).is_some_and(|cells| cells.len() > 1);
    SEPARATORS.into_iter().find(splits).unwrap_or(',')
}

/// The cells of `line`, if it reads as several words, as a header does.
pub(super) fn unknown_header(line: &str) -> Option<Vec<String>> {
    let mut cells = cells(line, separator_of(line))?;
    cells.retain(|cell| !cell.is_empty());
    let is_word = |cell: &String| cell.chars().take(3).filter(|letter| letter.is_alphabetic()).count() == 3;
    let is_name = |cell: &String| cell.starts_with(|letter: char| letter.is_alphabetic() || letter == '#');
    (cells.len() > 1 && cells.iter().all(is_name) && cells.iter().any(is_word)).then_some(cells)
}

#[derive(PartialEq)]
pub(super) struct Table {
    pub(super) separator: char,
    pub(super) column: Column,
    /// Empty where the column was chosen by number and there is no header.
    header: Vec<String>,
    event: Option<usize>,
}

/// What a row holds.
pub(super) enum Row {
    States(Vec<String>),
    OtherPuzzle,
    Faulty(String),
}

impl Table {
    /// The table that `line` is the header of.
    pub(super) fn from_header(line: &str, wanted: &Wanted) -> Option<Self> {
        let readings = SEPARATORS.into_iter().filter_map(|separator| {
            let header = cells(line, separator)?;
            let column = match wanted.numbered_column() {
                Some(index) if header.iter().any(|name| wanted.is_known_name(name)) => {
                    let named = Wanted { column: header.get(index).cloned(), ..wanted.clone() };
                    Column { index, form: named.find(&header).and_then(|column| column.form) }
                }
                Some(_) => return None,
                None => wanted.find(&header)?,
            };
            let is_event = |name: &String| matches!(&*plain_name(name), "eventid" | "event");
            let event = header.iter().position(is_event).filter(|_| wanted.puzzle == Puzzle::Cube);
            Some(Self { separator, column, header, event })
        });
        readings.min_by_key(|table| std::cmp::Reverse(table.header.len()))
    }

    /// The table with no header whose first row is `line`.
    pub(super) fn from_first_row(line: &str, index: usize) -> Self {
        Self { separator: separator_of(line), column: Column { index, form: None }, header: Vec::new(), event: None }
    }

    pub(super) fn has_one_column(&self) -> bool {
        self.column.index == 0 && !self.header.is_empty() && self.header[1..].iter().all(String::is_empty)
    }

    pub(super) fn read(&self, mut cells: Vec<String>) -> Row {
        let is_rule = |cell: &String| cell.chars().all(|letter| matches!(letter, '-' | ':'));
        if cells == self.header || cells.iter().all(is_rule) {
            return Row::States(Vec::new());
        }
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if !self.header.is_empty() && filled > self.header.len() {
            let (columns, separator) = (self.header.len(), self.separator.escape_default());
            return Row::Faulty(format!(
                "this row has {filled} cells and the header has {columns}; put quotes round a cell that holds `{separator}`"
            ));
        }
        let event = self.event.and_then(|index| cells.get(index)).map_or("", |event| event.trim_end_matches(".0"));
        if OTHER_EVENTS.contains(&event) {
            return Row::OtherPuzzle;
        }
        let several_cubes = matches!(event, "333mbf" | "333mbo");
        let Some(cell) = cells.get_mut(self.column.index).filter(|cell| !cell.trim().is_empty()) else {
            let name = self.header.get(self.column.index).map(|name| format!("`{}`", printable(name)));
            let name = name.unwrap_or_else(|| (self.column.index + 1).to_string());
            return Row::Faulty(format!("this row has nothing in column {name}"));
        };
        if several_cubes {
            let parts = cell.replace("\\n", "|");
            let parts = parts.split(['|', '\n']).map(str::trim).filter(|part| !part.is_empty());
            return Row::States(parts.map(String::from).collect());
        }
        // A leading apostrophe is a spreadsheet's mark for text.
        Row::States(vec![cell.strip_prefix('\'').unwrap_or(cell).to_owned()])
    }
}
