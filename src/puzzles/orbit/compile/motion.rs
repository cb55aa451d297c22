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
    /// For each slot, what any piece's orientation gains there, without a symmetry.
    slot_gains: Vec<u8>,
    mirrored: bool,
    /// For each group, the one that it becomes.
    pub(super) group_images: Vec<u8>,
    /// For each group, what each label becomes. Empty where no label changes.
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

/// The share of a motion that is the same for every piece.
struct SlotChanges {
    /// For each slot, the one that its piece comes from.
    sources: Vec<u8>,
    /// For each slot, what a piece's twist gains on arriving there.
    gains: Vec<u8>,
}

impl SlotChanges {
    /// `None` if a piece comes from outside the view.
    fn new(view: &View, step: &Transformation, symmetry: &Symmetry) -> Option<Self> {
        let mut sources = Vec::new();
        let mut gains = Vec::new();
        for (&slot, &slot_twist) in view.slots.iter().zip(&view.slot_twists) {
            let renaming = symmetry.transformation().0[usize::from(slot)];
            let arrival = step.0[usize::from(renaming.source)];
            let source = place_in(view, arrival.source.into())?;
            let terms = [
                signed(arrival.twist, symmetry.is_mirror(), view.orientations),
                renaming.twist,
                slot_twist,
                undone(view.slot_twists[source], view, symmetry),
            ];
            sources.push(source as u8);
            gains.push(twist_sum(terms, view.orientations));
        }
        Some(Self { sources, gains })
    }
}

/// What a symmetry makes of every piece of one group.
#[derive(Clone, Copy, PartialEq, Eq)]
struct GroupImage {
    group: u8,
    /// What the piece's twist gains by the renaming.
    gain: u8,
}

/// The share of a motion that is the same in every slot: how its symmetry renames the pieces of each group.
struct PieceChanges {
    groups: Vec<GroupImage>,
    /// As [`Motion::label_images`].
    labels: Vec<Vec<u8>>,
}

impl PieceChanges {
    /// `None` if the symmetry does not treat all pieces of a group alike.
    fn new(view: &View, symmetry: &Symmetry) -> Option<Self> {
        let mut groups = vec![None; view.groups.len()];
        let mut labels = vec![Vec::new(); view.groups.len()];
        for (&home, piece) in view.slots.iter().zip(&view.pieces) {
            let (image_home, renaming_twist) = symmetry.renamed(home.into());
            let image = view.pieces[place_in(view, image_home)?];
            let group = usize::from(piece.group);
            let label = usize::from(piece.label);
            let terms = [image.twist, undone(piece.twist, view, symmetry), renaming_twist];
            let group_image = GroupImage { group: image.group, gain: twist_sum(terms, view.groups[group].modulus()) };
            if labels[group].len() <= label {
                labels[group].resize(label + 1, None);
            }
            // The first piece of each group and label sets its image, and all others must have the same.
            let agrees = view.groups[group] == view.groups[usize::from(image.group)]
                && *groups[group].get_or_insert(group_image) == group_image
                && *labels[group][label].get_or_insert(image.label) == image.label;
            if !agrees {
                return None;
            }
        }
        Some(Self {
            groups: groups.into_iter().collect::<Option<_>>()?,
            labels: labels.into_iter().map(unless_identity).collect(),
        })
    }
}

/// The images of some labels, or none if each label is its own.
fn unless_identity(images: Vec<Option<u8>>) -> Vec<u8> {
    let is_identity = images.iter().enumerate().all(|(label, &image)| image == Some(label as u8));
    if is_identity { Vec::new() } else { images.into_iter().flatten().collect() }
}

/// The place of a slot of the puzzle among the view's.
fn place_in(view: &View, slot: usize) -> Option<usize> {
    view.slots.binary_search(&(slot as u16)).ok()
}

/// What to add after the symmetry, to cancel a `twist` that was added before it. A mirror has reversed that twist.
fn undone(twist: u8, view: &View, symmetry: &Symmetry) -> u8 {
    signed(twist, !symmetry.is_mirror(), view.orientations)
}

impl Motion {
    /// `None` if the symmetry does not treat all pieces of a group alike.
    pub(super) fn new(view: &View, step: &Transformation, symmetry: &Symmetry) -> Option<Self> {
        let slots = SlotChanges::new(view, step, symmetry)?;
        let pieces = PieceChanges::new(view, symmetry)?;
        let mut gains = Vec::new();
        for (group, image) in view.groups.iter().zip(&pieces.groups) {
            // A group's twists are counted in its steps, so it cannot gain part of one.
            let in_steps = |&slot_gain: &u8| {
                let gain = twist_sum([slot_gain, image.gain], group.modulus());
                gain.is_multiple_of(group.step).then_some(gain / group.step)
            };
            gains.push(slots.gains.iter().map(in_steps).collect::<Option<_>>()?);
        }
        Some(Self {
            sources: slots.sources,
            gains,
            slot_gains: slots.gains,
            mirrored: symmetry.is_mirror(),
            group_images: pieces.groups.iter().map(|image| image.group).collect(),
            label_images: pieces.labels,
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
            Part::Whole => Part::Whole,
        }
    }

    /// What this does to the fiber of the part `from`. `placing` has the group in each slot beforehand.
    pub(super) fn change(&self, view: &View, placing: &[u8], from: Part) -> Change {
        // The fiber has a digit for each slot that holds one of its pieces.
        let mut digit_of = [0; MAX_ORBIT_SLOTS];
        let mut size = 0;
        for (digit, &group) in digit_of.iter_mut().zip(placing) {
            *digit = size;
            size += u8::from(from.covers(group));
        }
        let (orientations, labels) = match from {
            Part::Order(group) => {
                let images = &self.label_images[usize::from(group)];
                (1, if images.is_empty() { None } else { Some(images.clone()) })
            }
            Part::Twists(_) => (view.group(from).twists, None),
            Part::Whole => {
                return Change { from, into: from, digits: self.of_slots(view), labels: None, mirrored: false };
            }
        };
        let mut digits = Vec::with_capacity(size.into());
        for (slot, source) in self.sources.iter().map(|&source| usize::from(source)).enumerate() {
            if from.covers(placing[source]) {
                let twist = if orientations > 1 { self.gains[usize::from(placing[source])][slot] } else { 0 };
                digits.push(Arrival { source: digit_of[source].into(), twist, orientations });
            }
        }
        // With one or two orientations, each twist is its own opposite.
        let mirrored = self.mirrored && orientations > 2;
        Change { from, into: self.image(from), digits: Transformation(digits.into()), labels, mirrored }
    }

    /// A motion with no symmetry, as a transformation of the view's own slots.
    pub(super) fn of_slots(&self, view: &View) -> Transformation {
        let arrival =
            |(&source, &twist): (&u8, &u8)| Arrival { source: source.into(), twist, orientations: view.orientations };
        Transformation(self.sources.iter().zip(&self.slot_gains).map(arrival).collect())
    }

    /// Whether it changes the parity of the order of a group whose labels all differ.
    pub(super) fn is_odd(&self, placing: &[u8], group: u8) -> bool {
        let mut sources = [0; MAX_ORBIT_SLOTS];
        let mut size = 0;
        for &source in self.sources.iter().filter(|&&source| placing[usize::from(source)] == group) {
            sources[size] = source;
            size += 1;
        }
        rank::is_odd(&sources[..size]) != rank::is_odd(&self.label_images[usize::from(group)])
    }
}
