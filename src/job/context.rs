//! What a puzzle's builder is given.

use std::{
    fmt::Display,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    store::{
        Description, Size, Writer,
        claim::{Claim, remove_litter},
        staged::folder_of,
    },
    sys::Buffer,
};

/// The path of `table` with `suffix` added.
pub(crate) fn beside(table: &Path, suffix: &str) -> PathBuf {
    let mut path = table.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// One build or count in progress. A build's estimate has been checked, and its [lock](Job::lock) is held.
pub(crate) struct Job<'a> {
    name: &'a str,
    /// `None` for a table that stays in memory. A count has one too, for its lock and work files to be named after.
    path: Option<&'a Path>,
    memory: u64,
    control: Control,
}

impl<'a> Job<'a> {
    pub(crate) fn new(name: &'a str, path: Option<&'a Path>, memory: u64, control: &Control) -> Self {
        Self { name, path, memory, control: control.about(name) }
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

    /// The same job for a table that stays in memory.
    pub(crate) fn in_memory(&self) -> Self {
        Self { path: None, control: self.control.clone(), ..*self }
    }

    /// The folder of its files, which need not exist yet.
    pub(crate) fn folder(&self) -> &Path {
        self.path.map_or(Path::new("."), folder_of)
    }

    /// Makes the folder, and waits for other builders of this table. The lock ends with its process, however that ends.
    pub(crate) fn lock(&self) -> Result<File> {
        let path = self.path.expect("a table in memory needs no lock");
        fs::create_dir_all(self.folder()).map_err(|cause| Error::io("make the folder", self.folder(), cause))?;
        let lock = beside(path, ".lock");
        let opened = File::options().write(true).create(true).truncate(false).open(&lock);
        // In a shared folder the file may be another user's, and reading is enough to lock it.
        let file = opened.or_else(|cause| File::open(&lock).map_err(|_| Error::io("write", path, cause)))?;
        // A file system without locks costs only duplicate work: the rename is still atomic.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            self.control.report(Stage::Other("waiting for another builder"), 0, 0)?;
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(file)
    }

    /// Zeroed memory that the system keeps in a nameless file in the job's folder, and so may page out.
    pub(crate) fn buffer_on_disk(&self, bytes: usize) -> Result<Buffer> {
        self.work_dir()?;
        let file = fs::create_dir_all(self.folder()).and_then(|()| tempfile::tempfile_in(self.folder()));
        file.and_then(|file| Buffer::in_file(&file, bytes)).map_err(|cause| Error::io("write in", self.folder(), cause))
    }

    /// The bytes of the work files that are there.
    pub(crate) fn work_bytes(&self) -> u64 {
        self.work_dir().map_or(0, |folder| bytes_under(&folder))
    }

    /// Removes the work files, unless a builder on another host is using them.
    pub(crate) fn remove_work(&self) {
        if let Ok(folder) = self.work_dir()
            && remove_litter(&folder) == 0
        {
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// A folder for work files, to be made by whoever needs it. It outlives a killed build, and
    /// is removed after one that succeeds. A build in memory has none, and is too large if it asks.
    pub(crate) fn work_dir(&self) -> Result<PathBuf> {
        self.path
            .map(|table| beside(table, ".work"))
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

fn bytes_under(folder: &Path) -> u64 {
    let bytes = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => bytes_under(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(bytes).sum()
}
