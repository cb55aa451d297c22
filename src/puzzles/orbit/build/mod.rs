//! Runs the search of any permutation puzzle's compiled recipe, the cube's included.

pub(crate) mod forecast;
pub(crate) mod levels;
pub(crate) mod task;

use self::{forecast::Forecast, task::Task};
use crate::{
    Result,
    job::{context::Job, estimate::Estimate, plan::Planned},
    orbit::compile::compiled::Compiled,
    store::Container,
};

impl Planned for Compiled {
    fn estimate(&self, memory: u64) -> Estimate {
        Forecast::new(self, memory).estimate_within(memory)
    }

    fn build(self: Box<Self>, job: &Job) -> Result<Container> {
        Task::new(*self, job)?.build(job)
    }
}
