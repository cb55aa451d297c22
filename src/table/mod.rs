//! One table over any [`Space`](crate::Space), and the same with its type erased.
//!
//! [`open`] has the type and its lookups. [`walk`] finds solutions, [`scan`] goes through the states, [`sample`] draws some, and
//! [`check`] verifies the distances. [`erased`] and `rows` give all of that to the front ends, in text and in arrays.

pub(crate) mod answer;
mod check;
mod coded;
pub(crate) mod erased;
pub(crate) mod notation;
pub(crate) mod open;
pub(crate) mod request;
pub(crate) mod resident;
#[cfg(feature = "build")]
pub(crate) mod rows;
mod sample;
mod scan;
pub(crate) mod state;
pub(crate) mod stored;
mod walk;
