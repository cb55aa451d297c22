//! Groups, repeats, commutators and conjugates, over the moves of any puzzle.

use super::{cursor::Cursor, source::Source};
use crate::{Error, Result, text::Pattern};
use std::{fmt::Display, ops::Range};

const MAX_NESTING: usize = 64;
/// The most symbols, with its brackets, in a note of a sequence's length.
const LONGEST_NOTE: usize = 40;

/// The moves of one puzzle.
pub(crate) trait Alphabet {
    type Move: Copy;

    /// Reads at least one written move with its amount, adds what that comes to, and leaves the cursor after it.
    fn read(&self, cursor: &mut Cursor, moves: &mut Vec<Self::Move>) -> Result<()>;

    fn inverse(step: Self::Move) -> Self::Move;

    /// The moves that turn the whole puzzle as this face turns, `count` times, if there are any.
    fn rotation(&self, face: char, count: u8) -> Option<Vec<Self::Move>>;

    /// Whether a face's letter alone in square brackets may be a rotation, as in the WCA's older `[r]`.
    fn has_bracketed_rotations(&self) -> bool {
        true
    }

    /// Whether `word` stays a move where it looks like a note of length, `(2f)`, or a repeat, `(R U) x4`.
    fn reserves(&self, _word: &str) -> bool {
        false
    }

    /// Whether the bracket at the cursor begins a single move, and no group.
    fn has_move_in_brackets(&self, _cursor: &Cursor) -> bool {
        false
    }
}

/// The moves of `source` written out, of which there may be `limit`.
pub(crate) fn read<A: Alphabet>(source: &Source, alphabet: &A, limit: usize) -> Result<Vec<A::Move>> {
    let mut reader = Reader { cursor: Cursor { source, at: 0 }, alphabet, moves: Vec::new(), made: 0, limit };
    reader.conjugate(Within::Text, 0)?;
    match reader.cursor.peek() {
        None => Ok(reader.moves),
        Some(bracket) => {
            Err(source.error(reader.cursor.at, format!("the bracket `{bracket}` closes nothing; remove it")))
        }
    }
}

/// The same for NISS, in which the moves in parentheses are made on the inverse: so they are undone, before all others.
pub(crate) fn read_niss<A: Alphabet>(source: &Source, alphabet: &A, limit: usize) -> Result<Vec<A::Move>> {
    let [normal, inverse] = source.sides()?;
    let premoves = read(&inverse, alphabet, limit)?.into_iter().rev().map(A::inverse);
    Ok(premoves.chain(read(&normal, alphabet, limit)?).collect())
}

/// What a comma means depends on the innermost brackets.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Text,
    Square,
}

struct Reader<'a, A: Alphabet> {
    cursor: Cursor<'a>,
    alphabet: &'a A,
    moves: Vec<A::Move>,
    /// Moves written so far, those that a count of 0 took back too, so that the work is bounded.
    made: usize,
    limit: usize,
}

impl<A: Alphabet> Reader<'_, A> {
    fn error(&self, at: usize, message: impl Display) -> Error {
        self.cursor.source.error(at, message)
    }

    /// Counts so many more moves against the limit. An error points to the symbol `at`.
    fn reserve(&mut self, count: usize, at: usize) -> Result<()> {
        self.made = self.made.saturating_add(count);
        if self.made > self.limit { Err(self.cursor.too_many(at, self.limit)) } else { Ok(()) }
    }

    /// Adds the inverse of the moves in `range`.
    fn undo(&mut self, range: Range<usize>) -> Result<()> {
        self.reserve(range.len(), self.cursor.at)?;
        for index in range.rev() {
            self.moves.push(A::inverse(self.moves[index]));
        }
        Ok(())
    }

    /// `A`, `A: B` or, in square brackets, `A, B`. `B` of a conjugate may be any of these again.
    fn conjugate(&mut self, within: Within, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            let message = format!("the brackets nest too deeply: the limit is {MAX_NESTING} levels");
            return Err(self.error(self.cursor.at - 1, message));
        }
        let start = self.moves.len();
        self.sequence(within, depth)?;
        let middle = self.moves.len();
        if self.cursor.take(":") {
            self.conjugate(within, depth + 1)?;
            self.undo(start..middle)?;
        } else if self.cursor.take(",") {
            self.sequence(within, depth)?;
            if matches!(self.cursor.peek(), Some(',' | ':')) {
                let message = "a commutator has two parts, as in [R, U]; put a list of moves in round brackets";
                return Err(self.error(self.cursor.at, message));
            }
            let end = self.moves.len();
            self.undo(start..middle)?;
            self.undo(middle..end)?;
        }
        Ok(())
    }

    fn sequence(&mut self, within: Within, depth: usize) -> Result<()> {
        loop {
            match self.cursor.peek() {
                None | Some(')' | ']' | '}' | ':') => return Ok(()),
                Some(',') if within == Within::Square => return Ok(()),
                Some(' ' | '\n' | ',' | ';' | '.') => self.cursor.at += 1,
                Some('(' | '[') if self.alphabet.has_move_in_brackets(&self.cursor) => {
                    self.single_move(self.cursor.at)?
                }
                Some('(') if self.take_length_note() => {}
                Some('[') if self.take_bracketed_rotation()? => {}
                Some('(' | '[' | '{') => self.group(depth, None)?,
                Some(_) => {
                    let start = self.cursor.at;
                    match self.cursor.number() {
                        Ok(count @ Some(_)) if self.cursor.peek() == Some('(') => self.group(depth, count)?,
                        _ => self.single_move(start)?,
                    }
                }
            }
        }
    }

    /// Skips `(18f)`, `(18f*)`, `(24q, 18f)`, `(18 moves)` or `(18)` at the end of a line. Returns whether it did.
    fn take_length_note(&mut self) -> bool {
        // `(2F)` is a move, so a unit of one letter must be small.
        static LENGTH: Pattern = Pattern::new(r"^ *\d+ *(?:[fqhs]|(?i:[hfqse]tm|moves?|turns))? *\*? *$");
        let Some(close) = self.cursor.rest().iter().take(LONGEST_NOTE).position(|&symbol| symbol == ')') else {
            return false;
        };
        let inside = self.cursor.source.string(self.cursor.at + 1..self.cursor.at + close);
        let is_note = inside.split(',').all(|part| LENGTH.find(part).is_some())
            && !self.alphabet.reserves(&inside)
            && matches!(self.cursor.rest()[close + 1..].iter().find(|&&symbol| symbol != ' '), None | Some('\n'));
        if is_note {
            self.cursor.at += close + 1;
        }
        is_note
    }

    /// Older WCA regulations write the rotation `x` as `[r]`. Others write it as `[R]`, which is also a turn.
    /// Returns whether it took one.
    fn take_bracketed_rotation(&mut self) -> Result<bool> {
        static FACE_ALONE: Pattern = Pattern::new(r"^\[[URFDLBurfdlb](?:2'?|'2?)?\]");
        let open_at = self.cursor.at;
        let ahead: String = self.cursor.rest().iter().take("[R2']".len()).collect();
        let Some(written) = FACE_ALONE.find(&ahead) else { return Ok(false) };
        if !self.alphabet.has_bracketed_rotations() {
            return Ok(false);
        }
        let face = self.cursor.rest()[1];
        let count = if written.contains('2') { 2 } else { 1 };
        let Some(mut rotation) = self.alphabet.rotation(face.to_ascii_uppercase(), count) else { return Ok(false) };
        if face.is_uppercase() {
            let meanings =
                format!("the turn {} and the rotation {}", &written[1..written.len() - 1], written.to_lowercase());
            return Err(
                self.error(open_at, format!("`{written}` is ambiguous: it is both {meanings}; write one of those"))
            );
        }
        let start = self.moves.len();
        self.reserve(rotation.len(), open_at)?;
        if written.contains('\'') {
            rotation = rotation.into_iter().rev().map(A::inverse).collect();
        }
        self.moves.extend(rotation);
        self.cursor.at += written.len();
        self.repeat(start, open_at, None)?;
        Ok(true)
    }

    fn group(&mut self, depth: usize, leading_count: Option<usize>) -> Result<()> {
        let open_at = self.cursor.at;
        let start = self.moves.len();
        let (open, close, within) = match self.cursor.peek() {
            Some('[') => ('[', ']', Within::Square),
            Some('{') => ('{', '}', Within::Text),
            _ => ('(', ')', Within::Text),
        };
        self.cursor.at += 1;
        self.conjugate(within, depth + 1)?;
        let unclosed = || self.error(open_at, format!("the bracket `{open}` is not closed; add `{close}`"));
        let found = self.cursor.peek().ok_or_else(unclosed)?;
        if found != close {
            return Err(self.error(self.cursor.at, format!("the bracket `{open}` needs `{close}`, not `{found}`")));
        }
        self.cursor.at += 1;
        self.repeat(start, open_at, leading_count)
    }

    /// Applies the count and the prime that follow a group, whose moves begin at `start`.
    fn repeat(&mut self, start: usize, open_at: usize, leading_count: Option<usize>) -> Result<()> {
        let count = self.repeat_sign()?.unwrap_or(1).saturating_mul(leading_count.unwrap_or(1));
        let (suffix, inverted) = self.cursor.amount("'")?;
        if inverted {
            self.moves[start..].reverse();
            self.moves[start..].iter_mut().for_each(|step| *step = A::inverse(*step));
        }
        let once = self.moves.len() - start;
        let count = count.saturating_mul(suffix);
        self.reserve(once.saturating_mul(count.saturating_sub(1)), open_at)?;
        self.moves.truncate(start + once * count);
        while self.moves.len() < start + once * count {
            self.moves.extend_from_within(start..start + once);
        }
        Ok(())
    }

    /// Takes `*3`, `^3` or `x3` after a group, and returns its count.
    fn repeat_sign(&mut self) -> Result<Option<usize>> {
        let start = self.cursor.at;
        let spaced = self.cursor.take_spaces();
        let sign = self.cursor.at;
        if self.cursor.take("*^") {
            self.cursor.take_spaces();
            let count = self.cursor.number()?;
            return count.map(Some).ok_or_else(|| self.error(sign, "a count must follow this sign, as in (R U)*3"));
        }
        if self.cursor.take("xX")
            && !(spaced && self.alphabet.reserves(&self.cursor.source.string(sign..sign + 1)))
            && let Some(count @ 2..) = self.cursor.number()?
            && self.cursor.peek() != Some('\'')
        {
            match (count, spaced) {
                // The rotation `x2`.
                (2, true) => {}
                (2, false) | (3, true) => {
                    let written = self.cursor.source.quote(sign..self.cursor.at);
                    let rotation = if count == 2 { "x2" } else { "x'" };
                    return Err(self.error(sign, format!(
                        "{written} is ambiguous: it is both a repeat and a rotation; write `(...){count}` or `(...) {rotation}`"
                    )));
                }
                _ => return Ok(Some(count)),
            }
        }
        self.cursor.at = start;
        Ok(None)
    }

    fn single_move(&mut self, start: usize) -> Result<()> {
        self.cursor.at = start;
        let known = self.moves.len();
        self.alphabet.read(&mut self.cursor, &mut self.moves)?;
        self.reserve((self.moves.len() - known).max(1), start)
    }
}
