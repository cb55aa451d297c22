//! What a built-in puzzle knows besides its moves. It is no part of a definition's canonical text, nor of a table.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The key `builtIn` of the files in `data/puzzles`. Slots are numbered through all orbits.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Extras {
    /// For each slot, the slot that is its mirror image, and the twist between the two.
    pub mirror: Vec<(u16, u8)>,
    /// The moves that turn a tip, each with the slot of the piece that bears it.
    #[serde(default)]
    pub tips: BTreeMap<String, usize>,
    /// For each slot of a cube, its stickers clockwise, numbered face by face in the order U R F D L B.
    #[serde(default)]
    pub stickers: Vec<Vec<usize>>,
    /// For each slot, its number within its orbit in cubing.js, where that differs and the difference can be told.
    #[serde(default)]
    pub cubing_js_slots: Vec<usize>,
}
