use super::*;

#[test]
fn objects_may_be_on_lines_in_arrays_or_in_wrappers() {
    let (a, b) = (format!(r#"{{"id": 1, "scramble": "{A}"}}"#), format!(r#"{{"Moves": "{B}", "tags": [{{}}]}}"#));
    for file in [
        format!("{a}\n\n{b}"),
        format!("// mine\n[{a},{b},]"),
        format!("[\n{a}, // first\n{b}\n]\n"),
        format!("[{a},{b}]").replace(',', ",\r\n  ").replace('{', "{\r\n  "),
        format!(r#"{{"version": 2, "tags": ["x"], "solves": [{a}, {b}]}}"#),
        format!(r#"{{"name": "mine", "scrambles": ["{A}", "{B}"]}}"#),
        format!(r#"["{A}", "{B}"]"#),
        format!("\"{A}\"\n\"{B}\"\n"),
    ] {
        assert_eq!(cubes(&file), [A, B], "{file}");
    }
}

#[test]
fn an_array_may_be_one_state() {
    assert_eq!(cubes("[1, 2, 3, 4, 5, 6]\n{\"faces\": [6, 5, 4, 3, 2, 1]}"), ["[1, 2, 3, 4, 5, 6]", "[6,5,4,3,2,1]"]);
    assert_eq!(cubes("[[1,2,3,4,5,6],[6,5,4,3,2,1]]"), ["[1,2,3,4,5,6]", "[6,5,4,3,2,1]"]);
    assert_cubes(r#"{"faces": [0.0, "38347922", 76695844, 57521883, 95869805, 19173961]}"#, &[""]);
    assert_cubes(r#"{"moves": ["R", "U2", "F'", "D"]}"#, &[A]);
    assert_cubes("[\"F'\", 'D']\n[[\"R\", \"U\"], [\"F\"]]", &["F' D", "R U", "F"]);

    let blocks = r#"[{"position":[0,1],"shape":[2,2]},{"position":[0,0],"shape":[2,1]}]"#;
    for file in
        [blocks.replace(',', ",\n "), format!(r#"[{{"name": "x", "blocks": {blocks}}}]"#), format!("[{blocks}]")]
    {
        assert_eq!(layouts(file), [blocks]);
    }
    assert_grids(r#"["abbc","abbc","deef","dghf","i..j"]"#, 1);
    assert_eq!(layouts("[[2, 1], [2, 1]] 81"), ["[[2, 1], [2, 1]] 81"]);
    assert_eq!(layouts(r#"["1A9BF0C00", "4WVE1"]"#), ["1A9BF0C00", "4WVE1"]);
}

#[test]
fn cstimer_json_streams_at_any_size() {
    let solve = |scramble| format!(r#"[[0,9100],"{scramble}","a ] \" comment",1700000000]"#);
    let properties = r#""properties":{"sessionData":"{\"1\":{\"name\":1}}","toolsfunc":["image"]}"#;
    for count in [1, 6, 30_000] {
        let session = vec![solve(A); count].join(",");
        let file = format!(r#"{{"session1":[{session}],"session2":[],"session3":[{}],{properties}}}"#, solve(B));
        assert_eq!(cubes(file), [vec![A; count], vec![B]].concat());
    }
}

#[test]
fn a_key_is_chosen_by_its_content_too() {
    let solves = format!(r#"[{{"moves": 4, "state": "done", "alg": "{A}"}}, {{"scramble": "R Q", "moves": "{B}"}}]"#);
    assert_eq!(cubes(format!(r#"{{"sessions": [{{"id": 1}}], "state": "saved", "mine": {solves}}}"#)), [A, "R Q"]);
    assert_eq!(cubes(format!(r#"{{"up": "white", "cp": 7, "scramble": "{A}"}}"#)), [A]);
    assert_eq!(cubes(format!(r#"{{"sessions": [{{"position": 0}}], "solves": ["{A}"]}}"#)), [A]);
    let found = layouts(r#"{"levels": [{"name": "one", "map": [[1, 2], [3, 4]]}]}"#);
    assert_faulty(&found[0], "`map`");
}

#[test]
fn a_faulty_line_costs_only_itself() {
    let good = format!(r#"{{"scramble": "{A}"}}"#);
    for (bad, cause) in [
        (r#"{"scramble": "R U""#, "not JSON"),
        (r#"{"scramble": "R U"#, "not JSON"),
        (r#"{"scramble": "R U", "time": NaN}"#, "not JSON"),
        (r#"{"scramble": null}"#, "null"),
        (r#"{"scramble": ""}"#, "empty"),
        (r#"{"moves": []}"#, "empty"),
        (r#"{"id": 1}"#, "NameColumn"),
    ] {
        let found = numbered(Records::new(format!("{bad}\n{good}\n").as_bytes(), Puzzle::Cube));
        assert_faulty(&found[0].1, cause);
        assert_eq!(found[1..], [(2, A.to_owned())], "{bad}");
    }
    assert_eq!(cubes(format!("[1, 2, 3\n{A}\n")), ["[1, 2, 3", A]);
}

#[test]
fn a_file_cut_short_keeps_its_whole_records_and_says_so() {
    let found = cubes(format!(r#"["{A}", "{B}", "#));
    assert_eq!(found[..2], [A, B]);
    assert_faulty(&found[2], "cut short");
}

#[test]
fn deep_nesting_is_refused() {
    let file = r#"{"data":["#.repeat(20) + &"]}".repeat(20);
    let error = Records::new(file.as_bytes(), Puzzle::Cube).find_map(Result::err).unwrap();
    assert!(error.to_string().contains("nested more than 32 deep"), "{error}");
}

#[test]
fn a_setup_hides_no_cases() {
    for cases in [
        r#""cases": [{"algs": ["A"]}, {"alg": "B"}]"#,
        r#""lse": {"one": {"alg": "A"}, "two": {"setup": "B"}}"#,
        r#""cases": ["A", "B"]"#,
        r#""scrambles": ["A", "B"]"#,
    ] {
        let cases = cases.replace("\"A\"", &format!("\"{A}\"")).replace("\"B\"", &format!("\"{B}\""));
        assert_eq!(cubes(format!(r#"{{"setup": "M2 U", {cases}}}"#)), [A, B]);
    }
    // One case, with the ways to solve it.
    assert_eq!(cubes(format!(r#"{{"setup": "{A}", "algs": [{{"alg": "{B}"}}]}}"#)), [A]);
}
