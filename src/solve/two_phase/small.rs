//! The small tables, on Kociemba's own coordinates.
//!
//! Each has a million entries. At that size a plain search is over before the builder would have planned a layout.

use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    sync::{Arc, LazyLock},
};

use super::tables::{Pruning, Tables, second_turns};
use crate::{
    bit_sets,
    cube::{Cube, Turn},
    rank::{self, SplitRank},
    solve::turns::{EVERY_TURN, TurnSet},
};

const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Every solver of a program shares them.
pub(super) static SMALL: LazyLock<Tables> = LazyLock::new(|| {
    let first = Phase::new(Orientations::new(), EVERY_TURN);
    let second = Phase::new(Orders::new(), second_turns());
    Tables { first: vec![Arc::new(first)], second: vec![Arc::new(second)] }
});

/// Three numbers that say all that one phase cares about: one for the corners, one for the edges, and one for the middle slice.
trait Coordinates {
    /// How many values each has.
    const COUNTS: [usize; 3];

    fn of(&self, cube: &Cube) -> [usize; 3];
}

/// The first eight bytes and the rest, each with its first byte lowest.
#[inline(always)]
fn words(bytes: &[u8; 16]) -> [u64; 2] {
    let all = u128::from_le_bytes(*bytes);
    [all as u64, (all >> 64) as u64]
}

/// One bit of each edge's byte, as a set of slots.
#[inline(always)]
fn edges_with_bit(cube: &Cube, bit: u32) -> usize {
    // The product has the lowest bit of each byte side by side in its top byte.
    let [low, high] =
        words(cube.edges()).map(|word| (word >> bit & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    (low | (high & 15) << 8) as usize
}

/// The twists of the corners, the flips of the edges, and the slots of the slice's edges.
struct Orientations {
    /// For each set of four slots, its place among all such.
    slice_ranks: Vec<u16>,
}

impl Orientations {
    fn new() -> Self {
        let mut slice_ranks = vec![0; 1 << 12];
        for (rank, slots) in (0..Self::COUNTS[2]).zip(bit_sets::of_size(4)) {
            slice_ranks[slots as usize] = rank as u16;
        }
        Self { slice_ranks }
    }
}

impl Coordinates for Orientations {
    const COUNTS: [usize; 3] = [2187, 2048, 495];

    #[inline(always)]
    fn of(&self, cube: &Cube) -> [usize; 3] {
        // The last twist and the last flip follow from the others.
        let twists = rank::of_ternary_bytes(words(cube.corners())[0] >> 4 & 0x0003_0303_0303_0303);
        // The slice's edges are those numbered from 8.
        [twists as usize, edges_with_bit(cube, 4) % 2048, self.slice_ranks[edges_with_bit(cube, 3)].into()]
    }
}

/// The orders of the corners, of the U and D edges, and of the slice's edges.
struct Orders {
    of_eight: SplitRank,
    of_four: SplitRank,
}

impl Orders {
    fn new() -> Self {
        Self { of_eight: SplitRank::of_octal_digits(&[1; 8]), of_four: SplitRank::of_octal_digits(&[1; 4]) }
    }
}

impl Coordinates for Orders {
    const COUNTS: [usize; 3] = [40320, 40320, 24];

    #[inline(always)]
    fn of(&self, cube: &Cube) -> [usize; 3] {
        let [layers, slice] = words(cube.edges());
        let corners = words(cube.corners())[0];
        let ranks = [
            self.of_eight.rank_of_bytes(corners & (7 * LOWEST_BITS)),
            self.of_eight.rank_of_bytes(layers & (7 * LOWEST_BITS)),
            self.of_four.rank_of_bytes(slice & 0x0303_0303),
        ];
        ranks.map(|rank| rank as usize)
    }
}

/// The distances of the corners with the slice, and of the edges with the slice.
struct Phase<C> {
    coordinates: C,
    corners: Vec<u8>,
    edges: Vec<u8>,
}

impl<C: Coordinates> Phase<C> {
    fn new(coordinates: C, turns: TurnSet) -> Self {
        let turns: Vec<Cube> = bit_sets::members(turns.into()).map(|turn| Turn::ALL[turn].into()).collect();
        let [corners, edges, slice] = [0, 1, 2].map(|which| MoveTable::new(&coordinates, which, &turns));
        Self { corners: distances(&corners, &slice), edges: distances(&edges, &slice), coordinates }
    }
}

impl<C: Coordinates + Send + Sync + UnwindSafe + RefUnwindSafe> Pruning for Phase<C> {
    fn lower_bounds(&self, cubes: &[Cube], bounds: &mut [u8]) {
        for (cube, bound) in cubes.iter().zip(bounds) {
            let [corners, edges, slice] = self.coordinates.of(cube);
            *bound = self.corners[corners * C::COUNTS[2] + slice].max(self.edges[edges * C::COUNTS[2] + slice]);
        }
    }
}

/// What each turn makes of each value of one coordinate.
struct MoveTable {
    values: usize,
    solved: usize,
    /// A row for each turn.
    after: Vec<Vec<u16>>,
}

impl MoveTable {
    /// It finds a cube for each value by turning those that it has.
    fn new<C: Coordinates>(coordinates: &C, which: usize, turns: &[Cube]) -> Self {
        let values = C::COUNTS[which];
        let solved = coordinates.of(&Cube::SOLVED)[which];
        let mut after = vec![vec![0; values]; turns.len()];
        let mut is_found = vec![false; values];
        is_found[solved] = true;
        let mut waiting = vec![(solved, Cube::SOLVED)];
        let mut children = turns.to_vec();
        while let Some((value, cube)) = waiting.pop() {
            Cube::multiply_many(turns.iter().map(|turn| (&cube, turn)), &mut children);
            for (child, after) in children.iter().zip(&mut after) {
                let next = coordinates.of(child)[which];
                after[value] = next as u16;
                if !std::mem::replace(&mut is_found[next], true) {
                    waiting.push((next, *child));
                }
            }
        }
        Self { values, solved, after }
    }
}

/// Lower bounds for two coordinates together, by a breadth-first search. There is a row for each value of the first.
fn distances(rows: &MoveTable, columns: &MoveTable) -> Vec<u8> {
    let width = columns.values;
    let mut distances = vec![0; rows.values * width];
    let mut is_unseen = vec![true; distances.len()];
    is_unseen[rows.solved * width + columns.solved] = false;
    let mut level = vec![0; width];
    for depth in 0.. {
        let chunks = distances.chunks_mut(1 << 10).zip(is_unseen.chunks(1 << 10));
        let unseen: usize = chunks.map(|(distances, is_unseen)| raise_unseen(distances, is_unseen)).sum();
        // The last levels would take most of the time, and add little to the bounds.
        if unseen < distances.len() / 2 {
            break;
        }
        for (row, distances) in distances.chunks(width).enumerate() {
            let level = columns_at(distances, depth, &mut level);
            see_neighbours(&mut is_unseen, [rows, columns], row, level);
        }
    }
    distances
}

// These three are functions of their own, since a JavaScript engine optimises a function only between its calls.

/// Adds 1 to the distance of each unseen entry, and counts those.
#[inline(never)]
fn raise_unseen(distances: &mut [u8], is_unseen: &[bool]) -> usize {
    let mut count = 0u16;
    for (distance, &is_unseen) in distances.iter_mut().zip(is_unseen) {
        *distance += u8::from(is_unseen);
        count += u16::from(is_unseen);
    }
    count.into()
}

#[inline(never)]
fn columns_at<'a>(distances: &[u8], depth: u8, room: &'a mut [u16]) -> &'a [u16] {
    let mut count = 0;
    for (column, &distance) in distances.iter().enumerate() {
        room[count] = column as u16;
        count += usize::from(distance == depth);
    }
    &room[..count]
}

#[inline(never)]
fn see_neighbours(is_unseen: &mut [bool], [rows, columns]: [&MoveTable; 2], row: usize, level: &[u16]) {
    if level.is_empty() {
        return;
    }
    for (rows_after, columns_after) in rows.after.iter().zip(&columns.after) {
        let is_unseen = &mut is_unseen[usize::from(rows_after[row]) * columns.values..];
        for &column in level {
            is_unseen[usize::from(columns_after[usize::from(column)])] = false;
        }
    }
}
