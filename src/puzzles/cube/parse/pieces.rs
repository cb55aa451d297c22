//! Cubes given as arrays of pieces: Kociemba's `cp`, `co`, `ep` and `eo`, or the KPuzzle pattern of cubing.js.

use super::{
    numbers,
    sections::{Section, find},
};
use crate::{
    Result,
    cube::{Cube, Face, Faces, forms},
    notation::Source,
    text,
};

/// In the four arrays together: two for each of 8 corners and 12 edges.
pub(super) const NUMBERS: usize = 40;

/// The numbers of a section, which must be so many, and each below `bound`.
fn array(source: &Source, section: &Section, count: usize, bound: usize) -> Result<Vec<usize>> {
    let words = numbers::words(source).into_iter().filter(|word| section.body.contains(&word.start));
    let values = words.map(|word| Ok(numbers::number(source, &word, 10)? as usize)).collect::<Result<Vec<_>>>()?;
    if values.len() != count || values.iter().any(|&value| value >= bound) {
        let label = text::printable(&section.label);
        let last = bound - 1;
        return Err(source.error(section.body.start, format!("a cube's `{label}` is {count} numbers from 0 to {last}")));
    }
    Ok(values)
}

/// `cp: [...]` and the other three in any order, or their 40 numbers in that of [`Cube::from_pieces`].
pub(super) fn read_arrays(source: &Source, sections: &[Section]) -> Result<Faces> {
    let missing = |label| text::invalid(format!("give `{label}` once; a cube needs `cp`, `co`, `ep` and `eo`"));
    let labelled = |label, count| array(source, find(sections, label).ok_or_else(|| missing(label))?, count, count);
    let values = match sections {
        [] => array(source, &Section { label: "cp co ep eo".into(), body: 0..source.symbols.len() }, NUMBERS, 12)?,
        _ => [labelled("cp", 8)?, labelled("co", 8)?, labelled("ep", 12)?, labelled("eo", 12)?].concat(),
    };
    // cubejs lists its centres too.
    if find(sections, "center").is_some() && labelled("center", 6)? != [0, 1, 2, 3, 4, 5] {
        return Err(text::invalid("the centres have moved, and the arrays do not say how; give the cube's stickers"));
    }
    fn part<const N: usize>(values: &[usize]) -> [u8; N] {
        std::array::from_fn(|at| values[at] as u8)
    }
    Ok(Cube::from_pieces(part(&values), part(&values[8..]), part(&values[16..]), part(&values[28..]))?.into())
}

/// What is in each slot of one orbit.
struct Seated {
    pieces: Vec<usize>,
    orientations: Vec<usize>,
}

/// Reads the orbit of this `name` from the fields that follow its label. `slots` has the stickers of each of its slots.
fn read_orbit(source: &Source, sections: &[Section], name: &str, slots: &[Vec<usize>]) -> Result<Seated> {
    let is_field = |section: &&Section| {
        section.label.starts_with("orientation") || ["pieces", "permutation"].contains(&section.label.as_str())
    };
    let after = sections.iter().skip_while(|section| section.label != name).skip(1);
    let fields: Vec<Section> = after.take_while(is_field).cloned().collect();
    let field =
        |label, bound| find(&fields, label).map(|section| array(source, section, slots.len(), bound)).transpose();
    let mut pieces = field("pieces", slots.len())?.or(field("permutation", slots.len())?);
    let stickers_a_piece = slots[0].len();
    let orientations = if stickers_a_piece == 1 {
        // The centres may be left out, and show no orientation.
        if fields.is_empty() {
            pieces = Some((0..6).collect());
        }
        Some(vec![0; 6])
    } else if field("orientationmod", stickers_a_piece + 1)?.is_some_and(|moduli| moduli.contains(&1)) {
        return Err(text::invalid("this pattern ignores some orientations, so it is no whole cube"));
    } else {
        field("orientation", stickers_a_piece)?
    };
    match (pieces, orientations) {
        (Some(pieces), Some(orientations)) => Ok(Seated { pieces, orientations }),
        _ => {
            let name = name.to_uppercase();
            Err(text::invalid(format!("a cube's pattern needs `{name}` with `pieces` and `orientation`")))
        }
    }
}

/// The orbits of cubing.js's 3x3x3 have their slots in Reid's order, and a piece's name is turned left by its orientation.
pub(super) fn read_pattern(source: &Source, sections: &[Section]) -> Result<Faces> {
    let slots: Vec<Vec<usize>> = forms::reid_slots().collect();
    let centres = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D].map(|face| vec![9 * face.index() + 4]);
    let mut stickers = Faces::SOLVED.stickers();
    for (name, slots) in [("edges", &slots[..12]), ("corners", &slots[12..]), ("centers", &centres[..])] {
        let Seated { pieces, orientations } = read_orbit(source, sections, name, slots)?;
        for ((slot, piece), orientation) in slots.iter().zip(pieces).zip(orientations) {
            for (&sticker, home) in slot.iter().zip(slots[piece].iter().cycle().skip(orientation)) {
                stickers[sticker] = Face::ALL[home / 9];
            }
        }
    }
    let faces = Faces::from_stickers(&stickers);
    Cube::try_from(faces).map(|_| faces)
}
