//! The cube with moving centres, against a plain search on stickers that turn in space.

use puzzlebase::catalog::AnyTable;

use super::{
    built,
    plain::{BLANK, Levels, Look, Move, Piece, search},
};
use crate::common::tables::shared;

/// Right, up and front.
type Vector = [i32; 3];

const FACES_AND_SLICES: &str = "U D R L F B M E S";

fn direction(face: char) -> Vector {
    let place = "RUFLDB".find(face).unwrap();
    std::array::from_fn(|axis| i32::from(axis == place % 3) * if place < 3 { 1 } else { -1 })
}

/// Each sticker's piece, and the way that it faces.
fn stickers() -> Vec<[Vector; 2]> {
    let pieces = (0..27).map(|number| [number / 9 - 1, number / 3 % 3 - 1, number % 3 - 1]);
    let all = pieces.flat_map(|piece| "RUFLDB".chars().map(move |face| [piece, direction(face)]));
    all.filter(|&[piece, facing]| dot(piece, facing) == 1).collect()
}

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn turn(name: char) -> Move {
    let (face, layers) = match name {
        'M' => ('L', 0..=0),
        'E' => ('D', 0..=0),
        'S' => ('F', 0..=0),
        'x' => ('R', -1..=1),
        'y' => ('U', -1..=1),
        _ => (name.to_ascii_uppercase(), i32::from(name.is_uppercase())..=1),
    };
    let (axis, stickers) = (direction(face), stickers());
    // A quarter turn anticlockwise leads from a sticker to the one that takes its place.
    let back = |v: Vector| -> Vector {
        let cross = |i: usize| axis[(i + 1) % 3] * v[(i + 2) % 3] - axis[(i + 2) % 3] * v[(i + 1) % 3];
        std::array::from_fn(|i| cross(i) + axis[i] * dot(axis, v))
    };
    let source = |&sticker: &[Vector; 2]| {
        let from = if layers.contains(&dot(sticker[0], axis)) { sticker.map(back) } else { sticker };
        (stickers.iter().position(|&other| other == from).unwrap(), 0)
    };
    Move { arrivals: vec![stickers.iter().map(source).collect()], orientations: vec![1] }
}

/// The first levels of the pieces that `counts` picks.
fn levels(counts: impl Fn(Vector) -> bool, moves: &str, goal_moves: &str, limit: usize) -> Levels {
    let powers = |names: &str| names.replace(' ', "").chars().flat_map(|name| turn(name).powers()).collect::<Vec<_>>();
    let piece = |(label, [piece, _]): (u8, [Vector; 2])| if counts(piece) { Piece { label, ..BLANK } } else { BLANK };
    let solved: Look = (1..).zip(stickers()).map(piece).collect();
    search(search(vec![solved], &powers(goal_moves), limit).states.concat(), &powers(moves), limit)
}

fn among(names: &str) -> impl Fn(Vector) -> bool {
    let place = |name: &str| name.chars().map(direction).fold([0; 3], |sum, v| std::array::from_fn(|i| sum[i] + v[i]));
    let places: Vec<Vector> = names.split(' ').map(place).collect();
    move |piece| places.contains(&piece)
}

#[track_caller]
fn assert_starts_with(table: &AnyTable, levels: &Levels) {
    let counts = levels.counts();
    assert!(counts.len() >= 4);
    assert_eq!(table.info().histogram()[..counts.len()], counts);
}

/// "Slice turn metric, anyone?", forum.cubeman.org/?q=node/view/200, counts the cube however it is held.
#[test]
fn the_plain_search_has_the_published_slice_turn_counts() {
    assert_eq!(levels(|_| true, FACES_AND_SLICES, "x y", 15_000).counts(), [1, 27, 501].map(|count| 24 * count));
}

#[test]
fn the_slice_turn_metric() {
    for (pieces, goal_moves) in [("DF DR DB DL D", ""), ("DBL DL BL UF F", "x y"), ("URF UF DB U F", "U")] {
        let goal_line = if goal_moves.is_empty() { String::new() } else { format!("goal_moves = '{goal_moves}'") };
        let table = built(&format!("puzzle = 'cube'\nmetric = 'stm'\nsolved = '{pieces}'\n{goal_line}"));
        assert_starts_with(&table, &levels(among(pieces), FACES_AND_SLICES, goal_moves, 150_000));
    }
}

#[test]
fn the_roux_presets() {
    let preset = shared::<AnyTable>;
    let first_block = levels(among("DBL DFL BL FL DL L"), "U D R L F B M E S r u f", "", 100_000);
    assert_starts_with(&preset("cube-roux-fb"), &first_block);
    assert_starts_with(&preset("cube-roux-sb"), &levels(among("DBR DFR BR FR DR R"), "U R M r", "", 100_000));
    assert_eq!(preset("cube-roux-lse").info().histogram(), levels(|_| true, "U M", "", usize::MAX).counts());
}
