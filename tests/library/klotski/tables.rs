//! The tables that the tests share, each built once in a run.

use std::sync::LazyLock;

use puzzlebase::{
    Result,
    build::Builder,
    catalog::{Catalog, Sample, TableFile},
    klotski::{CommonCode, Distances, Groups, Index},
};
use sha2::{Digest, Sha256};

use super::INDEX;
use crate::common::tables::{shared, shared_file};

/// `count` uniform layouts at one distance.
pub fn sample(table: &Distances, distance: u32, count: usize, seed: u64) -> Result<Vec<CommonCode>> {
    let request = Sample::new(count).depths(distance..=distance).seed(seed);
    table.sample(&request)?.map(|drawn| Ok(drawn?.state.code())).collect()
}

/// Builds a recipe with these keys, in a folder that lasts as long as the second value.
pub fn build(keys: &str, threads: usize) -> (TableFile, tempfile::TempDir) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let entry = Catalog::new(folder.path()).entry_from_toml("test", &format!("puzzle = \"klotski\"\n{keys}")).unwrap();
    (Builder::new().threads(threads).build(&entry).unwrap().file, folder)
}

pub static STEPS: LazyLock<Distances> = LazyLock::new(|| shared("klotski-steps"));
pub static STRAIGHT: LazyLock<Distances> = LazyLock::new(|| shared("klotski-straight"));
pub static CELLS: LazyLock<Distances> = LazyLock::new(|| shared("klotski-cells"));
pub static GROUPS: LazyLock<Groups> = LazyLock::new(|| shared("klotski-groups"));
pub static MAPPED_INDEX: LazyLock<Index> = LazyLock::new(|| shared("klotski-index"));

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
    let error = Distances::try_from(shared_file("klotski-index")).unwrap_err();
    assert_eq!(error.kind(), puzzlebase::ErrorKind::WrongTable);
    assert!(error.to_string().contains("holds the Klotski index"), "{error}");
}

/// Released files must stay readable, and a recipe must give the same file on any number of threads.
#[test]
fn the_presets_keep_their_released_bytes() {
    let released = [
        (
            MAPPED_INDEX.info().unwrap(),
            "c6f2dc1c1895385b0a81ce86a9d75162",
            "5d7234e91e66127238a349b6c2fc1b8675fac5b3394d4211aca8803326283428",
        ),
        (
            STEPS.info(),
            "1399e3fe5475599f7c8aeee17bf90ab4",
            "841542d01a4016ffb7bc6e716df103c308b1dc8a2fbe1c9164e8b0f2781e86d6",
        ),
        (
            STRAIGHT.info(),
            "06971c3217c63830d95a409e1450a0e2",
            "c8617f88c0eee7bce277e6e5d954e4d2c0f62f52215a350cb8f0ca42f1ec271a",
        ),
        (
            CELLS.info(),
            "bd5f5b56f413a8649111a45548231f02",
            "57589c93a9e351da53e0b1d9d56f1eb7bf818926240b0589958f38eb39e4d1b1",
        ),
        (
            GROUPS.info(),
            "e0dd1cb9a98400d3e5f377ec74055373",
            "a6e1b712497fa6d7951e9d9d4f7c4e5d639af412594afe53b771dbf82c8b5e74",
        ),
    ];
    for (table, digest, sha256) in released {
        let file = format!("{:x}", Sha256::digest(std::fs::read(table.path()).unwrap()));
        assert_eq!((table.digest(), file.as_str()), (digest, sha256), "{}", table.name());
    }
}
