//! Generating tables.

mod cube;
mod klotski;
mod sweep;
