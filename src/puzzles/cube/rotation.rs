//! The 24 ways of holding a cube, and its mirror image.

use super::{Cube, Face, Move, Sequence, Turn, geometry};
use std::{array, fmt};

/// What brings each face to the top. Any turn about the vertical follows.
const TILTS: [Option<Move>; 6] = [
    None,
    Move::named(b'x', 1),
    Move::named(b'x', 2),
    Move::named(b'x', 3),
    Move::named(b'z', 1),
    Move::named(b'z', 3),
];

struct Effect {
    pieces: Cube,
    undo: Cube,
    /// Where each face goes.
    faces: [Face; 6],
}

static EFFECTS: [Effect; 24] = {
    let mut effects = [const { Effect { pieces: Cube::SOLVED, undo: Cube::SOLVED, faces: Face::ALL } }; 24];
    let mut index = 0;
    while index < effects.len() {
        let mut sources = geometry::STILL;
        let mut at = 0;
        while at < 2 {
            if let Some(step) = Rotation(index as u8).steps()[at] {
                sources = geometry::chain(&sources, &geometry::MOVES[step.index()]);
            }
            at += 1;
        }
        let mut face = 0;
        while face < 6 {
            effects[index].faces[sources[face * 9 + 4] as usize / 9] = Face::ALL[face];
            face += 1;
        }
        effects[index].pieces = Cube::from_sources(&sources);
        effects[index].undo = effects[index].pieces.inverse();
        index += 1;
    }
    effects
};

/// One of the 24 ways of holding a cube. It prints as its moves: `x2 y`, or nothing for [`Rotation::NONE`].
///
/// ```
/// use puzzlebase::cube::{Cube, Rotation, Turn};
///
/// let y = Rotation::ALL[1];
/// assert_eq!(y.to_string(), "y");
/// assert_eq!(Turn::R.rotated(y), Turn::F); // the right face is now in front
/// assert_eq!(Cube::from(Turn::R).rotated(y), Cube::from(Turn::F));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rotation(u8);

impl Rotation {
    /// The cube left as it is.
    pub const NONE: Self = Self(0);

    /// Nothing, `x`, `x2`, `x'`, `z` and `z'`, each followed by nothing, `y`, `y2` and `y'`.
    pub const ALL: [Self; 24] = {
        let mut all = [Self::NONE; 24];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    const fn steps(self) -> [Option<Move>; 2] {
        [TILTS[self.0 as usize / 4], Move::named(b'y', self.0 % 4)]
    }

    /// The whole-cube moves, at most two, that make this rotation.
    pub fn moves(self) -> Sequence {
        self.steps().into_iter().flatten().collect()
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        let undoes = |other: &Self| other.effect().pieces == self.effect().undo;
        Self::ALL.into_iter().find(undoes).expect("the rotations form a group")
    }

    /// What [`Cube::rotated`] puts before a cube and after it.
    #[cfg(feature = "build")]
    pub(super) fn frame(self) -> [&'static Cube; 2] {
        [&self.effect().undo, &self.effect().pieces]
    }

    #[inline]
    fn effect(self) -> &'static Effect {
        &EFFECTS[usize::from(self.0)]
    }
}

impl Face {
    /// Where this face is after `rotation`.
    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Self {
        rotation.effect().faces[self.index()]
    }
}

impl Turn {
    /// What the same turn of the same layer is called after `rotation`.
    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Self {
        Self::ALL[self.face().rotated(rotation).index() * 3 + self.index() % 3]
    }
}

impl Cube {
    /// The cube as it looks after `rotation`, with the colours named anew by the centres.
    ///
    /// If some turns solve `self`, the same turns, each [`rotated`](Turn::rotated), solve the result.
    #[inline]
    #[must_use]
    pub fn rotated(&self, rotation: Rotation) -> Self {
        rotation.effect().undo * *self * rotation.effect().pieces
    }

    /// The cube in a mirror that swaps left and right, as `R` and `L'` are.
    #[must_use]
    pub fn mirror(&self) -> Self {
        let image = |bytes: &[u8; 16], across: &[u8], ways: u8| {
            array::from_fn(|slot| match across.get(slot).map(|&other| bytes[usize::from(other)]) {
                Some(byte) => across[usize::from(byte & 15)] | ((ways - (byte >> 4)) % ways) << 4,
                None => bytes[slot],
            })
        };
        Self::from_bytes(
            image(self.edges(), &[2, 1, 0, 3, 6, 5, 4, 7, 9, 8, 11, 10], 2),
            image(self.corners(), &[1, 0, 3, 2, 5, 4, 7, 6], 3),
        )
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.moves().fmt(f)
    }
}

impl fmt::Debug for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Rotation({self})")
    }
}
