//! Going through a table's states: all of them, or those at some depths.

use std::{
    ops::{Range, RangeBounds, RangeInclusive},
    sync::{Arc, OnceLock},
};

use super::{open::Table, stored::Stored};
use crate::{
    Result,
    random::Random,
    space::{
        distance::Distance,
        encoding::{Encoding, NO_LIMIT, Span, bit_at},
        states::Space,
    },
    store::Section,
    sys::{Buffer, pool},
    text::{invalid, span},
};

/// Units of entries in a block, and blocks in one task of a scan.
const BLOCK_UNITS: u64 = 512;
const TASK_BLOCKS: u64 = 2048;
/// Within a block, the entries of so many bytes are counted at once to find one of them.
const COUNTED_BYTES: u64 = 64;

impl<S: Space> Table<S> {
    /// Every state has one number below this: its rank, unless the table uses symmetry. Some numbers belong to no state.
    pub fn state_numbers(&self) -> u64 {
        self.space().group().map_or_else(|| self.space().len(), |group| group.runs().saturating_mul(group.run_length()))
    }

    /// The solvable states with these [numbers](Self::state_numbers) whose distance, or its bound, is one of `depths`. No other
    /// state is decoded.
    ///
    /// Past `base + 2`, a table of bounds cannot tell a far state from one that limited moves never solve.
    pub fn states<D: RangeBounds<u16> + Send>(
        &self,
        numbers: Range<u64>,
        depths: D,
    ) -> impl Iterator<Item = Result<(S::State, Distance)>> + Send + use<'_, S, D> {
        let stored = self.stored();
        let find = move |number| {
            // A damaged map may say that a state is none.
            stored.check_maps()?;
            let Some((rank, symmetry)) = self.numbered(number) else { return Ok(None) };
            let distance = stored.read(stored.encoding.locate(rank))?;
            if distance.value().is_none_or(|depth| !depths.contains(&depth)) {
                return Ok(None);
            }
            Ok(self.decode(rank, symmetry, None).map(|state| (state, distance)))
        };
        (numbers.start..numbers.end.min(self.state_numbers())).filter_map(move |number| find(number).transpose())
    }

    /// Every state at these distances, nearest first, and within a distance by their numbers. Each takes one scan of the entries.
    pub fn states_at(
        &self,
        depths: RangeInclusive<u32>,
    ) -> Result<impl Iterator<Item = Result<(S::State, Distance)>> + Send + use<'_, S>> {
        let strata = self.strata(&depths)?;
        self.require_counted(&depths)?;
        Ok(strata.into_iter().flat_map(move |stratum| {
            let (states, failure) = match self.blocks(&stratum) {
                Ok(blocks) => (Some(self.states_in(stratum, blocks)), None),
                Err(error) => (None, Some(Err(error))),
            };
            states.into_iter().flatten().chain(failure)
        }))
    }

    /// Those of a stratum that has one depth.
    fn states_in(
        &self,
        stratum: Stratum,
        blocks: Vec<Block>,
    ) -> impl Iterator<Item = Result<(S::State, Distance)>> + Send {
        let depth = *stratum.depths.start();
        let run_length = self.run_length();
        let runs = (0..self.state_numbers()).step_by(run_length as usize).filter_map(|number| self.numbered(number));
        let blocks_by_run = runs.flat_map(move |(first, symmetry)| {
            let place_of = |rank| blocks.partition_point(|block| block.entries.start < rank);
            let own = &blocks[place_of(first)..place_of(first + run_length)];
            own.iter().map(|block| (block.entries.clone(), symmetry)).collect::<Vec<_>>()
        });
        let entries = blocks_by_run.flat_map(|(ranks, symmetry)| ranks.map(move |rank| (rank, symmetry)));
        entries.filter(move |&(rank, _)| stratum.allows(rank)).filter_map(move |(rank, symmetry)| {
            let state = self.decode(rank, symmetry, None)?;
            // An entry of bounds may allow the depth without being at it.
            let is_at_depth = self.is_at(&state, depth);
            is_at_depth.map(|is_at_depth| is_at_depth.then_some((state, Distance::Exact(depth)))).transpose()
        })
    }

    /// The rank of a numbered state, and the symmetry that takes it there.
    pub(super) fn numbered(&self, number: u64) -> Option<(u64, usize)> {
        let Some(group) = self.space().group() else { return Some((number, 0)) };
        let run_length = group.run_length();
        let (run, symmetry) = group.representative(number / run_length)?;
        Some((run * run_length + number % run_length, symmetry))
    }

    /// A state that `symmetry` takes to `rank`. With `random`, so is what the space ignores.
    pub(super) fn decode(&self, rank: u64, symmetry: usize, random: Option<&mut Random>) -> Option<S::State> {
        match self.space().group() {
            Some(group) => group.decode(rank, symmetry, random),
            None if rank < self.space().len() => self.space().unrank(rank),
            None => None,
        }
    }

    /// How many entries there are, with those that pad the last unit.
    pub(super) fn entry_count(&self) -> u64 {
        self.space().len().next_multiple_of(self.stored().encoding.unit())
    }

    fn run_length(&self) -> u64 {
        self.space().group().map_or_else(|| self.entry_count(), |group| group.run_length())
    }

    /// The entries in stretches that are each worth a task, with their *weight*: how many states one entry stands for there.
    pub(super) fn stretches(&self) -> Vec<(Range<u64>, u64)> {
        let run_length = self.run_length();
        let mut weights = vec![1];
        if let Some(group) = self.space().group() {
            weights = vec![0; (self.entry_count() / run_length) as usize];
            for (run, _) in (0..group.runs()).filter_map(|run| group.representative(run)) {
                weights[run as usize] += 1;
            }
        }
        let longest = TASK_BLOCKS * BLOCK_UNITS * self.stored().encoding.unit();
        let of_run = |(run, weight): (u64, u64)| {
            parts(run * run_length..(run + 1) * run_length, longest).map(move |part| (part, weight))
        };
        (0..).zip(weights).flat_map(of_run).collect()
    }

    /// The greatest depth that a table of bounds has counted, if there may be states beyond it.
    pub(super) fn horizon(&self) -> Option<u16> {
        let encoding = self.stored().encoding;
        let searched = encoding.base()? + if encoding.fold() > 0 { 1 } else { 2 };
        let last = self.info().histogram().get(usize::from(searched))?;
        (*last > 0).then_some(searched.into())
    }

    /// Refuses depths that a table of bounds has not counted.
    pub(super) fn require_counted(&self, depths: &RangeInclusive<u32>) -> Result<()> {
        match self.horizon() {
            Some(last) if u32::from(last) < *depths.end() => {
                let name = self.info().name();
                Err(invalid(format!("{name} holds only bounds past depth {last}; ask for depths up to {last}")))
            }
            _ => Ok(()),
        }
    }

    /// One for each of `depths` at which the table has counted states. There is at least one.
    pub(super) fn strata(&self, depths: &RangeInclusive<u32>) -> Result<Vec<Stratum>> {
        let histogram = self.info().histogram();
        let counted = (0..=self.horizon().unwrap_or(Distance::MAX)).zip(histogram.iter().copied());
        let wanted: Vec<_> = counted.filter(|&(depth, states)| states > 0 && depths.contains(&depth.into())).collect();
        if wanted.is_empty() {
            let name = self.info().name();
            let deepest = histogram.len().saturating_sub(1);
            return Err(invalid(format!(
                "{name} knows no state at depth {}; its depths go from 0 to {deepest}",
                span(depths)
            )));
        }
        let encoding = self.stored().encoding;
        let entries = self.stored().entries_unless_coded()?;
        let stratum = |(depth, states)| {
            let stored = self.shared_stored();
            Stratum {
                depths: depth..=depth,
                states,
                encoding,
                entries: entries.clone(),
                stored,
                marks: OnceLock::new(),
            }
        };
        Ok(wanted.into_iter().map(stratum).collect())
    }

    /// The blocks that have entries of the stratum. It reads all entries once, on every core; in a table of halves, it searches the
    /// space again.
    pub(super) fn blocks(&self, stratum: &Stratum) -> Result<Vec<Block>> {
        if let Some(downhill) = &self.stored().downhill {
            let (marks, _) = downhill.marks(&|depth| stratum.depths.contains(&(depth as u16)))?;
            let _ = stratum.marks.set(marks);
        }
        let blocks = stratum.blocks(self.stretches())?;
        if blocks.is_empty() {
            return Err(self.stored().container.damaged("its histogram does not count its entries"));
        }
        Ok(blocks)
    }
}

fn parts(entries: Range<u64>, longest: u64) -> impl Iterator<Item = Range<u64>> {
    entries.clone().step_by(longest as usize).map(move |first| first..entries.end.min(first + longest))
}

/// The states at one depth or, with exact distances, at several.
pub(super) struct Stratum {
    pub(super) depths: RangeInclusive<u16>,
    pub(super) states: u64,
    encoding: Encoding,
    /// `None` if they are in a code. They have been checked all the same.
    entries: Option<Section>,
    stored: Arc<Stored>,
    /// In a table of halves, a bit for each of its states, once its blocks are known.
    marks: OnceLock<Buffer>,
}

/// Consecutive entries of one weight, some of which allow a stratum's depths.
pub(super) struct Block {
    entries: Range<u64>,
    weight: u64,
    /// The states that such entries stand for, in this block and those before.
    states_so_far: u64,
}

impl Stratum {
    /// This and the `deeper` one that follows it, as one.
    pub(super) fn joined(self, deeper: Self) -> Self {
        Self {
            depths: *self.depths.start()..=*deeper.depths.end(),
            states: self.states.saturating_add(deeper.states),
            ..self
        }
    }

    /// Whether the entry allows one of the depths.
    #[inline]
    pub(super) fn allows(&self, rank: u64) -> bool {
        if let Some(marks) = self.marks.get() {
            return bit_at(marks, rank);
        }
        let span = self.span(rank);
        span.least <= *self.depths.end() && *self.depths.start() <= span.greatest
    }

    /// The depth of a state whose entry it [allows](Self::allows), if that state is in it.
    pub(super) fn depth_at(&self, rank: u64) -> u16 {
        self.span(rank).least.max(*self.depths.start())
    }

    #[inline]
    fn span(&self, rank: u64) -> Span {
        let location = self.encoding.locate(rank);
        match &self.entries {
            Some(entries) if self.encoding != Encoding::Halves => self.encoding.span(entries, location),
            _ => {
                let distance = self.stored.read(location).map_or(NO_LIMIT, Distance::to_number);
                Span { least: distance, greatest: distance }
            }
        }
    }

    fn count(&self, entries: &Range<u64>) -> u64 {
        let all = self.marks.get().map(|marks| &marks[..]).or(self.entries.as_deref());
        self.stored.bytes(all, entries).map_or(0, |bytes| self.encoding.count_allowing(&bytes, &self.depths))
    }

    fn blocks(&self, stretches: Vec<(Range<u64>, u64)>) -> Result<Vec<Block>> {
        let block_entries = (BLOCK_UNITS >> self.encoding.fold()).max(1) * self.encoding.unit();
        let by_stretch = pool::map(stretches, |(entries, weight)| {
            let block = |entries| Block { states_so_far: self.count(&entries).saturating_mul(weight), entries, weight };
            Ok(parts(entries, block_entries).map(block).filter(|block| block.states_so_far > 0).collect::<Vec<_>>())
        })?;
        let mut blocks: Vec<Block> = by_stretch.into_iter().flatten().collect();
        let mut total = 0u64;
        for block in &mut blocks {
            total = total.saturating_add(block.states_so_far);
            block.states_so_far = total;
        }
        Ok(blocks)
    }

    /// An entry that it allows, each as likely as its weight. `blocks` are its own.
    pub(super) fn pick(&self, blocks: &[Block], random: &mut Random) -> Option<u64> {
        let state = random.below(blocks.last()?.states_so_far);
        let place = blocks.partition_point(|block| block.states_so_far <= state);
        let before = place.checked_sub(1).map_or(0, |earlier| blocks[earlier].states_so_far);
        let mut skipped = (state - before) / blocks[place].weight;
        let unit = self.encoding.unit();
        for part in parts(blocks[place].entries.clone(), COUNTED_BYTES / self.encoding.bytes(unit) * unit) {
            match skipped.checked_sub(self.count(&part)) {
                Some(rest) => skipped = rest,
                None => return part.into_iter().filter(|&rank| self.allows(rank)).nth(skipped as usize),
            }
        }
        None
    }
}
