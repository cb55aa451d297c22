use super::{GEMS_JSON, GEMS_TWS, assert_refused, assert_same, edited, read};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use puzzlebase::orbit::Definition;

const GEMS: &str = concat!(
    r#"{"orbits":[{"orbitName":"GEMS","numPieces":4,"numOrientations":3},"#,
    r#"{"orbitName":"PINS","numPieces":2,"numOrientations":1}],"#,
    r#""defaultPattern":{"GEMS":{"pieces":[0,1,2,2],"orientation":[0,0,0,0],"orientationMod":[0,0,1,1]},"#,
    r#""PINS":{"pieces":[0,1],"orientation":[0,0]}},"#,
    r#""moves":{"A":{"GEMS":{"permutation":[1,2,0,3],"orientationDelta":[1,2,0,0]}},"#,
    r#""y":{"GEMS":{"permutation":[1,2,3,0]},"PINS":{"permutation":[1,0]}}},"#,
    r#""derivedMoves":{"B":{"GEMS":{"permutation":[0,2,3,1],"orientationDelta":[0,1,2,0]}}}}"#,
);

#[test]
fn both_formats_give_one_canonical_text() {
    for text in [GEMS_JSON, GEMS_TWS, GEMS] {
        assert_eq!(read(text).to_string(), GEMS);
        assert_eq!(read(&format!("\u{feff}\n{}", text.replace('\n', "\r\n"))), read(GEMS));
    }
    let gems = read(GEMS);
    let orbits: Vec<_> =
        gems.orbits().iter().map(|orbit| (orbit.name(), orbit.pieces(), orbit.orientations())).collect();
    assert_eq!(orbits, [("GEMS", 4, 3), ("PINS", 2, 1)]);
    assert!(gems.default_moves().eq(["A", "B"]));
}

#[test]
fn other_spellings_mean_the_same() {
    for (text, old, new) in [
        (GEMS_TWS, "Solved\nGEMS\n1 2 3 3", "StartState\nGEMS\n0 1 2 2"),
        (GEMS_TWS, "1 2 3 3", "1 2 ? ?"),
        (GEMS_TWS, "Move A\nGEMS\n2 3 1 4\n0 1 2 0", "MoveTransformation A\nGEMS\n1 2 0 3\n1 2 0 0"),
        (GEMS_JSON, "[1, 2, 0, 0]", "[-2, -1, 0, 0]"),
        (GEMS_JSON, "[0, 0, 1, 1]", r#"[3, 0, 1, 1], "orientation": [0, 0, 2, 1], "note": 1"#),
        (GEMS_JSON, r#""y": {"#, r#""y": {"DROPPED": {}, "#),
        (GEMS_JSON, r#"{"B": "[y: A]"}"#, r#"{"A": "never read", "B": "y A y3"}, "anyHold": false"#),
    ] {
        assert_eq!(read(&edited(text, old, new)).to_string(), GEMS, "{new}");
    }
}

#[test]
fn any_hold_is_part_of_the_content() {
    let held = read(&edited(GEMS_JSON, "{", r#"{"anyHold": true,"#));
    assert_ne!(held, read(GEMS));
    assert!(held.to_string().ends_with(r#"}}},"anyHold":true}"#));
}

#[test]
fn default_moves_are_no_rotations_or_aliases() {
    let names = ["x2", "z'", "U_Fv", "Rv", "rv", "v", "2Rv", "C"];
    let puzzle = read(&(GEMS_TWS.to_owned() + &names.map(|name| format!("MoveSequence {name} A B\n")).concat()));
    assert!(puzzle.default_moves().eq(["A", "rv", "v", "2Rv", "C"]));
    assert_same(&puzzle, "C", "A y A y'");
}

#[test]
fn a_bad_tws_gets_its_line_and_cause() {
    for (old, new, line, cause) in [
        ("Set PINS 2 1", "Set PINS 2", 4, "a number of orientations"),
        ("Set PINS 2 1", "Set GEMS 2 1", 4, "declared twice"),
        ("Set PINS 2 1", "Set PINS 0 1", 4, "at least 1"),
        ("Name Gems", "Solved", 2, "first declare the pieces"),
        ("Solved", "Move C", 6, "`Solved` block before"),
        ("1 2 3 3", "0 1 2 2", 8, "`0`; use numbers from 1"),
        ("0 0 ? ?", "0 0 ?", 9, "3 numbers; it needs 4"),
        ("0 0 ? ?", "0 0 ? ?\n0 0 0 0", 10, "belongs to no set"),
        ("? ?\nEnd", "? ?", 6, "no `End`"),
        ("MoveAlias B", "Illegal GEMS 1 2\nMoveAlias B", 12, "`Illegal` is not supported"),
        ("MoveAlias B", "Ignore\nMoveAlias B", 12, "`Ignore` is not supported"),
        ("MoveAlias", "MoveAlais", 12, "did you mean `MoveAlias`?"),
        ("B y A", "B y Q", 12, "`Q` is not a move"),
        ("B y A", "B y B", 12, "in terms of itself"),
        ("Move A", "Move B", 14, "defined twice"),
        ("Move A", "Move A'''", 14, "another name"),
        ("A\nGEMS", "A\nGEM", 15, "did you mean `GEMS`?"),
        ("2 3 1 4", "2 3 1 3", 16, "3 twice"),
        ("2 3 1 4", "2 3 1 5", 16, "from 1 to 4"),
        ("0 1 2 0", "0 1 ? 0", 17, "`?`; use numbers from 0 to 2"),
        ("PINS\n1 0", "PINS", 23, "no rows"),
        ("PINS\n1 0", "GEMS\n1 0", 23, "listed twice"),
    ] {
        assert_refused(&edited(GEMS_TWS, old, new), &[&format!("line {line}: "), cause]);
    }
    assert_refused("", &["line 1: ", "no solved state"]);
    assert_refused("Set A 2 1\nSolved\nEnd\n", &["line 3: ", "no moves"]);
}

#[test]
fn bad_json_gets_its_line_and_cause() {
    for (old, new, line, cause) in [
        ("\"orbits\"", "\"sets\"", 1, "no `orbits`"),
        (": 3},", ": 3}", 5, "not valid JSON"),
        ("\"numPieces\": 2", "\"numPieces\": 2.5", 5, "whole number"),
        ("\"PINS\",", "\"P\\\"\",", 5, "another name"),
        ("\"PINS\": {\"pieces\": [0, 1], \"orientation\": [0, 0]},", "", 7, "`defaultPattern` has no `PINS`"),
        ("[0, 0, 1, 1]", "[0, 0, 1, 2]", 9, "divisor"),
        ("[1, 2, 0, 3]", "[1, 2, 0, 0]", 13, "`GEMS` of the move `A` has 0 twice"),
        ("[1, 2, 0, 3]", "[1, 2, 0,\n4]", 14, "from 0 to 3, not `4`"),
        ("[1, 2, 0, 3]", "[1, 2, 0]", 13, "3 numbers; it needs 4"),
        ("[1, 2, 0, 0]", "[1, 3, 0, 0]", 13, "from 0 to 2, not `3`"),
        ("\"orientationDelta\"", "\"orientation\"", 13, "did you mean `orientationDelta`?"),
        ("\"y\": {\"GEMS\"", "\"y\": {\"GEM\"", 16, "did you mean `GEMS`?"),
        ("\"y\":", "\"A\":", 16, "`A` twice"),
        ("[y: A]", "[y: A", 18, "not closed"),
        ("\"[y: A]\"", "\"C\", \"C\": \"A B2\"", 18, "in terms of itself"),
        ("\"derivedMoves\"", "\"anyHold\"", 18, "true or false"),
    ] {
        assert_refused(&edited(GEMS_JSON, old, new), &[&format!("line {line}: "), cause]);
    }
}

const SPLICE: &str = r#"[0-9?ABy'"\\é:,#\[\]{}() \n-]{0,2}|End|GEMS|null|Move |\PC|\x1b"#;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_definition_reads_back_or_gets_a_printable_error(
        text in prop::sample::select(&[GEMS_JSON, GEMS_TWS, GEMS][..]),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, SPLICE), 1..3),
    ) {
        let mut symbols: Vec<char> = text.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(symbols.len() - removed);
            symbols.splice(at..at + removed, inserted.chars());
        }
        match String::from_iter(symbols).parse::<Definition>() {
            Ok(puzzle) => {
                let canonical = puzzle.to_string();
                prop_assert!(canonical.bytes().all(|byte| byte.is_ascii_graphic()));
                prop_assert_eq!(canonical.parse::<Definition>()?, puzzle);
            }
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.starts_with("line ") && !message.contains(char::is_control), "{}", message);
            }
        }
    }

    #[test]
    fn any_text_is_moves_or_a_printable_error(text in r"([ABxy0-9'’é()\[\]{},:.*/#+\- \n\x1b]|\PC){0,12}") {
        if let Err(error) = read(GEMS).transformation(&text) {
            prop_assert!(!error.to_string().contains(char::is_control), "{}", error);
        }
    }
}
