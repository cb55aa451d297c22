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
}

impl Chunks {
    /// `None` unless all views are whole, and within the limits for so many moves.
    pub(super) fn new(layout: &Layout, moves: usize) -> Option<Self> {
        let entries = layout.entries(1);
        if layout.views.is_empty() || !layout.views.iter().all(|view| view.is_whole) || entries >> ENTRY_BITS > 0 {
            return None;
        }
        let most_values = entries.isqrt().clamp(FEWEST_VALUES, MOST_VALUES) as usize;
        let mut chunks = Self { all: Vec::new(), values: 0 };
        for (number, view) in layout.views.iter().enumerate() {
            let slots = view.slots.len();
            let radix = view.tag_count();
            let count = slots.div_ceil(most_values.ilog(radix.max(2)) as usize);
            for index in 0..count {
                let places = index * slots / count..(index + 1) * slots / count;
                let chunk = Chunk { view: number, places, radix, first_value: chunks.values };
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

    pub(super) fn image_bytes(&self, moves: usize) -> usize {
        moves * self.values * self.words() * size_of::<u64>()
    }
}
