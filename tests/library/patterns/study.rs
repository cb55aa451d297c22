//! Best moves, solutions and samples.

use std::collections::{HashMap, HashSet};

use puzzlebase::{
    ErrorKind, Space,
    cube::{Cube, Distance, Faces, Turn},
};

use super::sample;
use crate::common::{dice::Dice, tables::cube_table};

#[test]
fn solutions_are_all_the_shortest_ways() {
    let table = cube_table("cube-cross");
    let cube: Cube = "R F L'".parse().unwrap();
    let mut by_trial = HashSet::new();
    for n in 0..18 * 18 * 18 {
        let mut way = [n / 324, n / 18 % 18, n % 18].map(|index| Turn::ALL[index]);
        if table.space().is_goal(&cube.after(&way)) {
            for i in [0, 1] {
                if way[i].face() == way[i + 1].face().opposite() {
                    way[i..i + 2].sort();
                }
            }
            by_trial.insert(way.to_vec());
        }
    }
    assert_eq!(table.lookup(&cube).unwrap(), Distance::Exact(3));
    assert_eq!(table.solutions(&cube, usize::MAX).unwrap().into_iter().collect::<HashSet<_>>(), by_trial);
}

#[test]
fn best_moves_lower_the_distance_by_their_cost() {
    let table = cube_table("cube-block222-qtm");
    let (dice, distance) = (&mut Dice(4), |cube: &Cube| table.lookup(cube).unwrap().value().unwrap());
    for length in (0..20).cycle().take(200) {
        let cube = dice.cube(&Turn::ALL, length);
        let lowers =
            |turn: &Turn| distance(&cube.turned(*turn)) + if turn.quarters() == 2 { 2 } else { 1 } == distance(&cube);
        assert_eq!(table.best_moves(&cube).unwrap(), Turn::ALL.into_iter().filter(lowers).collect::<Vec<_>>());
    }
}

#[test]
fn samples_are_real_repeatable_and_uniform() {
    let pattern = "grouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['edges']";
    let [plain, reduced] = [false, true].map(|symmetry| cube_table(&format!("{pattern}\nsymmetry = {symmetry}")));
    let draw = |depth, seed, count| sample(&reduced, depth, count, seed).unwrap();
    assert_eq!(draw(7, 1, 5), draw(7, 1, 9)[..5]);
    assert_ne!(draw(7, 1, 5), draw(7, 2, 5));
    // The 50 states at depth 2 are found by a scan, and the 4,804 at depth 4 by guessing.
    for (depth, states) in [(2, 50), (4, 4804)] {
        let mut counts = HashMap::new();
        let table = plain.resident().unwrap();
        for cube in draw(depth, 3, 10 * states.max(500)) {
            assert_eq!(Cube::try_from(Faces::from(cube)).unwrap(), cube);
            assert_eq!(table.lookup(&cube), Distance::Exact(depth as u16));
            *counts.entry(format!("{:?}", table.locate(&cube))).or_insert(0.0) += 1.0;
        }
        let mean = counts.values().sum::<f64>() / states as f64;
        let chi_squared = counts.values().map(|n| n * n / mean).sum::<f64>() - mean * states as f64;
        assert!(
            (chi_squared - states as f64).abs() < 4.0 * (2.0 * states as f64).sqrt(),
            "depth {depth}: {chi_squared}"
        );
    }
    assert_eq!(sample(&reduced, 10, 1, 0).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_subgroup_is_dense_and_closed() {
    // Under F and U the flips follow from the places, and the two parities are tied.
    let table = cube_table("solved = ['edges', 'corners']\nmoves = ['F', 'U']");
    assert_eq!(table.info().histogram().iter().sum::<u64>(), 73_483_200);
    assert!(table.info().bytes() < 74_500_000, "{} bytes", table.info().bytes());
    assert_eq!(table.lookup(&Turn::R.into()).unwrap(), Distance::Unsolvable);
    assert!(table.solutions(&Turn::R.into(), 1).unwrap().is_empty());

    let corners = cube_table("solved = ['corners']\nmoves = ['F', 'U']");
    for cube in sample(&corners, 9, 20, 1).unwrap() {
        assert_ne!(table.lookup(&cube).unwrap(), Distance::Unsolvable);
    }
}
