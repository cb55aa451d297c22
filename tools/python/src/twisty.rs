//! The states of any permutation puzzle as Python values.

use puzzlebase::{
    Control,
    catalog::{Answer, Puzzle, State, Twisty},
    cube::Faces,
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyMapping, PyString},
};

use crate::{
    cube::{Cube, faces_of},
    errors::Result,
};

/// A state as the caller gave it. It can be read without the GIL.
pub enum Given {
    Text(String),
    Pattern(String),
    Faces(Faces),
}

impl Given {
    pub fn new(table: &Twisty, state: &Bound<'_, PyAny>) -> Result<Self> {
        if let Ok(text) = state.cast::<PyString>() {
            return Ok(Self::Text(text.to_cow()?.into_owned()));
        }
        if table.cube().is_none() && state.cast::<PyMapping>().is_ok() {
            let json = state.py().import("puzzlebase._spelling")?.call_method1("as_json", (state,))?;
            return Ok(Self::Pattern(json.extract()?));
        }
        if table.puzzle() == Puzzle::Cube {
            return faces_of(state, None).map(Self::Faces);
        }
        let (name, kind) = (table.info().name(), state.get_type().name()?);
        let message = format!("a state of {name} is moves as text, or a KPuzzle pattern as text or a dict, not {kind}");
        Err(PyTypeError::new_err(message).into())
    }

    pub fn read(&self, table: &Twisty) -> puzzlebase::Result<State> {
        match self {
            Self::Text(text) => table.parse(text, None),
            Self::Pattern(json) => table.parse(json, Some("pattern")),
            Self::Faces(faces) => table.state_of(*faces),
        }
    }
}

pub fn read(table: &Twisty, state: &Bound<'_, PyAny>) -> Result<State> {
    Ok(Given::new(table, state)?.read(table)?)
}

/// A state as the caller gets it.
#[derive(IntoPyObject)]
pub enum Shown {
    Cube(Cube),
    Pattern(String),
}

impl Shown {
    fn new(table: &Twisty, state: &State) -> puzzlebase::Result<Self> {
        Ok(match state.cube() {
            Some(cube) => Self::Cube(cube.into()),
            None if table.puzzle() == Puzzle::Cube => Self::Cube(table.write(state)?.parse::<Faces>()?.into()),
            None => Self::Pattern(table.write(state)?),
        })
    }

    /// Each of `states`, until `control` says to stop.
    pub fn all(
        table: &Twisty,
        states: impl Iterator<Item = puzzlebase::Result<State>>,
        control: &Control,
    ) -> puzzlebase::Result<Vec<Self>> {
        states.take_while(|_| control.stop().is_none()).map(|state| Self::new(table, &state?)).collect()
    }
}

/// The solutions, each after the rotations that it counts on.
pub fn ways(answer: Answer) -> Vec<String> {
    let rotation = answer.rotation.unwrap_or_default();
    answer.solutions.into_iter().flatten().map(|moves| format!("{rotation} {moves}").trim().to_owned()).collect()
}
