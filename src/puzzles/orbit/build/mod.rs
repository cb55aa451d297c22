//! Runs the search of any permutation puzzle's compiled recipe, the cube's included.

pub(crate) mod forecast;
mod levels;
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
        let forecast = Forecast::new(self, memory);
        let shards = if forecast.fits_in(memory) { None } else { Some(forecast.shards(memory)) };
        forecast.estimate(shards)
    }

    fn build(self: Box<Self>, job: &Job) -> Result<Container> {
        Task::new(*self, job)?.build(job)
    }
}
