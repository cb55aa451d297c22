//! Builds the Klotski tables.
//!
//! No move changes the piece mix, so the 203 mixes are searched apart, each by one thread and in
//! its own cache-sized numbering. One pass then gathers distances in order of rank. Nothing is
//! shared while it is written, so the bytes are the same on any number of threads.

mod distances;
mod flood;
mod groups;
mod mixes;
mod start;

use self::start::start;
use crate::job::{context::Job, estimate::Estimate, plan::Planned};
use crate::{
    Result,
    klotski::{Index, LAYOUTS, TableKind, Terms, stored::Encoding},
    store::Container,
};

impl Planned for Terms {
    fn estimate(&self, _memory: u64) -> Estimate {
        estimate(self)
    }

    fn build(self: Box<Self>, job: &Job) -> Result<Container> {
        build(&self, job)
    }
}

fn estimate(recipe: &Terms) -> Estimate {
    let (encoding, megabytes, seconds) = match recipe.kind() {
        TableKind::Index => (Encoding::Directory, 24, 0.02),
        TableKind::Groups => (Encoding::Strays, 100, 1.5),
        // Distances from a few layouts can outgrow a byte.
        TableKind::Distances if recipe.goal_places().next().is_none() => (Encoding::Words, 140, 1.0),
        TableKind::Distances => (Encoding::Bytes, 140, 2.5),
    };
    let payload: u64 = encoding.section_lengths().iter().sum();
    let bytes = (payload + payload / 8192 + 2048).into();
    Estimate {
        states: LAYOUTS.into(),
        states_are_exact: true,
        bytes,
        least_bytes: bytes,
        memory: megabytes * 1_000_000,
        likely_memory: megabytes * 1_000_000,
        seconds,
        ..Estimate::default()
    }
}

fn build(recipe: &Terms, job: &Job) -> Result<Container> {
    match recipe.kind() {
        TableKind::Distances => distances::build(recipe, job),
        TableKind::Groups => groups::build(recipe, job),
        TableKind::Index => {
            let writer = start(recipe, job, Encoding::Directory)?;
            for (section, bytes) in Index::sections().iter().enumerate().skip(1) {
                writer.write_at(section, 0, bytes)?;
            }
            job.control().check()?;
            writer.finish(&[])
        }
    }
}
