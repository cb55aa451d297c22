//! Hands a recipe to its puzzle's builder.

use std::sync::{Arc, Mutex};

use crate::{
    Result,
    catalog::Recipe,
    control::Control,
    cube,
    job::{context::Job, estimate::Estimate},
    klotski::build as klotski,
    orbit::build::{forecast::Forecast, task::Task},
    orbit::compile::{compiled::Compiled, planner},
    store::Container,
    sys::lock,
};

/// A recipe whose layout has been chosen.
pub(super) enum Planned {
    Klotski(crate::klotski::Recipe),
    Orbit(Box<Compiled>),
}

impl Planned {
    pub(super) fn estimate(&self, memory: u64) -> Result<Estimate> {
        match self {
            Self::Klotski(recipe) => klotski::estimate(recipe, memory),
            Self::Orbit(compiled) => {
                let forecast = Forecast::new(compiled, memory);
                Ok(forecast.estimate((!forecast.fits_in(memory)).then(|| forecast.shards(memory))))
            }
        }
    }

    pub(super) fn build(self, job: &Job) -> Result<Container> {
        match self {
            Self::Klotski(recipe) => klotski::build(&recipe, job),
            Self::Orbit(compiled) => Task::new(*compiled, job)?.build(job),
        }
    }
}

/// Keeps the latest plan that was only asked about, so that the build which follows need not make it again.
#[derive(Clone, Default)]
pub(super) struct Planner(Arc<Mutex<Option<(String, Planned)>>>);

impl Planner {
    pub(super) fn take(&self, recipe: &Recipe, control: &Control) -> Result<Planned> {
        if let Some((_, planned)) = lock(&self.0).take().filter(|(text, _)| *text == recipe.to_string()) {
            return Ok(planned);
        }
        Ok(match recipe {
            Recipe::Klotski(recipe) => Planned::Klotski(recipe.clone()),
            Recipe::Cube(recipe) => Planned::Orbit(cube::table::planner::plan(recipe, control)?.into()),
            Recipe::Orbit(recipe) => Planned::Orbit(planner::plan(recipe, control)?.into()),
        })
    }

    pub(super) fn estimate(&self, recipe: &Recipe, memory: u64, control: &Control) -> Result<Estimate> {
        let planned = self.take(recipe, control)?;
        let estimate = planned.estimate(memory);
        *lock(&self.0) = Some((recipe.to_string(), planned));
        estimate
    }
}
