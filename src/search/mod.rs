//! Solutions for any goal by any moves, on any permutation puzzle.
//!
//! A goal is a recipe, whose table need not fit anywhere. A [`Search`] answers a [`Request`] with an [`Outcome`]. It
//! tries each length in turn (IDA*), and cuts off a path once a pruning table shows that it cannot end in time. If the
//! goal's own table is small, that is the one. Otherwise the search makes tables of *parts* of the goal, which follow
//! only some pieces: small ones first, and larger ones when the work so far shows that they will pay.
//!
//! ```
//! use puzzlebase::{
//!     Control,
//!     catalog::Catalog,
//!     search::{self, Request, Search},
//! };
//!
//! let request = Request {
//!     moves: Some("R,U,F".into()),
//!     before: Some("U".into()),
//!     after: Some("U".into()),
//!     all: true,
//!     ..Request::default()
//! };
//! let goal = search::goal(&Catalog::new("tables"), "cube")?;
//! // With no folder, the tables stay in memory.
//! let mut search = Search::new(&[goal], None, &request)?;
//! let outcome = search.run("U R U2 R' U' R U' R' U2", &request, &Control::new())?;
//! assert_eq!(outcome.length, Some(7));
//! assert_eq!(outcome.solutions[0].moves, "R U R' U R U2 R'");
//! assert_eq!(outcome.solutions[0].to_string(), "U2 R U R' U R U2 R' U'");
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! A solution never passes through the goal, in any order of its commuting moves, and is listed in one
//! such order. The list is the same whatever the tables and the threads.

mod aim;
mod course;
mod deepening;
mod descent;
mod filter;
mod forecast;
mod goal;
mod holds;
mod iteration;
pub(crate) mod kinds;
mod line;
mod outcome;
pub(crate) mod placer;
mod pruning;
mod reach;
mod request;
mod rules;
mod searcher;
mod setting;
mod starts;
mod steps;
mod tables;
mod tracks;

pub use forecast::Forecast;
pub use goal::{cube, goal, is_cube};
pub use outcome::{Hold, Outcome, Solution};
pub use request::Request;
pub use searcher::Search;
