//! The cube as other programs write it, and the order in which each lists the stickers.

use super::{
    Cube, Face, Faces,
    pieces::{CORNER_STICKERS, EDGE_STICKERS, slot_name},
};

/// The stickers row by row across the net.
pub(super) const NET_ORDER: [u8; 54] = {
    const BAND: [Face; 4] = [Face::L, Face::F, Face::R, Face::B];
    let mut order = [0; 54];
    let mut at = 0;
    while at < 54 {
        order[at] = match at {
            0..9 => at,
            9..45 => BAND[(at - 9) % 12 / 3].index() * 9 + (at - 9) / 12 * 3 + at % 3,
            _ => Face::D.index() * 9 + at - 45,
        } as u8;
        at += 1;
    }
    order
};

/// The stickers as DeepCubeA numbers them: each face column by column, from the bottom up.
pub(super) const DEEPCUBEA_ORDER: [u8; 54] = {
    const FACES: [Face; 6] = [Face::U, Face::D, Face::L, Face::R, Face::B, Face::F];
    let mut order = [0; 54];
    let mut at = 0;
    while at < 54 {
        order[at] = (FACES[at / 9].index() * 9 + (2 - at % 3) * 3 + at % 9 / 3) as u8;
        at += 1;
    }
    order
};

const REID_SOLVED: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

/// The stickers of each of Reid's slots, in his order.
pub(super) fn reid_slots() -> impl Iterator<Item = Vec<usize>> {
    REID_SOLVED.split(' ').map(|name| {
        let mut slots = EDGE_STICKERS.iter().map(|slot| &slot[..]).chain(CORNER_STICKERS.iter().map(|slot| &slot[..]));
        let is_named =
            |slot: &&[u8]| slot.len() == name.len() && slot_name(slot).chars().all(|face| name.contains(face));
        let slot = slots.find(is_named).expect("every name is a slot's");
        let on_face = |letter| slot.iter().find(|&&sticker| Face::ALL[usize::from(sticker) / 9].letter() == letter);
        name.chars().filter_map(on_face).map(|&sticker| sticker.into()).collect()
    })
}

impl Cube {
    /// The cube in Michael Reid's notation. The solved cube is
    /// `UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR`.
    pub fn reid(&self) -> String {
        let stickers = Faces::from(*self).stickers();
        let piece = |slot: Vec<usize>| slot.into_iter().map(|sticker| stickers[sticker].letter()).collect();
        reid_slots().map(piece).collect::<Vec<String>>().join(" ")
    }

    /// The cube as DeepCubeA holds it: for each of its 54 places, the number of the sticker that is there.
    pub fn deepcubea(&self) -> [u8; 54] {
        let mut numbers = [0; 54];
        for (number, sticker) in (0..).zip(DEEPCUBEA_ORDER) {
            numbers[usize::from(sticker)] = number;
        }
        let sources = self.sources();
        DEEPCUBEA_ORDER.map(|sticker| numbers[usize::from(sources[usize::from(sticker)])])
    }
}
