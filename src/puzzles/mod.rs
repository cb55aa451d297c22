//! The families of puzzles. A new one is a folder here, and a line in [`FAMILIES`].

pub mod cube;
pub(crate) mod custom;
pub mod klotski;
pub mod orbit;
pub mod tiles;

use crate::recipe::family::Family;

/// In the order in which their presets are listed.
pub(crate) const FAMILIES: &[Family] = &[
    klotski::FAMILY,
    cube::FAMILY,
    tiles::FAMILY,
    custom::FAMILY,
    // Last, since it takes any other puzzle for the name of a definition.
    orbit::FAMILY,
];
