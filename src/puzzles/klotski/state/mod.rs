//! One layout: its codes, its blocks, its moves and its pictures. Nothing here needs a table.

mod block;
pub(super) mod board;
pub(super) mod case;
pub(super) mod cells;
mod common_code;
mod labels;
mod lettered;
pub(super) mod moves;
mod names;
mod place;
mod play;
mod raw_code;
pub(super) mod short_code;
mod solution;
mod svg;

pub use block::{Block, Mix, Shape};
pub use board::Board;
pub use case::{Case, Group};
pub use common_code::CommonCode;
pub use lettered::Lettered;
pub use moves::{Direction, Metric, Move};
pub use names::NamedLayout;
pub use place::Place;
pub use raw_code::RawCode;
pub use short_code::{LAYOUTS, ShortCode};
pub use solution::Solution;
