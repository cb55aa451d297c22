//! What a build will need, and whether its levels fit in memory.

use super::levels::{GROWTH_PER_MOVE, Levels, ROW_OVERHEAD};
use crate::{
    job::{context::Job, estimate::Estimate},
    orbit::{
        compile::{
            compiled::{Compiled, Purpose},
            count::Count,
        },
        index::{layout::Style, scheme},
    },
    space::encoding::{DEEPEST_NIBBLE, Encoding},
    store::longest_file,
    sweep::{TILE_ALIGNMENT, counting_levels, disk::bytes_per_row, memory::levels_apart, planes},
    sys::pool,
};

const CYCLES_PER_SECOND: f64 = 2e9;
/// The program, its threads and the compiled recipe.
const FIXED_BYTES: u128 = 24 << 20;
/// What planning may take, and the rounding of each level up to huge pages.
const SLACK_BYTES: u128 = 48 << 20;
/// Planning, and making the file.
const FIXED_CYCLES: f64 = 1e7;
/// A level with more than one state in this many is kept as matrices.
const DENSE_ONE_IN: f64 = 128.0;
/// Where some moves cost more than one, the same states take this many times the depths.
const COSTLY_MOVE_STRETCH: f64 = 1.5;
/// The depths after the states would run out at full growth: this many, divided by the logarithm of that growth.
const TAIL: f64 = 6.0;
/// The planner's guess at the work is for this many dense levels.
const PLANNED_DENSE_LEVELS: f64 = 4.0;
/// A thread holds a union, its straight form, a few levels of one row and that row's entries: about this many tiles.
const TILES_A_THREAD: u128 = 16;
/// A smaller tile counts as this large in a thread's memory.
const LEAST_TILE_BYTES: usize = 128 << 10;
/// How many times longer a build takes with its levels on disk.
const DISK_SLOWDOWN: f64 = 2.0;

pub(crate) struct Forecast {
    /// For exact distances this is a guess, since only the search shows how deep they go.
    pub(crate) encoding: Encoding,
    count: Count,
    least_file_bytes: u128,
    most_file_bytes: u128,
    pub(crate) rows: u128,
    /// The memory that one row of a shard takes.
    row_bytes: u128,
    levels: Levels,
    gathered_bytes: u128,
    /// The most memory that the build may take.
    cap: u128,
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
    /// The greatest distance. A table of bounds may stop short of it.
    deepest: usize,
}

impl Forecast {
    pub(crate) fn new(compiled: &Compiled, memory: u64) -> Self {
        let Compiled { recipe, layout, .. } = compiled;
        let matrix = compiled.matrix();
        let rows = u128::from(compiled.rows());
        let schedule = Schedule::new(compiled);
        let (narrowest, widest) = match recipe.terms().storage.bounds() {
            Some(bounds) => (bounds, bounds),
            None if compiled.is_shallow || compiled.count.states <= DEEPEST_NIBBLE as u128 => {
                (Encoding::Nibbles, Encoding::Nibbles)
            }
            None => (Encoding::Nibbles, Encoding::Bytes),
        };
        let encoding = if schedule.deepest > DEEPEST_NIBBLE { widest } else { narrowest };
        let levels = match encoding {
            Encoding::Bounds { base, fold: 1.. } => {
                Levels::folded(compiled, usize::from(base) + 2, layout.entry_bytes(encoding))
            }
            _ => schedule.levels(compiled),
        };

        let description_bytes = recipe.to_string().len() + scheme::write(layout).len();
        let sections = 1 + layout.longest_maps().sections().count();
        let file_bytes = |encoding| {
            u128::from(longest_file(layout.entry_bytes(encoding) + compiled.map_bytes(), sections, description_bytes))
        };
        let mut writer_bytes = u128::from(layout.entry_bytes(encoding).min(Job::writer_memory(memory)));
        let [mut least_file_bytes, mut most_file_bytes] = [narrowest, widest].map(file_bytes);
        if compiled.purpose == Purpose::Count {
            [writer_bytes, least_file_bytes, most_file_bytes] = [0; 3];
        }
        let threads = rows.min(pool::threads() as u128);
        let thread_bytes = TILES_A_THREAD * matrix.transposed_bytes().max(LEAST_TILE_BYTES) as u128;
        // With no tiles of its own, a level is first gathered in full beside the rows' unions.
        let gathered = if layout.style == Style::Tiled { 0 } else { matrix.straight_bytes() as u128 };
        Self {
            encoding,
            count: compiled.count,
            least_file_bytes,
            most_file_bytes,
            rows,
            row_bytes: bytes_per_row(matrix, recipe.steps().len()) as u128 + gathered,
            levels,
            // A level that is pulled also needs all that has been reached.
            gathered_bytes: 2 * rows * gathered,
            cap: memory.into(),
            fixed_bytes: FIXED_BYTES + writer_bytes + threads * thread_bytes,
            graph_bytes: compiled.graph_bytes(None),
            schedule,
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

    /// In memory if the levels fit, and else on disk.
    pub(crate) fn estimate_within(&self, memory: u64) -> Estimate {
        self.estimate(if self.fits_in(memory) { None } else { Some(self.shards(memory)) })
    }

    /// With `shards`, the levels are kept on disk.
    pub(crate) fn estimate(&self, shards: Option<u128>) -> Estimate {
        let besides_levels = self.fixed_bytes + self.graph_bytes + self.gathered_bytes;
        let likely = besides_levels + self.levels.in_memory;
        let in_memory = Estimate {
            states: self.count.states,
            states_are_exact: self.count.is_exact,
            bytes: self.most_file_bytes,
            least_bytes: self.least_file_bytes,
            // Levels that outgrow the cap go to disk.
            memory: (besides_levels + self.levels.most_in_memory + SLACK_BYTES).min(self.cap).max(likely),
            likely_memory: likely,
            work_bytes: 0,
            seconds: (FIXED_CYCLES + self.levels.cycles) / CYCLES_PER_SECOND,
        };
        let Some(shards) = shards else { return in_memory };
        let memory = self.fixed_bytes + self.graph_bytes + self.rows.div_ceil(shards) * self.row_bytes;
        Estimate {
            memory,
            likely_memory: memory,
            work_bytes: self.levels.on_disk,
            seconds: in_memory.seconds * DISK_SLOWDOWN,
            ..in_memory
        }
    }
}

impl Schedule {
    /// Supposes that each level is a fixed multiple of the one before, until the states run out.
    fn new(compiled: &Compiled) -> Self {
        let steps = compiled.recipe.steps();
        let stretch = if steps.iter().any(|step| step.cost > 1) { COSTLY_MOVE_STRETCH } else { 1.0 };
        let log_growth = (GROWTH_PER_MOVE * steps.len() as f64).max(2.0).ln() / stretch;
        // The depth at which the states would run out.
        let filled = (compiled.count.states as f64 / compiled.goals as f64).ln() / log_growth;
        let deepest = (filled + 1.0 + TAIL / log_growth) as usize;
        let last = compiled.recipe.base().map_or(deepest, |base| deepest.min(usize::from(base) + 2));
        let first_dense = last.min((filled - DENSE_ONE_IN.ln() / log_growth).ceil() as usize);
        Self { first_dense, last, deepest }
    }

    /// What the levels of a table that is not folded will take.
    fn levels(self, compiled: &Compiled) -> Levels {
        let Self { first_dense, last, deepest } = self;
        let rows = u128::from(compiled.rows());
        let dense_bytes = rows * compiled.matrix().straight_bytes().next_multiple_of(TILE_ALIGNMENT) as u128;
        let bytes_through = |depth: usize| {
            let dense_levels = (depth + 1).saturating_sub(first_dense) as u128;
            let sparse_bytes = dense_bytes / 4;
            dense_bytes * dense_levels + sparse_bytes + rows * ROW_OVERHEAD * (depth as u128 + 1)
        };
        // The last depth of a search that stops early is written as it is found.
        let last_kept = if last < deepest { last.saturating_sub(1) } else { last };
        // A tile is moved at each dense level, and a state by itself about once.
        let is_tiled = compiled.layout.style == Style::Tiled;
        let sweeps = if is_tiled { (last - first_dense) as f64 / PLANNED_DENSE_LEVELS } else { 1.0 };
        let moves = &compiled.recipe.terms().moves;
        let dearest_move = compiled.recipe.steps().iter().fold(1, |most, step| step.cost.max(most));
        let live_levels = 1 + levels_apart(dearest_move.into());
        let level_bytes = dense_bytes + rows * ROW_OVERHEAD;
        let cycles = compiled.cycles * sweeps.max(1.0) + compiled.listing_cycles;
        if compiled.purpose == Purpose::Count {
            let round_trip = moves.longest_round_trip();
            let most_in_memory = counting_levels(is_tiled, round_trip, dearest_move.into()) as u128 * level_bytes;
            let in_memory = if dearest_move > 2 { most_in_memory.min(bytes_through(last)) } else { most_in_memory };
            let on_disk = bytes_through(last).min((round_trip as u128 + 1) * level_bytes);
            return Levels { in_memory, most_in_memory, on_disk, cycles };
        }
        let most_in_memory = match compiled.recipe.base() {
            Some(base) => bytes_through(usize::from(base) + 1),
            None if compiled.is_shallow => bytes_through(last_kept),
            None => planes::most_bits(live_levels) as u128 * level_bytes,
        };
        Levels {
            in_memory: bytes_through(last_kept).min(most_in_memory),
            most_in_memory,
            on_disk: bytes_through(last),
            cycles,
        }
    }

    /// The work of all depths before `depth`, in units that take about equally long.
    pub(crate) fn work_before(self, depth: usize) -> u64 {
        let Self { first_dense, last, .. } = self;
        // A level is slow when the one that it pulls from is dense.
        let work = |depth: usize| {
            if depth > first_dense {
                20
            } else if depth == first_dense {
                8
            } else if depth >= first_dense.saturating_sub(3) {
                2
            } else {
                0
            }
        };
        (0..depth.min(last + 1)).map(work).sum()
    }
}
