//! A table's answer for one state.

use std::fmt;

use crate::{Error, ErrorKind, Result};

/// What a table knows of a state's distance from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// A shortest solution is this long.
    Exact(u16),
    /// No solution is shorter than this. Only a table of bounds answers so.
    AtLeast(u16),
    /// The table's moves cannot reach the goal.
    Unsolvable,
}

impl Distance {
    /// The greatest distance that a table holds.
    pub const MAX: u16 = u16::MAX - 1;

    /// The distance or its lower bound; `None` when unsolvable.
    #[inline]
    pub fn value(self) -> Option<u16> {
        match self {
            Self::Exact(value) | Self::AtLeast(value) => Some(value),
            Self::Unsolvable => None,
        }
    }

    /// The distance; `None` when unsolvable. It fails for a lower bound, which must not pass for a distance.
    #[inline]
    pub fn exact(self) -> Result<Option<u16>> {
        let Self::AtLeast(bound) = self else { return Ok(self.value()) };
        let cause = format!("this table knows only that the distance is at least {bound}");
        Err(Error::new(ErrorKind::WrongTable, format!("{cause}; ask for the lower bound, or for a solution")))
    }

    /// Whether this is the whole answer, rather than a lower bound.
    #[inline]
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::AtLeast(_))
    }

    /// The value as an array holds it: with all bits set when unsolvable.
    #[inline]
    pub fn to_number(self) -> u16 {
        self.value().unwrap_or(u16::MAX)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => write!(f, "{value}"),
            Self::AtLeast(value) => write!(f, "at least {value}"),
            Self::Unsolvable => f.write_str("unsolvable"),
        }
    }
}
