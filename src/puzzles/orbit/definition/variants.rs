//! Other notations of well-known puzzles, which give some of the usual names to other moves.

use super::names::Names;

pub(super) struct Variant {
    /// The name of its form.
    pub name: &'static str,
    /// The sizes of the orbits of the puzzle that it is for.
    orbits: &'static [usize],
    /// Each of its moves that is not as in the definition, with its name there.
    renamed: &'static [(&'static str, &'static str)],
    /// The definition's moves that it does not have.
    lacks: &'static [&'static str],
    /// A move that both have, and that no official scramble has. A text with it may well be in either.
    pub doubtful: Option<&'static str>,
    /// The forms that settle such a text.
    pub forms: &'static [&'static str],
}

const VARIANTS: [Variant; 2] = [
    // That of Skewb algorithms. Capitals turn the top corners, and small letters those below them.
    Variant {
        name: "rubikskewb",
        orbits: &[8, 6],
        renamed: &[("R", "UR"), ("B", "U"), ("L", "UL"), ("f", "D"), ("r", "R"), ("b", "B"), ("l", "L")],
        lacks: &["U", "D", "UL", "UR"],
        doubtful: Some("F"),
        forms: &["moves", "rubikskewb"],
    },
    // The lower faces of csTimer's Megaminx, from its src/js/lib/mathlib.js.
    Variant {
        name: "cstimer",
        orbits: &[20, 30, 12],
        renamed: &[("DR", "FR"), ("DL", "FL"), ("DBR", "DR"), ("DBL", "DL")],
        lacks: &["FR", "FL"],
        doubtful: None,
        forms: &["moves", "cstimer"],
    },
];

impl Variant {
    /// The variant for the puzzle with orbits of these sizes and moves of these names, if there is one.
    pub fn of(orbit_sizes: impl Iterator<Item = usize> + Clone, names: &Names) -> Option<&'static Self> {
        VARIANTS.iter().find(|variant| {
            variant.orbits.iter().copied().eq(orbit_sizes.clone())
                && variant.renamed.iter().all(|(_, own)| names.has(own))
        })
    }

    /// What the definition calls this move; `None` if this notation has no such move.
    pub fn own_name<'a>(&self, name: &'a str) -> Option<&'a str> {
        match self.renamed.iter().find(|&&(written, _)| written == name) {
            Some(&(_, own)) => Some(own),
            None if self.lacks.contains(&name) => None,
            None => Some(name),
        }
    }
}
