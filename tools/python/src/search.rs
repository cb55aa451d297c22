//! The search for any goal. `puzzlebase.Search` gives it its keywords.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use puzzlebase::{
    search::{Goal, Options, Outcome, Search, Solution, Steps, Tables},
    with_threads,
};
use pyo3::prelude::*;

use crate::{
    catalog::{Entry, catalog},
    errors::Result,
    solvers::time_limit,
    waiting::interruptible,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Changes {
    moves: Option<String>,
    metric: Option<String>,
    before: Option<String>,
    after: Option<String>,
    to: Option<String>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    form: Option<String>,
    all: bool,
    slack: Option<u8>,
    max_length: Option<u8>,
    limit: Option<usize>,
    one_ending: bool,
    colour: Option<String>,
    axis: Option<String>,
    best: bool,
    inverse: bool,
    niss: bool,
    keep: usize,
    time_limit: Option<f64>,
    threads: Option<usize>,
}

impl Wanted {
    fn options(&self) -> Result<Options> {
        let sides = Options::new().inverse(self.inverse).niss(self.niss);
        let held = self.colour.iter().try_fold(sides.best(self.best), |options, colour| options.colour(colour))?;
        let held = self.axis.iter().try_fold(held, |options, axis| options.axis(axis))?;
        let which = self.slack.into_iter().fold(held.one_ending(self.one_ending), Options::slack).all(self.all);
        let which =
            self.limit.into_iter().fold(self.max_length.into_iter().fold(which, Options::max_length), Options::limit);
        Ok(self.time_limit.map(time_limit).transpose()?.into_iter().fold(which, Options::time_limit))
    }
}

enum Kind {
    One(Box<Search>),
    Steps(Steps),
}

/// A `puzzlebase.Solution`, which is defined in Python.
struct Found {
    text: String,
    length: usize,
    label: String,
    rotation: String,
    moves: String,
    steps: Vec<Found>,
}

impl From<Solution> for Found {
    fn from(solution: Solution) -> Self {
        let (text, Solution { length, label, rotation, moves, .. }) = (solution.to_string(), solution);
        Self { text, length: length.into(), label, rotation, moves, steps: Vec::new() }
    }
}

impl Found {
    fn into_python<'py>(self, results: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyAny>> {
        let steps = self.steps.into_iter().map(|step| step.into_python(results)).collect::<PyResult<Vec<_>>>()?;
        results.call_method1("Solution", (self.text, self.length, self.label, self.rotation, self.moves, steps))
    }
}

impl Kind {
    fn run(&mut self, state: &str, wanted: &Wanted, options: &Options) -> puzzlebase::Result<(Vec<Found>, Outcome)> {
        let steps = match self {
            Self::Steps(steps) => steps,
            Self::One(search) => {
                let (solutions, outcome) = search.run(state, wanted.form.as_deref(), options)?;
                return Ok((solutions.into_iter().map(Found::from).collect(), outcome));
            }
        };
        let (lines, outcome) = steps.run(state, wanted.form.as_deref(), wanted.keep, options)?;
        let lines = lines.into_iter().filter(|line| line.is_finished).take(wanted.limit.unwrap_or(1));
        let found = lines.map(|line| Found {
            text: line.to_string(),
            moves: line.moves.clone(),
            label: String::new(),
            rotation: line.steps.first().map(|first| first.rotation.clone()).unwrap_or_default(),
            length: line.length,
            steps: line.steps.into_iter().map(Found::from).collect(),
        });
        Ok((found.collect(), outcome))
    }
}

/// A goal, or several in a row, with its tables.
#[pyclass(frozen, module = "puzzlebase._native")]
pub struct Searcher(Arc<Mutex<Kind>>);

#[pymethods]
impl Searcher {
    /// A goal of `None` is the solved cube.
    #[new]
    fn new(
        py: Python<'_>,
        goals: Vec<Option<Py<Entry>>>,
        changes: Changes,
        dir: Option<PathBuf>,
        memory: Option<u64>,
    ) -> Result<Self> {
        let changed = |goal: Goal, text: &Option<String>, change: fn(Goal, &str) -> Goal| {
            text.as_deref().into_iter().fold(goal, change)
        };
        let goals =
            goals.iter().map(|entry| entry.as_ref().map_or_else(Goal::cube, |entry| entry.get().0.clone().into()));
        let mut goals: Vec<Goal> = goals.map(|goal| changed(goal, &changes.metric, Goal::metric)).collect();
        if let Some(first) = goals.first_mut() {
            let moved = changed(changed(first.clone(), &changes.moves, Goal::moves), &changes.to, Goal::to);
            *first = changed(changed(moved, &changes.before, Goal::before), &changes.after, Goal::after);
        }
        let tables = memory.into_iter().fold(Tables::in_folder(catalog(dir)?), Tables::memory);
        let kind = interruptible(py, move |_| match &goals[..] {
            [goal] => Ok(Kind::One(Search::new(goal, tables)?.into())),
            goals => Steps::new(goals, tables).map(Kind::Steps),
        })?;
        Ok(Self(Arc::new(Mutex::new(kind))))
    }

    /// A `puzzlebase.SearchResult`, which is defined in Python.
    fn run<'py>(&self, py: Python<'py>, state: String, wanted: Wanted) -> Result<Bound<'py, PyAny>> {
        let (kind, options) = (Arc::clone(&self.0), wanted.options()?);
        let (found, outcome) = interruptible(py, move |control| {
            let run =
                || kind.lock().unwrap_or_else(PoisonError::into_inner).run(&state, &wanted, &options.control(control));
            // A search that is over at once should not wait for threads to start.
            match wanted.threads {
                Some(threads) => with_threads(threads, run),
                None => run(),
            }
        })?;
        let (results, length) = (py.import("puzzlebase._results")?, found.first().map(|it| it.length));
        let texts: Vec<String> = found.iter().map(|it| it.text.clone()).collect();
        let details = found.into_iter().map(|it| it.into_python(&results)).collect::<PyResult<Vec<_>>>()?;
        let stopped = outcome.stopped.map(|stop| stop.to_string());
        let fields = (length, texts, stopped.is_none(), stopped, outcome.lower_bound, outcome.unreachable(), details);
        Ok(results.call_method1("SearchResult", fields)?)
    }
}
