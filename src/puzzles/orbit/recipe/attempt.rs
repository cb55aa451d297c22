//! Making the moves of an attempt, and counting them as a recipe does.
//!
//! A scramble is read generously, so that `RU` is two moves. An attempt may be any text, so here each word must be one move.
//!
//! A rotation is free, and only changes what the later moves are called: the goal stays on the same pieces. A move that the recipe lacks
//! is legal if it is one of the recipe's moves and a rotation, as the cube's `r` is, or two that commute and a rotation, as `M` is.

use rustc_hash::FxHashMap;

use super::parts::PatternRecipe;
use crate::{
    Error, Result,
    notation::{self, Alphabet, Attempt, Cursor, MAX_MOVES, Source},
    orbit::{
        Transformation,
        position::{Position, Tips},
    },
    text::{invalid, printable},
};

/// A word of the text, which may be no move.
#[derive(Clone, Copy)]
struct Word {
    start: usize,
    length: usize,
    is_inverse: bool,
}

/// Takes any word for a move, so that the moves before a bad one can be made.
struct Words {
    /// The names of the recipe's moves that are sequences, such as `(R U R')2`.
    sequences: Vec<Vec<char>>,
}

impl Words {
    /// The length of the move in brackets at the cursor, if there is one: a sequence, or the older form of a rotation, `[r]`.
    fn bracketed(&self, cursor: &Cursor) -> Option<usize> {
        let sequence = self.sequences.iter().filter(|name| cursor.rest().starts_with(name)).map(Vec::len).max();
        let inside = Cursor { at: cursor.at + 1, ..*cursor }.word_length();
        let is_rotation = cursor.peek() == Some('[') && inside > 0 && cursor.rest().get(inside + 1) == Some(&']');
        let length = sequence.or(is_rotation.then_some(inside + 2))?;
        Some(length + Cursor { at: cursor.at + length, ..*cursor }.word_length())
    }
}

impl Alphabet for Words {
    type Move = Word;

    fn read(&self, cursor: &mut Cursor, words: &mut Vec<Word>) -> Result<()> {
        let length = self.bracketed(cursor).unwrap_or_else(|| cursor.word_length());
        words.push(Word { start: cursor.at, length, is_inverse: false });
        cursor.at += length;
        Ok(())
    }

    fn inverse(word: Word) -> Word {
        Word { is_inverse: !word.is_inverse, ..word }
    }

    fn rotation(&self, _: char, _: u8) -> Option<Vec<Word>> {
        None
    }

    fn has_move_in_brackets(&self, cursor: &Cursor) -> bool {
        self.bracketed(cursor).is_some()
    }
}

/// A written move as the recipe makes it.
#[derive(Clone)]
struct Made {
    /// What the recipe's moves do.
    effect: Transformation,
    cost: usize,
    /// The rotation that follows them.
    rotation: Transformation,
}

impl PatternRecipe {
    /// Makes the moves as far as they are legal. The puzzle stays held as it is at the start.
    pub(crate) fn attempt(&self, start: Position, moves: &str) -> Attempt<Position> {
        let (words, mut last_fault) = match Source::new(moves, "attempt", |_| false) {
            Ok(source) => self.words(&source),
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let mut words = words.into_iter();
        let mut hold = self.definition().identity();
        let mut known = FxHashMap::default();
        Attempt::new(start, |position| {
            let Some((word, is_inverse)) = words.next() else { return last_fault.take().map(Err) };
            let made = self.read_move(&word, is_inverse).and_then(|written| {
                let effect = written.state.conjugate(&hold.inverse());
                let made = known.entry(effect).or_insert_with_key(|effect| self.made(effect)).as_ref();
                let Made { effect, cost, rotation } = made.ok_or_else(|| self.not_allowed(&word, is_inverse))?;
                let moved = position.after(effect);
                hold = rotation * &hold;
                let tips = moved.tips.clone().and(&written.tips.after(&hold.inverse()));
                Ok((Position { tips, ..moved }, *cost))
            });
            Some(made)
        })
    }

    /// The words with all groups written out, each with whether it is to be undone. If the brackets are at fault, it is the words before
    /// the first bracket, and that fault.
    fn words(&self, source: &Source) -> (Vec<(String, bool)>, Option<Error>) {
        let sequences = self.moves().filter(|name| name.starts_with(['(', '['])).map(|name| name.chars().collect());
        let alphabet = Words { sequences: sequences.collect() };
        let (words, fault) = match notation::read(source, &alphabet, MAX_MOVES) {
            Ok(words) => (words, None),
            Err(fault) => {
                let symbols =
                    source.symbols.iter().copied().take_while(|&symbol| !"()[]{}:".contains(symbol)).collect();
                (
                    notation::read(&Source { symbols, label: None }, &alphabet, MAX_MOVES).unwrap_or_default(),
                    Some(fault),
                )
            }
        };
        let spelled = |word: Word| (source.string(word.start..word.start + word.length), word.is_inverse);
        (words.into_iter().map(spelled).collect(), fault)
    }

    /// What a word does to the solved puzzle.
    fn read_move(&self, word: &str, is_inverse: bool) -> Result<Position> {
        let no_move = |_| invalid(format!("`{}` is not a move; write one move in each word", printable(word)));
        let position = match self.terms().dialect {
            Some(dialect) if self.moves().any(|name| name == word) => {
                Position::whole(dialect.read(word, Some("moves"))?)
            }
            Some(dialect) => Position::whole(dialect.read_move(word).map_err(no_move)?),
            None => {
                let effect = self.definition().effect(word).map_err(no_move)?;
                // Only the reader of scrambles knows the tips, which move nothing else.
                if effect.is_identity() { self.read_position(word, Some("moves"))? } else { Position::whole(effect) }
            }
        };
        if !is_inverse {
            return Ok(position);
        }
        Ok(Position { tips: Tips::default().relative_to(&position.tips), ..Position::whole(position.state.inverse()) })
    }

    /// The cheapest of the ways in which the recipe's moves and a rotation have this effect, if there is any.
    fn made(&self, effect: &Transformation) -> Option<Made> {
        let moves = &self.terms().moves;
        let made = |steps: &[usize], rotation: &Transformation| Made {
            effect: moves.after(&self.definition().identity(), steps),
            cost: moves.length(steps),
            rotation: rotation.clone(),
        };
        if let Some(step) = moves.find(effect) {
            return Some(made(&[step], &self.definition().identity()));
        }
        let mut ways = Vec::new();
        for (_, rotation) in self.definition().holds() {
            let rest = effect * &rotation.inverse();
            if rest.is_identity() {
                return Some(made(&[], rotation));
            }
            ways.extend(moves.find(&rest).map(|step| made(&[step], rotation)));
            for first in 0..moves.all().len() {
                let second = moves.find(&(moves.undoing(first) * &rest));
                let is_apart = |&second: &usize| moves.commute(first, second) && !moves.family(first).contains(&second);
                ways.extend(second.filter(is_apart).map(|second| made(&[first, second], rotation)));
            }
        }
        ways.into_iter().min_by_key(|way| way.cost)
    }

    fn not_allowed(&self, word: &str, is_inverse: bool) -> Error {
        let undone = if is_inverse { "the inverse of " } else { "" };
        let own = self.terms().moves.base_names().join(" ");
        invalid(format!("{undone}`{}` is not among this goal's moves, which are {}", printable(word), printable(&own)))
    }
}
