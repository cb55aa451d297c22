//! The cube's solvers.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use puzzlebase::{
    Control,
    catalog::Catalog,
    cube::{Cube, Faces, Metric},
    solve::{Optimal, Options, Outcome, TwoPhase},
    with_threads,
};
use pyo3::prelude::*;

use crate::{
    batches::cube_rows,
    catalog::catalog,
    cube::held,
    errors::{Result, invalid},
    table::Table,
    waiting::{Effort, detached, interruptible},
};

pub fn time_limit(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| invalid(format!("{seconds} is not a time limit in seconds")))
}

fn limits(max_depth: Option<u8>, seconds: Option<f64>) -> Result<Options> {
    let mut options = Options::new();
    if let Some(depth) = max_depth {
        options = options.max_depth(depth);
    }
    if let Some(seconds) = seconds {
        options = options.time_limit(time_limit(seconds)?);
    }
    Ok(options)
}

/// Finds provably shortest solutions of the cube, with tables whose distances are lower bounds of them.
///
/// `metric` is "htm"; "qtm", where a half turn costs 2; or "stm", where a slice turn costs 1.
/// The tables are verified and brought into memory.
#[pyclass(frozen, module = "puzzlebase")]
pub struct OptimalSolver {
    solver: Arc<Optimal>,
    tables: Vec<Py<Table>>,
    metric: Metric,
}

#[pymethods]
impl OptimalSolver {
    #[new]
    #[pyo3(signature = (tables, metric="htm"))]
    fn new(py: Python<'_>, tables: Vec<Py<Table>>, metric: &str) -> Result<Self> {
        let metric = metric.parse()?;
        let opened: Vec<_> = tables.iter().map(|table| table.get().file().clone()).collect();
        let solver = interruptible(py, move |_| {
            opened.iter().try_for_each(|table| table.verify())?;
            Optimal::open(&opened, metric)
        })?;
        Ok(Self { solver: Arc::new(solver), tables, metric })
    }

    /// A shortest solution; with `all`, every one. A search that `max_depth` or `time_limit`, in
    /// seconds, stops early gives the bound that it has proved. It uses every core unless told otherwise.
    #[pyo3(signature = (state, *, all=false, max_depth=None, time_limit=None, threads=None))]
    fn solve(
        &self,
        state: &Bound<'_, PyAny>,
        all: bool,
        max_depth: Option<u8>,
        time_limit: Option<f64>,
        threads: Option<usize>,
    ) -> Result<CubeSolution> {
        let solver = Arc::clone(&self.solver);
        let cube = held(state)?;
        let options = limits(max_depth, time_limit)?.all(all);
        let outcome = interruptible(state.py(), move |control| {
            with_threads(threads.unwrap_or(0), || solver.search(&cube, &options.control(control)))
        })?;
        Ok(CubeSolution::new(outcome, self.metric))
    }

    /// The turns that count 1, in the order of the columns of `label_many`.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.metric.turns().map(|turn| turn.to_string()).collect()
    }

    /// For an array or a list of cubes, their shortest lengths as `uint8`, and booleans that say which of `moves` begin a
    /// shortest solution. With `best=False` those are `None`, and the call is several times quicker.
    /// `progress(done, total)` is called on the caller's thread.
    #[pyo3(signature = (states, *, best=true, progress=None, threads=None))]
    fn label_many<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        best: bool,
        progress: Option<&Bound<'py, PyAny>>,
        threads: Option<usize>,
    ) -> Result<(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>)> {
        let py = states.py();
        let rows = cube_rows(states)?;
        let done = Arc::new(AtomicU64::new(0));
        let cube = |(row, &words): (usize, &[u32; 6])| {
            Faces::try_from(words).and_then(Cube::try_from).map_err(|error| error.prefixed(format_args!("row {row}")))
        };
        let cubes =
            rows.numbers().as_chunks().0.iter().enumerate().map(cube).collect::<puzzlebase::Result<Vec<_>>>()?;
        let heard = Arc::clone(&done);
        let work = |control: Control| {
            let control = control.progress(move |now| _ = heard.fetch_max(now.done, Relaxed));
            self.solver.label_many(&cubes, &Options::new().all(best).control(control))
        };
        let report = || {
            if let Some(progress) = progress {
                progress.call1((done.load(Relaxed), cubes.len()))?;
            }
            Ok(())
        };
        let labels = detached(py, Effort::Long, threads, work, report)?;
        let turns: Vec<_> = self.metric.turns().collect();
        let flags = labels.iter().flat_map(|label| turns.iter().map(|turn| label.best.contains(turn)));
        let lengths = rows.collected(&[], labels.iter().map(|label| label.length))?;
        let best_moves = if best { Some(rows.collected(&[turns.len()], flags)?) } else { None };
        Ok((lengths, best_moves))
    }

    fn __getnewargs__(&self) -> (&[Py<Table>], String) {
        (&self.tables, self.metric.to_string())
    }
}

/// Solves any cube in at most 21 turns, within milliseconds.
///
/// It starts on small tables in memory. Once it has had enough work, it builds 120 MB of faster ones in `dir`, and finds them there later.
#[pyclass(frozen, module = "puzzlebase")]
pub struct TwoPhaseSolver {
    solver: TwoPhase,
    dir: PathBuf,
}

#[pymethods]
impl TwoPhaseSolver {
    #[new]
    #[pyo3(signature = (dir=None))]
    fn new(dir: Option<PathBuf>) -> Result<Self> {
        let dir = std::path::absolute(catalog(dir)?.dir()).map_err(PyErr::from)?;
        Ok(Self { solver: TwoPhase::new(Some(Catalog::new(&dir))), dir })
    }

    /// A short solution. It is shortened until it is within `max_depth`, or for `time_limit` seconds.
    #[pyo3(signature = (state, *, max_depth=None, time_limit=None))]
    fn solve(&self, state: &Bound<'_, PyAny>, max_depth: Option<u8>, time_limit: Option<f64>) -> Result<CubeSolution> {
        let solver = self.solver.clone();
        let cube = held(state)?;
        let options = limits(max_depth, time_limit)?;
        let outcome = interruptible(state.py(), move |control| solver.search(&cube, &options.control(control)))?;
        Ok(CubeSolution::new(outcome, Metric::Htm))
    }

    fn __getnewargs__(&self) -> (&PathBuf,) {
        (&self.dir,)
    }
}

/// A `puzzlebase.CubeSolution`, which is defined in Python.
pub struct CubeSolution {
    outcome: Outcome,
    metric: Metric,
}

impl CubeSolution {
    fn new(outcome: Outcome, metric: Metric) -> Self {
        Self { outcome, metric }
    }
}

impl<'py> IntoPyObject<'py> for CubeSolution {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self { outcome, metric } = self;
        let all: Vec<String> = outcome.solutions.iter().map(|turns| metric.spell(turns).to_string()).collect();
        let length = outcome.solution().map(|turns| metric.length(turns));
        let fields = (all.first().cloned(), length, outcome.optimal, outcome.lower_bound, all);
        py.import("puzzlebase._results")?.call_method1("CubeSolution", fields)
    }
}
