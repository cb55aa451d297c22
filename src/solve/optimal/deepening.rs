//! One depth after another, until one holds a solution.

use super::{
    iteration::{Findings, Iteration},
    node::LONGEST,
    plan::ProbePlan,
};
use crate::{
    Error, Result, Stop,
    cube::{Cube, Metric, Table},
    solve::{Options, Outcome, symmetry::Symmetry},
};
use std::sync::Arc;

/// The most moves that any cube needs in half turns, and so in slice turns.
const LONGEST_HTM: u8 = 20;

/// The optimal search itself.
#[derive(Clone)]
pub(super) struct Deepening {
    pub(super) plan: Arc<ProbePlan>,
    pub names: Vec<String>,
}

impl Deepening {
    pub fn new(tables: &[Table], metric: Metric) -> Result<Self> {
        let plan = Arc::new(ProbePlan::new(tables, metric)?);
        let names = tables.iter().map(|table| table.info().name().to_owned()).collect();
        Ok(Self { plan, names })
    }

    pub fn metric(&self) -> Metric {
        self.plan.metric
    }

    pub fn search(&self, cube: &Cube, options: &Options) -> Result<Outcome> {
        if cube.is_solved() {
            return Ok(Outcome { solutions: vec![Vec::new()], optimal: true, ..Outcome::default() });
        }
        let options = &options.started();
        let mut outcome = Outcome::default();
        let mut findings = Findings::default();
        let symmetries = Symmetry::all_of(cube);
        for depth in self.depths(cube) {
            outcome.lower_bound = depth;
            if options.max_depth.is_some_and(|most| depth > most) {
                return Ok(Outcome { stopped: Some(Stop::MaxDepth), ..outcome });
            }
            let iteration = Iteration { plan: &self.plan, cube, symmetries: &symmetries, depth, options };
            findings = iteration.search(&findings)?;
            outcome.nodes += findings.nodes;
            outcome.lookups += findings.lookups;
            if findings.stopped.is_some() || findings.has_solution() {
                outcome.stopped = findings.stopped;
                outcome.solutions = if options.all {
                    findings.all_solutions(&symmetries)
                } else {
                    Vec::from_iter(findings.first_solution())
                };
                outcome.optimal = !outcome.solutions.is_empty();
                return Ok(outcome);
            }
        }
        Err(Error::false_distances(&self.names))
    }

    /// The lengths that a shortest solution of an unsolved `cube` can have, in rising order.
    fn depths(&self, cube: &Cube) -> impl Iterator<Item = u8> {
        if self.plan.metric == Metric::Qtm {
            // Every quarter turn changes the parity.
            let least = if cube.is_odd() { 1 } else { 2 };
            (least..=LONGEST as u8).step_by(2)
        } else {
            (1..=LONGEST_HTM).step_by(1)
        }
    }
}
