//! `.tws`, the definitions of twsearch, and the positions in its scramble files.

use super::{
    draft::{Body, Draft, find_orbit, first_repeat},
    model::{self, Content, Orbit},
    origin::{Origin, choices},
};
use crate::{
    Error, Result,
    orbit::{
        Transformation,
        pattern::{Pattern, Piece},
    },
    text::printable,
};
use std::{ops::Range, str::Split};

const KEYWORDS: [&str; 8] =
    ["Name", "Set", "Solved", "StartState", "Move", "MoveTransformation", "MoveSequence", "MoveAlias"];
/// What ksolve, whose format this was, has besides.
const KSOLVE_KEYWORDS: [&str; 6] = ["Block", "ForbiddenGroups", "ForbiddenPairs", "Ignore", "MoveLimits", "ParityMove"];

/// The two conventions for a block of rows.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `Solved` and `Move` count from 1, and a move lists its twists by the slot that a piece leaves.
    Ksolve,
    /// `StartState` and `MoveTransformation` count from 0, and list twists by the slot where it arrives.
    KPuzzle,
}

impl Style {
    /// The number of the first piece.
    fn first(self) -> usize {
        usize::from(self == Self::Ksolve)
    }
}

struct Reader<'a> {
    origin: Origin<'a>,
    lines: Split<'a, [char; 2]>,
    draft: Draft<'a>,
}

pub(super) fn read(origin: Origin) -> Result<Content> {
    let mut reader = Reader::new(origin);
    let mut solved = None;
    while let Some(line) = reader.line() {
        let (keyword, rest) = first_word(line);
        let style = if matches!(keyword, "Solved" | "Move") { Style::Ksolve } else { Style::KPuzzle };
        let misplaced = |remedy| Err(origin.fault(line, format!("`{keyword}` is out of place; {remedy}")));
        match keyword {
            "Name" => {}
            "Set" if solved.is_some() => return misplaced("declare every set before the solved state"),
            "Set" => reader.set(line)?,
            "Solved" | "StartState" if solved.is_some() => return misplaced("give one solved state only"),
            _ if KEYWORDS.contains(&keyword) && reader.draft.orbits.is_empty() => {
                return misplaced("first declare the pieces, as in `Set CORNERS 8 3`");
            }
            "Solved" | "StartState" => solved = Some(reader.solved(line, style)?),
            _ if KEYWORDS.contains(&keyword) && solved.is_none() => {
                return misplaced("put a `Solved` block before the moves");
            }
            "Move" | "MoveTransformation" => {
                let [_, name] = reader.words(line, "a name, as in `Move R`")?;
                let body = Body::Transformation(reader.transformation(line, style)?);
                reader.draft.add_move(line, name, false, body)?;
            }
            "MoveSequence" | "MoveAlias" => {
                let (name, moves) = first_word(rest);
                if moves.is_empty() {
                    return Err(
                        origin.fault(line, format!("`{keyword}` takes a name, and then the moves that it means"))
                    );
                }
                reader.draft.add_move(line, name, keyword == "MoveAlias", Body::Sequence(moves.to_owned()))?;
            }
            _ if reader.draft.orbits.is_empty() && origin.text.contains("\"orbits\"") => {
                return Err(origin.fault(line, "KPuzzle JSON must start with `{`; remove what stands before that"));
            }
            _ => return Err(origin.fault(line, unknown(keyword))),
        }
    }
    let end = &origin.text[origin.text.trim_end().len()..];
    let missing = || origin.fault(end, "there is no solved state; a definition has `Set`, `Solved` and `Move`");
    reader.draft.finish(end, solved.ok_or_else(missing)?, false)
}

/// Whether `text` is a position of a scramble file: a line such as `Scramble NAME`, rows, and `End`.
pub(crate) fn is_position(text: &str) -> bool {
    is_position_keyword(first_word(text.trim_start()).0) && text.contains('\n') && text.contains("End")
}

/// Whether `word` is one that starts such a position.
pub(crate) fn is_position_keyword(word: &str) -> bool {
    matches!(word, "Scramble" | "ScrambleState" | "StartState")
}

/// The pieces of each orbit that such a position lists.
pub(super) fn read_position(origin: Origin, orbits: &[Orbit]) -> Result<Vec<Option<Vec<Piece>>>> {
    let mut reader = Reader::new(origin);
    reader.draft.orbits = orbits.to_vec();
    let head = reader.line().unwrap_or_default();
    let style = if first_word(head).0 == "Scramble" { Style::Ksolve } else { Style::KPuzzle };
    let listed = |(rows, orbit): (Vec<&str>, &Orbit)| {
        if rows.is_empty() { Ok(None) } else { Reader::pieces(origin, &rows, orbit, style).map(Some) }
    };
    let position = reader.block(head)?.into_iter().zip(orbits).map(listed).collect();
    match reader.line() {
        Some(line) => Err(origin.fault(line, "this follows the position's `End`; give one position at a time")),
        None => position,
    }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

fn unknown(keyword: &str) -> String {
    if keyword == "Illegal" {
        "`Illegal` is not supported: every move must be possible in every state; remove these lines to get the \
         puzzle without its bandaging"
            .to_owned()
    } else if KSOLVE_KEYWORDS.contains(&keyword) {
        format!("ksolve's `{keyword}` is not supported; remove it, and say what to ignore in a recipe")
    } else {
        format!("unknown keyword `{}`; {}", printable(keyword), choices(keyword, "keywords", KEYWORDS.into_iter()))
    }
}

impl<'a> Reader<'a> {
    fn new(origin: Origin<'a>) -> Self {
        Self { origin, lines: origin.text.split(['\n', '\r']), draft: Draft::new(origin) }
    }

    /// The next line that says something, without its comment.
    fn line(&mut self) -> Option<&'a str> {
        let uncommented = |line: &'a str| line.split_once('#').map_or(line, |(said, _)| said).trim();
        self.lines.by_ref().map(uncommented).find(|line| !line.is_empty())
    }

    /// The words of a line that must have `N`; `takes` says what follows the first.
    fn words<const N: usize>(&self, line: &'a str, takes: &str) -> Result<[&'a str; N]> {
        let words: Vec<&str> = line.split_whitespace().take(N + 1).collect();
        words
            .try_into()
            .map_err(|_| self.origin.fault(line, format!("`{}` takes {takes}", printable(first_word(line).0))))
    }

    fn set(&mut self, line: &'a str) -> Result<()> {
        const TAKES: &str = "a name, a number of pieces and a number of orientations, as in `Set CORNERS 8 3`";
        let [_, name, pieces, orientations] = self.words(line, TAKES)?;
        let (Ok(pieces), Ok(orientations)) = (pieces.parse(), orientations.parse()) else {
            return Err(self.origin.fault(line, format!("`Set` takes {TAKES}")));
        };
        self.draft.add_orbit(line, name, pieces, orientations)
    }

    /// The rows up to `End` that each orbit has: none, its pieces, or those and their orientations.
    fn block(&mut self, head: &'a str) -> Result<Vec<Vec<&'a str>>> {
        let origin = self.origin;
        let mut rows = vec![Vec::new(); self.draft.orbits.len()];
        let unended = || origin.fault(head, format!("`{}` has no `End`; add it after the last row", printable(head)));
        // The index and the name of the orbit whose rows are being read.
        let mut current: Option<(usize, &str)> = None;
        loop {
            let line = self.line().ok_or_else(unended)?;
            let found = self.draft.orbits.iter().position(|orbit| orbit.name() == line);
            if found.is_none() && line.starts_with(|symbol: char| symbol.is_ascii_digit() || "?-".contains(symbol)) {
                let Some((index, _)) = current.filter(|&(index, _)| rows[index].len() < 2) else {
                    return Err(
                        origin.fault(line, "this row belongs to no set; a set's name is followed by one row or two")
                    );
                };
                rows[index].push(line);
                continue;
            }
            if let Some((_, name)) = current.filter(|&(index, _)| rows[index].is_empty()) {
                return Err(
                    origin.fault(name, format!("the set `{name}` has no rows; add its pieces, or leave it out"))
                );
            }
            if line == "End" {
                return Ok(rows);
            }
            if found.is_none() && KEYWORDS.contains(&first_word(line).0) {
                return Err(unended());
            }
            let index = find_orbit(&self.draft.orbits, line).map_err(|cause| origin.fault(line, cause))?;
            if !rows[index].is_empty() {
                return Err(origin.fault(line, format!("the set `{line}` is listed twice; remove one")));
            }
            current = Some((index, line));
        }
    }

    fn row_fault(origin: Origin, row: &str, orbit: &Orbit, cause: String) -> Error {
        origin.fault(row, format!("this row of `{}` has {cause}", orbit.name()))
    }

    /// A number in `range` for each piece, counted from its start; `None` for a `?`, if that `may_be_unknown`.
    fn row(
        origin: Origin,
        row: &str,
        orbit: &Orbit,
        range: Range<usize>,
        may_be_unknown: bool,
    ) -> Result<Vec<Option<usize>>> {
        let count = row.split_whitespace().count();
        let pieces = orbit.pieces();
        if count != pieces {
            let cause = format!("{count} numbers; it needs {pieces}, one for each piece");
            return Err(Self::row_fault(origin, row, orbit, cause));
        }
        let number = |word: &str| match word.parse::<usize>() {
            Ok(number) if range.contains(&number) => Ok(Some(number - range.start)),
            _ if word == "?" && may_be_unknown => Ok(None),
            _ => {
                let cause = format!("`{}`; use numbers from {} to {}", printable(word), range.start, range.end - 1);
                Err(Self::row_fault(origin, row, orbit, cause))
            }
        };
        row.split_whitespace().map(number).collect()
    }

    /// What an orbit's rows say is in its slots.
    fn pieces(origin: Origin, rows: &[&str], orbit: &Orbit, style: Style) -> Result<Vec<Piece>> {
        let labels = match rows.first() {
            Some(row) => Self::row(origin, row, orbit, style.first()..u16::MAX.into(), true)?,
            None => (0..orbit.pieces()).map(Some).collect(),
        };
        let orientations = match rows.get(1) {
            Some(row) => Self::row(origin, row, orbit, 0..orbit.orientations().into(), true)?,
            None => vec![Some(0); orbit.pieces()],
        };
        // Pieces written as `?` are alike, and unlike all others.
        let spare = labels.iter().flatten().max().map_or(0, |highest| highest + 1);
        let piece = |(label, orientation): (Option<usize>, Option<usize>)| Piece {
            label: label.unwrap_or(spare) as u16,
            modulus: if orientation.is_some() { orbit.orientations() } else { 1 },
            orientation: orientation.unwrap_or(0) as u8,
        };
        Ok(labels.into_iter().zip(orientations).map(piece).collect())
    }

    fn solved(&mut self, head: &'a str, style: Style) -> Result<Pattern> {
        let [_] = self.words(head, "nothing more on its line")?;
        let mut solved = Vec::new();
        for (rows, orbit) in self.block(head)?.into_iter().zip(&self.draft.orbits) {
            solved.extend(Self::pieces(self.origin, &rows, orbit, style)?);
        }
        Ok(Pattern(solved))
    }

    fn transformation(&mut self, head: &'a str, style: Style) -> Result<Transformation> {
        let mut whole = model::identity(&self.draft.orbits);
        for (rows, orbit) in self.block(head)?.into_iter().zip(&self.draft.orbits) {
            let numbers = |row, range| {
                Self::row(self.origin, row, orbit, range, false).map(|row| row.into_iter().flatten().collect())
            };
            let Some(&row) = rows.first() else { continue };
            let first = style.first();
            let last = first + orbit.pieces() - 1;
            let sources: Vec<usize> = numbers(row, first..last + 1)?;
            if let Some(at) = first_repeat(&sources) {
                let twice = sources[at] + first;
                let cause = format!("{twice} twice; a move is a permutation, so list each of {first} to {last} once");
                return Err(Self::row_fault(self.origin, row, orbit, cause));
            }
            let twists = match rows.get(1) {
                Some(&row) => numbers(row, 0..orbit.orientations().into())?,
                None => vec![0; orbit.pieces()],
            };
            for (slot, (arrival, source)) in whole.0[orbit.slots()].iter_mut().zip(sources).enumerate() {
                arrival.source = (orbit.slots().start + source) as u16;
                arrival.twist = twists[if style == Style::Ksolve { source } else { slot }] as u8;
            }
        }
        Ok(whole)
    }
}
