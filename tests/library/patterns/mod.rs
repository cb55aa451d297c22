//! Cube pattern databases, against published counts and a plain search on stickers.

mod bounds;
mod digests;
mod folded;
mod indexes;
mod naive;
mod on_disk;
mod published;
mod random_recipes;
mod recipes;
mod samples;
mod study;

use puzzlebase::{
    catalog::{Catalog, Entry, Sample},
    cube::{Cube, Table, Turn},
};
use tempfile::TempDir;

use crate::common::{
    dice::Dice,
    tables::{entry_in, of_cube},
};

/// The entry of a preset, or of a cube recipe with these keys.
fn entry(folder: &TempDir, table: &str) -> Entry {
    entry_in(&Catalog::new(folder.path()), &of_cube(table))
}

/// `count` uniform cubes at one depth.
fn sample(table: &Table, depth: u32, count: usize, seed: u64) -> puzzlebase::Result<Vec<Cube>> {
    let request = Sample::new(count).depths(depth..=depth).seed(seed);
    table.sample(&request)?.map(|drawn| Ok(drawn?.state)).collect()
}

impl Dice {
    fn turns(&mut self, from: &[Turn], length: usize) -> Vec<Turn> {
        (0..length).map(|_| from[self.below(from.len())]).collect()
    }

    fn cube(&mut self, from: &[Turn], length: usize) -> Cube {
        Cube::SOLVED.after(&self.turns(from, length))
    }
}
