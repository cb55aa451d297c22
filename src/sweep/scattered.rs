//! The next level, found state by state, for moves that keep no tiles together.
//!
//! A small level is *pushed* through every move. Once most of the states that are left are near, it is quicker for each of
//! those to *pull*, since it can stop at its first neighbour that has been reached. Both find the same states.

use std::{
    ops::Range,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use super::{graph::Scatter, tile::Tile};
use crate::{
    Result,
    random::Random,
    simd::{Kernel, transpose::Matrix},
    sys::{Buffer, atomics::shared_bytes},
};

/// The states that make each move together, so that their cache misses overlap.
const BATCH: usize = 512;
/// Decoding a state costs about as much as this many moves.
const DECODING_MOVES: u64 = 2;
/// Pulling starts with a pass over all levels. That cannot pay unless pushing takes a move for one state in this many.
const FEW_MOVES_ONE_IN: u64 = 16;
/// The states on which the cost of pulling is measured.
const SAMPLE: u64 = 2048;

/// A straight matrix for each of some rows, so that a state's number is its bit.
pub(super) struct Scattered {
    matrix: Matrix,
    first_row: usize,
    bits: Buffer,
}

impl Scattered {
    pub(super) fn new(matrix: Matrix, rows: Range<usize>) -> Result<Self> {
        debug_assert_eq!(matrix.stride() * 8, matrix.width, "a state's number is its bit");
        Ok(Self { matrix, first_row: rows.start, bits: Buffer::zeroed(rows.len() * matrix.straight_bytes())? })
    }

    /// The row's straight matrix, unless that is empty.
    pub(super) fn row(&self, row: usize) -> Option<&[u64]> {
        let words = self.words(row);
        words.iter().any(|&word| word != 0).then_some(words)
    }

    fn words(&self, row: usize) -> &[u64] {
        let length = self.matrix.straight_bytes();
        bytemuck::cast_slice(&self.bits[(row - self.first_row) * length..][..length])
    }

    /// For several threads to add states with.
    pub(super) fn marker(&mut self) -> Marker<'_> {
        let first_number = first_number(self.matrix, self.first_row);
        Marker { matrix: self.matrix, first_number, bits: shared_bytes(&mut self.bits) }
    }

    /// Adds a tile's own states.
    pub(super) fn add(&mut self, row: usize, tile: Tile) {
        let length = self.matrix.straight_bytes();
        tile.add_to(&mut self.bits[(row - self.first_row) * length..][..length], self.matrix);
    }
}

/// What a search has reached, in all rows. Its moves must all cost 1, and undo each other.
pub(super) struct Reached<'a> {
    pub(super) states: Scattered,
    pub(super) moves: &'a dyn Scatter,
    pub(super) steps: usize,
}

impl Reached<'_> {
    /// Whether pulling could beat pushing a level of `latest` states, when `reached` of all `numbers` have been found.
    pub(super) fn may_pay(numbers: u64, reached: u64, latest: u64, steps: usize) -> bool {
        let pushing = pushing_cost(latest, steps);
        pushing > numbers / FEW_MOVES_ONE_IN && pushing > (numbers - reached) * (DECODING_MOVES + 1)
    }

    /// Whether pulling does beat it, on a sample.
    pub(super) fn pays(&self, latest: u64) -> bool {
        let numbers = self.moves.numbers();
        let mut random = Random::new(0);
        let sample = (0..SAMPLE).map(|_| random.below(numbers));
        let unreached: Vec<u64> = sample.filter(|&number| !self.has(number)).collect();
        let moves_made: u64 = unreached.chunks(BATCH).map(|batch| self.pull(batch, |_| ())).sum();
        let sample_cost = moves_made + DECODING_MOVES * unreached.len() as u64;
        sample_cost * numbers / SAMPLE < pushing_cost(latest, self.steps)
    }

    #[inline(always)]
    fn has(&self, number: u64) -> bool {
        has_bit(&self.states.bits, number)
    }

    /// Gives `found` each of these states that has a reached neighbour. Returns how many moves it made.
    fn pull(&self, numbers: &[u64], mut found: impl FnMut(u64)) -> u64 {
        let reached = &self.states.bits[..];
        let batch = self.moves.decode(numbers);
        let mut waiting: Vec<u16> = (0..numbers.len() as u16).collect();
        let mut neighbours = [0; BATCH];
        let mut moves_made = 0;
        for step in 0..self.steps {
            batch.moved(step, &waiting, &mut neighbours);
            moves_made += waiting.len() as u64;
            let mut kept = 0;
            let is_unreached = |number| !has_bit(reached, number);
            each_where(&neighbours[..waiting.len()], is_unreached, |index| {
                waiting[kept] = waiting[index];
                kept += 1;
            });
            waiting.truncate(kept);
            if waiting.is_empty() {
                break;
            }
        }
        let mut is_found = [true; BATCH];
        for place in waiting {
            is_found[usize::from(place)] = false;
        }
        numbers.iter().zip(is_found).filter(|&(_, is_found)| is_found).for_each(|(&number, _)| found(number));
        moves_made
    }
}

/// In moves.
fn pushing_cost(states: u64, steps: usize) -> u64 {
    states * (steps as u64 + DECODING_MOVES)
}

/// Sets the bits of a [`Scattered`]. That does not care about order, so any threads give the same ones.
pub(super) struct Marker<'a> {
    matrix: Matrix,
    first_number: u64,
    bits: &'a [AtomicU8],
}

impl Marker<'_> {
    /// Adds the states that these `steps` take into one row's tile, where they fall in these rows.
    pub(super) fn push(&self, moves: &dyn Scatter, steps: Range<usize>, row: usize, tile: Tile) {
        let first = first_number(self.matrix, row);
        let numbers: Vec<u64> = match tile {
            Tile::Bits(bits) => set_bits(first, bytemuck::cast_slice(bits).iter().copied()),
            Tile::List(cells) => {
                cells.iter().map(|cell| first + self.matrix.straight_bit(cell.map(usize::from)) as u64).collect()
            }
        };
        let every_place: [u16; BATCH] = std::array::from_fn(|place| place as u16);
        let mut neighbours = [0; BATCH];
        for numbers in numbers.chunks(BATCH) {
            let batch = moves.decode(numbers);
            for step in steps.clone() {
                batch.moved(step, &every_place[..numbers.len()], &mut neighbours);
                self.mark(&neighbours[..numbers.len()]);
            }
        }
    }

    /// Adds those of `numbers` that fall in these rows.
    fn mark(&self, numbers: &[u64]) {
        let Self { first_number, bits, .. } = *self;
        // Most are set already, and a load is far cheaper than a locked write.
        let is_unset = move |number: u64| {
            let bit = number.wrapping_sub(first_number);
            let byte = usize::try_from(bit / 8).ok().and_then(|place| bits.get(place));
            byte.map_or(u8::MAX, |byte| byte.load(Relaxed)) >> (bit % 8) & 1 == 0
        };
        each_where(numbers, is_unset, |index| {
            let bit = numbers[index] - first_number;
            bits[(bit / 8) as usize].fetch_or(1 << (bit % 8), Relaxed);
        });
    }

    /// Adds the states of one row that are not `reached`, but have a neighbour that is. No other thread may add to that row.
    pub(super) fn pull(&self, reached: &Reached, row: usize) {
        let unreached_words = reached.states.words(row).iter().map(|word| !word);
        let mut numbers = set_bits(first_number(self.matrix, row), unreached_words);
        numbers.truncate(numbers.partition_point(|&number| number < reached.moves.numbers()));
        for numbers in numbers.chunks(BATCH) {
            reached.pull(numbers, |number| {
                let bit = number - self.first_number;
                let byte = &self.bits[(bit / 8) as usize];
                byte.store(byte.load(Relaxed) | 1 << (bit % 8), Relaxed);
            });
        }
    }
}

/// Visits the index of each number that passes `test`, in order. Many tests are made before any branch or store depends on
/// one, so that their reads of memory overlap.
#[inline(always)]
fn each_where(numbers: &[u64], test: impl Fn(u64) -> bool, mut visit: impl FnMut(usize)) {
    const RUN: usize = u64::BITS as usize;
    Kernel::active().compiled(
        #[inline(always)]
        move || {
            for (first, run) in (0..).step_by(RUN).zip(numbers.chunks(RUN)) {
                let mut passed = run.iter().rev().fold(0u64, |passed, &number| 2 * passed + u64::from(test(number)));
                while passed != 0 {
                    visit(first + passed.trailing_zeros() as usize);
                    passed &= passed - 1;
                }
            }
        },
    );
}

fn first_number(matrix: Matrix, row: usize) -> u64 {
    row as u64 * 8 * matrix.straight_bytes() as u64
}

#[inline(always)]
fn has_bit(bits: &[u8], bit: u64) -> bool {
    bits[(bit / 8) as usize] >> (bit % 8) & 1 == 1
}

/// The places of the bits that are set in some little-endian words, counted from `first`.
fn set_bits(first: u64, words: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut places = Vec::new();
    for (start, mut word) in (first..).step_by(u64::BITS as usize).zip(words.map(u64::from_le)) {
        while word != 0 {
            places.push(start + u64::from(word.trailing_zeros()));
            word &= word - 1;
        }
    }
    places
}
