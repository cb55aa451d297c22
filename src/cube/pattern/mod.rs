//! Pattern databases: how far a cube is from having some of its pieces right.

mod check;
mod decode;
pub(crate) mod encoding;
pub(crate) mod geometry;
pub(crate) mod index;
pub(crate) mod layout;
mod parse;
mod pieces;
pub(crate) mod presets;
pub(crate) mod recipe;
mod resident;
mod sample;
mod search;
mod table;

pub use encoding::{Distance, Location};
pub use recipe::Recipe;
pub use resident::Resident;
pub use table::Table;
