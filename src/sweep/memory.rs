//! The schedule that keeps every level in memory and finishes one row at a time, in the cache.

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    graph::{Graph, Steps, trimmed},
    pushed::{self, Pushed, Pusher},
    scattered::Scattered,
    sink::Sink,
    step::{Stepper, Union},
    tile::{Cell, Shelved, Tile, longest_list, rows_per_chunk},
};
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    simd::transpose::Matrix,
    sys::{Buffer, lock, pool},
};

const TILE_ALIGNMENT: usize = 64;

struct Level {
    tiles: Vec<Shelved>,
    bytes: Buffer,
}

/// A search that has run, but for the last depth or two, which [`Levels::write`] finds as it goes.
pub(crate) struct Levels<'g, G> {
    graph: &'g G,
    matrix: Matrix,
    levels: Vec<Level>,
    histogram: Vec<u64>,
}

/// Searches `graph`. Fails with [`ErrorKind::TooLarge`] when the levels outgrow `budget` bytes.
pub(crate) fn search<'g, G: Graph>(graph: &'g G, mut budget: usize, control: &Control) -> Result<Levels<'g, G>> {
    let mut search = Levels { graph, matrix: graph.matrix(), levels: Vec::new(), histogram: Vec::new() };
    while !graph.is_searched(&search.histogram) && graph.last_depth() != Some(search.levels.len()) {
        let pushed_bytes = pushed::bytes(graph.matrix_at(search.levels.len() + 1), graph.rows() as u128);
        if search.should_push() && pushed_bytes <= budget as u128 {
            break;
        }
        budget -= search.add_level(budget, control)?;
    }
    Ok(search)
}

struct Worker {
    stepper: Stepper,
    space: Buffer,
}

impl<'g, G: Graph> Levels<'g, G> {
    /// The greatest depth that a state has, of those searched so far.
    pub(crate) fn deepest(&self) -> usize {
        trimmed(self.histogram.clone()).len().saturating_sub(1)
    }

    fn worker(&self) -> Result<Worker> {
        Ok(Worker { stepper: Stepper::new(self.matrix)?, space: Buffer::zeroed(self.matrix.transposed_bytes())? })
    }

    fn tile(&self, depth: usize, row: usize) -> Tile<'_> {
        let (level, shelved) = (&self.levels[depth], self.levels[depth].tiles[row]);
        shelved.tile(self.matrix, &level.bytes[shelved.offset as usize..])
    }

    fn latest(&self, row: usize) -> Shelved {
        self.levels.last().map_or_else(Shelved::default, |level| level.tiles[row])
    }

    /// The neighbours of the latest level, where the moves keep no tiles together.
    fn scatter(&self, control: &Control) -> Result<Option<Scattered>> {
        let (Steps::Cells(moves), depth @ 1..) = (self.graph.steps(), self.levels.len()) else { return Ok(None) };
        let rows = self.graph.rows();
        let scattered = Scattered::new(self.matrix, 0..rows);
        pool::in_order(
            0..rows,
            1,
            || Ok(()),
            |(), row| {
                control.report(Stage::Depth(depth), row.start as u64, rows as u64)?;
                scattered.add(moves, row.start, self.tile(depth - 1, row.start));
                Ok::<_, Error>(())
            },
        )?;
        Ok(Some(scattered))
    }

    /// The row's states at the next depth, and their number.
    fn next_tile<'w>(&self, worker: &'w mut Worker, scattered: Option<&Scattered>, row: usize) -> (Tile<'w>, u32) {
        let (graph, depth) = (self.graph, self.levels.len());
        if self.latest(row).is_complete(self.matrix) {
            return (Tile::EMPTY, 0);
        }
        let mut sources: Vec<(usize, Tile)> = Vec::with_capacity(graph.costs().len());
        if let Steps::Tiles(moves) = graph.steps() {
            let affordable = graph.costs().iter().enumerate().filter(|&(_, &cost)| cost <= depth);
            let all = affordable.map(|(step, cost)| (step, self.tile(depth - cost, moves.source(row, step))));
            sources.extend(all.filter(|(_, tile)| !tile.bytes().is_empty()));
        }
        let goals = if depth == 0 { graph.goals(row) } else { &[] };
        let scattered = scattered.filter(|scattered| scattered.has(row));
        if sources.is_empty() && goals.is_empty() && scattered.is_none() {
            return (Tile::EMPTY, 0);
        }
        let (matrix, seen) = (graph.matrix_at(depth), graph.seen_depths(depth).map(|depth| self.tile(depth, row)));
        let seen: Vec<Tile> = seen.collect();
        let transposed = sources.iter().any(|(_, tile)| matches!(tile, Tile::Bits(_)));
        if let Steps::Tiles(moves) = graph.steps()
            && !transposed
            && depth > 0
            && matrix == self.matrix
            && sources.iter().map(|(_, tile)| tile.bytes().len()).sum::<usize>()
                <= size_of::<Cell>() * longest_list(matrix)
            && let Some(seen) = seen.iter().map(|tile| tile.list()).collect::<Option<Vec<_>>>()
        {
            let sources = sources.iter().filter_map(|&(step, tile)| Some((step, tile.list()?)));
            let cells = worker.stepper.pull_lists(moves, row, sources, &seen);
            return (Tile::List(cells), cells.len() as u32);
        }
        let mut union = Union::new(matrix, &mut worker.space, transposed);
        union.add_cells(goals, 0);
        scattered.inspect(|scattered| union.add_words(scattered.words(row)));
        if let Steps::Tiles(moves) = graph.steps() {
            for (index, &(step, source)) in sources.iter().enumerate() {
                let upcoming = sources.get(index + 1).map(|&(_, tile)| tile).or(seen.last().copied());
                worker.stepper.pull(moves, &mut union, [row, step], source, upcoming.unwrap_or(Tile::EMPTY).bytes());
            }
        }
        worker.stepper.finish(union, &seen)
    }

    /// The most bytes that the next level can take. Only where unused room costs memory is a close bound worth its time.
    fn most_bytes(&self) -> usize {
        let (graph, depth) = (self.graph, self.levels.len());
        let room =
            |count: u32| Shelved { count, ..Shelved::default() }.length(self.matrix).next_multiple_of(TILE_ALIGNMENT);
        let (Steps::Tiles(moves), false) = (graph.steps(), Buffer::IS_LAZY) else {
            return graph.rows().saturating_mul(room(u32::MAX));
        };
        let pulled = |row: usize| {
            let affordable = graph.costs().iter().enumerate().filter(|&(_, &cost)| cost <= depth);
            let counts = affordable.map(|(step, cost)| self.levels[depth - cost].tiles[moves.source(row, step)].count);
            counts.fold(if depth == 0 { graph.goals(row).len() as u32 } else { 0 }, u32::saturating_add)
        };
        (0..graph.rows()).map(pulled).map(room).fold(0, usize::saturating_add)
    }

    /// Returns the bytes that the level takes.
    fn add_level(&mut self, budget: usize, control: &Control) -> Result<usize> {
        let (rows, depth) = (self.graph.rows(), self.levels.len());
        let outgrown = || Error::new(ErrorKind::TooLarge, "the search has outgrown its memory");
        let directory_bytes = rows * size_of::<Shelved>();
        let capacity = self.most_bytes().min(budget.checked_sub(directory_bytes).ok_or_else(outgrown)?);
        let (mut bytes, mut tiles) = (Buffer::zeroed(capacity)?, vec![Shelved::default(); rows]);
        let scattered = self.scatter(control)?;
        let shared = Mutex::new((&mut bytes[..], &mut tiles));
        let find = |worker: &mut Worker, row| {
            let (tile, count) = self.next_tile(worker, scattered.as_ref(), row);
            let mut guard = lock(&shared);
            let (free, tiles) = &mut *guard;
            let offset = if count == 0 { 0 } else { (capacity - free.len()) as u64 };
            tiles[row] = Shelved { offset, count, reached: self.latest(row).reached + count };
            let place =
                free.split_off_mut(..tile.bytes().len().next_multiple_of(TILE_ALIGNMENT)).ok_or_else(outgrown)?;
            drop(guard);
            place[..tile.bytes().len()].copy_from_slice(tile.bytes());
            Ok(())
        };
        pool::in_order(
            0..rows,
            rows_per_chunk(self.matrix),
            || self.worker(),
            |worker, mut chunk| {
                control.report(Stage::Depth(depth), chunk.start as u64, self.graph.rows() as u64)?;
                chunk.try_for_each(|row| find(worker, row))
            },
        )?;
        let used = capacity - lock(&shared).0.len();
        bytes.truncate(used);
        let states = tiles.iter().enumerate().map(|(row, tile)| u64::from(tile.count) * self.graph.weight(row));
        self.histogram.push(states.sum());
        self.levels.push(Level { tiles, bytes });
        Ok(used + directory_bytes)
    }

    /// Whether the next level is the one before a folded last one, and takes far more memory than pushing it does.
    fn should_push(&self) -> bool {
        let ([.., before, latest], Some(level)) = (&self.histogram[..], self.levels.last()) else { return false };
        let growth = *latest as f64 / (*before).max(1) as f64;
        let grown = |tile: &Shelved| Shelved { count: (f64::from(tile.count) * growth) as u32, ..*tile };
        let stored = || level.tiles.iter().map(|tile| grown(tile).length(self.matrix) as u128).sum();
        self.graph.last_depth() == Some(self.levels.len() + 1)
            && self.graph.dearest_move() == 1
            && pushed::pays(self.graph.matrix_at(self.levels.len() + 1), self.graph.rows() as u128, stored())
            && self.graph.matrix_at(self.levels.len() + 1) != self.matrix
    }

    /// Gives every row to `sink`, and returns the number of states at each depth.
    ///
    /// The last depth of a search that stops early is the largest by far. It is never stored: each
    /// row is found here, so that the disk writes one row while the next is searched.
    pub(crate) fn write<S: Sink>(&self, sink: &S, control: &Control) -> Result<Vec<u64>> {
        let (graph, depth, found) = (self.graph, self.levels.len(), AtomicU64::new(0));
        let count = |row, cells: u32| found.fetch_add(u64::from(cells) * graph.weight(row), Relaxed);
        let (unfinished, mut space) = (!graph.is_searched(&self.histogram), None);
        let pushed = match graph.steps() {
            Steps::Tiles(moves) if unfinished && graph.last_depth() != Some(depth) => {
                let pushed = Pushed::new(graph, moves, graph.matrix_at(depth + 1), &mut space)?;
                let start = || Ok((self.worker()?, Pusher::new(self.matrix)?));
                pool::in_order(0..graph.rows(), rows_per_chunk(self.matrix), start, |(worker, pusher), chunk| {
                    control.report(Stage::Depth(depth), chunk.start as u64, graph.rows() as u64)?;
                    for row in chunk {
                        let (tile, cells) = self.next_tile(worker, None, row);
                        count(row, cells);
                        pushed.add(pusher, row, tile);
                    }
                    Ok::<_, Error>(())
                })?;
                Some(pushed)
            }
            _ => None,
        };
        let stage = if unfinished { Stage::Depth(depth + usize::from(pushed.is_some())) } else { Stage::Writing };
        let scattered = if unfinished { self.scatter(control)? } else { None };
        let start = || Ok((self.worker()?, S::Scratch::default()));
        pool::in_order(0..graph.rows(), rows_per_chunk(self.matrix), start, |(worker, scratch), chunk| {
            control.report(stage, chunk.start as u64, graph.rows() as u64)?;
            for row in chunk {
                let mut depths: Vec<_> = (0..depth).map(|depth| (self.tile(depth, row), self.matrix)).collect();
                if let Some(pushed) = &pushed {
                    depths.extend(pushed.take(&mut worker.stepper, row));
                } else if unfinished {
                    let (tile, cells) = self.next_tile(worker, scattered.as_ref(), row);
                    count(row, cells);
                    depths.push((tile, graph.matrix_at(depth)));
                }
                sink.put(scratch, row, &depths);
            }
            sink.flush(scratch)
        })?;
        Ok(trimmed([&self.histogram[..], &[found.into_inner()]].concat()))
    }
}
