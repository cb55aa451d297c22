//! The 2x2x2 and the 4x4x4, given sticker by sticker.

use std::ops::Range;

use super::model::Definition;
use crate::{Result, notation::Source, orbit::Transformation, text::invalid};

/// The letters of each face and of its colour, white being on top and green in front.
const FACES: [&str; 6] = ["UW", "R", "FG", "DY", "LO", "B"];
/// The faces in the middle band of a net, as places among [`FACES`].
const BAND: [usize; 4] = [4, 2, 1, 5];

fn face_of(letter: char) -> Option<usize> {
    FACES.iter().position(|letters| letters.contains(letter.to_ascii_uppercase()))
}

/// What may part stickers, or frame a drawn net.
fn is_gap(symbol: char) -> bool {
    " \n|+-=_/\",;.()[]{}".contains(symbol)
}

/// Whether a text that names no form is stickers, be it with a slip, and not moves.
pub(super) fn are_meant(definition: &Definition, source: &Source) -> bool {
    let Some(side) = definition.stickers_a_side() else { return false };
    // Nearly every scramble shows itself at once.
    if source.symbols.iter().any(|&symbol| symbol == '\'' || symbol.is_ascii_digit()) {
        return false;
    }
    let letters: Vec<char> = source.symbols.iter().copied().filter(|&symbol| !is_gap(symbol)).collect();
    if letters.len().abs_diff(6 * side * side) > side * side || !letters.iter().all(char::is_ascii_alphabetic) {
        return false;
    }
    let is_move = |word: Range<usize>| matches!(source.symbols[word], [_] | [_, 'w' | 'v' | 'i']);
    !source.words(|symbol| !is_gap(symbol)).into_iter().all(is_move) || read(definition, source).is_ok()
}

/// Reads the faces in the order U R F D L B, or a net that is drawn on lines.
pub(super) fn read(definition: &Definition, source: &Source) -> Result<Transformation> {
    let (Some(extras), Some(side)) = (definition.extras(), definition.stickers_a_side()) else {
        return Err(invalid("this puzzle's stickers are not known; give moves or a pattern"));
    };
    let places = places(source, side)?;
    let colours = colours(source, &places, side)?;
    let mut state = definition.identity();
    for orbit in definition.orbits() {
        let mut unused: Vec<usize> = orbit.slots().collect();
        for slot in orbit.slots() {
            let stickers = &extras.stickers[slot];
            // Whether the piece at this place among the unused, so twisted, shows the slot's colours.
            let fits = |&(place, twist): &(usize, u8)| {
                let shown = stickers.iter().cycle().skip(twist.into()).map(|&sticker| colours[sticker]);
                extras.stickers[unused[place]].iter().zip(shown).all(|(&home, shown)| home / (side * side) == shown)
            };
            let mut seatings =
                (0..unused.len()).flat_map(|place| (0..orbit.orientations()).map(move |twist| (place, twist)));
            let Some((place, twist)) = seatings.find(fits) else {
                let shown: String = stickers.iter().map(|&sticker| source.symbols[places[sticker]]).collect();
                let cause = format!("no piece has the colours {shown}, or it is here twice");
                return Err(source.error(
                    places[stickers[0]],
                    format!("{cause}; give the faces in the order U R F D L B, each row by row"),
                ));
            };
            state.0[slot].source = unused.remove(place) as u16;
            state.0[slot].twist = twist;
        }
    }
    Ok(state)
}

/// Where each sticker is written, in face order.
fn places(source: &Source, side: usize) -> Result<Vec<usize>> {
    let face = side * side;
    let count = 6 * face;
    let written: Vec<usize> = (0..source.symbols.len()).filter(|&at| !is_gap(source.symbols[at])).collect();
    if written.len() != count {
        let remedy = format!("give {face} for each face, or name the form `moves` if these are moves");
        return Err(invalid(format!("this cube has {count} stickers, but here are {}; {remedy}", written.len())));
    }
    let lines = source.symbols.split(|&symbol| symbol == '\n');
    let widths = lines.map(|line| line.iter().filter(|&&symbol| !is_gap(symbol)).count()).filter(|&width| width > 0);
    if !widths.eq([side, BAND.len() * side, side].into_iter().flat_map(|width| vec![width; side])) {
        return Ok(written);
    }
    // The net has U, then the rows of the band, and then D.
    let in_net = |sticker: usize| {
        let row = sticker % face / side;
        let column = sticker % side;
        match BAND.iter().position(|&banded| banded == sticker / face) {
            Some(along) => face + row * BAND.len() * side + along * side + column,
            None if sticker < face => sticker,
            None => count - face + sticker % face,
        }
    };
    Ok((0..count).map(|sticker| written[in_net(sticker)]).collect())
}

/// The face whose colour each sticker has.
fn colours(source: &Source, places: &[usize], side: usize) -> Result<Vec<usize>> {
    let colour = |&at: &usize| {
        let remedy = "use the faces U R F D L B, or their colours W R G Y O B";
        face_of(source.symbols[at])
            .ok_or_else(|| source.error(at, format!("{} is not a sticker; {remedy}", source.quote(at..at + 1))))
    };
    let colours = places.iter().map(colour).collect::<Result<Vec<_>>>()?;
    for (&colour, &at) in colours.iter().zip(places) {
        let count = colours.iter().filter(|&&other| other == colour).count();
        if count != side * side {
            let letter = source.symbols[at];
            return Err(invalid(format!(
                "each colour needs {} stickers, but {letter} has {count}; check them",
                side * side
            )));
        }
    }
    Ok(colours)
}
