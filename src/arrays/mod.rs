//! States by the array, for training data. Every call uses every core, and gives the same on any number.
//!
//! An array is a flat slice of *rows*, one for each state:
//!
//! | Puzzle | [`Number`] | [Shape](Arrays::shape) of a row | It holds |
//! |---|---|---|---|
//! | The cube | `u32` | 6 | The packed [faces](crate::cube::Faces) |
//! | Klotski | `u64` | none | The [CommonCode](crate::klotski::CommonCode) |
//! | Sliding tiles | `u8` | cells | The number in each |
//! | Any other | `u8` | 2 x slots | Each slot's piece, numbered within its orbit; then each slot's twist |
//!
//! ```
//! use puzzlebase::{arrays::Arrays, build::Builder, catalog::{Recipe, Sample}};
//!
//! let file = Builder::new().build_in_memory("cube-cross", &Recipe::preset("cube-cross").unwrap())?;
//! let arrays = Arrays::new(&file.try_into()?)?;
//! let (mut states, mut best) = (vec![0u32; 100 * 6], vec![false; 100 * arrays.moves().len()]);
//! arrays.sample(&Sample::new(100).depths(5..=5), &mut states)?;
//! arrays.best_moves(&states, &mut best)?;
//! assert!(best.chunks(18).all(|moves| moves.contains(&true)));
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod batch;
mod chunks;
mod convert;
mod picture;
mod splits;

pub use crate::table::rows::{NO_LAYOUT, NO_MOVE};
pub use batch::{Arrays, Number};
pub use convert::{
    Representation, codes_to_grids, faces_to_stickers, grids_to_codes, group_ids, ranks, stickers_to_faces,
};
pub use picture::Picture;
pub use splits::Splits;
