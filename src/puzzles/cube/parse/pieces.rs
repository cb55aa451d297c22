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

/// The numbers of a section, which must be so many, and each below `bound`.
fn array(source: &Source, section: &Section, count: usize, bound: usize) -> Result<Vec<usize>> {
    let words = numbers::words(source).into_iter().filter(|word| section.body.contains(&word.start));
    let values = words.map(|word| Ok(numbers::number(source, &word, 10)? as usize)).collect::<Result<Vec<_>>>()?;
    if values.len() != count || values.iter().any(|&value| value >= bound) {
        let (label, last) = (text::printable(&section.label), bound - 1);
        return Err(source.error(section.body.start, format!("a cube's `{label}` is {count} numbers from 0 to {last}")));
    }
    Ok(values)
}

/// `cp: [...]` and the other three in any order, or their 40 numbers in that of [`Cube::from_pieces`].
pub(super) fn read_arrays(source: &Source, sections: &[Section]) -> Result<Faces> {
    let missing = |label| text::invalid(format!("give `{label}` once; a cube needs `cp`, `co`, `ep` and `eo`"));
    let labelled = |label, count| array(source, find(sections, label).ok_or_else(|| missing(label))?, count, count);
    let values = match sections {
        [] => array(source, &Section { label: "cp co ep eo".into(), body: 0..source.symbols.len() }, 40, 12)?,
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

/// The orbits of cubing.js's 3x3x3 have their slots in Reid's order, and a piece's name is turned left by its orientation.
pub(super) fn read_pattern(source: &Source, sections: &[Section]) -> Result<Faces> {
    let slots: Vec<Vec<usize>> = forms::reid_slots().collect();
    let centres = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D].map(|face| vec![9 * face.index() + 4]);
    let mut stickers = Faces::SOLVED.stickers();
    for (name, slots) in [("edges", &slots[..12]), ("corners", &slots[12..]), ("centers", &centres[..])] {
        let is_field =
            |it: &&Section| it.label.starts_with("orientation") || ["pieces", "permutation"].contains(&&*it.label);
        let after = sections.iter().skip_while(|section| section.label != name).skip(1);
        let fields: Vec<Section> = after.take_while(is_field).cloned().collect();
        let field = |label, bound| find(&fields, label).map(|it| array(source, it, slots.len(), bound)).transpose();
        let pieces = field("pieces", slots.len())?.or(field("permutation", slots.len())?);
        let (pieces, turns) = match slots[0].len() {
            // The centres may be left out, and show no orientation.
            1 => (pieces.or_else(|| fields.is_empty().then(|| (0..6).collect())), Some(vec![0; 6])),
            ways if field("orientationmod", ways + 1)?.is_some_and(|all| all.contains(&1)) => {
                return Err(text::invalid("this pattern ignores some orientations, so it is no whole cube"));
            }
            ways => (pieces, field("orientation", ways)?),
        };
        let lacks = || {
            text::invalid(format!("a cube's pattern needs `{}` with `pieces` and `orientation`", name.to_uppercase()))
        };
        let (pieces, turns) = pieces.zip(turns).ok_or_else(lacks)?;
        for ((slot, piece), turn) in slots.iter().zip(pieces).zip(turns) {
            for (&sticker, home) in slot.iter().zip(slots[piece].iter().cycle().skip(turn)) {
                stickers[sticker] = Face::ALL[home / 9];
            }
        }
    }
    let faces = Faces::from_stickers(&stickers);
    Cube::try_from(faces).map(|_| faces)
}
