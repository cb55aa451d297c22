//! What can be wrong with a table file, and the words for it.

use std::{fmt::Display, ops::Range, path::Path};

use super::{
    names::{check_name, name_in},
    size::Size,
};
use crate::{Error, ErrorKind, Remedy};

/// Why some bytes are not a table file, before it is known which file they came from.
#[derive(Debug)]
pub(super) enum Fault {
    Foreign,
    Newer(String),
    Damaged(String),
}

impl Fault {
    pub(super) fn damaged(why: impl Into<String>) -> Self {
        Self::Damaged(why.into())
    }

    pub(super) fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Foreign => damaged(path, None, "it does not start as a puzzlebase table does"),
            Self::Newer(what) => newer(path, what),
            Self::Damaged(why) => damaged(path, None, why),
        }
    }
}

pub(super) fn mismatch(range: Range<usize>) -> String {
    format!("bytes {} to {} fail their checksum", range.start, range.end)
}

pub(super) fn packed(path: &Path) -> Error {
    let remedy = "turn on the `compress` feature, or unpack it";
    Error::new(ErrorKind::Unsupported, format!("{} is packed with zstd; {remedy}", path.display()))
        .with_remedy(Remedy::Unpack)
}

pub(super) fn too_large(path: &Path, len: u64) -> Error {
    let path = path.display();
    let size = Size(len.into());
    Error::new(ErrorKind::TooLarge, format!("{path} needs {size} of memory, more than is free; map its plain form"))
}

pub(super) fn newer(path: &Path, what: impl Display) -> Error {
    let message = format!("{} comes from a newer release: it uses {what}; upgrade puzzlebase", path.display());
    Error::new(ErrorKind::Unsupported, message)
}

/// The error for a file that is not sound, with the way to replace it.
pub(crate) fn damaged(path: &Path, name: Option<&str>, why: impl Display) -> Error {
    let error =
        |remedy: &str| Error::new(ErrorKind::Damaged, format!("{} is damaged: {why}; {remedy}", path.display()));
    let is_in_table_folder = name_in(path).is_some();
    let valid_name = name.or(name_in(path)).filter(|name| check_name(name).is_ok());
    match valid_name.map(str::to_owned) {
        Some(table) if is_in_table_folder => error("build it again, from its recipe if it is your own")
            .with_remedy(Remedy::Rebuild { tables: vec![table] }),
        Some(table) => error(&format!("copy it again, or build {table} anew")).with_remedy(Remedy::Build { table }),
        None => error("copy it again, or build the table anew"),
    }
}
