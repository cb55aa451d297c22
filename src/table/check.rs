//! Checks entries against their neighbours.
//!
//! Suppose that the goals are at 0, that no move gains more than it costs, and that every other solvable state has a move that
//! gains just that. Then every distance is right. Nothing here uses the code that builds a table.
//!
//! A folded entry says nothing of its neighbours. So a plain search from the goals is compared with it as far as that is quick,
//! and random walks go the rest of the way.
//!
//! A table of halves is the exception: its family's own search is run again, and must give the same bits.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{open::Table, resident::Resident};
use crate::{
    Error, Result,
    random::Random,
    space::{
        downhill::is_marked,
        encoding::{Encoding, Location, NO_LIMIT, Span},
        states::Space,
    },
    sys::pool,
};

/// A table that [a sample proves](Space::is_proved_by_a_sample) is checked whole up to this many entries, and by a sample beyond.
const SMALL_TABLE: u64 = 1 << 23;
const SAMPLE: u64 = 1 << 20;
/// In a table of halves each lookup is a walk, so both are this many times fewer.
const LOOKUPS_A_WALK: u64 = 64;
/// Entries in one task, and those whose neighbours are read together.
const TASK_ENTRIES: u64 = 1 << 13;
const BATCH_ENTRIES: usize = 32;
/// Random entries are nearly all far from the goals, so each task of a sample also walks from them.
const WALKS_A_TASK: u64 = 32;
const WALK_MOVES: u64 = 16;
/// A plain search expands a level only if that makes no more states than this.
const MOST_EXPANDED: usize = 1 << 20;

impl<S: Space> Table<S> {
    /// Checks every byte, and then proves each distance from those of its neighbours. For a table of a permutation puzzle or of
    /// sliding tiles that has over 8,388,608 entries, it proves a fixed sample of a million. An additive table of tiles is also searched
    /// again, in memory, and its sample is smaller.
    pub fn verify_deep(&self) -> Result<()> {
        self.verify()?;
        let is_reversible = self.space().group().is_some_and(|group| group.is_reversible());
        let checker = Checker { table: self.decoded()?, encoding: self.stored().encoding, is_reversible };
        if let Encoding::Bounds { base, fold: 1.. } = checker.encoding {
            return checker.check_folded(base.into());
        }
        let entries = self.entry_count();
        let slowdown = if checker.encoding == Encoding::Halves { LOOKUPS_A_WALK } else { 1 };
        if entries <= SMALL_TABLE / slowdown || !self.space().is_proved_by_a_sample() {
            let check = |(): &mut (), tasks: Range<usize>| {
                let first = tasks.start as u64 * TASK_ENTRIES;
                checker.check_entries(&Vec::from_iter(first..entries.min(first + TASK_ENTRIES)))
            };
            pool::in_order(0..entries.div_ceil(TASK_ENTRIES) as usize, 1, || Ok(()), check)?;
        } else {
            pool::map(0..SAMPLE / slowdown / TASK_ENTRIES, |task| {
                let mut random = Random::new(task);
                checker.check_walks(WALKS_A_TASK, &mut random)?;
                checker.check_entries(&Vec::from_iter((0..TASK_ENTRIES).map(|_| random.below(entries))))
            })?;
        }
        if self.space().is_proved_by_a_sample() {
            for goal in self.space().goals() {
                checker.check_within(&goal, 0)?;
            }
        }
        checker.check_histogram()
    }
}

struct Checker<S> {
    table: Resident<S>,
    encoding: Encoding,
    /// Whether each move is known to be undone at the same cost. That lets a sample find a fault from either side.
    is_reversible: bool,
}

/// The states after each move from some states, laid end to end. Finding, locating and reading them are loops of their own, so that
/// the cache misses overlap.
struct Neighbours<State> {
    states: Vec<State>,
    costs: Vec<u8>,
    locations: Vec<Location>,
    /// Where the neighbours of each state end.
    ends: Vec<usize>,
}

impl<State> Default for Neighbours<State> {
    fn default() -> Self {
        Self { states: Vec::new(), costs: Vec::new(), locations: Vec::new(), ends: Vec::new() }
    }
}

impl<S: Space> Checker<S> {
    fn damaged(&self, why: impl std::fmt::Display) -> Error {
        self.table.stored().container.damaged(why)
    }

    #[cold]
    fn flawed(&self, state: &S::State, flaw: &str) -> Error {
        self.damaged(format!("{} {flaw}", self.table.space().describe(state)))
    }

    #[inline]
    fn span(&self, location: Location) -> Span {
        if self.encoding == Encoding::Halves {
            let distance = self.table.read(location).exact().ok().flatten().unwrap_or(NO_LIMIT);
            return Span { least: distance, greatest: distance };
        }
        self.encoding.span(self.table.entries(), location)
    }

    /// Checks that the table allows a state that `length` moves solve.
    fn check_within(&self, state: &S::State, length: u16) -> Result<()> {
        if self.span(self.table.locate(state)).least > length {
            return Err(self.flawed(state, "is nearer than its entry says"));
        }
        Ok(())
    }

    fn check_entries(&self, ranks: &[u64]) -> Result<()> {
        let mut states = Vec::new();
        let mut neighbours = Neighbours::default();
        for ranks in ranks.chunks(BATCH_ENTRIES) {
            states.clear();
            for &rank in ranks {
                let location = self.encoding.locate(rank);
                match self.table.decode(rank, 0, None) {
                    Some(state) if self.table.locate(&state) == location => states.push((state, self.span(location))),
                    Some(state) => return Err(self.flawed(&state, "is indexed wrongly")),
                    None if self.span(location).greatest == NO_LIMIT => {}
                    None => return Err(self.damaged(format!("entry {rank} has a distance but is no state"))),
                }
            }
            self.check_twins(&mut states)?;
            self.check_states(&states, &mut neighbours)?;
        }
        Ok(())
    }

    /// Checks and removes the states that have a twin. What holds for one of two equally distant twins holds for the other.
    fn check_twins(&self, states: &mut Vec<(S::State, Span)>) -> Result<()> {
        let mut unlike_its_twin = None;
        states.retain(|(state, span)| {
            let Some(twin) = self.table.space().twin(state) else { return true };
            if self.span(self.table.locate(&twin)) != *span {
                unlike_its_twin.get_or_insert_with(|| self.flawed(state, "is not as far as its mirror image"));
            }
            false
        });
        unlike_its_twin.map_or(Ok(()), Err)
    }

    /// Each state comes with what its entry says. `neighbours` is only room.
    fn check_states(&self, states: &[(S::State, Span)], neighbours: &mut Neighbours<S::State>) -> Result<()> {
        let space = self.table.space();
        neighbours.states.clear();
        neighbours.costs.clear();
        neighbours.ends.clear();
        for (state, _) in states {
            space.successors(state, |step, next| {
                neighbours.costs.push(space.cost(&step));
                neighbours.states.push(next);
            });
            neighbours.ends.push(neighbours.states.len());
        }
        neighbours.locations.resize(neighbours.states.len(), Location::NOWHERE);
        self.table.locate_many(&neighbours.states, &mut neighbours.locations);

        let mut start = 0;
        for ((state, span), &end) in states.iter().zip(&neighbours.ends) {
            let spans = neighbours.locations[start..end].iter().map(|&location| self.span(location));
            self.check_state(state, *span, spans.zip(neighbours.costs[start..end].iter().copied()))?;
            start = end;
        }
        Ok(())
    }

    /// `neighbours` has what the entry after each move says, and the cost of that move.
    fn check_state(&self, state: &S::State, own: Span, neighbours: impl Iterator<Item = (Span, u8)>) -> Result<()> {
        let space = self.table.space();
        let is_group = space.group().is_some();
        // A group's goals are checked from their list, which is quicker than looking for every state in it.
        let is_goal = (own.least == 0 || !is_group) && space.is_goal(state);
        if is_goal && own.least > 0 {
            return Err(self.flawed(state, "is a goal, and its entry says otherwise"));
        }
        let mut leads_on = is_goal || own.greatest == NO_LIMIT;
        let mut has_free_move = false;
        for (next, cost) in neighbours {
            let gains_too_much = own.least > next.greatest.saturating_add(cost.into());
            let loses_too_much = self.is_reversible && next.least > own.greatest.saturating_add(cost.into());
            if gains_too_much && own.least == NO_LIMIT {
                return Err(self.flawed(state, "is marked unsolvable but has a solvable neighbour"));
            }
            if gains_too_much || loses_too_much {
                return Err(self.flawed(state, "is more than one move from a neighbour"));
            }
            leads_on |= cost > 0 && next.least.saturating_add(cost.into()) <= own.greatest;
            has_free_move |= cost == 0;
        }
        // States that free moves join could vouch for each other, so only a whole solution is proof there.
        if leads_on || has_free_move && self.table.solution(state)?.is_some() {
            return Ok(());
        }
        Err(self.flawed(state, "is no goal and has no nearer neighbour"))
    }

    /// Checks the states on some random walks away from a goal.
    fn check_walks(&self, count: u64, random: &mut Random) -> Result<()> {
        let space = self.table.space();
        let Some(goal) = space.goals().next() else { return Ok(()) };
        let mut choices = Vec::new();
        let mut neighbours = Neighbours::default();
        for _ in 0..count {
            let mut state = goal.clone();
            let mut length = 0;
            for _ in 0..WALK_MOVES {
                choices.clear();
                space.predecessors(&state, |step, earlier| choices.push((space.cost(&step), earlier)));
                let (cost, earlier) = choices.swap_remove(random.below(choices.len() as u64) as usize);
                state = earlier;
                length += u16::from(cost);
                self.check_within(&state, length)?;
                if self.encoding.fold() == 0 {
                    self.check_states(&[(state.clone(), self.span(self.table.locate(&state)))], &mut neighbours)?;
                }
            }
        }
        Ok(())
    }

    fn check_folded(&self, base: u16) -> Result<()> {
        let last = base + 2;
        let Some(least_depths) = self.search_plainly(last)? else {
            let walks = |task| self.check_walks(TASK_ENTRIES / WALK_MOVES, &mut Random::new(task));
            return pool::map(0..SAMPLE / TASK_ENTRIES, walks).map(drop);
        };
        let is_kept = |(&location, &depth): (&Location, &u16)| self.span(location).least.max(base) == depth.max(base);
        let near_entries = self.encoding.count_allowing(self.table.entries(), &(last..=last)) >> self.encoding.fold();
        if near_entries != least_depths.len() as u64 || !least_depths.iter().all(is_kept) {
            return Err(self.damaged("some entry is nearer than all the states that it covers"));
        }
        Ok(())
    }

    /// Checks each state against its entry, and each depth against the histogram. If that gets to the `last` depth, gives the
    /// least depth that each entry covers.
    fn search_plainly(&self, last: u16) -> Result<Option<FxHashMap<Location, u16>>> {
        let space = self.table.space();
        let mut seen = FxHashSet::default();
        let mut least_depths = FxHashMap::default();
        let mut levels = vec![Vec::new(); usize::from(last) + 1];
        levels[0] = space.goals().collect();
        let mut moves = 0;
        space.predecessors(&levels[0][0], |_, _| moves += 1);
        for depth in 0..=last {
            let mut level = std::mem::take(&mut levels[usize::from(depth)]);
            level.retain(|state| seen.insert(self.table.fingerprint(state)));
            if depth < last {
                self.check_count(depth.into(), level.len() as u64)?;
            }
            for state in &level {
                self.check_within(state, depth)?;
                least_depths.entry(self.table.locate(state)).or_insert(depth);
            }
            if depth == last {
                break;
            }
            if level.len() * moves > MOST_EXPANDED {
                return Ok(None);
            }
            for state in &level {
                space.predecessors(state, |step, earlier| {
                    if let Some(deeper) = levels.get_mut(usize::from(depth) + usize::from(space.cost(&step))) {
                        deeper.push(earlier);
                    }
                });
            }
        }
        Ok(Some(least_depths))
    }

    fn check_count(&self, depth: usize, states: u64) -> Result<()> {
        if self.table.info().histogram().get(depth).copied().unwrap_or(0) != states {
            return Err(self.damaged(format!("its histogram is wrong at depth {depth}")));
        }
        Ok(())
    }

    /// Counts the entries at each depth that the encoding holds exactly.
    fn check_histogram(&self) -> Result<()> {
        let (encoding, entries) = (self.encoding, self.table.entries());
        if let Some(downhill) = &self.table.stored().downhill {
            let (marks, histogram) = downhill.marks(&is_marked)?;
            let agrees = *marks == *entries && histogram == self.table.info().histogram();
            return if agrees {
                Ok(())
            } else {
                Err(self.damaged("a new search gives other entries or another histogram"))
            };
        }
        let mut totals: Vec<u64> = Vec::new();
        // In rounds, since the counts of a stretch may take half a megabyte.
        for stretches in self.table.stretches().chunks(pool::threads() * 64) {
            let counts = pool::map(stretches, |(stretch, _)| {
                Ok(encoding.histogram(&self.table.stored().bytes(Some(entries), stretch)?))
            })?;
            for (counts, (_, weight)) in counts.iter().zip(stretches) {
                totals.resize(counts.len(), 0);
                for (total, count) in totals.iter_mut().zip(counts) {
                    *total = total.saturating_add(count.saturating_mul(*weight));
                }
            }
        }
        let first_exact = encoding.base().map_or(0, |base| usize::from(base) + 1);
        (first_exact..totals.len()).try_for_each(|depth| self.check_count(depth, totals[depth]))
    }
}
