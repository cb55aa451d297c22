//! One table's name, recipe and place.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::file::TableFile;
use crate::{
    Error, ErrorKind, Remedy, Result,
    recipe::handle::Recipe,
    store::{EXTENSION, name_in},
};

/// A table, built or not.
#[derive(Clone, Debug)]
pub struct Entry {
    name: String,
    recipe: Recipe,
    path: PathBuf,
}

/// `name` without the characters that some file systems refuse.
pub(super) fn file_stem(name: &str) -> String {
    name.replace(['*', '?', '"', '<', '>', '|'], "_")
}

impl Entry {
    /// The file's name holds a hash of the recipe, so an edited recipe never finds the old table.
    pub(super) fn in_folder(folder: &Path, name: &str, recipe: Recipe) -> Self {
        let hash = xxh3_64(recipe.to_string().as_bytes());
        let path = folder.join(format!("{}-{hash:016x}.{EXTENSION}", file_stem(name)));
        Self { name: name.to_owned(), recipe, path }
    }

    pub(super) fn of_file(path: &Path) -> Result<Self> {
        let read = |file: TableFile| {
            Ok(Self { name: file.info().name().to_owned(), recipe: file.recipe()?, path: path.to_owned() })
        };
        TableFile::open(path).and_then(read).or_else(|error| Self::of_unreadable(path, error))
    }

    /// The recipe is at the end of a file, and is the first thing that a cut loses. The hash in the
    /// file's name still tells a preset's.
    fn of_unreadable(path: &Path, error: Error) -> Result<Self> {
        let is_replaceable = matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unsupported);
        let Some(name) = name_in(path).filter(|_| is_replaceable) else { return Err(error) };
        let entry = Recipe::preset(name).map(|recipe| Self::in_folder(Path::new(""), name, recipe));
        match entry.filter(|entry| path.ends_with(&entry.path)) {
            Some(entry) => Ok(Self { path: path.to_owned(), ..entry }),
            // Without the remedy of building it by its name, which would only lead here again.
            None => Err(Error::new(error.kind(), format!("{error} (the file no longer tells its recipe)"))),
        }
    }

    /// The table's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the table holds.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Where its file is, or will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is a file at [`path`](Self::path), sound or not.
    pub fn is_built(&self) -> bool {
        self.path.is_file()
    }

    /// Opens the file, and checks that it was built from this recipe. Reads no payload.
    pub fn file(&self) -> Result<TableFile> {
        if !self.is_built() && self.path.try_exists().is_ok_and(|exists| !exists) {
            #[cfg(feature = "build")]
            self.check_size()?;
            let name = &self.name;
            let folder = self.path.parent().unwrap_or(&self.path).display();
            let message = format!("{name} has not been built in {folder}; build it first");
            return Err(Error::new(ErrorKind::NotBuilt, message).with_remedy(Remedy::Build { table: name.clone() }));
        }
        let file = TableFile::open(&self.path)?;
        if file.info().recipe() != self.recipe.to_string() {
            return Err(crate::store::damaged(&self.path, Some(&self.name), "it holds the table of another recipe"));
        }
        Ok(TableFile::of_recipe(file.container, &self.recipe))
    }

    /// Refuses a table that could never be built, so that nobody is told to build it. It does not take long to find out.
    #[cfg(feature = "build")]
    fn check_size(&self) -> Result<()> {
        let control = crate::Control::new().time_limit(std::time::Duration::from_secs(1));
        match self.recipe.in_family().plan(&control) {
            Ok(planned) => planned.estimate(u64::MAX).check_size(&self.name),
            Err(error) if error.kind() == ErrorKind::TooLarge => Err(error),
            Err(_) => Ok(()),
        }
    }

    /// Opens the table, as an [`AnyTable`](super::AnyTable) or as one puzzle's own table type.
    pub fn open<T: TryFrom<TableFile, Error = Error>>(&self) -> Result<T> {
        self.file()?.try_into()
    }

    /// As [`open`](Self::open), after checking every byte of the file.
    pub fn open_checked<T: TryFrom<TableFile, Error = Error>>(&self) -> Result<T> {
        let file = self.file()?;
        file.verify()?;
        file.try_into()
    }
}
