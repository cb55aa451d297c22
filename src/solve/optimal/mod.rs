//! IDA* that works from both ends of the solution.
//!
//! Three ideas are from Tomas Rokicki's `nxopt.md` (rokicki/cube20src): a table is read on three axes, for the cube
//! and its inverse ([`plan`]); a tight bound rules out last turns ([`rules`]); and each node is expanded at the end
//! that has fewer moves to try.
//!
//! An [`iteration`] first tries the deepest nodes of the one before, and then the subtrees that were largest there, an
//! idea from Voltara/vcube. In quarter turns, only depths of the cube's parity are searched.

mod deepening;
mod frontier;
mod iteration;
mod node;
mod plan;
mod rules;
mod step;
mod tasks;
#[cfg(test)]
mod tests;

use super::{Options, Outcome, TwoPhase, tables::for_lookups};
use crate::{
    Result,
    catalog::TableFile,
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

    /// The same from files. That also takes the tables in slice turns, such as `cube-h48h3-stm`, which are no [`Table`]s since
    /// their moves are no [`Turn`]s.
    pub fn open(files: &[TableFile], metric: Metric) -> Result<Self> {
        Self::new(&files.iter().map(for_lookups).collect::<Result<Vec<_>>>()?, metric)
    }

    /// The metric to search in when only `files` were named: that which all of them count, or else half turns.
    pub fn metric_of(files: &[TableFile]) -> Result<Metric> {
        let tables = files.iter().map(for_lookups).collect::<Result<Vec<_>>>()?;
        let counts_slices = |table: &Table| plan::check_is_lower_bound(table, Metric::Stm).is_ok();
        Ok(if !tables.is_empty() && tables.iter().all(counts_slices) { Metric::Stm } else { Self::metric_for(&tables) })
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

    /// Every sequence of just this `length` that solves the cube and begins with a turn that is `allowed`, once each, and how
    /// many nodes that took. It runs on this thread, and is cut short once it `should_stop`.
    #[cfg(feature = "build")]
    pub(crate) fn every_path(
        &self,
        cube: &Cube,
        allowed: impl Fn(Turn) -> bool,
        length: u8,
        should_stop: impl Fn() -> bool,
    ) -> (Vec<Vec<Turn>>, u64) {
        let plan = &self.deepening.plan;
        let root = node::Node::root(plan.rules.steps);
        let root = root.with_near(plan.rules.steps & step::set_of(|step| step.turn().is_some_and(&allowed)));
        let mut frontier = frontier::Frontier::new(plan);
        frontier.start(cube, [root].into_iter(), length);
        while !should_stop() && frontier.advance() {}
        // A sequence grows from both ends. Where they meet, turns may cancel, or spell it in a second way.
        let mut paths = frontier.solutions;
        paths.retain(|path| plan.metric.length(path) == usize::from(length));
        crate::sort::ascending(&mut paths);
        paths.dedup();
        (paths, frontier.nodes)
    }

    /// Whether the strongest table is one of bounds, and puts the cube no further away than its base. Few random cubes are so near.
    #[cfg(feature = "build")]
    pub(crate) fn sees_as_near(&self, cube: &Cube) -> bool {
        let table = &self.deepening.plan.probes[0].table;
        table.recipe().base().is_some_and(|base| table.lower_bound(table.locate(cube)) <= base)
    }

    /// The greatest length of [`every_path`](Self::every_path).
    #[cfg(feature = "build")]
    pub(crate) const LONGEST: u8 = node::LONGEST as u8;
}

impl fmt::Debug for Optimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Optimal")
            .field("tables", &self.deepening.names)
            .field("metric", &self.deepening.metric())
            .finish_non_exhaustive()
    }
}
