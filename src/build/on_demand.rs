//! Opening a table, after building it if it is not there.

use std::{path::Path, sync::Arc};

use super::builder::Builder;
use crate::{
    Result,
    catalog::{AnyTable, Catalog, Entry, TableFile},
    puzzles::custom,
    space::states::Space,
    table::open::Table,
};

impl Catalog {
    /// Opens whatever [`resolve`](Self::resolve) finds, after building it on every core if it is not there. For threads, memory,
    /// progress, or to replace a damaged table, use a [`Builder`].
    pub fn get_or_build(&self, table: impl AsRef<Path>) -> Result<AnyTable> {
        file_of(&self.resolve(table)?)?.try_into()
    }

    /// The same for a [`Space`] of your own, whose table is called `name`. One with another identity gets another file.
    pub fn get_or_build_space<S: Space>(&self, name: &str, space: S) -> Result<Table<S>> {
        let space = Arc::new(space);
        let entry = self.entry(name, custom::recipe_of(space.clone()))?;
        custom::open(file_of(&entry)?.container, space)
    }
}

fn file_of(entry: &Entry) -> Result<TableFile> {
    if entry.is_built() { entry.file() } else { Ok(Builder::new().build(entry)?.file) }
}
