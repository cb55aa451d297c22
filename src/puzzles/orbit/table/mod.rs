//! Open tables. All but [`lookup`] serve the cube's own table type too.

pub(crate) mod check;
pub(crate) mod lookup;
pub(crate) mod sample;
pub(crate) mod scan;
mod shallow;
pub(crate) mod stored;
pub(crate) mod walk;
