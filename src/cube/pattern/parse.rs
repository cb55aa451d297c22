//! Reads a [`Recipe`] from its TOML keys.

use std::str::FromStr;

use super::{
    Recipe,
    geometry::{Kind, MAX_SLOTS},
    pieces::Pattern,
};
use crate::{
    Error, ErrorKind, Result,
    cube::{
        Face, Metric, Turn,
        faces::{CODE_FACES, WORD_FACES},
    },
    keys::{Keys, Value},
    text::printable,
};

const PIECE_KEYS: [&str; 4] = ["solved", "placed", "grouped", "oriented"];
const OTHER_KEYS: [&str; 8] = ["puzzle", "name", "metric", "moves", "goal_moves", "mask", "base", "symmetry"];
/// The fallback minimum has four bits.
pub(super) const MAX_BASE: u8 = 15;
const BLANK_CODE: u64 = 7;

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_keys(&Keys::parse(text)?)
    }
}

impl Recipe {
    pub(crate) fn from_keys(keys: &Keys) -> Result<Self> {
        let faulty = |message: &str| Error::new(ErrorKind::InvalidRecipe, message);
        keys.allow_only(&[&OTHER_KEYS[..], &PIECE_KEYS].concat())?;
        let puzzle = keys.get("puzzle").ok_or_else(|| faulty("`puzzle` is missing; add puzzle = \"cube\""))?;
        if puzzle.text()? != "cube" {
            return Err(puzzle.fault("this is not a cube recipe; write puzzle = \"cube\""));
        }
        let turns = keys.get("moves").map_or(Ok(Turn::ALL.to_vec()), read_turns)?;
        if let Some(moves) = keys.get("moves").filter(|_| turns.is_empty()) {
            return Err(moves.fault("the list is empty; name some faces, or leave the key out for all six"));
        }
        let goal_turns = keys.get("goal_moves").map_or(Ok(Vec::new()), read_turns)?;
        if let Some(value) = keys.get("goal_moves").filter(|_| turns.iter().all(|turn| goal_turns.contains(turn))) {
            return Err(value.fault("it includes every move, so every state would be a goal; name fewer moves"));
        }
        let mask = keys.get("mask").map(read_mask).transpose()?;
        let pattern = match (&mask, PIECE_KEYS.iter().find_map(|key| keys.get(key))) {
            (Some(_), Some(list)) => return Err(list.fault("`mask` already gives the pattern; use one or the other")),
            (Some(shown), None) => Pattern::from_mask(shown),
            (None, _) => read_lists(keys)?,
        };
        if pattern.is_blank() {
            let why = "the pattern tells no pieces apart, so every cube would be a goal; \
                       name some in `solved`, `placed`, `grouped` or `oriented`, or show some in `mask`";
            return Err(PIECE_KEYS.iter().chain(&["mask"]).find_map(|key| keys.get(key)).unwrap_or(puzzle).fault(why));
        }
        Ok(Self {
            metric: keys.get("metric").map_or(Ok(Metric::Htm), read_metric)?,
            turns,
            goal_turns,
            mask: mask.filter(|_| !pattern.is_listable()),
            pattern,
            base: keys.get("base").map(read_base).transpose()?,
            symmetry: keys.get("symmetry").map(Value::flag).transpose()?,
            goals: Default::default(),
        })
    }
}

fn read_metric(value: Value) -> Result<Metric> {
    let text = value.text()?;
    text.parse().map_err(|_| value.fault(format!("unknown metric `{}`; use \"htm\" or \"qtm\"", printable(text))))
}

fn read_base(value: Value) -> Result<u8> {
    let base = u8::try_from(value.number()?).ok().filter(|&base| base <= MAX_BASE);
    base.ok_or_else(|| value.fault(format!("at most {MAX_BASE}; leave the key out for exact distances")))
}

/// The words of a list's items, each with the item that it stands in.
fn words<'a>(list: Value<'a>) -> Result<Vec<(Value<'a>, &'a str)>> {
    let mut words = Vec::new();
    for item in list.items() {
        words.extend(item.text()?.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| (item, word)));
    }
    Ok(words)
}

fn read_turns(list: Value) -> Result<Vec<Turn>> {
    let mut turns = Vec::new();
    for (item, word) in words(list)? {
        let mut letters = word.chars();
        match (letters.next().filter(char::is_ascii_uppercase).and_then(Face::from_letter), letters.as_str()) {
            (Some(face), "" | "'" | "’") => turns.extend((1..=3).filter_map(|quarters| Turn::new(face, quarters))),
            (Some(face), "2") => turns.extend(Turn::new(face, 2)),
            _ => {
                let remedy = "name faces (U R F D L B), or half turns such as R2; the centres stay where they are";
                return Err(item.fault(format!("`{}` is not a face move; {remedy}", printable(word))));
            }
        }
    }
    turns.sort_unstable();
    turns.dedup();
    Ok(turns)
}

/// The pieces of a list, each with the item that names it.
fn read_pieces(list: Value<'_>) -> Result<Vec<(Value<'_>, Kind, usize)>> {
    let mut pieces = Vec::new();
    for (item, word) in words(list)? {
        let letters = word.to_ascii_uppercase();
        let named = Kind::ALL.into_iter().find_map(|kind| match word.eq_ignore_ascii_case(kind.plural()) {
            true => Some((kind, 0..kind.slots())),
            false => kind.slot(letters.as_bytes()).map(|piece| (kind, piece..piece + 1)),
        });
        let Some((kind, range)) = named else {
            let [edges, corners] = Kind::ALL.map(|kind| kind.names().join(" "));
            let remedy = format!("use \"edges\", \"corners\" or one of {edges} {corners}, its letters in any order");
            return Err(item.fault(format!("unknown piece `{}`; {remedy}", printable(word))));
        };
        pieces.extend(range.map(|piece| (item, kind, piece)));
    }
    Ok(pieces)
}

/// What the lists say of one piece.
#[derive(Clone, Copy, Default)]
struct Naming<'a> {
    /// The key that names it, and its class; an unnamed piece has none.
    class: Option<(&'static str, usize)>,
    /// The item of `oriented` that names it.
    oriented: Option<Value<'a>>,
}

fn read_lists(keys: &Keys) -> Result<Pattern> {
    let mut classes = Vec::new();
    for key in ["solved", "placed"] {
        let pieces = keys.get(key).map_or(Ok(Vec::new()), read_pieces)?;
        classes.extend(pieces.into_iter().map(|piece| (key, vec![piece])));
    }
    for group in keys.get("grouped").map_or_else(Vec::new, Value::items) {
        if !group.is_list() {
            return Err(group.fault("each group is a list of its own, as in [[\"FR\", \"FL\"], [\"UF\", \"UB\"]]"));
        }
        classes.push(("grouped", read_pieces(group)?));
    }
    let mut namings = [[Naming::default(); MAX_SLOTS]; 2];
    for (class, (key, pieces)) in classes.into_iter().enumerate() {
        for (item, kind, piece) in pieces {
            if let Some((first, _)) = namings[kind as usize][piece].class.replace((key, class)) {
                let name = kind.names()[piece];
                return Err(item.fault(format!("{name} is named twice (it is already in `{first}`); name it once")));
            }
        }
    }
    for (item, kind, piece) in keys.get("oriented").map_or(Ok(Vec::new()), read_pieces)? {
        if namings[kind as usize][piece].oriented.replace(item).is_some() {
            return Err(item.fault(format!("{} is named twice; name it once", kind.names()[piece])));
        }
    }
    for kind in Kind::ALL {
        check_whole_classes(kind, &namings[kind as usize][..kind.slots()])?;
    }
    let naming = |kind: Kind, piece: usize| namings[kind as usize][piece];
    let is_oriented = |naming: Naming| naming.oriented.is_some() || matches!(naming.class, Some(("solved", _)));
    Ok(Pattern::new(
        |kind, piece| naming(kind, piece).class,
        |kind, piece| is_oriented(naming(kind, piece)).then_some(0),
    ))
}

/// Alike pieces cannot be told apart, so all or none of them have an orientation.
fn check_whole_classes(kind: Kind, namings: &[Naming]) -> Result<()> {
    for (piece, naming) in namings.iter().enumerate() {
        let left_out = namings.iter().position(|other| other.class == naming.class && other.oriented.is_none());
        if let Some((item, other)) = naming.oriented.zip(left_out) {
            let (piece, other) = (kind.names()[piece], kind.names()[other]);
            let remedy =
                format!("orient whole groups or kinds only: add {other}, or give {piece} a group in `grouped`");
            return Err(item.fault(format!("{piece} is oriented but {other}, which is alike, is not; {remedy}")));
        }
    }
    Ok(())
}

fn read_mask(mask: Value) -> Result<[bool; 54]> {
    // Blank, or the face whose colour is shown.
    let mut stickers = [None; 54];
    let items = mask.items();
    if mask.is_list() && items.len() == WORD_FACES.len() {
        for (item, face) in items.into_iter().zip(WORD_FACES) {
            let word = item.number()?;
            for (place, sticker) in stickers[9 * face.index()..][..9].iter_mut().enumerate() {
                let code = word >> (3 * place) & 7;
                *sticker = CODE_FACES.get(code as usize).copied();
                if word >> 27 != 0 || (sticker.is_none() && code != BLANK_CODE) {
                    return Err(
                        item.fault(format!("{word} is not a packed face: nine 3-bit colours 0 to 5, or 7 for a blank"))
                    );
                }
            }
        }
    } else if mask.is_text() {
        let letters: Vec<char> = mask.text()?.chars().filter(|letter| !letter.is_whitespace()).collect();
        if letters.len() != stickers.len() {
            return Err(mask.fault(format!("{} facelets; give 54, in the face order U R F D L B", letters.len())));
        }
        for (sticker, letter) in stickers.iter_mut().zip(letters).filter(|&(_, letter)| letter != '.') {
            let unknown = || mask.fault(format!("{letter:?} is not a facelet; use U R F D L B, and . for a blank"));
            *sticker = Some(Face::from_letter(letter.to_ascii_uppercase()).ok_or_else(unknown)?);
        }
    } else {
        return Err(mask.fault("give 54 facelets in quotes, or a list of six packed faces"));
    }
    for (index, shown) in stickers.iter().enumerate() {
        let face = Face::ALL[index / 9];
        if let Some(shown) = shown.filter(|&shown| shown != face) {
            let remedy = format!("a mask is the solved cube with some stickers blanked, so make it {face} or a blank");
            return Err(mask.fault(format!("sticker {} of face {face} shows {shown}; {remedy}", index % 9 + 1)));
        }
    }
    Ok(stickers.map(|sticker| sticker.is_some()))
}
