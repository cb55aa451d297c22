//! Python's numbers and `range`s as runs of depths or counts.

use std::ops::RangeInclusive;

use pyo3::{
    prelude::*,
    types::{PyRange, PyRangeMethods},
};

use crate::errors::{Result, invalid};

/// Reads a number, or a `range`. An end too large for `T` becomes `most`.
pub fn run_of<T: TryFrom<i64> + Copy>(run: &Bound<'_, PyAny>, most: T) -> Result<RangeInclusive<T>> {
    let number = |number: i64| number.try_into().map_err(|_| invalid(format!("there is no count or depth {number}")));
    let Ok(range) = run.cast::<PyRange>() else { return number(run.extract()?).map(|number| number..=number) };
    let start = range.start()? as i64;
    let stop = range.stop()? as i64;
    if range.step()? != 1 || stop <= start {
        return Err(invalid(format!(
            "{run} is not a run of depths or counts; give one such as range(5, 8), for 5 to 7"
        )));
    }
    Ok(number(start)?..=number(stop - 1).unwrap_or(most))
}
