//! A place in a text, and the numbers and primes that every notation has.

use super::source::Source;
use crate::{Error, Result};

/// The most moves in a text, with repeats written out, and so the highest count.
pub(crate) const MAX_MOVES: usize = 1_000_000;

pub(crate) struct Cursor<'a> {
    pub source: &'a Source,
    /// An index into the source's symbols.
    pub at: usize,
}

impl Cursor<'_> {
    pub fn rest(&self) -> &[char] {
        &self.source.symbols[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().first().copied()
    }

    /// How many symbols there are before the next space, punctuation or bracket.
    pub fn word_length(&self) -> usize {
        let ends_word =
            |symbol: &char| matches!(symbol, ' ' | '\n' | ',' | ';' | ':' | '.' | '(' | ')' | '[' | ']' | '{' | '}');
        self.rest().iter().position(ends_word).unwrap_or(self.rest().len())
    }

    #[inline]
    pub fn take(&mut self, any_of: &str) -> bool {
        let found = self.peek().is_some_and(|symbol| any_of.bytes().any(|byte| char::from(byte) == symbol));
        self.at += usize::from(found);
        found
    }

    pub fn take_spaces(&mut self) -> bool {
        let start = self.at;
        while self.take(" ") {}
        self.at > start
    }

    /// Takes the digits at the cursor; `None` if there are none. A number over [`MAX_MOVES`] is refused.
    pub fn number(&mut self) -> Result<Option<usize>> {
        let start = self.at;
        while self.take("0123456789") {}
        if self.at == start {
            return Ok(None);
        }
        let mut number = 0;
        for &digit in &self.source.symbols[start..self.at] {
            number = 10 * number + usize::from(digit as u8 - b'0');
            if number > MAX_MOVES {
                return Err(self.too_many(start, MAX_MOVES));
            }
        }
        Ok(Some(number))
    }

    /// Takes a count and one of the `primes`, each optional, in either order. Returns the count, which is 1 if there is
    /// none, and whether there is a prime.
    pub fn amount(&mut self, primes: &str) -> Result<(usize, bool)> {
        let primed_first = self.take(primes);
        let count = self.number()?.unwrap_or(1);
        Ok((count, primed_first || self.take(primes)))
    }

    pub fn too_many(&self, at: usize, limit: usize) -> Error {
        self.source.error(at, format!("too many moves: the limit is {limit}, with repeats written out"))
    }
}
