//! The distances of the cubes that are nearest to solved.
//!
//! The tables of phase 1 say little around a cube such as a PLL. With this one, a search of nine turns is still only five deep.

use std::{hash::BuildHasher, sync::LazyLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    paths::{Paths, Shape},
    tables::Pruning,
};
use crate::{cube::Cube, solve::turns::EVERY_TURN};

/// There are 46,741 cubes within so many turns.
const RADIUS: u8 = 4;

/// By the cube's hash. Where two share one it has the lesser distance, which is still a lower bound.
static DISTANCES: LazyLock<FxHashMap<u64, u8>> = LazyLock::new(|| {
    let mut distances = FxHashMap::default();
    let mut paths = Paths::default();
    for length in (0..=RADIUS).rev() {
        paths.start(&[Cube::SOLVED], &[EVERY_TURN], Shape { length, turns: EVERY_TURN, last_turns: EVERY_TURN }, &[]);
        loop {
            distances.extend(paths.ends().iter().map(|cube| (FxBuildHasher.hash_one(cube), length)));
            if !paths.advance(&[]) {
                break;
            }
        }
    }
    distances
});

pub(super) struct Near;

impl Pruning for Near {
    fn lower_bounds(&self, cubes: &[Cube], bounds: &mut [u8]) {
        for (cube, bound) in cubes.iter().zip(bounds) {
            *bound = DISTANCES.get(&FxBuildHasher.hash_one(cube)).copied().unwrap_or(RADIUS + 1);
        }
    }
}
