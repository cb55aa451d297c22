//! Scores, scrambles, cases and levels. `puzzlebase._play` gives them their arguments and their results.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::{
    catalog::Sample,
    play::{self, CaseRequest, LevelRequest, ScoreRequest, Scorer, ScrambleRequest, Scrambles},
};
use pyo3::prelude::*;

use crate::{
    catalog::{Entry, catalog},
    errors::Result,
    ranges::run_of,
    waiting::interruptible,
};

/// A scorer with its tables.
#[pyclass(frozen, module = "puzzlebase._native")]
pub struct Judge(Arc<Mutex<Scorer>>);

#[pymethods]
impl Judge {
    #[new]
    fn new(py: Python<'_>, goal: &Entry, dir: Option<PathBuf>) -> Result<Self> {
        let (goal, folder) = (goal.0.clone(), catalog(dir)?);
        let scorer = interruptible(py, move |control| Scorer::new(&goal, Some(folder), &control))?;
        Ok(Self(Arc::new(Mutex::new(scorer))))
    }

    /// The score, as JSON.
    fn score(
        &self,
        py: Python<'_>,
        state: String,
        moves: String,
        form: Option<String>,
        time_limit: Option<f64>,
    ) -> Result<String> {
        let scorer = Arc::clone(&self.0);
        interruptible(py, move |control| {
            let mut scorer = scorer.lock().unwrap_or_else(PoisonError::into_inner);
            let score = scorer.score(&state, &moves, &ScoreRequest { form, time_limit }, &control)?;
            Ok(serde_json::to_string(&score).expect("a score is plain data"))
        })
    }
}

/// The case, and the moves that are free before and after it.
type Case = (Option<String>, Option<String>, Option<String>);

#[pyfunction]
pub fn draw_scrambles(
    py: Python<'_>,
    puzzle: &Entry,
    given: Option<&Entry>,
    case: Case,
    count: usize,
    seed: Option<u64>,
    dir: Option<PathBuf>,
) -> Result<Vec<String>> {
    let (case, before, after) = case;
    let (puzzle, given, folder) = (puzzle.0.clone(), given.map(|given| given.0.clone()), catalog(dir)?);
    interruptible(py, move |control| {
        let scrambles =
            Scrambles::new(&puzzle, given.as_ref(), &ScrambleRequest { case, before, after }, Some(folder), &control)?;
        scrambles.draw(seed.unwrap_or_else(Sample::fresh_seed), 0..count, &control)
    })
}

#[pyfunction]
pub fn list_cases(
    py: Python<'_>,
    goal: &Entry,
    given: Option<&Entry>,
    before: Option<String>,
    after: Option<String>,
) -> Result<Vec<String>> {
    let (goal, given) = (goal.0.clone(), given.map(|given| given.0.clone()));
    interruptible(py, move |control| play::cases(&goal, given.as_ref(), &CaseRequest { before, after }, &control))
}

#[pyfunction]
pub fn pick_levels(
    py: Python<'_>,
    goal: &Entry,
    count: usize,
    depth: Option<&Bound<'_, PyAny>>,
    apart: u8,
    seed: Option<u64>,
    dir: Option<PathBuf>,
) -> Result<Vec<(String, u16)>> {
    let depths = depth.map(|depth| run_of(depth, u32::MAX)).transpose()?;
    let request = LevelRequest { count, depths, apart, seed: seed.unwrap_or_else(Sample::fresh_seed) };
    let (goal, folder) = (goal.0.clone(), catalog(dir)?);
    let levels = interruptible(py, move |control| play::levels(&goal, Some(folder), &request, &control))?;
    Ok(levels.into_iter().map(|level| (level.state, level.distance)).collect())
}
