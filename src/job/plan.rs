//! A recipe that is ready to be built.

use std::any::Any;

use super::{context::Job, estimate::Estimate};
use crate::{Result, store::Container};

pub(crate) trait Planned: Any + Send {
    /// What the build takes if it may use `memory` bytes.
    fn estimate(&self, memory: u64) -> Estimate;

    fn build(self: Box<Self>, job: &Job) -> Result<Container>;
}
