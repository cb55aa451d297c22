//! One depth after another, until one holds a solution.

use super::{
    level::{Findings, Level},
    plan::Plan,
};
use crate::{
    Result, Stop,
    cube::{Cube, Metric, Table},
    solve::{Options, Outcome, symmetry::Symmetry, tables::false_distances},
};
use std::sync::Arc;

/// The optimal search itself, which both solvers use.
#[derive(Clone)]
pub(in crate::solve) struct Deepening {
    plan: Arc<Plan>,
    pub names: Vec<String>,
}

impl Deepening {
    pub fn new(tables: &[Table], metric: Metric) -> Result<Self> {
        let plan = Arc::new(Plan::new(tables, metric)?);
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
        // No cube needs more than 20 turns or 26 quarter turns, and a quarter turn changes the parity.
        let is_qtm = self.plan.metric == Metric::Qtm;
        let depths = if is_qtm { (2 - u8::from(cube.is_odd())..=26).step_by(2) } else { (1..=20).step_by(1) };
        let symmetries = Symmetry::all_of(cube);
        for depth in depths {
            outcome.lower_bound = depth;
            if options.max_depth.is_some_and(|most| depth > most) {
                return Ok(Outcome { stopped: Some(Stop::MaxDepth), ..outcome });
            }
            let level = Level { plan: &self.plan, cube, symmetries: &symmetries, depth, options };
            findings = level.search(&findings)?;
            outcome.nodes += findings.nodes;
            outcome.lookups += findings.lookups;
            if findings.stopped.is_some() || !findings.solutions.is_empty() {
                findings.solutions.sort();
                let found = findings.solutions.into_iter().map(|(_, solution)| solution);
                let images = |solution: Vec<_>| symmetries.iter().map(move |symmetry| symmetry.image(&solution));
                outcome.solutions =
                    if options.all { found.flat_map(images).collect() } else { found.take(1).collect() };
                outcome.solutions.sort();
                outcome.solutions.dedup();
                return Ok(Outcome { optimal: !outcome.solutions.is_empty(), stopped: findings.stopped, ..outcome });
            }
        }
        Err(false_distances(&self.names))
    }
}
