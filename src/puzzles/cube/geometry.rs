//! Where each move takes each sticker, worked out in space while compiling.
//!
//! Stickers are numbered as in a facelet string: nine a face, in the order U R F D L B.

use super::moves::LAYERS;

/// For each sticker, the sticker whose colour it takes.
pub(super) type Sources = [u8; 54];

/// x points right, y up and z to the front.
type Vector = [i8; 3];

/// For each face: its outward normal, the way down its rows, and the way along a row.
const FRAMES: [[Vector; 3]; 6] = [
    [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
    [[0, -1, 0], [0, 0, -1], [1, 0, 0]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
    [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
];

/// What leaves every sticker where it is.
pub(super) const STILL: Sources = {
    let mut sources = [0; 54];
    let mut sticker = 0;
    while sticker < 54 {
        sources[sticker] = sticker as u8;
        sticker += 1;
    }
    sources
};

/// What each of [`Move::ALL`](super::Move::ALL) does.
pub(super) const MOVES: [Sources; 54] = {
    let mut moves = [STILL; 54];
    let mut layer = 0;
    while layer < LAYERS.len() {
        let quarter = match layer {
            0..6 => quarter_turn(layer, 1, 1),
            6..12 => quarter_turn(layer - 6, 0, 1),
            // M, E and S follow L, D and F; x, y and z follow R, U and F.
            12..15 => quarter_turn([4, 3, 2][layer - 12], 0, 0),
            _ => quarter_turn([1, 0, 2][layer - 15], -1, 1),
        };
        moves[layer * 3] = quarter;
        moves[layer * 3 + 1] = chain(&quarter, &quarter);
        moves[layer * 3 + 2] = chain(&moves[layer * 3 + 1], &quarter);
        layer += 1;
    }
    moves
};

/// `first` and then `second`.
pub(super) const fn chain(first: &Sources, second: &Sources) -> Sources {
    let mut sources = STILL;
    let mut sticker = 0;
    while sticker < 54 {
        sources[sticker] = first[second[sticker] as usize];
        sticker += 1;
    }
    sources
}

/// A clockwise turn, seen from `face`, of the layers from `lowest` to `highest` along its normal.
const fn quarter_turn(face: usize, lowest: i8, highest: i8) -> Sources {
    let axis = FRAMES[face][0];
    let mut sources = STILL;
    let mut sticker = 0;
    while sticker < 54 {
        let [normal, down, along] = FRAMES[sticker / 9];
        let (row, column) = ((sticker % 9 / 3) as i8 - 1, (sticker % 3) as i8 - 1);
        let piece = add(add(normal, down, row), along, column);
        if lowest <= dot(piece, axis) && dot(piece, axis) <= highest {
            sources[sticker_at(rotate(piece, axis), rotate(normal, axis))] = sticker as u8;
        }
        sticker += 1;
    }
    sources
}

const fn sticker_at(piece: Vector, normal: Vector) -> usize {
    let mut face = 0;
    while dot(FRAMES[face][0], normal) != 1 {
        face += 1;
    }
    face * 9 + (dot(piece, FRAMES[face][1]) * 3 + dot(piece, FRAMES[face][2]) + 4) as usize
}

const fn rotate(v: Vector, axis: Vector) -> Vector {
    let across = [v[1] * axis[2] - v[2] * axis[1], v[2] * axis[0] - v[0] * axis[2], v[0] * axis[1] - v[1] * axis[0]];
    add(across, axis, dot(v, axis))
}

const fn add(a: Vector, b: Vector, times: i8) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times]
}

const fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
