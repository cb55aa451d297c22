//! `build`, `list`, `info`, `verify`, `pack` and `unpack`.

use std::fs;

use serde_json::json;

use crate::{Scratch, replace};

/// Edge orientation in half turns, as published in sebastianotronto/nissy-core (`src/solvers/coord/eo.h`).
const EO_DEPTHS: [u64; 8] = [1, 2, 25, 202, 620, 900, 285, 13];

#[test]
fn a_small_missing_table_is_built_and_a_large_one_is_not() {
    let scratch = Scratch::new();
    let first = scratch.run("query cube-eo F --json");
    assert_eq!(first.records()[0]["distance"], 1);
    assert!(first.stderr.contains("Building cube-eo"));
    assert_eq!(scratch.run("query cube-eo F --json").stderr, "");
    scratch.run("query cube-nx112 F").assert_fails(1, &["GB", "`puzzlebase build cube-nx112`"]);
}

#[test]
fn a_mistyped_name_suggests_the_nearest_before_anything_is_built() {
    let scratch = Scratch::new();
    scratch.run("build cube-eo cube-cornres").assert_fails(1, &["did you mean `cube-corners`"]);
    assert!(!scratch.path("tables").exists());
}

#[test]
fn info_draws_the_depths() {
    let scratch = Scratch::new();
    let info = &scratch.ask("info cube-eo")[0];
    assert_eq!(info["histogram"], json!(EO_DEPTHS));
    assert_eq!(info["bytes"], fs::metadata(info["path"].as_str().unwrap()).unwrap().len());
    let text = scratch.run("info cube-eo").stdout;
    assert!(text.contains(&format!("900  {}\n", "█".repeat(40))) && text.contains("2,048"), "{text}");
}

#[test]
fn info_counts_the_states_beyond_a_table_of_bounds_and_gives_no_mean() {
    let scratch = Scratch::new();
    for (keys, counted) in [("base = 1", 4), ("base = 1\nfold = 2", 3), ("base = 5", 8)] {
        fs::write(scratch.path("eo.toml"), format!("puzzle = 'cube'\noriented = 'edges'\n{keys}")).unwrap();
        let (info, deeper) = (&scratch.ask("info eo.toml")[0], EO_DEPTHS[counted..].iter().sum::<u64>());
        assert_eq!((&info["histogram"], info["deeper"].as_u64().unwrap_or(0)), (&json!(EO_DEPTHS[..counted]), deeper));
        let text = scratch.run("info eo.toml").stdout;
        assert!(text.contains("total   2,048") && text.contains("mean depth") == (deeper == 0), "{text}");
    }
}

#[test]
fn list_shows_presets_their_sizes_and_what_is_built() {
    let scratch = Scratch::new();
    let row = |name: &str| scratch.ask("list").into_iter().find(|row| row["name"] == name).unwrap();
    let planned = row("cube-cross");
    fs::write(scratch.path("mine.toml"), "puzzle = 'cube'\nsolved = ['UF']").unwrap();
    scratch.ask("build cube-cross mine.toml");
    let built = row("cube-cross");
    assert_eq!((&planned["built"], &built["built"]), (&json!(false), &json!(true)));
    assert!(planned["bytes"].as_u64().unwrap().abs_diff(built["bytes"].as_u64().unwrap()) < 10_000);
    let names: Vec<_> = scratch.ask("list --built").iter().map(|row| row["name"].clone()).collect();
    assert_eq!(names, ["cube-cross", "mine"]);
}

#[test]
fn a_dry_run_builds_nothing_and_what_cannot_fit_is_refused() {
    let scratch = Scratch::new();
    fs::write(scratch.path("huge.toml"), "puzzle = 'cube'\nsolved = ['edges', 'URF', 'UFL', 'ULB']").unwrap();
    let plans = scratch.ask("build --dry-run cube-corners huge.toml");
    assert_eq!((&plans[0]["states"], &plans[0]["fits"]), (&json!(88_179_840), &json!(true)));
    assert_eq!(plans[1]["fits"], false);
    scratch.run("build huge.toml").assert_fails(1, &["states", "memory"]);
    scratch.run("build klotski-steps --memory 1M").assert_fails(1, &["may use only 1.0 MB"]);
    assert!(!scratch.path("tables").exists());
}

#[test]
fn a_damaged_table_is_named_and_build_replaces_it() {
    let scratch = Scratch::new();
    scratch.built("cube-eo");
    let path = scratch.built("cube-cross");
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [&flipped, &sound[..1000], &[]] {
        replace(&path, damaged);
        let verdicts = scratch.run("verify --json");
        verdicts.assert_fails(1, &["damaged", "build --force cube-cross"]);
        let verdicts: Vec<_> = verdicts.records().iter().map(|record| json!([record["name"], record["ok"]])).collect();
        assert_eq!(verdicts, [json!(["cube-cross", false]), json!(["cube-eo", true])]);
        for line in ["query cube-cross R --solve", "sample cube-cross --depth 1", "pack cube-cross --out x"] {
            scratch.run(line).assert_fails(1, &["damaged"]);
        }
        assert_eq!(scratch.ask("build cube-cross")[0]["kept"], false);
        assert!(fs::read(&path).unwrap() == sound);
    }
    assert_eq!(scratch.ask("build cube-cross")[0]["kept"], true);
    assert_eq!(scratch.ask("build cube-cross --force")[0]["kept"], false);
}

#[test]
fn a_packed_table_works_in_every_command_and_unpacks_to_the_same_file() {
    let scratch = Scratch::new();
    let plain = &scratch.ask("info cube-cross")[0];
    let packed = &scratch.ask("pack cube-cross --out packed")[0];
    assert_eq!((&packed["digest"], &packed["packed"]), (&plain["digest"], &json!(true)));
    assert!(packed["bytes"].as_u64() < plain["bytes"].as_u64());
    for line in
        ["query TABLE RFD2 LB --best --solve", "sample TABLE --depth 6 --count 3 --seed 1", "verify --deep TABLE"]
    {
        assert_eq!(scratch.ask(&line.replace("TABLE", "packed")), scratch.ask(&line.replace("TABLE", "cube-cross")));
    }
    let restored = &scratch.ask("unpack packed --dir other")[0];
    let content = |info: &serde_json::Value| fs::read(scratch.path(info["path"].as_str().unwrap())).unwrap();
    assert!(content(restored) == content(plain));
    assert_eq!(scratch.ask("build cube-cross --dir other")[0]["kept"], true);
}

#[test]
fn pack_and_unpack_overwrite_only_what_they_are_told_to() {
    let scratch = Scratch::new();
    scratch.ask("pack cube-eo --out packed");
    scratch.ask("pack cube-eo --out packed");
    fs::write(scratch.path("notes"), "mine").unwrap();
    for line in ["pack cube-eo --out notes", "unpack packed --out notes", "pack cube-cross --out packed"] {
        scratch.run(line).assert_fails(1, &["--force"]);
    }
    scratch.run("pack cube-eo --out tables --force").assert_fails(1, &["not a regular file"]);
    assert_eq!(fs::read(scratch.path("notes")).unwrap(), b"mine");
    assert_eq!(scratch.ask("unpack packed --out notes --force")[0]["packed"], false);
}

#[test]
fn build_can_keep_its_tables_packed_and_a_level_packs_smaller() {
    let scratch = Scratch::new();
    let built = scratch.ask("build cube-cross --packed").remove(0);
    assert_eq!((&built["packed"], &built["kept"]), (&json!(true), &json!(false)));
    assert_eq!(scratch.ask("query cube-cross RUF")[0]["distance"], 2);
    assert_eq!(scratch.ask("build cube-cross")[0]["bytes"], built["bytes"]);
    let smallest = scratch.ask("pack cube-cross --out smallest --level 19").remove(0);
    assert!(smallest["bytes"].as_u64() < built["bytes"].as_u64() && smallest["digest"] == built["digest"]);
    assert_eq!(scratch.ask("query smallest RUF")[0]["distance"], 2);
}
