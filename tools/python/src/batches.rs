//! Many states in one call.

use std::thread;

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use puzzlebase::{
    catalog::{Puzzle, State, Twisty},
    cube::{self, Cube, Faces},
    klotski::{CommonCode, Distances, Index},
    orbit::Distance,
    with_threads,
};
use pyo3::{prelude::*, types::PyMapping};
use rayon::prelude::*;

use crate::{
    arrays::{Batch, conformed, converted, numbers, only_one_state},
    errors::{Raised, Result},
    twisty::Given,
};

/// How a batch is cut up.
#[derive(Clone, Copy)]
struct Pace {
    /// The most states that a thread looks up between two checks for Ctrl-C.
    per_check: usize,
    /// Fewer states than this are not worth starting a thread for.
    per_thread: usize,
}

/// For states that take nanoseconds.
const QUICK: Pace = Pace { per_check: 1 << 20, per_thread: 1 << 15 };
/// For states that a definition has to read, which takes microseconds.
const SLOW: Pace = Pace { per_check: 1 << 14, per_thread: 1 << 9 };

/// [`answers`] for an array with `WIDTH` numbers a state.
fn array_answers<'py, T: Element + Sync, const WIDTH: usize, A: Element + Copy + Default + Send>(
    states: &Bound<'py, PyArrayDyn<T>>,
    threads: Option<usize>,
    check: impl Fn(&[T; WIDTH]) -> puzzlebase::Result<()>,
    lookup: impl Fn(&[[T; WIDTH]], &mut [A]) -> puzzlebase::Result<()> + Sync,
) -> Result<Bound<'py, PyAny>> {
    let numbers = states.try_readonly().map_err(PyErr::from)?;
    answers(states.py(), numbers.as_slice().map_err(PyErr::from)?.as_chunks().0, QUICK, threads, check, lookup)
}

/// One answer a state, found without the GIL. After a failure, `check` finds the row to blame.
fn answers<'py, S: Sync, A: Element + Copy + Default + Send>(
    py: Python<'py>,
    states: &[S],
    pace: Pace,
    threads: Option<usize>,
    check: impl Fn(&S) -> puzzlebase::Result<()>,
    lookup: impl Fn(&[S], &mut [A]) -> puzzlebase::Result<()> + Sync,
) -> Result<Bound<'py, PyAny>> {
    let threads = match states.len() / pace.per_thread {
        0 | 1 => 1,
        most => threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)).clamp(1, most),
    };
    let mut answers = vec![A::default(); states.len()];
    let round = threads * pace.per_check;
    for (first, (states, answers)) in (0..).step_by(round).zip(states.chunks(round).zip(answers.chunks_mut(round))) {
        py.detach(|| in_parallel(states, answers, threads, &lookup)).map_err(|error| {
            let blamed = |(row, state)| Some(Raised::from(check(state).err()?).in_row(py, row));
            (first..).zip(states).find_map(blamed).unwrap_or_else(|| error.into())
        })?;
        py.check_signals()?;
    }
    Ok(PyArray1::from_vec(py, answers).into_any())
}

fn in_parallel<S: Sync, A: Send>(
    states: &[S],
    answers: &mut [A],
    threads: usize,
    lookup: &(impl Fn(&[S], &mut [A]) -> puzzlebase::Result<()> + Sync),
) -> puzzlebase::Result<()> {
    if threads == 1 {
        return lookup(states, answers);
    }
    let share = states.len().div_ceil(threads);
    let shares = states.par_chunks(share).zip(answers.par_chunks_mut(share));
    with_threads(threads, || shares.try_for_each(|(states, answers)| lookup(states, answers)))
}

fn common_codes<'py>(states: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArrayDyn<u64>>> {
    numbers(states, |state| Ok([crate::klotski::layout(state)?.get()]))
}

fn check_code(&[code]: &[u64; 1]) -> puzzlebase::Result<()> {
    CommonCode::try_from(code).map(drop)
}

pub fn cube_distances<'py>(
    table: &cube::Table,
    states: &Bound<'py, PyAny>,
    threads: Option<usize>,
) -> Result<Bound<'py, PyAny>> {
    let faces = numbers(states, |state| Ok(crate::cube::faces_of(state, None)?.words()))?;
    let check = |&words: &[u32; 6]| Cube::try_from(Faces::try_from(words)?).map(drop);
    array_answers(&faces, threads, check, |faces, out| as_bytes(out, |distances| table.lookup_faces(faces, distances)))
}

fn as_bytes(out: &mut [u8], lookup: impl FnOnce(&mut [Distance]) -> puzzlebase::Result<()>) -> puzzlebase::Result<()> {
    let mut distances = vec![Distance::Unsolvable; out.len()];
    lookup(&mut distances)?;
    out.iter_mut().zip(distances).for_each(|(out, distance)| *out = distance.value().unwrap_or(u8::MAX));
    Ok(())
}

pub fn twisty_distances<'py>(
    table: &Twisty,
    states: &Bound<'py, PyAny>,
    threads: Option<usize>,
) -> Result<Bound<'py, PyAny>> {
    let py = states.py();
    if states.cast::<PyMapping>().is_ok() {
        return Err(only_one_state());
    }
    let states = match Batch::new(states)? {
        Batch::Numbers(array) if table.puzzle() == Puzzle::Cube => {
            let numbers = conformed::<u32, 6>(&array)?.try_readonly().map_err(PyErr::from)?;
            let (faces, _) = numbers.as_slice().map_err(PyErr::from)?.as_chunks::<6>();
            return read_distances(py, table, faces, threads, |&words| table.from_faces(words.try_into()?));
        }
        Batch::Numbers(array) => array.into_any(),
        Batch::Iterable(states) => states,
    };
    let given = converted(&states, |state| Given::new(table, state))?;
    read_distances(py, table, &given, threads, |state| state.read(table))
}

fn read_distances<'py, S: Sync>(
    py: Python<'py>,
    table: &Twisty,
    states: &[S],
    threads: Option<usize>,
    read: impl Fn(&S) -> puzzlebase::Result<State> + Sync,
) -> Result<Bound<'py, PyAny>> {
    let check = |state: &S| read(state).map(drop);
    answers(py, states, SLOW, threads, check, |states, out| {
        let states = states.iter().map(&read).collect::<puzzlebase::Result<Vec<_>>>()?;
        as_bytes(out, |distances| table.lookup_many(&states, distances))
    })
}

pub fn klotski_distances<'py>(
    table: &Distances,
    states: &Bound<'py, PyAny>,
    threads: Option<usize>,
) -> Result<Bound<'py, PyAny>> {
    let codes = common_codes(states)?;
    if table.info().histogram().len() > usize::from(u8::MAX) {
        return array_answers(&codes, threads, check_code, |codes, out| table.lookup_values(codes.as_flattened(), out));
    }
    array_answers(&codes, threads, check_code, |codes, out: &mut [u8]| {
        let mut distances = vec![0; codes.len()];
        table.lookup_values(codes.as_flattened(), &mut distances)?;
        out.iter_mut().zip(distances).for_each(|(out, distance)| *out = distance.min(u8::MAX.into()) as u8);
        Ok(())
    })
}

pub fn ranks<'py>(index: &Index, states: &Bound<'py, PyAny>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
    array_answers(&common_codes(states)?, threads, check_code, |codes, out: &mut [u32]| {
        for (&[code], out) in codes.iter().zip(out) {
            *out = index.checked_rank(code).map_or_else(|| code.try_into().map(|code| index.rank(code)), Ok)?.get();
        }
        Ok(())
    })
}

/// The CommonCodes of the layouts whose ranks are from `start` up to `stop`, as a `uint64` array.
#[pyfunction]
#[pyo3(signature = (start=0, stop=None))]
pub fn layouts(py: Python<'_>, start: u32, stop: Option<u32>) -> Bound<'_, PyArray1<u64>> {
    let ranks = start..stop.unwrap_or(puzzlebase::klotski::LAYOUTS);
    PyArray1::from_vec(py, py.detach(|| Index::shared().layouts(ranks).map(CommonCode::get).collect()))
}
