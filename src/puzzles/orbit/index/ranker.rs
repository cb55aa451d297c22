//! From the tags of a state to its entry, by tables. It gives what the [`Coder`](super::coder::Coder) does, several times as fast.
//!
//! Each number of an entry, be it a placing or a fiber, is a sum with one term for each slot. The term depends only on the slot's
//! tag and on the tags that are left, so it takes two reads and no branch.
//!
//! A tag is given here as its place in a list of all that its view can show.

use std::ops::Range;

use super::{
    layout::{Layout, Outline, Strides, Style},
    maps::{Maps, SYMMETRY_BITS, word},
    view::{Part, Tag, View},
    whole::WholeRanks,
};
use crate::{
    rank::{self, Arrangements},
    store::Section,
};

/// In place of a tag: the moves bring no such piece to the slot.
pub(super) const NO_TAG: u8 = u8::MAX;

/// One number that the tags of a view make.
struct Tally {
    /// The view's places among the slots of all.
    places: Range<usize>,
    start: u32,
    /// For each tag: where its term is, counted from the state, and what it takes from the state.
    steps: Box<[[u32; 2]; 256]>,
    /// As many as a power of two.
    terms: Box<[u32]>,
}

impl Tally {
    fn new(places: Range<usize>, start: usize, mut terms: Vec<u32>, steps: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut all = Box::new([[0; 2]; 256]);
        all.iter_mut().zip(steps).for_each(|(own, step)| *own = step.map(|part| part as u32));
        terms.resize(terms.len().next_power_of_two(), 0);
        Self { places, start: start as u32, steps: all, terms: terms.into() }
    }

    /// The rank of the labels that `label` gives, among these `arrangements`.
    fn arrangement(
        places: Range<usize>,
        tags: &[Tag],
        arrangements: &Arrangements,
        label: impl Fn(&Tag) -> Option<u8>,
    ) -> Option<Self> {
        u32::try_from(arrangements.count()).ok()?;
        let (strides, terms) = arrangements.terms();
        let step =
            |tag| label(tag).map(usize::from).and_then(|label| Some([label, *strides.get(label)?])).unwrap_or([0; 2]);
        let terms: Vec<u32> = terms.map(|term| term as u32).collect();
        Some(Self::new(places, terms.len() - strides.len(), terms, tags.iter().map(step)))
    }

    fn of_part(places: Range<usize>, tags: &[Tag], view: &View, part: Part) -> Option<Self> {
        if let Part::Order(group) = part {
            let orders = Arrangements::new(&view.label_counts(group));
            return Self::arrangement(places, tags, &orders, |tag| (tag.group == group).then_some(tag.label));
        }
        if part == Part::Whole {
            let ranks = WholeRanks::new(view);
            return Self::arrangement(places, tags, &ranks.arrangements, |tag| ranks.number(tag));
        }
        u32::try_from(view.raw_length(part)).ok()?;
        let radix = usize::from(view.group(part).twists);
        let digits = view.twist_digits(part);
        let size = view.size(part);
        // The state counts the twists that are left, and the first is the lowest digit.
        let weight = |left: usize| if size - left < digits { radix.pow((size - left) as u32) } else { 0 };
        let terms = (0..=size).flat_map(|left| (0..radix).map(move |twist| (twist * weight(left)) as u32));
        let step = |tag: &Tag| if part.covers(tag.group) { [tag.twist.into(), radix] } else { [0; 2] };
        Some(Self::new(places, size * radix, terms.collect(), tags.iter().map(step)))
    }

    #[inline(always)]
    fn of(&self, tags: &[u8]) -> u32 {
        let Some(mask) = self.terms.len().checked_sub(1) else { return 0 };
        let mut state = self.start;
        let mut sum = 0u32;
        for &tag in &tags[self.places.clone()] {
            let [offset, taken] = self.steps[usize::from(tag)];
            sum = sum.wrapping_add(self.terms[state.wrapping_add(offset) as usize & mask]);
            state = state.wrapping_sub(taken);
        }
        sum
    }
}

/// One fiber.
struct Digit {
    tally: Tally,
    length: u64,
    stride: u64,
    /// Its map of the values that are reached, if it has one.
    reached: Option<Section>,
}

struct ViewRanker {
    places: Range<usize>,
    /// `None` where the view has one group.
    placing: Option<Tally>,
    parities: Vec<Tally>,
    map: Section,
    placings: u64,
    digits: Vec<Digit>,
    /// Fibers of which the moves reach one value. They add nothing to an entry.
    constants: Vec<Digit>,
    tags: Vec<Tag>,
    /// The modulus of the twists and their sum, where the last is not indexed.
    twist_sum: Option<(u32, u32)>,
    /// The group and label of each piece, sorted. Empty where every state has them.
    kinds: Vec<(u8, u8)>,
}

impl ViewRanker {
    /// That of the layout's view `number`, whose slots are at `places` among all.
    fn new(
        layout: &Layout,
        number: usize,
        maps: &Maps<Section>,
        strides: &Strides,
        shown: &Shown,
        places: Range<usize>,
    ) -> Option<Self> {
        let view = &layout.views[number];
        let tags = &shown.tags;
        u32::try_from(layout.raw_placings(number)).ok()?;
        let placing =
            Tally::arrangement(places.clone(), tags, &Arrangements::new(&view.sizes()), |tag| Some(tag.group))?;
        let mut ranker = Self {
            places: places.clone(),
            placing: (view.sizes().len() > 1).then_some(placing),
            parities: Vec::new(),
            map: maps.placings[number].clone(),
            placings: layout.placings[number],
            digits: Vec::new(),
            constants: Vec::new(),
            tags: tags.clone(),
            twist_sum: None,
            kinds: if shown.keeps_its_kinds { Vec::new() } else { sorted_kinds(view.pieces.iter()) },
        };
        for (place, fiber) in layout.fibers_of(number) {
            let tally = || Tally::of_part(places.clone(), tags, view, fiber.part);
            if fiber.parity {
                ranker.parities.push(tally()?);
            }
            if !matches!(fiber.part, Part::Order(_)) && view.twist_digits(fiber.part) < view.size(fiber.part) {
                ranker.twist_sum = view.twist_sum.map(|sum| (view.group(fiber.part).twists.into(), sum.into()));
            }
            let reached = Some(maps.fibers[place].clone()).filter(|map| !map.is_empty());
            let digit = Digit { tally: tally()?, length: fiber.length, stride: strides.fibers[place], reached };
            if fiber.length > 1 { ranker.digits.push(digit) } else { ranker.constants.push(digit) }
        }
        Some(ranker)
    }

    #[inline(always)]
    fn placing(&self, tags: &[u8]) -> Option<u32> {
        let rank = self.placing.as_ref().map_or(0, |tally| tally.of(tags));
        let raw = self.parities.iter().fold(rank, |raw, order| raw << 1 | u32::from(rank::is_odd_rank(order.of(tags))));
        if self.map.is_empty() { Some(raw) } else { word(&self.map, raw) }
    }

    /// What these fibers add to an entry, unless the moves do not reach the value of one.
    #[inline(always)]
    fn sum(&self, digits: &[Digit], tags: &[u8]) -> Option<u64> {
        let mut sum = 0u64;
        let mut placing = None;
        for digit in digits {
            let mut value = digit.tally.of(tags);
            if let Some(map) = &digit.reached {
                let offset = word(map, (*placing.get_or_insert_with(|| self.placing(tags)))?)?;
                value = word(map, offset.wrapping_add(value))?;
            }
            if u64::from(value) >= digit.length {
                return None;
            }
            sum = sum.wrapping_add(u64::from(value).wrapping_mul(digit.stride));
        }
        Some(sum)
    }

    /// Whether the tags show the view's own pieces, with twists that add up as they should.
    fn admits(&self, tags: &[u8]) -> bool {
        let numbers = &tags[self.places.clone()];
        let shown = || numbers.iter().map(|&number| &self.tags[usize::from(number)]);
        !numbers.contains(&NO_TAG)
            && self
                .twist_sum
                .is_none_or(|(modulus, sum)| shown().map(|tag| u32::from(tag.twist)).sum::<u32>() % modulus == sum)
            && (self.kinds.is_empty() || sorted_kinds(shown()) == self.kinds)
    }
}

fn sorted_kinds<'a>(tags: impl Iterator<Item = &'a Tag>) -> Vec<(u8, u8)> {
    let mut kinds: Vec<_> = tags.map(|tag| (tag.group, tag.label)).collect();
    kinds.sort_unstable();
    kinds
}

/// `high`, followed by the placings of these views as further digits.
#[inline(always)]
fn with_placings(mut high: u64, views: &[ViewRanker], tags: &[u8]) -> Option<u64> {
    for view in views {
        let placing = Some(u64::from(view.placing(tags)?)).filter(|&placing| placing < view.placings)?;
        high = high.wrapping_mul(view.placings).wrapping_add(placing);
    }
    Some(high)
}

/// What one view can show.
pub(super) struct Shown {
    /// Fewer than [`NO_TAG`].
    pub(super) tags: Vec<Tag>,
    /// Whether every state shows the same groups and labels there, in some order.
    pub(super) keeps_its_kinds: bool,
}

/// Whatever the maps hold, nothing panics.
pub(super) struct Ranker {
    views: Vec<ViewRanker>,
    /// How many of them choose the symmetry.
    leaders: usize,
    classes: Section,
    class_stride: u64,
}

impl Ranker {
    /// `None` where the layout does not suit.
    pub(super) fn new(layout: &Layout, maps: &Maps<Section>, unit: u64, shown: &[Shown]) -> Option<Self> {
        // Spelled out, so that whoever adds to the format is sent here.
        let Outline { style, views, fixed: _, placings: _, fibers: _, classes: _, followers, symmetries: _ } =
            &**layout;
        if *style == Style::Listed {
            return None;
        }
        let strides = layout.strides(unit);
        let mut rankers = Vec::new();
        let mut first = 0;
        for (number, (view, shown)) in views.iter().zip(shown).enumerate() {
            rankers.push(ViewRanker::new(layout, number, maps, &strides, shown, first..first + view.slots.len())?);
            first += view.slots.len();
        }
        Some(Self {
            views: rankers,
            leaders: views.len() - followers,
            classes: maps.classes.clone(),
            class_stride: strides.class,
        })
    }

    /// The class without the followers' digits, and the symmetry that takes the tags to its representative.
    #[inline(always)]
    pub(super) fn class(&self, tags: &[u8]) -> Option<(u64, usize)> {
        let combination = with_placings(0, &self.views[..self.leaders], tags)?;
        if self.classes.is_empty() {
            return Some((combination, 0));
        }
        let found = word(&self.classes, combination as u32)?;
        Some(((found >> SYMMETRY_BITS).into(), found as usize % (1 << SYMMETRY_BITS)))
    }

    /// The entry of tags whose placings are those of the representative of `class`.
    #[inline(always)]
    pub(super) fn entry(&self, class: u64, tags: &[u8]) -> Option<u64> {
        let mut entry = with_placings(class, &self.views[self.leaders..], tags)?.wrapping_mul(self.class_stride);
        for view in &self.views {
            entry = entry.wrapping_add(view.sum(&view.digits, tags)?);
        }
        Some(entry)
    }

    /// Whether the tags can be ranked at all. The other methods take that on trust, as they may for a state that the moves made.
    pub(super) fn admits(&self, tags: &[u8]) -> bool {
        self.views.iter().all(|view| view.admits(tags))
    }

    /// Whether the fibers that an [`entry`](Self::entry) leaves out have the one value that the moves reach.
    pub(super) fn has_constants(&self, tags: &[u8]) -> bool {
        self.views.iter().all(|view| view.sum(&view.constants, tags).is_some())
    }
}
