//! IDA* that works from both ends of the solution.

mod frontier;
mod level;
mod plan;

use super::{Options, Outcome, Stop, TwoPhase, tables::false_distances};
use crate::{
    Result,
    cube::{Cube, Metric, Table, Turn},
};
use level::{Findings, Level};
use plan::Plan;
use std::{fmt, sync::Arc, time::Instant};

/// Finds provably shortest solutions, with any tables whose distances are lower bounds for the whole cube.
///
/// With the `parallel` feature a search runs on every thread of the rayon pool that it is called from,
/// or else on every core. Its solution is the same on any number of threads.
#[derive(Clone)]
pub struct Optimal {
    plan: Arc<Plan>,
    prefixes: Arc<[[Turn; 4]]>,
    names: Vec<String>,
    fallback: Option<TwoPhase>,
}

impl Optimal {
    /// A solver that reads up to 16 `tables`, which it brings into memory.
    ///
    /// A table that lacks some of the metric's turns, or counts quarter turns where the search counts
    /// half turns, is refused with [`WrongTable`](crate::ErrorKind::WrongTable).
    pub fn new(tables: &[Table], metric: Metric) -> Result<Self> {
        let plan = Arc::new(Plan::new(tables, metric)?);
        let names = tables.iter().map(|table| table.info().name().to_owned()).collect();
        Ok(Self { plan, prefixes: level::prefixes(metric).into(), names, fallback: None })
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
        let mut outcome = if cube.is_solved() {
            Outcome { solutions: vec![Vec::new()], optimal: true, ..Outcome::default() }
        } else {
            self.deepen(cube, options)?
        };
        if let Some(fallback) = self.fallback.as_ref().filter(|_| outcome.solutions.is_empty()) {
            let solution = fallback.solve(cube)?;
            outcome.optimal = self.plan.metric.length(&solution) == usize::from(outcome.lower_bound);
            outcome.solutions.push(solution);
        }
        Ok(outcome)
    }

    fn deepen(&self, cube: &Cube, options: &Options) -> Result<Outcome> {
        let (start, mut outcome, mut findings) = (Instant::now(), Outcome::default(), Findings::default());
        // No cube needs more than 20 turns or 26 quarter turns, and a quarter turn changes the parity.
        let is_qtm = self.plan.metric == Metric::Qtm;
        let depths = if is_qtm { (2 - u8::from(cube.is_odd())..=26).step_by(2) } else { (1..=20).step_by(1) };
        for depth in depths {
            outcome.lower_bound = depth;
            if options.max_depth.is_some_and(|most| depth > most) {
                return Ok(Outcome { stopped: Some(Stop::MaxDepth), ..outcome });
            }
            let level = Level { plan: &self.plan, prefixes: &self.prefixes, cube, depth, options, start };
            findings = level.search(&findings)?;
            outcome.nodes += findings.nodes;
            outcome.lookups += findings.lookups;
            if findings.stopped.is_some() || !findings.solutions.is_empty() {
                findings.solutions.sort();
                findings.solutions.truncate(if options.all { usize::MAX } else { 1 });
                outcome.solutions = findings.solutions.into_iter().map(|(_, solution)| solution).collect();
                outcome.solutions.sort();
                return Ok(Outcome { optimal: !outcome.solutions.is_empty(), stopped: findings.stopped, ..outcome });
            }
        }
        Err(false_distances(&self.names))
    }
}

impl fmt::Debug for Optimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Optimal")
            .field("tables", &self.names)
            .field("metric", &self.plan.metric)
            .finish_non_exhaustive()
    }
}
