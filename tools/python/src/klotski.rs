//! Klotski's codes and solutions as Python values.

use std::{
    hash::{Hash, Hasher},
    num::NonZeroUsize,
};

use puzzlebase::klotski::{self, Index, Lettered, Place};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    pyclass::CompareOp,
    types::{PyString, PyType},
};

use crate::errors::{Result, invalid};

/// A whole number of Python's or NumPy's that fits `T`, or `None` for a value of another type.
fn number<T: TryFrom<u64>>(value: &Bound<'_, PyAny>) -> Result<Option<T>> {
    if !value.hasattr("__index__")? {
        return Ok(None);
    }
    let number = value.extract::<u64>().ok().and_then(|number| T::try_from(number).ok());
    number.map(Some).ok_or_else(|| invalid(format!("{value} is out of range for this code")))
}

pub fn parse(text: &str, form: Option<&str>) -> Result<klotski::CommonCode> {
    Ok(Index::shared().parse(text, form.map(str::parse).transpose()?)?)
}

/// The layout that `state` stands for. A plain number is a CommonCode.
pub fn layout(state: &Bound<'_, PyAny>) -> Result<klotski::CommonCode> {
    if let Ok(code) = state.cast::<CommonCode>() {
        Ok(code.get().0)
    } else if let Ok(text) = state.cast::<PyString>() {
        parse(&text.to_cow()?, None)
    } else if let Ok(code) = state.cast::<ShortCode>() {
        Ok(Index::shared().unrank(code.get().0))
    } else if let Ok(code) = state.cast::<RawCode>() {
        Ok(code.get().0.into())
    } else if let Some(code) = number::<u64>(state)? {
        Ok(code.try_into()?)
    } else {
        let kind = state.get_type().name()?;
        Err(PyTypeError::new_err(format!("a layout is text, a number or one of the codes, not {kind}")).into())
    }
}

/// The layout, with the labels and the goal that a text gives.
pub fn lettered(state: &Bound<'_, PyAny>) -> Result<Lettered> {
    Ok(match state.cast::<PyString>() {
        Ok(text) => Lettered::parse(&text.to_cow()?, None)?,
        Err(_) => Lettered::new(layout(state)?.board()),
    })
}

/// A place, or several in a list or between commas.
pub fn places(given: &Bound<'_, PyAny>) -> Result<Vec<Place>> {
    let items = given.extract::<Vec<Bound<'_, PyAny>>>().unwrap_or_else(|_| vec![given.clone()]);
    if items.is_empty() {
        return Err(invalid("there is no goal; name a place, or give None"));
    }
    Ok(Place::parse_list(&items.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))?)
}

/// A shortest solution that brings a Klotski layout's 2x2 to `goal`, or `None` if there is none. It needs no table.
///
/// `goal` is a place such as "bottom-left", the 2x2's top-left cell, or a list of those. Without one, a
/// named layout has its own, and any other "bottom".
#[pyfunction]
#[pyo3(signature = (state, goal=None, metric="steps"))]
pub fn solve_layout(
    state: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    metric: &str,
) -> Result<Option<KlotskiSolution>> {
    let mut start = lettered(state)?;
    let metric = metric.parse()?;
    if let Some(goal) = goal {
        start = start.with_goal_places(places(goal)?);
    }
    Ok(state.py().detach(|| klotski::solve(start, metric)).map(KlotskiSolution))
}

fn rank(layout: klotski::CommonCode) -> klotski::ShortCode {
    Index::shared().rank(layout)
}

pub fn codes(layouts: impl IntoIterator<Item = klotski::CommonCode>) -> Vec<CommonCode> {
    layouts.into_iter().map(CommonCode).collect()
}

/// A Klotski layout, as its 36-bit code. It compares and hashes as that number does.
///
/// `state` is text in any form, a number or another code; `form` names the text's form.
#[pyclass(frozen, module = "puzzlebase")]
pub struct CommonCode(pub klotski::CommonCode);

#[pymethods]
impl CommonCode {
    #[new]
    #[pyo3(signature = (state, *, form=None))]
    fn new(state: &Bound<'_, PyAny>, form: Option<&str>) -> Result<Self> {
        let layout = if form.is_some() { parse(&state.str()?.to_cow()?, form)? } else { layout(state)? };
        Ok(Self(layout))
    }

    /// Its place among all layouts, as a `ShortCode`.
    #[getter]
    fn short_code(&self) -> ShortCode {
        ShortCode(Index::shared().rank(self.0))
    }

    /// Three bits a cell, as a `RawCode`.
    #[getter]
    fn raw_code(&self) -> RawCode {
        RawCode(self.0.into())
    }

    /// The twenty cells on one line.
    #[getter]
    fn grid(&self) -> String {
        self.0.board().grid()
    }

    /// Whether it is its own horizontal mirror.
    #[getter]
    fn is_horizontally_symmetric(&self) -> bool {
        self.0.is_horizontally_symmetric()
    }

    /// Whether it is its own vertical mirror.
    #[getter]
    fn is_vertically_symmetric(&self) -> bool {
        self.0.is_vertically_symmetric()
    }

    /// The layout with left and right swapped.
    fn mirror_horizontal(&self) -> Self {
        Self(self.0.mirror_horizontal())
    }

    /// The layout with top and bottom swapped.
    fn mirror_vertical(&self) -> Self {
        Self(self.0.mirror_vertical())
    }

    /// Every legal move in `metric`: "steps", "straight" or "cells".
    #[pyo3(signature = (metric="steps"))]
    fn moves(&self, metric: &str) -> Result<Vec<Slide>> {
        Ok(slides(self.0, self.0.board().moves(metric.parse()?)))
    }

    /// The layout after a `Slide`, or after moves as text: "G down, left" with the letters of `draw`, "13-17" or "13D".
    fn after(&self, slide: &Bound<'_, PyAny>) -> Result<Self> {
        if let Ok(moves) = slide.cast::<PyString>() {
            return Ok(Self(Lettered::new(self.0.board()).play(&moves.to_cow()?)?.board().code()));
        }
        Ok(Self(self.0.board().apply(slide.cast::<Slide>().map_err(PyErr::from)?.get().slide)?.code()))
    }

    /// A shortest path to another layout, or `None` if there is none. It needs no table.
    #[pyo3(signature = (target, metric="steps"))]
    fn path_to(&self, target: &Bound<'_, PyAny>, metric: &str) -> Result<Option<KlotskiSolution>> {
        let to = layout(target)?;
        let metric = metric.parse()?;
        Ok(target.py().detach(|| klotski::shortest_path(self.0, to, metric)).map(KlotskiSolution))
    }

    /// The greatest distance from this layout, and the layouts that are so far. It needs no table.
    #[pyo3(signature = (metric="steps"))]
    fn furthest(&self, py: Python<'_>, metric: &str) -> Result<(u16, Vec<Self>)> {
        let metric = metric.parse()?;
        let (distance, layouts) = py.detach(|| klotski::furthest(self.0, metric));
        Ok((distance, codes(layouts)))
    }

    /// The board as text, on several lines.
    fn draw(&self) -> String {
        self.0.board().to_string()
    }

    /// The board as an SVG picture.
    #[pyo3(signature = (title=""))]
    fn svg(&self, title: &str) -> String {
        self.0.board().svg(title)
    }

    fn _repr_svg_(&self) -> String {
        self.svg("")
    }

    fn __index__(&self) -> u64 {
        self.0.get()
    }

    fn __hash__(&self) -> u64 {
        self.0.get()
    }

    fn __richcmp__<'py>(&self, other: &Bound<'py, PyAny>, how: CompareOp) -> PyResult<Bound<'py, PyAny>> {
        // Against another code, the number defers to that code's own comparison.
        let Ok(number) = self.0.get().into_pyobject(other.py());
        number.rich_compare(other, how)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("CommonCode('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.0.get(),))
    }
}

/// Defines a code that only names a layout: everything else is done with its `common_code`.
macro_rules! naming_code {
    ($(#[$doc:meta])* $name:ident($number:ty), $from_layout:path) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, ord, hash, module = "puzzlebase")]
        #[derive(PartialEq, PartialOrd, Hash)]
        pub struct $name(klotski::$name);

        #[pymethods]
        impl $name {
            #[new]
            fn new(code: &Bound<'_, PyAny>) -> Result<Self> {
                if let Ok(text) = code.cast::<PyString>() {
                    return Ok(Self(text.to_cow()?.parse()?));
                }
                // A CommonCode can pass for a number, but here it stands for its layout.
                let number = if code.is_instance_of::<CommonCode>() { None } else { number::<$number>(code)? };
                Ok(Self(match number {
                    Some(number) => number.try_into()?,
                    None => $from_layout(layout(code)?),
                }))
            }

            /// The layout.
            #[getter]
            fn common_code(slf: &Bound<'_, Self>) -> Result<CommonCode> {
                layout(slf).map(CommonCode)
            }

            fn __int__(&self) -> $number {
                self.0.get()
            }

            fn __str__(&self) -> String {
                self.0.to_string()
            }

            fn __repr__(&self) -> String {
                format!("{}('{}')", stringify!($name), self.0)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, ($number,)) {
                (py.get_type::<Self>(), (self.0.get(),))
            }
        }
    };
}

naming_code! {
    /// A layout's rank among all layouts. `code` is its five characters, the rank or another code.
    ShortCode(u32), rank
}

naming_code! {
    /// A layout with three bits a cell. `code` is its 15 hex digits, the number or another code.
    RawCode(u64), klotski::RawCode::from
}

/// One move of one Klotski block.
#[pyclass(frozen, eq, hash, module = "puzzlebase")]
pub struct Slide {
    slide: klotski::Move,
    /// The layout that it is made on. It serves only to pickle the move, and so is not compared.
    before: klotski::CommonCode,
}

impl PartialEq for Slide {
    fn eq(&self, other: &Self) -> bool {
        self.slide == other.slide
    }
}

impl Hash for Slide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slide.hash(state);
    }
}

pub fn slides(layout: klotski::CommonCode, moves: Vec<klotski::Move>) -> Vec<Slide> {
    moves.into_iter().map(|slide| Slide { slide, before: layout }).collect()
}

/// Unpickles a slide.
#[pyfunction]
pub fn unpickle_slide(code: u64, start: u8, end: u8) -> Result<Slide> {
    let layout = klotski::CommonCode::try_from(code)?;
    let mut moves = layout.board().moves(klotski::Metric::Steps).into_iter();
    let slide = moves.find(|slide| (slide.from().cell(), slide.to().cell()) == (start, end));
    let slide = slide.ok_or_else(|| invalid(format!("{layout} has no move from cell {start} to cell {end}")))?;
    Ok(Slide { slide, before: layout })
}

/// Unpickles a solution.
#[pyfunction]
pub fn unpickle_solution(blocks: &str, goal: &str, moves: Vec<PyRef<'_, Slide>>) -> Result<KlotskiSolution> {
    let start = Lettered::parse(blocks, None)?.with_goal_places(klotski::Place::parse_list(goal)?);
    Ok(KlotskiSolution(klotski::Solution::new(start, moves.iter().map(|made| made.slide).collect())?))
}

#[pymethods]
impl Slide {
    /// The block's height and width.
    #[getter]
    fn shape(&self) -> (u8, u8) {
        let shape = self.slide.from().shape();
        (shape.height(), shape.width())
    }

    /// The row and column, from 0, of the block's top left cell before the move.
    #[getter]
    fn start(&self) -> (u8, u8) {
        (self.slide.from().row(), self.slide.from().column())
    }

    /// The same after the move.
    #[getter]
    fn end(&self) -> (u8, u8) {
        (self.slide.to().row(), self.slide.to().column())
    }

    /// The route that it takes, one direction a cell.
    #[getter]
    fn route(&self) -> Vec<String> {
        self.slide.route().iter().map(ToString::to_string).collect()
    }

    fn __str__(&self) -> String {
        self.slide.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Slide: {}>", self.slide)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (u64, u8, u8))> {
        let arguments = (self.before.get(), self.slide.from().cell(), self.slide.to().cell());
        Ok((py.import("puzzlebase._native")?.getattr("unpickle_slide")?, arguments))
    }
}

/// A shortest path between Klotski layouts.
#[pyclass(frozen, module = "puzzlebase")]
pub struct KlotskiSolution(pub klotski::Solution);

#[pymethods]
impl KlotskiSolution {
    /// How many moves it takes.
    #[getter]
    fn length(&self) -> usize {
        self.0.len()
    }

    /// The moves, in order.
    #[getter]
    fn moves(&self) -> Vec<Slide> {
        self.0.moves().iter().zip(self.0.path()).map(|(&slide, before)| Slide { slide, before }).collect()
    }

    /// The moves in words, such as "G down 2, left", with the labels of the grid that was given.
    #[getter]
    fn words(&self) -> Vec<String> {
        self.0.boards().zip(self.0.moves()).map(|(before, &slide)| before.describe(slide)).collect()
    }

    /// Where the 2x2 ends, such as "bottom-left".
    #[getter]
    fn place(&self) -> Option<String> {
        Place::new(self.0.boards().last()?.board().head()).map(Place::name)
    }

    /// Every layout from the start to the goal.
    #[getter]
    fn path(&self) -> Vec<CommonCode> {
        codes(self.0.path())
    }

    /// Every position as an SVG picture, `columns` in a row.
    #[pyo3(signature = (title="", *, columns=None))]
    fn svg(&self, title: &str, columns: Option<NonZeroUsize>) -> String {
        self.0.svg_in_columns(title, columns.unwrap_or(klotski::Solution::SVG_COLUMNS))
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg("")
    }

    fn __repr__(&self) -> String {
        format!("<KlotskiSolution: {} moves from {}>", self.0.len(), self.0.path()[0])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let start = self.0.boards().next().expect("a solution has a start");
        let listed = |block: klotski::Block| {
            let shape = [block.shape().height(), block.shape().width()];
            let position = [block.row(), block.column()];
            serde_json::json!({"label": start.label(block), "shape": shape, "position": position})
        };
        let blocks = start.board().blocks().map(listed).collect::<serde_json::Value>().to_string();
        let goal = start.goal_places().map(Place::name).collect::<Vec<_>>().join(",");
        (py.import("puzzlebase._native")?.getattr("unpickle_solution")?, (blocks, goal, self.moves()))
            .into_bound_py_any(py)
    }
}
