//! Rotations and reflections of a whole puzzle.

use super::transformation::{Arrival, Transformation};

/// The most symmetries that a table uses. An icosahedron has 60 rotations.
pub(crate) const MAX_SYMMETRIES: usize = 64;

/// `twist`, or its opposite, reduced below `modulus`.
#[inline]
pub(crate) fn signed(twist: u8, opposite: bool, modulus: u8) -> u8 {
    let twist = twist % modulus;
    if opposite && twist > 0 { modulus - twist } else { twist }
}

/// The sum of some twists, reduced below `modulus`.
#[inline]
pub(crate) fn twist_sum(twists: impl IntoIterator<Item = u8>, modulus: u8) -> u8 {
    (twists.into_iter().map(u32::from).sum::<u32>() % u32::from(modulus)) as u8
}

/// A way to rename slots and pieces together, so that solved stays solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    forward: Transformation,
    backward: Transformation,
    /// A mirror reverses each orientation before it adds its own twist.
    mirrored: bool,
}

impl Symmetry {
    pub(crate) fn new(forward: Transformation, mirrored: bool) -> Self {
        Self { backward: forward.inverse(), forward, mirrored }
    }

    /// Where it takes the slots.
    pub(crate) fn transformation(&self) -> &Transformation {
        &self.forward
    }

    pub(crate) fn is_mirror(&self) -> bool {
        self.mirrored
    }

    pub(crate) fn inverse(&self) -> Self {
        let mut backward = self.backward.clone();
        for arrival in &mut backward.0 {
            arrival.twist = signed(arrival.twist, self.mirrored, arrival.orientations);
        }
        Self::new(backward, self.mirrored)
    }

    /// This one, and then the other.
    #[cfg(feature = "build")]
    pub(crate) fn then(&self, other: &Self) -> Self {
        let mut first = self.forward.clone();
        for arrival in &mut first.0 {
            arrival.twist = signed(arrival.twist, other.mirrored, arrival.orientations);
        }
        Self::new(&first * &other.forward, self.mirrored != other.mirrored)
    }

    /// What a piece is renamed to, and the twist that the renaming gives it.
    #[inline]
    pub(crate) fn renamed(&self, piece: usize) -> (usize, u8) {
        let Arrival { source, twist, .. } = self.backward.0[piece];
        (source.into(), twist)
    }

    /// What a slot holds in the image of `state`.
    #[inline]
    pub(crate) fn image_at(&self, slot: usize, state: impl Fn(usize) -> Arrival) -> Arrival {
        let Arrival { source, twist: of_slot, orientations } = self.forward.0[slot];
        let held = state(source.into());
        let (piece, of_piece) = self.renamed(held.source.into());
        let twist = twist_sum([signed(held.twist, self.mirrored, orientations), of_slot, of_piece], orientations);
        Arrival { source: piece as u16, twist, orientations }
    }

    /// The state as it is called after the symmetry. The images of some moves solve it.
    pub(crate) fn image(&self, state: &Transformation) -> Transformation {
        Transformation((0..state.0.len()).map(|slot| self.image_at(slot, |slot| state.0[slot])).collect())
    }
}
