//! Klotski (Huarong Dao): sliding blocks on a board 4 wide and 5 high.
//!
//! A layout has one 2x2 block, at least two empty cells and any mix of flat, upright and single
//! blocks. It is written as a [`CommonCode`], a [`ShortCode`], a [`RawCode`] or a [`Board`].
//!
//! | Table | Answers |
//! |---|---|
//! | [`Index`] | rank and unrank; reads a layout from any text; also works without a file |
//! | [`Distances`] | how far a layout is from the goal, the best moves, a shortest solution |
//! | [`Groups`] | which layouts reach each other, and each layout's [`Case`] |
//!
//! ```
//! use puzzlebase::klotski::{Index, Metric, shortest_path};
//!
//! let index = Index::in_memory();
//! let classic = index.parse("abbc/abbc/deef/dghf/i..j", None)?;
//! assert_eq!(index.rank(classic).to_string(), "4WVE1");
//!
//! let opened = index.parse("abbc/abbc/deef/d..f/ighj", None)?;
//! let way = shortest_path(classic, opened, Metric::Steps).expect("they are in one group");
//! assert_eq!(way.len(), 2);
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod automaton;
mod block;
mod board;
mod case;
mod common_code;
mod directory;
mod distances;
mod filter;
mod groups;
mod index;
mod lettered;
mod moves;
mod names;
pub(crate) mod parse;
mod proof;
mod raw_code;
mod recipe;
mod search;
mod short_code;
mod solution;
pub(crate) mod space;
pub(crate) mod stored;
mod svg;

pub use block::{Block, Mix, Shape};
pub use board::Board;
pub use case::{Case, Group};
pub use common_code::CommonCode;
pub use distances::Distances;
pub use filter::Filter;
pub use groups::Groups;
pub use index::Index;
pub use lettered::Lettered;
pub use moves::{Direction, Metric, Move};
pub use names::NamedLayout;
pub use parse::Form;
pub use raw_code::RawCode;
pub(crate) use recipe::PRESETS;
pub use recipe::{Place, Recipe, TableKind};
pub use search::{Furthest, furthest, shortest_path};
pub use short_code::ShortCode;
pub use solution::Solution;
#[cfg(feature = "build")]
pub(crate) use {automaton::automaton_bytes, board::Decoder, case::name_groups, groups::GroupList};

/// How many valid layouts there are.
pub const LAYOUTS: u32 = 29_334_498;
