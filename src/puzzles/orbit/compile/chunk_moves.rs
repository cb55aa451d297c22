//! Moves for a flat table of whole views, with two table reads for each [chunk](super::chunks) of a state.
//!
//! A slot's new tag depends on one old tag alone, so a moved state's values are a sum with a term for each old chunk. Its entry
//! is such a sum too, but there a term also depends on which pieces the earlier chunks have left. Each such case is a *node*.
//!
//! Where only twists count, each slot has a weight in the entry, so the first sum is the entry already. That is the *linear* case.

use rustc_hash::FxHashMap;

use super::{
    chunks::{Chunk, Chunks, ENTRY_BITS, LANES, MOST_CHUNKS},
    motion::Motion,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::{layout::Layout, view::Part, whole::WholeRanks},
        symmetry::{Symmetry, twist_sum},
        transformation::Transformation,
    },
    sweep::{Batch, Scatter},
};

/// The low bits of a word of [`Nodes::words`].
const PLACE_BITS: u32 = u64::BITS - ENTRY_BITS;
const PLACE_MASK: u64 = (1 << PLACE_BITS) - 1;

pub(super) struct ChunkMoves {
    chunks: Chunks,
    nodes: Nodes,
    /// For each move and each value of each chunk, what it adds to the [words](Chunks::words) of the moved state. In the linear
    /// case that is its entry, in the first word.
    images: Vec<u64>,
    entries: u64,
}

impl ChunkMoves {
    /// `None` where the nodes are too many.
    pub(super) fn new(
        layout: &Layout,
        chunks: Chunks,
        steps: &[&Transformation],
        control: &Control,
    ) -> Result<Option<Self>> {
        let ranks: Vec<WholeRanks> = layout.views.iter().map(WholeRanks::new).collect();
        let Some(nodes) = Nodes::new(layout, &chunks, &ranks, control)? else { return Ok(None) };
        let twisted: Vec<_> = ranks.iter().zip(&layout.views).map(|(ranks, view)| ranks.twisted(view)).collect();
        let mut images = Vec::with_capacity(chunks.image_bytes(steps.len()) / size_of::<u64>());
        for step in steps {
            control.check()?;
            let identity = Symmetry::new(step.repeated(0), false);
            for (number, view) in layout.views.iter().enumerate() {
                let motion = Motion::new(view, step, &identity).expect("a move keeps a view's slots together");
                let effect = motion.of_slots(view);
                let weight = |place| Weight::of(layout, &chunks, number, place);
                for chunk in chunks.all.iter().filter(|chunk| chunk.view == number) {
                    images.extend(images_of(chunk, chunks.words(), weight, &effect, &twisted[number]));
                }
            }
        }
        Ok(Some(Self { chunks, nodes, images, entries: layout.entries(1) }))
    }

    pub(super) fn bytes(&self) -> usize {
        let branches: usize = self.nodes.branches.iter().map(|branches| size_of_val(&branches[..])).sum();
        size_of_val(&self.images[..]) + size_of_val(&self.nodes.words[..]) + branches
    }

    /// The values of the states that have these entries. Near entries share their first chunks, which are found only once.
    fn values<const CHUNKS: usize>(&self, entries: &[u64]) -> Vec<[u16; CHUNKS]> {
        let last = self.chunks.all.len() - 1;
        // For each chunk up to `known`: its node, and the entries that share the values before it.
        let mut nodes = [0; CHUNKS];
        let mut ranges = [(0, self.entries); CHUNKS];
        let mut known = 0;
        let mut values = [0; CHUNKS];
        let values_of = |&entry: &u64| {
            while !(ranges[known].0..ranges[known].1).contains(&entry) {
                known -= 1;
            }
            while known < last {
                let (start, end) = ranges[known];
                let branches = &self.nodes.branches[nodes[known]];
                let after = branches.partition_point(|branch| start + branch.term <= entry);
                let branch = branches[after - 1];
                values[known] = branch.value;
                known += 1;
                nodes[known] = branch.node as usize;
                ranges[known] = (start + branch.term, branches.get(after).map_or(end, |next| start + next.term));
            }
            // Each value of the last chunk is one entry.
            let mut own = values;
            own[last] = self.nodes.branches[nodes[last]][(entry - ranges[last].0) as usize].value;
            own
        };
        entries.iter().map(values_of).collect()
    }

    fn decoded<const CHUNKS: usize, const WORDS: usize>(&self, entries: &[u64]) -> Box<dyn Batch + '_> {
        Box::new(Decoded::<CHUNKS, WORDS> { moves: self, states: self.values(entries) })
    }
}

impl Scatter for ChunkMoves {
    fn numbers(&self) -> u64 {
        self.entries
    }

    fn decode(&self, entries: &[u64]) -> Box<dyn Batch + '_> {
        match self.chunks.all.len() {
            1 => self.decoded::<1, 1>(entries),
            2 => self.decoded::<2, 1>(entries),
            3 => self.decoded::<3, 1>(entries),
            4 => self.decoded::<4, 1>(entries),
            5 => self.decoded::<5, 2>(entries),
            6 => self.decoded::<6, 2>(entries),
            7 => self.decoded::<7, 2>(entries),
            8 => self.decoded::<8, 2>(entries),
            _ => self.decoded::<MOST_CHUNKS, 4>(entries),
        }
    }
}

/// States of `CHUNKS` chunks, or of up to that many if it is the most. Those are constants, so that loops are unrolled.
struct Decoded<'a, const CHUNKS: usize, const WORDS: usize> {
    moves: &'a ChunkMoves,
    /// As [`Branch::value`].
    states: Vec<[u16; CHUNKS]>,
}

impl<const CHUNKS: usize, const WORDS: usize> Batch for Decoded<'_, CHUNKS, WORDS> {
    fn moved(&self, step: usize, chosen: &[u16], entries: &mut [u64]) {
        let ChunkMoves { chunks, nodes, images, .. } = self.moves;
        let images = &images.as_chunks::<WORDS>().0[step * chunks.values..][..chunks.values];
        let count = if CHUNKS < MOST_CHUNKS { CHUNKS } else { chunks.all.len().min(CHUNKS) };
        let terms = &nodes.words[..];
        let states = &self.states[..];
        if chunks.is_linear {
            for (entry, &place) in entries.iter_mut().zip(chosen) {
                *entry = states[usize::from(place)][..count].iter().map(|&value| images[usize::from(value)][0]).sum();
            }
            return;
        }
        for (entry, &place) in entries.iter_mut().zip(chosen) {
            let mut moved = [0u64; WORDS];
            for &value in &states[usize::from(place)][..count] {
                for (word, image) in moved.iter_mut().zip(&images[usize::from(value)]) {
                    *word += image;
                }
            }
            let mut sum = 0;
            for chunk in 0..count {
                let value = (moved[chunk / LANES] >> lane_shift(chunk)) as u16;
                sum = (sum & !PLACE_MASK) + terms[(sum & PLACE_MASK) as usize + usize::from(value)];
            }
            *entry = sum >> PLACE_BITS;
        }
    }
}

/// Where the value of the chunk with this index lies in its word.
#[inline(always)]
fn lane_shift(chunk: usize) -> u32 {
    u16::BITS * (chunk % LANES) as u32
}

/// What the tag in one slot is multiplied by, in which word.
struct Weight {
    word: usize,
    factor: u64,
}

impl Weight {
    /// That of the slot at `place` in the view of this number.
    fn of(layout: &Layout, chunks: &Chunks, view: usize, place: usize) -> Self {
        let holds_slot = |chunk: &Chunk| chunk.view == view && chunk.places.contains(&place);
        let index = chunks.all.iter().position(holds_slot).expect("every slot is in a chunk");
        let chunk = &chunks.all[index];
        if !chunks.is_linear {
            return Self { word: index / LANES, factor: (chunk.weight(place) as u64) << lane_shift(index) };
        }
        // A last twist that follows from the others has no digit.
        let lower_digits = layout.views[view].twist_digits(Part::Whole).checked_sub(place + 1);
        let in_view = lower_digits.map_or(0, |digits| (chunk.radix as u64).pow(digits as u32));
        Self { word: 0, factor: in_view * layout.strides(1).fibers[view] }
    }
}

/// For each value of `chunk`, what it adds to the `words` of the state after `effect`, which is a transformation of its view.
/// `weight` takes a slot's place in that, and `twisted` is as [`WholeRanks::twisted`].
fn images_of(
    chunk: &Chunk,
    words: usize,
    weight: impl Fn(usize) -> Weight,
    effect: &Transformation,
    twisted: &[Vec<u8>],
) -> Vec<u64> {
    let targets = effect.inverse();
    // Grown a digit at a time, the highest first.
    let mut images = vec![0; words];
    for place in chunk.places.clone() {
        let target = usize::from(targets.0[place].source);
        let Weight { word, factor } = weight(target);
        let gain = usize::from(effect.0[target].twist);
        let mut longer = Vec::with_capacity(images.len() * chunk.radix);
        for image in images.chunks(words) {
            for numbers in twisted {
                let start = longer.len();
                longer.extend_from_slice(image);
                longer[start + word] += u64::from(numbers[gain]) * factor;
            }
        }
        images = longer;
    }
    images
}

/// What each value of a chunk adds to an entry, in each case that the chunks before it can leave.
#[derive(Default)]
struct Nodes {
    /// For each node, a word for each value of its chunk: the term, and below that where the next node's words start.
    words: Vec<u64>,
    /// For each node, the values that it allows, ascending.
    branches: Vec<Vec<Branch>>,
}

#[derive(Clone, Copy)]
struct Branch {
    term: u64,
    /// Counted through the values of all chunks.
    value: u16,
    /// That of the next chunk.
    node: u32,
}

/// What the first slots of a view leave for the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest {
    /// The pieces, as [`Arrangements::take`](crate::rank::Arrangements::take) numbers them.
    pieces: usize,
    /// Of the twists so far, if their sum is fixed.
    twist_sum: u8,
}

/// The first slots of a chunk.
#[derive(Clone, Copy)]
struct Prefix {
    value: usize,
    rank: u64,
    rest: Rest,
}

impl Nodes {
    fn new(layout: &Layout, chunks: &Chunks, ranks: &[WholeRanks], control: &Control) -> Result<Option<Self>> {
        let strides = layout.strides(1).fibers;
        let mut nodes = Self::default();
        // One for each node of the chunk at hand.
        let mut rests = Vec::new();
        for (index, chunk) in chunks.all.iter().enumerate() {
            let ranks = &ranks[chunk.view];
            if chunk.places.start == 0 {
                rests = vec![Rest { pieces: ranks.arrangements.all_left(), twist_sum: 0 }];
            }
            let ends_view = chunk.places.end == layout.views[chunk.view].slots.len();
            let next_first_node = nodes.branches.len() + rests.len();
            let next_first_word = nodes.words.len() + rests.len() * chunk.values();
            let next_values = chunks.all.get(index + 1).map_or(0, Chunk::values);
            if next_first_word as u64 > PLACE_MASK {
                return Ok(None);
            }
            let mut next_rests = Vec::new();
            let mut next_places = FxHashMap::default();
            for &rest in &rests {
                control.check()?;
                let first_word = nodes.words.len();
                nodes.words.resize(first_word + chunk.values(), 0);
                let mut branches = Vec::new();
                for Prefix { value, rank, rest } in allowed_values(chunk, ranks, rest, ends_view) {
                    let next = *next_places.entry(rest).or_insert(next_rests.len());
                    if next == next_rests.len() {
                        next_rests.push(rest);
                    }
                    let term = rank * strides[chunk.view];
                    nodes.words[first_word + value] =
                        term << PLACE_BITS | (next_first_word + next * next_values) as u64;
                    let value = (chunk.first_value + value) as u16;
                    branches.push(Branch { term, value, node: (next_first_node + next) as u32 });
                }
                nodes.branches.push(branches);
            }
            rests = next_rests;
        }
        Ok(Some(nodes))
    }
}

/// The values of `chunk` that can be made of `rest`, ascending. At the end of a view they all leave the same: nothing.
fn allowed_values(chunk: &Chunk, ranks: &WholeRanks, rest: Rest, ends_view: bool) -> Vec<Prefix> {
    let modulus = ranks.twist_sum.map_or(1, |fixed| fixed.modulus);
    let extended = |Prefix { value, rank, mut rest }: Prefix, number: usize| {
        let rank = rank + ranks.arrangements.take(&mut rest.pieces, number as u8)?;
        rest.twist_sum = twist_sum([rest.twist_sum, ranks.tags[number].twist], modulus);
        Some(Prefix { value: value * chunk.radix + number, rank, rest })
    };
    let mut prefixes = vec![Prefix { value: 0, rank: 0, rest }];
    for _ in chunk.places.clone() {
        let mut longer = Vec::new();
        for prefix in prefixes {
            longer.extend((0..chunk.radix).filter_map(|number| extended(prefix, number)));
        }
        prefixes = longer;
    }
    if ends_view && let Some(fixed) = ranks.twist_sum {
        prefixes.retain(|prefix| prefix.rest.twist_sum == fixed.sum);
    }
    prefixes
}
