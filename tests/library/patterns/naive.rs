//! A plain search on stickers, which shares no code with the library.

use rustc_hash::FxHashMap;

pub const FACES: &str = "URFDLB";
/// A label for each of the 54 stickers; equal labels are alike.
pub type Stickers = [u8; 54];
/// A face, and its quarter turns clockwise.
pub type Step = (usize, usize);

type Point = [i32; 3];

/// For each face: its normal, and the directions of its rows and columns.
const FRAMES: [[Point; 3]; 6] = [
    [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
    [[0, -1, 0], [0, 0, -1], [1, 0, 0]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
    [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
];

fn dot(a: Point, b: Point) -> i32 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

/// The piece that a sticker is on.
fn place(sticker: usize) -> Point {
    let ([normal, down, right], row, column) =
        (FRAMES[sticker / 9], sticker as i32 / 3 % 3 - 1, sticker as i32 % 3 - 1);
    [0, 1, 2].map(|i| normal[i] + row * down[i] + column * right[i])
}

/// The stickers of a piece such as "UFR", in the order of its letters.
pub fn stickers_of(piece: &str) -> Vec<usize> {
    let faces: Vec<usize> = piece.chars().map(|letter| FACES.find(letter).unwrap()).collect();
    let centre: Point = [0, 1, 2].map(|i| faces.iter().map(|&face| FRAMES[face][0][i]).sum());
    faces.iter().map(|face| (9 * face..9 * face + 9).find(|&sticker| place(sticker) == centre).unwrap()).collect()
}

pub struct Model([[usize; 54]; 6]);

impl Model {
    pub fn new() -> Self {
        Self(FRAMES.map(|[axis, ..]| {
            let turned = |v: Point| {
                [0, 1, 2].map(|i| {
                    dot(axis, v) * axis[i] - (axis[(i + 1) % 3] * v[(i + 2) % 3] - axis[(i + 2) % 3] * v[(i + 1) % 3])
                })
            };
            std::array::from_fn(|sticker| {
                let image = (turned(place(sticker)), turned(FRAMES[sticker / 9][0]));
                let target = (0..54).find(|&other| (place(other), FRAMES[other / 9][0]) == image).unwrap();
                if dot(place(sticker), axis) == 1 { target } else { sticker }
            })
        }))
    }

    pub fn after(&self, mut stickers: Stickers, steps: &[Step]) -> Stickers {
        for &(face, quarters) in steps {
            for _ in 0..quarters {
                let before = stickers;
                self.0[face].iter().zip(before).for_each(|(&target, label)| stickers[target] = label);
            }
        }
        stickers
    }

    /// Every state's distance from `goals`, or `None` if there are more than `limit` states.
    pub fn search(
        &self,
        goals: Vec<Stickers>,
        steps: &[Step],
        qtm: bool,
        limit: usize,
    ) -> Option<FxHashMap<Stickers, u8>> {
        let (mut distances, mut waiting) = (FxHashMap::default(), vec![Vec::new(); 256]);
        waiting[0] = goals;
        for depth in 0..254 {
            for state in std::mem::take(&mut waiting[depth]) {
                if distances.contains_key(&state) {
                    continue;
                }
                distances.insert(state, depth as u8);
                if distances.len() > limit {
                    return None;
                }
                for &step in steps {
                    waiting[depth + if qtm && step.1 == 2 { 2 } else { 1 }].push(self.after(state, &[step]));
                }
            }
        }
        Some(distances)
    }
}
