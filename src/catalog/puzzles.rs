//! The one place that lists the puzzles.

use std::{fmt, path::Path, str::FromStr};

use super::{Info, TableFile};
use crate::{Error, ErrorKind, Result, keys::Keys, store::check_name};

/// The recipe of a table of any puzzle. Its text is canonical TOML, without a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Recipe {}

/// The `name` key and the recipe in `toml`.
pub(super) fn parse(toml: &str) -> Result<(Option<String>, Recipe)> {
    let keys = Keys::parse(toml)?;
    let name = keys.get("name").map(|value| {
        let name = value.text()?;
        check_name(name).map(|()| name.to_owned()).map_err(|rule| value.fault(rule))
    });
    let _ = name.transpose()?;
    Err(Error::new(ErrorKind::InvalidRecipe, "the key `puzzle` is missing"))
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(toml: &str) -> Result<Self> {
        parse(toml).map(|(_, recipe)| recipe)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

pub(super) fn preset_names() -> Vec<String> {
    Vec::new()
}

/// A preset's recipe, and its own name where `name` is an alias.
pub(super) fn preset(_name: &str) -> Option<(String, Recipe)> {
    None
}

/// An open table of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Table {}

impl Table {
    /// Maps a table file. See [`TableFile`] for the other ways to open one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        TableFile::open(path)?.try_into()
    }

    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        match *self {}
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        match *self {}
    }

    /// Also checks the entries against their neighbours.
    pub fn verify_deep(&self) -> Result<()> {
        match *self {}
    }
}

impl TryFrom<TableFile> for Table {
    type Error = Error;

    fn try_from(file: TableFile) -> Result<Self> {
        match file.recipe()? {}
    }
}
