//! Cuts the slots of a flat layout into *chunks*: runs so short that a table can list all that one may show.
//!
//! What a chunk shows is its *value*: the numbers of its tags as digits, the first highest.

use std::ops::Range;

use crate::orbit::index::layout::Layout;

/// So many chunks of the most values have a 16-bit number for each value.
pub(super) const MOST_CHUNKS: usize = 16;
/// A chunk has about the square root of the entries as its values, within these. Its tables then take little of the build.
const FEWEST_VALUES: u64 = 1 << 8;
const MOST_VALUES: u64 = 1 << 12;
/// The most bytes in the images of all values under all moves.
const MOST_IMAGE_BYTES: usize = 1 << 28;
/// A node has a word for each value, and a branch for each that it allows.
const NODE_BYTES_A_VALUE: u64 = 24;
/// The values in a word of 64 bits.
pub(super) const LANES: usize = 4;
/// An entry and a place in a table share a word of 64 bits.
pub(super) const ENTRY_BITS: u32 = 40;

pub(super) struct Chunk {
    pub(super) view: usize,
    /// Among the view's slots.
    pub(super) places: Range<usize>,
    /// How many tags a slot can show.
    pub(super) radix: usize,
    /// How many values the chunks before it have.
    pub(super) first_value: usize,
    /// In how many ways the view's earlier chunks can leave it.
    nodes: usize,
}

impl Chunk {
    pub(super) fn values(&self) -> usize {
        self.radix.pow(self.places.len() as u32)
    }

    /// The weight in a value of the slot at this place of the view.
    pub(super) fn weight(&self, place: usize) -> usize {
        self.radix.pow((self.places.end - 1 - place) as u32)
    }
}

pub(super) struct Chunks {
    pub(super) all: Vec<Chunk>,
    /// Of all chunks together.
    pub(super) values: usize,
    /// Whether the pieces of each view are all alike, so that only their twists count.
    pub(super) is_linear: bool,
}

impl Chunks {
    /// `None` unless all views are whole, and within the limits for so many moves.
    pub(super) fn new(layout: &Layout, moves: usize) -> Option<Self> {
        let entries = layout.entries(1);
        if layout.views.is_empty() || !layout.views.iter().all(|view| view.is_whole) || entries >> ENTRY_BITS > 0 {
            return None;
        }
        let most_values = entries.isqrt().clamp(FEWEST_VALUES, MOST_VALUES) as usize;
        let is_linear = layout.views.iter().all(|view| view.kinds().0.len() == 1);
        let mut chunks = Self { all: Vec::new(), values: 0, is_linear };
        for (number, view) in layout.views.iter().enumerate() {
            let slots = view.slots.len();
            let radix = view.tag_count();
            let count = slots.div_ceil(most_values.ilog(radix.max(2)) as usize);
            let choices = choices(&view.kinds().1);
            for index in 0..count {
                let places = index * slots / count..(index + 1) * slots / count;
                let twist_sums = if view.twist_sum.is_some() { view.groups[0].twists.into() } else { 1 };
                let nodes = choices[places.start] * twist_sums;
                let chunk = Chunk { view: number, places, radix, first_value: chunks.values, nodes };
                chunks.values += chunk.values();
                chunks.all.push(chunk);
            }
        }
        (chunks.all.len() <= MOST_CHUNKS && chunks.image_bytes(moves) <= MOST_IMAGE_BYTES).then_some(chunks)
    }

    /// How many words hold the values of one state, [`LANES`] in each.
    pub(super) fn words(&self) -> usize {
        self.all.len().div_ceil(LANES).next_power_of_two()
    }

    /// The most that the tables of the ranks take.
    pub(super) fn node_bytes(&self) -> u64 {
        self.all.iter().map(|chunk| chunk.nodes as u64 * chunk.values() as u64 * NODE_BYTES_A_VALUE).sum()
    }

    pub(super) fn image_bytes(&self, moves: usize) -> usize {
        moves * self.values * self.words() * size_of::<u64>()
    }
}

/// For each number of pieces, in how many ways they can be chosen from kinds of these sizes.
fn choices(sizes: &[u8]) -> Vec<usize> {
    let mut choices = vec![1];
    for size in sizes.iter().map(|&size| usize::from(size)) {
        let with_kind = |count: usize| choices.iter().take(count + 1).skip(count.saturating_sub(size)).sum();
        choices = (0..choices.len() + size).map(with_kind).collect();
    }
    choices
}
