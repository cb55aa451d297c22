//! Sets of turns, and the one spelling of a sequence that the searches try.

use crate::cube::{Cube, Face, Rotation, Turn};

/// Bit `i` stands for `Turn::ALL[i]`.
pub(super) type TurnSet = u32;

pub(super) const EVERY_TURN: TurnSet = (1 << Turn::ALL.len()) - 1;

pub(super) fn set_of(wanted: impl Fn(Turn) -> bool) -> TurnSet {
    Turn::ALL.into_iter().filter(|&turn| wanted(turn)).fold(0, |set, turn| set | 1 << turn.index())
}

/// The three rotations about the corner URF. They bring each axis to the vertical in turn.
pub(super) fn axes() -> [Rotation; 3] {
    [(Face::U, Face::R), (Face::R, Face::F), (Face::F, Face::U)].map(|(up, right)| {
        let fits = |&rotation: &Rotation| up.rotated(rotation) == Face::U && right.rotated(rotation) == Face::R;
        Rotation::ALL.into_iter().find(fits).expect("two neighbouring faces fix a rotation")
    })
}

/// The turns that a solution may as well begin with. Each of the `rotations` that leaves `cube` as it is
/// maps solutions to solutions, so of the turns that those exchange only the least is tried.
pub(super) fn openings(cube: &Cube, rotations: impl Iterator<Item = Rotation>) -> TurnSet {
    let symmetries: Vec<Rotation> = rotations.filter(|&rotation| cube.rotated(rotation) == *cube).collect();
    set_of(|turn| symmetries.iter().all(|&rotation| turn <= turn.rotated(rotation)))
}

pub(super) fn inverse(turns: &[Turn]) -> impl Iterator<Item = Turn> {
    turns.iter().rev().map(|turn| turn.inverse())
}

/// The same sequence with each face turned once in a run on one axis, U before D, R before L and F before B.
pub(super) fn tidied(turns: &[Turn]) -> Vec<Turn> {
    let axis = |turn: &Turn| turn.face().min(turn.face().opposite());
    let tidy_run = |run: &[Turn]| {
        let quarters = |face| run.iter().filter(|turn| turn.face() == face).map(|turn| turn.quarters()).sum();
        let first_face = axis(&run[0]);
        [first_face, first_face.opposite()].map(|face| Turn::new(face, quarters(face)))
    };
    turns.chunk_by(|a, b| axis(a) == axis(b)).flat_map(tidy_run).flatten().collect()
}
