//! The library's error type.

use std::{fmt::Display, io, path::Path};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Its text names the cause and, where there is one, the remedy.
///
/// The text names no command, flag or call. A front end adds its own from [`remedy`](Self::remedy).
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

// Boxed so that a lookup's `Result` fits in registers.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Details {
    kind: ErrorKind,
    message: String,
    remedy: Option<Remedy>,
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

/// What would put an [`Error`] right, as data, so that a front end can say how that is done in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Build a table.
    Build {
        /// Its name.
        table: String,
    },
    /// Build tables again by force, in place of their files.
    Rebuild {
        /// Their names.
        tables: Vec<String>,
    },
    /// Check a table's entries against their neighbours.
    VerifyDeep {
        /// Its name.
        table: String,
    },
    /// Search for solutions, which needs no table of the whole goal.
    Search,
    /// Solve boards of sliding tiles, which needs no table of the whole board.
    SolveTiles,
    /// Count only the first distances.
    LimitDepth,
    /// Convert the file to its plain form.
    Unpack,
    /// Look at the names of the presets.
    ListPresets,
    /// Look at the names of the traditional Klotski layouts.
    ListLayouts,
    /// Give the build a lower cap on memory, so that it uses the disk.
    LowerMemory,
    /// Ask for fewer threads.
    FewerThreads,
    /// Say which column or key holds the states.
    NameColumn,
    /// Say how wide the board is.
    NameWidth,
    /// Say which form the state is written in.
    NameForm {
        /// The names of the likely forms.
        forms: &'static [&'static str],
    },
}

impl Error {
    /// An error of this kind with this text.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), remedy: None, source: None }))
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
        Self(Box::new(Details { kind: ErrorKind::Io, message, remedy: None, source: Some(source) }))
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The remedy that the text gives, where a front end may have a command or an option for it.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
    }

    /// The same error, with `place` and a colon before its text: `row 7: ...`.
    #[must_use]
    #[doc(hidden)]
    pub fn prefixed(self, place: impl Display) -> Self {
        self.reworded(|text| format!("{place}: {text}"))
    }

    /// For a search that has been misled by one of these tables.
    pub(crate) fn false_distances(names: &[impl AsRef<str>]) -> Self {
        let tables: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let them = if tables.len() == 1 { "it" } else { "them" };
        let message = format!("{} holds false distances; build {them} again, by force", tables.join(" or "));
        Self::new(ErrorKind::Damaged, message).with_remedy(Remedy::Rebuild { tables })
    }

    /// Whether another host replaced a file that was open here (`ESTALE`), so that opening it again may help.
    pub(crate) fn is_stale(&self) -> bool {
        self.0.source.as_ref().is_some_and(|cause| cause.kind() == io::ErrorKind::StaleNetworkFileHandle)
    }

    /// Whether a file or folder may not be written.
    #[cfg(feature = "build")]
    pub(crate) fn is_read_only(&self) -> bool {
        use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
        self.0.source.as_ref().is_some_and(|cause| matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem))
    }

    /// The same error in other words.
    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    /// Adds the data of the remedy that the text ends with.
    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    /// A copy, for a failure that several threads must hear of.
    #[cfg(any(feature = "build", feature = "compress"))]
    pub(crate) fn duplicate(&self) -> Self {
        let Details { kind, message, remedy, source } = &*self.0;
        let copy = |cause: &io::Error| cause.raw_os_error().map_or(cause.kind().into(), io::Error::from_raw_os_error);
        let (message, remedy, source) = (message.clone(), remedy.clone(), source.as_ref().map(copy));
        Self(Box::new(Details { kind: *kind, message, remedy, source }))
    }
}
