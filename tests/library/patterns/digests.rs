//! Every processor builds the same bytes: each table in `tests/digests.txt` has the digest that stands before it.
//! The tests of the npm package hold WebAssembly to the same file.
//!
//! A change to a planner may change a digest. Then `UPDATE_DIGESTS=1 cargo test --test library digests` rewrites it.

use std::{env, fs};

use crate::common::tables::shared_file;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/digests.txt");

#[test]
fn every_processor_builds_the_same_bytes() {
    let listed = fs::read_to_string(PATH).unwrap();
    let mut built = String::new();
    for line in listed.lines() {
        let (_, table) = line.split_once(' ').unwrap();
        built += &format!("{} {table}\n", shared_file(table).info().digest());
    }
    if env::var_os("UPDATE_DIGESTS").is_some() {
        fs::write(PATH, built).unwrap();
    } else {
        assert_eq!(Vec::from_iter(built.lines()), Vec::from_iter(listed.lines()));
    }
}
