//! What a move, followed by a symmetry, does to the placings and fibers of one view.

use crate::{
    orbit::{
        index::view::{Part, View},
        symmetry::{Symmetry, signed, twist_sum},
        transformation::{Arrival, MAX_ORBIT_SLOTS, Transformation},
    },
    rank,
};

/// A transformation in terms of one view's slots, groups, labels and twists.
pub(super) struct Motion {
    /// For each slot, the one that its piece comes from.
    pub(super) sources: Vec<u8>,
    /// For each group and slot, what the twist of a piece of that group gains on arriving there.
    gains: Vec<Vec<u8>>,
    mirrored: bool,
    pub(super) group_images: Vec<u8>,
    /// For each group. Empty where no label changes.
    label_images: Vec<Vec<u8>>,
}

/// What a motion does to one fiber from one placing. Few differ, so each is tabulated only once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub(super) from: Part,
    /// A symmetry may turn one group into another.
    pub(super) into: Part,
    /// Where each digit comes from, and for twists what it gains.
    pub(super) digits: Transformation,
    /// For an order, each label's new label. `None` where none changes.
    pub(super) labels: Option<Vec<u8>>,
    pub(super) mirrored: bool,
}

impl Motion {
    /// `None` if the symmetry does not treat all pieces of a group alike.
    pub(super) fn new(view: &View, step: &Transformation, symmetry: &Symmetry) -> Option<Self> {
        let (orientations, mirrored) = (view.orientations, symmetry.is_mirror());
        let place = |slot: usize| view.slots.binary_search(&(slot as u16)).ok();
        let undone = |twist: u8| signed(twist, !mirrored, orientations);
        let (mut sources, mut slot_gains) = (Vec::new(), Vec::new());
        for (&slot, &slot_twist) in view.slots.iter().zip(&view.slot_twists) {
            let renaming = symmetry.transformation().0[usize::from(slot)];
            let arrival = step.0[usize::from(renaming.source)];
            let source = place(arrival.source.into())?;
            let gains = [
                signed(arrival.twist, mirrored, orientations),
                renaming.twist,
                slot_twist,
                undone(view.slot_twists[source]),
            ];
            sources.push(source as u8);
            slot_gains.push(twist_sum(gains, orientations));
        }
        let (mut images, mut labels) = (vec![None; view.groups.len()], vec![Vec::new(); view.groups.len()]);
        for (&home, piece) in view.slots.iter().zip(&view.pieces) {
            let (image, renaming) = symmetry.renamed(home.into());
            let (image, own) = (view.pieces[place(image)?], usize::from(piece.group));
            let of_group =
                (image.group, twist_sum([image.twist, undone(piece.twist), renaming], view.groups[own].modulus()));
            let known = labels[own].len().max(usize::from(piece.label) + 1);
            labels[own].resize(known, None);
            let agrees = view.groups[own] == view.groups[usize::from(image.group)]
                && *images[own].get_or_insert(of_group) == of_group
                && *labels[own][usize::from(piece.label)].get_or_insert(image.label) == image.label;
            if !agrees {
                return None;
            }
        }
        let images: Vec<(u8, u8)> = images.into_iter().collect::<Option<_>>()?;
        let gains = view.groups.iter().zip(&images).map(|(group, &(_, of_group))| {
            let gain = |&of_slot: &u8| twist_sum([of_slot, of_group], group.modulus());
            slot_gains
                .iter()
                .map(gain)
                .map(|gain| gain.is_multiple_of(group.step).then_some(gain / group.step))
                .collect()
        });
        let changed = |labels: Vec<Option<u8>>| {
            let is_same = labels.iter().enumerate().all(|(label, &image)| image == Some(label as u8));
            labels.into_iter().flatten().filter(|_| !is_same).collect()
        };
        Some(Self {
            sources,
            gains: gains.collect::<Option<_>>()?,
            mirrored,
            group_images: images.iter().map(|&(group, _)| group).collect(),
            label_images: labels.into_iter().map(changed).collect(),
        })
    }

    /// The part that this makes of `part`.
    pub(super) fn image(&self, part: Part) -> Part {
        match part {
            Part::Order(group) => Part::Order(self.group_images[usize::from(group)]),
            Part::Twists(_) => {
                let covered = (0..).zip(&self.group_images).filter(|&(group, _)| part.covers(group));
                Part::Twists(covered.map(|(_, image)| 1 << image).sum())
            }
        }
    }

    /// `placing` has the group in each slot beforehand.
    pub(super) fn change(&self, view: &View, placing: &[u8], from: Part) -> Change {
        let (mut digit_of, mut size) = ([0; MAX_ORBIT_SLOTS], 0);
        for (digit, &group) in digit_of.iter_mut().zip(placing) {
            *digit = size;
            size += u8::from(from.covers(group));
        }
        let (orientations, labels) = match from {
            Part::Order(group) => {
                (1, Some(&self.label_images[usize::from(group)]).filter(|it| !it.is_empty()).cloned())
            }
            Part::Twists(_) => (view.group(from).twists, None),
        };
        let mut digits = Vec::with_capacity(size.into());
        for (slot, source) in self.sources.iter().map(|&source| usize::from(source)).enumerate() {
            if from.covers(placing[source]) {
                let twist = if orientations > 1 { self.gains[usize::from(placing[source])][slot] } else { 0 };
                digits.push(Arrival { source: digit_of[source].into(), twist, orientations });
            }
        }
        let (digits, mirrored) = (Transformation(digits.into()), self.mirrored && orientations > 2);
        Change { from, into: self.image(from), digits, labels, mirrored }
    }

    /// Whether it changes the parity of the order of a group whose labels all differ.
    pub(super) fn is_odd(&self, placing: &[u8], group: u8) -> bool {
        let (mut sources, mut size) = ([0; MAX_ORBIT_SLOTS], 0);
        for &source in self.sources.iter().filter(|&&source| placing[usize::from(source)] == group) {
            sources[size] = source;
            size += 1;
        }
        rank::is_odd(&sources[..size]) != rank::is_odd(&self.label_images[usize::from(group)])
    }
}
