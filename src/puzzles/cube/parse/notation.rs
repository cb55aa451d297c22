//! The cube's moves in WCA and SiGN notation.

use crate::{
    Error, Result,
    cube::{Face, Move, Sequence},
    notation::{self, Alphabet, Cursor, MAX_MOVES, Source},
};

pub(super) fn read(source: &Source) -> Result<Sequence> {
    notation::read(source, &CubeMoves, MAX_MOVES).map(Sequence::from)
}

pub(super) fn read_niss(source: &Source) -> Result<Sequence> {
    notation::read_niss(source, &CubeMoves, MAX_MOVES).map(Sequence::from)
}

struct CubeMoves;

impl Alphabet for CubeMoves {
    type Move = Move;

    #[inline]
    fn read(&self, cursor: &mut Cursor, moves: &mut Vec<Move>) -> Result<()> {
        let start = cursor.at;
        let Some(quarter) = layers(cursor) else { return Err(not_a_move(cursor.source, start)) };
        let (count, inverted) = cursor.amount("'i")?;
        let quarters = count * usize::from(quarter.quarters()) * if inverted { 3 } else { 1 };
        moves.extend(quarter.with_quarters((quarters % 4) as u8));
        Ok(())
    }

    fn inverse(step: Move) -> Move {
        step.inverse()
    }

    fn rotation(&self, face: char, count: u8) -> Option<Vec<Move>> {
        Some(vec![layers_move(Face::from_letter(face)?, 1, 3, count)?])
    }
}

/// The quarter turn that `R`, `r`, `Rw`, `2R`, `3Rw`, `2-3r`, `Rv`, `M` or `x` names.
fn layers(cursor: &mut Cursor) -> Option<Move> {
    let first = cursor.number().ok()?;
    let last = if first.is_some() && cursor.take("-") { Some(cursor.number().ok()??) } else { None };
    let letter = cursor.peek()?;
    cursor.at += 1;
    let Some(face) = Face::from_letter(letter) else {
        let name = b"MESxyz".iter().find(|&&name| char::from(name).eq_ignore_ascii_case(&letter))?;
        return if first.is_none() { Move::named(*name, 1) } else { None };
    };
    if first.is_none() && letter.is_uppercase() && cursor.take("v") {
        return layers_move(face, 1, 3, 1);
    }
    let has_w = cursor.take("w");
    let wide = has_w || letter.is_lowercase();
    match (first, last) {
        (Some(first), Some(last)) => layers_move(face, first, last, 1),
        _ if wide => layers_move(face, 1, first.unwrap_or(2), 1),
        _ => layers_move(face, first.unwrap_or(1), first.unwrap_or(1), 1),
    }
}

fn not_a_move(source: &Source, start: usize) -> Error {
    let symbols = &source.symbols[start..];
    let length = symbols.iter().position(|&symbol| " \n,;:()[]{}".contains(symbol)).unwrap_or(symbols.len());
    let after_digits = symbols[..length].iter().find(|&&symbol| !symbol.is_ascii_digit() && symbol != '-');
    let remedy = match after_digits {
        None | Some('\'') => "a count or a prime goes straight after its move, once",
        Some('"') => "a list in quotes has one move in each item, and a table needs its column named",
        Some(&letter) if symbols[0].is_ascii_digit() && Face::from_letter(letter).is_some() => {
            "this cube has layers 1 to 3"
        }
        _ => "moves are U R F D L B, wide moves such as r or Rw, M E S and x y z",
    };
    source.error(start, format!("{} is not a move; {remedy}", source.quote(start..start + length)))
}

/// The layers from `first` to `last`, counted from `face` and turned as it turns.
fn layers_move(face: Face, first: usize, last: usize, quarters: u8) -> Option<Move> {
    let near = face.letter() as u8;
    let far = face.opposite().letter() as u8;
    let axis = face.index() % 3;
    // The move's usual letter, and whether that turns as `face` does.
    let (letter, follows) = match (first, last) {
        (1, 1) => (near, true),
        (1, 2) => (near.to_ascii_lowercase(), true),
        (1, 3) => (b"yxz"[axis], face.index() < 3),
        (2, 2) => (b"EMS"[axis], matches!(face, Face::D | Face::L | Face::F)),
        (2, 3) => (far.to_ascii_lowercase(), false),
        (3, 3) => (far, false),
        _ => return None,
    };
    Move::named(letter, if follows { quarters } else { 4 - quarters })
}
