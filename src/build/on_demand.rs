//! Opening a table, after building it if it is not there.

use std::{path::Path, sync::Arc};

use super::builder::Builder;
use crate::{
    Recipe, Result,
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

impl Builder {
    /// A missing table of up to so many bytes is built without being asked for.
    #[doc(hidden)]
    pub const LARGEST_UNASKED: u128 = 1_000_000_000;

    /// The table in `folder`, which is built unless a sound one is there. With no folder, or one that cannot be written, it is built in memory.
    pub(crate) fn in_folder_or_memory(
        &self,
        folder: Option<&Catalog>,
        name: &str,
        recipe: Recipe,
    ) -> Result<TableFile> {
        let Some(folder) = folder else { return self.build_in_memory(name, &recipe) };
        match self.build(&folder.entry(name, recipe.clone())?) {
            Err(error) if error.is_read_only() => self.build_in_memory(name, &recipe),
            built => Ok(built?.file),
        }
    }
}

fn file_of(entry: &Entry) -> Result<TableFile> {
    if entry.is_built() { entry.file() } else { Ok(Builder::new().build(entry)?.file) }
}
