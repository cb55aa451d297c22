//! The cube as a Python value.

use puzzlebase::cube::{self, Faces, Rotation, Sequence};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyString, PyTuple, PyType},
};

use crate::errors::{Result, invalid};

/// A real 3x3x3 cube. It never changes: moves give new cubes.
///
/// `state` is text or numbers in any form, or another `Cube`; `form` names that form.
#[pyclass(frozen, eq, hash, module = "puzzlebase")]
#[derive(PartialEq, Hash)]
pub struct Cube(Faces);

impl From<cube::Cube> for Cube {
    fn from(cube: cube::Cube) -> Self {
        Self(cube.into())
    }
}

impl From<Faces> for Cube {
    fn from(faces: Faces) -> Self {
        Self(faces)
    }
}

pub fn faces_of(state: &Bound<'_, PyAny>, form: Option<&str>) -> Result<Faces> {
    if let Ok(cube) = state.cast::<Cube>() {
        return Ok(cube.get().0);
    }
    if let Ok(text) = state.cast::<PyString>() {
        return Ok(Faces::parse(&text.to_cow()?, form.map(str::parse).transpose()?)?);
    }
    if state.len().is_ok_and(|numbers| numbers > 6) {
        let numbers: Vec<u32> = state.extract().map_err(|_| invalid("a cube's numbers are whole, and not negative"))?;
        return Ok(Faces::parse(&format!("{numbers:?}"), form.map(str::parse).transpose()?)?);
    }
    if state.len().is_err() {
        let kind = state.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a cube is text, six packed faces or a Cube, not {kind}")).into());
    }
    let words: [u32; 6] = state.extract().map_err(|_| invalid("packed faces are six whole numbers below 2**27"))?;
    let faces = Faces::try_from(words)?;
    cube::Cube::try_from(faces)?;
    Ok(faces)
}

/// `state` as it is held: the centres name the colours.
pub fn held(state: &Bound<'_, PyAny>) -> Result<cube::Cube> {
    Ok(faces_of(state, None)?.try_into()?)
}

impl Cube {
    pub fn parse(text: &str, form: Option<&str>) -> Result<Self> {
        Ok(Self(Faces::parse(text, form.map(str::parse).transpose()?)?))
    }

    fn pieces(&self) -> Result<cube::Cube> {
        Ok(self.0.try_into()?)
    }
}

#[pymethods]
impl Cube {
    #[new]
    #[pyo3(signature = (state=None, *, form=None))]
    fn new(state: Option<&Bound<'_, PyAny>>, form: Option<&str>) -> Result<Self> {
        state.map_or(Ok(Faces::SOLVED), |state| faces_of(state, form)).map(Self)
    }

    /// The packed form: six numbers, in the order U F R B L D.
    #[getter]
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.words())
    }

    /// 54 letters, in the face order U R F D L B.
    #[getter]
    fn facelets(&self) -> String {
        self.0.to_string()
    }

    /// Michael Reid's notation.
    #[getter]
    fn reid(&self) -> Result<String> {
        Ok(self.pieces()?.reid())
    }

    /// DeepCubeA's 54 sticker numbers.
    #[getter]
    fn deepcubea(&self) -> Result<[u32; 54]> {
        Ok(self.pieces()?.deepcubea().map(u32::from))
    }

    /// Whether every face has one colour, however the cube is held.
    #[getter]
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The cube after `moves`. Slice moves, wide moves and rotations carry the centres along.
    fn after(&self, moves: &str) -> Result<Self> {
        Ok(Self(self.0.after(&moves.parse::<Sequence>()?)))
    }

    /// The cube as it looks after the rotations `moves`, such as "x2 y", with the colours named anew by the centres.
    fn rotated(&self, moves: &str) -> Result<Self> {
        let held = Faces::SOLVED.after(&moves.parse::<Sequence>()?);
        let rotation = Rotation::ALL.into_iter().find(|rotation| Faces::SOLVED.after(&rotation.moves()) == held);
        let rotation = rotation.ok_or_else(|| invalid(format!("{moves:?} is no rotation; give some of x, y and z")))?;
        Ok(self.pieces()?.rotated(rotation).into())
    }

    /// The cube that the turns of this one, and then those of `other`, make.
    fn __mul__(&self, other: &Self) -> Result<Self> {
        Ok((self.pieces()? * other.pieces()?).into())
    }

    /// The cube that a solution of this one makes from a solved cube.
    fn inverse(&self) -> Result<Self> {
        Ok(self.pieces()?.inverse().into())
    }

    /// The cube in a mirror that swaps left and right, as `R` and `L'` are.
    fn mirror(&self) -> Result<Self> {
        Ok(self.pieces()?.mirror().into())
    }

    /// The net in face letters, on nine lines.
    fn draw(&self) -> String {
        self.0.net()
    }

    /// The net as an SVG picture.
    fn svg(&self) -> String {
        self.0.svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.facelets()
    }

    fn __repr__(&self) -> String {
        format!("Cube('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, ([u32; 6],)) {
        (py.get_type::<Self>(), (self.0.words(),))
    }
}

/// The moves that undo `moves`.
#[pyfunction]
pub fn invert(moves: &str) -> Result<String> {
    Ok(moves.parse::<Sequence>()?.inverse().to_string())
}
