//! A definition's moves as an alphabet of the notation.

use super::{
    layers::Layers,
    names::{self, MAX_NAME_BYTES, Names},
    origin::choices,
    sequence::Power,
    variants::Variant,
};
use crate::{
    Error, Result,
    notation::{self, Alphabet, Cursor, MAX_MOVES, Source},
};
use std::borrow::Cow;

/// The longest word that is cut into moves.
const LONGEST_UNSPACED: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub names: &'a Names,
    /// Asked for only where a word is none of the `names`, since they take a while to find.
    pub layers: &'a dyn Fn() -> &'a Layers,
    pub variant: Option<&'a Variant>,
    /// Whether the text defines or lists moves, and is no scramble. Each word is then one move, and brackets only group.
    pub is_strict: bool,
}

/// The text of some moves, without its noise.
pub(super) fn source(text: &str, names: &Names) -> Result<Source> {
    Source::new(text, "state", |label| label == "moves" && !names.has(label))
}

/// `word` without its count and prime.
fn stem(word: &str) -> &str {
    word.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '\'')
}

/// `symbols` as text. One that could be a move's name is written in `buffer`, which saves an allocation for each move.
fn text_of<'b>(symbols: &[char], buffer: &'b mut [u8; MAX_NAME_BYTES]) -> Cow<'b, str> {
    if symbols.len() > buffer.len() || !symbols.iter().all(char::is_ascii) {
        return Cow::Owned(symbols.iter().collect());
    }
    for (byte, &symbol) in buffer.iter_mut().zip(symbols) {
        *byte = symbol as u8;
    }
    String::from_utf8_lossy(&buffer[..symbols.len()])
}

impl Spelling<'_> {
    /// The moves of `text` written out, of which there may be `limit`.
    pub fn read_text(&self, text: &str, limit: usize) -> Result<Vec<Power>> {
        notation::read(&source(text, self.names)?, self, limit)
    }

    /// Adds what `word` comes to, if it is one move with its amount. Returns whether it is; if not, nothing is added.
    fn add_move(&self, word: &str, moves: &mut Vec<Power>) -> bool {
        let (stem, amount) = word.split_at(stem(word).len());
        let word = match self.variant.map(|variant| variant.own_name(stem)) {
            Some(None) => return false,
            Some(Some(own_name)) if own_name != stem => Cow::Owned([own_name, amount].concat()),
            _ => Cow::Borrowed(word),
        };
        if let Some(power) = self.names.power(&word) {
            moves.push(power);
            return true;
        }
        if let Some(block) = (self.layers)().block(stem, self.names) {
            let Some(count) = names::amount(amount) else { return false };
            for _ in 0..count.rem_euclid(block.order as i32) {
                moves.extend_from_slice(&block.moves);
            }
            return true;
        }
        self.in_usual_letters(&word).is_some_and(|usual| Self { variant: None, ..*self }.add_move(&usual, moves))
    }

    fn is_move(&self, word: &str) -> bool {
        self.add_move(word, &mut Vec::new())
    }

    /// `R'` for `Ri`, and `x` for `X`; `None` for any other kind of word.
    fn in_usual_letters(&self, word: &str) -> Option<String> {
        match word.strip_suffix('i') {
            Some(unprimed) if !self.names.has("i") => Some(format!("{unprimed}'")),
            _ if matches!(stem(word), "X" | "Y" | "Z") => Some(word.to_ascii_lowercase()),
            _ => None,
        }
    }

    /// Adds the moves of `word`, which is at the cursor and `length` symbols long, if it can be cut in just one way.
    fn add_unspaced(&self, cursor: &Cursor, word: &str, length: usize, moves: &mut Vec<Power>) -> Result<()> {
        match &self.cuts(word)[..] {
            [] => Err(self.not_a_move(cursor, word, length)),
            [cut] => {
                for part in cut {
                    self.add_move(part, moves);
                }
                Ok(())
            }
            [one, other, ..] => {
                let written = cursor.source.quote(cursor.at..cursor.at + length);
                let (one, other) = one.iter().zip(other).find(|(a, b)| a != b).unwrap_or((&"", &""));
                let cause = format!("{written} is ambiguous: a move in it may be `{one}` or `{other}`");
                Err(cursor.source.error(cursor.at, format!("{cause}; put a space between two moves")))
            }
        }
    }

    /// Up to two ways to cut `word` into moves. A count belongs to the move before it, so `R2U` is `R2 U`.
    fn cuts<'w>(&self, word: &'w str) -> Vec<Vec<&'w str>> {
        if self.is_strict || !word.is_ascii() || word.len() > LONGEST_UNSPACED {
            return Vec::new();
        }
        // For each place, the ways to cut what stands before it.
        let mut cuts = vec![Vec::<Vec<&str>>::new(); word.len() + 1];
        cuts[0].push(Vec::new());
        for start in 0..word.len() {
            for earlier in std::mem::take(&mut cuts[start]) {
                for end in start + 1..=word.len().min(start + MAX_NAME_BYTES) {
                    let next = &word[start..end];
                    let is_whole = !word[end..].starts_with(|symbol: char| symbol.is_ascii_digit());
                    // No one writes `UU` for `U2`, but stickers are written so.
                    let is_repeat = earlier.last() == Some(&next);
                    if cuts[end].len() < 2 && is_whole && !is_repeat && self.is_move(next) {
                        cuts[end].push([&earlier[..], &[next]].concat());
                    }
                }
            }
        }
        cuts.pop().unwrap_or_default()
    }

    fn not_a_move(&self, cursor: &Cursor, word: &str, length: usize) -> Error {
        let stem = stem(word);
        let is_move = |letter: char| self.names.has(letter.encode_utf8(&mut [0; 4]));
        let is_of_move = |symbol: char| is_move(symbol) || symbol.is_ascii_digit() || symbol == '\'';
        let remedy = if stem.is_empty() || self.names.has(stem) {
            format!("a count, of at most {MAX_MOVES}, or a prime goes straight after its move, once")
        } else if stem.starts_with(is_move) && stem.chars().all(is_of_move) {
            "put a space between two moves".to_owned()
        } else {
            choices(stem, "moves", self.names.iter())
        };
        let written = cursor.source.quote(cursor.at..cursor.at + length);
        cursor.source.error(cursor.at, format!("{written} is not a move; {remedy}"))
    }
}

impl Alphabet for Spelling<'_> {
    type Move = Power;

    /// Names may have any length, so a word is one move if it can be, and else several only if it can be in one way.
    fn read(&self, cursor: &mut Cursor, moves: &mut Vec<Power>) -> Result<()> {
        let length = cursor.word_length();
        let mut buffer = [0; MAX_NAME_BYTES];
        let word = text_of(&cursor.rest()[..length], &mut buffer);
        if !self.add_move(&word, moves) {
            self.add_unspaced(cursor, &word, length, moves)?;
        }
        cursor.at += length;
        Ok(())
    }

    fn inverse(power: Power) -> Power {
        power.inverse()
    }

    fn rotation(&self, face: char, count: u8) -> Option<Vec<Power>> {
        (self.layers)().rotation(&face.to_string()).map(|block| block.moves.repeat(count.into()))
    }

    fn has_bracketed_rotations(&self) -> bool {
        !self.is_strict
    }

    fn reserves(&self, word: &str) -> bool {
        self.names.has(word)
    }
}
