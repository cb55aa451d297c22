//! The table of a program's own [`Space`](crate::Space): one distance for each rank.

#[cfg(feature = "build")]
mod build;
#[cfg(feature = "build")]
mod distances;
mod recipe;
mod stored;

pub(crate) use recipe::FAMILY;
#[cfg(feature = "build")]
pub(crate) use recipe::recipe_of;
pub(crate) use stored::open;
