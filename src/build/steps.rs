//! A build as separate steps, for a cluster's scheduler to run.

use std::{any::Any, fmt, fs};

use super::builder::Builder;
use crate::{
    Error, ErrorKind, Result,
    catalog::{Entry, Puzzle, TableFile},
    job::context::Job,
    orbit::{
        build::{forecast::Forecast, task::Task},
        compile::compiled::Compiled,
    },
    store::{claim::Claim, staged::folder_of},
    text::invalid,
};

/// The build of a permutation puzzle's table as steps that may run in any processes that share its folder.
///
/// One process [`start`](Self::start)s the plan, and the others [`join`](Self::join) it. The shards
/// of one depth may [`run`](Self::run) at once. A step that is run twice, or twice at once, or
/// killed, does no harm; one that finds earlier work missing or damaged does that work first.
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
        let folder = folder_of(entry.path());
        let job = builder.job(entry);
        let (task, lock) = builder.on_threads(|| {
            let compiled = compiled(builder, entry, &job)?;
            let forecast = Forecast::new(&compiled, job.memory());
            Builder::check_estimate(entry, &forecast.estimate(Some(forecast.shards(job.memory()))), job.memory())?;
            fs::create_dir_all(folder).map_err(|cause| Error::io("make the folder", folder, cause))?;
            let lock = builder.lock(entry.name(), entry.path())?;
            Ok((Task::new(compiled, &job)?, lock))
        })?;
        let claim = job.claim_work_dir()?;
        let shards = task.prepare(&job, shards)?;
        Ok(Self { builder: builder.clone(), entry: entry.clone(), task, shards, _guards: Some((claim, lock)) })
    }

    /// The plan that another process started, given its [`shards`](Self::shards).
    pub fn join(builder: &Builder, entry: &Entry, shards: usize) -> Result<Self> {
        let job = builder.job(entry);
        let task = builder.on_threads(|| Task::new(compiled(builder, entry, &job)?, &job))?;
        if !(1..=task.forecast.rows).contains(&(shards as u128)) {
            return Err(invalid(format!("no plan has {shards} shards; pass the number that the started plan gives")));
        }
        Ok(Self { builder: builder.clone(), entry: entry.clone(), task, shards, _guards: None })
    }

    /// How many shards each depth has.
    pub fn shards(&self) -> usize {
        self.shards
    }

    /// Whether `depth` is to be searched. Ask once all depths before it have run.
    pub fn needs(&self, depth: usize) -> Result<bool> {
        self.step(false, |job| self.task.on_disk(job, self.shards)?.needs(depth, &self.task.watch(job, true)))
    }

    /// Searches one shard of one depth, unless that is done.
    pub fn run(&self, depth: usize, shard: usize) -> Result<()> {
        if shard >= self.shards || depth > u8::MAX.into() {
            return Err(invalid(format!("the plan has no shard {shard} at depth {depth}; shards count from 0")));
        }
        self.step((), |job| {
            self.task.on_disk(job, self.shards)?.run(depth, shard, &self.task.watch(job, true)).map(drop)
        })
    }

    /// Writes the table, and removes the work files.
    pub fn assemble(&self) -> Result<TableFile> {
        self.step((), |job| {
            self.task.assemble(job, self.shards, None)?;
            if !job.works_alone() {
                return Ok(());
            }
            // Renamed first, so that a late copy of some step finds no folder to write in.
            let folder = self.task.folder(job, self.shards)?;
            let work_dir = job.work_dir()?;
            let _ = fs::rename(&folder, folder.with_extension("done")).and_then(|()| fs::remove_dir_all(work_dir));
            Ok(())
        })?;
        self.entry.file()
    }

    fn job(&self) -> Job<'_> {
        self.builder.job(&self.entry)
    }

    /// Runs `work`. Once the table has been assembled, the answer is `finished`.
    fn step<T: Send>(&self, finished: T, work: impl FnOnce(&Job) -> Result<T> + Send) -> Result<T> {
        let job = self.job();
        let folder = self.task.folder(&job, self.shards)?;
        let is_assembled = || !folder.exists() && self.entry.is_built();
        if is_assembled() {
            return Ok(finished);
        }
        let outcome = self.builder.on_threads(|| work(&job));
        outcome.or_else(|error| if is_assembled() { Ok(finished) } else { Err(error) })
    }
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
