//! What a build will need, and whether its levels fit in memory.

use super::levels::Levels;
use crate::{
    job::{context::Job, estimate::Estimate},
    orbit::{
        compile::{compiled::Compiled, count::Count},
        index::{layout::Style, scheme},
    },
    space::encoding::{DEEPEST_NIBBLE, Encoding},
    store::longest_file,
    sweep::disk::bytes_per_row,
    sys::pool,
};

const CYCLES_PER_SECOND: f64 = 2e9;
/// The program, its threads and the compiled recipe.
const FIXED_BYTES: u128 = 24 << 20;
/// A level with more than one state in this many is kept as matrices.
const DENSE_ONE_IN: f64 = 128.0;

pub(crate) struct Forecast {
    /// For exact distances this is a guess, since only the search shows how deep they go.
    pub(crate) encoding: Encoding,
    count: Count,
    /// The least and the most that the file can be.
    file_bytes: [u128; 2],
    pub(crate) rows: u128,
    row_bytes: u128,
    levels: Levels,
    gathered_bytes: u128,
    /// What the build holds besides its levels and its graph.
    fixed_bytes: u128,
    pub(crate) graph_bytes: u128,
    pub(crate) schedule: Schedule,
}

/// Which depths are expected to take the time.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    first_dense: usize,
    /// The last depth that is searched.
    last: usize,
}

impl Forecast {
    pub(crate) fn new(compiled: &Compiled, memory: u64) -> Self {
        let (recipe, layout, matrix, steps) =
            (&compiled.recipe, &compiled.layout, compiled.matrix(), compiled.recipe.steps());
        let (rows, moves) = (u128::from(compiled.rows()), steps.len());
        // Each level is about this many times the one before, until the states run out.
        let growth =
            (0.75 * moves as f64).max(2.0).ln() / if steps.iter().any(|step| step.cost > 1) { 1.5 } else { 1.0 };
        let filled = (compiled.count.states as f64 / compiled.goals as f64).ln() / growth;
        let deepest = (filled + 1.0 + 6.0 / growth) as usize;
        let last = recipe.base().map_or(deepest, |base| deepest.min(usize::from(base) + 2));
        let first_dense = last.min((filled - DENSE_ONE_IN.ln() / growth).ceil() as usize);
        let [narrowest, widest] = match recipe.terms().storage.bounds() {
            Some(bounds) => [bounds; 2],
            None if compiled.is_shallow || compiled.count.states <= DEEPEST_NIBBLE as u128 => [Encoding::Nibbles; 2],
            None => [Encoding::Nibbles, Encoding::Bytes],
        };
        let encoding = if deepest > DEEPEST_NIBBLE { widest } else { narrowest };
        let (described, sections) =
            (recipe.to_string().len() + scheme::write(layout).len(), 1 + layout.longest_maps().sections().count());
        let file_bytes =
            |encoding| longest_file(layout.entry_bytes(encoding) + compiled.map_bytes(), sections, described).into();
        // A thread holds a union, its straight form, a few levels of one row and that row's entries.
        let thread_bytes = 16 * matrix.transposed_bytes().max(128 << 10) as u128;
        // With no tiles of its own, a level is first gathered in full beside the rows' unions.
        let gathered = if layout.style == Style::Tiled { 0 } else { matrix.straight_bytes() as u128 };
        // All levels through one, the lists of the sparse ones included.
        let through = |last: usize| {
            let (dense, level) =
                ((last + 1).saturating_sub(first_dense) as u128, rows * matrix.straight_bytes() as u128);
            level * dense + level / 4 + rows * 24 * (last as u128 + 1)
        };
        let levels = match encoding {
            Encoding::Bounds { base, fold: 1.. } => {
                Levels::folded(compiled, usize::from(base) + 2, layout.entry_bytes(encoding))
            }
            _ => Levels {
                // The last depth of a search that stops early is written as it is found.
                in_memory: through(last.saturating_sub((last < deepest).into())),
                on_disk: through(last),
                // The planner reckons with four dense levels.
                cycles: compiled.cycles * ((last - first_dense) as f64 / 4.0).max(1.0),
            },
        };
        Self {
            encoding,
            count: compiled.count,
            file_bytes: [narrowest, widest].map(file_bytes),
            rows,
            row_bytes: bytes_per_row(matrix, moves) as u128 + gathered,
            levels,
            gathered_bytes: rows * gathered,
            fixed_bytes: FIXED_BYTES
                + u128::from(layout.entry_bytes(encoding).min(Job::writer_memory(memory)))
                + rows.min(pool::threads() as u128) * thread_bytes,
            graph_bytes: compiled.graph_bytes(),
            schedule: Schedule { first_dense, last },
        }
    }

    fn bytes_in_memory(&self) -> u128 {
        self.levels.in_memory + self.gathered_bytes
    }

    /// The part of `memory` that is left for the search.
    fn budget(&self, memory: u64) -> u128 {
        u128::from(memory).saturating_sub(self.fixed_bytes + self.graph_bytes)
    }

    /// The part of `memory` that is left for the levels that are kept.
    pub(crate) fn level_budget(&self, memory: u64) -> usize {
        self.budget(memory).saturating_sub(self.gathered_bytes).try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn fits_in(&self, memory: u64) -> bool {
        self.bytes_in_memory() <= self.budget(memory)
    }

    /// The fewest shards that a level can be searched in.
    pub(crate) fn shards(&self, memory: u64) -> u128 {
        self.rows.div_ceil((self.budget(memory) / self.row_bytes).max(1))
    }

    /// With `shards`, the levels are kept on disk.
    pub(crate) fn estimate(&self, shards: Option<u128>) -> Estimate {
        let (levels, work_bytes, slowdown) = match shards {
            None => (self.bytes_in_memory(), 0, 1.0),
            Some(shards) => (self.rows.div_ceil(shards) * self.row_bytes, self.levels.on_disk, 2.0),
        };
        let memory = self.fixed_bytes + self.graph_bytes + levels;
        let (Count { states, is_exact }, [least_bytes, bytes]) = (self.count, self.file_bytes);
        Estimate {
            states,
            states_are_exact: is_exact,
            bytes,
            least_bytes,
            memory,
            work_bytes,
            seconds: self.levels.cycles / CYCLES_PER_SECOND * slowdown,
        }
    }
}

impl Schedule {
    /// The work of all depths before `depth`, in units that take about equally long.
    pub(crate) fn work_before(self, depth: usize) -> u64 {
        let Self { first_dense, last } = self;
        // A level is slow when the one that it pulls from is dense.
        let work = |depth: usize| {
            [(first_dense + 1, 20), (first_dense, 8), (first_dense.saturating_sub(3), 2)]
                .into_iter()
                .find(|&(from, _)| depth >= from)
                .map_or(0, |(_, work)| work)
        };
        (0..depth.min(last + 1)).map(work).sum()
    }
}
