//! Breadth-first search, hundreds of states an instruction. It knows no puzzle.
//!
//! The usual generator decodes one state, makes a move, encodes the result and waits for a cache miss. This
//! one moves whole matrices of states, and its reads stream.
//!
//! A state is a *row* and a cell `(x, y)` of that row's *tile*. The puzzle's adapter chooses these
//! so that a move carries a whole tile onto one other tile, and reorders `x` and `y` each by itself.
//! The states at one depth are then a bit matrix for each row, and the next depth is
//!
//! ```text
//! next[row] = (OR over moves of reordered(now[row after the move])) AND NOT seen[row]
//! ```
//!
//! Reordering `x` is free: load the tile's lines in another order. Reordering `y` would move single bits,
//! so the kernel [transposes](crate::simd::transpose) the tile on its way through the registers, and ORs each
//! `y` into its new place as whole bytes. One more transposition brings the union back.
//!
//! Each row pulls from its neighbours and is written by one owner, so there are no atomics and the
//! result does not depend on the schedule. A symmetry only reorders `x` and `y` too, and since rows pull,
//! a class that is its own image needs no special case.
//!
//! [`memory`] and [`disk`] are two schedules of one [`step`]. Both tell their control how many of the graph's
//! rows a stage has done. Where the moves keep no tiles together, each level is first [`scattered`] state by state.
//!
//! # Work that is skipped
//!
//! - A tile with few states is a list of cells, moved one by one within the cache.
//! - A row whose states have all been found is not searched again.
//! - The last level of a table of bounds is never stored: each row goes to the file as it is found. In a folded
//!   table it is gathered in a narrowed tile, which fits the first-level cache.
//! - Where even the level before is too large, it is [`pushed`] into that one.
//! - A deep search merges its old levels into [`planes`], and uses their memory again. One that is only [`counting`] forgets them.

mod counting;
pub(crate) mod disk;
mod graph;
pub(crate) mod memory;
pub(crate) mod planes;
pub(crate) mod pushed;
mod scattered;
mod shelf;
mod sink;
mod step;
mod tile;
mod unions;

pub(crate) use crate::simd::transpose::Matrix;
pub(crate) use counting::counting_levels;
pub(crate) use graph::{Batch, Graph, Order, Reorder, Scatter, Steps};
pub(crate) use sink::{RowStates, Sink};
pub(crate) use tile::{Cell, TILE_ALIGNMENT, Tile, halved, longest_list};
