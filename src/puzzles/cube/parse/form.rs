//! The ways of writing a cube.

use crate::{Error, Result, text};
use std::{fmt, str::FromStr};

/// A way of writing a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The moves that make it from a solved cube, as [`Sequence`](crate::cube::Sequence) reads them.
    Moves,
    /// 54 face letters or colour letters, face by face in the order U R F D L B.
    Facelets,
    /// 54 letters, row by row across the net: U above L F R B, and D below.
    Net,
    /// The six words of [`Faces`](crate::cube::Faces), in decimal or hexadecimal.
    Faces,
    /// Michael Reid's notation: 12 edges and 8 corners.
    Reid,
    /// The 54 sticker numbers of DeepCubeA.
    DeepCubeA,
    /// The arrays `cp`, `co`, `ep` and `eo` of [`Cube::from_pieces`](crate::cube::Cube::from_pieces).
    Pieces,
    /// A KPuzzle pattern of the 3x3x3 of cubing.js.
    Pattern,
    /// Moves, of which those in parentheses are made on the inverse.
    Niss,
}

impl Form {
    const NAMES: [(&str, Self); 9] = [
        ("moves", Self::Moves),
        ("facelets", Self::Facelets),
        ("net", Self::Net),
        ("faces", Self::Faces),
        ("reid", Self::Reid),
        ("deepcubea", Self::DeepCubeA),
        ("pieces", Self::Pieces),
        ("pattern", Self::Pattern),
        ("niss", Self::Niss),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, form)| form)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).ok_or_else(|| {
            let known = Self::NAMES.map(|(name, _)| name).join(", ");
            text::invalid(format!("`{}` is not a form of a cube; the forms are {known}", text::printable(name)))
        })
    }
}
