//! Precomputed puzzle state spaces: every Klotski layout with its rank, distances and group, pattern databases for the Rubik's
//! cube and any other permutation puzzle, and any [`Space`] of your own. Tables are checksummed, memory-mapped files, and a lookup
//! takes constant time.
//!
//! A [`Recipe`] says what a table holds, and a [`Catalog`](catalog::Catalog) is a folder of tables. It gives any of them with its
//! states and moves as text. Behind that is a [`Table`] on the puzzle's own types, for a solver's inner loop.
//!
//! ```
//! # #[cfg(feature = "build")] {
//! use puzzlebase::{Distance, catalog::Catalog, cube::{self, Cube, Turn}};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let table = Catalog::new(folder.path()).get_or_build("cube-eoline")?;
//! assert_eq!(table.lookup(&table.parse("D' U B", None)?)?, Distance::Exact(2));
//!
//! let typed: &cube::Table = table.downcast().unwrap();
//! assert_eq!(typed.best_moves(&Cube::from(Turn::F))?, [Turn::FPrime]);
//! # }
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! | Module | For |
//! |---|---|
//! | [`catalog`] | Finding and opening tables, by name, recipe or path |
//! | [`klotski`], [`cube`], [`tiles`] | Each puzzle's states, moves and tables |
//! | [`orbit`] | The same for any permutation puzzle, from its definition |
//! | [`solve`] | The optimal and the two-phase cube solver, and that of sliding tiles |
//! | `build` | Generating tables (feature `build`) |
//! | `search` | Solutions for any goal by any moves, with tables made for the job (feature `build`) |
//! | `play` | Scoring an attempt; scrambles; the cases of a set; levels for a game (feature `build`) |
//! | `arrays` | Samples, children, best moves and classes by the array (feature `build`) |
//! | `input` | Reading states from text, CSV and JSON files (feature `input`) |
//!
//! The feature `compress` adds packing and the reading of zstd, and `parallel` the use of every core. All four are on by default; with none, the
//! library only reads.

/// Runs the manual's Rust among the tests.
#[cfg(all(doctest, feature = "build"))]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

mod bit_sets;
mod control;
mod error;
mod keys;
mod notation;
mod random;
mod rank;
mod simd;
mod sort;
mod sys;
mod text;

mod store;
#[cfg(feature = "build")]
mod sweep;

mod space;

#[cfg(feature = "build")]
mod job;
mod table;

mod recipe;

mod puzzles;

pub mod catalog;
#[cfg(feature = "input")]
pub mod input;
pub mod solve;

#[cfg(feature = "build")]
pub mod arrays;
#[cfg(feature = "build")]
pub mod build;
#[cfg(feature = "build")]
pub mod play;
#[cfg(feature = "build")]
pub mod search;

pub use control::{Control, Progress, Stop};
pub use error::{Error, ErrorKind, Remedy, Result};
pub use puzzles::{cube, klotski, orbit, tiles};
pub use recipe::handle::Recipe;
pub use space::{distance::Distance, encoding::Location, states::Space};
/// The store's care with files, for `puzzlebase-export`. No part of the interface.
#[cfg(any(feature = "build", feature = "compress"))]
#[doc(hidden)]
pub use store::{
    claim::{Claim, remove_litter},
    staged::sync_folder,
};
pub use sys::pool::with_threads;
pub use table::{open::Table, resident::Resident};
