//! What turns and symmetries do to the slots of one kind of piece.

use crate::cube::{Cube, Face};

/// The most slots that a kind has.
pub(crate) const MAX_SLOTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Edges,
    Corners,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Edges, Self::Corners];

    /// Each slot's faces: the reference face first, and a corner's clockwise.
    pub(crate) const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Edges => &["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"],
            Self::Corners => &["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"],
        }
    }

    pub(crate) const fn plural(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Corners => "corners",
        }
    }

    pub(crate) const fn slots(self) -> usize {
        self.names().len()
    }

    /// The ways in which a piece fits a slot.
    pub(crate) const fn twists(self) -> u8 {
        self.names()[0].len() as u8
    }

    /// `twist`, or its opposite, reduced to `0..twists()`.
    pub(crate) const fn signed(self, twist: u8, opposite: bool) -> u8 {
        (if opposite { twist % self.twists() * (self.twists() - 1) } else { twist }) % self.twists()
    }

    #[inline(always)]
    pub(crate) fn bytes(self, cube: &Cube) -> &[u8; 16] {
        match self {
            Self::Edges => cube.edges(),
            Self::Corners => cube.corners(),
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

/// A piece in slot `s` with orientation `o` goes to slot `to[s]` with orientation `o + twist[s]`,
/// or `twist[s] - o` when mirrored.
#[derive(Clone, Copy)]
pub(crate) struct Action {
    pub(crate) to: [usize; MAX_SLOTS],
    pub(crate) twist: [u8; MAX_SLOTS],
    pub(crate) mirrored: bool,
}

/// One of the 48 rotations and reflections of the whole cube.
///
/// The number is file format. Axes are U/D, R/L and F/B; bit `a` reverses axis `a`, and the bits
/// above pick where the axes go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry(pub(crate) u8);

impl Symmetry {
    pub(crate) const COUNT: u8 = 48;
    pub(crate) const IDENTITY: Self = Self(0);
    const AXES: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    fn axes(self) -> [u8; 3] {
        Self::AXES[usize::from(self.0 / 8)]
    }

    pub(crate) fn face(self, face: Face) -> Face {
        let (axis, side) = (face.index() % 3, face.index() / 3);
        Face::ALL[usize::from(self.axes()[axis]) + 3 * (side ^ usize::from(self.0 >> axis & 1))]
    }

    pub(crate) fn inverse(self) -> Self {
        let undoes = |other: &Self| Face::ALL.iter().all(|&face| other.face(self.face(face)) == face);
        Self::all().find(undoes).unwrap_or(self)
    }

    pub(crate) fn action(self, kind: Kind) -> Action {
        let mirrored = crate::rank::is_odd(&self.axes()) != ((self.0 % 8).count_ones() % 2 == 1);
        let mut action = Action { to: [0; MAX_SLOTS], twist: [0; MAX_SLOTS], mirrored };
        for (slot, name) in kind.names().iter().enumerate() {
            let mut faces = [0; 3];
            for (image, face) in faces.iter_mut().zip(name.chars().filter_map(Face::from_letter)) {
                *image = self.face(face).letter() as u8;
            }
            action.to[slot] = kind.slot(&faces[..name.len()]).unwrap_or(slot);
            action.twist[slot] = kind.names()[action.to[slot]].bytes().position(|f| f == faces[0]).unwrap_or(0) as u8;
        }
        action
    }
}

#[cfg(feature = "build")]
impl Action {
    pub(crate) fn of_turn(kind: Kind, turn: crate::cube::Turn) -> Self {
        let mut action = Self { to: [0; MAX_SLOTS], twist: [0; MAX_SLOTS], mirrored: false };
        for (slot, (piece, twist)) in kind.pieces(&Cube::from(turn)).enumerate() {
            (action.to[piece], action.twist[piece]) = (slot, twist);
        }
        action
    }
}

/// The cube seen through a symmetry, given as its action on each kind: slots and pieces are both
/// renamed, so that solved stays solved.
pub(crate) fn conjugate(cube: &Cube, symmetry: &[Action; 2]) -> Cube {
    let [edges, corners] = Kind::ALL.map(|kind| {
        let (Action { to, twist, mirrored }, mut bytes) = (&symmetry[kind as usize], *kind.bytes(cube));
        for (slot, (piece, orientation)) in kind.pieces(cube).enumerate() {
            let orientation = kind.signed(orientation, *mirrored) + twist[slot] + kind.signed(twist[piece], true);
            bytes[to[slot]] = to[piece] as u8 | (orientation % kind.twists()) << 4;
        }
        bytes
    });
    Cube::from_bytes(edges, corners)
}
