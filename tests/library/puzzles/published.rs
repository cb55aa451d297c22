//! Depth counts that others have published, and scrambles as competitions write them.
//!
//! A scramble's length comes from a plain search of the puzzle.

use puzzlebase::{
    build::Builder,
    catalog::{AnyTable, Catalog, Question},
    orbit::Distance,
};

use super::built;
use crate::common::tables::shared;

const DINO: &str = "puzzle = 'tests/library/puzzles/dino.tws'";
/// CayleyPy, puzzles_growth.csv
const DINO_COUNTS: [u64; 14] =
    [1, 16, 160, 1408, 11712, 90912, 644756, 4070826, 21433009, 76410122, 109897795, 26611502, 328215, 366];

fn distance(table: &AnyTable, moves: &str) -> Option<u16> {
    table.lookup(&table.parse(moves, None).unwrap()).unwrap().value()
}

/// The scramble is `length` from solved, and the table's solution, made straight after it, solves it.
fn assert_solves(table: &AnyTable, scramble: &str, length: u16) {
    let answer = table.answer(&table.parse(scramble, None).unwrap(), Question::new().solutions(1)).unwrap();
    assert_eq!(answer.distance, Distance::Exact(length), "{scramble}");
    assert_eq!(distance(table, &format!("{scramble} {}", answer.solutions.unwrap()[0])), Some(0), "{scramble}");
}

/// CayleyPy, puzzles_growth.csv
#[test]
fn the_2x2x2() {
    let table: AnyTable = shared("2x2x2");
    assert_eq!(table.info().histogram(), [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]);
    assert_eq!(table.states_at(11..=11).unwrap().count(), 2644);
    assert_solves(&table, "U R2 F' R' U' F U' F2 U' F'", 8);
    // It is solved however it is held.
    for (scramble, length) in [("x y' z2", 0), ("R L'", 0), ("U D' F", 1), ("y L2 B", 2), ("D x' B L' z", 2)] {
        assert_solves(&table, scramble, length);
    }
}

/// OEIS A079744
#[test]
fn the_pyraminx() {
    let table: AnyTable = shared("pyraminx");
    assert_eq!(table.info().histogram(), [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32]);
    assert_solves(&table, "u l' r b'", 0);
    assert_solves(&table, "U' L' U' R U' B' L' U' R U' R' U B' U B' U' l' r u'", 7);
}

/// OEIS A079745
#[test]
fn the_skewb() {
    let table: AnyTable = shared("skewb");
    assert_eq!(table.info().histogram(), [1, 8, 48, 288, 1728, 10248, 59304, 315198, 1225483, 1455856, 81028, 90]);
    assert_solves(&table, "R U R' L U' R' U L' U' R B' L R L B' U' R", 7);
}

#[test]
fn the_dino_cube_in_memory_and_under_a_cap() {
    let table = built(DINO);
    assert_eq!(table.info().histogram(), DINO_COUNTS);
    for antipode in table.states_at(13..=13).unwrap().step_by(50) {
        assert_eq!(table.scramble(&antipode.unwrap().0).unwrap().unwrap().1.split(' ').count(), 13);
    }

    let (folder, capped) = (tempfile::tempdir().unwrap(), Builder::new().threads(2).memory(100 << 20));
    let entry = Catalog::new(folder.path()).entry_from_toml("dino", DINO).unwrap();
    assert!(capped.estimate(&entry).unwrap().work_bytes > 0);
    assert_eq!(capped.build(&entry).unwrap().file.info().digest(), table.info().digest());
}

/// OEIS A080617
#[test]
fn the_last_six_edges_in_quarter_turns() {
    let table = built("puzzle = 'cube'\nmoves = 'U M'\nmetric = 'qtm'\nsolved = ['edges', 'corners', 'centres']");
    let counts = [
        1, 4, 10, 24, 58, 140, 338, 816, 1909, 4296, 8893, 17160, 28891, 37996, 37678, 27186, 13051, 4128, 1199, 372,
        122, 36, 10, 2,
    ];
    assert_eq!(table.info().histogram(), counts);
    let antipode = "U M U M U M U M U' M U M' U M U M' U M U' M' U2 M";
    assert_eq!([antipode, "R L' x' M'", "R"].map(|moves| distance(&table, moves)), [Some(23), Some(0), None]);
}

/// The cube's published tables, reached by way of its centres: they change nothing in face turns.
#[test]
fn the_cube_with_centres() {
    // 2017YANR02/cuberoot.me
    let block = built("puzzle = 'cube'\nsolved = 'DBL DFL BL FL DL L'");
    assert_eq!(block.info().histogram(), [1, 12, 132, 1406, 14099, 122279, 797145, 2638638, 1715068, 33460]);
    // OEIS A080627
    let halves = built("puzzle = 'cube'\nsolved = ['edges', 'corners', 'centres']\nmoves = 'U2 D2 R2 L2 F2 B2'");
    let counts = [1, 6, 27, 120, 519, 1932, 6484, 20310, 55034, 113892, 178495, 179196, 89728, 16176, 1488, 144];
    assert_eq!(halves.info().histogram(), counts);
}
