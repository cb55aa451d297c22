//! A pattern that is given by naming pieces: the keys `solved`, `placed`, `grouped` and `oriented`.

use crate::{
    Result,
    keys::{Keys, Value},
    orbit::{
        Definition, Orbit,
        pattern::{Pattern, Piece},
    },
    sort,
    text::{nearest, printable},
};

pub(crate) const KEYS: [&str; 4] = ["solved", "placed", "grouped", "oriented"];

/// The most slot names that an error lists.
const MOST_LISTED_NAMES: usize = 30;

/// A piece, by its home slot, with the item of the list that names it.
struct NamedPiece<'a> {
    item: Value<'a>,
    slot: usize,
}

/// What the lists say of one piece.
#[derive(Clone, Copy, Default)]
struct Naming<'a> {
    /// The key that names it, with the item; an unnamed piece has none.
    named_in: Option<(&'static str, Value<'a>)>,
    /// Which list of `grouped` it is in.
    group: Option<usize>,
    /// The item of `oriented` that names it.
    oriented: Option<Value<'a>>,
}

impl Naming<'_> {
    fn key(&self) -> Option<&'static str> {
        self.named_in.map(|(key, _)| key)
    }

    /// Whether the piece must be at home.
    fn is_placed(&self) -> bool {
        matches!(self.key(), Some("solved" | "placed"))
    }

    /// Whether both are under the same key, and in the same group.
    fn is_like(&self, other: &Self) -> bool {
        self.key() == other.key() && self.group == other.group
    }
}

/// The words of a list's items, each with the item that it stands in.
fn words<'a>(list: Value<'a>) -> Result<Vec<(Value<'a>, &'a str)>> {
    let mut words = Vec::new();
    for item in list.items() {
        words.extend(item.text()?.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| (item, word)));
    }
    Ok(words)
}

/// The pieces of a list, whose words are the names of slots or of whole orbits.
fn read_list<'a>(list: Value<'a>, definition: &Definition) -> Result<Vec<NamedPiece<'a>>> {
    let mut pieces = Vec::new();
    for (item, word) in words(list)? {
        let orbit = definition.orbits().iter().find(|orbit| plural(orbit.name()) == plural(word));
        let slots = match (orbit, &slots_called(word, definition.slot_names())[..]) {
            (Some(orbit), _) => orbit.slots(),
            (None, &[slot]) => slot..slot + 1,
            (None, []) => return Err(item.fault(unknown_piece(word, definition))),
            (None, several) => {
                let names: Vec<_> = several.iter().map(|&slot| name_of(slot, definition)).collect();
                return Err(item.fault(format!("`{}` is ambiguous; write {}", printable(word), names.join(" or "))));
            }
        };
        pieces.extend(slots.map(|slot| NamedPiece { item, slot }));
    }
    Ok(pieces)
}

/// An orbit's name as a recipe writes it.
fn plural(name: &str) -> String {
    name.to_lowercase().replace("centers", "centres")
}

/// The slots that `word` may mean. Case counts only where it tells slots apart, as the 4x4x4's `UFr` from its `URF`.
fn slots_called(word: &str, names: &[String]) -> Vec<usize> {
    // Where faces have names of several letters, a hyphen parts them.
    let has_hyphens = names.iter().any(|name| name.contains('-'));
    let faces = |name: &str| {
        let mut faces: Vec<String> = if has_hyphens {
            name.split('-').map(String::from).collect()
        } else {
            name.chars().map(String::from).collect()
        };
        sort::ascending(&mut faces);
        faces
    };
    let alike_as = |spelled: fn(&str) -> String| -> Vec<usize> {
        let wanted = faces(&spelled(word));
        (0..names.len()).filter(|&slot| faces(&spelled(&names[slot])) == wanted).collect()
    };
    if let Some(slot) = names.iter().position(|name| name == word) {
        return vec![slot];
    }
    let in_this_case = alike_as(str::to_owned);
    if in_this_case.is_empty() { alike_as(str::to_uppercase) } else { in_this_case }
}

fn unknown_piece(word: &str, definition: &Definition) -> String {
    let orbits: Vec<_> = definition.orbits().iter().map(|orbit| format!("\"{}\"", plural(orbit.name()))).collect();
    let names: Vec<_> = definition.slot_names().iter().filter(|name| !name.is_empty()).map(String::as_str).collect();
    let slots = match names.len() {
        0 => "give the definition's orbits `slotNames`".to_owned(),
        1..=MOST_LISTED_NAMES => format!("one of {}, its faces in any order", names.join(" ")),
        _ => format!(
            "a slot's name such as {}, its faces in any order",
            nearest(word, names.iter().copied()).unwrap_or(names[0])
        ),
    };
    format!("unknown piece `{}`; use {} or {slots}", printable(word), orbits.join(", "))
}

fn orbit_of(slot: usize, definition: &Definition) -> &Orbit {
    definition.orbits().iter().find(|orbit| orbit.slots().contains(&slot)).expect("every slot is in an orbit")
}

fn name_of(slot: usize, definition: &Definition) -> String {
    let name = &definition.slot_names()[slot];
    let orbit = orbit_of(slot, definition);
    if name.is_empty() { format!("piece {} of {}", slot - orbit.slots().start, orbit.name()) } else { name.clone() }
}

/// The pattern that the four keys give. The unnamed pieces of an orbit are alike, and so are those of one group.
pub(crate) fn read_pattern(keys: &Keys, definition: &Definition) -> Result<Pattern> {
    let namings = read_namings(keys, definition)?;
    let solved = &definition.solved().0;
    let mut pattern = definition.solved().clone();
    for orbit in definition.orbits() {
        for slot in orbit.slots() {
            let naming = &namings[slot];
            let is_identical = |other: usize| solved[other].label == solved[slot].label;
            let is_alike =
                |other: usize| naming.is_like(&namings[other]) && (!naming.is_placed() || is_identical(other));

            let named_apart = orbit.slots().find(|&other| is_identical(other) && !naming.is_like(&namings[other]));
            if let (Some((_, item)), Some(other)) = (naming.named_in, named_apart) {
                let name = name_of(slot, definition);
                let other = name_of(other, definition);
                return Err(item.fault(format!("{name} and {other} look the same on the puzzle; name them together")));
            }
            let unoriented = orbit.slots().find(|&other| is_alike(other) && namings[other].oriented.is_none());
            if let (Some(item), Some(other)) = (naming.oriented, unoriented) {
                let name = name_of(slot, definition);
                let other = name_of(other, definition);
                let remedy =
                    format!("orient whole groups or kinds only: add {other}, or give {name} a group in `grouped`");
                return Err(item.fault(format!("{name} is oriented but {other}, which is alike, is not; {remedy}")));
            }

            let first_alike = orbit.slots().find(|&other| is_alike(other)).unwrap_or(slot);
            let is_oriented = naming.oriented.is_some() || naming.key() == Some("solved");
            let shown = if is_oriented { solved[slot] } else { Piece::BLANK };
            pattern.0[slot] = Piece { label: solved[first_alike].label, ..shown };
        }
        if namings[orbit.slots()].iter().all(|naming| naming.named_in.is_none() && naming.oriented.is_none()) {
            pattern.0[orbit.slots()].fill(Piece::BLANK);
        }
    }
    Ok(pattern)
}

/// For each slot, what the lists say of its piece.
fn read_namings<'a>(keys: &'a Keys, definition: &Definition) -> Result<Vec<Naming<'a>>> {
    let mut lists = Vec::new();
    for key in ["solved", "placed"] {
        lists.extend(keys.get(key).map(|list| (key, None, list)));
    }
    for (number, group) in keys.get("grouped").map_or_else(Vec::new, Value::items).into_iter().enumerate() {
        if !group.is_list() {
            return Err(group.fault("each group is a list of its own, as in [[\"FR\", \"FL\"], [\"UF\", \"UB\"]]"));
        }
        lists.push(("grouped", Some(number), group));
    }
    let mut namings = vec![Naming::default(); definition.solved().0.len()];
    for (key, group, list) in lists {
        for NamedPiece { item, slot } in read_list(list, definition)? {
            if let Some(first) = namings[slot].key() {
                let name = name_of(slot, definition);
                return Err(item.fault(format!("{name} is named twice (it is already in `{first}`); name it once")));
            }
            namings[slot] = Naming { named_in: Some((key, item)), group, oriented: None };
        }
    }
    let Some(oriented) = keys.get("oriented") else { return Ok(namings) };
    for NamedPiece { item, slot } in read_list(oriented, definition)? {
        let name = name_of(slot, definition);
        if definition.solved().0[slot].modulus == 1 {
            return Err(item.fault(format!("{name} shows no orientation; name it in `solved` or `grouped`")));
        }
        if namings[slot].oriented.replace(item).is_some() {
            return Err(item.fault(format!("{name} is named twice; name it once")));
        }
    }
    Ok(namings)
}
