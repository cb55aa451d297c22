//! Cutting a grid's text into the labels of its 20 cells: rows, separators and walls.

use super::labels::SIGNS;
use crate::{Result, text};

/// Far beyond any grid.
const MAX_GRID_BYTES: usize = 1 << 16;

/// The 20 cells of a grid, row by row.
pub(crate) fn cells(text: &str) -> Result<Vec<String>> {
    if text.len() > MAX_GRID_BYTES {
        return Err(text::invalid("this is too long for a grid of 20 cells; give one layout at a time"));
    }
    // A `\n` that nothing turned into a line break.
    let text = unbracketed(text).unwrap_or_else(|| text.replace("\\n", "\n"));
    let mut rows = rows(&text);
    if rows.len() > 5 {
        rows.retain(|row| !is_rule(row));
    }
    let by_row = || checked(rows.iter().map(|row| cells_of(row)).collect());
    let cells = by_row().or_else(|error| by_column(&rows).and_then(|cells| checked(cells).ok()).ok_or(error))?;
    Ok(cells.into_iter().map(String::from).collect())
}

/// A program's list or matrix, with a line for each inner list, spaces between cells, and `.` for a blank in quotes.
fn unbracketed(text: &str) -> Option<String> {
    let text: String = text.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), " "]).collect();
    if !(text.trim().starts_with(['[', '(', '{']) && text.trim().ends_with([']', ')', '}'])) {
        return None;
    }
    // Cut at its quotes, the even parts are outside them.
    let bare = |(place, part): (usize, &str)| match place % 2 {
        0 => part.replace(['[', '(', '{', ','], " ").replace([']', ')', '}', ';'], "\n"),
        _ if part.chars().count() <= 4 => format!("{part:1}").replace(' ', "."),
        _ => part.to_owned(),
    };
    Some(text.split(['"', '\'']).enumerate().map(bare).collect())
}

/// The rows that are not blank: parted by line ends or slashes, or else by whatever gives five, with up to two walls.
fn rows(text: &str) -> Vec<&str> {
    let by = |separator| {
        let rows = text.split(separator).map(|row| row.trim_matches('\n').trim_end_matches('/'));
        rows.filter(|row| !row.trim().is_empty()).collect::<Vec<_>>()
    };
    let lines = ['\n', '/'].into_iter().map(by).find(|rows| rows.len() > 1);
    let parted = || [';', '|', ',', '\t', ' '].into_iter().map(by).find(|rows| (5..=7).contains(&rows.len()));
    lines.or_else(parted).unwrap_or_else(|| by('\n'))
}

/// A line between rows, or a wall of box lines.
pub(crate) fn is_rule(row: &str) -> bool {
    row.contains(['-', '=']) && row.chars().all(|letter| "-=+|: \t".contains(letter))
}

fn unbarred(row: &str) -> &str {
    row.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row)
}

fn letters(row: &str) -> Vec<&str> {
    row.split_inclusive(|_| true).collect()
}

/// A row's cells, however many there are.
pub(crate) fn cells_of(row: &str) -> Vec<&str> {
    let row = unbarred(row);
    // Between hard separators a cell may be blank, as a spreadsheet leaves it.
    for separator in [',', '\t', ';', '|'] {
        let mut cells: Vec<&str> = row.split(separator).map(|cell| cell.trim().trim_matches('"').trim()).collect();
        while (5..20).contains(&cells.len()) && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // A row, a row with its walls, or a whole grid.
        if matches!(cells.len(), 4 | 6 | 20) && !cells.iter().any(|cell| cell.contains(char::is_whitespace)) {
            return cells;
        }
    }
    let words: Vec<&str> = row.split([' ', '\t', ',', ';', '|', '"']).filter(|word| !word.is_empty()).collect();
    if let [word] = words[..] { letters(word) } else { words }
}

/// The cells of rows in which a blank is an empty cell, found by their columns.
fn by_column<'a>(rows: &[&'a str]) -> Option<Vec<Vec<&'a str>>> {
    let rows: Vec<Vec<&str>> = rows.iter().map(|row| letters(unbarred(row))).collect();
    let inner = if rows.len() > 5 { &rows[1..rows.len() - 1] } else { &rows };
    // Where empty cells have a sign, a missing cell is a slip.
    if inner.iter().flatten().any(|&letter| SIGNS.contains(letter) || letter == "0" || letter == "@") {
        return None;
    }
    let width = inner.iter().map(Vec::len).max()?;
    let is_tight = matches!((rows.len(), width), (1, _) | (5, 4) | (6.., 6));
    let is_inked = |column: usize| inner.iter().any(|row| row.get(column).is_some_and(|&letter| letter != " "));
    let columns: Vec<usize> = (0..width).filter(|&column| is_tight || is_inked(column)).collect();
    Some(rows.iter().map(|row| columns.iter().filter_map(|&column| Some(row.get(column)?.trim())).collect()).collect())
}

/// Removes a wall round `rows`, if the middle row has six cells and starts and ends with one label.
fn remove_walls(rows: &mut Vec<Vec<&str>>) {
    let Some(&[brick, _, _, _, _, end]) = rows.get(rows.len() / 2).map(Vec::as_slice) else { return };
    if brick != end {
        return;
    }
    let is_gap = |letter: char| letter == '0' || !letter.is_alphanumeric();
    let is_wall = |row: &[&str]| row.concat().replace(brick, "").chars().all(is_gap);
    if rows.len() > 5 && is_wall(&rows[0]) {
        rows.remove(0);
    }
    if rows.len() > 5 {
        rows.pop_if(|row| is_wall(row));
    }
    for row in rows.iter_mut().filter(|row| row.len() > 1 && [row[0], row[row.len() - 1]] == [brick; 2]) {
        *row = row[1..row.len() - 1].to_vec();
    }
}

/// The cells of five rows of four, which may be one run, and may have a wall of any one label round them.
fn checked(mut rows: Vec<Vec<&str>>) -> Result<Vec<&str>> {
    if let [run] = &rows[..] {
        rows = match run.len() {
            20 => run.chunks(4).map(Vec::from).collect(),
            // Seven rows of six, with the walls.
            42 => run.chunks(6).map(Vec::from).collect(),
            count => return Err(text::invalid(format!("a grid has 20 cells, 5 rows of 4, and this has {count}"))),
        };
    }
    remove_walls(&mut rows);
    if rows.len() != 5 {
        let remedy =
            if rows.len() == 4 && rows.iter().all(|row| row.len() == 5) { "; this one lies on its side" } else { "" };
        return Err(text::invalid(format!("a grid has 5 rows of 4 cells, and this has {} rows{remedy}", rows.len())));
    }
    match rows.iter().zip(1..).find(|(row, _)| row.len() != 4) {
        Some((row, number)) => {
            Err(text::invalid(format!("row {number} has {} cells and needs 4; write `.` for an empty cell", row.len())))
        }
        None => Ok(rows.concat()),
    }
}
