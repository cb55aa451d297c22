//! The schedule that keeps its levels in memory and finishes one row at a time, in the cache.

use std::{
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    graph::{Graph, Reorder, Scatter, Steps, step_runs_into, steps_into, trimmed},
    planes::{self, Kept, Planes},
    pushed::{self, Pushed, Pusher},
    scattered::{Reached, Scattered},
    sink::{RowStates, Sink},
    step::{Stepper, Union},
    tile::{Cell, Shelved, TILE_ALIGNMENT, Tile, longest_list, rows_per_chunk},
};
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    simd::transpose::Matrix,
    sys::{Buffer, lock, pool},
};

/// The states at one depth.
pub(super) struct Level {
    /// For each row, where its tile is in `bytes`.
    pub(super) tiles: Vec<Shelved>,
    pub(super) bytes: Buffer,
}

impl Level {
    fn tile(&self, row: usize, matrix: Matrix) -> Tile<'_> {
        let shelved = self.tiles[row];
        shelved.tile(matrix, &self.bytes[shelved.offset as usize..])
    }

    fn memory(&self) -> usize {
        size_of_val(&self.tiles[..]) + self.bytes.len()
    }
}

/// A level while the threads fill it.
struct GrowingLevel<'a> {
    tiles: &'a mut [Shelved],
    /// The end of its bytes, which no tile has taken yet.
    free: &'a mut [u8],
}

/// A search as far as it has come. That of a table may stop a depth or two short, which [`Levels::write`] finds as it goes.
pub(crate) struct Levels<'g, G> {
    pub(super) graph: &'g G,
    pub(super) matrix: Matrix,
    /// The first depths, once the search has grown deep.
    pub(super) planes: Planes,
    /// The depths after those.
    pub(super) levels: Vec<Level>,
    /// The memory of a level that has been merged, for the next one.
    spare: Option<Buffer>,
    pub(super) histogram: Vec<u64>,
}

/// Searches `graph`. Fails with [`ErrorKind::TooLarge`] when the levels outgrow `budget` bytes.
pub(crate) fn search<'g, G: Graph>(graph: &'g G, budget: usize, control: &Control) -> Result<Levels<'g, G>> {
    let mut search = Levels::new(graph, Kept::Depths);
    while !graph.is_searched(&search.histogram) && graph.last_depth() != Some(search.next_depth()) {
        search.merge_old_levels(budget, control)?;
        let free = budget.saturating_sub(search.memory());
        let pushed_bytes = pushed::bytes(graph.matrix_at(search.next_depth() + 1), graph.rows() as u128);
        if search.should_push() && pushed_bytes <= free as u128 {
            break;
        }
        search.add_level(free, control)?;
    }
    search.spare = None;
    Ok(search)
}

/// How many of the latest levels are not merged: those that are pulled from, and the two that are all that most searches must
/// leave out of the next.
pub(crate) fn levels_apart(dearest_move: usize) -> usize {
    dearest_move.max(2)
}

pub(super) fn outgrown() -> Error {
    Error::new(ErrorKind::TooLarge, "the search has outgrown its memory")
}

/// One thread's working space.
pub(super) struct RowWorker {
    stepper: Stepper,
    /// For the union of the row in hand.
    space: Buffer,
    /// Or for its list, if it needs no union.
    list: Vec<Cell>,
}

impl<'g, G: Graph> Levels<'g, G> {
    pub(super) fn new(graph: &'g G, kept: Kept) -> Self {
        let planes = Planes::new(kept);
        Self { graph, matrix: graph.matrix(), planes, levels: Vec::new(), spare: None, histogram: Vec::new() }
    }

    /// The greatest depth that a state has, of those searched so far.
    pub(crate) fn deepest(&self) -> usize {
        trimmed(self.histogram.clone()).len().saturating_sub(1)
    }

    pub(super) fn worker(&self) -> Result<RowWorker> {
        let space = Buffer::zeroed(self.matrix.transposed_bytes())?;
        Ok(RowWorker { stepper: Stepper::new(self.matrix)?, space, list: Vec::new() })
    }

    pub(super) fn next_depth(&self) -> usize {
        self.histogram.len()
    }

    pub(super) fn tile(&self, depth: usize, row: usize) -> Tile<'_> {
        self.levels[depth - self.planes.depths].tile(row, self.matrix)
    }

    /// What the planes and the levels take.
    pub(super) fn memory(&self) -> usize {
        self.planes.bytes() + self.levels.iter().map(Level::memory).sum::<usize>()
    }

    /// Merges the levels that are no longer read into the planes, once that saves memory, and if those fit the `budget`.
    pub(super) fn merge_old_levels(&mut self, budget: usize, control: &Control) -> Result<()> {
        let rows = self.graph.rows();
        let old = self.planes.depths..self.next_depth().saturating_sub(levels_apart(self.graph.dearest_move()));
        let dense_bytes = rows.saturating_mul(self.matrix.straight_bytes() + size_of::<Shelved>());
        let is_due = self.planes.kept != Kept::Depths
            || self.planes.depths > 0
            || planes::are_due(self.next_depth(), self.memory(), dense_bytes);
        if old.is_empty() || self.graph.last_depth().is_some() || !is_due {
            return Ok(());
        }
        let planes_bytes = (rows * self.matrix.straight_bytes()).saturating_mul(self.planes.needed_for(old.end));
        if planes_bytes.saturating_add(self.memory() - self.planes.bytes()) > budget {
            return Ok(());
        }
        let mut merged: Vec<Level> = self.levels.drain(..old.len()).collect();
        let tile = |depth: usize, row| merged[depth - old.start].tile(row, self.matrix);
        self.planes.add(old.clone(), rows, self.matrix, tile, control)?;
        self.spare = merged.pop().map(|level| level.bytes);
        Ok(())
    }

    /// What is known of the row at the deepest level so far.
    pub(super) fn latest(&self, row: usize) -> Shelved {
        self.levels.last().map_or_else(Shelved::default, |level| level.tiles[row])
    }

    /// The neighbours of the latest level, where the moves keep no tiles together.
    fn scatter(&self, control: &Control) -> Result<Option<Scattered>> {
        let Steps::Cells(moves) = self.graph.steps() else { return Ok(None) };
        let depth = self.next_depth();
        if depth == 0 {
            return Ok(None);
        }
        let rows = self.graph.rows();
        let reached = self.reached_if_pulling_pays(moves)?;
        let mut scattered = Scattered::new(self.matrix, 0..rows)?;
        let marker = scattered.marker();
        let scatter_row = |(): &mut (), Range { start: row, .. }| {
            control.report(Stage::Depth(depth), row as u64, rows as u64)?;
            match &reached {
                Some(reached) => marker.pull(reached, row),
                None => {
                    for (steps, source_depth) in step_runs_into(depth, self.graph.costs()) {
                        marker.push(moves, steps, row, self.tile(source_depth, row));
                    }
                }
            }
            Ok::<_, Error>(())
        };
        pool::in_order(0..rows, 1, || Ok(()), scatter_row)?;
        Ok(Some(scattered))
    }

    /// All states so far, if the next level is quicker to pull from them than to push from the latest.
    fn reached_if_pulling_pays<'a>(&self, moves: &'a dyn Scatter) -> Result<Option<Reached<'a>>> {
        let steps = self.graph.costs().len();
        let latest = self.histogram.last().copied().unwrap_or(0);
        let may_pull = self.graph.longest_round_trip() == 2;
        if !may_pull || !Reached::may_pay(moves.numbers(), self.histogram.iter().sum(), latest, steps) {
            return Ok(None);
        }
        let mut states = Scattered::new(self.matrix, 0..self.graph.rows())?;
        for row in 0..self.graph.rows() {
            if let Some(&merged) = self.planes.of_row(row, self.matrix).first() {
                states.add(row, Tile::Bits(merged));
            }
            self.levels.iter().for_each(|level| states.add(row, level.tile(row, self.matrix)));
        }
        Ok(Some(Reached { states, moves, steps }).filter(|reached| reached.pays(latest)))
    }

    /// The tiles that `row` pulls from at the next depth, each with its move. Empty ones are left out.
    fn sources(&self, row: usize) -> Vec<(usize, Tile<'_>)> {
        let mut sources = Vec::with_capacity(self.graph.costs().len());
        if let Steps::Tiles(moves) = self.graph.steps() {
            for (step, source_depth) in steps_into(self.next_depth(), self.graph.costs()) {
                let tile = self.tile(source_depth, moves.source(row, step));
                if !tile.bytes().is_empty() {
                    sources.push((step, tile));
                }
            }
        }
        sources
    }

    /// The row's states in the merged levels, if they may be pulled again at the next depth.
    fn merged_and_seen(&self, row: usize) -> Tile<'_> {
        if self.graph.seen_depths(self.next_depth()).start < self.planes.depths {
            return Tile::Bits(self.planes.of_row(row, self.matrix)[0]);
        }
        Tile::EMPTY
    }

    /// The row's states at the next depth, and their number.
    fn next_tile<'w>(&self, worker: &'w mut RowWorker, scattered: Option<&Scattered>, row: usize) -> (Tile<'w>, u32) {
        self.next_tile_without(self.merged_and_seen(row), worker, scattered, row)
    }

    /// The same, given those of the row's `old` states that are in none of the levels, and may be pulled again.
    pub(super) fn next_tile_without<'w>(
        &self,
        old: Tile,
        worker: &'w mut RowWorker,
        scattered: Option<&Scattered>,
        row: usize,
    ) -> (Tile<'w>, u32) {
        let graph = self.graph;
        let depth = self.next_depth();
        if self.latest(row).is_complete(self.matrix) {
            return (Tile::EMPTY, 0);
        }
        let sources = self.sources(row);
        let goals = if depth == 0 { graph.goals(row) } else { &[] };
        let scattered = scattered.and_then(|scattered| scattered.row(row));
        if sources.is_empty() && goals.is_empty() && scattered.is_none() {
            return (Tile::EMPTY, 0);
        }
        let matrix = graph.matrix_at(depth);
        let seen_apart = graph.seen_depths(depth).start.max(self.planes.depths)..depth;
        let seen: Vec<Tile> = [old].into_iter().chain(seen_apart.map(|depth| self.tile(depth, row))).collect();
        let pulls_matrix = sources.iter().any(|(_, tile)| matches!(tile, Tile::Bits(_)));

        // No matrix is needed where all that is read is a list, and the result is sure to be one too.
        let source_bytes = || sources.iter().map(|(_, tile)| tile.bytes().len()).sum::<usize>();
        if let Steps::Tiles(moves) = graph.steps()
            && !pulls_matrix
            && depth > 0
            && matrix == self.matrix
            && source_bytes() <= size_of::<Cell>() * longest_list(matrix)
            && let Some(seen) = seen.iter().map(|tile| tile.list()).collect::<Option<Vec<_>>>()
        {
            let RowWorker { stepper, list, .. } = worker;
            list.clear();
            for &(step, source) in &sources {
                stepper.pull_list(moves, list, row, step, source.list().unwrap_or_default());
            }
            stepper.finish_list(list, &seen);
            return (Tile::List(list), list.len() as u32);
        }

        let mut union = Union::new(matrix, &mut worker.space, pulls_matrix);
        union.add_cells(goals, 0);
        if let Some(words) = scattered {
            union.add_words(words);
        }
        if let Steps::Tiles(moves) = graph.steps() {
            for (index, &(step, source)) in sources.iter().enumerate() {
                let upcoming = match sources.get(index + 1) {
                    Some(&(_, next_source)) => next_source,
                    None => seen.last().copied().unwrap_or(Tile::EMPTY),
                };
                worker.stepper.pull(moves, &mut union, row, step, source, upcoming.bytes());
            }
        }
        worker.stepper.finish(union, &seen)
    }

    /// The most bytes that the next level can take.
    fn most_bytes(&self) -> usize {
        let graph = self.graph;
        let depth = self.next_depth();
        let room =
            |count: u32| Shelved { count, ..Shelved::default() }.length(self.matrix).next_multiple_of(TILE_ALIGNMENT);
        let moves = match graph.steps() {
            // A close bound is worth its time only where unused room costs memory.
            Steps::Tiles(moves) if !Buffer::IS_LAZY => moves,
            _ => return graph.rows().saturating_mul(room(u32::MAX)),
        };
        let mut bytes = 0usize;
        for row in 0..graph.rows() {
            let mut pulled = if depth == 0 { graph.goals(row).len() as u32 } else { 0 };
            for (step, source_depth) in steps_into(depth, graph.costs()) {
                let level = &self.levels[source_depth - self.planes.depths];
                pulled = pulled.saturating_add(level.tiles[moves.source(row, step)].count);
            }
            bytes = bytes.saturating_add(room(pulled));
        }
        bytes
    }

    /// Searches the next depth and keeps it, within `budget` bytes.
    pub(super) fn add_level(&mut self, budget: usize, control: &Control) -> Result<()> {
        let rows = self.graph.rows();
        let depth = self.next_depth();
        let directory_bytes = rows * size_of::<Shelved>();
        let capacity = self.most_bytes().min(budget.checked_sub(directory_bytes).ok_or_else(outgrown)?);
        let spare = self.spare.take().filter(|spare| spare.len() == capacity);
        let mut bytes = spare.map_or_else(|| Buffer::zeroed(capacity), Ok)?;
        let mut tiles = vec![Shelved::default(); rows];
        let scattered = self.scatter(control)?;
        let growing = Mutex::new(GrowingLevel { tiles: &mut tiles, free: &mut bytes });
        let add_row = |worker: &mut RowWorker, row| {
            let (tile, count) = self.next_tile(worker, scattered.as_ref(), row);
            let length = tile.bytes().len();
            let mut level = lock(&growing);
            let offset = if count == 0 { 0 } else { (capacity - level.free.len()) as u64 };
            level.tiles[row] = Shelved { offset, count, reached: self.latest(row).reached + count };
            let place = level.free.split_off_mut(..length.next_multiple_of(TILE_ALIGNMENT)).ok_or_else(outgrown)?;
            // The place is this thread's alone now, so the others need not wait for the copy.
            drop(level);
            place[..length].copy_from_slice(tile.bytes());
            Ok(())
        };
        let start = || self.worker();
        pool::in_order(0..rows, rows_per_chunk(self.matrix), start, |worker, mut chunk| {
            control.report(Stage::Depth(depth), chunk.start as u64, rows as u64)?;
            chunk.try_for_each(|row| add_row(worker, row))
        })?;
        let used = capacity - lock(&growing).free.len();
        // Fresh memory is slow, so a search that lets its levels go keeps their whole room, to use it again. Dear moves need too many.
        if self.planes.depths == 0 || self.graph.dearest_move() > 2 {
            bytes = bytes.shortened(used)?;
        }
        self.push(Level { tiles, bytes });
        Ok(())
    }

    pub(super) fn push(&mut self, level: Level) {
        let states = level.tiles.iter().enumerate().map(|(row, tile)| u64::from(tile.count) * self.graph.weight(row));
        self.histogram.push(states.sum());
        self.levels.push(level);
    }

    /// Whether the next level is the one before a folded last one, and takes far more memory than pushing it does.
    fn should_push(&self) -> bool {
        let [.., before, latest] = self.histogram[..] else { return false };
        let Some(level) = self.levels.last() else { return false };
        let depth_after_next = self.next_depth() + 1;
        if self.graph.last_depth() != Some(depth_after_next) || self.graph.dearest_move() != 1 {
            return false;
        }
        let narrow = self.graph.matrix_at(depth_after_next);
        if narrow == self.matrix {
            return false;
        }
        // The guess is that each tile grows by as much as the whole level last did.
        let growth = latest as f64 / before.max(1) as f64;
        let grown = |tile: &Shelved| Shelved { count: (f64::from(tile.count) * growth) as u32, ..*tile };
        let stored = level.tiles.iter().map(|tile| grown(tile).length(self.matrix) as u128).sum();
        pushed::pays(narrow, self.graph.rows() as u128, stored)
    }

    /// Searches the next depth, which is the one before the last, and pushes it into `space` instead of keeping it.
    /// `tally` is given each row and the number of its cells at that depth.
    fn push_level<'a>(
        &self,
        moves: &'a dyn Reorder,
        space: &'a mut Option<Buffer>,
        tally: impl Fn(usize, u32) + Sync,
        control: &Control,
    ) -> Result<Pushed<'a>> {
        let rows = self.graph.rows();
        let depth = self.next_depth();
        let pushed = Pushed::new(self.graph, moves, self.graph.matrix_at(depth + 1), space)?;
        let start = || Ok((self.worker()?, Pusher::new(self.matrix)?));
        pool::in_order(0..rows, rows_per_chunk(self.matrix), start, |(worker, pusher), chunk| {
            control.report(Stage::Depth(depth), chunk.start as u64, rows as u64)?;
            for row in chunk {
                let (tile, cells) = self.next_tile(worker, None, row);
                tally(row, cells);
                pushed.add(pusher, row, tile);
            }
            Ok::<_, Error>(())
        })?;
        Ok(pushed)
    }

    /// Gives every row to `sink`, and returns the number of states at each depth.
    ///
    /// The last depth of a search that stops early is the largest by far. It is never stored: each
    /// row is found here, so that the disk writes one row while the next is searched.
    pub(crate) fn write<S: Sink>(&self, sink: &S, control: &Control) -> Result<Vec<u64>> {
        let graph = self.graph;
        let depth = self.next_depth();
        let is_unfinished = !graph.is_searched(&self.histogram);
        // The states at `depth`, the first that is not stored.
        let found = AtomicU64::new(0);
        let tally = |row, cells: u32| {
            found.fetch_add(u64::from(cells) * graph.weight(row), Relaxed);
        };
        let mut push_space = None;
        let pushed = match graph.steps() {
            // The search stopped two depths short, so that the first of them would be pushed.
            Steps::Tiles(moves) if is_unfinished && graph.last_depth() != Some(depth) => {
                Some(self.push_level(moves, &mut push_space, tally, control)?)
            }
            _ => None,
        };
        let stage = if pushed.is_some() {
            Stage::Depth(depth + 1)
        } else if is_unfinished {
            Stage::Depth(depth)
        } else {
            Stage::Writing
        };
        let scattered = if is_unfinished { self.scatter(control)? } else { None };
        let start = || Ok((self.worker()?, S::Scratch::default()));
        pool::in_order(0..graph.rows(), rows_per_chunk(self.matrix), start, |(worker, scratch), chunk| {
            control.report(stage, chunk.start as u64, graph.rows() as u64)?;
            for row in chunk {
                let mut levels: Vec<_> =
                    self.levels.iter().map(|level| (level.tile(row, self.matrix), self.matrix)).collect();
                if let Some(pushed) = &pushed {
                    levels.extend(pushed.take(&mut worker.stepper, row));
                } else if is_unfinished {
                    let (tile, cells) = self.next_tile(worker, scattered.as_ref(), row);
                    tally(row, cells);
                    levels.push((tile, graph.matrix_at(depth)));
                }
                let planes = self.planes.of_row(row, self.matrix);
                sink.put(scratch, row, &RowStates { planes, first_depth: self.planes.depths, levels });
            }
            sink.flush(scratch)
        })?;
        let mut histogram = self.histogram.clone();
        histogram.push(found.into_inner());
        Ok(trimmed(histogram))
    }
}
