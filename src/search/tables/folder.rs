//! Keeps the tables that searches have made for themselves from filling their folder.
//!
//! Each has an empty *mark* beside it, whose time is that of its last use. A table without a mark is a user's own.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{job::context::beside, sort};

const MARK: &str = ".used";

// A folder may be read-only or shared, and no answer depends on any of this. So nothing here fails.

/// Notes that a search has made this table for itself.
pub(super) fn mark_made(table: &Path) {
    drop(File::create(beside(table, MARK)));
}

/// Notes a use of this table, if a search made it.
pub(super) fn mark_used(table: &Path) {
    drop(File::options().write(true).open(beside(table, MARK)).and_then(|mark| mark.set_modified(SystemTime::now())));
}

struct Marked {
    table: PathBuf,
    bytes: u64,
    last_use: SystemTime,
}

/// Removes the marked tables that were used longest ago, until the rest take at most `most_bytes`. Those `in_use` stay.
pub(super) fn trim(folder: &Path, most_bytes: u64, in_use: &[&Path]) {
    let marked = |mark: fs::DirEntry| {
        let table = folder.join(mark.file_name().to_str()?.strip_suffix(MARK)?);
        let bytes = fs::metadata(&table).ok()?.len();
        let is_table = table.extension()? == crate::store::EXTENSION;
        is_table.then_some(Marked { table, bytes, last_use: mark.metadata().ok()?.modified().ok()? })
    };
    let mut tables: Vec<Marked> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(marked).collect();
    sort::by_key(&mut tables, |marked| marked.last_use);
    let mut total: u64 = tables.iter().map(|marked| marked.bytes).sum();
    for Marked { table, bytes, .. } in tables {
        if total > most_bytes && !in_use.contains(&table.as_path()) && fs::remove_file(&table).is_ok() {
            total -= bytes;
            for suffix in [MARK, ".lock"] {
                drop(fs::remove_file(beside(&table, suffix)));
            }
        }
    }
}

#[test]
fn the_least_recently_used_go_first_and_a_users_own_never() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["own", "in-use", "used-again", "old", "new"];
    let [own, in_use, used_again, old, new] = names.map(|name| folder.path().join(format!("part-{name}.pzb")));
    fs::write(&own, [0; 1000]).unwrap();
    for (age, table) in [&in_use, &used_again, &old, &new].into_iter().enumerate() {
        fs::write(table, [0; 10]).unwrap();
        mark_made(table);
        let time = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000 + 10 * age as u64);
        File::options().write(true).open(beside(table, MARK)).unwrap().set_modified(time).unwrap();
    }
    mark_used(&used_again);
    mark_used(&own);
    let left = || [&own, &in_use, &used_again, &old, &new].map(|table| table.exists());

    trim(folder.path(), 40, &[&in_use]);
    assert_eq!(left(), [true; 5]);
    trim(folder.path(), 39, &[&in_use]);
    assert_eq!(left(), [true, true, true, false, true]);
    trim(folder.path(), 0, &[&in_use]);
    assert_eq!(left(), [true, true, false, false, false]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
