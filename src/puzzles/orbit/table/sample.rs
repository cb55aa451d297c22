//! Uniform random states at given distances.

use std::{
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use super::{
    scan::{Block, Level},
    shallow::Ways,
    stored::{StateTable, Stored},
    walk::is_at,
};
use crate::{Error, ErrorKind, Remedy, Result, random::Random};

/// A depth that holds at least one state in this many is found by guessing; a rarer one by a scan.
const MOST_GUESSES: u64 = 256;
/// Failed draws in a row after which the table is taken not to hold the depth.
const PATIENCE: usize = 1 << 20;

/// Draws uniformly among the states at some depths.
pub(crate) struct Sampler<'a, T> {
    table: &'a T,
    levels: Arc<[(Level, OnceLock<Route>)]>,
    pub(crate) random: Random,
}

/// How a level's states are found. It is settled when the level is first drawn.
enum Route {
    /// Among the entries of these blocks; with none, among all.
    Entries(Vec<Block>),
    Ways(Ways),
}

impl<'a, T: StateTable> Sampler<'a, T> {
    pub(crate) fn new(table: &'a T, depths: RangeInclusive<u32>, seed: u64) -> Result<Self> {
        let levels = Level::within(table, depths)?.into_iter().map(|level| (level, OnceLock::new())).collect();
        Ok(Self { table, levels, random: Random::new(seed) })
    }

    /// A sampler with other random numbers, which shares this one's scans.
    #[cfg(feature = "build")]
    pub(crate) fn fork(&self, random: Random) -> Self {
        Self { table: self.table, levels: self.levels.clone(), random }
    }

    /// How many states it draws from.
    pub(crate) fn states(&self) -> u64 {
        self.levels.iter().fold(0, |sum, (level, _)| sum.saturating_add(level.states))
    }

    /// From the least to the greatest depth that it draws.
    pub(crate) fn depths(&self) -> RangeInclusive<u8> {
        self.levels[0].0.depth..=self.levels[self.levels.len() - 1].0.depth
    }

    /// A state and its distance.
    pub(crate) fn draw(&mut self) -> Result<(T::State, u8)> {
        let chosen = self.choose_level();
        self.route(chosen)?;
        let (stored, (level, route)) = (self.table.stored(), &self.levels[chosen]);
        for _ in 0..PATIENCE {
            let blocks = match route.get() {
                Some(Route::Ways(ways)) => match ways.attempt(self.table, &mut self.random)? {
                    Some(state) => return Ok((state, level.depth)),
                    None => continue,
                },
                Some(Route::Entries(blocks)) => &blocks[..],
                None => &[],
            };
            let Some(entry) = pick(stored, level, blocks, &mut self.random) else { continue };
            let Some(state) = any_image(self.table, entry, &mut self.random) else { continue };
            // An entry of bounds may allow the depth without being at it.
            if is_at(self.table, &state, level.depth)? {
                return Ok((state, level.depth));
            }
        }
        let (name, depth) = (stored.container.info().name(), level.depth);
        let remedy = "sample a table of exact distances, or check this one's entries";
        let error = Error::new(ErrorKind::WrongTable, format!("{name} yields no state at depth {depth}; {remedy}"));
        Err(error.with_remedy(Remedy::VerifyDeep { table: name.to_owned() }))
    }

    /// Tries for a state that is uniform among all that have an entry, at whatever depth.
    pub(crate) fn guess(&mut self) -> Option<T::State> {
        any_image(self.table, any_entry(self.table.stored(), &mut self.random)?, &mut self.random)
    }

    /// Each is as likely as its states. A lone one takes no random number.
    fn choose_level(&mut self) -> usize {
        let mut state = if self.levels.len() == 1 { 0 } else { self.random.below(self.states()) };
        let holds_it = |(level, _): &(Level, _)| state.checked_sub(level.states).map(|rest| state = rest).is_none();
        self.levels.iter().position(holds_it).unwrap_or(0)
    }

    /// Settles a level's route. Threads that come at once each do so: one that waited might hold up the other's scan.
    fn route(&self, chosen: usize) -> Result<()> {
        let (stored, (level, route)) = (self.table.stored(), &self.levels[chosen]);
        if route.get().is_none() {
            let is_rare = (stored.coder().numbers() >> stored.encoding.fold()) / level.states > MOST_GUESSES;
            let ways = is_rare.then(|| Ways::new(self.table, level.depth, level.states));
            let _ = route.set(match ways.flatten() {
                Some(ways) => Route::Ways(ways),
                None => Route::Entries(if is_rare { level.blocks(stored)? } else { Vec::new() }),
            });
        }
        Ok(())
    }
}

/// Tries for an entry, each as likely as the states it stands for.
fn any_entry(stored: &Stored, random: &mut Random) -> Option<u64> {
    stored.coder().numbered(random.below(stored.coder().numbers())).map(|(entry, _)| entry)
}

/// The same, among those that allow the level's depth.
fn pick(stored: &Stored, level: &Level, blocks: &[Block], random: &mut Random) -> Option<u64> {
    let Some(last) = blocks.last() else {
        return any_entry(stored, random).filter(|&entry| level.allows(entry));
    };
    let state = random.below(last.states_so_far);
    let index = blocks.partition_point(|block| block.states_so_far <= state);
    let before = index.checked_sub(1).map_or(0, |earlier| blocks[earlier].states_so_far);
    let Block { entries, weight, .. } = &blocks[index];
    entries.clone().filter(|&entry| level.allows(entry)).nth(((state - before) / weight) as usize)
}

/// One of the states that an entry stands for.
fn any_image<T: StateTable>(table: &T, entry: u64, random: &mut Random) -> Option<T::State> {
    let symmetry = random.below(table.stored().layout.symmetries.len() as u64) as usize;
    table.decode(entry, symmetry, Some(random))
}
