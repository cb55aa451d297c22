//! Arrays that need no distances: conversions, and lists of Klotski layouts.

use numpy::{Element, PyArray1};
use puzzlebase::{
    arrays::{self, Representation},
    klotski::{Filter, Index, LAYOUTS, Shape},
};
use pyo3::prelude::*;

use crate::{
    arrays::{Rows, as_array},
    batches::{cube_rows, klotski_rows},
    errors::{Result, invalid},
    klotski::{layout, places},
    ranges::run_of,
    table::Table,
};

type Convert<T, A> = fn(&[T], Representation, &mut [A]) -> puzzlebase::Result<()>;

/// How an array shows a state: as stickers, or as a grid of cells.
#[derive(Clone, Copy)]
struct Picture {
    shape: &'static [usize],
    /// How many values one place can have, which is the length of its one-hot axis.
    kinds: usize,
}

const STICKERS: Picture = Picture { shape: &[54], kinds: 6 };
const GRID: Picture = Picture { shape: &[5, 4], kinds: 7 };

impl Picture {
    fn form(self, one_hot: bool) -> (Representation, Vec<usize>) {
        if one_hot {
            (Representation::OneHot, [self.shape, &[self.kinds]].concat())
        } else {
            (Representation::Numbers, self.shape.to_vec())
        }
    }

    fn draw<'py, T: Element + Sync + TryFrom<u64>>(
        self,
        py: Python<'py>,
        states: Rows<'py, T>,
        one_hot: bool,
        convert: Convert<T, u8>,
    ) -> Result<Bound<'py, PyAny>> {
        let (cells, shape) = self.form(one_hot);
        states.answers(&shape, |states, out| Ok(py.detach(|| convert(states, cells, out))?))
    }

    fn read<'py, A: Element>(
        self,
        pictures: &Bound<'py, PyAny>,
        one_hot: bool,
        row: &[usize],
        convert: Convert<u8, A>,
    ) -> Result<Bound<'py, PyAny>> {
        let py = pictures.py();
        let (cells, shape) = self.form(one_hot);
        Rows::of_array(&as_array(pictures)?, &shape)?
            .answers(row, |pictures, out| Ok(py.detach(|| convert(pictures, cells, out))?))
    }
}

/// The cubes' 54 stickers as `uint8`, in the order of their facelets, with the colours 0 to 5 for U R F D L B.
/// With `one_hot`, each sticker is six numbers.
#[pyfunction]
#[pyo3(signature = (faces, *, one_hot=false))]
pub fn faces_to_stickers<'py>(faces: &Bound<'py, PyAny>, one_hot: bool) -> Result<Bound<'py, PyAny>> {
    STICKERS.draw(faces.py(), cube_rows(faces)?, one_hot, arrays::faces_to_stickers)
}

/// The reverse of `faces_to_stickers`, for real cubes.
#[pyfunction]
#[pyo3(signature = (stickers, *, one_hot=false))]
pub fn stickers_to_faces<'py>(stickers: &Bound<'py, PyAny>, one_hot: bool) -> Result<Bound<'py, PyAny>> {
    STICKERS.read(stickers, one_hot, &[6], arrays::stickers_to_faces)
}

/// The layouts' cells as `uint8`, 5 rows of 4: 0 empty, 1 a single, 2 and 3 the left and right of a flat block, 4 and 5 the
/// top and bottom of an upright one, 6 the 2x2. With `one_hot`, each cell is seven numbers.
#[pyfunction]
#[pyo3(signature = (codes, *, one_hot=false))]
pub fn codes_to_grids<'py>(codes: &Bound<'py, PyAny>, one_hot: bool) -> Result<Bound<'py, PyAny>> {
    GRID.draw(codes.py(), klotski_rows(codes)?, one_hot, arrays::codes_to_grids)
}

/// The reverse of `codes_to_grids`.
#[pyfunction]
#[pyo3(signature = (grids, *, one_hot=false))]
pub fn grids_to_codes<'py>(grids: &Bound<'py, PyAny>, one_hot: bool) -> Result<Bound<'py, PyAny>> {
    GRID.read(grids, one_hot, &[], arrays::grids_to_codes)
}

/// The CommonCodes of the layouts whose ranks are from `start` up to `stop`, and that pass the filters, as a `uint64` array.
///
/// `flat`, `upright`, `single` and `depth` are numbers or ranges, and `place` has places of the 2x2. `depth` and
/// `solvable` ask a `table` of distances. `group`, a layout, asks `groups`, which is `klotski-groups`.
#[pyfunction]
#[pyo3(signature = (
    start=0, stop=None, *, flat=None, upright=None, single=None, place=None, symmetric=None, no_twins=false,
    table=None, depth=None, solvable=None, groups=None, group=None
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
pub fn layouts<'py>(
    py: Python<'py>,
    start: u32,
    stop: Option<u32>,
    flat: Option<&Bound<'py, PyAny>>,
    upright: Option<&Bound<'py, PyAny>>,
    single: Option<&Bound<'py, PyAny>>,
    place: Option<&Bound<'py, PyAny>>,
    symmetric: Option<bool>,
    no_twins: bool,
    table: Option<&Table>,
    depth: Option<&Bound<'py, PyAny>>,
    solvable: Option<bool>,
    groups: Option<&Table>,
    group: Option<&Bound<'py, PyAny>>,
) -> Result<Bound<'py, PyArray1<u64>>> {
    let mut filter = Filter::new();
    if let Some(symmetric) = symmetric {
        filter = filter.symmetric(symmetric);
    }
    for (shape, counts) in [(Shape::Flat, flat), (Shape::Upright, upright), (Shape::Single, single)] {
        if let Some(counts) = counts {
            filter = filter.blocks(shape, run_of(counts, u8::MAX)?);
        }
    }
    if let Some(place) = place {
        filter = filter.places(places(place)?);
    }
    if no_twins {
        filter = filter.without_twins();
    }
    let distances = || table.ok_or_else(|| invalid("`depth` and `solvable` need a `table` of distances"))?.distances();
    if let Some(depth) = depth {
        filter = filter.distance(distances()?, run_of(depth, u16::MAX)?)?;
    }
    filter = match solvable {
        Some(true) => filter.distance(distances()?, ..)?,
        Some(false) => filter.unsolvable(distances()?)?,
        None => filter,
    };
    if let Some(member) = group {
        let groups = groups.ok_or_else(|| invalid("`group` needs `groups`, the table klotski-groups"))?.groups()?;
        filter = filter.group(groups, groups.lookup(layout(member)?)?.group())?;
    }
    Ok(PyArray1::from_vec(py, py.detach(|| filter.codes(Index::shared(), start..stop.unwrap_or(LAYOUTS)))?))
}
