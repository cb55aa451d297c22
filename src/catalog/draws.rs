//! Drawing a permutation puzzle's states by their distance in the best of several holds.
//!
//! Draw a state at a wanted distance, and turn it so that a random hold brings it back. Keep it if no hold is
//! nearer, and then with one chance in as many as tie, since each of those could have led to it. What is
//! kept is uniform. Where the holds between them cover most states, it is quicker to guess any state.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::{
    Result,
    orbit::{
        Distance,
        recipe::goals::Fingerprint,
        table::{
            sample::Sampler,
            scan::horizon,
            stored::StateTable,
            walk::{is_at, made_by_moves},
        },
    },
    text::{invalid, span},
};

/// Failed tries in a row before giving up. One cube in about 30,000 has no cross of under 7 moves.
const PATIENCE: usize = 1 << 21;
/// More for each distinct state so far, so that even the last one is missed only once in e^64 times.
const PATIENCE_A_STATE: usize = 64;

pub(crate) fn patience(distinct_states: usize) -> usize {
    PATIENCE.saturating_add(PATIENCE_A_STATE.saturating_mul(distinct_states))
}

type Image<'a, S> = Box<dyn Fn(&S, usize) -> S + Send + 'a>;

/// The ways to hold the puzzle that count. They need a [`Filling::Random`].
pub(super) struct Holds<'a, S> {
    pub(super) count: usize,
    /// The state as it is in one of them.
    pub(super) held: Image<'a, S>,
    /// The reverse.
    pub(super) released: Image<'a, S>,
}

/// What a table's draws are like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    /// What the pattern ignores is random, and the moves reach every state.
    Random,
    /// It is whatever the way back from a goal makes.
    ByMoves,
    /// It is never seen.
    Unseen,
}

impl Filling {
    fn of(table: &impl StateTable) -> Self {
        match table.general_recipe().terms().dialect {
            _ if table.decodes_at_random() => Self::Random,
            // A cube is written whole, so it should be the one that its scramble makes.
            Some(_) => Self::ByMoves,
            None => Self::Unseen,
        }
    }
}

/// A state, with its distance in the hold that is best for it.
pub(crate) struct Found<S> {
    pub(crate) state: S,
    pub(super) distance: Distance,
    pub(super) hold: usize,
}

pub(crate) struct Draws<'a, T: StateTable> {
    table: &'a T,
    pub(super) sampler: Sampler<'a, T>,
    depths: RangeInclusive<u32>,
    filling: Filling,
    holds: Option<Holds<'a, T::State>>,
    /// Whether states beyond what a table of bounds has counted are wanted too.
    pub(super) is_unbounded: bool,
    /// Those so far, if they are to be distinct.
    seen: Option<FxHashSet<Fingerprint>>,
}

impl<'a, T: StateTable> Draws<'a, T> {
    pub(super) fn new(
        table: &'a T,
        depths: RangeInclusive<u32>,
        seed: u64,
        distinct: bool,
        holds: Option<Holds<'a, T::State>>,
    ) -> Result<Self> {
        let (sampler, filling) = (Sampler::new(table, depths.clone(), seed)?, Filling::of(table));
        let passed = horizon(table).filter(|&last| u32::from(last) < *depths.end());
        if let Some(last) = passed.filter(|_| filling != Filling::Random || depths != (0..=u32::MAX)) {
            let name = table.stored().container.info().name();
            return Err(invalid(format!("{name} holds only bounds past depth {last}; ask for depths up to {last}")));
        }
        let seen = distinct.then(FxHashSet::default);
        Ok(Self { table, sampler, depths, filling, holds, is_unbounded: passed.is_some(), seen })
    }

    /// Gives the independent streams of a seed by their numbers. They have no holds, and may repeat a state.
    #[cfg(feature = "build")]
    pub(super) fn streams(self, seed: u64) -> impl Fn(usize) -> Self + Sync {
        let Self { table, sampler, depths, filling, is_unbounded, .. } = self;
        move |number| {
            let sampler = sampler.fork(crate::random::Random::stream(seed, number));
            Self { table, sampler, depths: depths.clone(), filling, holds: None, is_unbounded, seen: None }
        }
    }

    pub(crate) fn draw(&mut self) -> Result<Found<T::State>> {
        let so_far = self.seen.as_ref().map_or(0, FxHashSet::len);
        for _ in 0..patience(so_far) {
            let Some(found) = self.attempt()? else { continue };
            let Some(seen) = &mut self.seen else { return Ok(found) };
            let held = self.holds.as_ref().map(|holds| (holds.held)(&found.state, found.hold));
            if seen.insert(self.table.fingerprint(held.as_ref().unwrap_or(&found.state))) {
                return Ok(found);
            }
        }
        let (name, depths) = (self.table.stored().container.info().name(), span(&self.depths));
        let more = if so_far > 0 { format!(" after the first {so_far}") } else { String::new() };
        Err(invalid(format!(
            "states at depth {depths} of {name} are too rare to draw{more}, if there are any; ask for smaller depths or \
             fewer colours"
        )))
    }

    fn hold_count(&self) -> usize {
        self.holds.as_ref().map_or(1, |holds| holds.count)
    }

    fn attempt(&mut self) -> Result<Option<Found<T::State>>> {
        let covered = self.sampler.states().saturating_mul(self.hold_count() as u64);
        let numbers = self.table.stored().coder().numbers();
        let is_common = match self.holds {
            Some(_) => covered >= numbers,
            None => self.filling != Filling::ByMoves && covered >= numbers / 2,
        };
        if self.is_unbounded || is_common {
            let Some(state) = self.sampler.guess() else { return Ok(None) };
            return Ok(self.best_hold(state, self.sampler.depths())?.map(|(found, _)| found));
        }
        let (mut state, depth) = self.sampler.draw()?;
        if self.filling == Filling::ByMoves {
            state = made_by_moves(self.table, state)?;
        }
        let Some(holds) = &self.holds else {
            return Ok(Some(Found { state, distance: Distance::Exact(depth), hold: 0 }));
        };
        let state = (holds.released)(&state, self.sampler.random.below(holds.count as u64) as usize);
        let best = self.best_hold(state, depth..=depth)?;
        Ok(best.filter(|&(_, ties)| self.sampler.random.below(ties) == 0).map(|(found, _)| found))
    }

    /// The first of the nearest holds and how many there are, if its distance is wanted.
    fn best_hold(&self, state: T::State, wanted: RangeInclusive<u8>) -> Result<Option<(Found<T::State>, u64)>> {
        let mut distances = Vec::with_capacity(self.hold_count());
        for hold in 0..self.hold_count() {
            let held = self.holds.as_ref().map(|holds| (holds.held)(&state, hold));
            let distance = self.settled(held.as_ref().unwrap_or(&state), *wanted.end())?;
            if distance.value().is_some_and(|value| value < *wanted.start()) {
                return Ok(None);
            }
            distances.push(distance);
        }
        let solvable = distances
            .iter()
            .enumerate()
            .filter_map(|(hold, distance)| Some((distance.value()?, distance.is_exact(), hold)));
        // On a tie a bound wins, since it may hide a nearer state.
        let Some((.., hold)) = solvable.min().filter(|(least, ..)| self.is_unbounded || wanted.contains(least)) else {
            return Ok(None);
        };
        let ties = distances.iter().filter(|&&distance| distance == distances[hold]).count() as u64;
        Ok(Some((Found { state, distance: distances[hold], hold }, ties)))
    }

    /// The state's distance. Where the depth matters, it is exact unless it is over `limit`.
    fn settled(&self, state: &T::State, limit: u8) -> Result<Distance> {
        let distance = self.table.distance(state)?;
        let (Distance::AtLeast(least), false) = (distance, self.is_unbounded) else { return Ok(distance) };
        for depth in least..=limit {
            if is_at(self.table, state, depth)? {
                return Ok(Distance::Exact(depth));
            }
        }
        Ok(Distance::AtLeast(least.max(limit + 1)))
    }
}
