//! The count of a recipe that has an index, in memory or on disk.

use crate::{
    Control, ErrorKind, Result,
    control::Report,
    job::{context::Job, tally::Tally},
    orbit::{build::task::Task, recipe::parts::PatternRecipe, table::numbering::Numbering},
    sweep::{Graph, memory::Levels},
};

/// `task` is that of the recipe.
pub(super) fn count(recipe: &PatternRecipe, task: &Task, job: &Job, tally: &mut Tally) -> Result<()> {
    if task.forecast.fits_in(job.memory()) {
        match in_memory(recipe, task, job, tally) {
            // The forecast was too hopeful.
            Err(error) if error.kind() == ErrorKind::TooLarge => {}
            outcome => {
                if tally.growth.complete {
                    // An earlier count may have been stopped.
                    job.remove_work();
                }
                return outcome;
            }
        }
    }
    let _lock = job.lock()?;
    let claim = job.claim_work_dir()?;
    let shards = task.prepare_alone(job)?;
    on_disk(recipe, task, job, shards, tally)?;
    drop(claim);
    // An earlier count may have gone further, and will want its files.
    if tally.growth.complete || !task.on_disk(job, shards)?.has_begun(tally.growth.histogram.len()) {
        job.remove_work();
    }
    Ok(())
}

fn in_memory(recipe: &PatternRecipe, task: &Task, job: &Job, tally: &mut Tally) -> Result<()> {
    let budget = task.forecast.level_budget(job.memory());
    let mut levels = Levels::counting(&task.graph);
    if let Some(deepest) = run(task, job, tally, |_, watch| levels.count_next(budget, watch))? {
        list_furthest(recipe, task, &levels.numbers_at(deepest, tally.request.furthest), tally);
    }
    Ok(())
}

/// Runs whatever shards are not done.
pub(crate) fn on_disk(recipe: &PatternRecipe, task: &Task, job: &Job, shards: usize, tally: &mut Tally) -> Result<()> {
    let search = task.on_disk(job, shards)?;
    if let Some(deepest) = run(task, job, tally, |depth, watch| search.count(depth, watch))? {
        list_furthest(recipe, task, &search.numbers_at(deepest, tally.request.furthest, job.control())?, tally);
    }
    Ok(())
}

/// As [`Tally::run`]. Progress is the share of the states that have been found.
fn run(
    task: &Task,
    job: &Job,
    tally: &mut Tally,
    mut states_at: impl FnMut(usize, &Control) -> Result<u64>,
) -> Result<Option<usize>> {
    let count = task.compiled.count;
    let all = count.is_exact.then_some(count.states);
    let total = all.unwrap_or(0) as u64;
    tally.run(task.graph.dearest_move(), all, |depth, so_far| {
        let done = total.min(so_far as u64);
        states_at(depth, &job.control().restated(move |report| Report { done, total, ..report }))
    })
}

/// Lists the states that have these entries.
fn list_furthest(recipe: &PatternRecipe, task: &Task, entries: &[u64], tally: &mut Tally) {
    if entries.is_empty() {
        return;
    }
    let layout = &task.compiled.layout;
    let numbering = &Numbering::new(recipe, layout, task.maps.clone(), 1).expect("the layout was made for this puzzle");
    let states_of =
        |&entry: &u64| (0..layout.symmetries.len()).filter_map(move |symmetry| numbering.state(entry, symmetry));
    tally.growth.furthest = recipe.write_distinct(entries.iter().flat_map(states_of), tally.request.furthest);
}
