//! Tells the boards of a file apart. `1 2 3 4` is a whole board, or the first row of a larger one, so the lines after it decide.

use super::{
    grid::MAX_CELLS,
    parse::{rows, tiles},
};

/// A longer line is seldom a row, and is one only if the lines below go on with new numbers.
const WIDEST_USUAL_ROW: usize = 6;

/// Whether the text has the numbers of a board, of whatever shape.
pub(crate) fn is_board(text: &str) -> bool {
    rows(text).is_ok_and(|rows| are_board(&rows))
}

fn are_board(rows: &[Vec<usize>]) -> bool {
    tiles(rows).is_ok()
}

/// Whether a list of lists is one board, perhaps with a slip, and not several.
pub(crate) fn is_one_board(text: &str) -> bool {
    let Ok(rows) = rows(text) else { return false };
    let is_row = |row: &Vec<usize>| row.len() <= WIDEST_USUAL_ROW + 1;
    are_board(&rows) || rows.len() > 1 && rows.iter().all(is_row) && !rows.chunks(1).all(are_board)
}

/// The rows of a board that is being read line by line.
pub(crate) struct Rows(Vec<Vec<usize>>);

impl Rows {
    pub(crate) fn starting_with(line: &str) -> Option<Self> {
        Some(Self(vec![only_row(line)?]))
    }

    /// Whether it is worth waiting for another line.
    pub(crate) fn may_be_unfinished(&self) -> bool {
        self.0[0].len() <= WIDEST_USUAL_ROW || !are_board(&self.0)
    }

    /// Adds the line, if it is the next row. A board with a slip stays whole, so that it gets one error.
    pub(crate) fn takes(&mut self, line: &str) -> bool {
        let Some(row) = only_row(line) else { return false };
        let belongs = self.0.concat().len() < MAX_CELLS && (self.goes_on_with(&row) || self.still_needs(&row));
        if belongs {
            self.0.push(row);
        }
        belongs
    }

    /// Whether the row is as long as the others, and repeats none of their numbers.
    fn goes_on_with(&self, row: &[usize]) -> bool {
        row.len() == self.0[0].len() && !row.iter().any(|number| self.0.concat().contains(number))
    }

    /// Whether the row belongs here in spite of a slip, since the board would be unfinished without it.
    fn still_needs(&self, row: &[usize]) -> bool {
        let width = self.0[0].len();
        if width > WIDEST_USUAL_ROW || row.len() > WIDEST_USUAL_ROW + 1 {
            return false;
        }
        let so_far = self.0.concat();
        let is_too_high = |&number: &usize| number > so_far.len();
        let is_under_square = self.0.len() < width;
        if are_board(&self.0) {
            is_under_square && row.iter().any(is_too_high)
        } else {
            is_under_square || so_far.iter().any(is_too_high)
        }
    }
}

fn only_row(line: &str) -> Option<Vec<usize>> {
    let [row] = rows(line).ok()?.try_into().ok()?;
    (row.len() > 1).then_some(row)
}
