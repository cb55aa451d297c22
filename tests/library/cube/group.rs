use super::{any_moves, any_turns};
use crate::common::seeded;
use proptest::prelude::*;
use puzzlebase::cube::{Cube, Faces, Rotation, Sequence, Turn};
use std::collections::HashSet;

#[test]
fn a_turn_packs_as_documented() {
    let faces = Faces::SOLVED.moved(Turn::R.into());
    assert_eq!(faces.words(), [33620096, 21537874, 76695844, 56733912, 95869805, 52794057]);
    assert_eq!(faces.to_string(), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
}

#[test]
fn the_rotations_are_distinct_and_keep_a_cube_solved() {
    let held: HashSet<Faces> = Rotation::ALL.iter().map(|rotation| Faces::SOLVED.after(&rotation.moves())).collect();
    assert_eq!(held.len(), 24);
    assert!(held.iter().all(Faces::is_solved));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn pieces_follow_stickers(first in any_turns(), second in any_turns()) {
        let (a, b) = (Cube::SOLVED.after(&first), Cube::SOLVED.after(&second));
        let first = Sequence::from(&first[..]);
        let faces = Faces::SOLVED.after(&first).after(&Sequence::from(&second[..]));
        prop_assert_eq!(Cube::try_from(faces)?, a * b);
        prop_assert_eq!(Faces::from(a * b), faces);
        prop_assert_eq!(Faces::from(a.inverse()), Faces::SOLVED.after(&first.inverse()));
    }

    #[test]
    fn any_moves_make_a_real_cube_and_can_be_undone(moves in any_moves()) {
        let faces = Faces::SOLVED.after(&moves);
        prop_assert_eq!(Cube::try_from(faces)?.is_solved(), faces.is_solved());
        prop_assert_eq!(faces.after(&Sequence::from(moves).inverse()), Faces::SOLVED);
    }

    #[test]
    fn a_rotated_cube_looks_as_it_does_when_so_held(turns in any_turns()) {
        let cube = Cube::SOLVED.after(&turns);
        for rotation in Rotation::ALL {
            let held = cube.rotated(rotation);
            prop_assert_eq!(held, Cube::try_from(Faces::from(cube).after(&rotation.moves()))?);
            let renamed: Vec<Turn> = turns.iter().map(|turn| turn.rotated(rotation)).collect();
            prop_assert_eq!(held, Cube::SOLVED.after(&renamed));
            prop_assert_eq!(held.rotated(rotation.inverse()), cube);
        }
    }
}
