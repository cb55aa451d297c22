//! An open table, and its lookups.

use std::{fmt, sync::Arc};

use super::stored::{BATCH, Stored};
use crate::{
    Result,
    simd::{CACHE_LINE_BYTES, prefetch},
    space::{distance::Distance, encoding::Location, group::Fingerprint, states::Space},
    store::Info,
    text::check_lengths,
};

/// The distance from the goal of every state of a [`Space`], in a plain or a packed file. Clones share one mapping.
///
/// A lookup checks a block of the file when it first reads it, and fails if that is damaged. In a hot loop, use
/// [`resident`](Self::resident), whose lookups cannot fail.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{Distance, catalog::Catalog, cube::{self, Cube, Turn}};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let cross: cube::Table = Catalog::new(folder.path()).get_or_build("cube-cross")?.into_typed()?;
/// let cube: Cube = "R U F".parse()?;
/// assert_eq!(cross.lookup(&cube)?, Distance::Exact(2));
/// assert_eq!(cross.solutions(&cube, 1)?, [[Turn::FPrime, Turn::RPrime]]);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub struct Table<S> {
    space: Arc<S>,
    stored: Arc<Stored>,
}

impl<S: Space> Table<S> {
    pub(crate) fn new(space: Arc<S>, stored: Stored) -> Self {
        Self { space, stored: Arc::new(stored) }
    }

    /// Its states, moves and goal.
    #[inline(always)]
    pub fn space(&self) -> &S {
        &self.space
    }

    #[inline(always)]
    pub(crate) fn stored(&self) -> &Stored {
        &self.stored
    }

    pub(super) fn shared_stored(&self) -> Arc<Stored> {
        self.stored.clone()
    }

    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        self.stored.container.info()
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.stored.container.verify()
    }

    /// Brings the file into memory, in huge pages where the system allows.
    pub fn warm(&self) {
        self.stored.container.warm();
    }

    /// The state's distance from the goal.
    #[inline]
    pub fn lookup(&self, state: &S::State) -> Result<Distance> {
        self.space.check(state)?;
        self.distance(state)
    }

    /// Looks up each state. With many reads in flight this is several times as fast as a loop, and in the zstd form far more.
    pub fn lookup_many(&self, states: &[S::State], distances: &mut [Distance]) -> Result<()> {
        check_lengths(states.len(), distances.len())?;
        for state in states {
            self.space.check(state)?;
        }
        self.distances(states, distances)
    }

    /// [`lookup`](Self::lookup) for a state that is known to be of this space.
    #[inline(always)]
    pub(crate) fn distance(&self, state: &S::State) -> Result<Distance> {
        self.stored.read(self.locate(state))
    }

    /// The same for [`lookup_many`](Self::lookup_many).
    pub(crate) fn distances(&self, states: &[S::State], distances: &mut [Distance]) -> Result<()> {
        self.stored.read_many(distances, |first, locations| {
            self.locate_from(states, first, locations);
            Ok(())
        })
    }

    #[inline(always)]
    pub(crate) fn locate(&self, state: &S::State) -> Location {
        self.space.locate(state, self.stored.encoding)
    }

    /// Locates the states from `first` on, and starts fetching the batch of states after them.
    #[inline(always)]
    pub(super) fn locate_from(&self, states: &[S::State], first: usize, locations: &mut [Location]) {
        let end = first + locations.len();
        let states_a_line = (CACHE_LINE_BYTES / size_of::<S::State>().max(1)).max(1);
        for ahead in (end..end + BATCH).step_by(states_a_line) {
            prefetch(states, ahead);
        }
        self.space.locate_many(&states[first..end], self.stored.encoding, locations);
    }

    pub(crate) fn fingerprint(&self, state: &S::State) -> Fingerprint {
        match self.space.group() {
            Some(group) => group.fingerprint(state),
            None => self.space.rank(state).map_or(Fingerprint::MAX, Fingerprint::from),
        }
    }
}

impl<S> Clone for Table<S> {
    fn clone(&self) -> Self {
        Self { space: self.space.clone(), stored: self.stored.clone() }
    }
}

impl<S> fmt::Debug for Table<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(self.stored.container.info()).finish()
    }
}
