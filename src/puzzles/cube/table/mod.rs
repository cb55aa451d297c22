//! Tables of face turns: the general engine, with an index that is specialised for [`Cube`](super::Cube).

#[cfg(feature = "build")]
pub(crate) mod classes;
mod complete;
mod index;
mod locator;
pub(crate) mod lookup;
mod oriented;
#[cfg(feature = "build")]
pub(crate) mod planner;
pub(crate) mod resident;
mod scheme;
#[cfg(all(test, feature = "build"))]
mod tests;
