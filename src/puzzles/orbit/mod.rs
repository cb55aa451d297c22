//! Tables of any permutation puzzle.
//!
//! A [`Definition`] gives a puzzle's *orbits* of *slots*, and its moves as [`Transformation`]s. A
//! [`Recipe`](crate::Recipe) picks some moves and a *pattern*, which says what pieces are alike and whose
//! orientation counts. Its [`Table`] holds each state's distance from that pattern.
//!
//! # From a recipe to an entry
//!
//! This recipe follows four edges of the Pyraminx. The other two are alike, so there are five *kinds*.
//!
//! ```toml
//! puzzle = "pyraminx"
//! ignore = ["CORNERS"]
//! pattern.EDGES = { pieces = [0, 1, 2, 3, 4, 4], orientationMod = [0, 0, 0, 0, 1, 1] }
//! ```
//!
//! The moves mix all six slots, so the compiler makes one *view* of them. It puts the two alike edges in
//! *group* 0, and the four others in group 1, with *labels* 0 to 3. After `R U`, each slot has this *tag*:
//!
//! | Slot | FL | FR | LR | DF | DL | DR | Rank | Goes to |
//! |---|---|---|---|---|---|---|---|---|
//! | Group | 1 | 1 | 1 | 0 | 0 | 1 | 12 of 15 | the row |
//! | Twist | 1 | 1 | 0 | | | 1 | 11 of 16 | `x` |
//! | Label | 3 | 2 | 0 | | | 1 | 22 of 24 | `y` |
//!
//! The groups are the *placing*, and the twists and the labels are two *fibers*. Groups and labels are
//! ranked from 0 in lexicographic order, and twists are digits with the first lowest. Each row has a
//! *tile* of 16 by 24 entries, so this state's is (12 × 16 + 11) × 24 + 22 = 4894, and it holds 2.
//!
//! Given the placing, a move changes each fiber without regard to the other. So it carries a whole tile
//! onto another, and the builder moves all 384 states at once.
//!
//! ```
//! # #[cfg(feature = "build")] {
//! use puzzlebase::{build::Builder, orbit::{Distance, Table}};
//!
//! # let recipe = r#"
//! # puzzle = "pyraminx"
//! # ignore = ["CORNERS"]
//! # pattern.EDGES = { pieces = [0, 1, 2, 3, 4, 4], orientationMod = [0, 0, 0, 0, 1, 1] }
//! # "#;
//! let table: Table = Builder::new().build_in_memory("four-edges", &recipe.parse()?)?.try_into()?;
//! assert_eq!(table.state_numbers(), 15 * 16 * 24);
//!
//! // With no symmetry, a state's number is its entry.
//! let (state, distance) = table.states(4894..4895, ..).next().unwrap()?;
//! assert_eq!(table.write(&state)?, table.write(&table.parse("R U")?)?);
//! assert_eq!(distance, Distance::Exact(2));
//! # }
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! `docs/architecture.md` has the glossary, and `docs/format-puzzles.md` every step.

#[cfg(feature = "build")]
pub(crate) mod build;
pub(crate) mod chain;
#[cfg(feature = "build")]
pub(crate) mod compile;
pub(crate) mod definition;
mod family;
#[cfg(feature = "build")]
pub(crate) mod growth;
pub(crate) mod holding;
pub(crate) mod index;
pub(crate) mod pattern;
pub(crate) mod position;
pub(crate) mod recipe;
pub(crate) mod symmetry;
pub(crate) mod table;
pub(crate) mod transformation;

pub(crate) use definition::MAX_DEFINITION_BYTES;
pub use definition::{Definition, Orbit};
pub(crate) use family::FAMILY;
pub(crate) use recipe::parts::PatternRecipe;
pub use table::space::{Permutations, Table};
pub use transformation::Transformation;

pub use crate::space::distance::Distance;
