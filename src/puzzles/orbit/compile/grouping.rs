//! The ways to split one region's pieces into groups, with a guess at the size of each.

use super::{
    motion::Motion,
    region::{Kind, Region},
};
use crate::{
    orbit::{
        index::{
            layout::{Axis, Fiber, MAX_PARITY_PIECES},
            view::{Group, MAX_GROUPS, Part, View},
        },
        symmetry::Symmetry,
    },
    rank::{self, Arrangements},
};

/// The most values of a fiber in a tiled table: the sweep keeps them in 16 bits.
const LONGEST_FIBER: u64 = u16::MAX as u64;
/// Every placing is written out while planning, in a few tens of nanoseconds.
const MOST_PLACINGS: u64 = 1 << 21;
/// Three groups of eight are the most different pieces that fibers can order.
const MOST_KINDS: usize = 24;
/// The most other orders of the kinds that are tried for the sake of symmetry.
const MOST_ORDERS: usize = 6;

/// One way to group a region. The sizes are exact where the moves mix their pieces freely.
pub(crate) struct Grouping {
    pub(crate) view: View,
    pub(super) placings: u64,
    pub(super) fibers: Vec<Fiber>,
    /// For each symmetry, what it does to the view, if it suits the groups.
    pub(super) motions: Vec<Option<Motion>>,
}

/// Every split of `kinds` into at most three runs. There are none for more than [`MOST_KINDS`].
fn splits(kinds: &[Kind]) -> Vec<Vec<&[Kind]>> {
    if kinds.len() > MOST_KINDS {
        return Vec::new();
    }
    let mut splits = Vec::new();
    for second_cut in 0..kinds.len() {
        // A cut at 0 leaves an empty run, which gives the splits into one run and into two.
        for first_cut in 0..second_cut.max(1) {
            let runs = [&kinds[..first_cut], &kinds[first_cut..second_cut], &kinds[second_cut..]];
            splits.push(runs.into_iter().filter(|run| !run.is_empty()).collect());
        }
    }
    splits
}

/// The region in at most three groups. Similar kinds are neighbours, so those that a symmetry exchanges often share one.
pub(super) fn groupings(region: &Region, symmetries: &[Symmetry]) -> Vec<Grouping> {
    groupings_of(region, &region.kinds, symmetries)
}

fn groupings_of(region: &Region, kinds: &[Kind], symmetries: &[Symmetry]) -> Vec<Grouping> {
    let twists_alike = |run: &&[Kind]| run.iter().all(|kind| kind.group == run[0].group);
    splits(kinds)
        .into_iter()
        .filter(|runs| runs.iter().all(twists_alike))
        .filter_map(|runs| Grouping::new(region, region.view(runs), symmetries))
        .collect()
}

/// More groupings that suit some symmetry, for slots that are not numbered as a solid's usually are. Each keeps together the kinds
/// that one symmetry exchanges, or that all do.
pub(super) fn symmetric_groupings(region: &Region, symmetries: &[Symmetry]) -> Vec<Grouping> {
    let mut orders = vec![Vec::from_iter(0..region.kinds.len())];
    for exchanging in [symmetries].into_iter().chain(symmetries.chunks(1)) {
        let order = region.kinds_exchanged_by(exchanging);
        if orders.len() <= MOST_ORDERS && !orders.contains(&order) {
            orders.push(order);
        }
    }
    let mut groupings = Vec::new();
    for order in &orders[1..] {
        let kinds: Vec<Kind> = order.iter().map(|&kind| region.kinds[kind].clone()).collect();
        groupings.extend(groupings_of(region, &kinds, symmetries));
    }
    groupings.retain(|grouping| grouping.motions.iter().flatten().count() > 1);
    groupings
}

/// The region with a group for each kind. That suits every symmetry, which [`groupings`] may not, but leaves no order to a tile.
pub(super) fn kind_by_kind(region: &Region, symmetries: &[Symmetry]) -> Option<Grouping> {
    if symmetries.len() == 1 || !(4..=MAX_GROUPS).contains(&region.kinds.len()) {
        return None;
    }
    Grouping::new(region, region.view(region.kinds.chunks(1)), symmetries)
}

/// The region as two or three views, each of which follows a few of its pieces as if the others were
/// not there. Entries in which two views fill one slot are wasted, but each view is a whole axis.
pub(super) fn overlays(region: &Region, symmetries: &[Symmetry]) -> Vec<Vec<Grouping>> {
    // The commonest kind comes last. No view follows it: it fills the slots that the others leave.
    let Some((commonest, followed)) = region.kinds.split_last() else { return Vec::new() };
    let is_untwisted = region.kinds.iter().all(|kind| kind.group == Group::UNTWISTED);
    if !is_untwisted || !commonest.is_plain {
        return Vec::new();
    }
    let identity_alone = &symmetries[..1];
    let overlay = |run: &&[Kind]| Grouping::new(region, region.overlay(run), identity_alone);
    splits(followed)
        .into_iter()
        .filter(|runs| runs.len() > 1)
        .filter_map(|runs| runs.iter().map(overlay).collect())
        .collect()
}

/// The region as one fiber, which needs no classes however its pieces move. That makes a product of regions a tile.
pub(super) fn whole(region: &Region, symmetries: &[Symmetry]) -> Option<Grouping> {
    let view = region.plain_view();
    // With one group, the ordinary fibers need no classes either.
    if view.groups.len() == 1 {
        return None;
    }
    let identity_alone = &symmetries[..1];
    Grouping::new(region, View { is_whole: true, ..view }, identity_alone)
}

/// The parts of a view that have more than one value. Groups that twist alike share one, if it has at most `longest`.
pub(super) fn parts(view: &View, longest: u64) -> Vec<Part> {
    if view.is_whole {
        return vec![Part::Whole];
    }
    let numbered = || (0..).zip(&view.groups);
    let mut parts: Vec<Part> = numbered().map(|(number, _)| Part::Order(number)).collect();
    for (number, group) in numbered() {
        let alike = numbered().filter(|&(_, other)| other == group);
        let shared = Part::Twists(alike.map(|(other_number, _)| 1 << other_number).sum());
        let part = if view.raw_length(shared) <= longest { shared } else { Part::Twists(1 << number) };
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts.retain(|&part| view.raw_length(part) > 1);
    parts
}

/// A part's fiber, with the length that it has if the moves mix freely. A candidate sets its view and axis later.
fn guessed_fiber(region: &Region, view: &View, part: Part) -> Fiber {
    let covers = |home: usize| part.covers(view.pieces[home].group);
    let length = match part {
        Part::Order(_) => region.orders(|home| covers(home).then_some(view.pieces[home].label)),
        Part::Twists(_) => u64::from(view.group(part).twists).saturating_pow(region.free_twists(covers)),
        Part::Whole => view.raw_length(part),
    };
    Fiber { view: 0, part, axis: Axis::Row, parity: false, length: length.min(view.raw_length(part)) }
}

impl Grouping {
    /// `None` if the view has too many placings, or a fiber that is too long.
    fn new(region: &Region, view: View, symmetries: &[Symmetry]) -> Option<Self> {
        let parts = parts(&view, LONGEST_FIBER);
        let sizes = view.sizes();
        let fits = |&part: &Part| view.raw_length(part) <= LONGEST_FIBER && view.has_part(part);
        if rank::count(&sizes) > MOST_PLACINGS || !Arrangements::can_rank(&sizes) || !parts.iter().all(fits) {
            return None;
        }
        let identity = symmetries[0].transformation();
        Some(Self {
            placings: region.orders(|home| Some(view.placed_group(view.pieces[home]))),
            fibers: parts.into_iter().map(|part| guessed_fiber(region, &view, part)).collect(),
            motions: symmetries.iter().map(|symmetry| Motion::new(&view, identity, symmetry)).collect(),
            view,
        })
    }

    /// The most pieces in a group of more than one kind.
    pub(crate) fn longest_order(&self) -> usize {
        let orders = self.fibers.iter().filter(|fiber| matches!(fiber.part, Part::Order(_)));
        orders.map(|fiber| self.view.size(fiber.part)).max().unwrap_or(0)
    }

    /// Whether `part` orders pieces that all differ.
    pub(super) fn has_parity(&self, part: Part) -> bool {
        let all_differ = |group| self.view.label_counts(group).iter().all(|&count| count == 1);
        matches!(part, Part::Order(group) if all_differ(group) && self.view.size(part) <= MAX_PARITY_PIECES)
    }
}
