//! Move notation: WCA and SiGN, with groups, repeats, commutators and conjugates.

use super::Source;
use crate::{
    Error, Result,
    cube::{Face, Move, Sequence},
};

const MAX_NESTING: usize = 64;
const MAX_MOVES: usize = 1_000_000;

pub(super) fn read(source: &Source) -> Result<Sequence> {
    let mut reader = Reader { source, at: 0, moves: Vec::new(), made: 0 };
    reader.conjugate(Within::Text, 0)?;
    match reader.peek() {
        None => Ok(reader.moves.into()),
        Some(bracket) => Err(source.error(reader.at, format!("the bracket `{bracket}` closes nothing; remove it"))),
    }
}

/// What a comma means depends on the innermost brackets.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Text,
    Square,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    at: usize,
    moves: Vec<Move>,
    /// Moves written so far, those that a count of 0 took back too, so that the work is bounded.
    made: usize,
}

impl Reader<'_> {
    fn rest(&self) -> &[char] {
        &self.source.symbols[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().first().copied()
    }

    #[inline]
    fn take(&mut self, any_of: &str) -> bool {
        let found = self.peek().is_some_and(|symbol| any_of.bytes().any(|byte| char::from(byte) == symbol));
        self.at += usize::from(found);
        found
    }

    fn take_spaces(&mut self) -> bool {
        let start = self.at;
        while self.take(" ") {}
        self.at > start
    }

    fn number(&mut self) -> Result<Option<usize>> {
        let start = self.at;
        while self.take("0123456789") {}
        if self.at == start {
            return Ok(None);
        }
        let number = self.source.string(start..self.at).parse().ok().filter(|&number| number <= MAX_MOVES);
        number.map(Some).ok_or_else(|| self.too_many(start))
    }

    fn too_many(&self, at: usize) -> Error {
        self.source.error(at, format!("too many moves: the limit is {MAX_MOVES}, with repeats written out"))
    }

    fn reserve(&mut self, count: usize, at: usize) -> Result<()> {
        self.made = self.made.saturating_add(count);
        if self.made > MAX_MOVES { Err(self.too_many(at)) } else { Ok(()) }
    }

    fn undo(&mut self, range: std::ops::Range<usize>) -> Result<()> {
        self.reserve(range.len(), self.at)?;
        for index in range.rev() {
            self.moves.push(self.moves[index].inverse());
        }
        Ok(())
    }

    /// `A`, `A: B` or, in square brackets, `A, B`. `B` of a conjugate may be any of these again.
    fn conjugate(&mut self, within: Within, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            let message = format!("the brackets nest too deeply: the limit is {MAX_NESTING} levels");
            return Err(self.source.error(self.at - 1, message));
        }
        let start = self.moves.len();
        self.sequence(within, depth)?;
        let middle = self.moves.len();
        if self.take(":") {
            self.conjugate(within, depth + 1)?;
            self.undo(start..middle)?;
        } else if self.take(",") {
            self.sequence(within, depth)?;
            if matches!(self.peek(), Some(',' | ':')) {
                let message = "a commutator has two parts, as in [R, U]; put a list of moves in round brackets";
                return Err(self.source.error(self.at, message));
            }
            let end = self.moves.len();
            self.undo(start..middle)?;
            self.undo(middle..end)?;
        }
        Ok(())
    }

    fn sequence(&mut self, within: Within, depth: usize) -> Result<()> {
        loop {
            match self.peek() {
                None | Some(')' | ']' | '}' | ':') => return Ok(()),
                Some(',') if within == Within::Square => return Ok(()),
                Some(' ' | '\n' | ',' | ';' | '.') => self.at += 1,
                Some('(') if self.take_length_note() => {}
                Some('(' | '[' | '{') => self.group(depth, None)?,
                Some(_) => {
                    let start = self.at;
                    match self.number() {
                        Ok(count @ Some(_)) if self.peek() == Some('(') => self.group(depth, count)?,
                        _ => self.single_move(start)?,
                    }
                }
            }
        }
    }

    /// `(18f)`, `(18f*)`, `(24q, 18f)`, `(18 moves)` or `(18)` at the end of a line.
    fn take_length_note(&mut self) -> bool {
        const UNITS: [&str; 13] = ["", "f", "q", "h", "s", "htm", "ftm", "qtm", "stm", "etm", "move", "moves", "turns"];
        const LONGEST: usize = 40;
        let Some(close) = self.rest().iter().take(LONGEST).position(|&symbol| symbol == ')') else { return false };
        let is_length = |part: &str| {
            let unit = part.trim().trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let name = unit.trim_end_matches('*').trim();
            // `(2F)` is a move, so a unit of one letter must be small.
            let known = |known: &&str| *known == name || name.len() > 1 && known.eq_ignore_ascii_case(name);
            unit.len() < part.trim().len() && UNITS.iter().any(known)
        };
        let is_note = self.source.string(self.at + 1..self.at + close).split(',').all(is_length)
            && matches!(self.rest()[close + 1..].iter().find(|&&symbol| symbol != ' '), None | Some('\n'));
        self.at += if is_note { close + 1 } else { 0 };
        is_note
    }

    fn group(&mut self, depth: usize, leading_count: Option<usize>) -> Result<()> {
        let (open_at, start) = (self.at, self.moves.len());
        let (open, close, within) = match self.peek() {
            Some('[') => ('[', ']', Within::Square),
            Some('{') => ('{', '}', Within::Text),
            _ => ('(', ')', Within::Text),
        };
        self.at += 1;
        self.conjugate(within, depth + 1)?;
        match self.peek() {
            Some(found) if found == close => self.at += 1,
            Some(found) => {
                return Err(self.source.error(self.at, format!("the bracket `{open}` needs `{close}`, not `{found}`")));
            }
            None => {
                return Err(self.source.error(open_at, format!("the bracket `{open}` is not closed; add `{close}`")));
            }
        }
        if within == Within::Square {
            self.bracketed_rotation(open_at, start)?;
        }
        let count = self.repeat_sign()?.unwrap_or(1).saturating_mul(leading_count.unwrap_or(1));
        let (suffix, inverted) = self.amount("'")?;
        if inverted {
            self.moves[start..].reverse();
            self.moves[start..].iter_mut().for_each(|step| *step = step.inverse());
        }
        let (once, count) = (self.moves.len() - start, count.saturating_mul(suffix));
        self.reserve(once.saturating_mul(count.saturating_sub(1)), open_at)?;
        self.moves.truncate(start + once * count);
        while self.moves.len() < start + once * count {
            self.moves.extend_from_within(start..start + once);
        }
        Ok(())
    }

    /// Older WCA regulations write the rotation `x` as `[r]`, and others write it as `[R]`.
    fn bracketed_rotation(&mut self, open_at: usize, start: usize) -> Result<()> {
        let [letter, suffix @ ..] = &self.source.symbols[open_at + 1..self.at - 1] else { return Ok(()) };
        let (Some(face), &[step]) = (Face::from_letter(*letter), &self.moves[start..]) else { return Ok(()) };
        if !suffix.iter().all(|symbol| "2'".contains(*symbol)) {
            return Ok(());
        }
        let rotation = layers_move(face, 1, 3, step.quarters()).expect("three layers make a rotation");
        if letter.is_uppercase() {
            let written = self.source.quote(open_at..self.at);
            let message = format!(
                "{written} is ambiguous: it is both the turn {step} and the rotation {rotation}; write one of those"
            );
            return Err(self.source.error(open_at, message));
        }
        self.moves[start] = rotation;
        Ok(())
    }

    /// `*3`, `^3` or `x3` after a group.
    fn repeat_sign(&mut self) -> Result<Option<usize>> {
        let start = self.at;
        let spaced = self.take_spaces();
        let sign = self.at;
        if self.take("*^") {
            self.take_spaces();
            let missing = || self.source.error(sign, "a count must follow this sign, as in (R U)*3");
            return self.number()?.map(Some).ok_or_else(missing);
        }
        if self.take("xX")
            && let Some(count @ 2..) = self.number()?
            && self.peek() != Some('\'')
        {
            match (count, spaced) {
                (2, true) => {}
                (2, false) | (3, true) => {
                    let (written, rotation) = (self.source.quote(sign..self.at), ["x2", "x'"][count - 2]);
                    return Err(self.source.error(sign, format!(
                        "{written} is ambiguous: it is both a repeat and a rotation; write `(...){count}` or `(...) {rotation}`"
                    )));
                }
                _ => return Ok(Some(count)),
            }
        }
        self.at = start;
        Ok(None)
    }

    /// A count and one of the `primes`, each optional, in either order.
    fn amount(&mut self, primes: &str) -> Result<(usize, bool)> {
        let primed_first = self.take(primes);
        let count = self.number()?.unwrap_or(1);
        Ok((count, primed_first || self.take(primes)))
    }

    fn single_move(&mut self, start: usize) -> Result<()> {
        self.at = start;
        let Some(quarter) = self.layers() else { return Err(self.not_a_move(start)) };
        let (count, inverted) = self.amount("'i")?;
        let quarters = count * usize::from(quarter.quarters()) * if inverted { 3 } else { 1 };
        self.reserve(1, start)?;
        self.moves.extend(quarter.with_quarters((quarters % 4) as u8));
        Ok(())
    }

    /// The quarter turn that `R`, `r`, `Rw`, `2R`, `3Rw`, `2-3r`, `Rv`, `M` or `x` names.
    fn layers(&mut self) -> Option<Move> {
        let first = self.number().ok()?;
        let last = if first.is_some() && self.take("-") { Some(self.number().ok()??) } else { None };
        let letter = self.peek()?;
        self.at += 1;
        let Some(face) = Face::from_letter(letter) else {
            let name = b"MESxyz".iter().find(|&&name| char::from(name).eq_ignore_ascii_case(&letter))?;
            return Move::named(*name, 1).filter(|_| first.is_none());
        };
        if first.is_none() && letter.is_uppercase() && self.take("v") {
            return layers_move(face, 1, 3, 1);
        }
        let wide = letter.is_lowercase() | self.take("w");
        match (first, last) {
            (Some(first), Some(last)) => layers_move(face, first, last, 1),
            _ if wide => layers_move(face, 1, first.unwrap_or(2), 1),
            _ => layers_move(face, first.unwrap_or(1), first.unwrap_or(1), 1),
        }
    }

    fn not_a_move(&self, start: usize) -> Error {
        let symbols = &self.source.symbols[start..];
        let length = symbols.iter().position(|&symbol| " \n,;:()[]{}".contains(symbol)).unwrap_or(symbols.len());
        let after_digits = symbols[..length].iter().find(|&&symbol| !symbol.is_ascii_digit() && symbol != '-');
        let remedy = match after_digits {
            None | Some('\'') => "a count or a prime goes straight after its move, once",
            Some(&letter) if symbols[0].is_ascii_digit() && Face::from_letter(letter).is_some() => {
                "this cube has layers 1 to 3"
            }
            _ => "moves are U R F D L B, wide moves such as r or Rw, M E S and x y z",
        };
        self.source.error(start, format!("{} is not a move; {remedy}", self.source.quote(start..start + length)))
    }
}

/// The layers from `first` to `last`, counted from `face` and turned as it turns.
fn layers_move(face: Face, first: usize, last: usize, quarters: u8) -> Option<Move> {
    let (near, far) = (face.letter() as u8, face.opposite().letter() as u8);
    let axis = face.index() % 3;
    let (letter, follows) = match (first, last) {
        (1, 1) => (near, true),
        (1, 2) => (near.to_ascii_lowercase(), true),
        (1, 3) => (b"yxz"[axis], face.index() < 3),
        (2, 2) => (b"EMS"[axis], matches!(face, Face::D | Face::L | Face::F)),
        (2, 3) => (far.to_ascii_lowercase(), false),
        (3, 3) => (far, false),
        _ => return None,
    };
    Move::named(letter, if follows { quarters } else { 4 - quarters })
}
