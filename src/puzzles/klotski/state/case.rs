//! The names of groups and of the layouts in them.
//!
//! ```text
//! 169-0u-7472      type 169, pattern 0, letter u, number 7472
//! ```

use std::{cmp::Reverse, fmt, str::FromStr};

use super::{Board, CommonCode, Mix};
use crate::{Error, Result, sort, text};

/// The letters of a group and of its horizontal mirror, vertical mirror and half turn, for a
/// pattern of each kind.
const LETTERS: [&[u8; 4]; 5] = [b"xxxx", b"nnuu", b"soos", b"pqpq", b"abcd"];

/// A set of layouts that reach each other, such as `169-0u`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    pub(in crate::klotski) mix_type: u8,
    pub(in crate::klotski) pattern: u16,
    pub(in crate::klotski) letter: u8,
}

impl Group {
    /// Its type: the place of its piece mix in [`Mix::all`].
    pub const fn mix_type(self) -> u8 {
        self.mix_type
    }

    /// The number that it shares with its mirror images. Within a type, larger patterns come first.
    pub const fn pattern(self) -> u16 {
        self.pattern
    }

    /// Which image of the pattern it is.
    pub const fn letter(self) -> char {
        self.letter as char
    }

    /// A number that only this group has. Its bytes are the type, the pattern's two and the letter, from the highest.
    pub const fn id(self) -> u32 {
        (self.mix_type as u32) << 24 | (self.pattern as u32) << 8 | self.letter as u32
    }

    #[inline]
    pub(crate) fn from_id(id: u32) -> Option<Self> {
        Self::new((id >> 24) as u8, (id >> 8) as u16, id as u8)
    }

    #[inline]
    fn new(mix_type: u8, pattern: u16, letter: u8) -> Option<Self> {
        let is_known = LETTERS.into_iter().flatten().any(|&known| known == letter);
        is_known.then_some(Self { mix_type, pattern, letter })
    }
}

/// A layout named by its group and its place there, such as `169-0u-7472`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    pub(in crate::klotski) group: Group,
    pub(in crate::klotski) number: u32,
}

impl Case {
    /// The layout's group.
    pub const fn group(self) -> Group {
        self.group
    }

    /// The layout's place, from 0, in its group's ascending order.
    pub const fn number(self) -> u32 {
        self.number
    }
}

fn digits<T: FromStr>(text: &str) -> Option<T> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}

/// Reads the name; only a [`Groups`](crate::klotski::Groups) table knows whether the group exists.
impl FromStr for Group {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (mix_type, rest) = text.trim().split_once('-')?;
            let (pattern, letter) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
            Self::new(digits(mix_type)?, digits(pattern)?, letter.as_bytes()[0].to_ascii_lowercase())
        };
        read().ok_or_else(|| text::invalid(format!("`{}` is not a group such as 169-0u", text::printable(text))))
    }
}

/// Reads the name; only a [`Groups`](crate::klotski::Groups) table knows whether the case exists.
impl FromStr for Case {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (group, number) = text.trim().rsplit_once('-')?;
            Some(Self { group: group.parse().ok()?, number: digits(number)? })
        };
        read().ok_or_else(|| text::invalid(format!("`{}` is not a case such as 169-0u-7472", text::printable(text))))
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}{}", self.mix_type, self.pattern, self.letter())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.group, self.number)
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Group({self})")
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case({self})")
    }
}

/// A group with its mirror images. Patterns are numbered in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MirrorPattern {
    mix_type: u8,
    /// In all its groups together.
    layouts: Reverse<u64>,
    /// Which symmetries keep its groups, as an index into [`LETTERS`].
    kind: usize,
    /// The least seed of its groups.
    seed: CommonCode,
    /// The place of that seed's group under each of the four symmetries.
    images: [usize; 4],
}

/// Names the groups that have these seeds and sizes. `group_of` gives a layout's place in `found`.
pub(crate) fn name_groups(found: &[(CommonCode, u32)], group_of: impl Fn(Board) -> usize) -> Vec<Group> {
    let mixes: Vec<Mix> = Mix::all().collect();
    let mut patterns = Vec::new();
    for &(seed, size) in found {
        let images = [0, 1, 2, 3].map(|symmetry| group_of(seed.board().image(symmetry)));
        if images.iter().any(|&image| found[image].0 < seed) {
            continue;
        }
        let (kind, groups) = match images.map(|image| image == images[0]) {
            [_, true, true, _] => (0, 1),
            [_, true, _, _] => (1, 2),
            [_, _, _, true] => (2, 2),
            [_, _, true, _] => (3, 2),
            _ => (4, 4),
        };
        let mix_type = mixes.iter().take_while(|&&mix| mix != seed.board().mix()).count() as u8;
        patterns.push(MirrorPattern { mix_type, layouts: Reverse(u64::from(size) * groups), kind, seed, images });
    }
    sort::ascending(&mut patterns);

    let mut names = vec![Group { mix_type: 0, pattern: 0, letter: b'x' }; found.len()];
    for of_one_type in patterns.chunk_by(|a, b| a.mix_type == b.mix_type) {
        for (&MirrorPattern { mix_type, kind, images, .. }, pattern) in of_one_type.iter().zip(0..) {
            for (image, &letter) in images.into_iter().zip(LETTERS[kind]) {
                names[image] = Group { mix_type, pattern, letter };
            }
        }
    }
    names
}
