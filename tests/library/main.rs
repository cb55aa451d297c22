//! The library through its public interface. It is one binary, so that it is linked once and its tests share their tables.

#[cfg(feature = "build")]
mod arrays;
mod common;
mod cube;
mod definitions;
mod golden;
#[cfg(feature = "build")]
mod groups;
#[cfg(feature = "input")]
mod input;
mod klotski;
#[cfg(feature = "build")]
mod patterns;
#[cfg(feature = "build")]
mod play;
#[cfg(feature = "build")]
mod puzzles;
#[cfg(feature = "build")]
mod solve;
#[cfg(feature = "build")]
mod spaces;
mod store;
#[cfg(feature = "build")]
mod tiles;
