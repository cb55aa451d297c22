//! Cubes given sticker by sticker: face by face, across the net, or in Reid's notation.

use super::{
    Form,
    sections::{Section, face_named},
};
use crate::{
    Error, Result,
    cube::{Cube, Face, Faces, check::impossible_pieces, forms},
    notation::Source,
    sort, text,
};
use std::{array, ops::Range};

/// Fewer bare letters than this are moves.
const FEWEST_STICKERS: usize = 45;
/// With at most this many impossible pieces in a usual order, a text has a slip, even if a rare order makes a cube.
const MOST_SLIPPED_PIECES: usize = 2;
/// More flaws than a cube has pieces, for stickers that cannot even be named by their centres.
const UNREADABLE: usize = 99;
/// The orders in which other programs list the faces.
const OTHER_ORDERS: [&str; 8] = ["ULFRBD", "UFRBLD", "UDLRFB", "UDFBLR", "UDFBRL", "UDRLFB", "FRBLUD", "FBUDLR"];

/// Letters, and the coloured squares and circles that chat programs show.
pub(crate) fn is_sticker(symbol: char) -> bool {
    symbol.is_alphabetic() || !symbol.is_ascii() && "⬜⬛⚪⚫🔴🔵🟠🟡🟢🟥🟦🟧🟨🟩".contains(symbol)
}

/// What parts stickers or frames a drawn net, and has no meaning among moves.
fn is_frame(symbol: char) -> bool {
    " \n|+-=_/\"".contains(symbol)
}

/// What may part stickers, and moves too.
fn is_punctuation(symbol: char) -> bool {
    ",;.()[]{}".contains(symbol)
}

/// Reads a text of many letters, which may yet be `moves`.
pub(super) fn guess(source: &Source, moves: impl Fn() -> Result<Faces>) -> Result<Faces> {
    let letters = || source.symbols.iter().filter(|&&symbol| is_sticker(symbol));
    if letters().count() < FEWEST_STICKERS {
        return moves();
    }
    let others = || source.symbols.iter().copied().filter(|&symbol| !is_sticker(symbol) && !is_frame(symbol));
    let words = source.words(is_sticker);
    let is_parted = others().all(is_punctuation);
    let of_length = |length| words.iter().filter(|word| word.len() == length).count();
    let has_nine = |letter: &char| letters().filter(|other| other.eq_ignore_ascii_case(letter)).count() == 9;
    // A word too few or too many is still Reid's notation, so that the error speaks of it.
    if is_parted && of_length(2).abs_diff(12) <= 1 && of_length(3).abs_diff(8) <= 1 && words.len() <= 21 {
        read_reid(source)
    } else if is_parted && (others().count() == 0 || letters().count() == 54 && letters().all(has_nine)) {
        read(source, None)
    } else {
        // One stray symbol in an unbroken run of letters is more likely a mistyped sticker.
        let is_one_run = others().count() == 1 && words.len() <= 7 && letters().count() <= 54;
        moves().or_else(|error| if is_parted || is_one_run { read(source, None) } else { Err(error) })
    }
}

/// Where the stickers are among the symbols in `range`, which must hold `N` and nothing else.
/// `whose` names their owner in an error, such as "a cube".
fn places<const N: usize>(source: &Source, range: Range<usize>, whose: &str, remedy: &str) -> Result<[usize; N]> {
    let mut places = Vec::new();
    for (at, &symbol) in range.clone().zip(&source.symbols[range.clone()]) {
        if is_sticker(symbol) || symbol.is_ascii_digit() {
            places.push(at);
        } else if !is_frame(symbol) && !is_punctuation(symbol) {
            let written = source.quote(at..at + 1);
            return Err(source.error(at, format!("{written} is not a sticker; use face letters or colour letters")));
        }
    }
    places[..].try_into().map_err(|_| {
        let message = format!("{whose} has {N} stickers, but here are {}; {remedy}", places.len());
        source.error(places.get(N).copied().unwrap_or(range.end), message)
    })
}

/// Reads 54 symbols in face order, in net order, or in whichever order makes a real cube.
pub(super) fn read(source: &Source, form: Option<Form>) -> Result<Faces> {
    let hint = if form.is_none() { ", or name the form `moves` if these are moves" } else { "" };
    let places = places(source, 0..source.symbols.len(), "a cube", &format!("give nine for each face{hint}"))?;
    let by_face = ("in face order (facelets)".to_owned(), places);
    let by_net = ("in net order (net)".to_owned(), arranged(&places, forms::NET_ORDER));
    let mut orders = match form {
        Some(Form::Net) => vec![by_net],
        Some(_) => vec![by_face],
        None if is_drawn_net(source) => vec![by_net],
        None => vec![by_face, by_net],
    };
    let is_open = orders.len() > 1;
    if is_open && places.iter().all(|&at| source.symbols[at].is_ascii_digit()) {
        orders.push(("in DeepCubeA's order (deepcubea)".to_owned(), arranged(&places, forms::DEEPCUBEA_ORDER)));
    }
    let flaws =
        |places: &[usize; 54]| coloured(source, places).map_or(UNREADABLE, |faces| impossible_pieces(&faces).len());
    if is_open && orders.iter().all(|(_, places)| flaws(places) > MOST_SLIPPED_PIECES) {
        orders.extend(OTHER_ORDERS.map(|order| {
            let start = |sticker: usize| 9 * order.find(Face::ALL[sticker / 9].letter()).unwrap_or(0);
            (format!("in the order {order}"), array::from_fn(|sticker| places[start(sticker) + sticker % 9]))
        }));
    }
    // If no order makes a cube, the one that comes nearest explains why.
    sort::by_key(&mut orders, |(_, places)| flaws(places));
    let readings = orders.iter().map(|(how, places)| (how, cube(source, places)));
    text::only_reading(readings, "name the form, or put `U:` and the like before each face")
}

/// Whether the labels are those of faces, and not the first moves of conjugates.
pub(super) fn are_labelled(source: &Source, sections: &[Section]) -> bool {
    let is_face = |section: &&Section| {
        let body = || source.symbols[section.body.clone()].iter();
        let stickers = body().filter(|&&symbol| is_sticker(symbol) || symbol.is_ascii_digit()).count();
        face_named(&section.label).is_some() && stickers > 7 && body().all(|&symbol| symbol != '\'')
    };
    sections.iter().filter(is_face).count() > 2
}

/// Reads six faces in any order, each after its name.
pub(super) fn read_labelled(source: &Source, sections: &[Section]) -> Result<Faces> {
    let mut all = [0; 54];
    for (face, nine) in Face::ALL.into_iter().zip(all.as_chunks_mut::<9>().0) {
        let named: Vec<_> = sections.iter().filter(|section| face_named(&section.label) == Some(face)).collect();
        let [section] = named[..] else {
            return Err(text::invalid(format!("the face {face} is here {} times; give each face once", named.len())));
        };
        *nine = places(source, section.body.clone(), &format!("the face {face}"), "give them row by row")?;
    }
    cube(source, &all)
}

/// `items`, of which the nth belongs to the sticker `order[n]`, in face order.
pub(super) fn arranged<T: Copy>(items: &[T; 54], order: [u8; 54]) -> [T; 54] {
    let mut arranged = *items;
    for (&sticker, &item) in order.iter().zip(items) {
        arranged[usize::from(sticker)] = item;
    }
    arranged
}

fn is_drawn_net(source: &Source) -> bool {
    let lines = source.symbols.split(|&symbol| symbol == '\n');
    let widths = lines.map(|line| line.iter().filter(|&&symbol| is_sticker(symbol)).count());
    widths.filter(|&width| width > 0).eq([3, 3, 3, 12, 12, 12, 3, 3, 3])
}

/// The stickers at `places`. Colours other than face letters are named by their centres.
fn coloured(source: &Source, places: &[usize; 54]) -> Result<Faces> {
    let symbols = places.map(|at| source.symbols[at].to_uppercase().next().unwrap_or_default());
    let is_face_letters = symbols.iter().all(|&symbol| Face::from_letter(symbol).is_some());
    let centre = |face: Face| if is_face_letters { face.letter() } else { symbols[9 * face.index() + 4] };
    let stickers = symbols.map(|symbol| Face::ALL.into_iter().find(|&face| centre(face) == symbol));
    let count = |at: &usize| symbols.iter().filter(|&&symbol| symbol == symbols[*at]).count();
    let Some(odd) = (0..54).filter(|&at| stickers[at].is_none()).min_by_key(count).map(|at| places[at]) else {
        return Ok(Faces::from_stickers(&stickers.map(|face| face.unwrap_or(Face::U))));
    };
    Err(source
        .error(odd, format!("{} is on no centre; a cube has six colours, one on each", source.quote(odd..odd + 1))))
}

/// The stickers at `places`, if they make a real cube.
fn cube(source: &Source, places: &[usize; 54]) -> Result<Faces> {
    let faces = coloured(source, places)?;
    let Err(mut fault) = Cube::try_from(faces) else { return Ok(faces) };
    let stickers = faces.stickers();
    let mut miscounts = Vec::new();
    for face in Face::ALL {
        let own: Vec<usize> = (0..54).filter(|&at| stickers[at] == face).collect();
        if own.len() != 9
            && let Some(&first) = own.first()
        {
            miscounts.push(format!("{} has {}", source.symbols[places[first]], own.len()));
        }
    }
    if !miscounts.is_empty() {
        fault = fault.prefixed(format!("each colour needs nine stickers, but {}", miscounts.join(", ")));
    }
    Err(placed(fault, source, &faces, places))
}

/// `fault`, pointing at the first impossible piece if there is one. `places` gives each sticker's symbol.
pub(super) fn placed(fault: Error, source: &Source, faces: &Faces, places: &[usize; 54]) -> Error {
    let pieces = impossible_pieces(faces);
    let first = pieces.first().and_then(|stickers| stickers.iter().map(|&sticker| places[usize::from(sticker)]).min());
    match first {
        Some(at) => source.error(at, fault),
        None => fault,
    }
}

pub(super) fn read_reid(source: &Source) -> Result<Faces> {
    let words = source.words(|symbol| !is_frame(symbol) && !is_punctuation(symbol));
    let (edges, corners): (Vec<_>, Vec<_>) = words.iter().cloned().partition(|word| word.len() == 2);
    let is_piece = |word: &&Range<usize>| {
        let letters = &source.symbols[(*word).clone()];
        matches!(letters.len(), 2 | 3) && letters.iter().all(|&letter| Face::from_letter(letter).is_some())
    };
    if let Some(word) = words.iter().find(|word| !is_piece(word)) {
        let message =
            format!("{} is not a piece; Reid's notation has two or three of U R F D L B", source.quote(word.clone()));
        return Err(source.error(word.start, message));
    }
    if (edges.len(), corners.len()) != (12, 8) {
        let edges = edges.len();
        let corners = corners.len();
        return Err(text::invalid(format!(
            "Reid's notation gives the 54 stickers as 12 edges and 8 corners, but here are {edges} and {corners}"
        )));
    }
    let mut places = [0; 54];
    for (at, sticker) in edges.into_iter().chain(corners).flatten().zip(forms::reid_slots().flatten()) {
        places[sticker] = at;
    }
    // Reid's notation leaves out the centres.
    let letter =
        |sticker: usize| if sticker % 9 == 4 { None } else { Face::from_letter(source.symbols[places[sticker]]) };
    let faces = Faces::from_stickers(&array::from_fn(|sticker| letter(sticker).unwrap_or(Face::ALL[sticker / 9])));
    Cube::try_from(faces).map(|_| faces).map_err(|fault| placed(fault, source, &faces, &places))
}
