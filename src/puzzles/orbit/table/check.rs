//! Checks entries against their neighbours.
//!
//! If goals are at 0, neighbours differ by no more than a move's cost, and every other state has a
//! neighbour that much nearer, then every distance is right. Nothing here uses the compiler or the sweep.
//!
//! A folded entry says nothing of its neighbours. So a plain search from the goals is compared with it as far
//! as that is quick, and random walks go the rest of the way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    scan::{count_allowing, stretches},
    stored::{StateTable, Stored},
};
use crate::{
    Error, Result,
    orbit::{
        index::encoding::{Encoding, Location},
        recipe::moves::Move,
    },
    random::Random,
    simd::prefetch,
    store::Section,
    sys::pool,
};

/// Every entry is checked in a table of up to this many; in a larger one, a sample.
const SMALL_TABLE: u64 = 1 << 23;
const SAMPLE: u64 = 1 << 20;
const CHUNK: u64 = 1 << 13;
/// Random entries are nearly all far from the goals, so each chunk of a sample also walks from them.
const WALKS: usize = 32;
/// A plain search expands a level only if that takes no more moves than this.
const MOST_MOVED: usize = 1 << 20;
const NO_LIMIT: u8 = u8::MAX;

struct Checker<'a, T> {
    table: &'a T,
    stored: &'a Stored,
    entries: Section,
    moves: &'a [Move],
}

/// Checks every byte, then all the entries of a small table, or a fixed sample of a large one.
pub(crate) fn verify_deep<T: StateTable>(table: &T) -> Result<()> {
    let (stored, moves) = (table.stored(), table.general_recipe().terms().moves.all());
    stored.container.verify()?;
    let (checker, entries) =
        (Checker { table, stored, entries: stored.all_entries()?, moves }, stored.coder().entries());
    if let Encoding::Bounds { base, fold: 1.. } = stored.encoding {
        return checker.check_folded(base);
    }
    if entries <= SMALL_TABLE {
        pool::map(0..entries.div_ceil(CHUNK), |chunk| {
            (chunk * CHUNK..entries.min((chunk + 1) * CHUNK)).try_for_each(|entry| checker.check_entry(entry))
        })?;
    } else {
        pool::map(0..SAMPLE / CHUNK, |chunk| {
            let mut random = Random::new(chunk);
            (0..WALKS).try_for_each(|_| checker.check_walk(&mut random))?;
            (0..CHUNK).try_for_each(|_| checker.check_entry(random.below(entries)))
        })?;
    }
    table.goals().states.iter().try_for_each(|goal| checker.check_within(goal, 0))?;
    checker.check_histogram()
}

impl<T: StateTable> Checker<'_, T> {
    fn require(&self, holds: bool, state: &T::State, otherwise: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.stored.container.damaged(format!("{} {otherwise}", self.table.spell(state))))
        }
    }

    /// The least and the greatest distance that an entry allows.
    fn range(&self, location: Location) -> [u8; 2] {
        self.stored.encoding.range(&self.entries, location)
    }

    fn check_within(&self, state: &T::State, moves: u8) -> Result<()> {
        self.require(self.range(self.table.locate(state))[0] <= moves, state, "is nearer than its entry says")
    }

    fn check_entry(&self, entry: u64) -> Result<()> {
        let location = self.stored.encoding.locate(entry);
        match self.table.decode(entry, 0, None) {
            Some(state) => {
                self.require(self.table.locate(&state) == location, &state, "is indexed wrongly")?;
                self.check_state(&state, location)
            }
            None if self.range(location)[1] == NO_LIMIT => Ok(()),
            None => Err(self.stored.container.damaged(format!("entry {entry} has a distance but is no state"))),
        }
    }

    fn check_state(&self, state: &T::State, location: Location) -> Result<()> {
        let neighbour = |step| {
            let location = self.table.locate(&self.table.moved_plainly(state, step)?);
            prefetch(&self.entries, location.offset() as usize);
            Ok(location)
        };
        let neighbours = (0..self.moves.len()).map(neighbour).collect::<Result<Vec<_>>>()?;
        let [least, greatest] = self.range(location);
        let mut has_way = greatest == NO_LIMIT || (least == 0 && self.table.is_goal(state));
        for (neighbour, &Move { cost, .. }) in neighbours.into_iter().zip(self.moves) {
            let [nearest, furthest] = self.range(neighbour);
            let close = nearest <= greatest.saturating_add(cost) && least <= furthest.saturating_add(cost);
            self.require(close, state, "is more than one move from a neighbour")?;
            has_way |= nearest.saturating_add(cost) <= greatest;
        }
        self.require(has_way, state, "is no goal and has no nearer neighbour")
    }

    fn check_walk(&self, random: &mut Random) -> Result<()> {
        let (mut state, mut moves) = (self.table.goals().states[0].clone(), 0u8);
        for _ in 0..16 {
            let step = random.below(self.moves.len() as u64) as usize;
            (state, moves) = (self.table.moved_plainly(&state, step)?, moves.saturating_add(self.moves[step].cost));
            self.check_within(&state, moves)?;
            if self.stored.encoding.fold() == 0 {
                self.check_state(&state, self.table.locate(&state))?;
            }
        }
        Ok(())
    }

    fn check_folded(&self, base: u8) -> Result<()> {
        if let Some(least) = self.search_plainly(base + 2)? {
            let is_kept = |(&location, &depth): (&Location, &u8)| self.range(location)[0].max(base) == depth.max(base);
            let kept = self.stored.encoding.count_allowing(&self.entries, base + 2) >> self.stored.encoding.fold();
            if kept != least.len() as u64 || !least.iter().all(is_kept) {
                return Err(self.stored.container.damaged("some entry is nearer than all the states that it covers"));
            }
            return Ok(());
        }
        let walks = |chunk| {
            let mut random = Random::new(chunk);
            (0..CHUNK / 16).try_for_each(|_| self.check_walk(&mut random))
        };
        pool::map(0..SAMPLE / CHUNK, walks).map(drop)
    }

    /// Checks each state against its entry, and each depth against the histogram. If that gets to the
    /// `last` depth, gives the least depth that each entry covers.
    fn search_plainly(&self, last: u8) -> Result<Option<FxHashMap<Location, u8>>> {
        let (mut seen, mut least) = (FxHashSet::default(), FxHashMap::default());
        let mut levels = vec![Vec::new(); usize::from(last) + 1];
        levels[0] = self.table.goals().states.clone();
        for depth in 0..=last {
            let mut level = std::mem::take(&mut levels[usize::from(depth)]);
            level.retain(|state| seen.insert(self.table.fingerprint(state)));
            let counted = self.stored.container.info().histogram().get(usize::from(depth));
            if depth < last && counted.copied().unwrap_or(0) != level.len() as u64 {
                return Err(self.wrong_histogram(depth));
            }
            for state in &level {
                self.check_within(state, depth)?;
                least.entry(self.table.locate(state)).or_insert(depth);
            }
            if depth < last && level.len() * self.moves.len() > MOST_MOVED {
                return Ok(None);
            }
            for (step, Move { cost, .. }) in self.moves.iter().enumerate() {
                if let Some(next) = levels.get_mut(usize::from(depth) + usize::from(*cost)) {
                    next.extend(level.iter().map(|state| self.table.moved(state, step)));
                }
            }
        }
        Ok(Some(least))
    }

    fn wrong_histogram(&self, depth: u8) -> Error {
        self.stored.container.damaged(format!("its histogram is wrong at depth {depth}"))
    }

    /// Counts the entries at each depth that the encoding holds exactly.
    fn check_histogram(&self) -> Result<()> {
        let histogram = self.stored.container.info().histogram();
        let depths = match self.table.general_recipe().base() {
            Some(base) => base + 1..base + 3,
            None => 0..histogram.len().min(NO_LIMIT.into()) as u8,
        };
        let counts = pool::map(stretches(self.stored), |(entries, weight)| {
            let count =
                |depth| weight.saturating_mul(count_allowing(self.stored.encoding, &self.entries, &entries, depth));
            Ok(depths.clone().map(count).collect::<Vec<_>>())
        })?;
        for (place, depth) in depths.enumerate() {
            let counted = counts.iter().map(|counts| counts[place]).fold(0, u64::saturating_add);
            if counted != histogram.get(usize::from(depth)).copied().unwrap_or(0) {
                return Err(self.wrong_histogram(depth));
            }
        }
        Ok(())
    }
}
