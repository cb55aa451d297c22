//! The last two levels of a folded search, where the first of them is too large to keep.
//!
//! Each of its rows is made once, pushed into the narrowed unions of the rows that would pull from it,
//! and kept only in narrowed form. OR does not care about order, so any threads give the same bits.

use std::sync::Mutex;

use super::{
    graph::{Graph, Reorder},
    step::{Stepper, Union},
    tile::{TILE_ALIGNMENT, Tile, halved},
};
use crate::{
    Result,
    simd::{Kernel, transpose::Matrix},
    sys::{Buffer, lock},
};

/// A level is pushed only if storing it would take over this many times as much memory.
const LEAST_SAVING: u128 = 2;

/// The memory that pushing takes, for `rows` tiles of the `narrow` size.
pub(crate) fn bytes(narrow: Matrix, rows: u128) -> u128 {
    rows * row_bytes(narrow) as u128
}

/// Whether to push a level that takes `stored` bytes. Pulling is quicker, as the disk writes meanwhile.
pub(crate) fn pays(narrow: Matrix, rows: u128, stored: u128) -> bool {
    stored > LEAST_SAVING * bytes(narrow, rows)
}

fn row_bytes(narrow: Matrix) -> usize {
    narrow.transposed_bytes() + narrow.straight_bytes().next_multiple_of(TILE_ALIGNMENT)
}

/// The states of `source` go to `row`, which would pull them through move `step`. Ordered by source first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Push {
    source: u32,
    row: u32,
    step: u32,
}

pub(super) struct Pushed<'a> {
    moves: &'a dyn Reorder,
    narrow: Matrix,
    /// Sorted.
    pushes: Vec<Push>,
    /// For each row, its transposed union and then its straight tile of the level before.
    rows: Vec<Mutex<&'a mut [u8]>>,
}

/// One thread's working space.
pub(super) struct Pusher {
    matrix: Matrix,
    stepper: Stepper,
    scratch: Vec<u8>,
}

impl Pusher {
    pub(super) fn new(matrix: Matrix) -> Result<Self> {
        Ok(Self { matrix, stepper: Stepper::new(matrix)?, scratch: Vec::new() })
    }
}

impl<'a> Pushed<'a> {
    /// Every move of `graph` costs 1. The memory is kept in `space`.
    pub(super) fn new(
        graph: &impl Graph,
        moves: &'a dyn Reorder,
        narrow: Matrix,
        space: &'a mut Option<Buffer>,
    ) -> Result<Self> {
        let mut pushes = Vec::new();
        for row in 0..graph.rows() {
            for step in 0..graph.costs().len() {
                pushes.push(Push { source: moves.source(row, step) as u32, row: row as u32, step: step as u32 });
            }
        }
        pushes.sort_unstable();
        let space = space.insert(Buffer::zeroed(graph.rows() * row_bytes(narrow))?);
        let rows = space.chunks_exact_mut(row_bytes(narrow)).map(Mutex::new).collect();
        Ok(Self { moves, narrow, pushes, rows })
    }

    /// Takes in one row of the level before the last.
    pub(super) fn add(&self, pusher: &mut Pusher, source: usize, tile: Tile) {
        let first = self.pushes.partition_point(|push| (push.source as usize) < source);
        let end = self.pushes.partition_point(|push| (push.source as usize) <= source);
        for push in &self.pushes[first..end] {
            let mut space = lock(&self.rows[push.row as usize]);
            let mut union = Union::resumed(self.narrow, &mut space, true);
            pusher.stepper.pull(self.moves, &mut union, push.row as usize, push.step as usize, tile, &[]);
        }
        let halvings = self.narrow.halvings_of(pusher.matrix);
        let mut space = lock(&self.rows[source]);
        let kept = &mut space[self.narrow.transposed_bytes()..][..self.narrow.straight_bytes()];
        Kernel::active().compiled(
            #[inline(always)]
            || match tile {
                Tile::Bits(bits) => kept.copy_from_slice(halved(bits, halvings, &mut pusher.scratch)),
                Tile::List(cells) => Union::resumed(self.narrow, kept, false).add_cells(cells, halvings),
            },
        );
    }

    /// A row's tiles at the last two depths, the nearer first. Call it once for each row, after all have been added.
    pub(super) fn take<'s>(&'s self, stepper: &'s mut Stepper, row: usize) -> [(Tile<'s>, Matrix); 2] {
        let space = std::mem::take(&mut *lock(&self.rows[row]));
        let (union, kept) = space.split_at_mut(self.narrow.transposed_bytes());
        let (last, _) = stepper.finish(Union::resumed(self.narrow, union, true), &[]);
        [Tile::Bits(&kept[..self.narrow.straight_bytes()]), last].map(|tile| (tile, self.narrow))
    }
}
