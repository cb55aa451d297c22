//! From a state to its entry, by tables.
//!
//! Only the slots that the index reads are looked at, and a symmetry is folded into the tables that give their tags. So a search
//! can rank the state after a move, in any of its images, without making it.

use std::ops::Range;

use super::{
    layout::Layout,
    maps::Maps,
    ranker::Ranker,
    states::Index,
    tally::{Mark, NO_TAG, Shown},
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
/// The most slots in all views together, so that their marks fit on the stack.
const MOST_PLACES: usize = 256;
/// The slots that one word has a bit for.
const RUN: usize = u64::BITS as usize;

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
    /// For each view, how many of those it has, and how many marks.
    views: Vec<[usize; 2]>,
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

/// Room for the marks of one state.
pub(crate) struct Marks([Mark; MOST_PLACES]);

impl Default for Marks {
    fn default() -> Self {
        Self([Mark::default(); MOST_PLACES])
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
        let mut all_shown = Vec::<Shown>::new();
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
            let mut shown = Shown::new(view, all_shown.last().map_or(0, |before| before.marks.end));
            for (place, &slot) in view.slots.iter().enumerate() {
                let mut tags = Vec::new();
                for piece in orbit.clone() {
                    for twist in 0..orientations {
                        tags.push(match lens.tag(place, Arrival { source: piece as u16, twist, orientations }) {
                            Some(tag) => shown.number(tag)?,
                            None => NO_TAG,
                        });
                    }
                }
                places.push(Place { slot: slot.into(), orbit: orbit.clone(), orientations, tags });
            }
            all_shown.push(shown);
        }
        let views = layout.views.iter().zip(&all_shown).map(|(view, shown)| [view.slots.len(), shown.marks.len()]);
        let ranker = Ranker::new(layout, maps, unit, &all_shown)?;
        Some(Self { ranker, layout: layout.clone(), views: views.collect(), places })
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
    #[inline(always)]
    pub(crate) fn entry(&self, reader: &TagReader, state: &Transformation, marks: &mut Marks) -> Option<u64> {
        let entry = self.trusted_entry(reader, |slot| (state.0[slot].source, state.0[slot].twist), marks)?;
        self.ranker.admits(&marks.0).then_some(entry)
    }

    /// The entry of the state that `effect` makes of `parent`. For one that the table's moves cannot reach, it may be any entry.
    #[cfg(feature = "build")]
    #[inline(always)]
    pub(crate) fn moved_entry(
        &self,
        reader: &TagReader,
        parent: &Transformation,
        effect: &Transformation,
        marks: &mut Marks,
    ) -> Option<u64> {
        let moved = |slot: usize| {
            let moved = effect.0[slot];
            let held = parent.0[usize::from(moved.source)];
            (held.source, held.twist + moved.twist)
        };
        self.trusted_entry(reader, moved, marks)
    }

    /// `state` gives the piece in a slot, and its twist or a sum of two.
    #[inline(always)]
    fn trusted_entry(&self, reader: &TagReader, state: impl Fn(usize) -> (u16, u8), marks: &mut Marks) -> Option<u64> {
        self.read(reader, 0, &state, marks)?;
        let (class, own) = self.ranker.class(&marks.0)?;
        if own > 0 {
            self.read(reader, own, &state, marks)?;
        }
        self.ranker.entry(class, &marks.0)
    }

    /// The marks as the table's symmetry number `own` shows them. `None` if a view has too many, or too few.
    #[inline(always)]
    fn read(
        &self,
        reader: &TagReader,
        own: usize,
        state: impl Fn(usize) -> (u16, u8),
        marks: &mut Marks,
    ) -> Option<()> {
        let mut sources = reader.sources.get(own * self.places.len()..)?;
        let tags = &reader.tags[..];
        let tag_of = |source: &TagSource| {
            let (piece, twist) = state(source.slot as usize);
            let index = (u32::from(piece) << reader.twist_bits) + u32::from(twist);
            tags[source.origin.wrapping_add(index) as usize]
        };
        let mut free = &mut marks.0[..];
        for &[slots, count] in &self.views {
            let sources = sources.split_off(..slots)?;
            let mut own = free.split_off_mut(..count)?;
            if count == slots {
                for (place, (mark, source)) in own.iter_mut().zip(sources).enumerate() {
                    *mark = Mark::new(place, tag_of(source));
                }
                continue;
            }
            // The marked slots are found before any is stored, so that no read waits to learn where a store goes.
            for (first, run) in (0..).step_by(RUN).zip(sources.chunks(RUN)) {
                let mut marked =
                    run.iter().rev().fold(0u64, |marked, source| 2 * marked + u64::from(tag_of(source) != 0));
                for mark in own.split_off_mut(..marked.count_ones() as usize)? {
                    let place = marked.trailing_zeros() as usize;
                    *mark = Mark::new(first + place, tag_of(&run[place]));
                    marked &= marked - 1;
                }
            }
            if !own.is_empty() {
                return None;
            }
        }
        Some(())
    }
}
