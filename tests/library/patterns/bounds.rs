//! Symmetry and two-bit bounds, against the same pattern without them.

use puzzlebase::cube::{Cube, Distance, Turn};

use super::sample;
use crate::common::{dice::Dice, tables::cube_table};

/// Between them these have groups that symmetries exchange, flips that depend on the slice, and
/// orders, parities and move subsets under symmetry.
const SYMMETRIC: [&str; 6] = [
    "grouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['edges']",
    "grouped = [['URF', 'UFL', 'ULB', 'UBR']]\noriented = ['corners']\nplaced = ['UF', 'DB']",
    "placed = 'FR FL BL BR'\ngrouped = [['URF', 'UFL', 'ULB', 'UBR']]\noriented = 'FR FL BL BR'\nmetric = 'qtm'",
    "placed = ['corners']\ngrouped = [['FR', 'FL', 'BL', 'BR']]",
    "solved = ['edges', 'corners']\nmoves = 'U2 D2 R2 L2 F2 B2'",
    "solved = 'corners FR FL BL BR'\nmoves = 'U D R2 L2 F2 B2'\nmetric = 'qtm'\ngoal_moves = ['U', 'D']",
];

#[test]
fn symmetry_changes_no_distance() {
    for pattern in SYMMETRIC {
        let [plain, reduced] = [false, true].map(|symmetry| cube_table(&format!("{pattern}\nsymmetry = {symmetry}")));
        // In the group of half turns, the class map takes more room than it saves.
        assert!(reduced.info().bytes() < plain.info().bytes() || pattern == SYMMETRIC[4], "{pattern}");
        assert_eq!(reduced.info().histogram(), plain.info().histogram(), "{pattern}");
        let turns = plain.recipe().turns();
        let dice = &mut Dice(1);
        let cubes: Vec<Cube> = (0..5000).map(|n| dice.cube(&turns, n % 30)).collect();
        let mut distances = vec![Distance::Unsolvable; cubes.len()];
        reduced.lookup_many(&cubes, &mut distances).unwrap();
        assert!(
            cubes.iter().zip(distances).all(|(cube, distance)| plain.lookup(cube).unwrap() == distance),
            "{pattern}"
        );
    }
}

#[test]
fn bounds_say_what_the_exact_table_says() {
    for (pattern, base) in [(SYMMETRIC[0], 4), (SYMMETRIC[1], 6), (SYMMETRIC[2], 0), (SYMMETRIC[0], 15)] {
        let exact = cube_table(pattern);
        let bounds = cube_table(&format!("{pattern}\nbase = {base}\nsymmetry = true"));
        let searched = exact.info().histogram().len().min(usize::from(base) + 3);
        assert_eq!(bounds.info().histogram(), &exact.info().histogram()[..searched]);
        let dice = &mut Dice(2);
        for length in (0..20).cycle().take(600) {
            let cube = dice.cube(&Turn::ALL, length);
            let distance = exact.lookup(&cube).unwrap().value().unwrap();
            match bounds.lookup(&cube).unwrap() {
                Distance::Exact(value) => assert_eq!(value, distance),
                Distance::AtLeast(value) if distance > base => assert!(value == base + 3 && value <= distance),
                other => assert!(other.value().unwrap() <= distance),
            }
            if length == 4 && base > 0 {
                assert_eq!(bounds.solutions(&cube, 50).unwrap(), exact.solutions(&cube, 50).unwrap());
                assert_eq!(bounds.best_moves(&cube).unwrap(), exact.best_moves(&cube).unwrap());
            }
        }
        for depth in 0..searched.min(7) as u32 {
            for cube in sample(&bounds, depth, 3, 1).unwrap() {
                assert_eq!(exact.lookup(&cube).unwrap(), Distance::Exact(depth as u16));
            }
        }
        bounds.verify_deep().unwrap();
    }
}

#[test]
#[ignore = "slow: builds 19 billion states"]
fn no_bound_of_nx108_exceeds_a_known_solution() {
    let table = cube_table("cube-nx108");
    let (table, dice) = (table.resident().unwrap(), &mut Dice(3));
    let mut greatest = 0;
    for length in (0..16).cycle().take(100_000) {
        let bound = table.lower_bound(table.locate(&dice.cube(&Turn::ALL, length)));
        assert!(usize::from(bound) <= length);
        greatest = greatest.max(bound);
    }
    assert_eq!(greatest, 11);
}
