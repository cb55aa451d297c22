//! Recipes of the cube: of face turns, and with moving centres.

pub(crate) mod faces;
pub(crate) mod moving;
mod pattern;
mod pieces;
pub(crate) mod presets;
