//! From a state to its entry, by tables.
//!
//! Only the slots that the index reads are looked at, and a symmetry is folded into the tables that give their tags. So a search
//! can rank the state after a move, in any of its images, without making it.

use std::ops::Range;

use super::{
    layout::Layout,
    maps::Maps,
    ranker::{NO_TAG, Ranker, Shown},
    states::Index,
};
use crate::{
    orbit::{
        definition::Definition,
        symmetry::Symmetry,
        transformation::{Arrival, Transformation},
    },
    store::Section,
};

/// The most bytes in a [`TagReader`]. A larger puzzle takes the plain index.
const MOST_READER_BYTES: usize = 1 << 22;
/// The most slots in all views together, so that their tags fit on the stack.
const MOST_PLACES: usize = 256;

/// One slot of one view.
struct Place {
    slot: usize,
    orbit: Range<usize>,
    orientations: u8,
    /// For each piece of the orbit and each twist, the number of its tag.
    tags: Vec<u8>,
}

pub(crate) struct Ranks {
    layout: Layout,
    places: Vec<Place>,
    ranker: Ranker,
}

/// Gives the tags of the image of a state under one symmetry.
pub(crate) struct TagReader {
    /// For each symmetry of the table's own, one for each place.
    sources: Vec<TagSource>,
    /// A piece has `1 << twist_bits` of these, so that the sum of two twists needs no reducing.
    tags: Vec<u8>,
    twist_bits: u32,
}

/// Where one place finds its tag.
#[derive(Clone, Copy)]
struct TagSource {
    slot: u32,
    /// Where its tags would begin if its orbit did with piece 0.
    origin: u32,
}

/// Room for the tags of one state.
pub(crate) struct Tags([u8; MOST_PLACES]);

impl Default for Tags {
    fn default() -> Self {
        Self([0; MOST_PLACES])
    }
}

impl Ranks {
    /// `None` where the layout does not suit. `index` is that of the layout.
    pub(crate) fn new(
        definition: &Definition,
        layout: &Layout,
        index: &Index,
        maps: &Maps<Section>,
        unit: u64,
    ) -> Option<Self> {
        let mut places = Vec::new();
        let mut shown = Vec::new();
        let mut reader_bytes = 0;
        for (view, lens) in layout.views.iter().zip(&index.lenses) {
            let orbit = definition
                .orbits()
                .iter()
                .map(|orbit| orbit.slots())
                .find(|slots| slots.contains(&view.slots[0].into()))?;
            let orientations = view.orientations;
            // Up to four times as many, since sums of twists are padded to a power of two.
            reader_bytes += view.slots.len() * orbit.len() * 4 * usize::from(orientations) * layout.symmetries.len();
            if reader_bytes > MOST_READER_BYTES || places.len() + view.slots.len() > MOST_PLACES {
                return None;
            }
            let mut known = Vec::new();
            for (place, &slot) in view.slots.iter().enumerate() {
                let mut tags = Vec::new();
                for piece in orbit.clone() {
                    for twist in 0..orientations {
                        let Some(tag) = lens.tag(place, Arrival { source: piece as u16, twist, orientations }) else {
                            tags.push(NO_TAG);
                            continue;
                        };
                        let number = known.iter().position(|&other| other == tag).unwrap_or(known.len());
                        if number == known.len() {
                            known.push(tag);
                        }
                        tags.push(u8::try_from(number).ok().filter(|&number| number != NO_TAG)?);
                    }
                }
                places.push(Place { slot: slot.into(), orbit: orbit.clone(), orientations, tags });
            }
            let keeps_its_kinds = view.slots.len() == orbit.len() && !lens.tells_kinds_by_twist();
            shown.push(Shown { tags: known, keeps_its_kinds });
        }
        Some(Self { ranker: Ranker::new(layout, maps, unit, &shown)?, layout: layout.clone(), places })
    }

    pub(crate) fn reader(&self, symmetry: &Symmetry) -> TagReader {
        let twist_sums = self.places.iter().map(|place| 2 * u32::from(place.orientations) - 1).max();
        let twist_bits = twist_sums.unwrap_or(1).next_power_of_two().ilog2();
        let mut sources = Vec::new();
        let mut tags = Vec::new();
        for own in &self.layout.symmetries {
            for &Place { slot, ref orbit, orientations, tags: ref numbers } in &self.places {
                let read = symmetry.transformation().0[usize::from(own.transformation().0[slot].source)].source;
                let origin = (tags.len() as u32).wrapping_sub((orbit.start as u32) << twist_bits);
                sources.push(TagSource { slot: read.into(), origin });
                for piece in orbit.clone() {
                    for sum in 0..1u32 << twist_bits {
                        let held = Arrival {
                            source: piece as u16,
                            twist: (sum % u32::from(orientations)) as u8,
                            orientations,
                        };
                        let image = own.image_at(slot, |slot| symmetry.image_at(slot, |_| held));
                        let piece = usize::from(image.source) - orbit.start;
                        tags.push(numbers[piece * usize::from(orientations) + usize::from(image.twist)]);
                    }
                }
            }
        }
        TagReader { sources, tags, twist_bits }
    }

    /// The entry of any state whose fixed views are as they should be, unless the table's moves cannot reach it.
    pub(crate) fn entry(&self, reader: &TagReader, state: &Transformation) -> Option<u64> {
        let mut tags = Tags::default();
        let tags = &mut tags.0[..self.places.len()];
        let read = |own, tags: &mut [u8]| {
            reader.read(own, tags, |slot| (state.0[slot].source, state.0[slot].twist));
            self.ranker.admits(tags).then_some(())
        };
        read(0, tags)?;
        let (class, own) = self.ranker.class(tags)?;
        if own > 0 {
            read(own, tags)?;
        }
        self.ranker.entry(class, tags).filter(|_| self.ranker.has_constants(tags))
    }

    /// The entry of the state that `effect` makes of `parent`. For one that the table's moves cannot reach, it may be any entry.
    #[cfg(feature = "build")]
    #[inline(always)]
    pub(crate) fn moved_entry(
        &self,
        reader: &TagReader,
        parent: &Transformation,
        effect: &Transformation,
        tags: &mut Tags,
    ) -> Option<u64> {
        let tags = &mut tags.0[..self.places.len()];
        let moved = |slot: usize| {
            let moved = effect.0[slot];
            let held = parent.0[usize::from(moved.source)];
            (held.source, held.twist + moved.twist)
        };
        reader.read(0, tags, moved);
        let (class, own) = self.ranker.class(tags)?;
        if own > 0 {
            reader.read(own, tags, moved);
        }
        self.ranker.entry(class, tags)
    }
}

impl TagReader {
    /// The tags as the table's symmetry number `own` shows them. `state` gives the piece in a slot, and its twist or a sum of two.
    #[inline(always)]
    fn read(&self, own: usize, tags: &mut [u8], state: impl Fn(usize) -> (u16, u8)) {
        let sources = self.sources.get(own * tags.len()..).unwrap_or_default();
        for (tag, source) in tags.iter_mut().zip(sources) {
            let (piece, twist) = state(source.slot as usize);
            let place = (u32::from(piece) << self.twist_bits) + u32::from(twist);
            *tag = self.tags[source.origin.wrapping_add(place) as usize];
        }
    }
}
