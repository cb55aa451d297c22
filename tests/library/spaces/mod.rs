//! Spaces of a program's own, against a plain search.

mod answers;
mod building;
#[allow(dead_code, reason = "its `main` reads the command line")]
#[path = "../../../examples/hanoi.rs"]
mod example;
mod graph;
mod hostile;
mod naive;

use puzzlebase::{Recipe, Result, Space, Table, build::Builder, catalog::TableFile};

fn file_of(space: impl Space) -> Result<TableFile> {
    Builder::new().build_in_memory("test", &Recipe::of_space(space))
}

fn table_of<S: Space + Clone>(space: &S) -> Table<S> {
    Table::with_space(file_of(space.clone()).unwrap(), space.clone()).unwrap()
}
