//! Where the tables of a search come from, and how much memory they may take.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::folder;
use crate::{
    Error, ErrorKind, Result,
    build::Builder,
    catalog::{Catalog, Entry, Recipe, TableFile},
    control::{Control, Report, Stage},
};

/// Unless told otherwise, tables take half of the free memory, and at most this.
const DEFAULT_MEMORY: u64 = 4 << 30;
/// What the program and a builder take besides tables.
pub(super) const OVERHEAD: u64 = 32 << 20;
/// The least cap on memory that leaves room for any table.
const LEAST_MEMORY: u64 = 48 << 20;
/// The derived tables in a folder may take this much, or twice the cap on memory if that is more.
const FOLDER_BYTES: u64 = 2 * DEFAULT_MEMORY;

/// Where a search keeps the tables that it makes, and how much memory they may take.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Tables {
    catalog: Option<Catalog>,
    memory: Option<u64>,
    shares: u64,
    /// The bytes of the tables in use, over all shares.
    in_use: Arc<AtomicU64>,
}

impl Tables {
    /// They are kept in the `catalog`, where later searches find them, or else in memory for as long as the search lives.
    ///
    /// `memory` caps the tables in use and their building together. The default is half of what is free, up to 4 GiB.
    pub(in crate::search) fn new(catalog: Option<Catalog>, memory: Option<u64>) -> Result<Self> {
        if memory.is_some_and(|memory| memory < LEAST_MEMORY) {
            let message = format!("a search needs at least {} MiB of memory; allow it more", LEAST_MEMORY >> 20);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self { catalog, memory, shares: 1, in_use: Arc::default() })
    }

    pub(in crate::search) fn shared_by(self, searches: usize) -> Self {
        Self { shares: self.shares * searches.max(1) as u64, ..self }
    }

    /// What one share may take now.
    pub(in crate::search) fn room(&self) -> Room {
        self.room_beside(self.in_use.load(Relaxed))
    }

    /// The same while the other shares take so many bytes.
    fn room_beside(&self, others: u64) -> Room {
        let free = Builder::new().allowed_memory();
        let memory = self.memory.map_or(DEFAULT_MEMORY.min(free / 2), |memory| memory.min(free));
        let total = memory.saturating_sub(OVERHEAD);
        let share = total / self.shares;
        let left = total.saturating_sub(others);
        Room {
            share,
            // Most shares take far less than they may, so any can have half of what is left.
            for_new: share.max(left / 2).min(left),
            for_built: if self.memory.is_some() { left } else { free },
        }
    }

    pub(super) fn claim(&self) -> Claim {
        Claim { tables: self.clone(), bytes: 0 }
    }

    pub(super) fn catalog(&self) -> Catalog {
        self.catalog.clone().unwrap_or_else(|| Catalog::new(""))
    }

    /// The place of a table that the search makes for itself.
    pub(super) fn entry(&self, name: &str, recipe: Recipe) -> Result<Entry> {
        self.catalog().entry(name, recipe)
    }

    pub(super) fn has_built(&self, entry: &Entry) -> bool {
        self.catalog.is_some() && entry.is_built()
    }

    /// The entry's file, if the folder has one. A damaged one is as good as none, and is replaced.
    pub(super) fn kept(&self, entry: &Entry) -> Result<Option<TableFile>> {
        let Some(catalog) = self.catalog.as_ref().filter(|_| entry.is_built()) else { return Ok(None) };
        folder::mark_used(entry.path());
        match entry.file().and_then(|file| file.verify().map(|()| file)) {
            Err(error) if error.kind() == ErrorKind::Damaged && entry.path().starts_with(catalog.dir()) => Ok(None),
            // Another search has just removed it.
            Err(_) if !entry.is_built() => Ok(None),
            file => file.map(Some),
        }
    }

    /// Builds a table in the folder, or in memory if there is none that can be written. One that `is_derived` from the
    /// user's goal may be removed again.
    pub(super) fn build(&self, builder: &Builder, entry: &Entry, is_derived: bool) -> Result<TableFile> {
        if self.catalog.is_some() {
            match builder.build(entry) {
                Ok(built) => {
                    if is_derived && !built.kept {
                        folder::mark_made(entry.path());
                    }
                    return Ok(built.file);
                }
                Err(error) if error.is_read_only() => {}
                Err(error) => return Err(error),
            }
        }
        builder.build_in_memory(entry.name(), entry.recipe())
    }

    /// Removes old derived tables, if the folder has too many.
    pub(super) fn trim_folder(&self, in_use: &[&Path]) {
        if let Some(catalog) = &self.catalog {
            folder::trim(catalog.dir(), FOLDER_BYTES.max(2 * self.memory.unwrap_or(0).min(u64::MAX / 2)), in_use);
        }
    }
}

/// The bytes that the tables of one share may take.
pub(in crate::search) struct Room {
    /// An equal share.
    pub(in crate::search) share: u64,
    /// Tables that it has to build, with the building.
    pub(super) for_new: u64,
    /// Tables that are built already. Only a cap that the user set keeps a search from one that the machine has room for.
    pub(super) for_built: u64,
}

/// The memory that the tables of one share take, which the others then do without.
pub(super) struct Claim {
    tables: Tables,
    bytes: u64,
}

impl Claim {
    /// What this share may take, its own tables included.
    pub(super) fn room(&self) -> Room {
        self.tables.room_beside(self.tables.in_use.load(Relaxed) - self.bytes)
    }

    pub(super) fn set(&mut self, bytes: u64) {
        self.tables.in_use.fetch_add(bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes)), Relaxed);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// `builder`, within `room` bytes. It stops when the search must.
pub(super) fn confined(builder: &Builder, room: u64, control: &Control) -> Builder {
    // The depths of a build would pass for those of the search.
    let control = control.restated(|report| Report { stage: Stage::Other("building"), ..report });
    builder.clone().memory(room + OVERHEAD).control(control)
}

/// A table that is too large, or in which every state is a goal, is one that the search does without.
pub(super) fn unless_unfit<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::InvalidRecipe) => Ok(None),
        result => result.map(Some),
    }
}
