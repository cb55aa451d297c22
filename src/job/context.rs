//! What a puzzle's builder is given.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Error, ErrorKind, Result,
    control::Control,
    store::{
        Description, Size, Writer,
        claim::{Claim, remove_litter},
    },
};

/// The path of `table` with `suffix` added.
pub(crate) fn beside(table: &Path, suffix: &str) -> PathBuf {
    let mut path = table.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// One build in progress. Its estimate has been checked, and the lock of its file is held.
pub(crate) struct Job<'a> {
    name: &'a str,
    /// `None` for a table that stays in memory.
    path: Option<&'a Path>,
    memory: u64,
    control: Control,
}

impl<'a> Job<'a> {
    pub(crate) fn new(name: &'a str, path: Option<&'a Path>, memory: u64, control: &Control) -> Self {
        Self { name, path, memory, control: control.about(name) }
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

    /// What the build may take, besides a table that stays in memory.
    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// The same job with no more than `memory`, which also keeps its writer small.
    pub(crate) fn within(&self, memory: u64) -> Self {
        Self { memory: self.memory.min(memory), control: self.control.clone(), ..*self }
    }

    /// A folder for work files, to be made by whoever needs it. It outlives a killed build, and
    /// is removed after one that succeeds. A build in memory has none, and is too large if it asks.
    pub(crate) fn work_dir(&self) -> Result<PathBuf> {
        self.path
            .map(Self::work_dir_of)
            .ok_or_else(|| too_large_for_memory(self.name, "more than was forecast", self.memory))
    }

    /// Makes the work folder, and tells builders on other hosts, whom the lock may not stop, that it is in use.
    pub(crate) fn claim_work_dir(&self) -> Result<Claim> {
        let folder = self.work_dir()?;
        let claim = fs::create_dir_all(&folder).and_then(|()| Claim::new(&folder));
        claim.map_err(|cause| Error::io("make the folder", &folder, cause))
    }

    /// Whether this build's is the only claim on the work folder. Otherwise nothing there may be removed.
    pub(crate) fn works_alone(&self) -> bool {
        self.work_dir().is_ok_and(|folder| remove_litter(&folder) <= 1)
    }

    /// Starts the table. Call it before the search: it reserves the room.
    pub(crate) fn create(&self, description: Description, section_lengths: &[u64]) -> Result<Writer> {
        match self.path {
            Some(path) => Writer::to_file(path, description, section_lengths, Self::writer_memory(self.memory)),
            None => Writer::to_memory(description, section_lengths),
        }
    }
}

pub(crate) fn too_large_for_memory(name: &str, needed: impl Display, allowed: u64) -> Error {
    let why = format!("it needs {needed}, and may use {}", Size(allowed.into()));
    let remedy = "choose a smaller table, allow it more, or build it in a folder";
    Error::new(ErrorKind::TooLarge, format!("cannot build {name} in memory: {why}; {remedy}"))
}
