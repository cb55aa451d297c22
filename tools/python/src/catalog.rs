//! Finding, opening and building tables.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
};

use puzzlebase::{
    Progress,
    build::{Builder, Count, Growth},
    catalog::{self, Catalog},
    search,
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    errors::Result,
    table::Table,
    waiting::{interruptible, watched},
};

/// A table's name, recipe and place, built or not.
#[pyclass(frozen, module = "puzzlebase._native")]
pub struct Entry(pub catalog::Entry);

pub fn catalog(dir: Option<PathBuf>) -> Result<Catalog> {
    Ok(dir.map_or_else(Catalog::from_env, |dir| Ok(Catalog::new(dir)))?)
}

pub fn builder(memory: Option<u64>) -> Builder {
    memory.map_or_else(Builder::new, |bytes| Builder::new().memory(bytes))
}

#[pymethods]
impl Entry {
    #[staticmethod]
    fn resolve(table: PathBuf, dir: Option<PathBuf>) -> Result<Self> {
        Ok(Self(catalog(dir)?.resolve(table)?))
    }

    #[staticmethod]
    fn from_toml(default_name: &str, toml: &str, dir: Option<PathBuf>) -> Result<Self> {
        Ok(Self(catalog(dir)?.entry_from_toml(default_name, toml)?))
    }

    #[staticmethod]
    fn from_text(default_name: &str, text: &str, dir: Option<PathBuf>) -> Result<Self> {
        Ok(Self(catalog(dir)?.entry_from_text(default_name, text)?))
    }

    /// As `resolve`, but it also knows the whole cube.
    #[staticmethod]
    fn goal(name: PathBuf, dir: Option<PathBuf>) -> Result<Self> {
        Ok(Self(search::goal(&catalog(dir)?, name)?))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn recipe(&self) -> String {
        self.0.recipe().to_string()
    }

    #[getter]
    fn path(&self) -> &Path {
        self.0.path()
    }

    #[getter]
    fn is_twisty(&self) -> bool {
        self.0.recipe().definition().is_some()
    }

    fn open(&self, py: Python<'_>, verify: bool, unchecked: bool) -> Result<Table> {
        let file = self.0.file()?;
        if verify {
            let file = file.clone();
            interruptible(py, move |_| file.verify())?;
        }
        Table::new(if unchecked { file.unchecked() } else { file })
    }

    /// A `puzzlebase.Estimate`, which is defined in Python.
    fn estimate<'py>(&self, py: Python<'py>, memory: Option<u64>) -> Result<Bound<'py, PyAny>> {
        let entry = self.0.clone();
        let estimate = interruptible(py, move |control| builder(memory).control(control).estimate(&entry))?;
        let fields = (estimate.states, estimate.bytes, estimate.memory, estimate.work_bytes, estimate.seconds);
        let keywords = PyDict::new(py);
        keywords.set_item("states_are_exact", estimate.states_are_exact)?;
        keywords.set_item("least_bytes", estimate.least_bytes)?;
        Ok(py.import("puzzlebase._results")?.call_method("Estimate", fields, Some(&keywords))?)
    }

    fn build(
        &self,
        py: Python<'_>,
        threads: usize,
        force: bool,
        memory: Option<u64>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> Result<Table> {
        // The builder's threads only leave a note; the caller's thread reads it and calls Python.
        let note = Arc::new(Mutex::new(None));
        let written = Arc::clone(&note);
        let builder = builder(memory).threads(threads).force(force);
        let write_note = move |now: Progress| {
            *written.lock().unwrap_or_else(PoisonError::into_inner) = Some((now.stage.to_owned(), now.done, now.total));
        };
        let entry = self.0.clone();
        let report = || {
            let latest = note.lock().unwrap_or_else(PoisonError::into_inner).take();
            if let (Some(progress), Some(latest)) = (progress, latest) {
                progress.call1(latest)?;
            }
            Ok(())
        };
        let built = watched(py, move |control| builder.control(control.progress(write_note)).build(&entry), report)?;
        Table::new(built.file)
    }

    /// `each_depth` is called with each distance and its number of states.
    fn count(
        &self,
        py: Python<'_>,
        threads: usize,
        memory: Option<u64>,
        max_depth: Option<usize>,
        furthest: usize,
        each_depth: &Bound<'_, PyAny>,
    ) -> Result<GrowthFields> {
        let (sender, receiver) = mpsc::channel();
        let builder = builder(memory).threads(threads);
        let entry = self.0.clone();
        let count = move |control| {
            let tell = |depth, states| sender.send((depth, states)).unwrap_or_default();
            builder.control(control).count(&entry, &Count { max_depth, furthest }, tell)
        };
        let report = || receiver.try_iter().try_for_each(|counted| each_depth.call1(counted).map(drop));
        watched(py, count, report).map(growth_fields)
    }
}

/// Those of a `puzzlebase.Growth`, which is defined in Python.
pub type GrowthFields = (Vec<u64>, bool, Vec<String>);

pub fn growth_fields(growth: Growth) -> GrowthFields {
    (growth.histogram, growth.complete, growth.furthest)
}

/// The name of every preset.
#[pyfunction]
pub fn presets() -> Vec<String> {
    catalog::presets()
}
