//! States that take several lines: Klotski grids, rows of tiles, nets, the blocks of a scramble file, and arrays in a program's brackets.
//!
//! A row of a grid can pass for a code (`1221`) and a row of a net for moves (`U U U`), so the lines
//! that follow decide. They do so by their shape, so that a drawing with a slip stays whole and gets one error.

use std::io::Read;

use super::{
    Puzzle,
    source::{Line, Source},
    wanted::Wanted,
};
use crate::{
    cube::parse::is_sticker,
    klotski::parse::rows::{self, is_rule},
    orbit::definition::is_position_keyword,
    text::{Pattern, plain},
    tiles,
};

/// Enough for 54 numbers on a line each, or for a net with a rule between its rows.
const MAX_LINES: usize = 64;
/// A line of more bytes starts no drawing but one in brackets.
const LONGEST_FIRST_LINE: usize = 200;
/// Those of a Klotski board, without walls.
const GRID_ROWS: usize = 5;
const GRID_COLUMNS: usize = 4;
const GRID_CELLS: usize = GRID_ROWS * GRID_COLUMNS;
/// With a wall on each side.
const WALLED_ROWS: usize = GRID_ROWS + 2;
const WALLED_COLUMNS: usize = GRID_COLUMNS + 2;
/// Those of a 3x3x3. Each count of stickers may be one off, for a slip.
const STICKERS: usize = 54;
/// The middle rows of its net.
const WIDEST_ROW: usize = 12;
/// One of a cube's four arrays, on a line of its own.
static ARRAY: Pattern = Pattern::new(r"^\s*[ce][po]\s*[:=][^:=]*$");

/// The lines of the drawing that starts with `first`, joined, if one does.
pub(super) fn starting_with(source: &mut Source<impl Read>, first: &Line, wanted: &Wanted) -> Option<Line> {
    // NumPy prints several boards in one bracket, and those are told apart row by row.
    let is_one =
        |array: &Line| wanted.puzzle != Puzzle::Tiles || !first.text.contains(']') || is_whole(&array.text, wanted);
    if let Some(array) = bracketed(source, first).filter(is_one) {
        return Some(array);
    }
    // A quote that stays open holds the whole drawing, which is then read as a cell.
    if first.text.len() > LONGEST_FIRST_LINE || first.text.matches('"').count() == 1 {
        return None;
    }
    let is_code = || first.text.len() > WALLED_COLUMNS && first.text.bytes().all(|byte| byte.is_ascii_hexdigit());
    match wanted.puzzle {
        Puzzle::Klotski if !is_code() && wanted.allows(&["grid"]) => grid(source, first, wanted),
        Puzzle::Tiles => tile_rows(source, first),
        Puzzle::Cube | Puzzle::Orbit if first.text.trim_start().starts_with("ScrambleAlg ") => {
            scramble_alg(source, first)
        }
        Puzzle::Orbit if starts_position(&first.text) => up_to_end(source, first),
        Puzzle::Orbit if wanted.allows(&["facelets"]) => small_or_large_net(source, first, wanted),
        Puzzle::Cube if ARRAY.find(&first.text).is_some() => four_arrays(source, first),
        Puzzle::Cube if wanted.allows(&["net", "facelets"]) => net(source, first, wanted),
        _ => None,
    }
}

/// The moves between `ScrambleAlg NAME` and `End`.
fn scramble_alg(source: &mut Source<impl Read>, first: &Line) -> Option<Line> {
    let Line { text, end } = up_to_end(source, first)?;
    Some(Line { text: text[first.text.len()..text.rfind('\n')?].trim().to_owned(), end })
}

/// `cp`, `co`, `ep` and `eo`, on a line each.
fn four_arrays(source: &mut Source<impl Read>, first: &Line) -> Option<Line> {
    let mut all = first.clone();
    for _ in 1..4 {
        let next = source.line(all.end).filter(|next| ARRAY.find(&next.text).is_some())?;
        all.append(&next);
    }
    Some(all)
}

/// Whether a list in JSON is the parts of one state.
pub(super) fn is_whole(list: &str, wanted: &Wanted) -> bool {
    match wanted.puzzle {
        Puzzle::Klotski => wanted.allows(&["grid"]) && rows::cells(list).is_ok() || wanted.accepts(list, None),
        Puzzle::Cube => stickers(list).is_some_and(|all| are_faces(&all)) || wanted.accepts(list, None),
        Puzzle::Tiles => tiles::lines::is_one_board(list),
        _ => false,
    }
}

/// Whether `line` is a number, such as `12` or `Level 12`, above a drawing.
pub(super) fn is_caption(source: &mut Source<impl Read>, line: &Line, wanted: &Wanted) -> bool {
    static CAPTION: Pattern = Pattern::never_a_code(r"^[\W_]*(?:[A-Za-z]+\W+)?\d{1,3}\W*$");
    if CAPTION.find(&line.text).is_none() {
        return false;
    }
    let next = match source.line(line.end) {
        Some(blank) if blank.text.trim().is_empty() => source.line(blank.end),
        next => next,
    };
    next.is_some_and(|next| starting_with(source, &next, wanted).is_some())
}

/// The lines from a bracket that is left open, as by a program, to the one that closes it.
fn bracketed(source: &mut Source<impl Read>, first: &Line) -> Option<Line> {
    let is_open = |text: &str| text.matches(['[', '{']).count() > text.matches([']', '}']).count();
    let code = first.text.split("//").next().unwrap_or_default().trim_end();
    let goes_on = code.ends_with([',', '[', '{', ']']) || !code.contains(char::is_alphabetic);
    if !(is_open(code) && goes_on || code.ends_with(" =")) {
        return None;
    }
    let mut all = first.clone();
    for _ in 1..MAX_LINES {
        all.append(&source.line(all.end)?);
        if !is_open(&all.text) {
            return Some(all);
        }
    }
    None
}

/// Whether `line` starts a position in a scramble file of ksolve or twsearch: a keyword, and a name.
fn starts_position(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(is_position_keyword) && words.count() == 1 && !line.contains(':')
}

/// The lines from `first` to the `End` of a scramble file's block.
fn up_to_end(source: &mut Source<impl Read>, first: &Line) -> Option<Line> {
    let mut all = first.clone();
    for _ in 1..MAX_LINES {
        let next = source.line(all.end).filter(|next| !next.text.trim_start().starts_with("Scramble"))?;
        all.append(&next);
        if next.text.split_whitespace().next() == Some("End") {
            return Some(all);
        }
    }
    None
}

/// The cells of `line` as a row of a grid.
fn cells(line: &Line) -> Vec<String> {
    let row = plain::letters(&line.text).replace(['[', ']', '(', ')', '{', '}'], "");
    let cells = rows::cells_of(&row);
    // Blanks may be its empty cells, which are then added.
    let may_have_blanks = row.contains("  ") && (1..GRID_CELLS).contains(&row.trim().len())
        || row.trim_matches('|').chars().count() == GRID_COLUMNS;
    let width = if may_have_blanks { cells.len().max(GRID_COLUMNS) } else { cells.len() };
    cells.into_iter().chain(std::iter::repeat("")).take(width).map(String::from).collect()
}

/// Whether one label fills a 2x2, which tells a grid from a list of four-digit codes.
fn has_square(rows: &[Vec<String>]) -> bool {
    let is_square = |(above, below): (&[String], &[String])| above == below && above[0] == above[1] && above[0] != "0";
    rows.windows(2).any(|pair| pair[0].windows(2).zip(pair[1].windows(2)).any(is_square))
}

/// A Klotski grid, with any walls round it and rules between its rows.
fn grid(source: &mut Source<impl Read>, first: &Line, wanted: &Wanted) -> Option<Line> {
    let is_state = |line: &Line| wanted.form.is_none() && wanted.accepts(&line.text, None);
    let top = cells(first);
    let is_brick = |cell: &String| *cell == top[0] || !cell.contains(char::is_alphanumeric);
    let is_walled = (WALLED_COLUMNS..GRID_CELLS).contains(&top.len()) && top.iter().all(is_brick) && !is_state(first);
    let is_name = || !top.concat().bytes().all(|byte| byte.is_ascii_hexdigit()) && is_state(first);
    if !is_walled && (top.len() != GRID_COLUMNS || is_name()) {
        return None;
    }
    let most_rows = if is_walled { WALLED_ROWS } else { GRID_ROWS };
    let mut all = first.clone();
    let mut rows = vec![top];
    // Whether each line so far is a state by itself.
    let mut all_codes = is_state(first);
    for _ in 1..MAX_LINES {
        if rows.len() == most_rows {
            break;
        }
        let Some(next) = source.line(all.end) else { break };
        // `----` may be a row of empty cells.
        if next.text.len() == GRID_COLUMNS || !is_rule(&plain::letters(&next.text)) {
            let row = cells(&next);
            let belongs = if is_walled {
                next.text.trim().chars().next() == first.text.trim().chars().next()
            } else {
                let may_be_list = row.len() != GRID_COLUMNS && (all_codes || rows.len() == 1);
                let is_code = may_be_list && !has_square(&rows) && is_state(&next);
                !is_code && (1..=WALLED_COLUMNS).contains(&row.len())
            };
            if !belongs {
                break;
            }
            all_codes = all_codes && is_state(&next);
            rows.push(row);
        }
        all.append(&next);
    }
    (rows.len() > 1 && (!all_codes || has_square(&rows))).then_some(all)
}

/// The rows of a board of sliding tiles, with any rules between them.
fn tile_rows(source: &mut Source<impl Read>, first: &Line) -> Option<Line> {
    let mut rows = tiles::lines::Rows::starting_with(&first.text)?;
    let mut all = first.clone();
    let mut board = None;
    for _ in 1..MAX_LINES {
        let Some(next) = line_below(source, &all, rows.may_be_unfinished()) else { break };
        let is_row = next.text.contains(|sign: char| sign.is_ascii_digit()) || !is_rule(&next.text);
        if is_row && !rows.takes(&next.text) {
            break;
        }
        all.append(&next);
        if is_row {
            board = Some(all.clone());
        }
    }
    board
}

/// The letters, digits and coloured squares of `line`, after any label; unless it has a move's prime.
fn stickers(line: &str) -> Option<Vec<char>> {
    static LABEL: Pattern = Pattern::new(r"^(?:(.*[:=])|(\w[ \t])\w{9}\s*$)");
    /// A face's letter, a blank and nine stickers, with a byte to spare.
    const LONGEST_LETTERED_FACE: usize = 12;
    let may_have_label = line.len() <= LONGEST_LETTERED_FACE || line.contains([':', '=']);
    let line = if may_have_label { LABEL.after(line).unwrap_or(line) } else { line };
    let has_prime = line.contains(['\'', '’']) && !line.trim_start().starts_with("['");
    if has_prime {
        return None;
    }
    let signs = line.chars().filter(|&sign| is_sticker(sign) || sign.is_ascii_digit());
    Some(signs.map(|sign| sign.to_ascii_uppercase()).collect())
}

/// Whether there are about nine of each of six colours, which moves have only by chance.
fn are_faces(stickers: &[char]) -> bool {
    let has_nine = |colour: &&char| stickers.iter().filter(|other| other == colour).count().abs_diff(9) <= 1;
    stickers.len() <= STICKERS + 1 && stickers.iter().filter(has_nine).count() > 50
}

/// Whether rows of these `widths` start the net of a cube of this `side`, give or take a sticker each.
fn fits_cross(widths: &[usize], side: usize) -> bool {
    let cross = [side, 4 * side, side].into_iter().flat_map(|width| std::iter::repeat_n(width, side));
    widths.iter().zip(cross).all(|(width, expected)| width.abs_diff(expected) <= 1)
}

/// The line below `net`. A line that may be a whole scramble must not wait for lines that a pipe may never bring.
fn line_below(source: &mut Source<impl Read>, net: &Line, may_wait: bool) -> Option<Line> {
    if may_wait || source.is_ready(net.end) { source.line(net.end) } else { None }
}

/// A net of the 3x3x3, or six faces in rows of three or nine. Its shape and its colours decide, so it may have slips.
fn net(source: &mut Source<impl Read>, first: &Line, wanted: &Wanted) -> Option<Line> {
    let is_colour = |sign: &char| "URFDLBWYGO012345".contains(*sign) || !sign.is_ascii();
    let mut all = stickers(&first.text)?;
    // A frame or a label, or else about one row of a face, or about one face.
    if !matches!(all.len(), 0 | 2..=4 | 8..=10) || !all.iter().all(is_colour) {
        return None;
    }
    let mut net = first.clone();
    let mut widths = if all.is_empty() { Vec::new() } else { vec![all.len()] };
    let is_drawn = first.text.starts_with([' ', '\t', ',', ';']) || first.text.contains(':') && all.len() % 9 == 0;
    let may_wait =
        is_drawn || wanted.form.is_some() || matches!(all.len(), 3 | 9) && !wanted.accepts(&first.text, None);
    for _ in 1..MAX_LINES {
        let is_complete = all.len() >= STICKERS - 1 || widths.len() == 9 && fits_cross(&widths, 3);
        if is_complete {
            break;
        }
        let Some(next) = line_below(source, &net, may_wait) else { break };
        let Some(row) = stickers(&next.text).filter(|row| row.len() <= WIDEST_ROW + 1) else { break };
        net.append(&next);
        if !row.is_empty() {
            widths.push(row.len());
        }
        all.extend(row);
    }
    let is_cross = widths.len() > 3 && fits_cross(&widths, 3);
    let is_even = widths.iter().all(|&width| width.abs_diff(STICKERS / widths.len()) <= 1);
    (is_cross || is_even && are_faces(&all)).then_some(net)
}

/// A net of the 2x2x2 or the 4x4x4, or its faces in rows. Unless it is an indented cross, the parser must accept it.
fn small_or_large_net(source: &mut Source<impl Read>, first: &Line, wanted: &Wanted) -> Option<Line> {
    let side = wanted.definition.as_ref()?.stickers_a_side()?;
    let top = stickers(&first.text)?;
    if ![side, side * side].contains(&top.len()) || !top.iter().all(|&sign| "URFDLBWYGO".contains(sign)) {
        return None;
    }
    let mut widths = vec![top.len()];
    let mut net = first.clone();
    let is_drawn = first.text.starts_with([' ', '\t']);
    let may_wait = is_drawn || wanted.form.is_some() || !wanted.accepts(&first.text, None);
    for _ in 1..MAX_LINES {
        let next = line_below(source, &net, may_wait)?;
        let width = stickers(&next.text)?.len();
        if width > 0 {
            widths.push(width);
        }
        net.append(&next);
        if is_drawn && widths.len() == 3 * side && fits_cross(&widths, side) {
            return Some(net);
        }
        if widths.iter().sum::<usize>() >= 6 * side * side {
            return wanted.accepts(&net.text, Some("facelets")).then_some(net);
        }
    }
    None
}
