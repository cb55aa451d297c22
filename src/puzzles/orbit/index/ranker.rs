//! From the tags of a state to its entry, by tables. It gives what the [`Coder`](super::coder::Coder) does, several times as fast.
//!
//! Each number of an entry, be it a placing or a fiber, is a [`Tally`] of a view's tags. A tag is given here as its place in a list
//! of all that its view can show.

use std::ops::Range;

use super::{
    layout::{Layout, Outline, Strides, Style},
    maps::{Maps, SYMMETRY_BITS, word},
    tally::{Mark, NO_TAG, Shown, Tally},
    view::Part,
};
use crate::{rank, store::Section};

/// One fiber.
struct Digit {
    tally: Tally,
    length: u64,
    stride: u64,
    /// Its map of the values that are reached, if it has one.
    reached: Option<Section>,
}

struct ViewRanker {
    /// Where its marks are among those of all views.
    marks: Range<usize>,
    /// `None` where the view has one group.
    placing: Option<Tally>,
    parities: Vec<Tally>,
    map: Section,
    placings: u64,
    digits: Vec<Digit>,
    /// Fibers of which the moves reach one value. They add nothing to an entry.
    constants: Vec<Digit>,
    /// The twist of each tag, and [`NO_TWIST`] for [`NO_TAG`].
    twists: Box<[u32; 256]>,
    /// The modulus of the twists and their sum, where the last is not indexed.
    twist_sum: Option<(u32, u32)>,
}

/// More than all the twists of a view together.
const NO_TWIST: u32 = 1 << 16;

impl ViewRanker {
    /// That of the layout's view `number`.
    fn new(layout: &Layout, number: usize, maps: &Maps<Section>, strides: &Strides, shown: &Shown) -> Option<Self> {
        let view = &layout.views[number];
        u32::try_from(layout.raw_placings(number)).ok()?;
        let mut twists = Box::new([0; 256]);
        for (twist, tag) in twists.iter_mut().zip(&shown.tags) {
            *twist = tag.twist.into();
        }
        twists[usize::from(NO_TAG)] = NO_TWIST;
        let mut ranker = Self {
            marks: shown.marks.clone(),
            placing: if view.sizes().len() > 1 { Some(Tally::of_placing(view, shown)?) } else { None },
            parities: Vec::new(),
            map: maps.placings[number].clone(),
            placings: layout.placings[number],
            digits: Vec::new(),
            constants: Vec::new(),
            twists,
            twist_sum: None,
        };
        for (place, fiber) in layout.fibers_of(number) {
            let tally = || Tally::of_part(view, shown, fiber.part);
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
    fn placing(&self, marks: &[Mark]) -> Option<u32> {
        let own = &marks[self.marks.clone()];
        let mut raw = match &self.placing {
            Some(tally) => tally.of(own)?,
            None => 0,
        };
        for order in &self.parities {
            raw = raw << 1 | u32::from(rank::is_odd_rank(order.of(own)?));
        }
        if self.map.is_empty() { Some(raw) } else { word(&self.map, raw) }
    }

    /// What these fibers add to an entry, unless the moves do not reach the value of one.
    #[inline(always)]
    fn sum(&self, digits: &[Digit], marks: &[Mark]) -> Option<u64> {
        let mut sum = 0u64;
        let mut placing = None;
        for digit in digits {
            let mut value = digit.tally.of(&marks[self.marks.clone()])?;
            if let Some(map) = &digit.reached {
                let offset = word(map, (*placing.get_or_insert_with(|| self.placing(marks)))?)?;
                value = word(map, offset.wrapping_add(value))?;
            }
            if u64::from(value) >= digit.length {
                return None;
            }
            sum = sum.wrapping_add(u64::from(value).wrapping_mul(digit.stride));
        }
        Some(sum)
    }

    /// Whether every slot has a tag, and the twists add up as they should.
    #[inline(always)]
    fn admits(&self, marks: &[Mark]) -> bool {
        let total: u32 = marks[self.marks.clone()].iter().map(|mark| self.twists[usize::from(mark.tag())]).sum();
        total < NO_TWIST && self.twist_sum.is_none_or(|(modulus, sum)| total % modulus == sum)
    }
}

/// `high`, followed by the placings of these views as further digits.
#[inline(always)]
fn with_placings(mut high: u64, views: &[ViewRanker], marks: &[Mark]) -> Option<u64> {
    for view in views {
        let placing = Some(u64::from(view.placing(marks)?)).filter(|&placing| placing < view.placings)?;
        high = high.wrapping_mul(view.placings).wrapping_add(placing);
    }
    Some(high)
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
        let Outline { style, views, followers, .. } = &**layout;
        if !matches!(style, Style::Tiled | Style::Flat) {
            return None;
        }
        let strides = layout.strides(unit);
        let ranker = |(number, shown)| ViewRanker::new(layout, number, maps, &strides, shown);
        let rankers = shown.iter().enumerate().map(ranker).collect::<Option<_>>()?;
        Some(Self {
            views: rankers,
            leaders: views.len() - followers,
            classes: maps.classes.clone(),
            class_stride: strides.class,
        })
    }

    /// The class without the followers' digits, and the symmetry that takes the tags to its representative.
    #[inline(always)]
    pub(super) fn class(&self, marks: &[Mark]) -> Option<(u64, usize)> {
        let combination = with_placings(0, &self.views[..self.leaders], marks)?;
        if self.classes.is_empty() {
            return Some((combination, 0));
        }
        let found = word(&self.classes, combination as u32)?;
        Some(((found >> SYMMETRY_BITS).into(), found as usize % (1 << SYMMETRY_BITS)))
    }

    /// The entry of tags whose placings are those of the representative of `class`.
    #[inline(always)]
    pub(super) fn entry(&self, class: u64, marks: &[Mark]) -> Option<u64> {
        let mut entry = with_placings(class, &self.views[self.leaders..], marks)?.wrapping_mul(self.class_stride);
        for view in &self.views {
            entry = entry.wrapping_add(view.sum(&view.digits, marks)?);
        }
        Some(entry)
    }

    /// Whether the state is as all that the moves make are, in what its [`entry`](Self::entry) does not look at.
    #[inline(always)]
    pub(super) fn admits(&self, marks: &[Mark]) -> bool {
        self.views.iter().all(|view| view.admits(marks) && view.sum(&view.constants, marks).is_some())
    }
}
