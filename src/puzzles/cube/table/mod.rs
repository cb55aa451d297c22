//! Tables of face turns, whose states are [`Cube`](super::Cube)s and whose index is vector code.

#[cfg(feature = "build")]
mod classes;
mod complete;
pub(super) mod fit;
mod index;
mod locator;
pub(super) mod old_scheme;
mod oriented;
#[cfg(feature = "build")]
pub(super) mod packing;
pub(crate) mod space;
#[cfg(all(test, feature = "build"))]
mod tests;
