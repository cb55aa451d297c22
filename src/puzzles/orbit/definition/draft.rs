//! A definition while it is being read: the rules and limits that all formats share.

use super::{
    layers::Layers,
    model::{self, Content, Orbit},
    names::{self, MAX_NAME_BYTES, Names},
    origin::{Origin, choices},
    sequence::{self, Power},
    spelling::Spelling,
};
use crate::{
    Error, Result,
    orbit::{
        Transformation,
        pattern::Pattern,
        transformation::{MAX_ORBIT_SLOTS, MAX_ORIENTATIONS, MAX_SLOTS},
    },
    sort,
    text::printable,
};

/// The 40x40x40 has 381.
const MAX_ORBITS: usize = 512;
/// With rotations, derived moves and aliases.
const MAX_NAMED_MOVES: usize = 1024;
/// Moves times slots, which is what a definition takes in memory. The 40x40x40 has 1.2 million.
const MAX_MOVE_SLOTS: usize = 1 << 21;
/// The most moves, with repeats written out, that define another.
const MAX_SEQUENCE_MOVES: usize = 10_000;

/// The most slots that the sequences of one definition may move, all together.
const MAX_SEQUENCE_WORK: u64 = sequence::MAX_WORK / 8;

/// How a file gives a move.
pub(super) enum Body {
    Transformation(Transformation),
    Sequence(String),
}

struct Entry<'a> {
    place: &'a str,
    name: String,
    is_derived: bool,
    body: Body,
}

/// Each `place` is the slice of the text that an error should point at.
pub(super) struct Draft<'a> {
    origin: Origin<'a>,
    pub orbits: Vec<Orbit>,
    entries: Vec<Entry<'a>>,
}

/// The orbit called `name`, by its index; otherwise the cause and the remedy.
pub(super) fn find_orbit(orbits: &[Orbit], name: &str) -> Result<usize, String> {
    orbits.iter().position(|orbit| orbit.name() == name).ok_or_else(|| no_such_orbit(orbits, name))
}

pub(super) fn no_such_orbit(orbits: &[Orbit], name: &str) -> String {
    format!("there is no orbit `{}`; {}", printable(name), choices(name, "orbits", orbits.iter().map(Orbit::name)))
}

/// The index of the first of `sources` that repeats an earlier one. They must be slots of one orbit, counted from 0.
pub(super) fn first_repeat(sources: &[usize]) -> Option<usize> {
    let mut seen = [false; MAX_ORBIT_SLOTS];
    sources.iter().position(|&source| std::mem::replace(&mut seen[source], true))
}

impl<'a> Draft<'a> {
    pub fn new(origin: Origin<'a>) -> Self {
        Self { origin, orbits: Vec::new(), entries: Vec::new() }
    }

    fn slots(&self) -> usize {
        self.orbits.last().map_or(0, |orbit| orbit.slots().end)
    }

    pub fn add_orbit(&mut self, place: &str, name: &str, pieces: usize, orientations: usize) -> Result<()> {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"'\\".contains(&byte));
        let cause = if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            format!("needs another name: 1 to {MAX_NAME_BYTES} ASCII characters, without spaces, quotes or backslashes")
        } else if self.orbits.iter().any(|orbit| orbit.name() == name) {
            "is declared twice; rename or remove one".to_owned()
        } else if !(1..=MAX_ORBIT_SLOTS).contains(&pieces) {
            format!("has {pieces} pieces; it needs at least 1, and the limit is {MAX_ORBIT_SLOTS}")
        } else if !(1..=MAX_ORIENTATIONS.into()).contains(&orientations) {
            format!("has {orientations} orientations; it needs at least 1, and the limit is {MAX_ORIENTATIONS}")
        } else if self.orbits.len() == MAX_ORBITS {
            format!("is one too many: the limit is {MAX_ORBITS} orbits; leave some out")
        } else if self.slots() + pieces > MAX_SLOTS {
            format!("makes too many pieces: the limit is {MAX_SLOTS} over all orbits; leave some out")
        } else {
            self.orbits.push(Orbit::after(&self.orbits, name, pieces, orientations as u8));
            return Ok(());
        };
        Err(self.origin.fault(place, format!("the orbit `{}` {cause}", printable(name))))
    }

    pub fn has_move(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    pub fn add_move(&mut self, place: &'a str, name: &str, is_derived: bool, body: Body) -> Result<()> {
        let limit = MAX_NAMED_MOVES.min(MAX_MOVE_SLOTS / self.slots().max(1));
        let cause = if !names::is_move_name(name) {
            format!("needs another name: up to {MAX_NAME_BYTES} ASCII letters, digits and _ + - /, and not a number")
        } else if self.has_move(name) {
            "is defined twice; rename or remove one".to_owned()
        } else if self.entries.len() == limit {
            format!("is one too many: the limit is {limit} moves for {} pieces; leave some out", self.slots())
        } else {
            self.entries.push(Entry { place, name: name.to_owned(), is_derived, body });
            return Ok(());
        };
        Err(self.origin.fault(place, format!("the move `{}` {cause}", printable(name))))
    }

    /// `place` is where moves would be, should there be none.
    pub fn finish(mut self, place: &str, solved: Pattern, any_hold: bool) -> Result<Content> {
        sort::by_key(&mut self.entries, |entry| entry.is_derived);
        let first_derived = self.entries.partition_point(|entry| !entry.is_derived);
        if first_derived == 0 {
            return Err(self.origin.fault(place, "the puzzle has no moves; define at least one"));
        }
        let names = Names::new(self.entries.iter().map(|entry| entry.name.clone()).collect());
        let moves = self.transformations(&names)?;
        Ok(Content {
            orbits: self.orbits,
            slot_names: vec![String::new(); solved.0.len()],
            solved,
            names,
            moves,
            first_derived,
            any_hold,
            generator_powers: None,
        })
    }

    /// What every move does. A sequence may name moves that the file defines later.
    fn transformations(&self, names: &Names) -> Result<Vec<Transformation>> {
        let identity = model::identity(&self.orbits);
        let none = Layers::default();
        let spelling = Spelling { names, layers: &|| &none, variant: None, is_strict: true };
        let mut moves = Vec::new();
        let mut pending = Vec::new();
        let mut work = 0;
        for entry in &self.entries {
            match &entry.body {
                Body::Transformation(known) => {
                    moves.push(known.clone());
                    pending.push(None);
                }
                Body::Sequence(text) => {
                    let read = spelling.read_text(text, MAX_SEQUENCE_MOVES);
                    let powers =
                        read.map_err(|error| self.move_fault(entry, &format!(" = `{}`: {error}", printable(text))))?;
                    work += sequence::work(&powers, &identity);
                    if work > MAX_SEQUENCE_WORK {
                        return Err(
                            self.move_fault(entry, " and those before it take too long to work out; shorten them")
                        );
                    }
                    moves.push(identity.clone());
                    pending.push(Some(powers));
                }
            }
        }
        self.work_out(pending, &mut moves, &identity)?;
        Ok(moves)
    }

    /// Fills in each of `moves` that has a `pending` sequence, after the moves that the sequence names.
    fn work_out(
        &self,
        mut pending: Vec<Option<Vec<Power>>>,
        moves: &mut [Transformation],
        identity: &Transformation,
    ) -> Result<()> {
        // Depth first, without recursion. An item of the path is a move, and how many of its powers are known.
        for root in 0..moves.len() {
            let mut path = vec![(root, 0)];
            while let Some((index, known)) = path.pop() {
                let Some(powers) = &pending[index] else { continue };
                let Some(at) = (known..powers.len()).find(|&at| pending[powers[at].index].is_some()) else {
                    moves[index] = sequence::product(powers, identity.clone(), moves);
                    pending[index] = None;
                    continue;
                };
                let needed = powers[at].index;
                path.push((index, at));
                if path.iter().any(|&(open, _)| open == needed) {
                    let cause = " is defined in terms of itself; write it with other moves to break the cycle";
                    return Err(self.move_fault(&self.entries[needed], cause));
                }
                path.push((needed, 0));
            }
        }
        Ok(())
    }

    fn move_fault(&self, entry: &Entry, cause: &str) -> Error {
        self.origin.fault(entry.place, format!("the move `{}`{cause}", entry.name))
    }
}
