//! A search in memory that only counts, and forgets each level as soon as it can.

use std::sync::Mutex;

use super::{
    graph::{Graph, Steps},
    memory::{Level, Levels, levels_apart, outgrown},
    planes::Kept,
    tile::{Shelved, TILE_ALIGNMENT, rows_per_chunk},
};
use crate::{
    Result,
    control::{Control, Stage},
    sys::{Buffer, lock, pool},
};

/// Where every move costs 1 and is undone by another, a row is the only one to read its tile of two depths before. The new tile then
/// takes the place of that, and two levels are all the memory.
fn works_in_place(has_tiles: bool, longest_round_trip: usize) -> bool {
    has_tiles && longest_round_trip == 2
}

/// How many whole levels a count holds at once. The arguments are as in a [`Graph`].
pub(crate) fn counting_levels(has_tiles: bool, longest_round_trip: usize, dearest_move: usize) -> usize {
    // Otherwise there are the new one, and the states of all that are forgotten.
    levels_apart(dearest_move) + if works_in_place(has_tiles, longest_round_trip) { 0 } else { 2 }
}

impl<'g, G: Graph> Levels<'g, G> {
    pub(crate) fn counting(graph: &'g G) -> Self {
        let is_in_place = works_in_place(matches!(graph.steps(), Steps::Tiles(_)), graph.longest_round_trip());
        Self::new(graph, if is_in_place { Kept::Nothing } else { Kept::States })
    }

    /// The number of states at the next depth. Fails with [`TooLarge`](crate::ErrorKind::TooLarge) when the levels outgrow `budget` bytes.
    pub(crate) fn count_next(&mut self, budget: usize, control: &Control) -> Result<u64> {
        let depth = self.next_depth();
        if self.planes.kept == Kept::Nothing {
            self.replace_older_level(budget, control)?;
        } else {
            self.merge_old_levels(budget, control)?;
            self.add_level(budget.saturating_sub(self.memory()), control)?;
        }
        Ok(self.histogram[depth])
    }

    /// The first `most` [numbers](super::Tile::numbers) at a depth that the latest level was pulled from, or at that one's own.
    pub(crate) fn numbers_at(&self, depth: usize, most: usize) -> Vec<u64> {
        let tiles = (0..self.graph.rows()).map(|row| (row, self.tile(depth, row)));
        let filled = tiles.filter(|(_, tile)| !tile.bytes().is_empty());
        filled.flat_map(|(row, tile)| tile.numbers(row, self.matrix)).take(most).collect()
    }

    /// Searches the next depth. Each row has the room of a whole matrix, which it keeps.
    fn replace_older_level(&mut self, budget: usize, control: &Control) -> Result<()> {
        let rows = self.graph.rows();
        let depth = self.next_depth();
        let room = self.matrix.straight_bytes().next_multiple_of(TILE_ALIGNMENT);
        let mut level = if depth >= 2 {
            self.planes.depths += 1;
            self.levels.remove(0)
        } else if rows.saturating_mul(room + size_of::<Shelved>()) <= budget / 2 {
            Level { tiles: vec![Shelved::default(); rows], bytes: Buffer::zeroed(rows * room)? }
        } else {
            return Err(outgrown());
        };
        let chunk_rows = rows_per_chunk(self.matrix);
        let chunks = level.tiles.chunks_mut(chunk_rows).zip(level.bytes.chunks_mut(chunk_rows * room));
        let chunks: Vec<_> = chunks.map(Mutex::new).collect();
        let start = || self.worker();
        pool::in_order(0..rows, chunk_rows, start, |worker, chunk| {
            control.report(Stage::Depth(depth), chunk.start as u64, rows as u64)?;
            let (tiles, bytes) = &mut *lock(&chunks[chunk.start / chunk_rows]);
            for (row, (shelved, place)) in chunk.zip(tiles.iter_mut().zip(bytes.chunks_mut(room))) {
                let (tile, count) = self.next_tile_without(shelved.tile(self.matrix, place), worker, None, row);
                place[..tile.bytes().len()].copy_from_slice(tile.bytes());
                *shelved = Shelved { offset: (row * room) as u64, count, reached: self.latest(row).reached + count };
            }
            Ok(())
        })?;
        self.push(level);
        Ok(())
    }
}
