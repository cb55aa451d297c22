//! Compiles any recipe to a graph for the sweep.
//!
//! | Step | File | Makes |
//! |---|---|---|
//! | 1 | [`region`] | The slots that the moves keep together, and the kinds of piece in them |
//! | 2 | [`grouping`], [`candidate`] | Guesses at a layout, each with a modelled cost |
//! | 3 | [`survey`] | What the moves really reach in the best guesses |
//! | 4 | [`planner`] | The layout |
//! | 5 | [`graph`] | What each move does to a tile |
//! | 6 | [`paint`] | Entries, from the levels of the search |
//!
//! Steps 1 to 4 decide a file's bytes, so they depend on the recipe alone, never on the machine.
//!
//! A layout is *tiled* where the fibers make wide tiles. A small region can be a fiber whole, and overlays can make tiles of a single
//! untwisted region, at the cost of unused entries. Otherwise it is *flat*, with every arrangement ranked, and is searched state
//! by state, by [`coordinate_moves`] or in [`chunks`]. Where the moves reach only a small share of the arrangements, it is *chained* if the pieces all differ, and
//! else *listed*, with a binary search for a lookup. Any of these may be about a smaller puzzle, which [`gluing`] makes.

pub(crate) mod candidate;
mod chunk_moves;
mod chunks;
pub(crate) mod compiled;
mod coordinate_moves;
mod coset_moves;
pub(crate) mod count;
mod gluing;
pub(crate) mod graph;
pub(crate) mod grouping;
mod intern;
mod links;
mod motion;
pub(crate) mod paint;
mod placings;
pub(crate) mod planner;
mod reached;
pub(crate) mod region;
mod scatter;
pub(crate) mod survey;
mod values;
