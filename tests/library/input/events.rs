//! Records that say which puzzle they are for.

use puzzlebase::orbit::Definition;

use super::*;

/// The texts, and how many records were left out.
fn sifted(mut records: Records<&[u8]>) -> (Vec<String>, u64) {
    (records.by_ref().map(|record| record.unwrap().text().unwrap().to_owned()).collect(), records.skipped())
}

/// Files in which `A` is for the cube, `B` for the Pyraminx and `R U` for a third puzzle.
fn files() -> Vec<String> {
    let rows = |form: &str, names: [&str; 3], gap: &str| {
        let row = |(name, moves)| form.replace("NAME", name).replace("MOVES", moves);
        names.into_iter().zip([A, B, "R U"]).map(row).collect::<Vec<_>>().join(gap)
    };
    let sessions = r#"{\"1\":{\"opt\":{}},\"2\":{\"opt\":{\"scrType\":\"pyrso\"}},\"10\":{\"scr\":\"222so\"}}"#;
    vec![
        format!("eventId\tscramble\n{}", rows("NAME\tMOVES", ["333oh", "pyram", "222"], "\n")),
        format!("Scramble,Event\n{}", rows("MOVES,NAME", ["3×3×3 Cube", "Pyraminx", "Square-1"], "\n")),
        format!(
            "Puzzle,Category,Scramble,Comment\n{}",
            rows(r#""NAME";"Normal";"MOVES";"a, b""#, ["333", "pyra", "sq1"], "\n")
        ),
        rows(r#"{"scramble": "MOVES", "cube_type": "NAME"}"#, ["3x3", "pyram", "2x2"], "\n"),
        rows("NAME: MOVES", ["3x3", "Pyraminx", "Skewb"], "\n"),
        format!("{{{}}}", rows(r#""NAME": {"scrambles": ["MOVES"]}"#, ["333", "pyram", "minx"], ",")),
        format!(
            r#"{{"wcif": {{"events": [{}]}}}}"#,
            rows(
                r#"{"rounds": [{"scrambles": [], "extraScrambles": ["MOVES"]}], "id": "NAME"}"#,
                ["333", "pyram", "444"],
                ","
            )
        ),
        format!(
            r#"{{{},"properties":{{"sessionData":"{sessions}"}}}}"#,
            rows(r#""sessionNAME":[[[0,9100],"MOVES","",0]]"#, ["1", "2", "10"], ",")
        ),
    ]
}

#[test]
fn only_the_wanted_puzzle_is_answered_and_the_rest_are_counted() {
    for file in files() {
        assert_eq!(sifted(Records::new(file.as_bytes(), Puzzle::Cube)), (vec![A.into()], 2), "{file}");
        let records =
            Records::new(file.as_bytes(), Puzzle::Orbit).definition(Definition::built_in("pyraminx").unwrap());
        assert_eq!(sifted(records), (vec![B.into()], 2), "{file}");
    }
}

#[test]
fn a_puzzle_without_a_name_refuses_a_second_event() {
    let found = texts(Records::new(files()[0].as_bytes(), Puzzle::Orbit));
    assert_eq!(found[0], A);
    assert_faulty(&found[1], "for pyraminx and an earlier one for 3x3x3");
}

#[test]
fn a_name_that_is_no_puzzle_leaves_nothing_out() {
    assert_eq!(cubes(format!("event,puzzle,scramble\nSpring Open,2221,{A}\n")), [A]);
}

#[test]
fn a_multi_blind_record_is_one_for_each_cube() {
    assert_eq!(cubes(format!("event_id\tscramble\n333mbf\t{A}|{B}\n")), [A, B]);
    assert_eq!(cubes(format!(r#"{{"event": "333mbf", "scrambles": ["{A}\n{B}"]}}"#)), [A, B]);
}

#[test]
fn an_event_holds_for_a_list_of_any_length() {
    let file = format!(r#"{{"puzzle": "222", "solves": [{}]}}"#, [r#"{"scramble": "R U F2"}"#; 60_000].join(","));
    assert_eq!(sifted(Records::new(file.as_bytes(), Puzzle::Cube)), (Vec::new(), 60_000));
}

#[test]
fn ids_and_names_are_no_puzzles() {
    for file in [
        format!("puzzle_id,scramble\n222,{A}\n444,{B}\n"),
        format!("puzzle,scramble\n221,{A}\n222,{B}\n"),
        format!("category,scramble\nMegastar,{A}\nMaster class,{B}\n"),
        format!("Clockwise: {A}\nPyramid: {B}\n"),
        format!(r#"{{"133": {{"scramble": "{A}"}}, "134": {{"scramble": "{B}"}}}}"#),
        format!(r#"{{"222": {{"scramble": "{A}"}}, "223": {{"scramble": "{B}"}}}}"#),
    ] {
        assert_eq!(sifted(Records::new(file.as_bytes(), Puzzle::Cube)), (vec![A.into(), B.into()], 0), "{file}");
    }
    assert_eq!(cubes("Clockwise: R\nPyramid: Lw2\n"), ["R", "Lw2"]);
}

#[test]
fn a_timer_s_unknown_kind_is_no_cube() {
    for (kind, is_cube) in
        [("pll", true), ("333ni", true), ("input", true), ("RrU", true), ("sfl", false), ("dmdso", false)]
    {
        let sessions = format!(r#"{{\"1\":{{\"opt\":{{\"scrType\":\"{kind}\"}}}}}}"#);
        let file = format!(r#"{{"session1":[[[0,9100],"{A}","",0]],"properties":{{"sessionData":"{sessions}"}}}}"#);
        assert_eq!(sifted(Records::new(file.as_bytes(), Puzzle::Cube)).1, u64::from(!is_cube), "{kind}");
    }
}
