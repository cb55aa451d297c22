//! The cube as a permutation puzzle, with its own notation for states.

use std::sync::LazyLock;

use super::{
    faces::Faces,
    geometry::{self, Sources},
    moves::Move,
    orbits::Orbit,
    pieces::Cube,
    rotation::Rotation,
    turn::Face,
};
use crate::{
    Result,
    orbit::{
        Definition,
        pattern::{Pattern, Piece},
        symmetry::{signed, twist_sum},
        transformation::{Arrival, Transformation},
    },
    rank,
    text::invalid,
};

/// The slots of the centres.
const CENTRES: std::ops::RangeFrom<usize> = Orbit::Centres.first()..;

/// The face turns, and all other moves as derived ones.
pub(super) fn definition() -> Definition {
    static DEFINITION: LazyLock<Definition> = LazyLock::new(|| {
        let names = ["EDGES", "CORNERS", "CENTERS"];
        let orbits = Orbit::ALL.map(|orbit| (names[orbit as usize], orbit.slots(), orbit.twists()));
        let pieces = |orbit: Orbit| {
            (0..orbit.slots() as u16).map(move |label| Piece { label, modulus: orbit.twists(), orientation: 0 })
        };
        let mut moves: Vec<_> =
            Move::ALL.iter().step_by(3).map(|&step| (step.to_string(), of_moves(&[step]))).collect();
        let derived = moves.split_off(Face::ALL.len());
        let slot_names = Orbit::ALL.map(Orbit::names).concat();
        Definition::new(
            &orbits,
            &slot_names,
            Pattern(Orbit::ALL.into_iter().flat_map(pieces).collect()),
            moves,
            derived,
        )
    });
    DEFINITION.clone()
}

/// With the centres at home.
pub(crate) fn of_cube(cube: &Cube) -> Transformation {
    let arrivals = Orbit::ALL.into_iter().flat_map(|orbit| {
        let orientations = orbit.twists();
        orbit.pieces(cube).map(move |(piece, twist)| Arrival {
            source: (orbit.first() + piece) as u16,
            twist,
            orientations,
        })
    });
    Transformation(arrivals.collect())
}

/// The edges and corners. The caller knows that they make a real cube.
pub(crate) fn to_cube(state: &Transformation) -> Cube {
    let [edges, corners] = Orbit::TURNING.map(|orbit| {
        let byte = |arrival: Arrival| (usize::from(arrival.source) - orbit.first()) as u8 | arrival.twist << 4;
        std::array::from_fn(|slot| if slot < orbit.slots() { byte(state.0[orbit.first() + slot]) } else { slot as u8 })
    });
    Cube::from_bytes(edges, corners)
}

pub(super) fn of_moves(moves: &[Move]) -> Transformation {
    let sources: Sources =
        moves.iter().fold(geometry::STILL, |so_far, step| geometry::chain(&so_far, &geometry::MOVES[step.index()]));
    let mut state = of_cube(&Cube::from_sources(&sources));
    for (face, centre) in state.0[CENTRES].iter_mut().enumerate() {
        centre.source = (CENTRES.start + usize::from(sources[9 * face + 4] / 9)) as u16;
    }
    state
}

/// What each way of holding the cube does to the pieces.
static HOLDS: LazyLock<[Transformation; 24]> =
    LazyLock::new(|| Rotation::ALL.map(|rotation| of_moves(&rotation.moves())));

/// The colour of a face's centre.
pub(crate) fn colour(state: &Transformation, face: Face) -> Face {
    Face::ALL[usize::from(state.0[CENTRES][face.index()].source) - CENTRES.start]
}

/// With the centres where they are.
pub(crate) fn of_faces(faces: Faces) -> Result<Transformation> {
    let cube = Cube::try_from(faces)?;
    let stickers = faces.stickers();
    let fits =
        |hold: &&Transformation| Face::ALL.iter().all(|&face| colour(hold, face) == stickers[9 * face.index() + 4]);
    let hold = HOLDS
        .iter()
        .find(fits)
        .ok_or_else(|| invalid("no way of holding a cube shows these centres; check those stickers"))?;
    Ok(hold * &of_cube(&cube))
}

/// A real cube that looks like `state` to the goal, if there is one.
pub(crate) fn to_faces(goal: &Pattern, state: &Transformation) -> Option<Faces> {
    let centres_shown = |state: &Transformation| goal.after(state).0.split_off(CENTRES.start);
    let own = HOLDS.iter().filter(|hold| hold.0[CENTRES] == state.0[CENTRES]);
    let mut holds = own.chain(HOLDS.iter()).filter(|hold| centres_shown(hold) == centres_shown(state));
    holds.find_map(|hold| {
        let stickers = Faces::from(real_cube(goal, state.clone(), &hold.inverse())?).stickers();
        Some(Faces::from_stickers(&stickers.map(|face| colour(hold, face))))
    })
}

/// The cube that `state` is once `recolouring` has named its colours by its centres. What the goal does
/// not tell apart is changed, where that is needed to make it a real one.
fn real_cube(goal: &Pattern, mut state: Transformation, recolouring: &Transformation) -> Option<Cube> {
    let slots = |orbit: Orbit| orbit.first()..orbit.first() + orbit.slots();
    let piece = |arrival: Arrival| goal.0[usize::from(arrival.source)];
    let sources: Vec<u8> =
        (recolouring * &state).0[..CENTRES.start].iter().map(|arrival| arrival.source as u8).collect();
    if rank::is_odd(&sources) {
        let mut pairs = Orbit::TURNING
            .into_iter()
            .flat_map(|orbit| slots(orbit).flat_map(move |a| (orbit.first()..a).map(move |b| (a, b))));
        let kind = |slot: usize| (piece(state.0[slot]).label, piece(state.0[slot]).modulus);
        let (a, b) = pairs.find(|&(a, b)| kind(a) == kind(b))?;
        let in_place_of = |new: Arrival, old: Arrival| {
            let twists = [old.twist, piece(old).orientation, signed(piece(new).orientation, true, old.orientations)];
            Arrival { twist: twist_sum(twists, old.orientations), ..new }
        };
        (state.0[a], state.0[b]) = (in_place_of(state.0[b], state.0[a]), in_place_of(state.0[a], state.0[b]));
    }
    for orbit in Orbit::TURNING {
        let excess = twist_sum(slots(orbit).map(|slot| recolouring.then_at(&state, slot).twist), orbit.twists());
        if excess > 0 {
            let free = slots(orbit).find(|&slot| piece(state.0[slot]).modulus == 1)?;
            state.0[free].twist = twist_sum([state.0[free].twist, orbit.twists() - excess], orbit.twists());
        }
    }
    Some(to_cube(&(recolouring * &state)))
}
