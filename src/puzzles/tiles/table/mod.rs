//! An open table of sliding tiles.

pub(super) mod bound;
#[cfg(feature = "build")]
mod packing;
pub(super) mod space;
