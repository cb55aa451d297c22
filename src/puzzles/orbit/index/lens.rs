//! Between a state and the tags that one view gives its slots.

use super::view::{Tag, View};
use crate::{
    orbit::{
        pattern::Pattern,
        symmetry::{signed, twist_sum},
        transformation::{Arrival, Transformation},
    },
    sort,
};

pub(super) struct Lens {
    view: View,
    /// The first slot of the view's orbit.
    first: usize,
    /// For each piece of the orbit and each sum of its orientation and a slot's twist. `None` where the
    /// moves bring no such piece into these slots.
    tags: Vec<Option<Tag>>,
    /// The view's pieces, by their group and label.
    homes: Vec<usize>,
}

/// What has become of one slot, and of the piece whose home it is, while a state is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    slot: bool,
    piece: bool,
}

impl Lens {
    /// `orbit` is the slots of the view's orbit, and `goal` says which of its pieces are alike.
    pub(super) fn new(view: &View, goal: &Pattern, orbit: std::ops::Range<usize>) -> Self {
        let kind = |&home: &usize| (view.pieces[home].group, view.pieces[home].label);
        let mut homes: Vec<usize> = (0..view.slots.len()).collect();
        sort::by_key(&mut homes, kind);
        let mut tags = Vec::new();
        for piece in &goal.0[orbit.clone()] {
            let modulus = piece.modulus;
            let at_home = view.slots.iter().map(|&slot| goal.0[usize::from(slot)]).zip(&view.pieces);
            let alike = at_home.filter(|(home, _)| (home.label, home.modulus) == (piece.label, modulus));
            // A piece reads as any of the view's own that looks the same.
            let tag = |sum: u8| {
                alike.clone().find_map(|(home, &tag)| {
                    let group = view.groups[usize::from(tag.group)];
                    let step = if group.twists > 1 { group.step } else { modulus };
                    let twist = twist_sum(
                        [sum, piece.orientation, signed(home.orientation, true, modulus), tag.twist],
                        modulus,
                    );
                    (twist.is_multiple_of(step) && twist / step < group.twists)
                        .then_some(Tag { twist: twist / step, ..tag })
                })
            };
            tags.extend((0..view.orientations).map(tag));
        }
        Self { view: view.clone(), first: orbit.start, tags, homes }
    }

    pub(super) fn slots(&self) -> usize {
        self.view.slots.len()
    }

    /// The tag of the view's slot at `place` when it holds `arrival`.
    #[inline]
    pub(super) fn tag(&self, place: usize, arrival: Arrival) -> Option<Tag> {
        let orientations = self.view.orientations;
        let sum = arrival.twist + self.view.slot_twists[place];
        let twist = sum.min(sum.wrapping_sub(orientations));
        let piece = usize::from(arrival.source).checked_sub(self.first)?;
        *self.tags.get(piece * usize::from(orientations) + usize::from(twist))?
    }

    /// Gives each slot's tag to `put`, or stops at one that has none.
    #[inline]
    pub(super) fn read(&self, state: impl Fn(usize) -> Arrival, mut put: impl FnMut(usize, Tag)) -> Option<()> {
        for (place, &slot) in self.view.slots.iter().enumerate() {
            put(place, self.tag(place, state(slot.into()))?);
        }
        Some(())
    }

    /// Puts a piece with its tag into each slot that the view follows. `taken` has the slots that are
    /// filled and the pieces that are used, and the result is `None` if a slot or a piece is needed twice.
    pub(super) fn write(&self, tags: &[Tag], state: &mut Transformation, taken: &mut [Taken]) -> Option<()> {
        let view = &self.view;
        let kind = |home: &usize| (view.pieces[*home].group, view.pieces[*home].label);
        for (place, tag) in tags.iter().enumerate().filter(|(_, tag)| !view.is_overlay || tag.label > 0) {
            let wanted = (tag.group, tag.label);
            let homes = self.homes[self.homes.partition_point(|home| kind(home) < wanted)..].iter();
            let home = *homes
                .take_while(|home| kind(home) == wanted)
                .find(|&&home| !taken[usize::from(view.slots[home])].piece)?;
            self.seat(place, home, tag.twist, state, taken)?;
        }
        Some(())
    }

    /// Puts the pieces that no overlay follows into the slots that are left.
    pub(super) fn write_rest(&self, state: &mut Transformation, taken: &mut [Taken]) {
        if !self.view.is_overlay {
            return;
        }
        let taken_at = |place: usize| taken[usize::from(self.view.slots[place])];
        let empty_slots: Vec<usize> = (0..self.slots()).filter(|&place| !taken_at(place).slot).collect();
        let unused_pieces: Vec<usize> = (0..self.slots()).filter(|&home| !taken_at(home).piece).collect();
        for (place, home) in empty_slots.into_iter().zip(unused_pieces) {
            self.seat(place, home, 0, state, taken);
        }
    }

    /// Puts the piece from `home` into the slot at `place`, with the twist that reads as `digit`. `None` if it was filled.
    fn seat(
        &self,
        place: usize,
        home: usize,
        digit: u8,
        state: &mut Transformation,
        taken: &mut [Taken],
    ) -> Option<()> {
        let View { slots, slot_twists, pieces, groups, orientations, .. } = &self.view;
        let slot = usize::from(slots[place]);
        let tag = pieces[home];
        let shown = digit.checked_mul(groups[usize::from(tag.group)].step)?;
        let less = |twist: u8| signed(twist, true, *orientations);
        let twist = twist_sum([shown, less(slot_twists[place]), less(tag.twist)], *orientations);
        state.0[slot] = Arrival { source: slots[home], twist, orientations: *orientations };
        taken[usize::from(slots[home])].piece = true;
        (!std::mem::replace(&mut taken[slot].slot, true)).then_some(())
    }
}
