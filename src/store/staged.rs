//! A file that appears whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{claim::Claim, container::Container, target::Target};
use crate::{
    Error, Result,
    sys::file::{allocate, open_uncached, read_at, write_at},
};

/// A temporary file beside its destination. Dropped, it is removed.
pub(crate) struct Staged {
    /// The same file, opened to bypass the page cache.
    uncached: Option<File>,
    claim: Claim,
    destination: PathBuf,
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Runs one operation on the file that will be `path`. Tests make each of them fail in turn.
fn attempt<T>(action: &str, path: &Path, operation: impl FnOnce() -> io::Result<T>) -> Result<T> {
    #[cfg(all(test, feature = "build", feature = "compress"))]
    let operation = || fuses::inject_failure(action, path).and_then(|()| operation());
    operation().map_err(|cause| Error::io(action, path, cause))
}

impl Staged {
    pub(crate) fn create(destination: &Path) -> Result<Self> {
        // A rename would replace a device such as /dev/null.
        if fs::metadata(destination).is_ok_and(|there| !there.is_file()) {
            let message = format!("{} is not a regular file; choose another path", destination.display());
            return Err(crate::text::invalid(message));
        }
        let claim = attempt("write", destination, || Claim::new(folder_of(destination)))?;
        Ok(Self { uncached: None, claim, destination: destination.to_owned() })
    }

    fn file(&self) -> &File {
        self.claim.file.as_file()
    }

    /// Takes `len` bytes of disk now, so that it cannot run out later.
    pub(crate) fn reserve(&self, len: u64) -> Result<()> {
        attempt("reserve disk for", &self.destination, || match allocate(self.file(), len) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
                self.file().set_len(len)
            }
            outcome => outcome,
        })
    }

    /// Makes [`write_pages`](Self::write_pages) bypass the page cache, where the system can.
    pub(crate) fn bypass_cache(&mut self) {
        self.uncached = open_uncached(self.claim.file.path());
    }

    /// As [`write_at`](Self::write_at), for page-aligned memory and offsets.
    pub(crate) fn write_pages(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        let Some(uncached) = &self.uncached else { return self.write_at(offset, bytes) };
        attempt("write", &self.destination, || match write_at(uncached, offset as u64, bytes) {
            // A ragged end, or a file system with other rules of alignment.
            Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => write_at(self.file(), offset as u64, bytes),
            outcome => outcome,
        })
    }

    pub(crate) fn sync_data(&self) -> Result<()> {
        attempt("sync", &self.destination, || self.file().sync_data())
    }

    /// Cuts the file to `len` bytes and puts it in place, durably.
    pub(crate) fn put_in_place(self, len: u64) -> Result<()> {
        let Self { uncached, claim, destination } = self;
        drop(uncached);
        attempt("write", &destination, || claim.file.as_file().set_len(len))?;
        attempt("sync", &destination, || claim.file.as_file().sync_all())?;
        attempt("replace", &destination, || claim.persist(&destination))?;
        attempt("sync the folder of", &destination, || sync_folder(folder_of(&destination)))
    }
}

impl Target for Staged {
    fn write_at(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        attempt("write", &self.destination, || write_at(self.file(), offset as u64, bytes))
    }

    fn read_at(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        attempt("read back", &self.destination, || read_at(self.file(), offset as u64, bytes))
    }

    fn commit(self: Box<Self>, len: usize) -> Result<Container> {
        let path = self.destination.clone();
        self.put_in_place(len as u64)?;
        Container::open(path)
    }
}

/// Makes the names in `folder` durable, where its file system can.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(windows) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Some network file systems have no such operation.
        Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(all(test, feature = "build", feature = "compress"))]
pub(super) mod fuses {
    use std::{
        io,
        path::{Path, PathBuf},
        sync::Mutex,
    };

    /// For each folder under test: an action, and how many more times it succeeds. Each action is counted
    /// by itself, because the number of background syncs varies from run to run.
    pub(crate) static FUSES: Mutex<Vec<(PathBuf, &str, isize)>> = Mutex::new(Vec::new());

    /// Fails the one operation at which the fuse of `path`'s folder runs out.
    pub(super) fn inject_failure(action: &str, path: &Path) -> io::Result<()> {
        let mut fuses = FUSES.lock().unwrap();
        let fuse = fuses.iter_mut().rfind(|(folder, ..)| path.starts_with(folder));
        let Some((.., left)) = fuse.filter(|(_, fused, _)| *fused == action) else { return Ok(()) };
        *left -= 1;
        if *left == -1 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}
