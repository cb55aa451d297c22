//! Between an entry and the tags of all slots, the views laid end to end.

use std::ops::Range;

use super::{
    keys::Keys,
    layout::{Fiber, Layout, Strides, Style},
    maps::{Maps, SYMMETRY_BITS, mapped, word},
    view::{Part, Tag},
    whole::WholeRanks,
};
use crate::{
    orbit::symmetry::{signed, twist_sum},
    rank::{self, Arrangements},
    store::Section,
};

/// One fiber, with what it takes to rank and unrank its values.
struct Digit {
    fiber: Fiber,
    /// Its place among the layout's.
    place: usize,
    /// Its weight within its axis.
    stride: u64,
    raw_length: u64,
    values: Values,
}

enum Values {
    Orders(Arrangements),
    Twists {
        radix: u8,
        indexed: usize,
        /// What all the twists add up to, if the last follows from that and so is not indexed.
        sum: Option<u8>,
    },
    Whole(WholeRanks),
}

impl Digit {
    fn new(layout: &Layout, place: usize, fiber: Fiber) -> Self {
        let view = &layout.views[fiber.view];
        let values = match fiber.part {
            Part::Order(group) => Values::Orders(Arrangements::new(&view.label_counts(group))),
            Part::Whole => Values::Whole(WholeRanks::new(view)),
            part @ Part::Twists(_) => {
                let radix = view.group(part).twists;
                let indexed = view.twist_digits(part);
                let sum = if indexed < view.size(part) { view.twist_sum } else { None };
                Values::Twists { radix, indexed, sum }
            }
        };
        Self { fiber, place, stride: layout.stride_in_axis(place), raw_length: layout.raw_length(fiber), values }
    }

    #[inline]
    fn raw(&self, tags: &[Tag]) -> Option<u64> {
        let own = tags.iter().filter(|tag| self.fiber.part.covers(tag.group));
        match self.values {
            Values::Whole(ref ranks) => ranks.rank(tags),
            Values::Orders(ref orders) => orders.rank(own.map(|tag| tag.label)),
            Values::Twists { radix, sum: Some(sum), .. }
                if twist_sum(own.clone().map(|tag| tag.twist), radix) != sum =>
            {
                None
            }
            Values::Twists { radix, sum, .. } => {
                let digits = own.rev().skip(sum.is_some().into());
                Some(digits.fold(0, |raw, tag| raw * u64::from(radix) + u64::from(tag.twist)))
            }
        }
    }

    fn fill(&self, tags: &mut [Tag], mut raw: u64) {
        let own = tags.iter_mut().filter(|tag| self.fiber.part.covers(tag.group));
        match self.values {
            Values::Whole(ref ranks) => ranks.unrank(raw, tags),
            Values::Orders(ref orders) => {
                for (tag, label) in own.zip(orders.unrank(raw)) {
                    tag.label = label;
                }
            }
            Values::Twists { radix, indexed, sum } => {
                let mut missing = sum.unwrap_or(0);
                for (digit, tag) in own.enumerate() {
                    tag.twist = if digit < indexed { (raw % u64::from(radix)) as u8 } else { missing };
                    raw /= u64::from(radix);
                    missing = twist_sum([missing, signed(tag.twist, true, radix)], radix);
                }
            }
        }
    }
}

/// One view, with what it takes to rank and unrank its placings and fibers.
struct ViewCoder {
    tags: Range<usize>,
    placings: Arrangements,
    parities: usize,
    digits: Vec<Digit>,
}

/// A [`Layout`] with its maps. Whatever those hold, nothing panics.
pub(crate) struct Coder {
    layout: Layout,
    maps: Maps<Section>,
    /// One for each view. A listed table has none.
    rankers: Vec<ViewCoder>,
    /// The views that have no say in the choice of a symmetry.
    followers: Range<usize>,
    /// The combinations of their placings.
    following: u64,
    keys: Keys,
    strides: Strides,
    /// The entries of a tile that are not padding.
    tile_states: u64,
    entries: u64,
}

impl Coder {
    /// `maps` has every map of the layout. Tiles are padded to whole `unit`s.
    pub(crate) fn new(layout: &Layout, maps: Maps<Section>, unit: u64) -> Self {
        let mut end = 0;
        let ranker = |index: usize| {
            let view = &layout.views[index];
            end += view.slots.len();
            ViewCoder {
                tags: end - view.slots.len()..end,
                placings: Arrangements::new(&view.sizes()),
                parities: layout.parities(index),
                digits: layout.fibers_of(index).map(|(place, fiber)| Digit::new(layout, place, fiber)).collect(),
            }
        };
        Self {
            rankers: (0..layout.placings.len()).map(ranker).collect(),
            followers: layout.placings.len() - layout.followers..layout.placings.len(),
            following: layout.combinations()[1],
            keys: Keys::new(&layout.views),
            strides: layout.strides(unit),
            tile_states: layout.tile_entries(1),
            entries: layout.entries(unit),
            layout: layout.clone(),
            maps,
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// `high`, followed by the placings of these views as further digits.
    #[inline]
    fn with_placings(&self, mut high: u64, views: Range<usize>, tags: &[Tag]) -> Option<u64> {
        for view in views {
            let ranker = &self.rankers[view];
            let placings = self.layout.placings[view];
            let tags = &tags[ranker.tags.clone()];
            let mut raw = ranker.placings.rank(tags.iter().map(|&tag| self.layout.views[view].placed_group(tag)))?;
            for digit in ranker.digits.iter().filter(|digit| digit.fiber.parity) {
                raw = raw << 1 | u64::from(rank::is_odd_rank(digit.raw(tags)? as u32));
            }
            high = high * placings + mapped(&self.maps.placings[view], raw).filter(|&placing| placing < placings)?;
        }
        Some(high)
    }

    /// The class of these tags, without the followers' digits, and the symmetry that takes them to its
    /// representative. `None` if no state has them.
    #[inline]
    pub(crate) fn class(&self, tags: &[Tag]) -> Option<(u64, usize)> {
        if self.layout.style == Style::Listed {
            return Some((self.keys.find(&self.maps.representatives, &self.keys.pack(tags))? as u64, 0));
        }
        self.class_of(self.with_placings(0, 0..self.followers.start, tags)?)
    }

    /// [`class`](Self::class) for a combination of the leading views' placings.
    #[inline]
    pub(crate) fn class_of(&self, combination: u64) -> Option<(u64, usize)> {
        if self.maps.classes.is_empty() {
            return Some((combination, 0));
        }
        let found = mapped(&self.maps.classes, combination)?;
        let class = found >> SYMMETRY_BITS;
        let symmetry = found as usize % (1 << SYMMETRY_BITS);
        let is_sound = class * self.following < self.layout.classes && symmetry < self.layout.symmetries.len();
        is_sound.then_some((class, symmetry))
    }

    /// Each view's placing in a class's representative, the last view first.
    fn placings(&self, class: u64) -> Option<impl Iterator<Item = (usize, u64)>> {
        let leading = mapped(&self.maps.representatives, class / self.following)?;
        let mut combination = leading * self.following + class % self.following;
        Some(self.layout.placings.iter().enumerate().rev().map(move |(view, &placings)| {
            let placing = combination % placings;
            combination /= placings;
            (view, placing)
        }))
    }

    /// The entry of tags that a symmetry has taken to the representative of the [`class`](Self::class).
    #[inline]
    pub(crate) fn entry(&self, class: u64, tags: &[Tag]) -> Option<u64> {
        let class = self.with_placings(class, self.followers.clone(), tags)?;
        let mut entry = class * self.strides.class;
        for (view, ranker) in self.rankers.iter().enumerate() {
            for digit in &ranker.digits {
                let mut value = digit.raw(&tags[ranker.tags.clone()])?;
                let reached = &self.maps.fibers[digit.place];
                if !reached.is_empty() {
                    let (_, placing) = self.placings(class)?.find(|&(other, _)| other == view)?;
                    value = mapped(reached, mapped(reached, placing)?.checked_add(value)?)?;
                }
                let weight = self.strides.fibers[digit.place];
                if value >= digit.fiber.length {
                    return None;
                }
                entry += value * weight;
            }
        }
        Some(entry)
    }

    /// The tags that an entry stands for, unless it is padding.
    pub(crate) fn tags(&self, entry: u64) -> Option<Vec<Tag>> {
        let (class, within) = (entry / self.strides.class, entry % self.strides.class);
        let (row, cell) = (within / self.strides.axes[0], within % self.strides.axes[0]);
        if class >= self.layout.classes || cell >= self.tile_states {
            return None;
        }
        if self.layout.style == Style::Listed {
            return Some(self.keys.unpack(self.keys.get(&self.maps.representatives, class as usize)?));
        }
        let axes = [row, cell / self.strides.axes[1], cell % self.strides.axes[1]];
        let mut all = vec![Tag::default(); self.rankers.last().map_or(0, |ranker| ranker.tags.end)];
        for (view, placing) in self.placings(class)? {
            let ranker = &self.rankers[view];
            let raw = mapped(&self.maps.raw_placings[view], placing)? >> ranker.parities;
            if raw >= ranker.placings.count() {
                return None;
            }
            let groups = ranker.placings.unrank(raw);
            let tags = &mut all[ranker.tags.clone()];
            for (tag, group) in tags.iter_mut().zip(groups) {
                tag.group = group;
            }
            for digit in &ranker.digits {
                let mut raw = axes[digit.fiber.axis as usize] / digit.stride % digit.fiber.length;
                let reached = &self.maps.fibers[digit.place];
                if !reached.is_empty() {
                    let inverse = u64::from(word(reached, placing as u32)?).checked_add(digit.raw_length)?;
                    raw = mapped(reached, inverse.checked_add(raw)?).filter(|&raw| raw < digit.raw_length)?;
                }
                digit.fill(tags, raw);
            }
        }
        Some(all)
    }

    /// The entries that follow each other with one weight: those of one representative, or all where no classes are merged.
    pub(crate) fn run_entries(&self) -> u64 {
        if self.maps.classes.is_empty() { self.entries } else { self.strides.class * self.following }
    }

    /// How many runs the states come in, before symmetry.
    pub(crate) fn runs(&self) -> u64 {
        if self.maps.classes.is_empty() { 1 } else { self.layout.combinations()[0] }
    }
}
