//! States of puzzles that come from a definition.

use puzzlebase::{
    input::{Puzzle, Records},
    orbit::Definition,
};
use serde_json::{Value, json};

use super::{assert_faulty, numbered, texts};

const PATTERN: &str = r#"{"CORNERS":{"orientation":[1,2],"pieces":[1,0]},"EDGES":{"pieces":[0,1,2]}}"#;

fn records(file: &str) -> Records<&[u8]> {
    Records::new(file.as_bytes(), Puzzle::Orbit)
}

fn pretty(json: &str) -> String {
    serde_json::to_string_pretty(&serde_json::from_str::<Value>(json).unwrap()).unwrap()
}

#[test]
fn a_line_is_a_state_whatever_its_moves() {
    let lines = ["[R, U]", "R++ D-- U'", "U U U", "[2R: [BL, dbr]], u", "UFR DBL'", "(3,-1) /"];
    assert_eq!(texts(records(&format!("# week 3\n\n{}\n", lines.join("\n\n")))), lines);
    assert_eq!(texts(records("1. R U\n2) [R, U]\n3.l'\n4. 3.21   U B   @2024-01-02")), ["R U", "[R, U]", "l'", "U B"]);
}

#[test]
fn a_pattern_is_one_record_on_any_number_of_lines() {
    let wrapped = format!(r#"{{"patternData":{PATTERN}}}"#);
    let (tall, height) = (pretty(PATTERN), pretty(PATTERN).lines().count() as u64);
    let file = format!("{PATTERN}\n{tall}\nR U\n{}\n", pretty(&wrapped));
    let wanted = [(1, PATTERN), (2, PATTERN), (2 + height, "R U"), (3 + height, &wrapped)];
    assert_eq!(numbered(records(&file)), wanted.map(|(line, text)| (line, text.to_owned())));
    for list in [format!(r#"[{PATTERN},"R U",{wrapped}]"#), format!(r#"{{"data":[{PATTERN},"R U",{wrapped}]}}"#)] {
        assert_eq!(texts(records(&pretty(&list))), [PATTERN, "R U", &wrapped]);
    }
}

#[test]
fn a_mistyped_pattern_is_one_faulty_record() {
    for (right, wrong) in [("1,", "1 "), ("},", "}"), ("2", "two"), (": {", " {")] {
        for pattern in [pretty(PATTERN), PATTERN.replace(':', ": ")] {
            let found = texts(records(&format!("{}\nR U\n", pattern.replacen(right, wrong, 1))));
            assert_faulty(&found[0], "not JSON");
            assert_eq!(found[1..], ["R U"], "{right}");
        }
    }
    assert_faulty(&texts(records(&pretty(PATTERN)[..60]))[0], "JSON");
}

#[test]
fn what_sample_prints_reads_back() {
    let sample = json!({"state": PATTERN, "scramble": "R U", "distance": 3}).to_string();
    assert_eq!(texts(records(&sample)), [PATTERN]);
    assert_eq!(texts(records(&sample).column("scramble")), ["R U"]);
    assert_eq!(texts(records(&format!(r#"{{"state":{PATTERN}}}"#))), [PATTERN]);
    assert_faulty(&texts(records(r#"{"id":1}"#))[0], "NameColumn");
}

#[test]
fn tables_may_hold_patterns() {
    let quoted = format!("\"{}\"", PATTERN.replace('"', "\"\""));
    assert_eq!(texts(records(&format!("id,state\n1,{quoted}\n2,\"[R, U]\"\n"))), [PATTERN, "[R, U]"]);
    assert_eq!(texts(records(&format!("state\n{quoted}\n[R, U]\n"))), [PATTERN, "[R, U]"]);
    assert_eq!(texts(records(&format!("id\tstart\n1\t{PATTERN}\n")).column("start")), [PATTERN]);
    assert_eq!(texts(records("moves;time\nR U;3.1\n")), ["R U"]);
}

fn of_puzzle(name: &str, file: &str) -> Vec<String> {
    texts(records(file).definition(Definition::built_in(name).unwrap()))
}

#[test]
fn a_megaminx_scramble_on_seven_lines_is_one_record() {
    let lines = ["R++ D-- R-- D++ R++ D++ R-- D-- R++ D-- U'"; 7];
    let (plain, indented) = (lines.join("\n"), lines.join("\r\n  "));
    for file in [
        format!("{plain}\n{plain}\n"),
        format!("1. 55.10   {indented}   @2024-01-02 10:00:00\n\n2. 61.00   {indented}\n"),
        format!("Megaminx: {plain}\nMegaminx: {plain}"),
        format!("scramble\n\"{plain}\"\n{plain}"),
    ] {
        assert_eq!(of_puzzle("megaminx", &file), [&*plain; 2], "{file}");
    }
    let mistyped = plain.replacen("U'\nR++", "U'\nR+", 1);
    assert_eq!(of_puzzle("megaminx", &mistyped), [mistyped]);
}

#[test]
fn a_block_of_a_scramble_file_is_one_record() {
    let position = "Scramble two\nCORNERS\n2 1 3 4 5 6 7 8\nEnd";
    assert_eq!(
        of_puzzle("2x2x2", &format!("# mine\nScrambleAlg one\n  R U\nF\nEnd\n\n{position}\n")),
        ["R U\nF", position]
    );
}

#[test]
fn a_net_of_the_2x2x2_is_one_record() {
    for net in ["  UF\n  UF\nLLFDRRUB\nLLFDRRUB\n  DB\n  DB", "UFUF\nRRRR\nFDFD\nDBDB\nLLLL\nUBUB"] {
        assert_eq!(of_puzzle("2x2x2", &format!("{net}\n\n{net}\nU R\nF\n")), [net, net, "U R", "F"]);
    }
}
