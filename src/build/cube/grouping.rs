//! The ways to split one kind of piece into groups, with a guess at the size of each.

use super::motion::Motion;
use crate::{
    cube::{
        Recipe, Turn,
        pattern::{
            geometry::{Action, Kind, MAX_SLOTS, Symmetry},
            layout::{Axis, Fiber, Groups, MAX_GROUPS, MAX_ORDERED, Part},
        },
    },
    rank,
};

/// One way to group a kind. The sizes are exact when the moves reach every cube, and else assume
/// that the moves mix their pieces freely.
#[derive(Clone)]
pub(super) struct Grouping {
    pub(super) kind: Kind,
    pub(super) groups: Groups,
    pub(super) bases: u64,
    pub(super) fibers: Vec<Fiber>,
    /// Bit `s` says that symmetry `s` suits the groups.
    pub(super) symmetries: u64,
    /// For each symmetry, where it takes each group.
    group_images: Vec<[u8; MAX_GROUPS]>,
}

/// The slots that some turns exchange.
struct Orbits {
    /// For each slot, the first of its orbit.
    first: [usize; MAX_SLOTS],
    /// Whether a piece can come back to the slot twisted.
    twists: [bool; MAX_SLOTS],
    /// In an orbit where none can: what to add in each slot so that no turn twists anything.
    slot_twist: [u8; MAX_SLOTS],
}

impl Orbits {
    fn new(kind: Kind, turns: &[Turn]) -> Self {
        let actions: Vec<Action> = turns.iter().map(|&turn| Action::of_turn(kind, turn)).collect();
        let mut orbits = Self { first: [MAX_SLOTS; MAX_SLOTS], twists: [false; MAX_SLOTS], slot_twist: [0; MAX_SLOTS] };
        for first in 0..kind.slots() {
            if orbits.first[first] < first {
                continue;
            }
            let (mut members, mut twists, mut expanded) = (vec![first], false, 0);
            while let Some(&slot) = members.get(expanded) {
                expanded += 1;
                for action in &actions {
                    let wanted = (orbits.slot_twist[slot] + kind.signed(action.twist[slot], true)) % kind.twists();
                    if !members.contains(&action.to[slot]) {
                        members.push(action.to[slot]);
                        orbits.slot_twist[action.to[slot]] = wanted;
                    }
                    twists |= orbits.slot_twist[action.to[slot]] != wanted;
                }
            }
            for slot in members {
                (orbits.first[slot], orbits.twists[slot]) = (first, twists);
                orbits.slot_twist[slot] *= u8::from(!twists);
            }
        }
        orbits
    }

    /// The arrangements of these labels of pieces, each piece staying in its orbit.
    fn arrangements(&self, kind: Kind, label: impl Fn(usize) -> Option<u8>) -> u64 {
        let mut counts = [[0; MAX_ORDERED]; MAX_SLOTS];
        for (piece, label) in (0..kind.slots()).filter_map(|piece| Some((piece, label(piece)?))) {
            counts[self.first[piece]][usize::from(label)] += 1;
        }
        counts.iter().map(|counts| rank::count(counts)).product()
    }
}

/// Every split of the kind's classes into at most three runs. Similar classes are neighbours in
/// the order, so the splits that keep a symmetry are among these.
pub(super) fn groupings(recipe: &Recipe, kind: Kind) -> Vec<Grouping> {
    let pieces = recipe.pattern.pieces(kind);
    let slot_twist = Orbits::new(kind, recipe.turns()).slot_twist;
    let orbits = Orbits::new(kind, &[recipe.turns(), &recipe.goal_turns].concat());
    let symmetries: Vec<Action> = Symmetry::all().map(|symmetry| symmetry.action(kind)).collect();
    let mut classes = recipe.pattern.classes(kind);
    classes.sort_by_key(|class| (pieces[class[0]].oriented, class.len(), orbits.first[class[0]]));

    let split = |runs: [&[Vec<usize>]; 3]| {
        let mut groups = Groups { slot_twist, ..Groups::default() };
        for (group, run) in runs.into_iter().filter(|run| !run.is_empty()).enumerate() {
            groups.oriented[group] = pieces[run[0][0]].oriented;
            let is_even = run.iter().all(|class| pieces[class[0]].oriented == groups.oriented[group]);
            if !is_even || (run.len() > 1 && run.concat().len() > MAX_ORDERED) {
                return None;
            }
            for (label, class) in run.iter().enumerate() {
                for &piece in class {
                    (groups.group[piece], groups.label[piece]) = (group as u8, label as u8);
                    groups.piece_twist[piece] =
                        (pieces[piece].offset + kind.signed(slot_twist[class[0]], true)) % kind.twists();
                }
            }
        }
        Some(Grouping::new(kind, groups, &orbits, &symmetries))
    };
    let count = classes.len();
    let cuts = (0..count).flat_map(|second| (0..second.max(1)).map(move |first| (first, second)));
    cuts.filter_map(|(first, second)| split([&classes[..first], &classes[first..second], &classes[second..]])).collect()
}

impl Grouping {
    fn new(kind: Kind, groups: Groups, orbits: &Orbits, symmetries: &[Action]) -> Self {
        let length = |part| match part {
            Part::Order(group) => orbits.arrangements(kind, |p| (groups.group[p] == group).then_some(groups.label[p])),
            Part::Twists => {
                let twisting = || (0..kind.slots()).filter(|&piece| orbits.twists[piece]);
                let oriented = twisting().filter(|&piece| groups.is_oriented(groups.group[piece])).count();
                u64::from(kind.twists()).pow(oriented.min(twisting().count().saturating_sub(1)) as u32)
            }
        };
        let parts = (0..MAX_GROUPS as u8).map(Part::Order).chain([Part::Twists]);
        let fiber = |part| Fiber { kind, part, axis: Axis::Row, parity: false, length: length(part) as u32 };
        let motions: Vec<_> =
            symmetries.iter().map(|action| Motion::new(kind, &groups, &symmetries[0], action)).collect();
        Self {
            kind,
            bases: orbits.arrangements(kind, |piece| Some(groups.group[piece])),
            fibers: parts.filter(|&part| groups.raw_length(kind, part) > 1).map(fiber).collect(),
            symmetries: motions.iter().enumerate().map(|(bit, motion)| u64::from(motion.is_some()) << bit).sum(),
            group_images: motions.into_iter().map(|motion| motion.map(|m| m.group_to).unwrap_or_default()).collect(),
            groups,
        }
    }

    pub(super) fn group_count(&self) -> usize {
        self.groups.sizes(self.kind).iter().filter(|&&size| size > 0).count()
    }

    /// The states of this kind of piece alone.
    pub(super) fn states(&self) -> u128 {
        self.fibers.iter().map(|fiber| u128::from(fiber.length)).product::<u128>() * u128::from(self.bases)
    }

    /// The first of the fibers that these symmetries exchange with `part`.
    pub(super) fn first_twin(&self, part: Part, symmetries: &[Symmetry]) -> Part {
        let Part::Order(group) = part else { return part };
        let images = symmetries.iter().map(|symmetry| self.group_images[usize::from(symmetry.0)][usize::from(group)]);
        Part::Order(images.fold(group, u8::min))
    }

    /// Whether `part` orders pieces that all differ.
    pub(super) fn has_parity(&self, part: Part) -> bool {
        matches!(part, Part::Order(group) if self.groups.label_counts(self.kind, group).iter().all(|&count| count <= 1))
    }
}
