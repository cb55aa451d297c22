//! Temporary files that show whether their owners still live, even to other hosts.
//!
//! A lock ends with its process, so on one host it tells at once. But on GPFS, and on some Lustre and NFS
//! mounts, a lock is seen only by the host that took it. So a file's name says whose it is, its owner keeps
//! touching it, and other hosts go by its age.

use std::{
    fs::{self, DirEntry, File, TryLockError},
    io,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

const PREFIX: &str = ".puzzlebase-";
const SUFFIX: &str = ".part";
/// The random part of a name, between those two.
const RANDOM_LETTERS: usize = 12;
const BETWEEN_TOUCHES: Duration = Duration::from_millis(if cfg!(test) { 10 } else { 60_000 });
/// Far longer than clocks disagree, or than a file server stalls.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A temporary file that no other process removes while this lives. Dropped, it is removed.
#[derive(Debug)]
pub struct Claim {
    _pulse: Pulse,
    pub(super) file: NamedTempFile,
}

/// The thread that touches a file. Closing the channel ends it.
#[derive(Debug)]
struct Pulse(Option<(Sender<()>, JoinHandle<()>)>);

impl Claim {
    /// Makes an empty one in `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        // Opened here so that the mode follows the umask; tempfile's own files are private.
        let open = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let mut prefix = own_prefix();
        loop {
            let file = tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(SUFFIX)
                .rand_bytes(RANDOM_LETTERS)
                .make_in(folder, open)?;
            // Another process may take it for litter before it is locked.
            if matches!(file.as_file().try_lock(), Err(TryLockError::WouldBlock)) || !file.path().exists() {
                continue;
            }
            // Where a lock keeps nobody out, even this host has to go by the age, so the name must not say it is ours.
            let can_lock_again = || File::options().write(true).open(&file).is_ok_and(|again| again.try_lock().is_ok());
            if prefix != PREFIX && can_lock_again() {
                prefix = PREFIX.into();
                continue;
            }
            return Ok(Self { _pulse: Pulse::start(file.as_file().try_clone()?)?, file });
        }
    }

    /// Gives the file a lasting name. On Unix it becomes read-only, so that no `cp` writes over it under a reader's
    /// mapping. On Windows that would keep it from being replaced, and a mapping already keeps writers out.
    pub(super) fn persist(self, path: &Path) -> io::Result<()> {
        drop(self._pulse);
        let file = self.file.persist(path).map_err(|failure| failure.error)?;
        if cfg!(unix)
            && let Ok(metadata) = file.metadata()
        {
            let mut permissions = metadata.permissions();
            permissions.set_readonly(true);
            // Some file systems have no permissions.
            let _ = file.set_permissions(permissions);
        }
        Ok(())
    }
}

/// Removes the claims in `folder` whose owners are dead, and counts the others.
pub fn remove_litter(folder: &Path) -> usize {
    let is_claim = |entry: &DirEntry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    let Ok(entries) = fs::read_dir(folder) else { return 0 };
    let mut alive = 0;
    for claim in entries.flatten().filter(is_claim) {
        if !remove_if_dead(&claim) {
            alive += 1;
        }
    }
    alive
}

/// Returns whether the claim's owner is dead.
fn remove_if_dead(claim: &DirEntry) -> bool {
    let file = File::options().write(true).open(claim.path());
    let is_dead = match file.as_ref().map(File::try_lock) {
        Ok(Err(TryLockError::WouldBlock)) => false,
        Ok(Ok(())) if claim.file_name().to_string_lossy().starts_with(&own_prefix()) => true,
        // Asked after the opening, which makes NFS forget the time that it had cached.
        _ => fs::metadata(claim.path())
            .and_then(|metadata| metadata.modified())
            .is_ok_and(|touched| touched.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)),
    };
    if is_dead {
        let _ = fs::remove_file(claim.path());
    }
    is_dead
}

/// How the names of this host's claims start.
fn own_prefix() -> String {
    format!("{PREFIX}{:016x}-", xxh3_64(crate::sys::file::host().as_encoded_bytes()))
}

impl Pulse {
    fn start(file: File) -> io::Result<Self> {
        let (alive, ended) = mpsc::channel();
        let touch = move || {
            while ended.recv_timeout(BETWEEN_TOUCHES) == Err(RecvTimeoutError::Timeout) {
                let _ = file.set_modified(SystemTime::now());
            }
        };
        Ok(Self(Some((alive, thread::Builder::new().spawn(touch)?))))
    }
}

impl Drop for Pulse {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_stays_fresh_while_nothing_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let claim = Claim::new(folder.path()).unwrap();
        let file = claim.file.as_file();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        file.set_modified(long_ago).unwrap();
        let is_fresh = |_| {
            thread::sleep(BETWEEN_TOUCHES);
            file.metadata().unwrap().modified().unwrap() > long_ago + ABANDONED_AFTER
        };
        assert!((0..10_000).any(is_fresh));
        assert_eq!(remove_litter(folder.path()), 1);
    }
}
