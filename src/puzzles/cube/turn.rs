//! The six faces, their 18 turns, and the ways of counting them.

use crate::{Error, Result, text};
use std::{fmt, str::FromStr};

/// A side of the cube, and the colour that it shows when solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Face {
    /// Up: white.
    U,
    /// Right: red.
    R,
    /// Front: green.
    F,
    /// Down: yellow.
    D,
    /// Left: orange.
    L,
    /// Back: blue.
    B,
}

impl Face {
    /// The faces in the order of facelet strings.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    /// Its place in [`Face::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face on the other side.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 3) % 6]
    }

    pub(crate) const fn letter(self) -> char {
        b"URFDLB"[self.index()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A turn of one face: clockwise, by half, or anticlockwise (`Prime`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Turn {
    U, U2, UPrime, R, R2, RPrime, F, F2, FPrime,
    D, D2, DPrime, L, L2, LPrime, B, B2, BPrime,
}

impl Turn {
    /// Every turn, in the order `U U2 U' R R2 R' F F2 F' D D2 D' L L2 L' B B2 B'`.
    pub const ALL: [Self; 18] = {
        use Turn::*;
        [U, U2, UPrime, R, R2, RPrime, F, F2, FPrime, D, D2, DPrime, L, L2, LPrime, B, B2, BPrime]
    };

    /// `face` turned clockwise `quarters` times; `None` for whole revolutions.
    #[inline]
    pub const fn new(face: Face, quarters: u8) -> Option<Self> {
        match quarters % 4 {
            0 => None,
            quarters => Some(Self::ALL[face.index() * 3 + quarters as usize - 1]),
        }
    }

    /// Its place in [`Turn::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The turn at this place of [`Turn::ALL`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::ALL.len() { Some(Self::ALL[index]) } else { None }
    }

    /// The face that turns.
    #[inline]
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// How far it turns clockwise: 1, 2 or 3 quarters.
    #[inline]
    pub const fn quarters(self) -> u8 {
        self as u8 % 3 + 1
    }

    /// The turn that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Self {
        Self::ALL[self.index() / 3 * 3 + 2 - self.index() % 3]
    }

    /// The turn of the opposite face that goes the same way in space. Together they are a turn of the slice between them.
    pub(crate) const fn slice_partner(self) -> Self {
        Self::ALL[(self.inverse().index() + Self::ALL.len() / 2) % Self::ALL.len()]
    }

    /// Whether a search need try this turn straight after `last`. Every cube has a shortest solution
    /// in turns of cost 1 that keeps to this rule.
    ///
    /// Opposite faces come only as U D, R L and F B. A face turns twice running only in the
    /// quarter-turn metric, where two clockwise quarters make the half turn.
    ///
    /// ```
    /// use puzzlebase::cube::{Metric, Turn};
    ///
    /// assert!(Turn::D.may_follow(Turn::U, Metric::Htm) && !Turn::U.may_follow(Turn::D, Metric::Htm));
    /// assert!(Turn::R.may_follow(Turn::R, Metric::Qtm) && !Turn::R.may_follow(Turn::R, Metric::Htm));
    /// ```
    #[inline]
    pub fn may_follow(self, last: Self, metric: Metric) -> bool {
        if last.face() == self.face() {
            return metric == Metric::Qtm && last.quarters() == 1 && self.quarters() == 1;
        }
        last.face().opposite() != self.face() || last.face() < self.face()
    }
}

/// How the length of a sequence of turns is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The half-turn metric: every turn counts 1.
    #[default]
    Htm,
    /// The quarter-turn metric: a half turn counts 2.
    Qtm,
    /// The slice-turn metric: a turn of any one layer counts 1. With the centres fixed, a turn of a middle layer is a pair of
    /// face turns such as `R L'`, which [`spell`](Self::spell) writes as `M`.
    Stm,
}

impl Metric {
    /// What `turn` counts for.
    #[inline]
    pub const fn cost(self, turn: Turn) -> u8 {
        if matches!(self, Self::Qtm) && turn.quarters() == 2 { 2 } else { 1 }
    }

    /// The face turns that count 1, in the order of [`Turn::ALL`].
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        Turn::ALL.into_iter().filter(move |&turn| self.cost(turn) == 1)
    }

    /// What `turns` count for together.
    pub fn length(self, turns: &[Turn]) -> usize {
        self.steps(turns).map(|step| usize::from(self.cost(step[0]))).sum()
    }

    /// Each turn by itself, but for the pairs that count as a slice turn.
    pub(crate) fn steps(self, mut turns: &[Turn]) -> impl Iterator<Item = &[Turn]> {
        std::iter::from_fn(move || {
            let is_slice =
                matches!(*turns, [first, second, ..] if self == Self::Stm && first.slice_partner() == second);
            turns.split_off(..if is_slice { 2 } else { 1 })
        })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Htm => "htm",
            Self::Qtm => "qtm",
            Self::Stm => "stm",
        })
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "htm" => Ok(Self::Htm),
            "qtm" => Ok(Self::Qtm),
            "stm" => Ok(Self::Stm),
            _ => Err(text::invalid(format!("`{}` is not a metric; use htm, qtm or stm", text::printable(name)))),
        }
    }
}
