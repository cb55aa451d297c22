//! `cube show` and `cube solve`.

use puzzlebase::cube::Faces;
use serde_json::json;

use crate::{Scratch, replace};

const SCRAMBLE: &str = "R U2 F' L D B2 R' U";
/// Needs 20 turns (Reid, 1995).
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[track_caller]
fn assert_solves(scramble: &str, solution: &str) {
    assert!(format!("{scramble} {solution}").parse::<Faces>().unwrap().is_solved(), "{solution}");
}

#[test]
fn show_prints_forms_that_read_back() {
    let scratch = Scratch::new();
    let wanted = scratch.run_on("cube show --json", &[SCRAMBLE]).records();
    assert_eq!(wanted[0]["faces"], json!([20023641, 67642728, 86854243, 38550314, 74864842, 70232]));
    let shown = scratch.run_on("cube show --svg net.svg", &[SCRAMBLE]);
    assert_eq!(scratch.read("net.svg"), SCRAMBLE.parse::<Faces>().unwrap().svg());
    scratch.write("shown.txt", &shown.stdout);
    let read = scratch.run("cube show --json --input shown.txt").records();
    assert_eq!(Vec::from_iter(read.iter().map(|record| &record["faces"])), [&wanted[0]["faces"]; 5]);
}

#[test]
fn solve_searches_with_the_tables_named() {
    let scratch = Scratch::new();
    let solve = |flags: &str, states: &[&str]| scratch.run_on(&format!("cube solve --table {flags}"), states);

    let output = solve("cube-cross --table cube-eoline --json", &[SCRAMBLE, "R Q", "x y", "M2"]);
    let found = output.records();
    assert_eq!(output.status, Some(1));
    assert_eq!((&found[0]["solution"], &found[0]["optimal"]), (&json!("U' R B2 D' L' F U2 R'"), &json!(true)));
    assert_eq!(
        (&found[1]["line"], &found[2]["length"], &found[3]["solution"]),
        (&json!(2), &json!(0), &json!("R2 L2"))
    );

    assert_eq!(solve("cube-cross --all", &["U2 D2 R2 L2"]).stdout, "U2 D2 R2 L2 (4f*)\nR2 L2 U2 D2 (4f*)\n");
    assert_eq!(solve("cube-cross-qtm", &["R U2"]).stdout, "U2 R' (3q*)\n");

    let pairs = r#"moves = ["U", "R", "F", "D", "L", "B", "(U D')", "(R L')", "(F B')"]"#;
    scratch.write("pairs.toml", &format!("puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']\n{pairs}"));
    // The H permutation, which takes 9 face turns.
    let in_slices = solve("pairs.toml --metric stm --json", &["M2 U M2 U2 M2 U M2"]).records();
    assert_eq!((&in_slices[0]["length"], &in_slices[0]["optimal"]), (&json!(7), &json!(true)));

    let refused = solve("cube-cross-qtm --metric htm", &["R"]);
    assert_eq!(refused.status, Some(1));
    assert!(refused.stderr.contains("no lower bound"));
    assert_eq!(solve("cube-cross --fast", &["R"]).status, Some(2));
    assert_eq!(solve("cube-cross --time-limit soon", &["R"]).status, Some(2));
}

#[test]
fn solve_picks_its_tables_and_can_be_stopped() {
    let scratch = Scratch::new();
    let output = scratch.run_on("cube solve --fast --json", &["R R'", "R U F", SUPERFLIP]);
    let found = output.records();
    assert_eq!((&found[0]["length"], &found[1]["length"], &found[2]["optimal"]), (&json!(0), &json!(3), &json!(false)));
    assert_solves(SUPERFLIP, found[2]["solution"].as_str().unwrap());

    scratch.built("cube-phase1");
    let output = scratch.run_on("cube solve --max-depth 10", &[SUPERFLIP]);
    assert!(output.stderr.contains("Solving with cube-phase1."));
    assert!(output.stdout.contains("not proved optimal (max-depth); at least 11"));
    assert_solves(SUPERFLIP, &output.stdout);

    let found = scratch.run_on("cube solve --json --time-limit 50ms", &[SUPERFLIP]).records();
    assert_eq!((&found[0]["stopped"], &found[0]["optimal"]), (&json!("time-limit"), &json!(false)));

    let info = scratch.run("info --json cube-phase1").records();
    let path = info[0]["path"].as_str().unwrap();
    let mut content = std::fs::read(path).unwrap();
    content[1_000_000] ^= 1;
    replace(path.as_ref(), &content);
    let damaged = scratch.run_on("cube solve", &["R"]);
    assert_eq!(damaged.status, Some(1));
    assert!(damaged.stderr.contains("build --force"));
}
