//! Going through a table's states: all of them, or those at one depth.

use std::ops::{Range, RangeInclusive};

use super::{
    stored::{StateTable, Stored},
    walk::is_at,
};
use crate::{
    Result,
    orbit::index::encoding::{Distance, Encoding},
    store::Section,
    sys::pool,
    text::{invalid, span},
};

/// Units of entries in a block, and blocks in one task of a scan.
const BLOCK_UNITS: u64 = 512;
const TASK_BLOCKS: u64 = 2048;

/// The states with these numbers whose entries give one of `depths`, each with its distance. No other is decoded.
pub(crate) fn states<T: StateTable>(
    table: &T,
    numbers: Range<u64>,
    depths: RangeInclusive<u8>,
) -> impl Iterator<Item = Result<(T::State, Distance)>> + Send {
    let (stored, coder) = (table.stored(), table.stored().coder());
    (numbers.start..numbers.end.min(coder.numbers())).filter_map(move |number| {
        // A damaged map may say that a state is none.
        if let Err(error) = stored.check_maps() {
            return Some(Err(error));
        }
        let (entry, symmetry) = coder.numbered(number)?;
        match stored.read(stored.encoding.locate(entry)) {
            Ok(distance) if distance.value().is_none_or(|depth| !depths.contains(&depth)) => None,
            Ok(distance) => Some(Ok((table.decode(entry, symmetry, None)?, distance))),
            Err(error) => Some(Err(error)),
        }
    })
}

/// Every state at distance `depth`, in the order of their numbers.
pub(crate) fn states_at<T: StateTable>(table: &T, depth: u32) -> Result<impl Iterator<Item = Result<T::State>> + Send> {
    let (level, coder) = (Level::new(table, depth)?, table.stored().coder());
    let (blocks, run_entries) = (level.blocks(table.stored())?, coder.run_entries());
    let runs = (0..coder.numbers() / run_entries).filter_map(move |run| coder.numbered(run * run_entries));
    let stretches = runs.flat_map(move |(first, symmetry)| {
        let [from, to] =
            [first, first + run_entries].map(|entry| blocks.partition_point(|block| block.entries.start < entry));
        blocks[from..to].iter().map(|block| (block.entries.clone(), symmetry)).collect::<Vec<_>>()
    });
    let depth = level.depth;
    let entries = stretches.flat_map(|(entries, symmetry)| entries.map(move |entry| (entry, symmetry)));
    Ok(entries.filter(move |&(entry, _)| level.allows(entry)).filter_map(move |(entry, symmetry)| {
        let state = table.decode(entry, symmetry, None)?;
        // An entry of bounds may allow the depth without being at it.
        is_at(table, &state, depth).map(|is_at| is_at.then_some(state)).transpose()
    }))
}

/// The entries in stretches that are each worth a task, with how many states one entry stands for there.
pub(super) fn stretches(stored: &Stored) -> impl Iterator<Item = (Range<u64>, u64)> {
    let (run, most) = (stored.coder().run_entries(), TASK_BLOCKS * BLOCK_UNITS * stored.encoding.unit());
    (0..).zip(stored.coder().weights()).flat_map(move |(number, weight)| {
        parts(number * run..(number + 1) * run, most).map(move |entries| (entries, weight))
    })
}

fn parts(entries: Range<u64>, most: u64) -> impl Iterator<Item = Range<u64>> {
    entries.clone().step_by(most as usize).map(move |first| first..entries.end.min(first + most))
}

/// How many of some whole units of `all` allow a depth.
pub(super) fn count_allowing(encoding: Encoding, all: &[u8], entries: &Range<u64>, depth: u8) -> u64 {
    encoding.count_allowing(&all[encoding.bytes(entries.start) as usize..encoding.bytes(entries.end) as usize], depth)
}

/// Consecutive entries of one weight, some of which allow a depth.
pub(super) struct Block {
    pub(super) entries: Range<u64>,
    pub(super) weight: u64,
    /// The states that such entries stand for, in this block and those before.
    pub(super) states_so_far: u64,
}

/// One depth that a table has states at.
pub(super) struct Level {
    pub(super) depth: u8,
    pub(super) states: u64,
    encoding: Encoding,
    entries: Section,
}

/// The greatest depth that a table of bounds has counted, if there may be states beyond it.
pub(crate) fn horizon(table: &impl StateTable) -> Option<u8> {
    let searched = table.general_recipe().base()? + if table.stored().encoding.fold() > 0 { 1 } else { 2 };
    table
        .stored()
        .container
        .info()
        .histogram()
        .get(usize::from(searched))
        .is_some_and(|&last| last > 0)
        .then_some(searched)
}

impl Level {
    pub(super) fn new(table: &impl StateTable, depth: u32) -> Result<Self> {
        Self::within(table, depth..=depth).map(|mut levels| levels.remove(0))
    }

    /// Those of `depths` that the table has counted. There is at least one.
    pub(super) fn within(table: &impl StateTable, depths: RangeInclusive<u32>) -> Result<Vec<Self>> {
        let (stored, info) = (table.stored(), table.stored().container.info());
        let counted = (0..=horizon(table).unwrap_or(u8::MAX - 1)).zip(info.histogram().iter().copied());
        let wanted: Vec<_> = counted.filter(|&(depth, states)| states > 0 && depths.contains(&depth.into())).collect();
        if wanted.is_empty() {
            let (name, deepest, depths) = (info.name(), info.histogram().len().saturating_sub(1), span(&depths));
            return Err(invalid(format!("{name} knows no state at depth {depths}; its depths go from 0 to {deepest}")));
        }
        let entries = stored.all_entries()?;
        let level = |(depth, states)| Self { depth, states, encoding: stored.encoding, entries: entries.clone() };
        Ok(wanted.into_iter().map(level).collect())
    }

    #[inline]
    pub(super) fn allows(&self, entry: u64) -> bool {
        let [least, greatest] = self.encoding.range(&self.entries, self.encoding.locate(entry));
        (least..=greatest).contains(&self.depth)
    }

    /// Reads all entries once, on every core.
    pub(super) fn blocks(&self, stored: &Stored) -> Result<Vec<Block>> {
        let counts = pool::map(stretches(stored), |(entries, weight)| {
            let counted =
                |entries| (count_allowing(self.encoding, &self.entries, &entries, self.depth), entries, weight);
            let blocks =
                parts(entries, (BLOCK_UNITS >> self.encoding.fold()).max(1) * self.encoding.unit()).map(counted);
            Ok(blocks.filter(|&(count, ..)| count > 0).collect::<Vec<_>>())
        })?;
        let mut states_so_far = 0u64;
        let block = |(count, entries, weight): (u64, _, u64)| {
            states_so_far = states_so_far.saturating_add(count.saturating_mul(weight));
            Block { entries, weight, states_so_far }
        };
        let blocks = counts.into_iter().flatten().map(block).collect();
        if states_so_far == 0 {
            Err(stored.container.damaged("its entries contradict its histogram"))
        } else {
            Ok(blocks)
        }
    }
}
