//! Sliding tiles: the 15-puzzle, and any other board of up to 36 cells.
//!
//! A [`Table`] holds the distances of a whole small board, or an *additive* one those of some tiles. That counts only the moves of
//! those tiles, so tables of different tiles add up to a bound for the whole board. [`solve::TileSolver`](crate::solve) searches with them.
//!
//! ```
//! # #[cfg(feature = "build")] {
//! use puzzlebase::{Distance, build::Builder, tiles::{Board, Table}};
//!
//! let recipe = "puzzle = '15-puzzle'\ntiles = [1, 2, 5, 6]".parse()?;
//! let table: Table = Builder::new().build_in_memory("corner", &recipe)?.try_into()?;
//! let board: Board = "6 15 11 0 / 8 3 7 9 / 10 2 1 5 / 13 4 12 14".parse()?;
//! assert_eq!(table.lookup(&board)?, Distance::Exact(12));
//! # }
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! The *cells* of a board count from 0, row by row. A *set* of them is a bit mask.

mod board;
#[cfg(feature = "build")]
mod build;
mod draw;
mod family;
mod grid;
mod index;
#[cfg(feature = "input")]
pub(crate) mod lines;
mod parse;
mod play;
mod recipe;
#[cfg(feature = "build")]
pub(crate) mod solver;
mod sweep;
mod table;

pub use board::{Board, Metric};
pub(crate) use family::FAMILY;
#[cfg(feature = "build")]
pub(crate) use recipe::Terms;
#[cfg(feature = "build")]
pub use solver::request::{Outcome, Request};
pub(crate) use table::space::open;
pub use table::{
    bound::Bound,
    space::{Boards, Slide, Table},
};
