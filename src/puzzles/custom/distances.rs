//! Dijkstra's search, outwards from the goals and one distance at a time, with nothing in memory but the distances.
//!
//! There is no queue. The ranks are cut into blocks, and each block knows the least distance in it that has not been expanded.
//! So a level reads only the blocks that have some of it, in order of rank, and neighbours are often in cache.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU8, AtomicU16, Ordering::Relaxed},
};

use crate::{
    Control, Error, ErrorKind, Result,
    control::Stage,
    space::{distance::Distance, encoding::NO_LIMIT, states::Space},
    sys::{Buffer, atomics, pool},
    text::invalid,
};

const BLOCK_RANKS: usize = 1 << 10;
const TASK_BLOCKS: usize = 32;

/// A distance in memory. All bits are set until its state is reached.
trait Cell: bytemuck::Pod + Ord + Into<u16> + TryFrom<u32> + Send + Sync {
    const UNREACHED: Self;
    type Shared: Sync;

    fn shared(cells: &mut [Self]) -> &[Self::Shared];
    fn load(cell: &Self::Shared) -> Self;
    /// Gives what the cell held before.
    fn lower(cell: &Self::Shared, to: Self) -> Self;

    fn distance(self) -> u16 {
        if self == Self::UNREACHED { NO_LIMIT } else { self.into() }
    }
}

macro_rules! cell {
    ($cell:ty, $shared:ty, $share:path) => {
        impl Cell for $cell {
            const UNREACHED: Self = Self::MAX;
            type Shared = $shared;

            fn shared(cells: &mut [Self]) -> &[$shared] {
                $share(cells)
            }

            #[inline(always)]
            fn load(cell: &$shared) -> Self {
                cell.load(Relaxed)
            }

            #[inline(always)]
            fn lower(cell: &$shared, to: Self) -> Self {
                cell.fetch_min(to, Relaxed)
            }
        }
    };
}

cell!(u8, AtomicU8, atomics::shared_bytes);
cell!(u16, AtomicU16, atomics::shared_words);

/// The distance of each rank: a byte each, until one needs two.
pub(super) struct Distances {
    cells: Buffer,
    ranks: usize,
    is_wide: bool,
    /// For each block, the least distance in it that has not been expanded.
    due: Vec<u16>,
    pub(super) histogram: Vec<u64>,
    /// The sum of the histogram.
    states: u64,
}

impl Distances {
    /// The memory that the distances of so many ranks take, as long as they fit a byte.
    pub(super) fn bytes(ranks: u64) -> u128 {
        u128::from(ranks) + u128::from(ranks) / BLOCK_RANKS as u128 * (size_of::<u16>() + size_of::<usize>()) as u128
    }

    /// `memory` is what the search may take.
    pub(super) fn search(space: &impl Space, memory: u64, control: &Control) -> Result<Self> {
        let ranks = usize::try_from(space.len()).map_err(|_| too_large("its ranks do not fit this machine"))?;
        let mut distances = Self {
            cells: unreached(ranks)?,
            ranks,
            is_wide: false,
            due: vec![NO_LIMIT; ranks.div_ceil(BLOCK_RANKS)],
            histogram: Vec::new(),
            states: 0,
        };
        for goal in space.goals() {
            control.check()?;
            let rank =
                checked_rank(space, &goal)?.ok_or_else(|| invalid("a goal of this space has no rank; give it one"))?;
            distances.cells[rank] = 0;
            distances.due[rank / BLOCK_RANKS] = 0;
        }
        while let Some(depth) = distances.due.iter().copied().min().filter(|&depth| depth != NO_LIMIT) {
            control.report(Stage::Depth(depth.into()), distances.states, space.len())?;
            match distances.advance(space, depth, control)? {
                Fit::All => {}
                Fit::NotAll => distances.widen(memory)?,
            }
        }
        if distances.histogram.is_empty() {
            return Err(invalid("this space has no goal; make some state one"));
        }
        distances.check_none_too_far(space)?;
        Ok(distances)
    }

    /// Fails if a move that words had no room for is the only way from some state. That shows only at the end, since a cheaper
    /// way may be found later.
    fn check_none_too_far(&self, space: &impl Space) -> Result<()> {
        let near_the_limit = NO_LIMIT - u16::from(u8::MAX)..NO_LIMIT;
        if self.histogram.len() <= near_the_limit.start.into() {
            return Ok(());
        }
        let ranks = (0..self.ranks).filter(|&rank| near_the_limit.contains(&self.get(rank)));
        let mut is_any_left_out = false;
        for state in ranks.filter_map(|rank| space.unrank(rank as u64)) {
            space.predecessors(&state, |_, earlier| {
                is_any_left_out |= space.rank(&earlier).is_some_and(|rank| self.get(rank as usize) == NO_LIMIT);
            });
        }
        if is_any_left_out { Err(too_large(&format!("its distances pass {}", Distance::MAX))) } else { Ok(()) }
    }

    /// With all bits set for an unsolvable state, and past the last rank.
    #[inline]
    pub(super) fn get(&self, rank: usize) -> u16 {
        if self.is_wide {
            bytemuck::cast_slice(&self.cells).get(rank).copied().unwrap_or(NO_LIMIT)
        } else {
            self.cells.get(rank).map_or(NO_LIMIT, |cell| cell.distance())
        }
    }

    fn advance(&mut self, space: &impl Space, depth: u16, control: &Control) -> Result<Fit> {
        if self.is_wide {
            self.advance_in::<u16>(space, depth, control)
        } else {
            self.advance_in::<u8>(space, depth, control)
        }
    }

    /// Expands the states at `depth`. If some distance does not fit a byte, that is to be done again in words.
    fn advance_in<C: Cell>(&mut self, space: &impl Space, depth: u16, control: &Control) -> Result<Fit> {
        let cells: &mut [C] = bytemuck::cast_slice_mut(&mut self.cells);
        let blocks: Vec<usize> = (0..self.due.len()).filter(|&block| self.due[block] == depth).collect();
        let expansion = Expansion::<_, C> {
            space,
            depth,
            cells: C::shared(cells),
            due: atomics::shared_words(&mut self.due),
            has_overflowed: AtomicBool::new(false),
        };
        let expand = |waiting: &mut Vec<usize>, places: Range<usize>| {
            control.check()?;
            blocks[places].iter().try_for_each(|&block| expansion.expand_block(block, waiting))
        };
        pool::in_order(0..blocks.len(), TASK_BLOCKS, || Ok(Vec::new()), expand)?;
        if expansion.has_overflowed.into_inner() && !self.is_wide {
            return Ok(Fit::NotAll);
        }

        // Free moves may have added blocks.
        let blocks: Vec<usize> = (0..self.due.len()).filter(|&block| self.due[block] == depth).collect();
        let (cells, due) = (&*cells, atomics::shared_words(&mut self.due));
        let count = |blocks: &[usize]| {
            let mut states = 0;
            for &block in blocks {
                let cells = &cells[ranks_of(block, cells.len())];
                states += cells.iter().map(|&cell| u16::from(cell.into() == depth)).sum::<u16>() as u64;
                let deeper = cells.iter().map(|&cell| if cell.into() > depth { cell } else { C::UNREACHED });
                due[block].store(deeper.fold(C::UNREACHED, C::min).distance(), Relaxed);
            }
            Ok(states)
        };
        let states = pool::map(blocks.chunks(TASK_BLOCKS * 32), count)?.iter().sum();
        if states > 0 {
            self.histogram.resize(depth.into(), 0);
            self.histogram.push(states);
            self.states += states;
        }
        Ok(Fit::All)
    }

    fn widen(&mut self, memory: u64) -> Result<()> {
        if 3 * self.ranks as u128 > memory.into() {
            return Err(too_large("its distances pass 254, which takes three bytes of memory for each rank"));
        }
        let mut words = unreached(2 * self.ranks)?;
        for (word, cell) in bytemuck::cast_slice_mut(&mut words).iter_mut().zip(self.cells.iter()) {
            *word = cell.distance();
        }
        self.cells = words;
        self.is_wide = true;
        Ok(())
    }
}

/// Whether the distances that a level found fit their cells.
enum Fit {
    All,
    NotAll,
}

/// What the threads share while they expand one level.
struct Expansion<'a, S, C: Cell> {
    space: &'a S,
    depth: u16,
    cells: &'a [C::Shared],
    due: &'a [AtomicU16],
    has_overflowed: AtomicBool,
}

impl<S: Space, C: Cell> Expansion<'_, S, C> {
    /// `waiting` is room for the ranks that free moves add to this level, whose blocks may have been passed already.
    fn expand_block(&self, block: usize, waiting: &mut Vec<usize>) -> Result<()> {
        let ranks = ranks_of(block, self.cells.len());
        let cells = self.cells[ranks.clone()].iter();
        waiting.extend(ranks.zip(cells).filter(|(_, cell)| C::load(cell).into() == self.depth).map(|(rank, _)| rank));
        while let Some(rank) = waiting.pop() {
            let state = self.space.unrank(rank as u64).ok_or_else(|| {
                contradiction(format!("rank {rank} is given to a state, but `unrank` has none for it"))
            })?;
            let mut failure = None;
            self.space.predecessors(&state, |step, earlier| match checked_rank(self.space, &earlier) {
                Ok(Some(rank)) => self.reach(rank, self.space.cost(&step), waiting),
                Ok(None) => {}
                Err(error) => failure = Some(error),
            });
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Notes that a move of this cost leads from `rank` to the level.
    #[inline(always)]
    fn reach(&self, rank: usize, cost: u8, waiting: &mut Vec<usize>) {
        let cell = &self.cells[rank];
        let known = C::load(cell);
        let Some(distance) =
            C::try_from(u32::from(self.depth) + u32::from(cost)).ok().filter(|&cell| cell != C::UNREACHED)
        else {
            self.has_overflowed.fetch_or(known == C::UNREACHED, Relaxed);
            return;
        };
        if distance >= known || C::lower(cell, distance) <= distance {
            return;
        }
        let due = &self.due[rank / BLOCK_RANKS];
        if due.load(Relaxed) > distance.into() {
            due.fetch_min(distance.into(), Relaxed);
        }
        if cost == 0 {
            waiting.push(rank);
        }
    }
}

fn ranks_of(block: usize, ranks: usize) -> Range<usize> {
    block * BLOCK_RANKS..ranks.min((block + 1) * BLOCK_RANKS)
}

fn unreached(bytes: usize) -> Result<Buffer> {
    let mut buffer = Buffer::zeroed(bytes)?;
    buffer.fill(u8::MAX);
    Ok(buffer)
}

#[inline(always)]
pub(super) fn checked_rank<S: Space>(space: &S, state: &S::State) -> Result<Option<usize>> {
    match space.rank(state) {
        Some(rank) if rank >= space.len() => {
            Err(contradiction(format!("a state has rank {rank}, and `len` is {}", space.len())))
        }
        rank => Ok(rank.map(|rank| rank as usize)),
    }
}

#[cold]
pub(super) fn contradiction(what: String) -> Error {
    invalid(format!("this space contradicts itself: {what}; mend its code"))
}

fn too_large(why: &str) -> Error {
    Error::new(
        ErrorKind::TooLarge,
        format!("this space is too large: {why}; choose a smaller one, or allow more memory"),
    )
}
