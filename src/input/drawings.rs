//! States that take several lines: Klotski grids and cube nets.
//!
//! A row of a grid can pass for a code (`1221`) and a row of a net for moves (`U U U`), so the lines
//! that follow decide.

use std::io::Read;

use super::{
    Puzzle,
    columns::Wanted,
    source::{Line, Source},
    table::Table,
};

const GRID_ROWS: usize = 5;
const WALLED_GRID_LINES: usize = GRID_ROWS + 2;
const RULED_GRID_LINES: usize = 2 * GRID_ROWS + 1;
const STICKERS: usize = 54;
/// Eighteen rows of three stickers, with a rule above and below each.
const MAX_NET_LINES: usize = 40;

/// The lines of the drawing that starts with `first`, joined, if one does. In a title, a header ends it.
pub(super) fn starting_with<R: Read>(
    source: &mut Source<R>,
    first: &Line,
    wanted: &Wanted,
    in_title: bool,
) -> Option<Line> {
    let allows = |forms: &[&str]| wanted.form.as_deref().is_none_or(|form| forms.contains(&form));
    match wanted.puzzle {
        // A quote that stays open holds the whole drawing.
        _ if first.text.matches('"').count() == 1 => None,
        Puzzle::Klotski if allows(&["grid"]) && is_top_wall(&first.text) => Some(walled_grid(source, first)),
        Puzzle::Klotski if allows(&["grid"]) => bare_grid(source, first, wanted, in_title),
        Puzzle::Cube if allows(&["net", "facelets"]) => net(source, first, wanted),
        _ => None,
    }
}

impl Line {
    fn append(&mut self, text: &str, end: usize) {
        self.text.extend(["\n", text]);
        self.end = end;
    }
}

fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&letter)
}

fn is_wall_letter(letter: char) -> bool {
    matches!(letter, '#' | '+' | '-' | '=' | '|' | '*') || is_box_drawing(letter)
}

/// Whether `line` is made of `brick` and the usual signs for walls and gates.
fn is_wall(line: &str, brick: char) -> bool {
    line.trim().chars().all(|letter| letter == brick || is_wall_letter(letter) || " _.0".contains(letter))
}

fn is_top_wall(line: &str) -> bool {
    let signs = || line.chars().filter(|letter| !letter.is_whitespace());
    let Some(brick) = signs().next().filter(|&brick| is_wall_letter(brick) || signs().all(|sign| sign == brick)) else {
        return false;
    };
    signs().count() >= 6 && is_wall(line, brick) && !Puzzle::Klotski.accepts(line, None)
}

fn walled_grid<R: Read>(source: &mut Source<R>, top: &Line) -> Line {
    let brick = top.text.trim().chars().next().unwrap_or('#');
    let is_bricked = |line: &Line| {
        let line = line.text.trim();
        line.starts_with(is_wall_letter) || (line.starts_with(brick) && line.ends_with(brick))
    };
    let mut grid = Line { text: top.text.clone(), end: top.end };
    let mut lines = WALLED_GRID_LINES;
    for number in 2..2 * RULED_GRID_LINES {
        let Some(next) = source.line(grid.end).filter(is_bricked) else { break };
        grid.append(&next.text, next.end);
        if number == 3 && is_wall(&next.text, brick) && next.text.contains(['-', '─', '━', '═']) {
            lines = RULED_GRID_LINES;
        }
        // A drawing with no rule under its first row may still have them lower down.
        let is_side = next.text.trim().starts_with(['|', '│', '┃', '║', '├', '┣', '╠']);
        if number >= lines && is_wall(&next.text, brick) && !is_side {
            break;
        }
    }
    grid
}

/// A row with the separators of a spreadsheet turned into spaces, and its number of cells.
fn grid_row(line: &str) -> (String, usize) {
    for separator in ['\t', ';', ','] {
        let cells: Vec<&str> = line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect();
        if cells.len() == 4 && cells.iter().all(|cell| cell.chars().all(|letter| !"[] ".contains(letter))) {
            let cells: Vec<&str> = cells.into_iter().map(|cell| if cell.is_empty() { "." } else { cell }).collect();
            return (cells.join(" "), 4);
        }
    }
    let inside = line.trim().trim_matches(['|', '│', '[', ']', ',', ';', '"']);
    let words = inside.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
    let cells = match words.count() {
        words @ 3.. => words,
        _ if line.chars().count() == 4 => 4,
        _ => inside.chars().count(),
    };
    (line.to_owned(), cells)
}

fn bare_grid<R: Read>(source: &mut Source<R>, first: &Line, wanted: &Wanted, in_title: bool) -> Option<Line> {
    if first.text.len() > 200 || (first.text.len() > 4 && first.text.bytes().all(|byte| byte.is_ascii_hexdigit())) {
        return None;
    }
    let is_state = |text: &str| wanted.form.is_none() && Puzzle::Klotski.accepts(text, None);
    let (text, cells) = grid_row(&first.text);
    let is_name = || !text.trim().bytes().all(|byte| byte.is_ascii_hexdigit()) && is_state(&text);
    if cells != 4 || is_name() {
        return None;
    }
    let mut all_codes = is_state(&text);
    let mut grid = Line { text, end: first.end };
    for _ in 1..GRID_ROWS {
        let Some(next) = source.line(grid.end).filter(|next| !next.text.trim().is_empty() || next.text == "    ")
        else {
            break;
        };
        if in_title && Table::from_header(&next.text, wanted).is_some() {
            break;
        }
        // A row of the wrong width stays with its grid, to be named in one error.
        let (text, cells) = grid_row(&next.text);
        let is_code = is_state(&text);
        if cells > 6 || (cells != 4 && is_code && all_codes && !has_square(&grid.text)) {
            break;
        }
        all_codes &= is_code;
        grid.append(&text, next.end);
    }
    (!all_codes || has_square(&grid.text)).then_some(grid)
}

/// Whether one label fills a 2x2, which tells a grid from a list of four-digit codes.
fn has_square(grid: &str) -> bool {
    let rows: Vec<&[u8]> = grid.lines().map(|row| row.trim().as_bytes()).collect();
    let square = |(above, below): (&[u8], &[u8])| above == below && above[0] == above[1] && above[0] != b'0';
    rows.windows(2).any(|pair| pair[0].windows(2).zip(pair[1].windows(2)).any(square))
}

/// How many stickers `line` holds, if it holds nothing else but rules and spacing.
fn sticker_count(line: &str) -> Option<usize> {
    let is_sticker = |letter: char| {
        "URFDLBWYGO".contains(letter.to_ascii_uppercase()) || ('🟥'..='🟩').contains(&letter) || letter == '⬜'
    };
    let is_spacing = |letter: char| letter.is_whitespace() || is_wall_letter(letter) || ",;.[]\"".contains(letter);
    line.chars().try_fold(0, |count, letter| match letter {
        _ if is_sticker(letter) => Some(count + 1),
        _ => is_spacing(letter).then_some(count),
    })
}

fn net<R: Read>(source: &mut Source<R>, first: &Line, wanted: &Wanted) -> Option<Line> {
    let mut stickers = sticker_count(&first.text).filter(|&count| count <= 10)?;
    let is_drawn =
        stickers == 0 || first.text.starts_with(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    if !matches!(stickers, 0 | 3 | 9) && !is_drawn {
        return None;
    }
    // A line that may be a whole scramble must not wait for lines that a pipe may never bring.
    let may_wait = (is_drawn && stickers <= 3) || wanted.form.is_some() || !Puzzle::Cube.accepts(&first.text, None);
    let spaced = |line: &str| line.replace([',', ';', '"'], " ");
    let mut net = Line { text: spaced(&first.text), end: first.end };
    let (mut widths, mut at) = (vec![stickers], first.end);
    let has_top_rule = stickers == 0;
    for _ in 1..MAX_NET_LINES {
        let complete = stickers >= STICKERS || is_cross(&widths).is_some_and(|rows| rows == 9);
        if (complete && !has_top_rule) || !(may_wait || source.is_ready(at)) {
            break;
        }
        let Some(next) = source.line(at) else { break };
        // One mistyped sticker must not scatter the rows of a net that is plainly one.
        let mistyped = || Some(next.text.chars().filter(|letter| letter.is_alphanumeric()).count());
        let in_net = (may_wait || is_cross(&widths).is_some()) && !next.text.contains(['\'', '’', '2']);
        let width = sticker_count(&next.text).or_else(|| mistyped().filter(|_| in_net));
        let Some(width) = width.filter(|&width| width <= 13 && !(complete && width > 0)) else { break };
        at = next.end;
        if !next.text.trim().is_empty() {
            net.append(&spaced(&next.text), at);
        }
        stickers += width;
        widths.push(width);
        if complete {
            break;
        }
    }
    let rows = is_cross(&widths);
    let is_net = rows.is_some_and(|rows| may_wait || rows == 9)
        || (stickers == STICKERS && widths.iter().all(|&width| matches!(width, 0 | 3 | 9)) && {
            may_wait && !is_drawn || Puzzle::Cube.accepts(&net.text, Some("facelets"))
        });
    is_net.then_some(net)
}

/// How many rows there are, if they begin as a net does: three short, then a long one.
fn is_cross(widths: &[usize]) -> Option<usize> {
    let rows = || widths.iter().filter(|&&width| width > 0);
    let fits =
        rows().enumerate().all(|(row, width)| if (3..6).contains(&row) { 11..=13 } else { 2..=4 }.contains(width));
    Some(rows().count()).filter(|&count| fits && count > 3)
}
