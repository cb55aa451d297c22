//! The 48 rotations and reflections of the whole cube.
//!
//! Their numbers are file format. Axes are U/D, R/L and F/B; bit `a` reverses axis `a`, and the bits
//! above pick where the axes go.

use std::sync::LazyLock;

use super::{orbits::Orbit, turn::Face};
use crate::{
    orbit::{
        symmetry::Symmetry,
        transformation::{Arrival, Transformation},
    },
    rank,
};

const AXES: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// In the order of their numbers.
pub(super) static SYMMETRIES: LazyLock<Vec<Symmetry>> = LazyLock::new(|| (0..48).filter_map(numbered).collect());

pub(super) fn numbered(number: u8) -> Option<Symmetry> {
    let axes = AXES.get(usize::from(number / 8))?;
    let image = |face: Face| {
        let (axis, side) = (face.index() % 3, face.index() / 3);
        Face::ALL[usize::from(axes[axis]) + 3 * (side ^ usize::from(number >> axis & 1))].letter() as u8
    };
    let mut arrivals = Vec::new();
    for orbit in Orbit::ALL {
        let mut own = vec![Arrival { source: 0, twist: 0, orientations: orbit.twists() }; orbit.slots()];
        for (slot, name) in orbit.names().iter().enumerate() {
            let faces: Vec<u8> = name.chars().filter_map(Face::from_letter).map(image).collect();
            let target = orbit.slot(&faces)?;
            own[target].source = (orbit.first() + slot) as u16;
            own[target].twist = orbit.names()[target].bytes().position(|face| face == faces[0])? as u8;
        }
        arrivals.extend(own);
    }
    let is_mirror = rank::is_odd(axes) != ((number % 8).count_ones() % 2 == 1);
    Some(Symmetry::new(Transformation(arrivals.into()), is_mirror))
}
