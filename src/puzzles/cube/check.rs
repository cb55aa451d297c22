//! From stickers to pieces, and what is wrong when that cannot be done.

use super::{
    Cube, Face, Faces,
    pieces::{CORNER_STICKERS, EDGE_STICKERS, slot_name},
};
use crate::{Error, Result, text};

const NO_PIECE: u8 = 0xff;
/// A colour that no centre has.
const UNNAMED: u8 = 7;

/// `piece | orientation << 4` by the faces that a slot shows, as octal digits.
const fn pieces_by_faces<const SIDES: usize>(homes: &[[u8; SIDES]]) -> [u8; 512] {
    let mut pieces = [NO_PIECE; 512];
    let mut at = 0;
    while at < homes.len() * SIDES {
        let (piece, orientation) = (at / SIDES, at % SIDES);
        let mut key = 0;
        let mut side = 0;
        while side < SIDES {
            key = key << 3 | (homes[piece][(side + SIDES - orientation) % SIDES] as usize / 9);
            side += 1;
        }
        pieces[key] = (piece | orientation << 4) as u8;
        at += 1;
    }
    pieces
}

static EDGES: [u8; 512] = pieces_by_faces(&EDGE_STICKERS);
static CORNERS: [u8; 512] = pieces_by_faces(&CORNER_STICKERS);

/// The edges or the corners that some stickers show.
struct Pieces {
    bytes: [u8; 16],
    /// Whether each piece is there once.
    complete: bool,
    orientation: u32,
    odd: bool,
}

/// Stickers with each colour named by the face whose centre has it.
struct Held<'a> {
    faces: &'a Faces,
    names: [u8; 8],
}

impl<'a> Held<'a> {
    #[inline(always)]
    fn new(faces: &'a Faces) -> Self {
        let mut names = [UNNAMED; 8];
        for face in 0..6 {
            names[faces.code(face * 9 + 4)] = face as u8;
        }
        Self { faces, names }
    }

    #[inline(always)]
    fn face(&self, sticker: u8) -> usize {
        usize::from(self.names[self.faces.code(sticker.into())] & 7)
    }

    #[inline(always)]
    fn pieces<const SIDES: usize, const SLOTS: usize>(
        &self,
        slots: &[[u8; SIDES]; SLOTS],
        table: &[u8; 512],
    ) -> Pieces {
        let mut bytes = *Cube::SOLVED.edges();
        let mut seen = 0u32;
        let mut inversions = 0;
        let mut orientation = 0;
        // Written out, so that each sticker's word and shift are constants.
        macro_rules! each {
            ($($slot:literal)*) => {$(
                if let Some(stickers) = slots.get($slot) {
                    let byte = table[stickers.iter().fold(0, |key, &sticker| key << 3 | self.face(sticker))];
                    bytes[$slot] = byte;
                    inversions ^= seen >> (byte & 15);
                    seen |= 1 << (byte & 15);
                    orientation += u32::from(byte >> 4);
                }
            )*};
        }
        each!(0 1 2 3 4 5 6 7 8 9 10 11);
        let odd = inversions.count_ones() % 2 == 1;
        Pieces { bytes, complete: seen == (1 << SLOTS) - 1, orientation: orientation % SIDES as u32, odd }
    }

    #[cold]
    fn fault(&self, edges: &Pieces, corners: &Pieces) -> Error {
        let centre = |face: Face| self.faces.code(face.index() * 9 + 4);
        let twin = |face: Face| Face::ALL[usize::from(self.names[centre(face)])];
        if let Some(face) = Face::ALL.into_iter().find(|&face| twin(face) != face) {
            let twin = twin(face);
            return text::invalid(format!(
                "the centres of {face} and {twin} have the same colour; check those two stickers"
            ));
        }
        let mut faults = Vec::new();
        faults.extend(self.wrong_piece("edge", edges, &EDGE_STICKERS));
        faults.extend(self.wrong_piece("corner", corners, &CORNER_STICKERS));
        if faults.is_empty() {
            if corners.orientation != 0 {
                let way = if corners.orientation == 1 { "clockwise" } else { "anticlockwise" };
                faults.push(format!("a corner is twisted {way}"));
            }
            if edges.orientation != 0 {
                faults.push("an edge is flipped".into());
            }
            if edges.odd != corners.odd {
                faults.push("two pieces are swapped (a parity error)".into());
            }
            let faults = faults.join(" and ");
            return text::invalid(format!("no moves solve this cube: {faults}; check the stickers, or reassemble it"));
        }
        text::invalid(format!("{}; check those stickers", faults.join(", and ")))
    }

    fn wrong_piece<const SIDES: usize>(&self, kind: &str, pieces: &Pieces, slots: &[[u8; SIDES]]) -> Option<String> {
        let bytes = &pieces.bytes[..slots.len()];
        let name = |slot: usize| slot_name(&slots[slot]);
        if let Some(slot) = bytes.iter().position(|&byte| byte == NO_PIECE) {
            let shown: String = slots[slot].iter().map(|&sticker| Face::ALL[self.face(sticker)].letter()).collect();
            return Some(format!(
                "the {kind} at {} has the colours of the faces {shown}, a piece that does not exist",
                name(slot)
            ));
        }
        let holding = |piece: usize| (0..slots.len()).filter(move |&slot| usize::from(bytes[slot] & 15) == piece);
        let missing = (0..slots.len()).find(|&piece| holding(piece).next().is_none())?;
        let repeated = (0..slots.len()).find(|&piece| holding(piece).count() > 1)?;
        let places = holding(repeated).map(name).collect::<Vec<_>>().join(" and ");
        Some(format!("the {kind} {} is at {places}, while {} is missing", name(repeated), name(missing)))
    }
}

/// The stickers of each slot that shows a piece that does not exist, edges first.
pub(super) fn impossible_pieces(faces: &Faces) -> Vec<&'static [u8]> {
    let held = Held::new(faces);
    let edges = EDGE_STICKERS.iter().map(|slot| &slot[..]).zip(held.pieces(&EDGE_STICKERS, &EDGES).bytes);
    let corners = CORNER_STICKERS.iter().map(|slot| &slot[..]).zip(held.pieces(&CORNER_STICKERS, &CORNERS).bytes);
    edges.chain(corners).filter(|&(_, byte)| byte == NO_PIECE).map(|(slot, _)| slot).collect()
}

impl TryFrom<Faces> for Cube {
    type Error = Error;

    /// The cube as it is held: the centres name the colours. The error says what is impossible about it.
    fn try_from(faces: Faces) -> Result<Self> {
        let held = Held::new(&faces);
        let edges = held.pieces(&EDGE_STICKERS, &EDGES);
        let corners = held.pieces(&CORNER_STICKERS, &CORNERS);
        let oriented = edges.orientation == 0 && corners.orientation == 0;
        if edges.complete && corners.complete && oriented && edges.odd == corners.odd {
            Ok(Self::from_bytes(edges.bytes, corners.bytes))
        } else {
            Err(held.fault(&edges, &corners))
        }
    }
}
