//! An open table of any kind.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use puzzlebase::{
    Error, ErrorKind,
    arrays::{self, Arrays, Representation, Splits},
    catalog::{AnyTable, Info, Puzzle, Question, Sample, TableFile},
    cube,
    klotski::{Distances, Groups, Index},
    orbit::Distance,
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::{
    arrays::{Rows, as_array},
    batches::{Ask, Batches, per_layout},
    cube::held,
    errors::{Raised, Result, invalid},
    klotski::{CommonCode, KlotskiSolution, layout, lettered, slides},
    ranges::run_of,
    twisty::{self, Shown},
    waiting::interruptible,
};

/// A table, mapped from its file. Threads and forked processes can share it, and it pickles as its path.
#[pyclass(frozen, module = "puzzlebase")]
pub struct Table {
    table: AnyTable,
    arrays: Option<Arrays>,
    /// Absolute, so that a pickle works from any folder.
    path: PathBuf,
    last_seed: Mutex<Option<u64>>,
}

impl Table {
    pub fn new(file: TableFile) -> Result<Self> {
        let path = std::path::absolute(file.info().path()).map_err(PyErr::from)?;
        let table = AnyTable::try_from(file)?;
        Ok(Self { arrays: Arrays::new(&table).ok(), table, path, last_seed: Mutex::default() })
    }

    fn info(&self) -> &Info {
        self.table.info()
    }

    fn lacks(&self, what: &str) -> Raised {
        Error::new(ErrorKind::WrongTable, format!("{} {what}", self.info().name())).into()
    }

    fn lacks_distances(&self) -> Raised {
        self.lacks("holds no distances; open a table such as klotski-steps or cube-cross")
    }

    pub fn file(&self) -> &TableFile {
        self.table.file()
    }

    pub fn puzzle(&self) -> Puzzle {
        self.table.puzzle()
    }

    /// The table, or an error unless its moves are plain text.
    pub fn twisty(&self) -> Result<&AnyTable> {
        match self.puzzle() {
            Puzzle::Klotski | Puzzle::Custom => {
                Err(self.lacks("is not a table of a permutation puzzle, or of sliding tiles"))
            }
            _ => Ok(&self.table),
        }
    }

    fn distance(&self, state: &Bound<'_, PyAny>, neutral: bool) -> Result<Distance> {
        if neutral {
            let table = self.twisty()?;
            return Ok(table.answer(&twisty::read(table, state)?, Question::new().neutral(true))?.distance);
        }
        // A cube and a Klotski layout may be given as Python types of their own.
        if let Some(table) = self.table.downcast::<cube::Table>() {
            return Ok(table.lookup(&held(state)?)?);
        }
        if self.puzzle() == Puzzle::Klotski {
            return Ok(self.distances()?.lookup(layout(state)?)?.map_or(Distance::Unsolvable, Distance::Exact));
        }
        Ok(self.table.lookup(&twisty::read(&self.table, state)?)?)
    }

    /// `depth` in the type that the table counts in.
    fn depth<T: TryFrom<i64>>(&self, depth: i64) -> Result<T> {
        depth.try_into().map_err(|_| invalid(format!("{} has no states at depth {depth}", self.info().name())))
    }

    /// The seed that was given, or a fresh one. It is kept as `last_seed`.
    fn seed(&self, given: Option<u64>) -> u64 {
        let seed = given.unwrap_or_else(Sample::fresh_seed);
        *self.last_seed.lock().unwrap_or_else(PoisonError::into_inner) = Some(seed);
        seed
    }

    /// `depth` is a number, a `range`, or `None` for all.
    fn request(
        &self,
        count: usize,
        depth: Option<&Bound<'_, PyAny>>,
        seed: Option<u64>,
        distinct: bool,
    ) -> Result<Sample> {
        let depths = depth.map(|depth| run_of(depth, u32::MAX)).transpose()?;
        let mut request = Sample::new(count).seed(self.seed(seed)).distinct(distinct);
        if let Some(depths) = depths {
            request = request.depths(depths);
        }
        Ok(request)
    }

    fn batches(&self, threads: Option<usize>) -> Result<Batches<'_>> {
        let arrays = self.arrays.as_ref().ok_or_else(|| self.lacks_distances())?;
        Ok(Batches { arrays, table: &self.table, threads })
    }

    pub fn distances(&self) -> Result<&Distances> {
        self.table.downcast().ok_or_else(|| self.lacks_distances())
    }

    pub fn groups(&self) -> Result<&Groups> {
        self.table.downcast().ok_or_else(|| self.lacks("holds no groups; open klotski-groups"))
    }
}

#[pymethods]
impl Table {
    /// The table's name.
    #[getter]
    fn name(&self) -> &str {
        self.info().name()
    }

    /// Its file.
    #[getter]
    fn path(&self) -> &Path {
        &self.path
    }

    /// The size of its file.
    #[getter]
    fn bytes(&self) -> u64 {
        self.info().bytes()
    }

    /// Identifies the content: the same however the table was built or packed.
    #[getter]
    fn digest(&self) -> &str {
        self.info().digest()
    }

    /// How many states there are at each distance.
    #[getter]
    fn histogram(&self) -> Vec<u64> {
        self.info().histogram().to_vec()
    }

    /// Its recipe, as TOML.
    #[getter]
    fn recipe(&self) -> &str {
        self.info().recipe()
    }

    /// The name of each move, in the order of the columns of `children`. Klotski's are a block's top-left cell and where
    /// it goes: "13D" in the metric `cells`, and "13-18" in the others.
    #[getter]
    fn moves(&self) -> Result<&[String]> {
        Ok(self.table.moves()?)
    }

    /// The seed of the latest `sample`, `sample_array` or `walks`. Give it as `seed` to draw the same again.
    #[getter]
    fn last_seed(&self) -> Option<u64> {
        *self.last_seed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks every byte against its checksum; with `deep`, also distances against their neighbours.
    #[pyo3(signature = (*, deep=false))]
    fn verify(&self, py: Python<'_>, deep: bool) -> Result<()> {
        let table = self.table.clone();
        interruptible(py, move |_| if deep { table.verify_deep() } else { table.file().verify() })
    }

    /// Brings the file into memory, so that no lookup waits for the disk.
    fn warm(&self, py: Python<'_>) -> Result<()> {
        let file = self.table.file().clone();
        interruptible(py, move |_| {
            file.warm();
            Ok(())
        })
    }

    /// The distance of `state`, or `None` if it is unsolvable. In `klotski-index`, its rank.
    ///
    /// With `neutral`, the least over all ways to hold a permutation puzzle. Where the table has only a bound, it raises
    /// `WrongTableError`: call `lower_bound` for that.
    #[pyo3(signature = (state, *, neutral=false))]
    fn query(&self, state: &Bound<'_, PyAny>, neutral: bool) -> Result<Option<u32>> {
        if !neutral && let Some(index) = self.table.downcast::<Index>() {
            return Ok(Some(index.rank(layout(state)?).get()));
        }
        if self.table.downcast::<Groups>().is_some() {
            return Err(self.lacks("holds no distances; call case, members or connected"));
        }
        Ok(self.distance(state, neutral)?.exact()?.map(u32::from))
    }

    /// As `query`, but with a lower bound where the table has no more.
    #[pyo3(signature = (state, *, neutral=false))]
    fn lower_bound(&self, state: &Bound<'_, PyAny>, neutral: bool) -> Result<Option<u32>> {
        Ok(self.distance(state, neutral)?.value().map(u32::from))
    }

    /// `query` for an array of states with any leading shape, or for any iterable of them. A cube is six `uint32` packed
    /// faces, a Klotski layout its `uint64` CommonCode, a board of tiles its `uint8` numbers, and any other puzzle two rows of `uint8`: pieces and twists. Like
    /// every call on arrays it releases the GIL, and uses every core unless `threads` says otherwise.
    ///
    /// The result is `uint8`, with 255 for unsolvable. Where a table's distances reach 255 it is
    /// `uint16`, with 65535. Ranks are `uint32`. A state that the table only bounds raises `WrongTableError`, unless
    /// `resolve` has a search settle it.
    #[pyo3(signature = (states, *, threads=None, resolve=false))]
    fn query_many<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        threads: Option<usize>,
        resolve: bool,
    ) -> Result<Bound<'py, PyAny>> {
        if let Some(index) = self.table.downcast() {
            return per_layout(states, threads, |codes, out| arrays::ranks(index, codes, out));
        }
        self.batches(threads)?.ask(states, if resolve { Ask::ResolvedDistances } else { Ask::Distances })
    }

    /// As `query_many`, but with a lower bound where the table has no more.
    #[pyo3(signature = (states, *, threads=None))]
    fn lower_bounds<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::LowerBounds)
    }

    /// Booleans, false where the table has only a lower bound.
    #[pyo3(signature = (states, *, threads=None))]
    fn is_exact_many<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::IsExact)
    }

    /// An array of the `count` states that `sample` draws.
    #[pyo3(signature = (count, depth=None, seed=None, distinct=false, *, threads=None))]
    fn sample_array<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        depth: Option<&Bound<'py, PyAny>>,
        seed: Option<u64>,
        distinct: bool,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.sample(py, count, &self.request(count, depth, seed, distinct)?)
    }

    /// Each state after each of `moves`. For Klotski it is `NO_LAYOUT` where a move is illegal, and that is unsolvable.
    #[pyo3(signature = (states, *, threads=None))]
    fn children<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::Children)
    }

    /// Each state after one move of its own, and the `legal_moves` of those new states. A move is a place among `moves`, or
    /// `NO_MOVE` to leave the state as it is. An illegal one raises `InvalidInputError`.
    #[pyo3(signature = (states, moves, *, threads=None))]
    fn step<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        moves: &Bound<'py, PyAny>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::Step(&Rows::of_array(&as_array(moves)?, &[])?))
    }

    /// Booleans: for each state and each of `moves`, whether that is possible.
    #[pyo3(signature = (states, *, threads=None))]
    fn legal_moves<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::LegalMoves)
    }

    /// What each sticker or cell shows, as `uint8`; with `one_hot`, along one more axis.
    ///
    /// A cube of any size has its facelets, with 0 to 5 for U R F D L B. Another built-in puzzle has the faces of each slot in turn,
    /// numbered in alphabetical order. In a puzzle of your own each side of each kind of piece is a colour, from 0 in each orbit. Klotski has the
    /// cells of `codes_to_grids`, and a board of tiles its rows.
    #[pyo3(signature = (states, *, one_hot=false, threads=None))]
    fn stickers<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        one_hot: bool,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        let shown = if one_hot { Representation::OneHot } else { Representation::Numbers };
        self.batches(threads)?.ask(states, Ask::Stickers(shown))
    }

    /// For each split, booleans that say which states are in it. `shares` is such as `{"train": 90, "test": 10}`. A dataset that is
    /// exported from this table with the same shares has the same splits, and no class is in two.
    #[pyo3(signature = (states, shares, *, threads=None))]
    fn splits<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        shares: &Bound<'py, PyAny>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyDict>> {
        let py = states.py();
        let shares: String = py.import("puzzlebase._spelling")?.call_method1("as_pairs", (shares,))?.extract()?;
        let splits: Splits = shares.parse()?;
        let classes = Rows::of_array(&as_array(&self.class_ids(states, threads)?)?, &[])?;
        let masks = PyDict::new(py);
        for (place, name) in splits.names().enumerate() {
            masks.set_item(
                name,
                classes.collected(&[], classes.numbers().iter().map(|&class| splits.of(class) == place))?,
            )?;
        }
        Ok(masks)
    }

    /// A state, such as one row of an array, as text that a search, a scorer and the command read.
    fn write(&self, state: &Bound<'_, PyAny>) -> Result<String> {
        if self.puzzle() == Puzzle::Klotski {
            return Ok(layout(state)?.to_string());
        }
        Ok(self.table.write(&twisty::read(&self.table, state)?)?)
    }

    /// Booleans: for each state and each of `moves`, whether that begins a shortest solution.
    #[pyo3(signature = (states, *, threads=None))]
    fn best_moves_many<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::BestMoves)
    }

    /// `uint64` numbers, equal exactly for states that the table's pattern and its symmetries cannot tell apart.
    #[pyo3(signature = (states, *, threads=None))]
    fn class_ids<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(states, Ask::ClassIds)
    }

    /// A random walk of `length` moves from each of `starts`: the states after each move, and the moves as `uint16` places
    /// among `moves`. No move undoes an earlier one or merges with it, unless there is no other.
    #[pyo3(signature = (starts, length, seed=None, *, threads=None))]
    fn walks<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        length: usize,
        seed: Option<u64>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        self.batches(threads)?.ask(starts, Ask::Walks { length, seed: self.seed(seed) })
    }

    /// In `klotski-groups`, `uint32` numbers that are equal exactly for layouts that reach each other.
    #[pyo3(signature = (states, *, threads=None))]
    fn group_ids<'py>(&self, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
        let groups = self.groups()?;
        per_layout(states, threads, |codes, out| arrays::group_ids(groups, codes, out))
    }

    /// Whether the table has the distance of `state` itself, and not only a lower bound.
    #[pyo3(signature = (state, *, neutral=false))]
    fn is_exact(&self, state: &Bound<'_, PyAny>, neutral: bool) -> Result<bool> {
        if self.table.recipe().base().is_none() {
            // Every answer is exact, but a bad state must still raise.
            self.query(state, neutral)?;
            return Ok(true);
        }
        Ok(self.distance(state, neutral)?.is_exact())
    }

    /// Every move that lowers the distance: text for a permutation puzzle, `Slide`s for Klotski.
    fn best_moves(&self, state: &Bound<'_, PyAny>) -> Result<Py<PyAny>> {
        let py = state.py();
        if self.puzzle() == Puzzle::Klotski {
            let layout = layout(state)?;
            return Ok(slides(layout, self.distances()?.best_moves(&layout.board())?).into_py_any(py)?);
        }
        let state = twisty::read(&self.table, state)?;
        let answer = py.detach(|| self.table.answer(&state, Question::new().best(true)))?;
        Ok(answer.best.unwrap_or_default().into_py_any(py)?)
    }

    /// A shortest solution to the table's goal, or `None` if there is none: moves as text for a
    /// permutation puzzle, a `KlotskiSolution` for Klotski.
    ///
    /// With `neutral`, it starts with the rotations that hold the puzzle best.
    #[pyo3(signature = (state, *, neutral=false))]
    fn solve(&self, state: &Bound<'_, PyAny>, neutral: bool) -> Result<Py<PyAny>> {
        let py = state.py();
        if self.puzzle() == Puzzle::Klotski && !neutral {
            let table = self.distances()?;
            let start = lettered(state)?;
            let solution = table.solve(start.board().code())?;
            return Ok(solution.map(|solution| KlotskiSolution(solution.with_labels_of(start))).into_py_any(py)?);
        }
        Ok(self.solutions(state, 1, neutral)?.pop().into_py_any(py)?)
    }

    /// Up to `limit` shortest paths from a state of a permutation puzzle to the table's goal.
    #[pyo3(signature = (state, limit=100, *, neutral=false))]
    fn solutions(&self, state: &Bound<'_, PyAny>, limit: usize, neutral: bool) -> Result<Vec<String>> {
        let py = state.py();
        let table = self.twisty()?.clone();
        let state = twisty::read(&table, state)?;
        let question = Question::new().solutions(limit).neutral(neutral);
        interruptible(py, move |_| table.answer(&state, question)).map(twisty::solutions)
    }

    /// The fewest of the table's own moves that make a state which it cannot tell from `state`, or
    /// `None` if that is unsolvable. Any of the recipe's `goal_moves` that are needed come first.
    fn scramble(&self, state: &Bound<'_, PyAny>) -> Result<Option<String>> {
        let py = state.py();
        let table = self.twisty()?.clone();
        let state = twisty::read(&table, state)?;
        Ok(interruptible(py, move |_| table.scramble(&state))?.map(|(_, moves)| moves))
    }

    /// `count` states drawn uniformly among those at `depth`: a distance, a `range` of them, or `None` for any.
    /// A seed always gives the same ones; by default it is fresh, and `last_seed` tells it.
    /// With `distinct`, none comes twice. `colour` measures a cube with the
    /// best of "white", "white,yellow" or "all" down.
    ///
    /// They are `Cube`s, `CommonCode`s, boards of tiles as text, or for any other puzzle KPuzzle patterns as JSON text.
    #[pyo3(signature = (depth=None, count=1, *, seed=None, distinct=false, colour=None))]
    fn sample(
        &self,
        py: Python<'_>,
        depth: Option<&Bound<'_, PyAny>>,
        count: usize,
        seed: Option<u64>,
        distinct: bool,
        colour: Option<&str>,
    ) -> Result<Vec<Shown>> {
        let mut request = self.request(count, depth, seed, distinct)?;
        if let Some(colour) = colour {
            request = request.colour(colour)?;
        }
        let table = self.table.clone();
        interruptible(py, move |control| {
            Shown::all(&table, table.sample(&request)?.map(|drawn| Ok(drawn?.state)), &control)
        })
    }

    /// Every state at distance `depth`, or the first `limit` of them, as `sample` gives states.
    #[pyo3(signature = (depth, limit=None))]
    fn states_at(&self, py: Python<'_>, depth: i64, limit: Option<usize>) -> Result<Vec<Shown>> {
        let table = self.table.clone();
        let depth = self.depth(depth)?;
        interruptible(py, move |control| {
            let states = table.states_at(depth..=depth)?.map(|found| found.map(|(state, _)| state));
            Shown::all(&table, states.take(limit.unwrap_or(usize::MAX)), &control)
        })
    }

    /// In `klotski-groups`, the layout's case, such as "169-0u-7472".
    fn case(&self, state: &Bound<'_, PyAny>) -> Result<String> {
        Ok(self.groups()?.lookup(layout(state)?)?.to_string())
    }

    /// In `klotski-groups`, the layout that has this case.
    fn layout(&self, case: &str) -> Result<CommonCode> {
        Ok(CommonCode(self.groups()?.layout(case.parse()?)?))
    }

    /// In `klotski-groups`, the CommonCodes of all that a layout can reach, ascending, as a `uint64` array.
    fn members<'py>(&self, state: &Bound<'py, PyAny>) -> Result<Bound<'py, numpy::PyArray1<u64>>> {
        let py = state.py();
        let groups = self.groups()?;
        let group = groups.lookup(layout(state)?)?.group();
        let members = py.detach(|| groups.members(group, ..))?;
        Ok(numpy::PyArray1::from_iter(py, members.into_iter().map(u64::from)))
    }

    /// In `klotski-groups`, whether moves lead from one layout to the other.
    fn connected(&self, one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>) -> Result<bool> {
        Ok(self.groups()?.connected(layout(one)?, layout(other)?)?)
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("puzzlebase._chart")?.call_method1("depth_chart", (self.name(), self.histogram()))
    }

    fn __repr__(&self) -> String {
        format!("<Table {} at {}>", self.info().name(), self.path.display())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&Path, &str))> {
        Ok((py.import("puzzlebase._native")?.getattr("reopen")?, (&self.path, self.digest())))
    }
}

/// A seed for `Table.sample` that the system chooses at random. Keep it to draw the same states again.
#[pyfunction]
pub fn fresh_seed() -> u64 {
    Sample::fresh_seed()
}

/// Unpickles a table.
#[pyfunction]
pub fn reopen(path: PathBuf, digest: &str) -> Result<Table> {
    let table = Table::new(TableFile::open(path)?)?;
    if table.digest() != digest {
        return Err(
            table.lacks(&format!("at {} is not the table that was pickled; open it anew", table.path.display()))
        );
    }
    Ok(table)
}
