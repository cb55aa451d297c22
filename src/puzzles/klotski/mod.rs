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

#[cfg(feature = "build")]
pub(crate) mod build;
pub(crate) mod parse;
mod search;
mod state;
mod tables;

pub use parse::Form;
pub use search::{furthest, shortest_path, solve};
pub use state::{
    Block, Board, Case, CommonCode, Direction, Group, LAYOUTS, Lettered, Metric, Mix, Move, NamedLayout, Place,
    RawCode, Shape, ShortCode, Solution,
};
pub use tables::{Distances, Filter, Groups, Index, Layouts};

pub(crate) use tables::{
    family::FAMILY,
    recipe::{TableKind, Terms},
    twins::twins,
};
#[cfg(feature = "build")]
pub(crate) use {
    search::{path_to_goal, space},
    state::{board::Decoder, case::name_groups},
    tables::{automaton::automaton_bytes, packing::board_of_row, stored},
};
