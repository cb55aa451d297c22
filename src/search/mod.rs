//! Ways to any goal by any moves, on any permutation puzzle.
//!
//! A [`Goal`] is a recipe, whose table need not fit anywhere. A [`Search`] tries each length in turn, and
//! cuts off a way once a table shows that it cannot end in time. If the goal's own table is small, that
//! is the one. Otherwise the search makes tables of *parts* of the goal, which follow only some pieces:
//! small ones first, and larger ones when the work so far shows that they will pay.
//!
//! ```
//! use puzzlebase::search::{Goal, Options, Search, Tables};
//!
//! let goal = Goal::cube().moves("R,U,F").before("U").after("U");
//! let mut search = Search::new(&goal, Tables::in_memory())?;
//! let (solutions, outcome) = search.run("U R U2 R' U' R U' R' U2", None, &Options::new().all(true))?;
//! assert_eq!(outcome.length, Some(7));
//! assert_eq!(solutions[0].moves, "R U R' U R U2 R'");
//! assert_eq!(solutions[0].to_string(), "U2 R U R' U R U2 R' U'");
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! A solution never passes through the goal, in any order of its commuting moves, and is listed in one
//! such order. The list is the same whatever the tables and the threads.

mod aim;
mod course;
mod forecast;
mod goal;
mod holds;
mod judge;
mod kinds;
mod level;
mod line;
mod options;
mod outcome;
mod reach;
mod rules;
mod searcher;
mod setting;
mod space;
mod starts;
mod steps;
mod tables;
mod tracks;

pub use forecast::Forecast;
pub use goal::Goal;
pub use line::Line;
pub use options::Options;
pub use outcome::{Hold, Outcome, Solution};
pub use searcher::Search;
pub use steps::Steps;
pub use tables::ladder::Tables;
