//! NumPy's arrays as the library's: a leading shape, and a row for each state.

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyMapping, PyString},
};

use crate::errors::{Result, invalid};

/// What a caller may pass as many states.
pub enum Batch<'py> {
    Numbers(Bound<'py, PyUntypedArray>),
    Iterable(Bound<'py, PyAny>),
}

impl<'py> Batch<'py> {
    pub fn new(states: &Bound<'py, PyAny>) -> Result<Self> {
        if states.is_instance_of::<PyString>()
            || states.is_instance_of::<PyBytes>()
            || states.cast::<PyMapping>().is_ok()
        {
            return Err(PyTypeError::new_err("this takes an array or a list of states; for one, call query").into());
        }
        let numpy = states.py().import("numpy")?;
        let states = if states.hasattr("__array__")? { &numpy.call_method1("asarray", (states,))? } else { states };
        // NumPy's kinds of signed, unsigned and floating numbers.
        let array = states.cast::<PyUntypedArray>().ok().filter(|array| b"iuf".contains(&array.dtype().kind()));
        Ok(array.map_or_else(|| Self::Iterable(states.clone()), |array| Self::Numbers(array.clone())))
    }
}

pub fn as_array<'py>(numbers: &Bound<'py, PyAny>) -> Result<Bound<'py, PyUntypedArray>> {
    Ok(numbers.py().import("numpy")?.call_method1("asarray", (numbers,))?.cast_into().map_err(PyErr::from)?)
}

pub fn converted<'py, T>(
    states: &Bound<'py, PyAny>,
    convert: impl Fn(&Bound<'py, PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    let py = states.py();
    let one = |(row, state): (usize, PyResult<Bound<'py, PyAny>>)| {
        py.check_signals()?;
        convert(&state?).map_err(|error| error.in_row(py, row))
    };
    states.try_iter()?.enumerate().map(one).collect()
}

/// States in a C-ordered array, which is the caller's own if that is one already.
pub struct Rows<'py, T: Element> {
    array: PyReadonlyArrayDyn<'py, T>,
    pub leading: Vec<usize>,
}

impl<'py, T: Element + TryFrom<u64>> Rows<'py, T> {
    /// An array whose shape ends in `shape`, or else any iterable of what `convert` makes a row of.
    pub fn new<const WIDTH: usize>(
        states: &Bound<'py, PyAny>,
        shape: &[usize],
        convert: impl Fn(&Bound<'py, PyAny>) -> Result<[T; WIDTH]>,
    ) -> Result<Self> {
        match Batch::new(states)? {
            Batch::Numbers(array) => Self::of_array(&array, shape),
            Batch::Iterable(states) => {
                let rows = converted(&states, convert)?;
                Ok(Self::of_vec(states.py(), rows.len(), rows.into_flattened()))
            }
        }
    }

    pub fn of_vec(py: Python<'py>, rows: usize, numbers: Vec<T>) -> Self {
        Self { array: PyArray1::from_vec(py, numbers).to_dyn().readonly(), leading: vec![rows] }
    }

    pub fn of_array(array: &Bound<'py, PyUntypedArray>, shape: &[usize]) -> Result<Self> {
        let py = array.py();
        let leading = array.shape().strip_suffix(shape);
        let wanted = T::get_dtype(py);
        if !array.is_empty() {
            if array.dtype().kind() == b'f' {
                let message = format!("states are whole numbers ({wanted}), not {}", array.dtype());
                return Err(PyTypeError::new_err(message).into());
            }
            if leading.is_none() {
                let shape: String = shape.iter().map(|length| format!(", {length}")).collect();
                let found = array.getattr("shape")?;
                return Err(invalid(format!("this takes a {wanted} array of shape (N{shape}), not {found}")));
            }
            if !array.dtype().is_equiv_to(&wanted) && array.dtype().kind() != b'b' {
                for extreme in [array.call_method0("min")?, array.call_method0("max")?] {
                    if !extreme.extract::<u64>().is_ok_and(|number| T::try_from(number).is_ok()) {
                        return Err(invalid(format!("{extreme} does not fit {wanted}, so it is no part of a state")));
                    }
                }
            }
        }
        // In C order, and aligned.
        let required = py.import("numpy")?.call_method1("require", (array, wanted, "CA"))?;
        let array = required.cast_into::<PyArrayDyn<T>>().map_err(PyErr::from)?.try_readonly().map_err(PyErr::from)?;
        Ok(Self { array, leading: leading.unwrap_or(&[0]).to_vec() })
    }

    pub fn numbers(&self) -> &[T] {
        self.array.as_slice().expect("the array is in C order")
    }

    pub fn count(&self) -> usize {
        self.leading.iter().product()
    }

    /// A new array with this `shape` for each state, which `fill` writes.
    pub fn answers<A: Element>(
        &self,
        shape: &[usize],
        fill: impl FnOnce(&[T], &mut [A]) -> Result<()>,
    ) -> Result<Bound<'py, PyAny>> {
        filled(self.array.py(), &[&self.leading, shape].concat(), |out| fill(self.numbers(), out))
    }

    /// The same, from answers that are known.
    pub fn collected<A: Element>(
        &self,
        shape: &[usize],
        answers: impl Iterator<Item = A>,
    ) -> Result<Bound<'py, PyAny>> {
        self.answers(shape, |_, out| {
            for (slot, answer) in out.iter_mut().zip(answers) {
                *slot = answer;
            }
            Ok(())
        })
    }
}

/// A new array that `fill` writes. NumPy allocates it, and so raises `MemoryError` for one that is too large.
pub fn filled<'py, A: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [A]) -> Result<()>,
) -> Result<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("zeros", (shape, A::get_dtype(py)))?;
    let mut writer = array.cast::<PyArrayDyn<A>>().map_err(PyErr::from)?.readwrite();
    fill(writer.as_slice_mut().map_err(PyErr::from)?)?;
    Ok(array)
}
