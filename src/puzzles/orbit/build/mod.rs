//! Runs the search of any permutation puzzle's compiled recipe, the cube's included.

pub(crate) mod forecast;
mod levels;
pub(crate) mod task;
