//! What moves do to a puzzle.

use std::{fmt, ops::Mul};

/// The most slots in a puzzle, over all its orbits.
pub(crate) const MAX_SLOTS: usize = 1 << 14;
/// The most slots in one orbit.
pub(crate) const MAX_ORBIT_SLOTS: usize = 255;
/// The most ways in which a piece fits a slot. Two twists then add up within a byte.
pub(crate) const MAX_ORIENTATIONS: u8 = 127;

/// Where the piece in one slot came from. Slots are numbered through all orbits, laid end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Arrival {
    pub(crate) source: u16,
    /// What its orientation gained, below `orientations`.
    pub(crate) twist: u8,
    /// Those of the orbit, kept here so that a product needs no definition.
    pub(crate) orientations: u8,
}

/// A rearrangement of a puzzle's pieces: what one move or many do, and so also the state that they
/// make of the solved puzzle.
///
/// `&a * &b` is `a` and then `b`; it panics unless both belong to one puzzle.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transformation(pub(crate) Box<[Arrival]>);

impl Transformation {
    /// What leaves alone a puzzle whose slots have these numbers of orientations.
    pub(crate) fn identity(orientations: impl IntoIterator<Item = u8>) -> Self {
        Self((0..).zip(orientations).map(|(source, orientations)| Arrival { source, twist: 0, orientations }).collect())
    }

    /// Whether every piece stays where and as it is.
    pub fn is_identity(&self) -> bool {
        (0..).zip(&self.0).all(|(slot, arrival)| arrival.source == slot && arrival.twist == 0)
    }

    /// The transformation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (slot, &Arrival { source, twist, orientations }) in (0..).zip(&self.0) {
            let twist = if twist == 0 { 0 } else { orientations - twist };
            inverse.0[usize::from(source)] = Arrival { source: slot, twist, orientations };
        }
        inverse
    }

    /// Whether the piece in this slot goes elsewhere.
    pub(crate) fn displaces(&self, slot: usize) -> bool {
        usize::from(self.0[slot].source) != slot
    }

    /// Whether the piece in this slot goes elsewhere, or turns where it is.
    pub(crate) fn changes(&self, slot: usize) -> bool {
        self.displaces(slot) || self.0[slot].twist != 0
    }

    /// What this is called once the puzzle has been turned by `rotation`.
    #[must_use]
    pub(crate) fn conjugate(&self, rotation: &Self) -> Self {
        &(&rotation.inverse() * self) * rotation
    }

    /// One slot of `self * then`.
    #[inline]
    pub(crate) fn then_at(&self, then: &Self, slot: usize) -> Arrival {
        let first = self.0[usize::from(then.0[slot].source)];
        let sum = first.twist + then.0[slot].twist;
        Arrival { twist: sum.min(sum.wrapping_sub(first.orientations)), ..first }
    }

    /// Becomes `first * then`, with no allocation.
    ///
    /// # Panics
    ///
    /// It may, unless all three belong to one puzzle.
    #[inline]
    pub fn set_to_product(&mut self, first: &Self, then: &Self) {
        self.0.iter_mut().enumerate().for_each(|(slot, arrival)| *arrival = first.then_at(then, slot));
    }

    /// This, made `count` times.
    #[must_use]
    pub fn repeated(&self, count: u64) -> Self {
        let identity = Self::identity(self.0.iter().map(|arrival| arrival.orientations));
        (0..u64::BITS - count.leading_zeros()).rev().fold(identity, |power, bit| {
            let square = &power * &power;
            if count >> bit & 1 == 1 { &square * self } else { square }
        })
    }
}

impl Mul for &Transformation {
    type Output = Transformation;

    fn mul(self, then: Self) -> Transformation {
        assert_eq!(self.0.len(), then.0.len(), "the transformations belong to different puzzles");
        Transformation((0..then.0.len()).map(|slot| self.then_at(then, slot)).collect())
    }
}

impl fmt::Debug for Transformation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|arrival| (arrival.source, arrival.twist))).finish()
    }
}
