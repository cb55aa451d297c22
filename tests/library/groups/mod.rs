//! Groups given by generators, one-way moves, costs and counts.

mod counting;
mod plain;
mod random;
mod readers;

use puzzlebase::{
    build::{Builder, Count, Growth},
    catalog::{Catalog, Entry},
};

/// That of a name, or of the text of a recipe or a definition.
fn entry(text: &str) -> Entry {
    Catalog::new("").entry_from_text("test", text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn count(entry: &Entry, max_depth: Option<usize>, furthest: usize) -> Growth {
    Builder::new().count(entry, &Count { max_depth, furthest }, |_, _| ()).unwrap()
}

fn histogram(text: &str) -> Vec<u64> {
    let growth = count(&entry(text), None, 0);
    assert!(growth.complete);
    growth.histogram
}
