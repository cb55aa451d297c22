//! Precomputed puzzle state spaces.

mod arch;
mod error;
mod keys;
mod random;
mod rank;
mod text;

mod store;

pub mod cube;
pub mod klotski;

pub mod catalog;
#[cfg(feature = "input")]
pub mod input;
pub mod solve;

#[cfg(feature = "build")]
pub mod build;

pub use error::{Error, ErrorKind, Result};
