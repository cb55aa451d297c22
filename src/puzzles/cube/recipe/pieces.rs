//! The keys of a cube recipe that give its pattern: lists of pieces, or a mask.

use super::pattern::Pattern;
use crate::{
    Result,
    cube::{
        Face,
        definition::definition,
        faces::{CODE_FACES, WORD_FACES},
        orbits::Orbit,
    },
    keys::{Keys, Value},
    orbit::recipe::{
        canonical::list_line,
        draft::{Flaw, Goal},
        pieces,
        storage::Storage,
    },
    sort,
};

const OTHER_KEYS: [&str; 7] = ["puzzle", "name", "metric", "moves", "costs", "goal_moves", "mask"];
const BLANK_CODE: u64 = 7;

/// A pattern, with what it takes to write it again.
#[derive(Clone)]
pub(super) struct Pieces {
    pub(super) pattern: Pattern,
    /// The facelets shown, kept only for a pattern that lists cannot describe.
    mask: Option<Vec<bool>>,
}

/// The goal that a cube recipe's keys give. It also refuses the keys that no cube recipe has.
pub(super) fn read_goal(keys: &Keys) -> Result<Goal> {
    keys.allow_only(&[&OTHER_KEYS[..], &Storage::KEYS, &pieces::KEYS].concat())?;
    let Some(mask) = keys.get("mask") else { return pieces::read_pattern(keys, &definition()).map(Goal::Pattern) };
    let shown = read_mask(mask)?;
    match pieces::KEYS.iter().find_map(|key| keys.get(key)) {
        Some(list) => Err(list.fault("`mask` already gives the pattern; use one or the other")),
        None => Ok(Goal::Mask(shown.to_vec())),
    }
}

impl Pieces {
    /// The centres of a mask count only if they move.
    pub(super) fn new(goal: &Goal, centres_move: bool) -> Result<Self, Flaw> {
        let (pattern, mask) = match goal {
            Goal::Pattern(goal) => (Pattern::of_goal(goal), None),
            Goal::Mask(shown) => (Pattern::from_mask(shown, centres_move), Some(shown.clone())),
        };
        if pattern.is_blank() {
            let why = "the pattern tells no pieces apart, so every cube would be a goal; \
                       name some in `solved`, `placed`, `grouped` or `oriented`, or show some in `mask`";
            return Err(Flaw::new(&["solved", "placed", "grouped", "oriented", "mask"], why));
        }
        Ok(Self { mask: if pattern.is_listable() { None } else { mask }, pattern })
    }

    /// As its canonical text gives it.
    pub(super) fn goal(&self) -> Goal {
        self.mask.clone().map_or_else(|| Goal::Pattern(self.pattern.goal()), Goal::Mask)
    }

    /// Its lines in a canonical recipe.
    pub(super) fn text(&self) -> String {
        let Some(shown) = &self.mask else { return self.lists() };
        let letter = |(sticker, &shown): (usize, &bool)| if shown { Face::ALL[sticker / 9].letter() } else { '.' };
        format!("mask = \"{}\"\n", shown.iter().enumerate().map(letter).collect::<String>())
    }

    fn lists(&self) -> String {
        let mut solved = vec![];
        let mut placed = vec![];
        let mut grouped = vec![];
        let mut oriented = vec![];
        for orbit in Orbit::ALL {
            let names = |pieces: &[usize]| {
                if pieces.len() == orbit.slots() {
                    vec![orbit.plural()]
                } else {
                    pieces.iter().map(|&piece| orbit.names()[piece]).collect()
                }
            };
            let kinds = self.pattern.kinds(orbit);
            let is_oriented = |kind: &[usize]| match orbit {
                Orbit::Centres => kind.len() == 1,
                _ => self.pattern.pieces(orbit)[kind[0]].oriented,
            };
            let those = |single: bool, oriented: bool| {
                let chosen = kinds.iter().filter(|kind| (kind.len() == 1) == single && is_oriented(kind) == oriented);
                let mut pieces: Vec<usize> = chosen.flatten().copied().collect();
                sort::ascending(&mut pieces);
                names(&pieces)
            };
            solved.extend(those(true, true));
            placed.extend(those(true, false));
            oriented.extend(those(false, true));
            let groups = || kinds.iter().filter(|kind| kind.len() > 1);
            let unnamed = groups().max_by_key(|kind| (!is_oriented(kind), kind.len()));
            grouped.extend(groups().filter(|&kind| Some(kind) != unnamed).map(|kind| names(kind)));
        }
        let grouped = if grouped.is_empty() { String::new() } else { format!("grouped = {grouped:?}\n") };
        [list_line("solved", &solved), list_line("placed", &placed), grouped, list_line("oriented", &oriented)].concat()
    }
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
