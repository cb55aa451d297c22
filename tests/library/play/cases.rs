use std::collections::HashSet;

use puzzlebase::{
    Control, ErrorKind, Result,
    cube::{Faces, Sequence},
    play::{self, CaseRequest},
};

use super::{CUBE, assert_refused};
use crate::common::tables::entry;

fn cases(goal: &str, given: &str, [before, after]: [&str; 2]) -> Result<Vec<String>> {
    let listed = |moves: &str| (!moves.is_empty()).then(|| moves.to_owned());
    let request = CaseRequest { before: listed(before), after: listed(after) };
    play::cases(&entry(goal), (!given.is_empty()).then(|| entry(given)).as_ref(), &request, &Control::new())
}

/// The counts with free moves are those of the Speedsolving wiki, less the solved case where it counts that.
#[test]
fn the_known_sets_have_their_sizes() {
    for (goal, given, free, count) in [
        ("cube-oll", "cube-f2l", ["U", ""], 57),
        ("cube-oll", "cube-f2l", ["U", "U"], 57),
        ("cube-oll", "cube-f2l", ["", ""], 27 * 8 - 1),
        (CUBE, "cube-oll", ["U", "U"], 21),
        (CUBE, "cube-oll", ["", "U"], 72 - 1),
        (CUBE, "cube-oll", ["", ""], 24 * 24 / 2 - 1),
        (CUBE, "cube-f2l", ["U", "U"], 3915),
        ("2x2x2", "2x2x2-layer", ["U", "U"], 42),
        ("cube-eo", "", ["", ""], 2048 - 1),
        ("cube-cross", "cube-f2l", ["", ""], 0),
    ] {
        assert_eq!(cases(goal, given, free).unwrap().len(), count, "{goal}, given {given}, with {free:?}");
    }
}

#[test]
fn the_olls_with_their_turns_are_every_orientation_of_the_last_layer() {
    let top = |faces: Faces| faces.to_string().bytes().map(|sticker| sticker == b'U').collect::<Vec<_>>();
    let turn: Sequence = "U".parse().unwrap();
    let mut seen = HashSet::from([top(Faces::SOLVED)]);
    for case in cases("cube-oll", "cube-f2l", ["U", ""]).unwrap() {
        assert_eq!(&case[27..36], "DDDDDDDDD");
        let turned = std::iter::successors(Some(case.parse::<Faces>().unwrap()), |faces| Some(faces.after(&turn)));
        let tops: HashSet<_> = turned.take(4).map(top).collect();
        assert!(seen.is_disjoint(&tops), "{case}");
        seen.extend(tops);
    }
    assert_eq!(seen.len(), 27 * 8);
}

#[test]
fn sets_that_cannot_be_listed_are_refused() {
    assert_refused(cases(CUBE, "cube-cross", ["", ""]), ErrorKind::TooLarge, "too many to list");
    assert_refused(cases("pyraminx", "cube-f2l", ["", ""]), ErrorKind::WrongTable, "different puzzles");
    assert_refused(cases("klotski-steps", "", ["", ""]), ErrorKind::WrongTable, "no permutation puzzle");
    assert_refused(cases("cube-oll", "cube-f2l", ["Q", ""]), ErrorKind::InvalidRecipe, "`before`");
}
