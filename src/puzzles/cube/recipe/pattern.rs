//! What a pattern tells apart: which pieces are alike, and whose orientation counts.

use crate::cube::{
    Cube,
    pieces::{CORNER_STICKERS, EDGE_STICKERS},
};
use crate::{
    cube::orbits::{MAX_SLOTS, Orbit},
    orbit::{self, symmetry::signed},
    space::group::Fingerprint,
};

/// How a pattern sees one piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// The first piece that is alike.
    pub(crate) kind: usize,
    pub(crate) oriented: bool,
    /// Added to the piece's orientation, so that alike pieces that look the same get one value.
    /// Only a mask needs it: UF and FR may each show just F, which is the reference sticker of one.
    pub(crate) offset: u8,
}

/// The pieces of a pattern, by orbit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern([[Piece; MAX_SLOTS]; 3]);

impl Pattern {
    /// Pieces are alike when their `tag`s are equal. `twist` gives the offset of an oriented piece.
    pub(super) fn new<T: PartialEq>(
        tag: impl Fn(Orbit, usize) -> T,
        twist: impl Fn(Orbit, usize) -> Option<u8>,
    ) -> Self {
        let mut pattern = Self::default();
        for orbit in Orbit::ALL {
            for piece in 0..orbit.slots() {
                let kind = (0..piece).find(|&other| tag(orbit, other) == tag(orbit, piece)).unwrap_or(piece);
                let offsets = twist(orbit, piece).zip(twist(orbit, kind));
                let offset =
                    offsets.map_or(0, |(own, first)| (own + signed(first, true, orbit.twists())) % orbit.twists());
                pattern.0[orbit as usize][piece] = Piece { kind, oriented: offsets.is_some(), offset };
            }
        }
        pattern
    }

    /// The reverse of [`goal`](Self::goal).
    pub(crate) fn of_goal(goal: &orbit::pattern::Pattern) -> Self {
        let shown = |orbit: Orbit, piece: usize| goal.0[orbit.first() + piece];
        Self::new(
            |orbit, piece| shown(orbit, piece).label,
            |orbit, piece| (shown(orbit, piece).modulus > 1).then_some(shown(orbit, piece).orientation),
        )
    }

    /// The pattern of a solved cube that shows only these of its 54 facelets. Centres count where they `move`.
    pub(super) fn from_mask(shown: &[bool], centres_move: bool) -> Self {
        // Of the piece's stickers read from each one round, the least; and where that starts.
        let appearance = |orbit: Orbit, piece: usize| {
            let centre = [9 * piece as u8 + 4];
            let stickers = match orbit {
                Orbit::Edges => &EDGE_STICKERS[piece][..],
                Orbit::Corners => &CORNER_STICKERS[piece][..],
                Orbit::Centres => &centre,
            };
            let counts = centres_move || orbit != Orbit::Centres;
            let colour = |&sticker: &u8| (counts && shown[usize::from(sticker)]).then_some(sticker / 9);
            let from = |start| stickers.iter().cycle().skip(start).take(stickers.len()).map(colour).collect::<Vec<_>>();
            (0..stickers.len()).map(|start| (from(start), start as u8)).min().unwrap_or_default()
        };
        Self::new(
            |orbit, piece| appearance(orbit, piece).0,
            |orbit, piece| {
                let (colours, start) = appearance(orbit, piece);
                colours.iter().any(Option::is_some).then_some(start)
            },
        )
    }

    pub(crate) fn pieces(&self, orbit: Orbit) -> &[Piece] {
        &self.0[orbit as usize][..orbit.slots()]
    }

    /// Each set of alike pieces, in order of their first.
    pub(crate) fn kinds(&self, orbit: Orbit) -> Vec<Vec<usize>> {
        let members = |kind| (0..orbit.slots()).filter(|&piece| self.pieces(orbit)[piece].kind == kind).collect();
        (0..orbit.slots()).filter(|&piece| self.pieces(orbit)[piece].kind == piece).map(members).collect()
    }

    /// Whether every cube looks the same.
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Whether lists of pieces can describe the pattern.
    pub(super) fn is_listable(&self) -> bool {
        self.0.as_flattened().iter().all(|piece| piece.offset == 0)
    }

    /// The solved cube as this sees it.
    pub(super) fn goal(&self) -> orbit::pattern::Pattern {
        let shown = |of: Orbit, piece: &Piece| {
            let modulus = if piece.oriented { of.twists() } else { 1 };
            orbit::pattern::Piece { label: piece.kind as u16, modulus, orientation: piece.offset }
        };
        orbit::pattern::Pattern(
            Orbit::ALL.into_iter().flat_map(|of| self.pieces(of).iter().map(move |piece| shown(of, piece))).collect(),
        )
    }

    pub(crate) fn fingerprint(&self, cube: &Cube) -> Fingerprint {
        let mut fingerprint = 0;
        for orbit in Orbit::TURNING {
            for (piece, orientation) in orbit.pieces(cube) {
                let Piece { kind, oriented, offset } = self.pieces(orbit)[piece];
                let twist = if oriented { (orientation + offset) % orbit.twists() } else { 0 };
                fingerprint = fingerprint << 6 | (kind << 2 | usize::from(twist)) as Fingerprint;
            }
        }
        fingerprint
    }
}
