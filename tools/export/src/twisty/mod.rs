//! The states of the cube or of any other permutation puzzle as rows.

pub mod fields;
mod selection;
mod states;

pub use states::States;
