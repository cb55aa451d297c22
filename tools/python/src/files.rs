//! Files of states.

use std::{
    io::{self, Read},
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::{
    catalog::{AnyTable, Puzzle},
    input,
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyBytes};

use crate::{
    cube::Cube,
    errors::{Raised, Result, invalid},
    klotski::{self, CommonCode},
    table::Table,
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

/// Whose states a file holds.
enum Subject {
    Cube,
    Klotski,
    Tiles,
    Defined(Box<AnyTable>),
}

impl Subject {
    /// From a puzzle's name, or from one of its tables.
    fn new(puzzle: &Bound<'_, PyAny>) -> Result<Self> {
        if let Ok(table) = puzzle.cast::<Table>().map(Bound::get) {
            return Ok(match table.puzzle() {
                Puzzle::Cube => Self::Cube,
                Puzzle::Klotski => Self::Klotski,
                _ => Self::Defined(Box::new(table.twisty()?.clone())),
            });
        }
        match puzzle.extract::<&str>()? {
            "cube" => Ok(Self::Cube),
            "klotski" => Ok(Self::Klotski),
            "tiles" => Ok(Self::Tiles),
            name => Err(invalid(format!("the puzzle is \"cube\", \"klotski\", \"tiles\" or a Table, not {name:?}"))),
        }
    }

    fn puzzle(&self) -> Puzzle {
        match self {
            Self::Cube => Puzzle::Cube,
            Self::Klotski => Puzzle::Klotski,
            Self::Tiles => Puzzle::Tiles,
            Self::Defined(table) => table.puzzle(),
        }
    }

    fn check_form(&self, form: &str) -> puzzlebase::Result<()> {
        match self {
            Self::Cube => form.parse::<puzzlebase::cube::Form>().map(drop),
            Self::Klotski => form.parse::<puzzlebase::klotski::Form>().map(drop),
            Self::Tiles => puzzlebase::tiles::Board::check_form(form),
            Self::Defined(table) => table.check_form(form),
        }
    }

    fn state(&self, py: Python<'_>, text: &str, form: Option<&str>) -> Result<Py<PyAny>> {
        Ok(match self {
            Self::Cube => Cube::parse(text, form)?.into_py_any(py),
            Self::Klotski => CommonCode(klotski::parse(text, form)?).into_py_any(py),
            Self::Tiles => puzzlebase::tiles::Board::parse(text, None)?.to_string().into_py_any(py),
            Self::Defined(table) => table.parse(text, form).map(|_| text)?.into_py_any(py),
        }?)
    }
}

/// Yields each record's line with its state, or with the exception that says why it has none.
#[pyclass(module = "puzzlebase._native")]
pub struct Records {
    records: input::Records<Reader>,
    raised: Arc<Mutex<Option<PyErr>>>,
    subject: Subject,
    form: Option<String>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(read: Py<PyAny>, puzzle: &Bound<'_, PyAny>, column: Option<String>, form: Option<String>) -> Result<Self> {
        let subject = Subject::new(puzzle)?;
        let raised = Arc::default();
        let mut records = input::Records::new(Reader { read, raised: Arc::clone(&raised) }, subject.puzzle());
        if let Subject::Defined(table) = &subject
            && let Some(definition) = table.recipe().definition()
        {
            records = records.definition(definition.clone());
        }
        if let Some(column) = column {
            records = records.column(column);
        }
        if let Some(form) = &form {
            subject.check_form(form)?;
            records = records.form(form);
        }
        Ok(Self { records, raised, subject, form })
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
        let state = record.text().map_err(Raised::from).and_then(|text| self.subject.state(py, text, form));
        Ok(Some((record.line(), state.unwrap_or_else(|error| PyErr::from(error).into_value(py).into_any()))))
    }
}
