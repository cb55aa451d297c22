//! The cube's three orbits, and the names of their slots.

use super::pieces::Cube;

/// The most slots that an orbit has.
pub(crate) const MAX_SLOTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Orbit {
    Edges,
    Corners,
    Centres,
}

impl Orbit {
    pub(crate) const ALL: [Self; 3] = [Self::Edges, Self::Corners, Self::Centres];
    /// Those that face turns move, and that a [`Cube`] holds.
    pub(crate) const TURNING: [Self; 2] = [Self::Edges, Self::Corners];

    /// Its first slot, with the orbits laid end to end.
    pub(crate) const fn first(self) -> usize {
        [0, 12, 20][self as usize]
    }

    /// Each slot's faces: the reference face first, and a corner's clockwise.
    pub(crate) const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Edges => &["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"],
            Self::Corners => &["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"],
            Self::Centres => &["U", "R", "F", "D", "L", "B"],
        }
    }

    pub(crate) const fn plural(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Corners => "corners",
            Self::Centres => "centres",
        }
    }

    pub(crate) const fn slots(self) -> usize {
        self.names().len()
    }

    /// The ways in which a piece fits a slot.
    pub(crate) const fn twists(self) -> u8 {
        self.names()[0].len() as u8
    }

    #[inline(always)]
    pub(crate) fn bytes(self, cube: &Cube) -> &[u8; 16] {
        match self {
            Self::Edges => cube.edges(),
            Self::Corners => cube.corners(),
            Self::Centres => Cube::SOLVED.edges(),
        }
    }

    /// The piece in each slot, and its orientation.
    pub(crate) fn pieces(self, cube: &Cube) -> impl Iterator<Item = (usize, u8)> {
        self.bytes(cube)[..self.slots()].iter().map(|&byte| (usize::from(byte & 15), byte >> 4))
    }

    /// The slot with these faces, in any order.
    pub(crate) fn slot(self, faces: &[u8]) -> Option<usize> {
        let has_them = |name: &&str| name.len() == faces.len() && name.bytes().all(|face| faces.contains(&face));
        self.names().iter().position(has_them)
    }
}
