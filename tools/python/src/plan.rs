//! The steps of a build or a count, for `_cluster.py` to schedule.

use puzzlebase::build;
use pyo3::prelude::*;

use crate::{
    catalog::{Entry, GrowthFields, builder, growth_fields},
    errors::{Result, invalid},
    waiting::interruptible,
};

/// A build's steps. The one that was started holds the table's lock until it is closed.
#[pyclass(module = "puzzlebase._native")]
pub struct Plan(Option<build::Plan>);

impl Plan {
    fn step<T: Send>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&build::Plan) -> puzzlebase::Result<T> + Send,
    ) -> Result<T> {
        let plan = self.0.as_ref().ok_or_else(|| invalid("this plan is closed"))?;
        Ok(py.detach(|| step(plan))?)
    }
}

#[pymethods]
impl Plan {
    #[staticmethod]
    fn start(
        py: Python<'_>,
        entry: &Entry,
        memory: Option<u64>,
        shards: usize,
        threads: usize,
        counts: bool,
    ) -> Result<Self> {
        let entry = entry.0.clone();
        let builder = builder(memory).threads(threads);
        let start = if counts { build::Plan::start_count } else { build::Plan::start };
        let plan = interruptible(py, move |control| start(&builder.control(control), &entry, shards))?;
        Ok(Self(Some(plan)))
    }

    #[staticmethod]
    fn join(
        py: Python<'_>,
        entry: &Entry,
        memory: Option<u64>,
        shards: usize,
        threads: usize,
        counts: bool,
    ) -> Result<Self> {
        let join = if counts { build::Plan::join_count } else { build::Plan::join };
        Ok(Self(Some(py.detach(|| join(&builder(memory).threads(threads), &entry.0, shards))?)))
    }

    fn shards(&self, py: Python<'_>) -> Result<usize> {
        self.step(py, |plan| Ok(plan.shards()))
    }

    fn needs(&self, py: Python<'_>, depth: usize) -> Result<bool> {
        self.step(py, |plan| plan.needs(depth))
    }

    fn run(&self, py: Python<'_>, depth: usize, shard: usize) -> Result<()> {
        self.step(py, |plan| plan.run(depth, shard))
    }

    fn assemble(&self, py: Python<'_>) -> Result<()> {
        self.step(py, |plan| plan.assemble().map(drop))
    }

    fn states_at(&self, py: Python<'_>, depth: usize) -> Result<u64> {
        self.step(py, |plan| plan.states_at(depth))
    }

    fn growth(&self, py: Python<'_>, furthest: usize) -> Result<GrowthFields> {
        self.step(py, |plan| plan.growth(&build::Count { max_depth: None, furthest }).map(growth_fields))
    }

    fn close(&mut self) {
        self.0 = None;
    }
}
