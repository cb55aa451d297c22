//! The solver of sliding tiles. `puzzlebase.TileSolver` reads its outcomes, as JSON.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::{
    solve::TileSolver,
    tiles::{Board, Request},
    with_threads,
};
use pyo3::prelude::*;

use crate::{catalog::catalog, errors::Result, waiting::interruptible};

/// A solver with its tables, and what it aims at.
#[pyclass(frozen, module = "puzzlebase._native")]
pub struct TileSearcher {
    solver: Arc<Mutex<TileSolver>>,
    request: Request,
}

#[pymethods]
impl TileSearcher {
    #[new]
    fn new(goal: String, metric: &str, dir: Option<PathBuf>) -> Result<Self> {
        let request = Request { goal: Some(goal), metric: metric.parse()?, ..Request::default() };
        Ok(Self { solver: Arc::new(Mutex::new(TileSolver::new(Some(catalog(dir)?)))), request })
    }

    fn solve(
        &self,
        py: Python<'_>,
        board: &str,
        width: Option<usize>,
        fast: bool,
        time_limit: Option<f64>,
        threads: usize,
    ) -> Result<String> {
        let board = Board::parse(board, width)?;
        let request = Request { fast, time_limit, ..self.request.clone() };
        let solver = Arc::clone(&self.solver);
        interruptible(py, move |control| {
            let solve = || solver.lock().unwrap_or_else(PoisonError::into_inner).solve(&board, &request, &control);
            Ok(serde_json::to_string(&with_threads(threads, solve)?).expect("an outcome is plain data"))
        })
    }
}
