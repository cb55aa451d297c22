//! `score`, `scramble`, `cases` and `levels`, and that what they print reads back.

use serde_json::{Value, json};

use crate::{Scratch, TABLES};

fn column(records: &[Value], key: &str) -> Vec<Value> {
    records.iter().map(|record| record[key].clone()).collect()
}

#[test]
fn a_bad_attempt_is_an_answer_and_a_bad_state_an_error() {
    let scratch = Scratch::new();
    let ending = scratch.run_on("score cube --json", &["R U", "U' Sure"]);
    let score = &ending.records()[0];
    let found = ["legal", "first_illegal", "solved", "length", "optimal", "remaining"].map(|key| &score[key]);
    assert_eq!((ending.status, json!(found)), (Some(0), json!([false, 2, false, 1, 2, 1])));
    let text = scratch.run_on("score 15-puzzle", &["1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15", "13 14 15"]).stdout;
    assert!(text.starts_with("solved\nlength     3\noptimal    3\nremaining  0\n"), "{text}");
    assert!(!scratch.run_on("score cube R", &["\u{1b}[2J"]).stdout.contains('\u{1b}'));
    scratch.run("score cube Q R").assert_fails(1, &["Q"]);
}

#[test]
fn a_game_goes_on_from_the_last_score_with_the_same_letters() {
    let scratch = Scratch::new();
    let after = |state: &str, moves| scratch.run_on("score klotski-steps --json", &[state, moves]).records().remove(0);
    let first = after("classic", "G down");
    let second = after(first["state"].as_str().unwrap(), "G right");
    assert_eq!((&second["legal"], &second["state"]), (&json!(true), &after("classic", "13-18")["state"]));
}

#[test]
fn a_seed_repeats_scrambles_and_a_new_one_is_told() {
    let scratch = Scratch::new();
    let fresh = scratch.run("scramble pyraminx --count 3");
    let seed = fresh.stderr.split("--seed ").nth(1).unwrap().trim();
    assert!(scratch.run(&format!("scramble pyraminx --count 2000 --seed {seed}")).stdout.starts_with(&fresh.stdout));
    assert_ne!(scratch.run("scramble pyraminx --count 3").stdout, fresh.stdout);

    scratch.write("drawn", &scratch.run("scramble cube --given cube-cross --count 3").stdout);
    assert_eq!(column(&scratch.ask("query cube-cross --input drawn"), "distance"), [0; 3]);
}

#[test]
fn cases_go_into_a_search() {
    let scratch = Scratch::new();
    let free = "--before U --after U";
    scratch.write("cases", &scratch.run(&format!("cases 2x2x2 --given 2x2x2-layer {free}")).stdout);
    let lengths = column(&scratch.ask(&format!("search 2x2x2 --input cases {free}")), "length");
    assert!(lengths.len() == 42 && lengths.iter().all(|length| (5..=11).contains(&length.as_u64().unwrap())));
}

#[test]
fn levels_go_into_a_query() {
    let scratch = Scratch::new();
    let shared = format!("--dir {}", TABLES.display());
    for (goal, distances) in [(format!("klotski-steps {shared}"), [10, 20, 30]), ("8-puzzle".into(), [10, 20, 30])] {
        for format in ["", "--json"] {
            scratch.write("levels", &scratch.run(&format!("levels {goal} --count 3 --depth 10..30 {format}")).stdout);
            assert_eq!(column(&scratch.ask(&format!("query {goal} --input levels")), "distance"), distances);
        }
    }
}
