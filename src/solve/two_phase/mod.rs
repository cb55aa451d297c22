//! Kociemba's two-phase algorithm.
//!
//! Phase 1 reaches the cubes that U, D, R2, L2, F2 and B2 solve, and phase 2 solves them with those turns. The [`search`] tries
//! ever longer first phases, each with a second phase that must beat the best total so far.
//!
//! It tries them in one fixed order, and [`tables`] only let it skip those that lead nowhere. So small tables and large ones give
//! the same solution, and a search can change from one set to the other as it runs.

#[cfg(feature = "build")]
mod growing;
mod near;
mod paths;
mod search;
#[cfg(feature = "build")]
mod small;
mod starts;
mod tables;

use std::{fmt, sync::Arc};

use super::{Options, Outcome};
use crate::{
    Control, Result,
    cube::{Cube, Table, Turn},
};
use tables::{Supply, Tables};

/// Finds a solution of at most 21 turns within milliseconds, and shorter ones given time.
///
/// A cube that 9 turns solve always gets a shortest solution. It counts in the half-turn metric. Without a time limit,
/// a cube always gets the same solution, whichever tables are in use. Clones share the tables.
///
/// ```
/// # #[cfg(feature = "build")] {
/// let solver = puzzlebase::solve::TwoPhase::new(None);
/// assert_eq!(solver.solve(&"R U F".parse()?)?.len(), 3);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct TwoPhase(Arc<dyn Supply>);

impl TwoPhase {
    /// The presets that are its large tables: 120 MB, with which it is ten times as fast.
    pub const TABLES: [&str; 3] = tables::LARGE;

    /// A solver that gets its own tables, and none before the first cube.
    ///
    /// It takes the [large tables](Self::TABLES) if they are in `folder`. Otherwise it starts on 4 MB that it makes in memory, and builds the
    /// large ones there once its searches have taken about as long as that does. With no folder they would stay in memory, so it builds
    /// them only for a single search that takes so long.
    #[cfg(feature = "build")]
    pub fn new(folder: Option<crate::catalog::Catalog>) -> Self {
        Self(Arc::new(growing::Growing::new(folder)))
    }

    /// A solver on the [large tables](Self::TABLES), each of which `open` is asked for by name.
    ///
    /// ```no_run
    /// use puzzlebase::{catalog::Catalog, solve::TwoPhase};
    ///
    /// let catalog = Catalog::from_env()?;
    /// let solver = TwoPhase::open(|name| catalog.open(name))?;
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn open(open: impl FnMut(&str) -> Result<Table>) -> Result<Self> {
        Ok(Self(Arc::new(Tables::large(open)?)))
    }

    /// Gets the tables now that pay for solving so many cubes.
    pub fn prepare(&self, cubes: usize, control: &Control) -> Result<()> {
        self.0.tables(cubes, control);
        control.check()
    }

    /// A solution of at most 21 turns. It fails only if a table holds false distances.
    pub fn solve(&self, cube: &Cube) -> Result<Vec<Turn>> {
        Ok(self.search(cube, &Options::new())?.solutions.swap_remove(0))
    }

    /// Shortens its solution until the time limit; without one, until it is within the maximum depth.
    ///
    /// Neither limit keeps it from giving a solution: one that is too long has [`Outcome::stopped`] set.
    pub fn search(&self, cube: &Cube, options: &Options) -> Result<Outcome> {
        search::search(&*self.0, cube, options)
    }

    /// At most 21 turns that make the cube from a solved one.
    pub(crate) fn scramble(&self, cube: &Cube) -> Result<Vec<Turn>> {
        // What solves a cube's inverse makes the cube. Any solution will do, so none is shortened.
        Ok(self.search(&cube.inverse(), &Options::new().max_depth(search::LONGEST))?.solutions.swap_remove(0))
    }
}

impl fmt::Debug for TwoPhase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TwoPhase").finish_non_exhaustive()
    }
}
