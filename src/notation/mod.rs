//! Moves as people write them, for any puzzle.
//!
//! A [`Source`] takes the noise out of a text. [`read`] then writes out its groups, repeats,
//! commutators and conjugates, and asks the puzzle's [`Alphabet`] for each move.

mod attempt;
mod cursor;
mod reader;
mod source;

pub(crate) use attempt::Attempt;
pub(crate) use cursor::{Cursor, MAX_MOVES};
pub(crate) use reader::{Alphabet, read, read_niss};
pub(crate) use source::Source;
