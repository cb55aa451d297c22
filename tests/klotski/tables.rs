//! The tables that the tests share, each built once in a run.

use std::{path::Path, sync::LazyLock};

use puzzlebase::{
    build::Builder,
    catalog::{Catalog, TableFile},
    klotski::{Distances, Groups, Index},
};

use crate::INDEX;

/// Builds a recipe with these keys, in a folder that lasts as long as the second value.
pub fn build(keys: &str, threads: usize) -> (TableFile, tempfile::TempDir) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let entry = Catalog::new(folder.path()).entry_from_toml("test", &format!("puzzle = \"klotski\"\n{keys}")).unwrap();
    (Builder::new().threads(threads).build(&entry).unwrap().file, folder)
}

/// Statics are never dropped, so these live in one folder that each run builds over.
fn preset(name: &str) -> TableFile {
    let entry = Catalog::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("klotski")).resolve(name).unwrap();
    Builder::new().force(true).build(&entry).unwrap().file
}

pub static STEPS: LazyLock<Distances> = LazyLock::new(|| preset("klotski-steps").try_into().unwrap());
pub static STRAIGHT: LazyLock<Distances> = LazyLock::new(|| preset("klotski-straight").try_into().unwrap());
pub static CELLS: LazyLock<Distances> = LazyLock::new(|| preset("klotski-cells").try_into().unwrap());
pub static GROUPS: LazyLock<Groups> = LazyLock::new(|| preset("klotski-groups").try_into().unwrap());
pub static MAPPED_INDEX: LazyLock<Index> = LazyLock::new(|| preset("klotski-index").try_into().unwrap());

#[test]
fn the_index_file_is_small_and_answers_as_the_one_in_memory() {
    assert!(MAPPED_INDEX.info().unwrap().bytes() <= 8_000_000);
    MAPPED_INDEX.verify_deep().unwrap();
    for layout in INDEX.layouts(..).step_by(997) {
        assert_eq!(MAPPED_INDEX.rank(layout), INDEX.rank(layout));
        assert_eq!(MAPPED_INDEX.unrank(INDEX.rank(layout)), layout);
    }
}

#[test]
fn a_table_of_another_kind_is_refused_by_name() {
    let error = Distances::open(MAPPED_INDEX.info().unwrap().path()).unwrap_err();
    assert_eq!(error.kind(), puzzlebase::ErrorKind::WrongTable);
    assert!(error.to_string().contains("holds the Klotski index"), "{error}");
}
