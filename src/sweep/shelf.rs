//! The work files of a search on disk: one for each *shard*, a range of rows at one depth.
//!
//! ```text
//! [for each row: offset, count and reached, checksum of its tile] [checksum of all that] [tiles]
//! ```
//!
//! A file gets its name only once it is whole. It is not synced: whatever a crash tears fails a
//! checksum, and is searched again.

use std::{
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::tile::{Shelved, Tile};
use crate::{
    Error, Result,
    simd::transpose::Matrix,
    sys::{
        file::{read_at, write_at},
        lock,
    },
};

/// How a file's name starts until it is whole.
const UNFINISHED: &str = "unfinished-";

/// A row's words in the directory: its tile's offset; `count`, with `reached` in the high half; the tile's checksum.
type DirectoryEntry = [u64; 3];

/// Which work file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShardId {
    pub(super) depth: usize,
    pub(super) index: usize,
}

/// Why work on a shard stopped.
pub(super) enum Setback {
    /// This shard, which the work needs, is missing or damaged.
    Unsound(ShardId),
    Failed(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The folder of one search's work files.
pub(super) struct Shelf {
    pub(super) folder: PathBuf,
    /// Identifies the search, so that another's files never pass as its own.
    pub(super) key: u64,
    pub(super) rows: usize,
    pub(super) shards: usize,
}

impl Shelf {
    /// The rows of the shard with this index, at any depth.
    pub(super) fn rows_of(&self, index: usize) -> Range<usize> {
        let start = |index: usize| (index as u128 * self.rows as u128).div_ceil(self.shards as u128) as usize;
        start(index)..start(index + 1)
    }

    /// The index of the shard that has this row.
    pub(super) fn shard_of(&self, row: usize) -> usize {
        (row as u128 * self.shards as u128 / self.rows as u128) as usize
    }

    fn path(&self, id: ShardId) -> PathBuf {
        self.folder.join(format!("depth-{}-shard-{}", id.depth, id.index))
    }

    fn directory_checksum(&self, id: ShardId, entries: &[DirectoryEntry]) -> u64 {
        // Tiles are kept in this machine's byte order. So are these words, so a file in the other order fails.
        let identity = [self.key, self.shards as u64, id.depth as u64, id.index as u64];
        let seed = xxh3_64(bytemuck::cast_slice(&identity));
        xxh3_64_with_seed(bytemuck::cast_slice(entries), seed)
    }

    fn directory_bytes(&self, id: ShardId) -> usize {
        self.rows_of(id.index).len() * size_of::<DirectoryEntry>() + size_of::<u64>()
    }

    /// Opens a work file and checks its directory. `matrix` is the size of its tiles.
    pub(super) fn open(&self, id: ShardId, matrix: Matrix) -> Result<Shard, Setback> {
        let path = self.path(id);
        let file = File::open(&path).map_err(|cause| setback(id, &path, cause))?;
        let mut words = vec![0u64; self.directory_bytes(id) / size_of::<u64>()];
        read_at(&file, 0, bytemuck::cast_slice_mut(&mut words)).map_err(|cause| setback(id, &path, cause))?;
        let checksum = words.pop();
        let entries = words.as_chunks().0.to_vec();
        if checksum != Some(self.directory_checksum(id, &entries)) {
            return Err(Setback::Unsound(id));
        }
        Ok(Shard { id, path, file, matrix, first_row: self.rows_of(id.index).start, entries })
    }

    pub(super) fn create(&self, id: ShardId) -> Result<NewShard<'_>> {
        // Not opened by `tempfile`, which would make it private: other accounts may share the folder.
        let file = tempfile::Builder::new().prefix(UNFINISHED).make_in(&self.folder, |path| File::create_new(path));
        Ok(NewShard {
            shelf: self,
            id,
            file: file.map_err(|cause| Error::io("write in", &self.folder, cause))?,
            end: AtomicU64::new(self.directory_bytes(id) as u64),
            entries: Mutex::new(vec![[0; 3]; self.rows_of(id.index).len()]),
        })
    }

    /// Cuts a file down to its directory, which still has its counts. Whatever then needs its tiles searches it again.
    pub(super) fn drop_tiles(&self, id: ShardId) {
        let file = File::options().write(true).open(self.path(id));
        // If this fails the file only wastes room.
        let _ = file.and_then(|file| file.set_len(self.directory_bytes(id) as u64));
    }

    pub(super) fn remove_unfinished(&self) {
        let Ok(entries) = self.folder.read_dir() else { return };
        for entry in entries.flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                // What cannot be removed now goes with the folder.
                let _ = std::fs::remove_file(entry.path());
            }
        }
    }
}

/// A file that is missing or cut short can be searched again. Any other failure to read it is an error.
fn setback(id: ShardId, path: &Path, cause: io::Error) -> Setback {
    match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => Setback::Unsound(id),
        _ => Setback::Failed(Error::io("read", path, cause)),
    }
}

/// An open work file whose directory is sound.
pub(super) struct Shard {
    id: ShardId,
    path: PathBuf,
    file: File,
    pub(super) matrix: Matrix,
    first_row: usize,
    entries: Vec<DirectoryEntry>,
}

impl Shard {
    pub(super) fn shelved(&self, row: usize) -> Shelved {
        let [offset, counts, _] = self.entries[row - self.first_row];
        Shelved { offset, count: counts as u32, reached: (counts >> 32) as u32 }
    }

    /// Reads the row's tile into `space` and checks it.
    pub(super) fn read<'a>(&self, row: usize, space: &'a mut [u8]) -> Result<Tile<'a>, Setback> {
        let shelved = self.shelved(row);
        if shelved.count == 0 {
            return Ok(Tile::EMPTY);
        }
        let bytes = &mut space[..shelved.length(self.matrix)];
        read_at(&self.file, shelved.offset, bytes).map_err(|cause| setback(self.id, &self.path, cause))?;
        let [_, _, checksum] = self.entries[row - self.first_row];
        if xxh3_64(bytes) != checksum {
            return Err(Setback::Unsound(self.id));
        }
        Ok(shelved.tile(self.matrix, bytes))
    }
}

/// A work file being written, from any thread.
pub(super) struct NewShard<'a> {
    shelf: &'a Shelf,
    id: ShardId,
    file: NamedTempFile,
    /// Where the next tile goes.
    end: AtomicU64,
    entries: Mutex<Vec<DirectoryEntry>>,
}

impl NewShard<'_> {
    fn write(&self, bytes: &[u8], offset: u64) -> Result<()> {
        write_at(self.file.as_file(), offset, bytes).map_err(|cause| Error::io("write", self.file.path(), cause))
    }

    /// Appends the row's tile. `count` and `reached` are as in [`Shelved`].
    pub(super) fn put(&self, row: usize, tile: Tile, count: u32, reached: u32) -> Result<()> {
        let offset = self.end.fetch_add(tile.bytes().len() as u64, Relaxed);
        let entry = [offset, u64::from(count) | u64::from(reached) << 32, xxh3_64(tile.bytes())];
        let place = row - self.shelf.rows_of(self.id.index).start;
        lock(&self.entries)[place] = entry;
        self.write(tile.bytes(), offset)
    }

    /// Writes the directory, and gives the file its name.
    pub(super) fn finish(self) -> Result<()> {
        let entries = std::mem::take(&mut *lock(&self.entries));
        let checksum = self.shelf.directory_checksum(self.id, &entries);
        let directory = [entries.as_flattened(), &[checksum]].concat();
        self.write(bytemuck::cast_slice(&directory), 0)?;
        let path = self.shelf.path(self.id);
        self.file.persist(&path).map(drop).map_err(|failure| Error::io("write", &path, failure.error))
    }
}
