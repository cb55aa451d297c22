//! What a table holds: a puzzle, a goal and some moves.
//!
//! [`parse`] reads a [`draft`] from TOML, and `finish` makes the [`parts`] of a recipe from that.

#[cfg(feature = "build")]
mod attempt;
#[cfg(feature = "build")]
mod automorphisms;
pub(crate) mod canonical;
pub(crate) mod costs;
pub(crate) mod draft;
#[cfg(feature = "build")]
mod effects;
mod finish;
#[cfg(feature = "build")]
pub(crate) mod free;
pub(crate) mod goals;
pub(crate) mod metric;
pub(crate) mod moves;
pub(crate) mod named;
pub(crate) mod parse;
pub(crate) mod parts;
pub(crate) mod pieces;
pub(crate) mod states;
pub(crate) mod storage;
