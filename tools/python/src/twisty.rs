//! The states of any permutation puzzle as Python values.

use numpy::PyUntypedArrayMethods;
use puzzlebase::{
    Control,
    arrays::Arrays,
    catalog::{Answer, AnyTable, Puzzle, State},
    cube::{self, Faces},
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyMapping, PyString},
};

use crate::{
    arrays::{Rows, as_array},
    cube::{Cube, faces_of},
    errors::Result,
    klotski::CommonCode,
};

/// A state as the caller gave it. It can be read without the GIL.
pub enum Given {
    Text(String),
    Pattern(String),
    Faces(Faces),
    /// One row of an array.
    Row(Vec<u8>),
}

impl Given {
    pub fn new(table: &AnyTable, state: &Bound<'_, PyAny>) -> Result<Self> {
        if let Ok(text) = state.cast::<PyString>() {
            return Ok(Self::Text(text.to_cow()?.into_owned()));
        }
        if table.puzzle() == Puzzle::Tiles {
            return Ok(Self::Text(
                state.py().import("puzzlebase._tiles")?.call_method1("as_text", (state,))?.extract()?,
            ));
        }
        if table.downcast::<cube::Table>().is_none() && state.cast::<PyMapping>().is_ok() {
            let json = state.py().import("puzzlebase._spelling")?.call_method1("as_json", (state,))?;
            return Ok(Self::Pattern(json.extract()?));
        }
        if table.puzzle() == Puzzle::Cube {
            return faces_of(state, None).map(Self::Faces);
        }
        if state.hasattr("__array__")? && as_array(state)?.ndim() == 2 {
            let row = Rows::of_array(&as_array(state)?, Arrays::new(table)?.shape())?;
            return Ok(Self::Row(row.numbers().to_vec()));
        }
        if let Ok(points) = state.extract::<Vec<i64>>() {
            return Ok(Self::Text(format!("{points:?}")));
        }
        let name = table.info().name();
        let kind = state.get_type().name()?;
        let message = format!(
            "a state of {name} is moves as text, a KPuzzle pattern as text or a dict, a list of numbers or a row of an array, not {kind}"
        );
        Err(PyTypeError::new_err(message).into())
    }

    pub fn read(&self, table: &AnyTable) -> puzzlebase::Result<State> {
        match self {
            Self::Text(text) => table.parse(text, None),
            Self::Pattern(json) => table.parse(json, Some("pattern")),
            Self::Faces(faces) => table.state_of(*faces),
            Self::Row(row) => Arrays::new(table)?.state_of(row),
        }
    }
}

pub fn read(table: &AnyTable, state: &Bound<'_, PyAny>) -> Result<State> {
    Ok(Given::new(table, state)?.read(table)?)
}

/// A state as the caller gets it.
#[derive(IntoPyObject)]
pub enum Shown {
    Cube(Cube),
    Layout(CommonCode),
    Pattern(String),
}

impl Shown {
    fn new(table: &AnyTable, state: &State) -> puzzlebase::Result<Self> {
        if let Some(board) = state.board() {
            return Ok(Self::Layout(CommonCode(board.code())));
        }
        Ok(match state.cube() {
            Some(cube) => Self::Cube(cube.into()),
            None if table.puzzle() == Puzzle::Cube => Self::Cube(table.write(state)?.parse::<Faces>()?.into()),
            None => Self::Pattern(table.write(state)?),
        })
    }

    /// Each of `states`, until `control` says to stop.
    pub fn all(
        table: &AnyTable,
        states: impl Iterator<Item = puzzlebase::Result<State>>,
        control: &Control,
    ) -> puzzlebase::Result<Vec<Self>> {
        states.take_while(|_| control.stop().is_none()).map(|state| Self::new(table, &state?)).collect()
    }
}

/// The solutions, each after the rotations that it counts on.
pub fn solutions(answer: Answer) -> Vec<String> {
    let rotation = answer.rotation.unwrap_or_default();
    answer.solutions.into_iter().flatten().map(|moves| format!("{rotation} {moves}").trim().to_owned()).collect()
}
