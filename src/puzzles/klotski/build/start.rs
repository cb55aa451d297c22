//! What every Klotski table starts with.

use crate::{
    Result,
    job::context::Job,
    klotski::{Terms, automaton_bytes, stored::Encoding},
    store::Writer,
};

/// Reserves the table's room and writes the automaton.
pub(super) fn start(recipe: &Terms, job: &Job, encoding: Encoding) -> Result<Writer> {
    let writer = job.create(encoding.description(job.name(), recipe), &encoding.section_lengths())?;
    writer.write_at(0, 0, &automaton_bytes())?;
    Ok(writer)
}
