//! The 54 moves, and sequences of them.

use super::Turn;
use std::{fmt, ops::Deref};

/// The letter of each layer or block of layers that can move, in the order of [`Move::ALL`].
pub(super) const LAYERS: &[u8; 18] = b"URFDLBurfdlbMESxyz";

/// A face turn (`R`), a wide move (`r`), a slice move (`M`) or a rotation (`x`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// Every move: `U R F D L B u r f d l b M E S x y z`, each as in `U U2 U'`.
    pub const ALL: [Self; 54] = {
        let mut all = [Self(0); 54];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The layers called `letter`, turned clockwise 1, 2 or 3 `quarters`.
    pub(super) const fn named(letter: u8, quarters: u8) -> Option<Self> {
        let mut layer = 0;
        while layer < LAYERS.len() {
            if LAYERS[layer] == letter && matches!(quarters, 1..=3) {
                return Some(Self(layer as u8 * 3 + quarters - 1));
            }
            layer += 1;
        }
        None
    }

    /// The same layers turned clockwise 0 to 3 `quarters`; `None` for 0.
    pub(super) const fn with_quarters(self, quarters: u8) -> Option<Self> {
        Self::named(LAYERS[self.index() / 3], quarters)
    }

    /// Its place in [`Move::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// How far it turns clockwise: 1, 2 or 3 quarters.
    #[inline]
    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    /// The move that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Self {
        Self(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    /// This move as a face turn, if it is one.
    #[inline]
    pub const fn turn(self) -> Option<Turn> {
        Turn::from_index(self.index())
    }
}

impl From<Turn> for Move {
    #[inline]
    fn from(turn: Turn) -> Self {
        Self(turn as u8)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let suffix = ["", "2", "'"][self.index() % 3];
        f.pad(&format!("{}{suffix}", char::from(LAYERS[self.index() / 3])))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Move::from(*self).fmt(f)
    }
}

/// Moves, one after another. It prints with spaces between them.
///
/// ```
/// use puzzlebase::cube::{Sequence, Turn};
///
/// let sequence: Sequence = [Turn::R, Turn::U2].into_iter().collect();
/// assert_eq!(sequence.inverse().to_string(), "U2 R'");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence(Vec<Move>);

impl Sequence {
    /// The moves that undo these.
    pub fn inverse(&self) -> Self {
        self.iter().rev().map(|step| step.inverse()).collect()
    }
}

impl Deref for Sequence {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<Vec<Move>> for Sequence {
    fn from(moves: Vec<Move>) -> Self {
        Self(moves)
    }
}

impl From<&[Turn]> for Sequence {
    fn from(turns: &[Turn]) -> Self {
        turns.iter().copied().collect()
    }
}

impl<M: Into<Move>> FromIterator<M> for Sequence {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self(moves.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}
