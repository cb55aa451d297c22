//! The moves that cubers have names for, though a definition does not list them: `Rw`, `3R`, `M`, `x`, `R++`.
//!
//! cubing.js leaves these out of its files, and works them out from a puzzle's geometry. Here they follow from the
//! moves: a face `R`, its inner layers `2R`, `3R` and so on, the opposite face, and the rotation that turns them all.

use super::{
    names::Names,
    sequence::{self, Power},
};
use crate::orbit::{Transformation, recipe::moves::MAX_ORDER};

/// A face that some rotation of the puzzle turns with it.
struct Face {
    name: String,
    order: usize,
    rotation: Vec<Power>,
    /// From this face to the opposite one, each turned as this face turns. Empty unless the definition has them all.
    layers: Vec<Power>,
}

/// A face's move, and the first rotation of the whole puzzle that takes the face's pieces where the move does.
struct Turning<'a> {
    face: &'a str,
    /// The moves that make the rotation.
    rotation: &'a [Power],
    /// What they do.
    hold: &'a Transformation,
}

/// Moves that have one name together.
pub(super) struct Block {
    pub moves: Vec<Power>,
    /// How many times they are made to bring every piece back.
    pub order: usize,
}

#[derive(Default)]
pub(super) struct Layers(Vec<Face>);

impl Layers {
    /// `moves` says what each of `names` does, and `holds` has every rotation with the moves that make it.
    pub fn new(names: &Names, moves: &[Transformation], holds: &[(Vec<Power>, &Transformation)]) -> Self {
        let slots = 0..moves[0].0.len();
        let overlap =
            |a: Power, b: Power| slots.clone().any(|slot| moves[a.index].changes(slot) && moves[b.index].changes(slot));
        let mut turning = Vec::new();
        for (name, turn) in names.iter().zip(moves) {
            let follows =
                |hold: &Transformation| slots.clone().all(|slot| !turn.changes(slot) || turn.0[slot] == hold.0[slot]);
            if name.bytes().all(|letter| letter.is_ascii_uppercase())
                && !turn.is_identity()
                && let Some((rotation, hold)) = holds.iter().find(|(_, hold)| follows(hold))
            {
                turning.push(Turning { face: name, rotation, hold });
            }
        }
        let inwards = |face: &str| -> Vec<Power> {
            let inner = (2..).map_while(|depth| names.get(&format!("{depth}{face}")));
            names.get(face).into_iter().chain(inner).collect()
        };
        let mut faces = Vec::new();
        for &Turning { face: name, rotation, hold } in &turning {
            let mut layers = inwards(name);
            let undone = hold.inverse();
            if let Some(opposite) = turning.iter().find(|other| other.face != name && *other.hold == undone) {
                let mut far = sequence::inverse(&inwards(opposite.face));
                far.retain(|&layer| !layers.iter().any(|&near| overlap(near, layer)));
                layers.extend(far);
            }
            // Unless the layers make the whole rotation, the definition lacks some.
            let identity = hold.repeated(0);
            if sequence::product(&layers, identity, moves) != *hold {
                layers.clear();
            }
            let order = (1..MAX_ORDER).find(|&count| hold.repeated(count as u64).is_identity()).unwrap_or(MAX_ORDER);
            faces.push(Face { name: name.to_owned(), order, rotation: rotation.to_vec(), layers });
        }
        Self(faces)
    }

    fn face(&self, name: &str) -> Option<&Face> {
        self.0.iter().find(|face| face.name == name)
    }

    /// The face of this name, if it is one of a cube.
    fn square(&self, name: &str) -> Option<&Face> {
        self.face(name).filter(|face| face.order == 4)
    }

    /// The whole puzzle, turned as this face turns.
    pub fn rotation(&self, face: &str) -> Option<Block> {
        self.face(face).map(Face::whole)
    }

    /// What a word means that has no amount, and is none of `names`.
    pub fn block(&self, word: &str, names: &Names) -> Option<Block> {
        match word {
            "x" | "X" => self.square("R").map(Face::whole),
            "z" | "Z" => self.square("F").map(Face::whole),
            // Where U has three sides, as on a Skewb, it need not be on top.
            "y" | "Y" => self.face("U").filter(|face| face.order > 3).map(Face::whole).or_else(|| tip_rotation(names)),
            "M" | "m" => self.square("L")?.middle(word == "m"),
            "E" | "e" => self.square("D")?.middle(word == "e"),
            "S" | "s" => self.square("F")?.middle(word == "s"),
            "R++" | "R--" => self.all_but("L", word, names),
            "D++" | "D--" => self.all_but("U", word, names),
            _ => match word.strip_suffix('v') {
                Some(face) => self.rotation(face),
                None => self.numbered(word).or_else(|| tip_with_layer(word, names)),
            },
        }
    }

    /// A Megaminx scramble's two fifths of a turn of everything but one face.
    fn all_but(&self, still: &str, word: &str, names: &Names) -> Option<Block> {
        let face = self.face(still).filter(|face| face.order == 5)?;
        let fifth = [sequence::inverse(&face.rotation), vec![names.get(still)?]].concat();
        let fifths = if word.ends_with('+') { 2 } else { 3 };
        Some(Block { moves: fifth.repeat(fifths), order: face.order })
    }

    /// SiGN: the layer `3R`, the outer layers `Rw`, `r` and `3Rw`, and the layers `2-3Rw`.
    fn numbered(&self, word: &str) -> Option<Block> {
        let (numbers, letters) = word.split_at(word.find(|symbol: char| symbol.is_ascii_alphabetic())?);
        let (face, is_wide) = match letters.strip_suffix('w') {
            Some(face) => (self.face(face)?, true),
            None if letters.bytes().all(|letter| letter.is_ascii_lowercase()) => {
                (self.face(&letters.to_uppercase())?, true)
            }
            None => (self.face(letters)?, false),
        };
        let (first, last) = match numbers.split_once('-') {
            Some((first, last)) => (first.parse().ok()?, last.parse().ok()?),
            None if numbers.is_empty() && is_wide => (1, 2),
            None if is_wide => (1, numbers.parse().ok()?),
            None => (numbers.parse().ok()?, numbers.parse().ok()?),
        };
        face.between(first, last)
    }
}

impl Face {
    fn whole(&self) -> Block {
        Block { moves: self.rotation.clone(), order: self.order }
    }

    /// The layers from `first` to `last`, counted from 1. A puzzle of two layers has no names for them.
    fn between(&self, first: usize, last: usize) -> Option<Block> {
        let layers = self.layers.get(first.checked_sub(1)?..last)?;
        (self.layers.len() > 2 && !layers.is_empty()).then(|| Block { moves: layers.to_vec(), order: self.order })
    }

    /// The middle layer, or both of a 4x4x4's. If `is_wide`, all but the outer ones.
    fn middle(&self, is_wide: bool) -> Option<Block> {
        match self.layers.len() {
            count if is_wide || count == 4 => self.between(2, count.checked_sub(1)?),
            count if count % 2 == 1 => self.between(count / 2 + 1, count / 2 + 1),
            _ => None,
        }
    }
}

const TIP_ORDER: usize = 3;

/// cubing.js's Pyraminx has the tip `u` and the layer `2u` below it. Together they are `U`.
fn tip_with_layer(word: &str, names: &Names) -> Option<Block> {
    let tip = word.to_ascii_lowercase();
    let moves = vec![names.get(&tip)?, names.get(&format!("2{tip}"))?];
    names.has(&format!("{tip}v")).then_some(Block { moves, order: TIP_ORDER })
}

fn tip_rotation(names: &Names) -> Option<Block> {
    Some(Block { moves: vec![names.get("uv")?], order: TIP_ORDER })
}
