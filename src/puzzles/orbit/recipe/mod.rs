//! What a table holds: a puzzle, a goal and some moves.

#[cfg(feature = "build")]
mod effects;
pub(crate) mod goals;
pub(crate) mod moves;
pub(crate) mod parse;
pub(crate) mod parts;
pub(crate) mod pieces;
pub(crate) mod states;
pub(crate) mod storage;
