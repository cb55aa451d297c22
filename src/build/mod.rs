//! Generating tables.

mod builder;
mod cube;
mod estimate;
mod job;
mod klotski;
mod sweep;

pub use builder::{Builder, Progress};
pub use estimate::Estimate;
pub(crate) use job::Job;
