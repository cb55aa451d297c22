//! What a pattern tells apart: which pieces are alike, and whose orientation counts.

use super::geometry::{Kind, MAX_SLOTS};
use crate::cube::{
    Cube,
    pieces::{CORNER_STICKERS, EDGE_STICKERS},
};

/// How a pattern sees one piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// The first piece that is alike.
    pub(crate) class: usize,
    pub(crate) oriented: bool,
    /// Added to the piece's orientation, so that alike pieces that look the same get one value.
    /// Only a mask needs it: UF and FR may each show just F, which is the reference sticker of one.
    pub(crate) offset: u8,
}

/// The pieces of a pattern, by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern([[Piece; MAX_SLOTS]; 2]);

/// Equal for two cubes exactly when they are in the same state of a pattern.
pub(crate) type Look = u128;

impl Pattern {
    /// Pieces are alike when their `tag`s are equal. `twist` gives the offset of an oriented piece.
    pub(super) fn new<T: PartialEq>(tag: impl Fn(Kind, usize) -> T, twist: impl Fn(Kind, usize) -> Option<u8>) -> Self {
        let mut pattern = Self::default();
        for kind in Kind::ALL {
            for piece in 0..kind.slots() {
                let class = (0..piece).find(|&other| tag(kind, other) == tag(kind, piece)).unwrap_or(piece);
                let offsets = twist(kind, piece).zip(twist(kind, class));
                let offset = offsets.map_or(0, |(own, first)| (own + kind.signed(first, true)) % kind.twists());
                pattern.0[kind as usize][piece] = Piece { class, oriented: offsets.is_some(), offset };
            }
        }
        pattern
    }

    /// The pattern of a solved cube that shows only these of its 54 facelets.
    pub(super) fn from_mask(shown: &[bool; 54]) -> Self {
        // Of the piece's stickers read from each one round, the least; and where that starts.
        let appearance = |kind: Kind, piece: usize| {
            let stickers = if kind == Kind::Edges { &EDGE_STICKERS[piece][..] } else { &CORNER_STICKERS[piece][..] };
            let colour = |&sticker: &u8| shown[usize::from(sticker)].then_some(sticker / 9);
            let from = |start| stickers.iter().cycle().skip(start).take(stickers.len()).map(colour).collect::<Vec<_>>();
            (0..stickers.len()).map(|start| (from(start), start as u8)).min().unwrap_or_default()
        };
        Self::new(
            |kind, piece| appearance(kind, piece).0,
            |kind, piece| {
                let (colours, start) = appearance(kind, piece);
                colours.iter().any(Option::is_some).then_some(start)
            },
        )
    }

    pub(crate) fn pieces(&self, kind: Kind) -> &[Piece] {
        &self.0[kind as usize][..kind.slots()]
    }

    /// Each set of alike pieces, in order of their first.
    pub(crate) fn classes(&self, kind: Kind) -> Vec<Vec<usize>> {
        let members = |class| (0..kind.slots()).filter(|&piece| self.pieces(kind)[piece].class == class).collect();
        (0..kind.slots()).filter(|&piece| self.pieces(kind)[piece].class == piece).map(members).collect()
    }

    /// Whether every cube looks the same.
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Whether lists of pieces can describe the pattern.
    pub(super) fn is_listable(&self) -> bool {
        self.0.as_flattened().iter().all(|piece| piece.offset == 0)
    }

    pub(crate) fn look(&self, cube: &Cube) -> Look {
        let mut look = 0;
        for kind in Kind::ALL {
            for (piece, orientation) in kind.pieces(cube) {
                let Piece { class, oriented, offset } = self.pieces(kind)[piece];
                let twist = if oriented { (orientation + offset) % kind.twists() } else { 0 };
                look = look << 6 | (class << 2 | usize::from(twist)) as Look;
            }
        }
        look
    }
}
