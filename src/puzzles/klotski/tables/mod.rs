//! The three kinds of table, their recipes, and what can be asked of them.

pub(super) mod automaton;
mod directory;
mod distances;
pub(super) mod family;
mod filter;
mod groups;
mod index;
mod layouts;
#[cfg(feature = "build")]
pub(super) mod packing;
mod proof;
pub(crate) mod recipe;
pub(super) mod seats;
pub(crate) mod stored;

pub use distances::Distances;
pub use filter::Filter;
pub use groups::Groups;
pub use index::Index;
pub use layouts::Layouts;
