//! The symmetries of one cube: rotations, mirrors and the inverse. Each maps a solution to another solution.

use super::turns;
use crate::cube::{Cube, Rotation, Turn};

pub(super) struct Symmetry {
    /// What each turn becomes.
    turns: [Turn; 18],
    /// Whether it also takes the inverse, and so reverses a solution.
    pub inverts: bool,
}

impl Symmetry {
    /// Those that leave `cube` as it is, the identity among them.
    pub fn all_of(cube: &Cube) -> Vec<Self> {
        let mut symmetries = Vec::new();
        for (inverts, mirrors) in [(false, false), (false, true), (true, false), (true, true)] {
            let mirrored = |cube: Cube| if mirrors { cube.mirror() } else { cube };
            let before = mirrored(if inverts { cube.inverse() } else { *cube });
            for rotation in Rotation::ALL.into_iter().filter(|&rotation| before.rotated(rotation) == *cube) {
                let image = |turn: Turn| {
                    let image = mirrored(turn.into()).rotated(rotation);
                    Turn::ALL.into_iter().find(|&other| image == other.into()).expect("a turn becomes a turn")
                };
                symmetries.push(Self { turns: Turn::ALL.map(image), inverts });
            }
        }
        symmetries
    }

    /// Some turns as they are called after the rotation and the mirror.
    pub fn renamed(&self, turns: &[Turn]) -> Vec<Turn> {
        turns::tidied(&turns.iter().map(|turn| self.turns[turn.index()]).collect::<Vec<_>>())
    }

    /// Another solution of the same cube.
    pub fn image(&self, solution: &[Turn]) -> Vec<Turn> {
        if self.inverts { self.renamed(&turns::inverse(solution).collect::<Vec<_>>()) } else { self.renamed(solution) }
    }
}
