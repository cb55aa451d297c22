//! What the public tests cannot reach: patterns, rotations and definitions made in code.

use super::Definition;
use crate::{ErrorKind, orbit::pattern::Piece};
use std::collections::HashSet;

fn dials() -> Definition {
    "Set DIALS 3 4\nSet PINS 2 1\nSolved\nEnd\nMove A\nDIALS\n2 3 1\n1 1 1\nEnd".parse().unwrap()
}

#[test]
fn a_pattern_lists_some_orbits_and_reduces_orientations() {
    let listed = r#"{"DIALS": {"pieces": [7, 7, 0], "orientation": [3, 3, 3], "orientationMod": [0, 2, 1]}}"#;
    let piece = |label, modulus, orientation| Piece { label, modulus, orientation };
    let expected = [Some(vec![piece(7, 4, 3), piece(7, 2, 1), piece(0, 1, 0)]), None];
    assert_eq!(dials().read_pattern(listed).unwrap(), expected);
    let wrapped = format!(r#"{{"experimentalPuzzleName": "dials", "patternData": {listed}}}"#);
    assert_eq!(dials().read_pattern(&wrapped).unwrap(), expected);
    let bare = dials().read_pattern(r#"{"DIALS": {"pieces": [0, 0, 0]}}"#).unwrap();
    assert_eq!(bare, [Some(vec![piece(0, 4, 0); 3]), None]);
}

#[test]
fn a_bad_pattern_gets_its_line_and_cause() {
    for (json, words) in [
        ("{\n\"DIAL\": {}}", "line 2: there is no orbit `DIAL`; did you mean `DIALS`?"),
        (r#"{"PINS": {"pieces": [0]}}"#, "has 1 numbers; it needs 2"),
        (r#"{"DIALS": {"pieces": [0, 1, 2], "orientationMod": [3, 0, 0]}}"#, "a divisor of the orbit's 4"),
        (r#"{"DIALS": {"pieces": [0, 1, 2], "orientation": [4, 0, 0]}}"#, "from 0 to 3, not `4`"),
        (r#"{"DIALS": {"pieces": [0, 1, 2], "orientations": [1, 0, 0]}}"#, "did you mean `orientation`?"),
        ("[]", "must be an object"),
        ("", "line 1: this is not valid JSON"),
    ] {
        let error = dials().read_pattern(json).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(words), "{json}: {error}");
    }
}

#[test]
fn a_pattern_is_written_with_moduli_only_where_needed() {
    let puzzle = dials();
    let mut pattern = puzzle.solved().after(&puzzle.transformation("A").unwrap());
    let whole = r#"{"DIALS":{"pieces":[1,2,0],"orientation":[1,1,1]},"PINS":{"pieces":[0,1],"orientation":[0,0]}}"#;
    assert_eq!(puzzle.write_pattern(&pattern, |_| true), whole);
    pattern.0[1] = Piece::BLANK;
    let part = r#"{"DIALS":{"pieces":[1,0,0],"orientation":[1,0,1],"orientationMod":[0,1,0]}}"#;
    assert_eq!(puzzle.write_pattern(&pattern, |orbit| orbit == 0), part);
}

#[test]
fn a_definition_made_in_code_equals_the_one_read() {
    let read = dials();
    let moves = vec![("A".to_owned(), read.transformation("A").unwrap())];
    assert_eq!(
        Definition::new(&[("DIALS", 3, 4), ("PINS", 2, 1)], &[], read.solved().clone(), moves, Vec::new()),
        read
    );
}

#[test]
fn a_primed_move_is_the_inverse_of_the_move() {
    let puzzle = dials();
    let before = puzzle.transformation("A").unwrap();
    for count in 0..8 {
        let undone = puzzle.transformation(&format!("A{count}")).unwrap().inverse();
        assert_eq!(puzzle.transformation(&format!("A A{count}'")).unwrap(), &before * &undone);
    }
}

#[test]
fn built_in_rotations_make_every_hold() {
    let expected = [(24, true), (12, true), (24, true), (60, true), (24, false), (24, false)];
    for (name, expected) in Definition::BUILT_IN.iter().zip(expected) {
        let puzzle = Definition::built_in(name).unwrap();
        let (mut holds, mut fresh) = (HashSet::new(), vec![puzzle.identity()]);
        while let Some(hold) = fresh.pop() {
            if holds.len() <= 60 && holds.insert(hold.clone()) {
                fresh.extend(puzzle.rotations().map(|(_, rotation)| &hold * rotation));
            }
        }
        assert_eq!((holds.len(), puzzle.content().any_hold), expected, "{name}");
    }
}
