//! What every build has in common: the lock, the checks, the threads and the tidying up.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::{Estimate, Job, estimate::available_memory};
use crate::{
    Error, ErrorKind, Result,
    store::{pool, staged},
};

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The table's name.
    pub table: &'a str,
    /// What is being done, in words for people.
    pub stage: &'a str,
    /// The work done, in the unit of `total`.
    pub done: u64,
    /// All the work, or 0 where that is not known.
    pub total: u64,
}

type Callback = dyn Fn(Progress<'_>) + Send + Sync;

/// Builds tables.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    threads: Option<usize>,
    force: bool,
    memory: Option<u64>,
    progress: Option<Arc<Callback>>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Builder {
    /// A builder that uses every core and the memory that is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on this many threads. With 0, the default, it works in the rayon pool that it is
    /// called from, or else on every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }

    /// Builds even when a sound table is there.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Caps the builder's own memory, the page cache aside. The table is the same.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Calls `callback`, from any thread, as the work advances.
    pub fn progress(self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Stops with [`ErrorKind::Cancelled`] soon after `flag` is set.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    pub(crate) fn allowed_memory(&self) -> u64 {
        self.memory.unwrap_or(u64::MAX).min(available_memory())
    }

    pub(crate) fn report(&self, table: &str, stage: &str, done: u64, total: u64) {
        if let Some(callback) = &self.progress {
            callback(Progress { table, stage, done, total });
        }
    }

    pub(crate) fn check_cancelled(&self, table: &str) -> Result<()> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, format!("stopped before {table} was finished")));
        }
        Ok(())
    }

    /// Makes the file at `path` with `build`, unless it `is_sound` already. Says whether it built.
    pub(crate) fn run(
        &self,
        name: &str,
        path: &Path,
        is_sound: impl Fn() -> bool + Send,
        estimate: impl FnOnce(u64) -> Result<Estimate> + Send,
        build: impl FnOnce(&Job) -> Result<()> + Send,
    ) -> Result<bool> {
        let folder = staged::folder_of(path);
        staged::remove_litter(folder);
        pool::install(self.threads, move || {
            let keep = || !self.force && is_sound();
            // Before the lock too, so that a read-only folder of sound tables is no error.
            if keep() {
                return Ok(false);
            }
            fs::create_dir_all(folder).map_err(|cause| Error::io("make the folder", folder, cause))?;
            let _lock = self.lock(name, path)?;
            staged::remove_litter(folder);
            if keep() {
                return Ok(false);
            }
            let job = Job::new(self, name, path, self.allowed_memory());
            estimate(job.memory())?.check(name, job.memory(), folder, bytes_under(job.work_dir()))?;
            job.check_cancelled()?;
            job.report("starting", 0, 0);
            build(&job)?;
            let _ = fs::remove_dir_all(job.work_dir());
            Ok(true)
        })
    }

    /// Waits for other builders of this table. The lock ends with its process, however that ends.
    pub(crate) fn lock(&self, name: &str, path: &Path) -> Result<File> {
        let lock = path.with_extension("lock");
        let opened = File::options().write(true).create(true).truncate(false).open(&lock);
        // In a shared folder the file may be another user's, and reading is enough to lock it.
        let file = opened.or_else(|cause| File::open(&lock).map_err(|_| Error::io("write", path, cause)))?;
        // A file system without locks costs only duplicate work: the rename is still atomic.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            self.check_cancelled(name)?;
            self.report(name, "waiting for another builder", 0, 0);
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(file)
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("Builder");
        builder.field("threads", &self.threads).field("force", &self.force).field("memory", &self.memory);
        builder.finish_non_exhaustive()
    }
}

fn bytes_under(folder: &Path) -> u64 {
    let bytes = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => bytes_under(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(bytes).sum()
}
