//! The solvers, against a plain search and against each other.

mod choice;
#[allow(dead_code, reason = "its `main` reads the command line")]
#[path = "../../../examples/solver.rs"]
mod example;
mod hostile;
mod optimal;
pub mod plain;
mod slices;
mod two_phase;

use puzzlebase::{
    cube::{Cube, Faces, Sequence, Turn},
    solve::TwoPhase,
};
use std::sync::LazyLock;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::tables::{CATALOG, cube_table as table};

/// Needs 20 turns (Reid, 1995).
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

static TWO_PHASE: LazyLock<TwoPhase> = LazyLock::new(|| TwoPhase::open(|name| Ok(table(name))).unwrap());

fn scrambled(seed: u64, length: u64, turns: &[Turn]) -> Cube {
    let turn = |at: u64| turns[xxh3_64(&(seed << 8 | at).to_le_bytes()) as usize % turns.len()];
    Cube::SOLVED.after(&(0..length).map(turn).collect::<Vec<_>>())
}

#[track_caller]
fn assert_solves(cube: &Cube, solution: &[Turn]) {
    let solution = Sequence::from(solution);
    assert!(Faces::from(*cube).after(&solution).is_solved(), "{solution} does not solve {cube}");
}

#[test]
fn the_example_solves() {
    table("cube-corners");
    table("cube-cross");
    table("cube-cross-qtm");
    let solve =
        |arguments: &[&str]| example::solve(&CATALOG, &arguments.iter().map(|&word| word.into()).collect::<Vec<_>>());
    let solution = solve(&["R U2 F' L D B2 R' U", "cube-corners", "cube-cross"]).unwrap();
    assert_eq!(solution, "U' R B2 D' L' F U2 R'");
    crate::common::tables::shared_file("pyraminx");
    assert_eq!(solve(&["U L' R", "pyraminx"]).unwrap(), "R' L U'");
    assert!(solve(&["R", "cube-cross", "pyraminx"]).is_err());
    assert!(solve(&["R", "cube-cross-qtm"]).is_err());
}
