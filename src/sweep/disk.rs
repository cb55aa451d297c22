//! The schedule that keeps the levels in files, for a memory cap or for several machines.
//!
//! A level is cut into *shards*, which are ranges of rows. The unions of all rows of one shard stay in
//! memory while the level before streams past in file order. So a shard reads each tile once, however
//! many of its rows pull from it, and a level is read as many times as it has shards, but never more than
//! there are moves. Every other shard reads backwards, to start with what is still cached.

use std::{collections::HashSet, ops::Range, path::PathBuf, sync::Mutex};

use super::{
    graph::{Graph, Reorder, Scatter, Steps, trimmed},
    scattered::Scattered,
    shelf::{Setback, Shard, ShardId, Shelf},
    sink::Sink,
    step::{Stepper, Union},
    tile::{Shelved, Tile, rows_per_chunk},
};
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    simd::transpose::Matrix,
    sys::{Buffer, file::MOST_REOPENINGS, lock, pool},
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

    fn histogram(&self, limit: usize, control: &Control) -> Result<Vec<u64>> {
        let mut histogram = Vec::new();
        while histogram.len() < limit && !self.graph.is_searched(&histogram) {
            let states = (0..self.shelf.shards).map(|index| self.run(histogram.len(), index, control));
            histogram.push(states.sum::<Result<u64>>()?);
        }
        Ok(histogram)
    }

    /// Searches one shard unless that is done, and returns its number of states.
    pub(crate) fn run(&self, depth: usize, index: usize, control: &Control) -> Result<u64> {
        let shard = self.repairing(control, || self.open(ShardId { depth, index }))?;
        Ok(self.shelf.rows_of(index).map(|row| u64::from(shard.shelved(row).count) * self.graph.weight(row)).sum())
    }

    /// Gives the rows' first `depths` tiles to a sink from `start`, and returns that sink. After a
    /// damaged shard has been searched again, a new sink gets all rows again.
    pub(crate) fn write<S: Sink>(&self, depths: usize, start: impl Fn() -> Result<S>, control: &Control) -> Result<S> {
        self.repairing(control, || {
            let sink = start()?;
            for index in 0..self.shelf.shards {
                let shards = self.open_depths(0..depths, index)?;
                let start = || Ok::<_, Setback>((self.space_for(depths)?, S::Scratch::default()));
                let chunk = rows_per_chunk(self.graph.matrix());
                pool::in_order(self.shelf.rows_of(index), chunk, start, |(space, scratch), rows| {
                    self.report(control, Stage::Writing, rows.start)?;
                    for row in rows {
                        let tiles = self.read_depths(&shards, row, space)?.into_iter();
                        sink.put(scratch, row, &tiles.zip(shards.iter().map(|shard| shard.matrix)).collect::<Vec<_>>());
                    }
                    Ok(sink.flush(scratch)?)
                })?;
            }
            Ok(sink)
        })
    }

    /// Tries `work` until it succeeds, first searching each shard that it finds unsound. Each try opens its files anew.
    fn repairing<T>(&self, control: &Control, work: impl Fn() -> Result<T, Setback>) -> Result<T> {
        let (mut wanted, mut searched, mut reopenings) = (Vec::new(), HashSet::new(), 0..MOST_REOPENINGS);
        loop {
            let outcome = match wanted.last() {
                None => work().map(Some),
                Some(&id) => self.search_shard(id, control).map(|()| None),
            };
            match outcome {
                Ok(Some(result)) => return Ok(result),
                Ok(None) => searched.extend(wanted.pop()),
                Err(Setback::Failed(error)) if error.is_stale() && reopenings.next().is_some() => {}
                Err(Setback::Failed(error)) => return Err(error),
                Err(Setback::Unsound(id)) if !searched.contains(&id) => wanted.push(id),
                Err(Setback::Unsound(_)) => {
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

    /// What `rows` pull at `depth` from tiles that are not empty, and whether that is a matrix.
    fn pulls(
        &self,
        moves: &dyn Reorder,
        depth: usize,
        rows: impl Iterator<Item = usize>,
    ) -> Result<Vec<(Pull, bool)>, Setback> {
        let mut pulls = Vec::new();
        for row in rows {
            for (step, cost) in self.graph.costs().iter().enumerate().filter(|&(_, &cost)| cost <= depth) {
                pulls.push(Pull { depth: depth - cost, source: moves.source(row, step), row, step });
            }
        }
        pulls.sort_unstable();
        let mut kept = Vec::new();
        for group in pulls.chunk_by(|a, b| self.source_shard(a) == self.source_shard(b)) {
            let shard = self.open(self.source_shard(&group[0]))?;
            let sources = group.iter().map(|&pull| (pull, shard.shelved(pull.source)));
            let filled = sources.filter(|(_, source)| source.count > 0);
            kept.extend(filled.map(|(pull, source)| (pull, !source.is_list(self.graph.matrix()))));
        }
        Ok(kept)
    }

    /// The neighbours, among a shard's rows, of the whole level before it.
    fn scatter(&self, moves: &dyn Scatter, id: ShardId, control: &Control) -> Result<Scattered, Setback> {
        let scattered = Scattered::new(self.graph.matrix(), self.shelf.rows_of(id.index));
        for index in (0..self.shelf.shards).filter(|_| id.depth > 0) {
            let shard = self.open(ShardId { depth: id.depth - 1, index })?;
            pool::in_order(
                self.shelf.rows_of(index),
                1,
                || Ok::<_, Setback>(self.space_for(1)?),
                |space, row| {
                    self.report(control, Stage::Depth(id.depth), self.shelf.rows_of(id.index).start)?;
                    scattered.add(moves, row.start, shard.read(row.start, space)?);
                    Ok(())
                },
            )?;
        }
        Ok(scattered)
    }

    fn search_shard(&self, id: ShardId, control: &Control) -> Result<(), Setback> {
        let (graph, matrix, rows) = (self.graph, self.graph.matrix_at(id.depth), self.shelf.rows_of(id.index));
        let output = self.shelf.create(id)?;
        let seen = self.open_depths(graph.seen_depths(id.depth), id.index)?;
        let latest = |row| seen.last().map_or_else(Shelved::default, |shard| shard.shelved(row));
        let unfinished = rows.clone().filter(|&row| !latest(row).is_complete(graph.matrix()));
        let (pulls, scattered) = match graph.steps() {
            Steps::Tiles(moves) => (self.pulls(moves, id.depth, unfinished)?, None),
            Steps::Cells(moves) => (Vec::new(), Some(self.scatter(moves, id, control)?)),
        };

        let mut transposed = vec![false; rows.len()];
        for (pull, is_matrix) in &pulls {
            transposed[pull.row - rows.start] |= is_matrix;
        }
        let mut space = Buffer::zeroed(rows.len() * matrix.transposed_bytes())?;
        let unions = space.chunks_exact_mut(matrix.transposed_bytes()).zip(transposed);
        let unions: Vec<_> = unions.map(|(space, transposed)| Mutex::new(Slot::Unused(space, transposed))).collect();
        let slot = |row: usize| lock(&unions[row - rows.start]);
        let start = || Ok::<_, Setback>((Stepper::new(graph.matrix())?, self.space_for(seen.len().max(1))?));

        let mut groups: Vec<_> = pulls.chunk_by(|a, b| self.source_shard(&a.0) == self.source_shard(&b.0)).collect();
        if id.index % 2 == 1 {
            // Start where the shard before ended: that much of the level is still in the page cache.
            groups.reverse();
        }
        for (number, group) in groups.iter().enumerate() {
            let Steps::Tiles(moves) = graph.steps() else { break };
            let shard = self.open(self.source_shard(&group[0].0))?;
            let sources: Vec<_> = group.chunk_by(|a, b| a.0.source == b.0.source).collect();
            pool::in_order(0..sources.len(), rows_per_chunk(matrix), start, |(stepper, space), chunk| {
                let share = (number * rows.len() + chunk.start * rows.len() / sources.len()) / groups.len();
                self.report(control, Stage::Depth(id.depth), rows.start + share)?;
                for pulls in &sources[chunk] {
                    let source = shard.read(pulls[0].0.source, space)?;
                    for (pull, _) in *pulls {
                        slot(pull.row)
                            .with_union(matrix, |union| stepper.pull(moves, union, [pull.row, pull.step], source, &[]));
                    }
                }
                Ok(())
            })?;
        }

        pool::in_order(rows.clone(), rows_per_chunk(matrix), start, |(stepper, space), chunk| {
            self.report(control, Stage::Depth(id.depth), rows.end)?;
            for row in chunk {
                if id.depth == 0 && !graph.goals(row).is_empty() {
                    slot(row).with_union(matrix, |union| union.add_cells(graph.goals(row), 0));
                }
                if let Some(scattered) = scattered.as_ref().filter(|scattered| scattered.has(row)) {
                    slot(row).with_union(matrix, |union| union.add_words(scattered.words(row)));
                }
                let (tile, count) = match std::mem::take(&mut *slot(row)) {
                    Slot::Used(union) => stepper.finish(union, &self.read_depths(&seen, row, space)?),
                    _ => (Tile::EMPTY, 0),
                };
                output.put(row, tile, count, latest(row).reached + count)?;
            }
            Ok(())
        })?;
        Ok(output.finish()?)
    }
}

/// A row's union, which touches its memory only once something is pulled.
#[derive(Default)]
enum Slot<'a> {
    Unused(&'a mut [u8], bool),
    Used(Union<'a>),
    #[default]
    Taken,
}

impl<'a> Slot<'a> {
    fn with_union(&mut self, matrix: Matrix, work: impl FnOnce(&mut Union<'a>)) {
        if let Self::Unused(space, transposed) = self {
            *self = Self::Used(Union::new(matrix, std::mem::take(space), *transposed));
        }
        if let Self::Used(union) = self {
            work(union);
        }
    }
}
