//! A puzzle as it looks: which pieces are alike, and whose orientation counts.

use std::ops::Range;

use super::{
    Transformation,
    symmetry::{signed, twist_sum},
    transformation::Arrival,
};

/// What one slot shows. Two pieces are alike when their labels and moduli are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    /// KPuzzle's number in `pieces`.
    pub(crate) label: u16,
    /// The orientations that can be told apart: a divisor of the orbit's, and 1 to ignore them. Never 0.
    pub(crate) modulus: u8,
    /// Below `modulus`.
    pub(crate) orientation: u8,
}

impl Piece {
    /// A piece of an orbit that is ignored.
    pub(crate) const BLANK: Self = Self { label: 0, modulus: 1, orientation: 0 };
}

/// The piece in each slot, with the orbits laid end to end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern(pub(crate) Vec<Piece>);

impl Pattern {
    /// What this looks like after `transformation`.
    pub(crate) fn after(&self, transformation: &Transformation) -> Self {
        Self(self.pieces_after(transformation).collect())
    }

    pub(crate) fn pieces_after(&self, transformation: &Transformation) -> impl Iterator<Item = Piece> {
        transformation.0.iter().map(|&arrival| self.shown(arrival))
    }

    /// What a slot shows once a piece of this pattern has arrived there.
    #[inline]
    pub(crate) fn shown(&self, arrival: Arrival) -> Piece {
        let piece = self.0[usize::from(arrival.source)];
        Piece { orientation: (piece.orientation + arrival.twist) % piece.modulus, ..piece }
    }
}

/// Finds which of `pattern`'s pieces, in the `slots` of one orbit, must arrive where to show `shown`. Alike pieces are
/// taken in order.
pub(crate) fn seated(
    shown: &[Piece],
    pattern: &Pattern,
    slots: Range<usize>,
    orientations: u8,
) -> Option<Vec<Arrival>> {
    let mut unused: Vec<usize> = slots.clone().collect();
    let seat = |piece: &Piece| {
        // A state may give more of an orientation than counts, unless that leaves open which piece it is.
        let namesakes = || pattern.0[slots.clone()].iter().filter(|home| home.label == piece.label);
        let first = namesakes().next()?.modulus;
        let modulus = if namesakes().all(|home| home.modulus == first) { first } else { piece.modulus };
        let fits = |&home: &usize| (pattern.0[home].label, pattern.0[home].modulus) == (piece.label, modulus);
        if !piece.modulus.is_multiple_of(modulus) {
            return None;
        }
        let home = unused.remove(unused.iter().position(fits)?);
        let twist = twist_sum([piece.orientation, signed(pattern.0[home].orientation, true, modulus)], modulus);
        Some(Arrival { source: home as u16, twist, orientations })
    };
    shown.iter().map(seat).collect()
}
