//! The steps of a build, for `_cluster.py` to schedule.

use puzzlebase::build;
use pyo3::prelude::*;

use crate::{
    catalog::{Entry, builder},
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
    fn start(py: Python<'_>, entry: &Entry, memory: Option<u64>, shards: usize, threads: usize) -> Result<Self> {
        let entry = entry.0.clone();
        let builder = builder(memory).threads(threads);
        let plan = interruptible(py, move |control| build::Plan::start(&builder.control(control), &entry, shards))?;
        Ok(Self(Some(plan)))
    }

    #[staticmethod]
    fn join(py: Python<'_>, entry: &Entry, memory: Option<u64>, shards: usize, threads: usize) -> Result<Self> {
        Ok(Self(Some(py.detach(|| build::Plan::join(&builder(memory).threads(threads), &entry.0, shards))?)))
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

    fn close(&mut self) {
        self.0 = None;
    }
}
