//! `search`, and what other commands have gained from it.

use serde_json::{Value, json};

use crate::{BINARY, Ending, Scratch};

fn search(scratch: &Scratch, line: &str, states: &[&str]) -> Ending {
    scratch.program(BINARY, &format!("search {line} --")).args(states).output().unwrap().into()
}

#[test]
fn solutions_are_lines_that_read_back() {
    let scratch = Scratch::new();
    let ending = search(&scratch, "cube --moves R,U,F --before U --after U", &["U R U2 R' U' R U' R' U2"]);
    assert_eq!(ending.stdout, "(U2) R U R' U R U2 R' (U')  // 7\n// 1 solution\n");
    let solved = search(&scratch, "cube --json", &[&format!("U R U2 R' U' R U' R' U2 {}", ending.stdout)]);
    assert_eq!(solved.records()[0]["length"], 0);

    let ending = search(&scratch, "cube-cross --colour white --slack 1 --limit 1", &["R", "F2 X9Q", "D"]);
    let lines = "// R\nz2 L'  // 1 white down\n// 1 solution; the list was cut by --limit\n// D\nz2  // 0 white down\n// 1 solution\n";
    assert_eq!(ending.stdout, lines);
    ending.assert_fails(1, &["is not a move", "Searched with cube-cross"]);
}

#[test]
fn json_says_how_the_search_ended() {
    let scratch = Scratch::new();
    let keys = |line: &str, state: &str| {
        let record = &search(&scratch, &format!("{line} --json"), &[state]).records()[0];
        ["length", "solutions", "complete", "stopped", "lower_bound", "unreachable"]
            .map(|key| record[key].clone())
            .into_iter()
            .collect::<Value>()
    };
    assert_eq!(keys("cube-eo --all", "F"), json!([1, ["F", "F'"], true, null, 1, null]));
    assert_eq!(keys("cube-eo --all --limit 1", "F"), json!([1, ["F"], false, "limit", 1, null]));
    assert_eq!(keys("cube-eo --max-length 1", "F R"), json!([null, [], true, null, 2, null]));
    assert_eq!(keys("cube-eo --from niss --one-ending --all", "R (F)")[0], 2);
    let reason = "the edges are not oriented, and these moves flip none";
    assert_eq!(keys("cube-eo --moves R,U", "F"), json!([null, [], true, null, 0, reason]));

    let holds = &search(&scratch, "cube-eo --json --axis", &["F"]).records()[0]["holds"];
    let lengths: Vec<_> = holds.as_array().unwrap().iter().map(|way| json!([way["label"], way["length"]])).collect();
    assert_eq!(json!(lengths), json!([["F/B", 1], ["U/D", 0], ["R/L", 0]]));
}

#[test]
fn a_chain_names_its_steps_as_they_were_written() {
    let scratch = Scratch::new();
    let ending = search(&scratch, "cube-eo --then CUBE --keep 3", &["R U F"]);
    assert_eq!(ending.stdout, "  F  // 1 cube-eo F/B\n  F2 U' R'  // 3 CUBE\nF' U' R'  // 3\n");
    let record = &search(&scratch, "cube-eo --then CUBE --keep 3 --json", &["R U F"]).records()[0];
    assert_eq!((&record["solutions"], &record["steps"][0][1]["goal"]), (&json!(["F' U' R'"]), &json!("CUBE")));

    let ending = search(&scratch, "cube-eo --then cube --keep 1 --max-length 1", &["R U F"]);
    assert_eq!(ending.stdout, "  F  // 1 cube-eo F/B\nF  // 1\n// no way to cube was found\n");
}

#[test]
fn wrong_flags_are_refused_before_any_table_is_built() {
    let scratch = Scratch::new();
    scratch.run("search cube-cross R --colour pink").assert_fails(2, &["`pink` is not a colour", "white"]);
    scratch.run("search cube-cross R --niss --before U").assert_fails(2, &["--niss", "--before"]);
    scratch.run("search cube-cross R --moves R,Q").assert_fails(1, &["`Q`", "is not a move"]);
    scratch.run("search cube-cross R --memory 1M").assert_fails(1, &["48 MiB"]);
    assert!(!scratch.path("tables").exists());
}

#[test]
fn info_gives_the_mean_and_the_predicted_nodes() {
    let info = &Scratch::new().ask("info cube-eo")[0];
    // Of the published counts 1, 2, 25, 202, 620, 900, 285 and 13.
    assert!((info["mean"].as_f64().unwrap() - 9439.0 / 2048.0).abs() < 1e-9);
    assert!((info["nodes"][1].as_f64().unwrap() - (1.0 + 18.0 * 3.0 / 2048.0)).abs() < 1e-9);
}

#[test]
fn the_solver_aims_at_another_cube() {
    let answer = &Scratch::new().ask("cube solve --table cube-cross --table cube-eo --to RUL RF")[0];
    assert_eq!(answer["solution"], "F' U L");
}
