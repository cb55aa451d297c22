//! A permutation puzzle as a [`Space`](crate::Space). All but [`space`] serve the cube's own type of state too.

pub(crate) mod action;
pub(crate) mod indexed;
pub(crate) mod numbering;
#[cfg(feature = "build")]
pub(crate) mod packing;
mod paths;
pub(crate) mod space;
