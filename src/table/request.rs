//! A request for random states, which any table can fill.

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use crate::{space::distance::Distance, sys::clock};

/// Which states to draw. Each is uniform among the solvable states that are asked for. A seed gives the same ones on every
/// machine, and a larger count only adds to them.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::catalog::{Catalog, Sample};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let table = Catalog::new(folder.path()).get_or_build("cube-cross")?;
/// for drawn in table.sample(&Sample::new(5).depths(4..=6).colour("white")?.distinct(true))? {
///     assert_eq!(drawn?.colour, Some("white"));
/// }
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sample {
    pub(crate) count: usize,
    pub(crate) depths: RangeInclusive<u32>,
    pub(crate) seed: u64,
    pub(crate) distinct: bool,
    /// A bit for each face of a cube.
    pub(crate) colours: Option<u8>,
}

/// One state of a [`Sample`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn<State> {
    /// The state, held as a scramble leaves it.
    pub state: State,
    /// In the best hold. It is a lower bound only from a table of bounds that was asked for no depth.
    pub distance: Distance,
    /// If colours were asked for, the rotations that make the best hold.
    pub rotation: Option<String>,
    /// The colour that is then down.
    pub colour: Option<&'static str>,
}

/// A state as it is held, with its distance.
impl<State> From<(State, Distance)> for Drawn<State> {
    fn from((state, distance): (State, Distance)) -> Self {
        Self { state, distance, rotation: None, colour: None }
    }
}

impl Sample {
    pub(crate) const ANY_DEPTH: RangeInclusive<u32> = 0..=u32::MAX;

    /// `count` independent draws at any depth, with a fresh seed, which [`chosen_seed`](Self::chosen_seed) tells.
    pub fn new(count: usize) -> Self {
        Self { count, depths: Self::ANY_DEPTH, seed: Self::fresh_seed(), distinct: false, colours: None }
    }

    /// A seed that the system chooses at random. It has 48 bits, so that any reader of JSON keeps it whole.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(clock::moment()) >> 16
    }

    /// Only states at these distances. A depth is as likely as it has states.
    pub fn depths(self, depths: RangeInclusive<u32>) -> Self {
        Self { depths, ..self }
    }

    /// The same seed draws the same states.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The seed that it draws with. Keep it to draw the same states again.
    pub fn chosen_seed(&self) -> u64 {
        self.seed
    }

    /// No two states that the table's pattern sees alike.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }
}
