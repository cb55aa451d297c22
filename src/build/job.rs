//! What a puzzle's builder is given.

use std::path::{Path, PathBuf};

use super::Builder;
use crate::{
    Result,
    store::{Description, Writer},
};

/// The path of `table` with `suffix` added.
pub(super) fn beside(table: &Path, suffix: &str) -> PathBuf {
    let mut path = table.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// One build in progress. Its lock is held, and its estimate has been checked.
pub(crate) struct Job<'a> {
    builder: &'a Builder,
    name: &'a str,
    path: &'a Path,
    work_dir: PathBuf,
    memory: u64,
}

impl<'a> Job<'a> {
    pub(crate) fn new(builder: &'a Builder, name: &'a str, path: &'a Path, memory: u64) -> Self {
        Self { builder, name, path, work_dir: Self::work_dir_of(path), memory }
    }

    pub(crate) fn work_dir_of(table: &Path) -> PathBuf {
        beside(table, ".work")
    }

    /// The most that the writer holds in a build that may take `memory`. Estimates include it.
    pub(crate) fn writer_memory(memory: u64) -> u64 {
        (memory / 16).clamp(4 << 20, 256 << 20)
    }

    pub(crate) fn name(&self) -> &str {
        self.name
    }

    /// The cap, else what the machine and its container allow.
    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    /// A folder for work files, to be made by whoever needs it. It outlives a killed build, and
    /// is removed after one that succeeds.
    pub(crate) fn work_dir(&self) -> &Path {
        &self.work_dir
    }

    /// Starts the table file. Call it before the search: it reserves the disk.
    pub(crate) fn create(&self, description: Description, section_lengths: &[u64]) -> Result<Writer> {
        Ok(Writer::create(self.path, description, section_lengths)?.with_memory(Self::writer_memory(self.memory)))
    }

    /// `done` of `total` in any unit. The time left is shown for as long as `total` stays the same.
    pub(crate) fn report(&self, stage: &str, done: u64, total: u64) {
        self.builder.report(self.name, stage, done, total);
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        self.builder.check_cancelled(self.name)
    }
}
