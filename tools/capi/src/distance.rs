//! The answer of a permutation puzzle's table.

use puzzlebase::orbit::Distance;

use crate::PZB_UNSOLVABLE;

/// What a table of the cube, or of another permutation puzzle, says.
#[repr(C)]
pub struct PzbDistance {
    /// The distance, a lower bound of it, or PZB_UNSOLVABLE.
    value: u16,
    /// False where `value` is only a lower bound.
    exact: bool,
}

impl From<Distance> for PzbDistance {
    fn from(distance: Distance) -> Self {
        Self { value: distance.value().unwrap_or(PZB_UNSOLVABLE), exact: !matches!(distance, Distance::AtLeast(_)) }
    }
}
