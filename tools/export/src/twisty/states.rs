//! The values of the columns for each selected state.

use std::iter;

use puzzlebase::{
    Error, ErrorKind, Result,
    arrays::{Arrays, Number},
    catalog::{AnyTable, Puzzle, State},
    cube::{Faces, Form},
    orbit::{Distance, Orbit},
};
use rayon::prelude::*;

use super::{
    fields,
    selection::{BATCH_ROWS, Found, Selection},
};
use crate::{
    Column, Export,
    columns::{Batches, Field, GROUP_ROWS, Source, Stratum, Values},
    labels,
    subject::is_face_turns,
};

const STRATUM_ROWS: usize = 1 << 13;
/// The pieces of all the states in one group of rows, which bounds the memory for a large puzzle.
const GROUP_PIECES: u64 = 1 << 22;

pub struct States {
    tables: Vec<AnyTable>,
    selection: Selection,
    has_scrambles: bool,
    /// Of the first table.
    arrays: Arrays,
    columns: Vec<Column>,
}

pub struct Row {
    state: State,
    /// In the first table.
    distance: Distance,
    /// Empty unless the dataset has that column.
    scramble: Box<str>,
}

impl Row {
    fn unscrambled((state, distance): Found) -> Self {
        Self { state, distance, scramble: Box::default() }
    }
}

impl States {
    /// `export` has a table, and all its tables have one [`Puzzle`].
    pub fn new(export: &Export) -> Result<Self> {
        let tables = export.tables.clone();
        let first = &tables[0];
        let shape = |table: &AnyTable| table.recipe().tile_goal().map(|(goal, _)| (goal.width(), goal.height()));
        let differs = |table: &&AnyTable| {
            table.recipe().definition() != first.recipe().definition() || shape(table) != shape(first)
        };
        if let Some(other) = tables.iter().find(differs) {
            let names = format!("{} and {}", first.info().name(), other.info().name());
            let message = format!(
                "a dataset holds tables of one puzzle, but {names} have different definitions; export them apart"
            );
            return Err(Error::new(ErrorKind::WrongTable, message));
        }
        // A cube in face turns and a board of tiles are whole states, which any other table reads.
        let is_partial = !is_face_turns(first) && first.puzzle() != Puzzle::Tiles;
        let has_scrambles = is_partial && (export.sample.is_some() || tables.len() > 1);
        let arrays = Arrays::new(first)?;
        let selection = Selection::new(first, export)?;
        Ok(Self { tables, selection, has_scrambles, arrays, columns: export.columns.clone() })
    }

    fn rows_of(&self, found: Vec<Found>) -> Result<Vec<Row>> {
        if self.has_scrambles {
            found.into_par_iter().map(|found| self.scrambled(found)).collect()
        } else {
            Ok(found.into_iter().map(Row::unscrambled).collect())
        }
    }

    fn scrambled(&self, (state, distance): Found) -> Result<Row> {
        let name = self.tables[0].info().name();
        let unsolved = || Error::new(ErrorKind::Damaged, format!("{name} gives a state that it cannot solve"));
        let (state, moves) = self.tables[0].scramble(&state)?.ok_or_else(unsolved)?;
        Ok(Row { state, distance, scramble: labels::inert(&moves).into() })
    }

    fn packed<N: Number + Default>(&self, rows: &[Row]) -> Result<Vec<N>> {
        let states: Vec<State> = rows.iter().map(|row| row.state.clone()).collect();
        let mut numbers = vec![N::default(); rows.len() * self.arrays.shape().iter().product::<usize>()];
        self.arrays.rows_of(&states, &mut numbers)?;
        Ok(numbers)
    }

    fn faces(&self, state: &State) -> Result<Faces> {
        match state.cube() {
            Some(cube) => Ok(cube.into()),
            None => Faces::parse(&self.tables[0].write(state)?, Some(Form::Facelets)),
        }
    }

    /// What a further table says of each row's cube, or else of its scramble. It reads them as it would a
    /// user's, since tables differ in how they hold a puzzle.
    fn further_distances(table: &AnyTable, rows: &[Row], cubes: Option<&[Faces]>) -> Result<Vec<Distance>> {
        let own_state = |(place, row): (usize, &Row)| match cubes {
            Some(_) if is_face_turns(table) && row.state.cube().is_some() => Ok(row.state.clone()),
            Some(cubes) => table.state_of(cubes[place]),
            None if table.puzzle() == Puzzle::Tiles => Ok(row.state.clone()),
            None => table.parse(&row.scramble, Some("moves")),
        };
        let states = rows.iter().enumerate().map(own_state).collect::<Result<Vec<_>>>()?;
        let mut distances = vec![Distance::Unsolvable; rows.len()];
        table.lookup_many(&states, &mut distances)?;
        Ok(distances)
    }
}

impl Source for States {
    type State = Row;

    fn fields(&self) -> Vec<Field> {
        let mut columns = fields::of_state(&self.tables[0]);
        if self.has_scrambles {
            columns.push(fields::scramble());
        }
        columns.extend(self.tables.iter().flat_map(fields::of_distance));
        let alike = "states that the first table's pattern and its symmetries cannot tell apart";
        columns.extend(self.columns.iter().map(|column| column.field(" The goal is the first table's.", alike)));
        columns
    }

    fn rows(&self) -> u64 {
        self.selection.rows()
    }

    fn group_rows(&self) -> u64 {
        let pieces: usize = self.tables[0]
            .recipe()
            .definition()
            .into_iter()
            .flat_map(|puzzle| puzzle.orbits())
            .map(Orbit::pieces)
            .sum();
        (GROUP_PIECES / pieces.max(1) as u64).clamp(1, GROUP_ROWS)
    }

    fn batches(&self) -> Batches<'_, Row> {
        let batches = self.selection.batches(self.group_rows().div_ceil(4));
        if !self.has_scrambles {
            return Box::new(batches.map(|found| self.rows_of(found?)));
        }
        // Each scramble is a small search, so a long batch would keep Ctrl-C waiting.
        let cut = |batch: Result<Vec<Found>>| -> Batches<'_, Found> {
            match batch.map(Vec::into_iter) {
                Ok(mut found) => Box::new(
                    (0..found.len().div_ceil(BATCH_ROWS).max(1))
                        .map(move |_| Ok(found.by_ref().take(BATCH_ROWS).collect())),
                ),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        };
        Box::new(batches.flat_map(cut).map(|found| self.rows_of(found?)))
    }

    fn probe(&self) -> Result<Vec<Stratum<Row>>> {
        // Each scramble is a small search.
        let length = if self.has_scrambles { BATCH_ROWS } else { STRATUM_ROWS.min(self.group_rows() as usize) };
        let strata = self.selection.strata(length)?.into_iter();
        strata.map(|Stratum { states, rows }| Ok(Stratum { states: self.rows_of(states)?, rows })).collect()
    }

    fn split_keys(&self, rows: &[Row]) -> Result<Vec<u64>> {
        match self.tables[0].puzzle() {
            Puzzle::Cube => labels::classes(&self.arrays, &self.packed::<u32>(rows)?),
            _ => labels::classes(&self.arrays, &self.packed::<u8>(rows)?),
        }
    }

    fn values(&self, rows: &[Row]) -> Result<Vec<Values>> {
        let first = &self.tables[0];
        let states = || rows.iter().map(|row| &row.state);
        let cubes = if first.puzzle() == Puzzle::Cube {
            Some(states().map(|state| self.faces(state)).collect::<Result<Vec<_>>>()?)
        } else {
            None
        };
        let mut values = match &cubes {
            Some(cubes) => Values::of_cubes(cubes),
            None => vec![Values::text(states().map(|state| first.write(state)).collect::<Result<Vec<_>>>()?.iter())],
        };
        if self.has_scrambles {
            values.push(Values::text(rows.iter().map(|row| &*row.scramble)));
        }
        for (place, table) in self.tables.iter().enumerate() {
            let distances = match place {
                0 => rows.iter().map(|row| row.distance).collect(),
                _ => Self::further_distances(table, rows, cubes.as_deref())?,
            };
            values.push(Values::Distances(distances.iter().map(|distance| distance.value()).collect()));
            if table.recipe().base().is_some() {
                values.push(Values::Flags(distances.iter().map(|distance| distance.is_exact()).collect()));
            }
        }
        for column in &self.columns {
            values.push(match first.puzzle() {
                Puzzle::Cube => column.values(&self.arrays, &self.packed::<u32>(rows)?),
                _ => column.values(&self.arrays, &self.packed::<u8>(rows)?),
            }?);
        }
        Ok(values)
    }
}
