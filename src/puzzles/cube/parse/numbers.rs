//! Cubes given as numbers: six packed faces, or DeepCubeA's 54 stickers.

use super::{
    Form,
    stickers::{self, arranged, placed},
};
use crate::{
    Result,
    cube::{Cube, Face, Faces, forms},
    notation::Source,
    text::{self, Pattern},
};
use std::{array, ops::Range};

pub(super) fn words(source: &Source) -> Vec<Range<usize>> {
    source.words(|symbol| !" \n,;|\"()[]{}".contains(symbol))
}

/// How many numbers the text is, if it is not moves. `B2` and `2F` are moves, though they are hexadecimal too.
pub(super) fn count(source: &Source) -> Option<usize> {
    static NUMBER: Pattern = Pattern::new(r"^(?:-?\d[\d.]*|0[xX].*|\d{3}[[:xdigit:]]{2,}|[\d.]+[eE]\+[\d.]+)$");
    let first = source.symbols.iter().find(|symbol| symbol.is_alphanumeric())?;
    if !first.is_ascii_hexdigit() {
        return None;
    }
    let words = words(source);
    let is_number = |word: &&Range<usize>| {
        !source.symbols[word.start].is_alphabetic() && NUMBER.find(&source.string(Range::clone(word))).is_some()
    };
    // Most, not all, so that a mistyped number is reported as one.
    let numbers = words.iter().filter(is_number).count();
    let is_list = words.len() >= 5 && numbers * 2 > words.len();
    (is_list || numbers == words.len() && words.iter().any(|word| word.len() > 2)).then_some(words.len())
}

pub(super) fn read(source: &Source, form: Option<Form>) -> Result<Faces> {
    let words = words(source);
    if let Some(word) = words.iter().find(|&word| source.string(word.clone()).to_uppercase().contains("E+")) {
        let written = source.quote(word.clone());
        let message =
            format!("a spreadsheet has rounded {written} to a number; format the column as text and enter it again");
        return Err(source.error(word.start, message));
    }
    let digits: usize = words.iter().map(Range::len).sum();
    match (form, words.len()) {
        (Some(Form::Faces) | None, 6) if digits != 54 || form.is_some() => packed_faces(source, &words),
        (None, _) if digits == 54 => stickers::read(source, None).or_else(|fault| match words.len() {
            6 => packed_faces(source, &words),
            _ => Err(fault),
        }),
        (Some(Form::DeepCubeA) | None, 54) => deepcubea(source, &words),
        (_, count) => Err(text::invalid(match form {
            Some(Form::Faces) => format!("packed faces are six numbers, but here are {count}"),
            Some(_) => format!("DeepCubeA's form is 54 numbers, but here are {count}"),
            None => format!("a cube is six numbers (packed faces), 40 (pieces) or 54 (stickers), but here are {count}"),
        })),
    }
}

pub(super) fn number(source: &Source, word: &Range<usize>, radix: u32) -> Result<u32> {
    let written = source.string(word.clone());
    // NumPy prints `1.` and pandas `1.0`.
    let whole = written.strip_suffix(".0").or(written.strip_suffix('.')).unwrap_or(&written);
    let (digits, radix) =
        whole.strip_prefix("0x").or(whole.strip_prefix("0X")).map_or((whole, radix), |digits| (digits, 16));
    u32::from_str_radix(digits, radix).map_err(|_| {
        source.error(word.start, format!("{} is not a whole number of at most 32 bits", source.quote(word.clone())))
    })
}

fn packed_faces(source: &Source, words: &[Range<usize>]) -> Result<Faces> {
    let read = |radix| {
        let mut packed = Faces::SOLVED.words();
        let mut faces = Faces::SOLVED;
        for (at, word) in words.iter().enumerate() {
            packed[at] = number(source, word, radix)?;
            faces = Faces::try_from(packed).map_err(|fault| source.error(word.start, fault))?;
        }
        Cube::try_from(faces).map(|_| faces)
    };
    let mut readings = [("in decimal", read(10)), ("in hexadecimal", read(16))];
    let is_bare_hex =
        |word: String| word.chars().all(|symbol| symbol.is_ascii_hexdigit()) && word.contains(char::is_alphabetic);
    if words.iter().any(|word| is_bare_hex(source.string(word.clone()))) {
        readings.reverse();
    }
    text::only_reading(readings, "put 0x before each number that is hexadecimal")
}

fn deepcubea(source: &Source, words: &[Range<usize>]) -> Result<Faces> {
    let mut numbers = [0; 54];
    for (value, word) in numbers.iter_mut().zip(words) {
        *value = number(source, word, 10)? as usize;
        if *value >= 54 {
            return Err(source.error(word.start, format!("{value} is no sticker; DeepCubeA's are 0 to 53")));
        }
    }
    // Its networks take the stickers' colours, 0 to 5, in the same order.
    let is_colours = numbers.iter().all(|&number| number < 6);
    let colours = numbers.map(|number| {
        let sticker = forms::DEEPCUBEA_ORDER[if is_colours { number * 9 } else { number }];
        Face::ALL[usize::from(sticker) / 9]
    });
    let faces = Faces::from_stickers(&arranged(&colours, forms::DEEPCUBEA_ORDER));
    let places = arranged(&array::from_fn(|at| words[at].start), forms::DEEPCUBEA_ORDER);
    let cube = Cube::try_from(faces).map_err(|fault| placed(fault, source, &faces, &places))?;
    if is_colours {
        return Ok(faces);
    }
    // The colours make a cube, but a sticker's number may still be that of another piece.
    let is_upright = Faces::from(cube) == faces;
    let expected = cube.deepcubea().map(usize::from);
    let is_wrong =
        |&at: &usize| if is_upright { numbers[at] != expected[at] } else { numbers[..at].contains(&numbers[at]) };
    let Some(at) = (0..54).find(is_wrong) else { return Ok(faces) };
    Err(source.error(words[at].start, format!("sticker {} is not part of this piece; check the numbers", numbers[at])))
}
