//! The table of a program's own space, whose code the command does not have.

use std::fs;

use serde_json::json;

use crate::{Scratch, replace};

const STAIRS: &[u8] = include_bytes!("../../../../tests/golden/format-1/custom-words.pzb");

fn with_stairs() -> Scratch {
    let scratch = Scratch::new();
    fs::write(scratch.path("stairs.pzb"), STAIRS).unwrap();
    scratch
}

#[test]
fn it_is_described_verified_packed_and_unpacked() {
    let scratch = with_stairs();
    let info = scratch.ask("info stairs.pzb").remove(0);
    assert_eq!(info["recipe"], "puzzle = \"custom\"\nidentity = \"stairs at 25 a step\"\nranks = 21\n");
    assert_eq!(info["histogram"][300], 2);
    assert!(scratch.run("info stairs.pzb").stdout.contains("words (index scheme custom-ranks, version 1)"));

    let packed = scratch.ask("pack stairs.pzb --out packed").remove(0);
    assert_eq!((&packed["digest"], &packed["packed"]), (&info["digest"], &json!(true)));
    let restored = scratch.ask("unpack packed").remove(0);
    assert!(fs::read(restored["path"].as_str().unwrap()).unwrap() == STAIRS);
    for line in ["verify stairs.pzb", "verify packed", "verify"] {
        assert_eq!(scratch.ask(line), [json!({"name": "custom-words", "ok": true})], "{line}");
    }
    assert_eq!(scratch.ask("list --built")[0]["name"], "custom-words");
}

#[test]
fn damage_to_it_is_found() {
    let scratch = with_stairs();
    let mut flipped = STAIRS.to_vec();
    flipped[130] ^= 1;
    replace(&scratch.path("stairs.pzb"), &flipped);
    scratch.run("verify stairs.pzb").assert_fails(1, &["damaged"]);
}

#[test]
fn what_needs_its_code_says_so() {
    let scratch = with_stairs();
    for line in [
        "query stairs.pzb 3",
        "verify --deep stairs.pzb",
        "sample stairs.pzb",
        "build --force stairs.pzb",
        "export stairs.pzb --out out",
    ] {
        scratch.run(line).assert_fails(1, &["custom space", "the program that defines it"]);
    }
    assert!(fs::read(scratch.path("stairs.pzb")).unwrap() == STAIRS);
}
