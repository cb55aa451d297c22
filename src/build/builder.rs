//! What every build has in common: the lock, the checks, the threads and the tidying up.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    ops::RangeInclusive,
    path::Path,
    sync::{Arc, Mutex},
};

use crate::{
    Error, ErrorKind, Remedy, Result,
    catalog::{AnyTable, Entry, Recipe, TableFile},
    control::{Control, Stage},
    job::{
        context::{Job, beside, too_large_for_memory},
        estimate::Estimate,
        plan::Planned,
    },
    store::{Size, claim::remove_litter, require_name, staged::folder_of},
    sys::{
        limits::{address_space, memory_for_builds},
        lock, pool,
    },
};

/// A table that is now sound and in place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The table's file, open.
    pub file: TableFile,
    /// Whether it was there already.
    pub kept: bool,
}

/// Builds tables, and counts states.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    threads: usize,
    force: bool,
    #[cfg(feature = "compress")]
    packed: bool,
    memory: Option<u64>,
    control: Control,
    /// The latest plan that was only asked about, so that the build which follows need not make it again.
    kept_plan: Arc<Mutex<Option<KeptPlan>>>,
}

struct KeptPlan {
    recipe: Recipe,
    planned: Box<dyn Planned>,
}

impl Builder {
    /// A builder that uses every core and the memory that is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on this many threads. With 0, the default, it works in the rayon pool that it is
    /// called from, or else on every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Builds even when a sound table is there.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Leaves the table in its folder [packed](TableFile::pack), also one that was there. If it fits in memory beside its search, its
    /// plain form is never written.
    #[cfg(feature = "compress")]
    pub fn packed(self, packed: bool) -> Self {
        Self { packed, ..self }
    }

    /// Caps the builder's own memory, the page cache aside. The table is the same.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Reports to `control`, and stops when that says so.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// What building `entry` would take. Builds nothing.
    pub fn estimate(&self, entry: &Entry) -> Result<Estimate> {
        self.on_threads(|| self.estimate_within(entry.name(), entry.recipe(), self.allowed_memory()))
    }

    /// How many states of a table of bounds lie beyond its histogram: one number, or from 0 to a bound. `None` if none do.
    pub fn deeper_states(&self, file: &TableFile) -> Result<Option<RangeInclusive<u128>>> {
        let recipe = file.recipe()?;
        let histogram = file.info().histogram();
        // The last depth of a folded table is not counted.
        let last_counted = recipe.base().map(|base| usize::from(base) + if recipe.fold() > 0 { 1 } else { 2 });
        if last_counted.is_none_or(|last| histogram.len() != last + 1) {
            return Ok(None);
        }
        let estimate = self.on_threads(|| self.estimate_within(file.info().name(), &recipe, u64::MAX))?;
        let states = estimate.states.saturating_sub(histogram.iter().copied().map(u128::from).sum());
        let fewest = if estimate.states_are_exact { states } else { 0 };
        Ok((states > 0).then_some(fewest..=states))
    }

    /// Fails with [`ErrorKind::TooLarge`] where [`build`](Self::build) would. Builds nothing.
    pub fn check(&self, entry: &Entry) -> Result<()> {
        self.on_threads(|| self.check_within(entry, &self.job(entry)))
    }

    /// Builds the table, unless a sound one is there. A damaged one is replaced.
    ///
    /// Whatever happens, the entry's path holds the old whole file, the new one, or nothing.
    /// Builders of one table, in any process, take turns, or else both build and do each other no harm.
    pub fn build(&self, entry: &Entry) -> Result<Built> {
        let path = entry.path();
        let folder = folder_of(path);
        let modified = || fs::metadata(path).and_then(|file| file.modified()).ok();
        remove_litter(folder);
        self.on_threads(|| {
            let first_seen = modified();
            // Before the lock, so that a read-only folder of sound tables is no error.
            let mut kept = self.keepable(entry)?;
            if let Some(kept) = kept.take_if(|kept| self.is_in_form(&kept.file)) {
                // A rebuild that was killed leaves work files. One that still runs holds the lock.
                let lock = File::open(beside(path, ".lock"));
                if lock.as_ref().is_ok_and(|lock| !matches!(lock.try_lock(), Err(TryLockError::WouldBlock))) {
                    self.job(entry).remove_work();
                }
                return Ok(kept);
            }
            // A refusal should leave no folder behind.
            let first_table = !folder.exists();
            if first_table {
                self.check_within(entry, &self.job(entry))?;
            }
            let _lock = self.job(entry).lock()?;
            remove_litter(folder);
            if modified() != first_seen {
                kept = self.keepable(entry)?;
            }
            if let Some(Built { file, .. }) = kept {
                return Ok(Built { file: self.in_form(file, entry)?, kept: true });
            }
            let job = self.job(entry);
            if !first_table {
                self.check_within(entry, &job)?;
            }
            let file = if self.skips_plain_file(entry)? {
                self.build_in_memory(entry.name(), entry.recipe())?
            } else {
                self.run(entry.recipe(), &job)?
            };
            job.remove_work();
            Ok(Built { file: self.in_form(file, entry)?, kept: false })
        })
    }

    fn packs(&self) -> bool {
        #[cfg(feature = "compress")]
        return self.packed;
        #[cfg(not(feature = "compress"))]
        return false;
    }

    fn is_in_form(&self, file: &TableFile) -> bool {
        !self.packs() || file.info().is_packed()
    }

    fn skips_plain_file(&self, entry: &Entry) -> Result<bool> {
        Ok(self.packs()
            && self.estimate_in_memory(entry.name(), entry.recipe())?.memory <= self.allowed_memory().into())
    }

    /// Packs the table into the entry's place, if that is wanted.
    #[cfg_attr(not(feature = "compress"), expect(unused_variables, reason = "nothing is packed"))]
    fn in_form(&self, file: TableFile, entry: &Entry) -> Result<TableFile> {
        #[cfg(feature = "compress")]
        if !self.is_in_form(&file) {
            let packed = file.pack(entry.path(), None, &self.control.about(entry.name()))?;
            return Ok(TableFile::of_recipe(packed.container, entry.recipe()));
        }
        Ok(file)
    }

    /// Builds the table of `recipe` in memory, with no folder, lock or file.
    ///
    /// Its [bytes](TableFile::as_bytes) are those of the file that [`build`](Self::build) makes under
    /// this `name`. The table counts towards the builder's [`memory`](Self::memory), and one that
    /// does not fit beside its search is refused with [`ErrorKind::TooLarge`].
    pub fn build_in_memory(&self, name: &str, recipe: &Recipe) -> Result<TableFile> {
        require_name(name)?;
        self.on_threads(|| {
            let memory = self.allowed_memory().min(isize::MAX as u64);
            let estimate = self.estimate_in_memory(name, recipe)?;
            if estimate.likely_memory > memory.into() {
                return Err(too_large_for_memory(name, Size(estimate.likely_memory), memory));
            }
            self.run(recipe, &Job::new(name, None, memory - estimate.bytes as u64, &self.control))
        })
    }

    /// What [`build_in_memory`](Self::build_in_memory) would take. Its `memory` includes the table.
    pub fn estimate_in_memory(&self, name: &str, recipe: &Recipe) -> Result<Estimate> {
        let mut estimate = self.on_threads(|| self.estimate_within(name, recipe, self.allowed_memory()))?;
        if estimate.work_bytes > 0 {
            estimate = self.on_threads(|| self.estimate_within(name, recipe, u64::MAX))?;
        }
        // Levels that no memory holds still count.
        let besides = estimate.bytes.saturating_add(estimate.work_bytes);
        let [memory, likely_memory] = [estimate.memory, estimate.likely_memory].map(|own| own.saturating_add(besides));
        Ok(Estimate { memory, likely_memory, work_bytes: 0, ..estimate })
    }

    /// The bytes of memory that a build may take now: its cap, or what the machine, its container and the limits
    /// of this process leave.
    pub fn allowed_memory(&self) -> u64 {
        self.memory.unwrap_or(u64::MAX).min(memory_for_builds())
    }

    /// Runs `work` on this builder's threads.
    pub(super) fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        pool::with_threads(self.threads, work)
    }

    pub(super) fn job<'a>(&self, entry: &'a Entry) -> Job<'a> {
        self.job_at(entry, entry.path())
    }

    /// A job whose files are named after `path`.
    pub(super) fn job_at<'a>(&self, entry: &'a Entry, path: &'a Path) -> Job<'a> {
        Job::new(entry.name(), Some(path), self.allowed_memory(), &self.control)
    }

    /// The entry's file, if it is sound and may be kept.
    fn keepable(&self, entry: &Entry) -> Result<Option<Built>> {
        if self.force || !entry.is_built() {
            return Ok(None);
        }
        self.control.about(entry.name()).report(Stage::Other("checking"), 0, 0)?;
        let sound = entry.open::<AnyTable>().and_then(|table| table.file().verify().map(|()| table.file().clone()));
        match sound {
            Ok(file) => Ok(Some(Built { file, kept: true })),
            Err(error) if error.kind() == ErrorKind::Damaged => Ok(None),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let remedy = Remedy::Rebuild { tables: vec![entry.name().to_owned()] };
                Err(error.reworded(|text| format!("{text}, or replace it by force")).with_remedy(remedy))
            }
            Err(error) => Err(error),
        }
    }

    fn estimate_within(&self, name: &str, recipe: &Recipe, memory: u64) -> Result<Estimate> {
        let planned = self.planned(recipe, &self.control.about(name))?;
        let estimate = planned.estimate(memory);
        *lock(&self.kept_plan) = Some(KeptPlan { recipe: recipe.clone(), planned });
        Ok(estimate)
    }

    pub(super) fn planned(&self, recipe: &Recipe, control: &Control) -> Result<Box<dyn Planned>> {
        let kept = lock(&self.kept_plan).take();
        match kept {
            Some(kept) if kept.recipe == *recipe => Ok(kept.planned),
            _ => recipe.in_family().plan(control),
        }
    }

    fn run(&self, recipe: &Recipe, job: &Job) -> Result<TableFile> {
        job.control().report(Stage::Other("starting"), 0, 0)?;
        Ok(TableFile::of_recipe(self.planned(recipe, job.control())?.build(job)?, recipe))
    }

    fn check_within(&self, entry: &Entry, job: &Job) -> Result<()> {
        let estimate = self.estimate_within(entry.name(), entry.recipe(), job.memory())?;
        estimate.check(job)?;
        let Some(room) = address_space().map(u128::from).filter(|&room| room < estimate.least_bytes) else {
            return Ok(());
        };
        let why = format!("its file could not be mapped in the {} of address space that are left", Size(room));
        let remedy = "raise the limit on virtual memory, or choose a smaller table";
        Err(Error::new(ErrorKind::TooLarge, format!("cannot build {} ({estimate}): {why}; {remedy}", entry.name())))
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("Builder");
        builder.field("threads", &self.threads).field("force", &self.force).field("memory", &self.memory);
        builder.finish_non_exhaustive()
    }
}
