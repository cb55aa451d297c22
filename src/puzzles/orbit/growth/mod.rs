//! Counts the states of a recipe at each distance, and stores none of the distances.
//!
//! Mostly that is the [sweep of a build](swept), which then forgets its levels. A puzzle that is too large to index is counted as far
//! as its levels can be [`listed`], with one state for each of its [`classes`].

mod classes;
mod listed;
pub(crate) mod swept;

use super::{
    build::{forecast::Forecast, levels::first_levels, task::Task},
    compile::{
        compiled::{Compiled, Purpose},
        count, planner,
    },
    recipe::parts::PatternRecipe,
};
use crate::{
    Error, ErrorKind, Remedy, Result,
    job::{context::Job, tally::Tally},
};

/// Listing a state takes about as long as sweeping past this many that are not reached.
const SWEPT_A_LISTED: f64 = 1000.0;
/// Any puzzle that grows at all has run out of states by this depth, as far as a guess can tell.
const DEEPEST_GUESS: usize = 1000;

pub(super) fn count(recipe: &PatternRecipe, job: &Job, tally: &mut Tally) -> Result<()> {
    let recipe = &recipe.without_bounds()?;
    let Some(max_depth) = tally.request.max_depth else { return sweep(recipe, plan(recipe, job, false)?, job, tally) };
    count::goals(recipe, job.control())?;
    let within_reach: f64 = first_levels(recipe, max_depth.min(DEEPEST_GUESS) + 1).iter().sum();
    if within_reach * SWEPT_A_LISTED > count::states(recipe).states as f64 {
        match plan(recipe, job, false) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {}
            planned => return sweep(recipe, planned?, job, tally),
        }
    }
    listed::count(recipe, job, tally)
}

fn sweep(recipe: &PatternRecipe, compiled: Compiled, job: &Job, tally: &mut Tally) -> Result<()> {
    swept::count(recipe, &Task::new(compiled, job)?, job, tally)
}

/// The layout for a count of a recipe that has no bounds. Fails unless the job has the room to sweep it, `on_disk` or wherever it fits.
pub(crate) fn plan(recipe: &PatternRecipe, job: &Job, on_disk: bool) -> Result<Compiled> {
    let refused = |why: &str| {
        let message = format!("cannot count all of {}: {why}, or count only the first depths", job.name());
        Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::LimitDepth)
    };
    let compiled = match planner::plan(recipe, Purpose::Count, job.control()) {
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            return Err(refused("it is too large to index; name fewer pieces"));
        }
        planned => planned?,
    };
    let forecast = Forecast::new(&compiled, job.memory());
    let estimate = if on_disk {
        forecast.estimate(Some(forecast.shards(job.memory())))
    } else {
        forecast.estimate_within(job.memory())
    };
    estimate.obstacle(job).map_or(Ok(compiled), |why| Err(refused(&why)))
}
