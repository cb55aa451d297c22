//! States of a definition in each form, by their distances.

use puzzlebase::{
    catalog::{AnyTable, Catalog},
    search::{Request, Search},
};

use crate::common::tables::shared;

#[test]
fn a_derived_turn_that_reaches_new_states_is_a_default_move() {
    let table: AnyTable = shared(include_str!("derived.json"));
    assert_eq!(table.moves().unwrap(), ["A", "B"]);
    assert_eq!(table.info().histogram(), [1, 2, 2, 1]);
}

#[test]
fn each_form_is_the_state_of_its_moves() {
    let small: AnyTable = shared("2x2x2");
    let skewb: AnyTable = shared("skewb");
    for (table, text, form, moves) in [
        (&small, "UFUFRRRRFDFDDBDBLLLLUBUB", None, "R"),
        (&small, "  WG\n  WG\nOOGYRRWB\nOOGYRRWB\n  YB\n  YB", None, "R"),
        (&small, "R U (F R')", Some("niss"), "R F' R U"),
        (&small, "Scramble one\nCORNERS\n2 3 4 1 5 6 7 8\nEnd", None, "U"),
        (&skewb, "R' F R F'", Some("rubikskewb"), "UR' F UR F'"),
        (&skewb, "R' F R F'", Some("moves"), "R' [y2: U] R [y2: U']"),
    ] {
        assert_eq!(table.parse(text, form).unwrap(), table.parse(moves, None).unwrap(), "{text}");
    }
    let error = small.parse("UFUFRRRRFDFDDBDBLLLLUBUU", None).unwrap_err();
    assert!(error.to_string().contains("each colour needs 4"), "{error}");
}

#[test]
fn the_4x4x4_reads_stickers() {
    let after_wide_turn = ["UUFF", "RRRR", "FFDD", "DDBB", "LLLL", "UUBB"].map(|row| row.repeat(4)).concat();
    let goal = Catalog::new("").resolve("4x4x4").unwrap();
    let request = Request { moves: Some("Rw,U".into()), memory: Some(48 << 20), ..Request::default() };
    let mut search = Search::new(&[goal], None, &request).unwrap();
    let outcome = search.run(&after_wide_turn, &request, &puzzlebase::Control::new()).unwrap();
    assert_eq!(outcome.solutions[0].to_string(), "Rw'");
}
