//! The three kinds of table, their recipes, and what can be asked of them.

pub(super) mod automaton;
pub(super) mod census;
mod directory;
mod distances;
pub(super) mod family;
mod filter;
pub(super) mod group_list;
pub(super) mod groups;
mod index;
mod layouts;
#[cfg(feature = "build")]
pub(super) mod packing;
mod proof;
pub(crate) mod recipe;
mod seats;
pub(crate) mod stored;
pub(super) mod strays;
pub(super) mod twins;

pub use distances::Distances;
pub use filter::Filter;
pub use groups::Groups;
pub use index::Index;
pub use layouts::Layouts;
