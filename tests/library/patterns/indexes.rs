//! The index of any permutation puzzle against the cube's own, on one file.

use puzzlebase::{
    Distance, Space,
    cube::{self, Cube, Turn},
    orbit,
};

use crate::common::{
    dice::Dice,
    tables::{of_cube, shared_file},
};

/// Between them these have twists, orders, parities, symmetries, bounds and folds, and leave some cubes without an entry.
const TABLES: [&str; 12] = [
    "cube-cross",
    "cube-eoline-qtm",
    "cube-corners",
    "cube-htr",
    "cube-phase2-edges",
    "grouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['edges']\nsymmetry = true",
    "grouped = [['URF', 'ULB', 'DLF', 'DRB']]\noriented = ['corners']\nsymmetry = true",
    "grouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['edges']\nsymmetry = true\nbase = 4\nfold = 3",
    "solved = ['DF', 'DB', 'DBL']\nbase = 1",
    "solved = ['corners']\nmoves = ['F', 'U']",
    "solved = ['edges', 'corners']\nmoves = 'U2 D2 R2 L2 F2 B2'",
    "solved = ['edges', 'corners']\nmoves = ['F', 'U']",
];

#[test]
fn both_indexes_give_a_cube_the_same_rank_and_distance() {
    let mut unsolvable = 0;
    for table in TABLES {
        let file = shared_file(&of_cube(table));
        let own = cube::Table::try_from(file.clone()).unwrap();
        let general = orbit::Table::try_from(file).unwrap();
        let turns = own.recipe().turns();
        let dice = &mut Dice(5);
        // A few turns that the table may lack make cubes that are only just out of its reach.
        let scrambled = |number: usize| {
            let foreign = dice.cube(&Turn::ALL, [0, 0, 1, 2, 30][number % 5]);
            foreign.after(&dice.turns(&turns, number % 31))
        };
        let cubes: Vec<Cube> = (0..3000).map(scrambled).collect();
        let mut batched = vec![Distance::Unsolvable; cubes.len()];
        own.lookup_many(&cubes, &mut batched).unwrap();
        for (cube, distance) in cubes.iter().zip(batched) {
            let state = general.parse(&cube.to_string()).unwrap();
            assert_eq!(general.space().rank(&state), own.space().rank(cube), "{table}: {cube}");
            assert_eq!([general.lookup(&state).unwrap(), own.lookup(cube).unwrap()], [distance; 2], "{table}: {cube}");
            unsolvable += usize::from(distance == Distance::Unsolvable);
        }
    }
    assert!(unsolvable > 3000, "{unsolvable}");
}
