//! Recipes of the cube. They are those of any permutation puzzle, with keys and a canonical text of their own.

mod dialect;
pub(crate) mod family;
pub(crate) mod pattern;
mod pieces;
mod presets;
pub(crate) mod turns;
