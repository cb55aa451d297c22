//! What a solver's author reads from a cube.

use super::any_turns;
use crate::common::seeded;
use proptest::prelude::*;
use puzzlebase::cube::{Cube, Face, Metric, Turn};
use std::collections::HashSet;

type Arrays = ([u8; 8], [u8; 8], [u8; 12], [u8; 12]);

fn arrays(cube: Cube) -> Arrays {
    (cube.corner_permutation(), cube.corner_orientation(), cube.edge_permutation(), cube.edge_orientation())
}

fn from_arrays(arrays: Arrays) -> puzzlebase::Result<Cube> {
    Cube::from_pieces(arrays.0, arrays.1, arrays.2, arrays.3)
}

#[test]
fn a_turn_has_kociembas_arrays() {
    let corners = ([1, 5, 2, 3, 0, 4, 6, 7], [1, 2, 0, 0, 2, 1, 0, 0]);
    let edges = ([0, 9, 2, 3, 4, 8, 6, 7, 1, 5, 10, 11], [0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0]);
    assert_eq!(arrays(Turn::F.into()), (corners.0, corners.1, edges.0, edges.1));
}

#[test]
fn impossible_pieces_are_refused() {
    let refusal = |change: fn(&mut Arrays)| {
        let mut arrays = arrays(Cube::SOLVED);
        change(&mut arrays);
        from_arrays(arrays).unwrap_err().to_string()
    };
    assert!(refusal(|it| it.0[3] = 4).contains("corner permutation lacks 3"));
    assert!(refusal(|it| it.2[11] = 255).contains("edge permutation lacks 11"));
    assert!(refusal(|it| it.1 = [255; 8]).contains("255 is no corner orientation"));
    assert!(refusal(|it| it.3[0] = 2).contains("2 is no edge orientation"));
    assert!(refusal(|it| it.1[0] = 1).contains("multiple of 3"));
    assert!(refusal(|it| it.3[0] = 1).contains("multiple of 2"));
    assert!(refusal(|it| it.0.swap(0, 1)).contains("parity"));
}

/// OEIS A080601 and A080602 count the cubes at each distance.
#[test]
fn the_turns_that_may_follow_reach_every_cube_as_early_as_any() {
    for (metric, counts) in [(Metric::Htm, [18, 243, 3240, 43239]), (Metric::Qtm, [12, 114, 1068, 10011])] {
        let steps = Turn::ALL.into_iter().filter(|&turn| metric.cost(turn) == 1);
        let (mut seen, mut level) = (HashSet::from([Cube::SOLVED]), vec![(Cube::SOLVED, None)]);
        for (depth, count) in counts.into_iter().enumerate() {
            let children = |(cube, last): (Cube, Option<Turn>)| {
                let allowed = steps.clone().filter(move |turn| last.is_none_or(|last| turn.may_follow(last, metric)));
                allowed.map(move |turn| (cube.turned(turn), Some(turn)))
            };
            level = level.into_iter().flat_map(children).collect();
            assert_eq!(level.iter().filter(|(cube, _)| seen.insert(*cube)).count(), count);
            assert!(depth > 1 || level.len() == count, "two turns make no cube twice");
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_arrays_make_the_cube_again(turns in any_turns()) {
        let cube = Cube::SOLVED.after(&turns);
        prop_assert_eq!(from_arrays(arrays(cube))?, cube);
    }

    #[test]
    fn mirrored_turns_make_the_mirrored_cube(turns in any_turns()) {
        let across = |face| if matches!(face, Face::L | Face::R) { Face::opposite(face) } else { face };
        let images: Vec<_> = turns.iter().filter_map(|turn| Turn::new(across(turn.face()), 4 - turn.quarters())).collect();
        prop_assert_eq!(Cube::SOLVED.after(&turns).mirror(), Cube::SOLVED.after(&images));
    }
}
