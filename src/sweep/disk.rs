//! The schedule that keeps the levels in files, for a memory cap or for several machines.
//!
//! A level is cut into *shards*, which are ranges of rows. The unions of all rows of one shard stay in
//! memory while the level before streams past in file order. So a shard reads each tile once, however
//! many of its rows pull from it, and a level is read as many times as it has shards, but never more than
//! there are moves. Every other shard reads backwards, to start with what is still cached.

use std::{collections::HashSet, ops::Range, path::PathBuf};

use super::{
    graph::{Graph, Reorder, Scatter, Steps, step_runs_into, steps_into, trimmed},
    scattered::Scattered,
    shelf::{Setback, Shard, ShardId, Shelf},
    sink::{RowStates, Sink},
    step::Stepper,
    tile::{Shelved, Tile, rows_per_chunk},
    unions::{Gathered, Need, Unions},
};
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    simd::transpose::Matrix,
    sys::{Buffer, file::MOST_REOPENINGS, pool},
};

/// The memory that one row of a shard takes while the shard is searched.
pub(crate) fn bytes_per_row(matrix: Matrix, moves: usize) -> usize {
    const BOOKKEEPING: usize = 256;
    matrix.transposed_bytes() + moves * size_of::<Pull>() + BOOKKEEPING
}

/// A search whose every step may be repeated, or run twice at once, without harm.
pub(crate) struct DiskSweep<'g, G> {
    graph: &'g G,
    shelf: Shelf,
}

/// `row` pulls from `source` at `depth` through move `step`. Ordered as the files are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pull {
    depth: usize,
    source: usize,
    row: usize,
    step: usize,
}

/// A pull from a tile that is not empty.
struct FilledPull {
    pull: Pull,
    /// The states in that tile.
    count: usize,
}

/// One thread's working space.
struct ShardWorker {
    stepper: Stepper,
    /// For the tiles that it reads.
    space: Buffer,
}

impl<'g, G: Graph> DiskSweep<'g, G> {
    /// `folder` must exist; `key` identifies the graph. There are no more `shards` than rows.
    pub(crate) fn new(graph: &'g G, folder: PathBuf, key: u64, shards: usize) -> Self {
        Self { graph, shelf: Shelf { folder, key, rows: graph.rows(), shards } }
    }

    /// Removes what killed searches were writing. No other search may be using the folder.
    pub(crate) fn remove_unfinished(&self) {
        self.shelf.remove_unfinished();
    }

    /// Runs every shard that is not done, and returns the number of states at each depth.
    pub(crate) fn finish(&self, control: &Control) -> Result<Vec<u64>> {
        self.histogram(usize::MAX, control).map(trimmed)
    }

    /// Whether the search goes on to `depth`. Earlier shards that are not done are run.
    pub(crate) fn needs(&self, depth: usize, control: &Control) -> Result<bool> {
        Ok(!self.graph.is_searched(&self.histogram(depth, control)?))
    }

    /// The number of states at each of the first `limit` depths, or fewer if the search ends. Runs their shards.
    fn histogram(&self, limit: usize, control: &Control) -> Result<Vec<u64>> {
        let mut histogram = Vec::new();
        while histogram.len() < limit && !self.graph.is_searched(&histogram) {
            histogram.push(self.run_depth(histogram.len(), control)?);
        }
        Ok(histogram)
    }

    fn run_depth(&self, depth: usize, control: &Control) -> Result<u64> {
        (0..self.shelf.shards).map(|index| self.run(depth, index, control)).sum()
    }

    /// The number of states at a depth, for a search that only counts. The level that no later depth reads gives up its room.
    pub(crate) fn count(&self, depth: usize, control: &Control) -> Result<u64> {
        let states = self.run_depth(depth, control)?;
        if let Some(old) = self.graph.seen_depths(depth + 1).start.checked_sub(1) {
            (0..self.shelf.shards).for_each(|index| self.shelf.drop_tiles(ShardId { depth: old, index }));
        }
        Ok(states)
    }

    /// Whether the work files have any of this depth.
    pub(crate) fn has_begun(&self, depth: usize) -> bool {
        self.open(ShardId { depth, index: 0 }).is_ok()
    }

    /// The first `most` [numbers](Tile::numbers) at a depth.
    pub(crate) fn numbers_at(&self, depth: usize, most: usize, control: &Control) -> Result<Vec<u64>> {
        self.repairing(control, || {
            let mut numbers = Vec::new();
            let mut space = self.space_for(1)?;
            for index in 0..self.shelf.shards {
                let shard = self.open(ShardId { depth, index })?;
                for row in self.shelf.rows_of(index) {
                    if numbers.len() < most && shard.shelved(row).count > 0 {
                        numbers.extend(shard.read(row, &mut space)?.numbers(row, shard.matrix));
                    }
                }
            }
            numbers.truncate(most);
            Ok(numbers)
        })
    }

    /// Searches one shard unless that is done, and returns its number of states.
    pub(crate) fn run(&self, depth: usize, index: usize, control: &Control) -> Result<u64> {
        let shard = self.repairing(control, || self.open(ShardId { depth, index }))?;
        let states = |row| u64::from(shard.shelved(row).count) * self.graph.weight(row);
        Ok(self.shelf.rows_of(index).map(states).sum())
    }

    /// Gives the rows' first `depths` tiles to a sink from `new_sink`, and returns that sink. After a
    /// damaged shard has been searched again, a new sink gets all rows again.
    pub(crate) fn write<S: Sink>(
        &self,
        depths: usize,
        new_sink: impl Fn() -> Result<S>,
        control: &Control,
    ) -> Result<S> {
        self.repairing(control, || {
            let sink = new_sink()?;
            for index in 0..self.shelf.shards {
                let shards = self.open_depths(0..depths, index)?;
                let start = || Ok::<_, Setback>((self.space_for(depths)?, S::Scratch::default()));
                let chunk = rows_per_chunk(self.graph.matrix());
                pool::in_order(self.shelf.rows_of(index), chunk, start, |(space, scratch), rows| {
                    self.report(control, Stage::Writing, rows.start)?;
                    for row in rows {
                        let tiles = self.read_depths(&shards, row, space)?;
                        let matrices = shards.iter().map(|shard| shard.matrix);
                        let levels = tiles.into_iter().zip(matrices).collect();
                        sink.put(scratch, row, &RowStates { levels, ..RowStates::default() });
                    }
                    Ok(sink.flush(scratch)?)
                })?;
            }
            Ok(sink)
        })
    }

    /// Tries `work` until it succeeds, first searching each shard that it finds unsound. Each try opens its files anew.
    fn repairing<T>(&self, control: &Control, work: impl Fn() -> Result<T, Setback>) -> Result<T> {
        // A stack, since the search of one shard may find an earlier one unsound.
        let mut wanted = Vec::new();
        let mut searched = HashSet::new();
        let mut reopenings = 0;
        loop {
            let setback = match wanted.last() {
                None => match work() {
                    Ok(result) => return Ok(result),
                    Err(setback) => setback,
                },
                Some(&id) => match self.search_shard(id, control) {
                    Ok(()) => {
                        wanted.pop();
                        searched.insert(id);
                        continue;
                    }
                    Err(setback) => setback,
                },
            };
            match setback {
                Setback::Failed(error) if error.is_stale() && reopenings < MOST_REOPENINGS => reopenings += 1,
                Setback::Failed(error) => return Err(error),
                Setback::Unsound(id) if !searched.contains(&id) => wanted.push(id),
                Setback::Unsound(_) => {
                    let folder = self.shelf.folder.display();
                    let message = format!("a work file in {folder} is damaged as soon as written; check that disk");
                    return Err(Error::new(ErrorKind::Damaged, message));
                }
            }
        }
    }

    fn report(&self, control: &Control, stage: Stage, rows_done: usize) -> Result<()> {
        control.report(stage, rows_done as u64, self.shelf.rows as u64)
    }

    fn open(&self, id: ShardId) -> Result<Shard, Setback> {
        self.shelf.open(id, self.graph.matrix_at(id.depth))
    }

    fn open_depths(&self, depths: Range<usize>, index: usize) -> Result<Vec<Shard>, Setback> {
        depths.map(|depth| self.open(ShardId { depth, index })).collect()
    }

    fn space_for(&self, tiles: usize) -> Result<Buffer> {
        Buffer::zeroed(tiles * self.graph.matrix().straight_bytes())
    }

    fn worker(&self, tiles: usize) -> Result<ShardWorker, Setback> {
        Ok(ShardWorker { stepper: Stepper::new(self.graph.matrix())?, space: self.space_for(tiles)? })
    }

    /// The row's tile in each of `shards`, read into `space`.
    fn read_depths<'a>(&self, shards: &[Shard], row: usize, mut space: &'a mut [u8]) -> Result<Vec<Tile<'a>>, Setback> {
        let read = |shard: &Shard| {
            // Packed closely, so that short lists touch little memory.
            let length = shard.shelved(row).length(shard.matrix).next_multiple_of(size_of::<u64>());
            shard.read(row, space.split_off_mut(..length).unwrap_or_default())
        };
        shards.iter().map(read).collect()
    }

    fn source_shard(&self, pull: &Pull) -> ShardId {
        ShardId { depth: pull.depth, index: self.shelf.shard_of(pull.source) }
    }

    /// What `rows` pull at `depth` from tiles that are not empty, in the order of the files.
    fn pulls(
        &self,
        moves: &dyn Reorder,
        depth: usize,
        rows: impl Iterator<Item = usize>,
    ) -> Result<Vec<FilledPull>, Setback> {
        let mut pulls = Vec::new();
        for row in rows {
            for (step, source_depth) in steps_into(depth, self.graph.costs()) {
                pulls.push(Pull { depth: source_depth, source: moves.source(row, step), row, step });
            }
        }
        pulls.sort_unstable();
        let mut filled = Vec::new();
        for group in pulls.chunk_by(|a, b| self.source_shard(a) == self.source_shard(b)) {
            let shard = self.open(self.source_shard(&group[0]))?;
            for &pull in group {
                let source = shard.shelved(pull.source);
                if source.count > 0 {
                    filled.push(FilledPull { pull, count: source.count as usize });
                }
            }
        }
        Ok(filled)
    }

    /// Those of a shard's states that have a move into the levels before it.
    fn scatter(&self, moves: &dyn Scatter, id: ShardId, control: &Control) -> Result<Scattered, Setback> {
        let mut scattered = Scattered::new(self.graph.matrix(), self.shelf.rows_of(id.index))?;
        let marker = scattered.marker();
        for (steps, depth) in step_runs_into(id.depth, self.graph.costs()) {
            for index in 0..self.shelf.shards {
                let shard = self.open(ShardId { depth, index })?;
                let push_row = |space: &mut Buffer, Range { start: row, .. }| {
                    self.report(control, Stage::Depth(id.depth), self.shelf.rows_of(id.index).start)?;
                    marker.push(moves, steps.clone(), row, shard.read(row, space)?);
                    Ok::<_, Setback>(())
                };
                pool::in_order(self.shelf.rows_of(index), 1, || Ok(self.space_for(1)?), push_row)?;
            }
        }
        Ok(scattered)
    }

    /// Searches one shard and writes its file: first all that its rows pull, and then what is new in each row.
    fn search_shard(&self, id: ShardId, control: &Control) -> Result<(), Setback> {
        let graph = self.graph;
        let matrix = graph.matrix_at(id.depth);
        let rows = self.shelf.rows_of(id.index);
        let output = self.shelf.create(id)?;
        let seen = self.open_depths(graph.seen_depths(id.depth), id.index)?;
        let latest = |row| seen.last().map_or_else(Shelved::default, |shard| shard.shelved(row));
        let unfinished = rows.clone().filter(|&row| !latest(row).is_complete(graph.matrix()));
        let (pulls, scattered) = match graph.steps() {
            Steps::Tiles(moves) => (self.pulls(moves, id.depth, unfinished)?, None),
            Steps::Cells(moves) => (Vec::new(), Some(self.scatter(moves, id, control)?)),
        };

        let mut needs = vec![Need::default(); rows.len()];
        for FilledPull { pull, count } in &pulls {
            needs[pull.row - rows.start].add(*count, graph.matrix());
        }
        let may_list = |row| {
            let has_seen_lists = seen.iter().all(|shard| shard.shelved(row).is_list(matrix));
            id.depth > 0 && scattered.is_none() && matrix == graph.matrix() && has_seen_lists
        };
        let mut union_space = Buffer::zeroed(rows.len() * matrix.transposed_bytes())?;
        let unions = Unions::new(matrix, rows.clone(), &needs, may_list, &mut union_space);
        let start = || self.worker(seen.len().max(1));
        if let Steps::Tiles(moves) = graph.steps() {
            self.pull_all(moves, id, &pulls, &unions, start, control)?;
        }

        pool::in_order(rows.clone(), rows_per_chunk(matrix), start, |ShardWorker { stepper, space }, chunk| {
            self.report(control, Stage::Depth(id.depth), rows.end)?;
            for row in chunk {
                if id.depth == 0 && !graph.goals(row).is_empty() {
                    unions.edit(row, |union| union.add_cells(graph.goals(row), 0));
                }
                if let Some(words) = scattered.as_ref().and_then(|scattered| scattered.row(row)) {
                    unions.edit(row, |union| union.add_words(words));
                }
                let mut list;
                let (tile, count) = match unions.take(row) {
                    Gathered::Union(union) => stepper.finish(union, &self.read_depths(&seen, row, space)?),
                    Gathered::List(cells) if !cells.is_empty() => {
                        list = cells;
                        let seen = self.read_depths(&seen, row, space)?;
                        stepper.finish_list(&mut list, &Vec::from_iter(seen.into_iter().filter_map(Tile::list)));
                        (Tile::List(&list), list.len() as u32)
                    }
                    _ => (Tile::EMPTY, 0),
                };
                output.put(row, tile, count, latest(row).reached + count)?;
            }
            Ok(())
        })?;
        Ok(output.finish()?)
    }

    /// Makes the `pulls` of shard `id`, file by file, and reads each source tile once. `start` makes a thread's worker.
    fn pull_all(
        &self,
        moves: &dyn Reorder,
        id: ShardId,
        pulls: &[FilledPull],
        unions: &Unions,
        start: impl Fn() -> Result<ShardWorker, Setback> + Sync,
        control: &Control,
    ) -> Result<(), Setback> {
        let rows = self.shelf.rows_of(id.index);
        let mut by_file: Vec<_> =
            pulls.chunk_by(|a, b| self.source_shard(&a.pull) == self.source_shard(&b.pull)).collect();
        if id.index % 2 == 1 {
            // Start where the shard before ended: that much of the level is still in the page cache.
            by_file.reverse();
        }
        let by_tile: Vec<_> =
            by_file.iter().flat_map(|pulls| pulls.chunk_by(|a, b| a.pull.source == b.pull.source)).collect();
        let start = || Ok((start()?, None::<(ShardId, Shard)>));
        pool::in_order(0..by_tile.len(), rows_per_chunk(unions.matrix), start, |(worker, open), chunk| {
            // No row is done before the last file, so the share of the reading is reported as a share of the rows.
            self.report(control, Stage::Depth(id.depth), rows.start + chunk.start * rows.len() / by_tile.len())?;
            for &from_tile in &by_tile[chunk] {
                let wanted = self.source_shard(&from_tile[0].pull);
                let (_, shard) = match open {
                    Some(open) if open.0 == wanted => open,
                    _ => open.insert((wanted, self.open(wanted)?)),
                };
                let source = shard.read(from_tile[0].pull.source, &mut worker.space)?;
                for FilledPull { pull, .. } in from_tile {
                    unions.pull(&mut worker.stepper, moves, pull.row, pull.step, source);
                }
            }
            Ok(())
        })
    }
}
