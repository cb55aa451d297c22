//! The search of one depth, on every core.

use std::{
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    neighbours::Neighbours,
    paint::{Paint, each_bit},
    pull::{Pulls, Union, merge},
};
use crate::{
    Result,
    simd::{CACHE_LINE_BYTES, Kernel, prefetch},
    sort,
    sys::{lock, pool},
    tiles::index::{Index, orders::WORD_BITS},
};

/// A thread takes lines of about this size in all, but no more than [`MOST_CHUNK_LINES`].
const CHUNK_BYTES: usize = 128 << 10;
const MOST_CHUNK_LINES: usize = 1024;
/// Lines are fetched about this far ahead.
const BYTES_AHEAD: usize = 2048;

/// How far one line has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The next depth after the latest at which it had states.
    pub(super) pulled_at: u16,
    /// The states that it has yet to find.
    pub(super) missing: u16,
}

/// The lines that a level reads, or that one thread writes.
pub(super) struct Lines<Bytes, Progresses> {
    pub(super) first: usize,
    pub(super) seen: Bytes,
    pub(super) progress: Progresses,
}

/// One level in progress.
pub(super) struct Level<'a> {
    pub(super) index: &'a Index,
    pub(super) paint: Paint<'a>,
    pub(super) pulls: &'a Pulls,
    pub(super) depth: usize,
    pub(super) line_bytes: usize,
    pub(super) sources: Lines<&'a [u8], &'a [Progress]>,
    pub(super) is_due: &'a [AtomicBool],
    pub(super) is_due_next: &'a [AtomicBool],
    pub(super) wanted_ranks: usize,
}

/// One thread's working space.
struct Worker {
    union: Box<Union>,
    neighbours: Neighbours,
    /// The places among those of the ones that have just grown.
    grown: Vec<usize>,
    /// Each line that is due, with its places in `neighbours` and in `grown`.
    due: Vec<(usize, Range<usize>, Range<usize>)>,
    ranks: Vec<u64>,
}

pub(super) fn goal_line(index: &Index) -> usize {
    (index.goal / (index.orders.words * WORD_BITS) as u64) as usize
}

impl Level<'_> {
    /// Gives the number of its states, and the wanted ranks. `painted` starts with the first of the `written` lines, and `report` is
    /// told the states so far.
    pub(super) fn search(
        &self,
        written: Lines<&mut [u8], &mut [Progress]>,
        mut painted: &mut [u8],
        report: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<(u64, Vec<u64>)> {
        if self.depth == 0 {
            self.is_due[goal_line(self.index)].store(true, Relaxed);
        }
        let chunk_lines = (CHUNK_BYTES / self.line_bytes).min(MOST_CHUNK_LINES);
        let mut chunks = Vec::new();
        let parts =
            written.seen.chunks_mut(chunk_lines * self.line_bytes).zip(written.progress.chunks_mut(chunk_lines));
        for (first, (seen, progress)) in (written.first..).step_by(chunk_lines).zip(parts) {
            let painted =
                painted.split_off_mut(..progress.len() * self.paint.line_bytes(self.index)).unwrap_or_default();
            chunks.push(Mutex::new((Lines { first, seen, progress }, painted)));
        }
        let states = AtomicU64::new(0);
        let ranks = Mutex::new(Vec::new());
        let start = || {
            let neighbours = Neighbours::default();
            Ok(Worker { union: Union::new(), neighbours, grown: Vec::new(), due: Vec::new(), ranks: Vec::new() })
        };
        pool::in_order(0..chunks.len(), 1, start, |worker, chunk| {
            let (lines, painted) = &mut *lock(&chunks[chunk.start]);
            let found = Kernel::active().compiled(
                #[inline(always)]
                || {
                    self.list_due(worker, lines);
                    self.pull_due(worker, lines, painted)
                },
            );
            if !worker.ranks.is_empty() {
                let mut ranks = lock(&ranks);
                ranks.append(&mut worker.ranks);
                if ranks.len() / 2 > self.wanted_ranks {
                    keep_least(&mut ranks, self.wanted_ranks);
                }
            }
            if worker.due.is_empty() { Ok(()) } else { report(states.fetch_add(found, Relaxed) + found) }
        })?;
        let mut ranks = std::mem::take(&mut *lock(&ranks));
        keep_least(&mut ranks, self.wanted_ranks);
        Ok((states.into_inner(), ranks))
    }

    /// Lists all that the lines will pull, so that it can be fetched ahead.
    #[inline(always)]
    fn list_due(&self, worker: &mut Worker, lines: &Lines<&mut [u8], &mut [Progress]>) {
        let Worker { neighbours, grown, due, .. } = worker;
        neighbours.clear();
        grown.clear();
        due.clear();
        for (line, (is_due, progress)) in (lines.first..).zip(self.is_due[lines.first..].iter().zip(&*lines.progress)) {
            if !is_due.load(Relaxed) {
                continue;
            }
            is_due.store(false, Relaxed);
            if progress.missing == 0 {
                continue;
            }
            let first_neighbour = neighbours.all.len();
            let first_grown = grown.len();
            neighbours.add(self.index, line);
            let has_grown = |&place: &usize| {
                usize::from(self.sources.progress[neighbours.all[place].line - self.sources.first].pulled_at)
                    == self.depth
            };
            grown.extend((first_neighbour..neighbours.all.len()).filter(has_grown));
            due.push((line, first_neighbour..neighbours.all.len(), first_grown..grown.len()));
        }
    }

    /// Gives the number of states that the lines gain.
    #[inline(always)]
    fn pull_due(&self, worker: &mut Worker, lines: &mut Lines<&mut [u8], &mut [Progress]>, painted: &mut [u8]) -> u64 {
        let Worker { union, neighbours, grown, due, ranks } = worker;
        let Self { line_bytes, depth, .. } = *self;
        let painted_bytes = self.paint.line_bytes(self.index);
        let source = |place: usize| {
            &self.sources.seen[(neighbours.all[place].line - self.sources.first) * line_bytes..][..line_bytes]
        };
        let ahead = BYTES_AHEAD.div_ceil(line_bytes.max(CACHE_LINE_BYTES));
        let mut states = 0;
        for (line, own_neighbours, own_grown) in due.iter().cloned() {
            let seen = &mut lines.seen[(line - lines.first) * line_bytes..][..line_bytes];
            let painted = &mut painted[(line - lines.first) * painted_bytes..][..painted_bytes];
            fetch(seen);
            if matches!(self.paint, Paint::Marks(passes) if passes(depth)) {
                fetch(painted);
            }
            union.clear(self.pulls);
            if depth == 0 {
                union.add_state((self.index.goal % (8 * line_bytes) as u64) as usize);
            }
            for place in own_grown {
                if let Some(&upcoming) = grown.get(place + ahead) {
                    fetch(source(upcoming));
                }
                union.pull(
                    self.pulls,
                    source(grown[place]),
                    &neighbours.hops[neighbours.all[grown[place]].hops.clone()],
                );
            }
            let (fresh, count) = union.fresh(self.pulls, seen);
            if count == 0 {
                continue;
            }
            merge(seen, fresh, |own, new| own | new);
            self.paint.apply(self.index, depth, fresh, painted);
            if ranks.len() < self.wanted_ranks {
                each_bit(fresh, |bit| {
                    ranks.push((line as u64 * 8 * line_bytes as u64 + bit as u64) >> self.index.dropped_bits())
                });
            }
            let progress = &mut lines.progress[line - lines.first];
            *progress = Progress { pulled_at: depth as u16 + 1, missing: progress.missing - count as u16 };
            for neighbour in &neighbours.all[own_neighbours] {
                self.is_due_next[neighbour.line].store(true, Relaxed);
            }
            states += u64::from(count);
        }
        states
    }
}

#[inline(always)]
fn fetch(line: &[u8]) {
    (0..line.len() + CACHE_LINE_BYTES - 1).step_by(CACHE_LINE_BYTES).for_each(|byte| prefetch(line, byte));
}

fn keep_least(ranks: &mut Vec<u64>, most: usize) {
    sort::ascending(ranks);
    ranks.truncate(most);
}
