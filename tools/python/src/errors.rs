//! The library's errors as Python exceptions.

use puzzlebase::{Error, ErrorKind};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Raised>;

/// An exception that `?` makes from the library's errors and from Python's.
pub struct Raised(PyErr);

pub fn invalid(message: impl Into<String>) -> Raised {
    Error::new(ErrorKind::InvalidInput, message).into()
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
                py.import("puzzlebase._errors").and_then(|errors| errors.call_method1(class, (error.to_string(),)));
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
