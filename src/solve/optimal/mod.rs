//! IDA* that works from both ends of the solution.
//!
//! Three ideas are from Tomas Rokicki's `nxopt.md` (rokicki/cube20src): a table is read on three axes, for the cube
//! and its inverse ([`plan`]); a tight bound rules out last turns ([`rules`]); and each node is expanded at the end
//! that has fewer moves to try.
//!
//! An [`iteration`] first tries the deepest nodes of the one before, and then the subtrees that were largest there, an
//! idea from Voltara/vcube. In quarter turns, only depths of the cube's parity are searched.

pub(super) mod deepening;
mod frontier;
mod iteration;
mod node;
mod plan;
mod rules;
mod tasks;
#[cfg(test)]
mod tests;

use super::{Options, Outcome, TwoPhase};
use crate::{
    Result,
    cube::{Cube, Metric, Table, Turn},
};
use deepening::Deepening;
use std::fmt;

/// Finds provably shortest solutions, with any tables whose distances are lower bounds for the whole cube.
///
/// With the `parallel` feature a search runs on every thread of the rayon pool that it is called from,
/// or else on every core. Its solution is the same on any number of threads.
#[derive(Clone)]
pub struct Optimal {
    deepening: Deepening,
    fallback: Option<TwoPhase>,
}

impl Optimal {
    /// A solver that reads up to 16 `tables`, which it brings into memory.
    ///
    /// A table that lacks some of the metric's turns, or counts quarter turns where the search counts
    /// half turns, is refused with [`WrongTable`](crate::ErrorKind::WrongTable).
    pub fn new(tables: &[Table], metric: Metric) -> Result<Self> {
        Ok(Self { deepening: Deepening::new(tables, metric)?, fallback: None })
    }

    /// The metric to search in when only `tables` were named: quarter turns if there are some and all
    /// count them, else half turns.
    pub fn metric_for(tables: &[Table]) -> Metric {
        let all_qtm = !tables.is_empty() && tables.iter().all(|table| table.recipe().metric() == Metric::Qtm);
        if all_qtm { Metric::Qtm } else { Metric::Htm }
    }

    /// What it counts in.
    pub fn metric(&self) -> Metric {
        self.deepening.metric()
    }

    /// Lets a search that is stopped early answer with the solution of `fallback`.
    #[must_use]
    pub fn with_fallback(self, fallback: TwoPhase) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// A shortest solution. It fails only if a table holds false distances, or threads cannot be started.
    pub fn solve(&self, cube: &Cube) -> Result<Vec<Turn>> {
        Ok(self.search(cube, &Options::new())?.solutions.swap_remove(0))
    }

    /// Searches within the limits of `options`. Being stopped is no error: see [`Outcome::stopped`].
    pub fn search(&self, cube: &Cube, options: &Options) -> Result<Outcome> {
        let mut outcome = self.deepening.search(cube, options)?;
        if outcome.solutions.is_empty()
            && let Some(fallback) = &self.fallback
        {
            let solution = fallback.solve(cube)?;
            outcome.optimal = self.deepening.metric().length(&solution) == usize::from(outcome.lower_bound);
            outcome.solutions.push(solution);
        }
        Ok(outcome)
    }
}

impl fmt::Debug for Optimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Optimal")
            .field("tables", &self.deepening.names)
            .field("metric", &self.deepening.metric())
            .finish_non_exhaustive()
    }
}
