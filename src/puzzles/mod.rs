//! The families of puzzles.

pub mod cube;
pub mod klotski;
pub mod orbit;
