//! Files of states.

use std::{
    io::{self, Read},
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::input::{self, Puzzle};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyBytes};

use crate::{
    cube::Cube,
    errors::{Raised, Result, invalid},
    klotski::{self, CommonCode},
};

/// A Python function that is given a size and returns at most so many bytes.
struct Reader {
    read: Py<PyAny>,
    /// What it raised, to be raised again as it is: it may be a `KeyboardInterrupt`.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Reader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let chunk = self.read.bind(py).call1((out.len(),)).and_then(|chunk| Ok(chunk.cast_into::<PyBytes>()?));
            let chunk = chunk.map_err(|error| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("Python raised an exception")
            })?;
            chunk.as_bytes().read(out)
        })
    }
}

/// Yields each record's line with its state, or with the exception that says why it has none.
#[pyclass(module = "puzzlebase._native")]
pub struct Records {
    records: input::Records<Reader>,
    raised: Arc<Mutex<Option<PyErr>>>,
    puzzle: Puzzle,
    form: Option<String>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(read: Py<PyAny>, puzzle: &str, column: Option<String>, form: Option<String>) -> Result<Self> {
        let puzzle = match puzzle {
            "cube" => form.as_deref().map(str::parse::<puzzlebase::cube::Form>).transpose().map(|_| Puzzle::Cube)?,
            "klotski" => {
                form.as_deref().map(str::parse::<puzzlebase::klotski::Form>).transpose().map(|_| Puzzle::Klotski)?
            }
            _ => return Err(invalid(format!("the puzzle is \"cube\" or \"klotski\", not {puzzle:?}"))),
        };
        let raised = Arc::default();
        let mut records = input::Records::new(Reader { read, raised: Arc::clone(&raised) }, puzzle);
        if let Some(column) = column {
            records = records.column(column);
        }
        if let Some(form) = &form {
            records = records.form(form);
        }
        Ok(Self { records, raised, puzzle, form })
    }

    #[getter]
    fn skipped(&self) -> u64 {
        self.records.skipped()
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> Result<Option<(u64, Py<PyAny>)>> {
        py.check_signals()?;
        let record = self.records.next().transpose();
        if let Some(error) = self.raised.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(error.into());
        }
        let Some(record) = record? else { return Ok(None) };
        let form = self.form.as_deref().or(record.form());
        let state = record.text().map_err(Raised::from).and_then(|text| match self.puzzle {
            Puzzle::Cube => Ok(Cube::parse(text, form)?.into_py_any(py)?),
            _ => Ok(CommonCode(klotski::parse(text, form)?).into_py_any(py)?),
        });
        Ok(Some((record.line(), state.unwrap_or_else(|error| PyErr::from(error).into_value(py).into_any()))))
    }
}
