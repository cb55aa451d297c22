//! The search for any goal. `puzzlebase.Search` writes its requests and reads its outcomes, both as JSON.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::{
    search::{Request, Search},
    with_threads,
};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    catalog::{Entry, catalog},
    errors::{Result, invalid},
    waiting::interruptible,
};

/// The error names the keyword at fault.
fn read_request(text: &str) -> Result<Request> {
    let why = match serde_json::from_str(text) {
        Ok(request) => return Ok(request),
        Err(why) => why,
    };
    let keywords: Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
    for (name, value) in &keywords {
        if let Err(why) = serde_json::from_value::<Request>(json!({name: value})) {
            return Err(invalid(format!("`{name}`: {why}")));
        }
    }
    Err(invalid(format!("the options are not valid: {why}")))
}

/// A goal, or several in a row, with its tables.
#[pyclass(frozen, module = "puzzlebase._native")]
pub struct Searcher(Arc<Mutex<Search>>);

#[pymethods]
impl Searcher {
    #[new]
    fn new(py: Python<'_>, goals: Vec<Py<Entry>>, dir: Option<PathBuf>, request: &str) -> Result<Self> {
        let request = read_request(request)?;
        let folder = catalog(dir)?;
        let goals: Vec<_> = goals.iter().map(|goal| goal.get().0.clone()).collect();
        let search = interruptible(py, move |_| Search::new(&goals, Some(folder), &request))?;
        Ok(Self(Arc::new(Mutex::new(search))))
    }

    fn run(&self, py: Python<'_>, state: String, request: &str, threads: Option<usize>) -> Result<String> {
        let request = read_request(request)?;
        let search = Arc::clone(&self.0);
        interruptible(py, move |control| {
            let run = || search.lock().unwrap_or_else(PoisonError::into_inner).run(&state, &request, &control);
            // A search that is over at once should not wait for threads to start.
            let outcome = match threads {
                Some(threads) => with_threads(threads, run)?,
                None => run()?,
            };
            Ok(serde_json::to_string(&outcome).expect("an outcome is plain data"))
        })
    }
}
