//! One number that the tags of a view make, as a sum with a term for each slot.
//!
//! A term depends only on the slot's tag and on the tags that are left, so it takes two reads and no branch. Most slots of a large
//! orbit show the same *blank* tag. The terms of those are worked into the others', so only the other slots are read: the *marks*.

use std::ops::Range;

use super::{
    view::{Part, Tag, View},
    whole::WholeRanks,
};
use crate::rank::Arrangements;

/// In place of a tag: the moves bring no such piece to the slot.
pub(super) const NO_TAG: u8 = u8::MAX;

/// A slot that is not blank: its place in its view, and the number of its tag.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark(u16);

impl Mark {
    #[inline(always)]
    pub(super) fn new(place: usize, tag: u8) -> Self {
        Self((place as u16) << 8 | u16::from(tag))
    }

    #[inline(always)]
    pub(super) fn tag(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn place(self) -> u32 {
        u32::from(self.0 >> 8)
    }
}

/// What one view can show.
pub(super) struct Shown {
    /// Fewer than [`NO_TAG`]. The first is the blank one; in a view that has none, no slot shows it.
    pub(super) tags: Vec<Tag>,
    /// Where the view's marks go among those of all views.
    pub(super) marks: Range<usize>,
    /// How many slots are blank.
    pub(super) blanks: u32,
}

impl Shown {
    /// With the blank tag alone: the commonest of those that have no twist.
    pub(super) fn new(view: &View, first_mark: usize) -> Self {
        let (kinds, counts) = view.kinds();
        let untwisted = kinds.into_iter().zip(counts).filter(|&(kind, _)| view.twists_of(kind) == 1);
        let (blank, blanks) = untwisted.max_by_key(|&(_, count)| count).unwrap_or_default();
        let marks = first_mark..first_mark + view.slots.len() - usize::from(blanks);
        Self { tags: vec![blank], marks, blanks: blanks.into() }
    }

    /// The number of a tag, which is added if it is new. `None` once they are too many.
    pub(super) fn number(&mut self, tag: Tag) -> Option<u8> {
        let first = usize::from(self.blanks == 0);
        let number = first + self.tags[first..].iter().take_while(|&&known| known != tag).count();
        if number == self.tags.len() {
            self.tags.push(tag);
        }
        u8::try_from(number).ok().filter(|&number| number != NO_TAG)
    }
}

/// Its *state* numbers the tags that are left, and is 0 when none is.
pub(super) struct Tally {
    start: u32,
    /// The sum before any mark.
    first_sum: u32,
    /// What a blank slot takes from the state.
    blank_stride: u32,
    /// What is left of the state after the marks, but for the blanks.
    end: u32,
    /// For each tag: where its term is, counted from the state, and how much more than a blank it takes from that.
    steps: Box<[[u32; 2]; 256]>,
    /// As many as a power of two.
    terms: Box<[u32]>,
}

impl Tally {
    /// `step` gives where a tag's term is, and what the tag takes from the state.
    fn new(shown: &Shown, start: usize, mut terms: Vec<u32>, step: impl Fn(&Tag) -> [usize; 2]) -> Self {
        let blank_stride = if shown.blanks > 0 { step(&shown.tags[0])[1] as u32 } else { 0 };
        let mut steps = Box::new([[0; 2]; 256]);
        for (own, [offset, taken]) in steps.iter_mut().zip(shown.tags.iter().map(step)) {
            *own = [offset as u32, (taken as u32).wrapping_sub(blank_stride)];
        }
        terms.resize(terms.len().next_power_of_two(), 0);
        let end = blank_stride.wrapping_mul(shown.blanks + shown.marks.len() as u32);
        Self { start: start as u32, first_sum: 0, blank_stride, end, steps, terms: terms.into() }
    }

    /// The rank of the labels that `label` gives, among these `arrangements`.
    fn arrangement(shown: &Shown, arrangements: &Arrangements, label: impl Fn(&Tag) -> Option<u8>) -> Option<Self> {
        u32::try_from(arrangements.count()).ok()?;
        let strides = arrangements.strides();
        let label = |tag: &Tag| label(tag).filter(|&label| usize::from(label) < strides.len());
        let blank = if shown.blanks > 0 { label(&shown.tags[0]) } else { None };
        // For each state, the sum of the terms of all blanks that are left, if they came next.
        let mut of_blanks = Vec::new();
        let mut terms = Vec::new();
        for state in (0..=arrangements.all_left()).step_by(strides.len()) {
            // A label's term, and that of all blanks straight after it.
            let with_blanks = |label: u8, of_blanks: &[u32]| {
                let mut left = state;
                let term = arrangements.take(&mut left, label)? as u32;
                Some(term.wrapping_add(of_blanks[left / strides.len()]))
            };
            let own = blank.and_then(|blank| with_blanks(blank, &of_blanks)).unwrap_or(0);
            of_blanks.push(own);
            let term = |label: usize| with_blanks(label as u8, &of_blanks).map_or(0, |term| term.wrapping_sub(own));
            terms.extend((0..strides.len()).map(term));
        }
        // A tag that is not counted must add nothing, so its term is in a place of its own.
        let uncounted = terms.len();
        terms.resize(2 * uncounted, 0);
        let step = |tag: &Tag| label(tag).map_or([uncounted, 0], |label| [label.into(), strides[usize::from(label)]]);
        let first_sum = of_blanks[of_blanks.len() - 1];
        Some(Self { first_sum, ..Self::new(shown, arrangements.all_left(), terms, step) })
    }

    /// That of the view's groups.
    pub(super) fn of_placing(view: &View, shown: &Shown) -> Option<Self> {
        Self::arrangement(shown, &Arrangements::new(&view.sizes()), |tag| Some(tag.group))
    }

    /// That of a fiber's raw value.
    pub(super) fn of_part(view: &View, shown: &Shown, part: Part) -> Option<Self> {
        if let Part::Order(group) = part {
            let orders = Arrangements::new(&view.label_counts(group));
            return Self::arrangement(shown, &orders, |tag| (tag.group == group).then_some(tag.label));
        }
        if part == Part::Whole {
            let ranks = WholeRanks::new(view);
            return Self::arrangement(shown, &ranks.arrangements, |tag| ranks.number(tag));
        }
        u32::try_from(view.raw_length(part)).ok()?;
        let radix = usize::from(view.group(part).twists);
        let digits = view.twist_digits(part);
        let size = view.size(part);
        // The state counts the twists that are left, and the first is the lowest digit.
        let weight = |left: usize| if size - left < digits { radix.pow((size - left) as u32) } else { 0 };
        let terms = (0..=size).flat_map(|left| (0..radix).map(move |twist| (twist * weight(left)) as u32));
        let step = |tag: &Tag| if part.covers(tag.group) { [tag.twist.into(), radix] } else { [0; 2] };
        Some(Self::new(shown, size * radix, terms.collect(), step))
    }

    /// `marks` are as many as the view has. `None` unless they use up just the tags that are counted here.
    ///
    /// The state has a digit for each kind, and of all lists of so many tags only the right ones bring it to 0.
    #[inline(always)]
    pub(super) fn of(&self, marks: &[Mark]) -> Option<u32> {
        let mask = self.terms.len().checked_sub(1)?;
        let mut state = self.start;
        let mut sum = self.first_sum;
        for mark in marks {
            let [offset, taken] = self.steps[usize::from(mark.tag())];
            let index = state.wrapping_sub(mark.place().wrapping_mul(self.blank_stride)).wrapping_add(offset);
            sum = sum.wrapping_add(self.terms[index as usize & mask]);
            state = state.wrapping_sub(taken);
        }
        (state == self.end).then_some(sum)
    }
}
