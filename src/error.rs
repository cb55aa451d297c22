//! The library's error type.

use std::{io, path::Path};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Its text names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

// Boxed so that a lookup's `Result` fits in registers.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Details {
    kind: ErrorKind,
    message: String,
    source: Option<io::Error>,
}

/// What a program can tell apart among [`Error`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A state, a move or an argument is not valid.
    InvalidInput,
    /// A recipe is not valid.
    InvalidRecipe,
    /// No preset or file has that name.
    UnknownTable,
    /// The table is known but has not been built.
    NotBuilt,
    /// The table is sound but cannot do what was asked of it.
    WrongTable,
    /// A file is cut short, fails a checksum or contradicts itself.
    Damaged,
    /// A file needs a newer release, or a feature that was compiled out.
    Unsupported,
    /// The work needs more memory or disk than there is.
    TooLarge,
    /// The caller asked to stop.
    Cancelled,
    /// The operating system refused.
    Io,
}

impl Error {
    /// An error of this kind with this text.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), source: None }))
    }

    /// A failure to `action` ("read", "write") the file or folder at `path`.
    pub fn io(action: &str, path: &Path, source: io::Error) -> Self {
        use io::ErrorKind::*;
        let remedy = match source.kind() {
            StorageFull | QuotaExceeded => "; free some space or choose another folder",
            PermissionDenied | ReadOnlyFilesystem => "; change its permissions or choose another folder",
            FileTooLarge => "; raise the file size limit or choose another file system",
            NotFound | NotADirectory | IsADirectory => "; check the path",
            _ => "",
        };
        let message = format!("cannot {action} {}: {source}{remedy}", path.display());
        Self(Box::new(Details { kind: ErrorKind::Io, message, source: Some(source) }))
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}
