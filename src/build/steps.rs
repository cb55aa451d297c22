//! A build or a count as separate steps, for a cluster's scheduler to run.

use std::{any::Any, fmt, fs, path::PathBuf};

use super::{builder::Builder, count::count_path};
use crate::{
    Error, ErrorKind, Result,
    catalog::{Entry, Puzzle, TableFile},
    job::{
        context::Job,
        tally::{Count, Growth, Tally},
    },
    orbit::{
        PatternRecipe,
        build::{forecast::Forecast, task::Task},
        compile::{
            compiled::{Compiled, Purpose},
            planner,
        },
        growth,
    },
    store::claim::Claim,
    text::invalid,
};

/// The build of a permutation puzzle's table as steps that may run in any processes that share its folder.
///
/// One process [`start`](Self::start)s the plan, and the others [`join`](Self::join) it. The shards
/// of one depth may [`run`](Self::run) at once. A step that is run twice, or twice at once, or
/// killed, does no harm; one that finds earlier work missing or damaged does that work first. A [count](Self::start_count) runs
/// in the same way.
///
/// ```
/// use puzzlebase::{build::{Builder, Plan}, catalog::Catalog};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let entry = Catalog::new(folder.path()).resolve("cube-cross")?;
/// let plan = Plan::start(&Builder::new(), &entry, 4)?;
/// let mut depth = 0;
/// while plan.needs(depth)? {
///     for shard in 0..plan.shards() {
///         Plan::join(&Builder::new(), &entry, plan.shards())?.run(depth, shard)?;
///     }
///     depth += 1;
/// }
/// assert_eq!(plan.assemble()?.info().histogram().len(), 9);
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub struct Plan {
    builder: Builder,
    entry: Entry,
    /// What its files are named after.
    path: PathBuf,
    task: Task,
    shards: usize,
    /// Keep other builders of the table waiting, or at least from its work files, while the starter's plan lives.
    _guards: Option<(Claim, fs::File)>,
}

impl Plan {
    /// Checks the disk and makes the work folder, keeping any work that is there.
    ///
    /// Give the builder the [`threads`](Builder::threads) and the [`memory`](Builder::memory) of one step,
    /// since each thread needs memory of its own. A level is cut into at least so many `shards` if it has that many
    /// rows, and more where one would not fit. Work that is resumed keeps its own number.
    pub fn start(builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        Self::start_for(Purpose::Table, builder, entry, shards)
    }

    /// The same for a count, which ends with [`growth`](Self::growth) and keeps only its latest levels.
    pub fn start_count(builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        Self::start_for(Purpose::Count, builder, entry, shards)
    }

    fn start_for(purpose: Purpose, builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        let path = path_for(purpose, entry);
        let job = builder.job_at(entry, &path);
        let (task, lock) = builder.on_threads(|| {
            let compiled = match purpose {
                Purpose::Count => growth::plan(&counted(entry)?, &job, true)?,
                Purpose::Table => {
                    let compiled = compiled(builder, entry, &job)?;
                    let forecast = Forecast::new(&compiled, job.memory());
                    forecast.estimate(Some(forecast.shards(job.memory()))).check(&job)?;
                    compiled
                }
            };
            let lock = job.lock()?;
            Ok((Task::new(compiled, &job)?, lock))
        })?;
        let claim = job.claim_work_dir()?;
        let shards = task.prepare(&job, shards)?;
        Ok(Self { builder: builder.clone(), entry: entry.clone(), path, task, shards, _guards: Some((claim, lock)) })
    }

    /// The plan that another process started, given its [`shards`](Self::shards).
    pub fn join(builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        Self::join_for(Purpose::Table, builder, entry, shards)
    }

    /// The same for a count.
    pub fn join_count(builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        Self::join_for(Purpose::Count, builder, entry, shards)
    }

    fn join_for(purpose: Purpose, builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        let path = path_for(purpose, entry);
        let job = builder.job_at(entry, &path);
        let compiled = || match purpose {
            Purpose::Count => planner::plan(&counted(entry)?, purpose, job.control()),
            Purpose::Table => compiled(builder, entry, &job),
        };
        let task = builder.on_threads(|| Task::new(compiled()?, &job))?;
        if !(1..=task.forecast.rows).contains(&(shards as u128)) {
            return Err(invalid(format!("no plan has {shards} shards; pass the number that the started plan gives")));
        }
        Ok(Self { builder: builder.clone(), entry: entry.clone(), path, task, shards, _guards: None })
    }

    /// How many shards each depth has.
    pub fn shards(&self) -> usize {
        self.shards
    }

    /// Whether `depth` is to be searched. Ask once all depths before it have run.
    pub fn needs(&self, depth: usize) -> Result<bool> {
        if self.is_count() {
            let Some(last) = depth.checked_sub(1) else { return Ok(true) };
            return Ok(!self.count_through(&Count { max_depth: Some(last), furthest: 0 })?.complete);
        }
        self.step(false, |job| self.task.on_disk(job, self.shards)?.needs(depth, &self.task.watch(job, true)))
    }

    /// Searches one shard of one depth, unless that is done.
    pub fn run(&self, depth: usize, shard: usize) -> Result<()> {
        if shard >= self.shards || depth > u8::MAX.into() && !self.is_count() {
            return Err(invalid(format!("the plan has no shard {shard} at depth {depth}; shards count from 0")));
        }
        self.step((), |job| {
            self.task.on_disk(job, self.shards)?.run(depth, shard, &self.task.watch(job, true)).map(drop)
        })
    }

    /// The number of states at a depth. Ask once it has run.
    pub fn states_at(&self, depth: usize) -> Result<u64> {
        let job = self.job();
        let search = self.task.on_disk(&job, self.shards)?;
        self.builder.on_threads(|| (0..self.shards).map(|shard| search.run(depth, shard, job.control())).sum())
    }

    /// Writes the table, and removes the work files.
    pub fn assemble(&self) -> Result<TableFile> {
        if self.is_count() {
            return Err(invalid("a count makes no table; ask its plan for the growth"));
        }
        self.step((), |job| {
            self.task.assemble(job, self.shards, None)?;
            self.remove_work(job)
        })?;
        self.entry.file()
    }

    /// Ends a count, and removes the work files.
    pub fn growth(&self, request: &Count) -> Result<Growth> {
        if !self.is_count() {
            return Err(invalid("this plan is a build's; assemble its table, which has the counts"));
        }
        let growth = self.count_through(request)?;
        self.remove_work(&self.job())?;
        Ok(growth)
    }

    fn count_through(&self, request: &Count) -> Result<Growth> {
        let mut unheard = |_, _| ();
        let mut tally = Tally::new(request, &mut unheard);
        let recipe = counted(&self.entry)?;
        self.builder
            .on_threads(|| growth::swept::on_disk(&recipe, &self.task, &self.job(), self.shards, &mut tally))?;
        Ok(tally.growth)
    }

    fn remove_work(&self, job: &Job) -> Result<()> {
        if job.works_alone() {
            // Renamed first, so that a late copy of some step finds no folder to write in.
            let folder = self.task.folder(job, self.shards)?;
            let work_dir = job.work_dir()?;
            let _ = fs::rename(&folder, folder.with_extension("done")).and_then(|()| fs::remove_dir_all(work_dir));
        }
        Ok(())
    }

    fn is_count(&self) -> bool {
        self.task.compiled.purpose == Purpose::Count
    }

    fn job(&self) -> Job<'_> {
        self.builder.job_at(&self.entry, &self.path)
    }

    /// Runs `work`. Once the table has been assembled, the answer is `finished`.
    fn step<T: Send>(&self, finished: T, work: impl FnOnce(&Job) -> Result<T> + Send) -> Result<T> {
        let job = self.job();
        let folder = self.task.folder(&job, self.shards)?;
        let is_assembled = || !self.is_count() && !folder.exists() && self.entry.is_built();
        if is_assembled() {
            return Ok(finished);
        }
        let outcome = self.builder.on_threads(|| work(&job));
        outcome.or_else(|error| if is_assembled() { Ok(finished) } else { Err(error) })
    }
}

fn path_for(purpose: Purpose, entry: &Entry) -> PathBuf {
    if purpose == Purpose::Count { count_path(entry) } else { entry.path().to_owned() }
}

/// The recipe whose states a count of this entry has.
fn counted(entry: &Entry) -> Result<PatternRecipe> {
    entry.recipe().of_orbits()?.without_bounds()
}

fn compiled(builder: &Builder, entry: &Entry, job: &Job) -> Result<Compiled> {
    let planned: Box<dyn Any> = builder.planned(entry.recipe(), job.control())?;
    planned.downcast().map(|compiled| *compiled).map_err(|_| {
        let why = match entry.recipe().puzzle() {
            Puzzle::Klotski => "takes seconds on one machine",
            _ => "is no permutation puzzle, and is built on one machine",
        };
        Error::new(ErrorKind::WrongTable, format!("{} {why}; build it there", entry.name()))
    })
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("entry", &self.entry).field("shards", &self.shards).finish_non_exhaustive()
    }
}
