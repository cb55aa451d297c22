//! Precomputed puzzle state spaces: every Klotski layout with its rank, distances and group, and
//! pattern databases for the Rubik's cube and any other permutation puzzle. Tables are checksummed,
//! memory-mapped files, and a lookup takes constant time.
//!
//! | Module | For |
//! |---|---|
//! | [`catalog`] | Finding and opening tables, by name, recipe or path |
//! | [`klotski`], [`cube`] | Each puzzle's states, moves and tables |
//! | [`orbit`] | The same for any permutation puzzle, from its definition |
//! | [`solve`] | The optimal and the two-phase cube solver |
//! | `build` | Generating tables (feature `build`) |
//! | `search` | Ways to any goal by any moves, with tables made for the job (feature `build`) |
//! | `arrays` | Samples, children, best moves and classes by the array (feature `build`) |
//! | `input` | Reading states from text, CSV and JSON files (feature `input`) |
//!
//! The feature `compress` adds packed tables, and `parallel` the use of every core. All four are on
//! by default; with none, the library only reads.
//!
//! ```
//! # #[cfg(feature = "build")] {
//! use puzzlebase::{build::Builder, catalog::Catalog, cube::{Cube, Distance, Table}};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let catalog = Catalog::new(folder.path());
//! Builder::new().build(&catalog.resolve("cube-eoline")?)?;
//!
//! let table: Table = catalog.open("cube-eoline")?;
//! let cube: Cube = "D' U B".parse()?;
//! assert_eq!(table.lookup(&cube)?, Distance::Exact(2));
//! # }
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod control;
mod error;
mod keys;
mod notation;
mod random;
mod rank;
mod simd;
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
pub mod search;

pub use control::{Control, Progress, Stop};
pub use error::{Error, ErrorKind, Remedy, Result};
pub use puzzles::{cube, klotski, orbit};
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
