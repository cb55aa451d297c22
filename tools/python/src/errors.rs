//! The library's errors as Python exceptions.

use puzzlebase::{Error, ErrorKind, Remedy};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Raised>;

/// An exception that `?` makes from the library's errors and from Python's.
pub struct Raised(PyErr);

pub fn invalid(message: impl Into<String>) -> Raised {
    Error::new(ErrorKind::InvalidInput, message).into()
}

/// The text of `error`, with the call or the argument that carries out its remedy.
fn explain(error: &Error) -> String {
    // A table's name has no backslash and no control character.
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
    let advice = match error.remedy() {
        Some(Remedy::Build { table }) => format!("call `puzzlebase.build({})`", quoted(table)),
        Some(Remedy::Rebuild { tables }) => {
            let calls = tables.iter().map(|table| format!("`puzzlebase.build({}, force=True)`", quoted(table)));
            format!("call {}", calls.collect::<Vec<_>>().join(" and "))
        }
        Some(Remedy::VerifyDeep { .. }) => "call its `verify(deep=True)`".into(),
        Some(Remedy::Search) => "call `puzzlebase.search`".into(),
        Some(Remedy::SolveTiles) => "use `puzzlebase.TileSolver`".into(),
        Some(Remedy::NameWidth) => "pass `width=`".into(),
        Some(Remedy::LimitDepth) => "pass `max_depth=`".into(),
        Some(Remedy::ListPresets) => "call `puzzlebase.presets()`".into(),
        Some(Remedy::LowerMemory) => "pass `memory=`".into(),
        Some(Remedy::FewerThreads) => "pass `threads=`".into(),
        Some(Remedy::NameColumn) => "pass `column=`".into(),
        Some(Remedy::NameForm { forms }) => {
            let arguments: Vec<_> = forms.iter().map(|form| format!("`form={}`", quoted(form))).collect();
            format!("pass {} to `CommonCode` or `read_states`", arguments.join(" or "))
        }
        _ => return error.to_string(),
    };
    format!("{error} ({advice})")
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let class = match error.kind() {
            ErrorKind::InvalidInput => "InvalidInputError",
            ErrorKind::InvalidRecipe => "InvalidRecipeError",
            ErrorKind::UnknownTable => "UnknownTableError",
            ErrorKind::NotBuilt => "NotBuiltError",
            ErrorKind::WrongTable => "WrongTableError",
            ErrorKind::Damaged => "DamagedError",
            ErrorKind::Unsupported => "UnsupportedError",
            ErrorKind::TooLarge => "TooLargeError",
            ErrorKind::Io => "FileError",
            _ => "Error",
        };
        Self(Python::attach(|py| {
            let exception =
                py.import("puzzlebase._errors").and_then(|errors| errors.call_method1(class, (explain(&error),)));
            exception.map_or_else(|failure| failure, PyErr::from_value)
        }))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

impl Raised {
    /// The same kind of exception, saying which of many states it is about.
    pub fn in_row(self, py: Python<'_>, row: usize) -> Self {
        Self(PyErr::from_type(self.0.get_type(py), format!("row {row}: {}", self.0.value(py))))
    }
}
