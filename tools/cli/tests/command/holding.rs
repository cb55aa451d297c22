//! Answers that depend on how a puzzle is held.

use std::fs;

use serde_json::{Value, json};

use crate::Scratch;

impl Scratch {
    /// The record of a run with `state`, and perhaps more arguments, that have spaces.
    #[track_caller]
    fn answer(&self, line: &str, words: &[&str]) -> Value {
        let ending = self.run_on(&format!("--json {line}"), words);
        assert_eq!(ending.status, Some(0), "{line}: {}{}", ending.stdout, ending.stderr);
        ending.records().remove(0)
    }
}

#[test]
fn solutions_are_named_for_the_puzzle_in_space() {
    let scratch = Scratch::new();
    fs::write(scratch.path("half.toml"), "puzzle = '2x2x2'\nmoves = ['U', 'U2', 'R']").unwrap();
    for (line, state, solution) in [
        ("search cube --inverse --all", "R y", json!(["F'", "(R)"])),
        ("search cube --to U --metric stm", "U M", json!(["M'"])),
        ("search cube --moves R,U,R2", "R U", json!(["U' R'"])),
        ("search cube-htr --axis all", "R U2 L F2 R", json!(["L' U2 L' B2 L"])),
        ("search cube-eo --axis fb --moves R,U,F --best --limit 1", "B", json!(["x2 F"])),
        ("search 2x2x2 --to U", "U L", json!(["R'"])),
        ("search skewb --moves F,R", "y R", json!(["R'"])),
        ("search 4x4x4", "y R U R'", json!(["R U' R'"])),
        ("search fto", "Uv R U", json!(["U' R'"])),
        ("search half.toml --metric qtm", "U2", json!(["U2"])),
    ] {
        assert_eq!(scratch.answer(line, &[state])["solutions"], solution, "{line} {state}");
    }
    assert_eq!(scratch.answer("search cube-cross --moves R --niss", &["R2 U R2"])["length"], 2);
    assert_eq!(scratch.answer("cube solve --table cube-cross --table cube-eo --to", &["R y", "R U"])["solution"], "U'");
}

#[test]
fn a_pyraminx_s_tips_come_last_and_are_not_counted() {
    let scratch = Scratch::new();
    let answer = scratch.answer("query pyraminx --solve", &["R U l b'"]);
    assert_eq!(answer, json!({"distance": 2, "exact": true, "solution": "U' R' l' b", "tips": 2}));
    assert_eq!(scratch.run("query pyraminx --solve u").stdout, "0, not counting 1 tip\n  u'\n");
    assert_eq!(scratch.run("search pyraminx Ru").stdout, "R' u'  // 1, not counting 1 tip\n// 1 solution\n");
}
