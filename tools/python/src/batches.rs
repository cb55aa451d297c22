//! A table's answers for many states in one call.

use numpy::Element;
use puzzlebase::{
    arrays::{Arrays, Number, Representation},
    catalog::{AnyTable, Puzzle, Sample},
    cube, with_threads,
};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{
    arrays::{Batch, Rows, converted, filled},
    cube::faces_of,
    errors::{Result, invalid},
    klotski::layout,
    twisty::Given,
    waiting::{Effort, detached},
};

/// Reading one state, and finding its children or its class, as so many lookups when the [`Effort`] is judged.
const LOOKUPS_PER_READ: usize = 64;
const LOOKUPS_PER_EXPANSION: usize = 16;
/// Fewer states than this are read on one thread.
const PARALLEL_READ_STATES: usize = 1 << 10;

pub fn cube_rows<'py>(states: &Bound<'py, PyAny>) -> Result<Rows<'py, u32>> {
    Rows::new(states, &[6], |state| Ok(faces_of(state, None)?.words()))
}

pub fn klotski_rows<'py>(states: &Bound<'py, PyAny>) -> Result<Rows<'py, u64>> {
    Rows::new(states, &[], |state| Ok([layout(state)?.get()]))
}

/// An array with one number for each Klotski layout, which `answer` writes.
pub fn per_layout<'py>(
    states: &Bound<'py, PyAny>,
    threads: Option<usize>,
    answer: impl FnOnce(&[u64], &mut [u32]) -> puzzlebase::Result<()> + Send,
) -> Result<Bound<'py, PyAny>> {
    klotski_rows(states)?.answers(&[], |codes, out| {
        detached(states.py(), Effort::of(codes.len()), threads, |_| answer(codes, out), || Ok(()))
    })
}

/// What is asked of each state.
#[derive(Clone, Copy)]
pub enum Ask<'a> {
    Distances,
    LowerBounds,
    ResolvedDistances,
    IsExact,
    Children,
    /// The state after these moves, and then its legal ones.
    Step(&'a Rows<'a, u16>),
    LegalMoves,
    Stickers(Representation),
    BestMoves,
    ClassIds,
    Walks {
        length: usize,
        seed: u64,
    },
}

pub struct Batches<'a> {
    pub arrays: &'a Arrays,
    pub table: &'a AnyTable,
    pub threads: Option<usize>,
}

impl Batches<'_> {
    pub fn sample<'py>(&self, py: Python<'py>, count: usize, sample: &Sample) -> Result<Bound<'py, PyAny>> {
        let shape = [&[count], self.arrays.shape()].concat();
        macro_rules! drawn {
            ($number:ty) => {
                filled::<$number>(py, &shape, |out| self.run(py, Effort::Long, |arrays| arrays.sample(sample, out)))
            };
        }
        match self.table.puzzle() {
            Puzzle::Klotski => drawn!(u64),
            Puzzle::Cube => drawn!(u32),
            _ => drawn!(u8),
        }
    }

    pub fn ask<'py>(&self, states: &Bound<'py, PyAny>, ask: Ask) -> Result<Bound<'py, PyAny>> {
        let py = states.py();
        match self.table.puzzle() {
            Puzzle::Klotski => self.answer(py, &klotski_rows(states)?, ask),
            Puzzle::Cube if self.table.downcast::<cube::Table>().is_some() => self.answer(py, &cube_rows(states)?, ask),
            Puzzle::Cube => self.answer(py, &self.read::<u32>(states)?, ask),
            _ => self.answer(py, &self.read::<u8>(states)?, ask),
        }
    }

    /// A definition takes microseconds to read a text, so that is done on every core too.
    fn read<'py, N>(&self, states: &Bound<'py, PyAny>) -> Result<Rows<'py, N>>
    where
        N: Number + Element + Default + TryFrom<u64>,
    {
        let given = match Batch::new(states)? {
            Batch::Numbers(array) => return Rows::of_array(&array, self.arrays.shape()),
            Batch::Iterable(states) => converted(&states, |state| Given::new(self.table, state))?,
        };
        let mut numbers = vec![N::default(); given.len() * self.arrays.shape().iter().product::<usize>()];
        let read = |(row, state): (usize, &Given)| {
            state.read(self.table).map_err(|error| error.prefixed(format_args!("row {row}")))
        };
        self.run(states.py(), Effort::of(given.len() * LOOKUPS_PER_READ), |arrays| {
            let states: Vec<_> = if given.len() < PARALLEL_READ_STATES {
                given.iter().enumerate().map(read).collect()
            } else {
                with_threads(0, || Ok(given.par_iter().enumerate().map(read).collect()))?
            };
            arrays.rows_of(&states.into_iter().collect::<puzzlebase::Result<Vec<_>>>()?, &mut numbers)
        })?;
        Ok(Rows::of_vec(states.py(), given.len(), numbers))
    }

    fn answer<'py, N>(&self, py: Python<'py>, rows: &Rows<'py, N>, ask: Ask) -> Result<Bound<'py, PyAny>>
    where
        N: Number + Element + TryFrom<u64>,
    {
        let moves = &[self.arrays.moves().len()][..];
        let shape = self.arrays.shape();
        let effort = match ask {
            Ask::Distances | Ask::LowerBounds | Ask::IsExact => Effort::of(rows.count()),
            Ask::Children | Ask::ClassIds | Ask::Step(_) | Ask::LegalMoves | Ask::Stickers(_) => {
                Effort::of(rows.count() * LOOKUPS_PER_EXPANSION)
            }
            _ => Effort::Long,
        };
        macro_rules! each {
            ($method:ident: $answer:ty, $shape:expr) => {
                rows.answers::<$answer>($shape, |states, out| {
                    self.run(py, effort, |arrays| arrays.$method(states, out))
                })
            };
        }
        match ask {
            // Distances too large for a byte occur only in exact tables, where these three ask the same.
            Ask::Distances | Ask::LowerBounds | Ask::ResolvedDistances
                if self.table.info().histogram().len() > u8::MAX.into() =>
            {
                each!(distances: u16, &[])
            }
            Ask::LowerBounds => each!(lower_bounds: u8, &[]),
            Ask::ResolvedDistances => each!(resolved_distances: u8, &[]),
            Ask::Distances => each!(distances: u8, &[]),
            Ask::IsExact => each!(is_exact: bool, &[]),
            Ask::Children => each!(children: N, &[moves, shape].concat()),
            Ask::Step(made) => {
                if made.leading != rows.leading {
                    let (states, moves) = (&rows.leading, &made.leading);
                    return Err(invalid(format!(
                        "states of shape {states:?} need one move each, and the moves have {moves:?}"
                    )));
                }
                let made = made.numbers();
                let after =
                    rows.answers(shape, |states, out| self.run(py, effort, |arrays| arrays.step(states, made, out)))?;
                let legal = self.ask(&after, Ask::LegalMoves)?;
                Ok((after, legal).into_pyobject(py)?.into_any())
            }
            Ask::LegalMoves => each!(legal_moves: bool, moves),
            Ask::Stickers(shown) => {
                let picture = self.arrays.picture()?;
                let kinds = (shown == Representation::OneHot).then_some(picture.kinds());
                let shape: Vec<usize> = picture.shape().iter().copied().chain(kinds).collect();
                rows.answers(&shape, |states, out| self.run(py, effort, |arrays| arrays.stickers(states, shown, out)))
            }
            Ask::BestMoves => each!(best_moves: bool, moves),
            Ask::ClassIds => each!(class_ids: u64, &[]),
            Ask::Walks { length, seed } => {
                let mut states = None;
                let moves = rows.answers(&[length], |starts, moves| {
                    let walk =
                        |_: &[N], out: &mut [N]| self.run(py, effort, |arrays| arrays.walks(starts, seed, moves, out));
                    states = Some(rows.answers(&[&[length], shape].concat(), walk)?);
                    Ok(())
                })?;
                Ok((states, moves).into_pyobject(py)?.into_any())
            }
        }
    }

    fn run(
        &self,
        py: Python<'_>,
        effort: Effort,
        work: impl FnOnce(&Arrays) -> puzzlebase::Result<()> + Send,
    ) -> Result<()> {
        let arrays = self.arrays;
        detached(py, effort, self.threads, |control| work(&arrays.clone().control(control)), || Ok(()))
    }
}
