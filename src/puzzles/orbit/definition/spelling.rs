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

impl Spelling<'_> {
    /// The moves of `text` written out, of which there may be `limit`.
    pub fn read_text(&self, text: &str, limit: usize) -> Result<Vec<Power>> {
        notation::read(&source(text, self.names)?, self, limit)
    }

    /// What `word` comes to, if it is one move with its amount.
    fn one_move(&self, word: &str) -> Option<Vec<Power>> {
        let (stem, amount) = word.split_at(stem(word).len());
        let renamed;
        let word = match self.variant {
            Some(variant) => {
                renamed = format!("{}{amount}", variant.own_name(stem)?);
                &renamed
            }
            None => word,
        };
        if let Some(power) = self.names.power(word) {
            return Some(vec![power]);
        }
        let Some(block) = (self.layers)().block(stem, self.names) else { return self.in_other_letters(word) };
        Some(block.moves.repeat(names::amount(amount)?.rem_euclid(block.order as i32) as usize))
    }

    /// `Ri` for `R'`, and `X` for `x`.
    fn in_other_letters(&self, word: &str) -> Option<Vec<Power>> {
        let usual = match word.strip_suffix('i') {
            Some(unprimed) if !self.names.has("i") => format!("{unprimed}'"),
            _ if matches!(stem(word), "X" | "Y" | "Z") => word.to_ascii_lowercase(),
            _ => return None,
        };
        Self { variant: None, ..*self }.one_move(&usual)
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
                    if cuts[end].len() < 2 && is_whole && !is_repeat && self.one_move(next).is_some() {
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
        let remedy = if stem.is_empty() || self.names.has(stem) {
            format!("a count, of at most {MAX_MOVES}, or a prime goes straight after its move, once")
        } else if stem.starts_with(is_move) && stem.chars().all(|it| is_move(it) || it.is_ascii_digit() || it == '\'') {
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
        let symbols = cursor.rest();
        let ends_word =
            |symbol: &char| matches!(symbol, ' ' | '\n' | ',' | ';' | ':' | '.' | '(' | ')' | '[' | ']' | '{' | '}');
        let length = symbols.iter().position(ends_word).unwrap_or(symbols.len());
        let word: String = symbols[..length].iter().collect();
        match self.one_move(&word) {
            Some(powers) => moves.extend(powers),
            None => match &self.cuts(&word)[..] {
                [] => return Err(self.not_a_move(cursor, &word, length)),
                [cut] => moves.extend(cut.iter().filter_map(|word| self.one_move(word)).flatten()),
                [one, other, ..] => {
                    let written = cursor.source.quote(cursor.at..cursor.at + length);
                    let (one, other) = one.iter().zip(other).find(|(a, b)| a != b).unwrap_or((&"", &""));
                    let cause = format!("{written} is ambiguous: a move in it may be `{one}` or `{other}`");
                    return Err(cursor.source.error(cursor.at, format!("{cause}; put a space between two moves")));
                }
            },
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
