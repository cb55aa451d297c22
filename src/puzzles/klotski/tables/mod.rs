//! The three kinds of table, their recipes, and what can be asked of them.

pub(super) mod automaton;
mod directory;
mod distances;
mod filter;
mod groups;
mod index;
pub(crate) mod pool;
mod proof;
mod recipe;
pub(super) mod seats;
pub(crate) mod stored;

pub use distances::Distances;
pub use filter::Filter;
pub use groups::Groups;
pub use index::Index;
pub(crate) use recipe::PRESETS;
pub use recipe::{Recipe, TableKind};
