//! Shortest solutions in slice turns, against a plain search that makes real slice turns on stickers.

use std::collections::{BTreeSet, HashMap};

use puzzlebase::{
    ErrorKind,
    cube::{Cube, Faces, Metric, Move, Rotation, Sequence, Turn},
    solve::{Optimal, Options},
};

use super::plain::runs;
use crate::common::{dice::Dice, tables::shared_file};

const PAIRS: &str = r#"puzzle = 'cube'
moves = ["U", "R", "F", "D", "L", "B", "(U D')", "(R L')", "(F B')"]
oriented = ['corners']"#;
/// The layers of [`Move::ALL`] that are faces or slices.
const LAYERS: [usize; 9] = [0, 1, 2, 3, 4, 5, 12, 13, 14];

fn layer_turns() -> Vec<Move> {
    LAYERS.iter().flat_map(|layer| &Move::ALL[3 * layer..][..3]).copied().collect()
}

/// The distance of all that is within three turns of the solved cube, however that is held.
fn near() -> HashMap<Faces, usize> {
    let mut level: Vec<Faces> = Rotation::ALL.iter().map(|hold| Faces::SOLVED.after(&hold.moves())).collect();
    let mut near: HashMap<_, _> = level.iter().map(|&faces| (faces, 0)).collect();
    let turns = layer_turns();
    for distance in 1..=3 {
        let next = level.iter().flat_map(|faces| turns.iter().map(|&turn| faces.moved(turn)));
        level = next.filter(|&faces| !near.contains_key(&faces) && near.insert(faces, distance).is_none()).collect();
    }
    near
}

/// For a cube within six turns.
fn distance(faces: Faces, near: &HashMap<Faces, usize>) -> usize {
    let turns = layer_turns();
    let mut level = vec![faces];
    for made in 0.. {
        if let Some(least) = level.iter().filter_map(|faces| near.get(faces)).min() {
            return made + least;
        }
        level = level.iter().flat_map(|faces| turns.iter().map(|&turn| faces.moved(turn))).collect();
    }
    unreachable!()
}

/// Every shortest solution about fixed centres, by trying each pair of turns on each axis.
fn shortest(cube: Cube, length: usize, near: &HashMap<Faces, usize>) -> BTreeSet<Vec<(usize, [u8; 2])>> {
    let slices =
        Turn::ALL[..9].iter().map(|&turn| vec![turn, Turn::new(turn.face().opposite(), 4 - turn.quarters()).unwrap()]);
    let steps: Vec<Vec<Turn>> = Turn::ALL.iter().map(|&turn| vec![turn]).chain(slices).collect();
    let mut paths = vec![(cube, Vec::new())];
    for left in (0..length).rev() {
        let longer = paths
            .iter()
            .flat_map(|(cube, path)| steps.iter().map(move |step| (cube.after(step), [&path[..], step].concat())));
        paths = longer.filter(|(cube, _)| left > 3 || near.get(&(*cube).into()) == Some(&left)).collect();
    }
    paths.iter().map(|(_, path)| runs(path)).collect()
}

#[test]
fn slice_turn_solutions_are_those_of_a_plain_search() {
    let (near, turns, mut dice) = (near(), layer_turns(), Dice(1));
    let mut scrambles: Vec<Sequence> = (0..42).map(|seed| (0..seed % 7).map(|_| dice.pick(&turns)).collect()).collect();
    scrambles.extend(
        ["M2 E2 S2", "M E M' E'", "M2 U M2 U2 M2 U", "U D2 R L F2 B2", "M2 U2 M2 U2"].map(|text| text.parse().unwrap()),
    );
    // Every half turn is free for the first table, and the turns of U, D and E for the second.
    let tables = ["grouped = [['URF', 'ULB', 'DLF', 'DRB']]", "grouped = [['FR', 'FL', 'BL', 'BR']]\nbase = 3"];
    let files = tables.map(|lines| shared_file(&format!("{PAIRS}\n{lines}")));
    assert_eq!(Optimal::metric_of(&files).unwrap(), Metric::Stm);
    let solvers = [&files[..1], &files[1..], &files].map(|files| Optimal::open(files, Metric::Stm).unwrap());
    for scramble in scrambles {
        let faces = Faces::SOLVED.after(&scramble);
        let cube = Cube::try_from(faces).unwrap();
        let length = distance(faces, &near);
        let wanted = shortest(cube, length, &near);
        for solver in &solvers {
            let outcome = solver.search(&cube, &Options::new().all(true)).unwrap();
            let mut found: Vec<_> = outcome.solutions.iter().map(|solution| runs(solution)).collect();
            found.sort();
            assert!(found.iter().eq(&wanted), "{scramble}: {:?}", outcome.solutions);
            for solution in outcome.solutions.iter().chain([&solver.solve(&cube).unwrap()]) {
                let made = Metric::Stm.spell(solution);
                assert_eq!([made.len(), Metric::Stm.length(solution)], [length; 2], "{scramble}: {made}");
                assert_eq!(near.get(&faces.after(&made)), Some(&0), "{made} does not solve {scramble}");
            }
        }
    }
}

#[test]
fn a_table_of_face_turns_is_no_bound_in_slice_turns() {
    let error = Optimal::open(&[shared_file("cube-cross")], Metric::Stm).unwrap_err();
    assert!(error.kind() == ErrorKind::WrongTable && error.to_string().contains("cube-h48h3-stm"), "{error}");
    let with_real_slices = shared_file("puzzle = 'cube'\nmetric = 'stm'\nsolved = ['DF']");
    assert_eq!(Optimal::open(&[with_real_slices], Metric::Stm).unwrap_err().kind(), ErrorKind::WrongTable);
}
