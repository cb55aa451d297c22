//! The Rubik's cube: its stickers, pieces and moves, and pattern databases over them.
//!
//! [`Faces`] is the cube as it looks, and takes all 54 [`Move`]s. [`Cube`] is a checked cube with
//! fixed centres, which takes the 18 face [`Turn`]s; tables and solvers work on it.
//!
//! ```
//! use puzzlebase::cube::{Cube, Faces, Turn};
//!
//! let faces = Faces::SOLVED.moved(Turn::R.into());
//! let cube = Cube::try_from(faces)?;
//! assert_eq!(cube.turned(Turn::RPrime), Cube::SOLVED);
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod arrays;
mod check;
pub(crate) mod colours;
pub(crate) mod definition;
mod draw;
pub(crate) mod faces;
mod forms;
mod geometry;
mod moves;
mod orbits;
pub(crate) mod parse;
pub(crate) mod pieces;
pub(crate) mod recipe;
mod rotation;
mod slices;
mod symmetry;
pub(crate) mod table;
mod turn;

#[cfg(feature = "build")]
pub(crate) use definition::colour;
pub use faces::Faces;
pub use moves::{Move, Sequence};
pub use parse::Form;
pub use pieces::Cube;
pub(crate) use recipe::family::FAMILY;
pub use rotation::Rotation;
pub use table::space::{Cubes, Resident, Table};
pub use turn::{Face, Metric, Turn};

pub use crate::{
    recipe::handle::Recipe,
    space::{distance::Distance, encoding::Location},
};
