//! Hands a recipe to its puzzle's builder.

use super::{Estimate, Job};
use crate::{Result, catalog::Recipe};

pub(super) fn estimate(recipe: &Recipe, _memory: u64) -> Result<Estimate> {
    match *recipe {}
}

pub(super) fn build(recipe: &Recipe, _job: &Job) -> Result<()> {
    match *recipe {}
}
