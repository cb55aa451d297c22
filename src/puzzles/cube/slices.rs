//! Face turns about fixed centres, written as the slice turns that a person makes.

use super::{Face, Faces, Metric, Move, Sequence, Turn};

/// Each slice, and the face that it turns with.
const SLICES: [(u8, Face); 3] = [(b'M', Face::L), (b'E', Face::D), (b'S', Face::F)];

impl Metric {
    /// A solution as it is made. In slice turns, `R L'` becomes `M`. That carries the centres along, so each later turn is named
    /// for the face where its centre then is, and the cube may end up held another way.
    ///
    /// ```
    /// use puzzlebase::cube::{Metric, Turn::*};
    ///
    /// assert_eq!(Metric::Stm.spell(&[R, LPrime, U]).to_string(), "M F");
    /// assert_eq!(Metric::Htm.spell(&[R, LPrime, U]).to_string(), "R L' U");
    /// ```
    pub fn spell(self, turns: &[Turn]) -> Sequence {
        let mut held = Faces::SOLVED;
        let made = |step: &[Turn]| {
            let stickers = held.stickers();
            let has_centre = |face: &Face| stickers[9 * face.index() + 4] == step[0].face();
            let face = Face::ALL.into_iter().find(has_centre).expect("each colour has a centre");
            let turn = Turn::new(face, step[0].quarters()).expect("it turns");
            if step.len() == 1 {
                return turn.into();
            }
            let slice = slice_against(turn);
            held = held.after(&[slice]);
            slice
        };
        self.steps(turns).map(made).collect::<Vec<Move>>().into()
    }
}

/// The turn of the slice beside this turn's face that goes the other way.
fn slice_against(turn: Turn) -> Move {
    let slice = SLICES.into_iter().find_map(|(letter, face)| {
        let along = [turn, turn.slice_partner()].into_iter().find(|turn| turn.face() == face)?;
        Move::named(letter, along.inverse().quarters())
    });
    slice.expect("each face has a slice beside it")
}
