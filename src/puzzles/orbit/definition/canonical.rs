//! The one text of a definition or a pattern. Tables are found by its hash, so it is file format.
//!
//! No name needs escaping: the readers accept none that would.

use super::model::{Definition, Orbit};
use crate::orbit::{Transformation, pattern::Pattern, transformation::Arrival};
use std::fmt;

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// Without the orbits that stay as they are, and without twists that are all 0.
fn write_move(orbits: &[Orbit], transformation: &Transformation) -> String {
    joined(orbits.iter().filter_map(|orbit| {
        let arrivals = &transformation.0[orbit.slots()];
        let sources = arrivals.iter().map(|arrival| usize::from(arrival.source) - orbit.slots().start);
        let twists = if arrivals.iter().any(|arrival| arrival.twist != 0) {
            format!(r#","orientationDelta":[{}]"#, joined(arrivals.iter().map(|&Arrival { twist, .. }| twist)))
        } else if sources.clone().eq(0..orbit.pieces()) {
            return None;
        } else {
            String::new()
        };
        Some(format!(r#""{}":{{"permutation":[{}]{twists}}}"#, orbit.name(), joined(sources)))
    }))
}

impl Definition {
    /// One line of KPuzzle JSON, with the orbits whose index is `listed`.
    pub(crate) fn write_pattern(&self, pattern: &Pattern, listed: impl Fn(usize) -> bool) -> String {
        let orbits = self.orbits().iter().enumerate().filter(|&(index, _)| listed(index)).map(|(_, orbit)| {
            let pieces = pattern.0[orbit.slots()].iter();
            let labels = joined(pieces.clone().map(|piece| piece.label));
            let orientations = joined(pieces.clone().map(|piece| piece.orientation));
            let moduli = pieces.map(|piece| piece.modulus % orbit.orientations());
            let moduli = if moduli.clone().any(|modulus| modulus != 0) {
                format!(r#","orientationMod":[{}]"#, joined(moduli))
            } else {
                String::new()
            };
            format!(r#""{}":{{"pieces":[{labels}],"orientation":[{orientations}]{moduli}}}"#, orbit.name())
        });
        format!("{{{}}}", joined(orbits))
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let orbits = joined(self.orbits().iter().map(|orbit| {
            let name = orbit.name();
            let pieces = orbit.pieces();
            let orientations = orbit.orientations();
            format!(r#"{{"orbitName":"{name}","numPieces":{pieces},"numOrientations":{orientations}}}"#)
        }));
        let solved = self.write_pattern(self.solved(), |_| true);
        let mut moves =
            self.named_moves().map(|(name, step)| format!(r#""{name}":{{{}}}"#, write_move(self.orbits(), step)));
        let own = joined(moves.by_ref().take(self.content().first_derived));
        write!(f, r#"{{"orbits":[{orbits}],"defaultPattern":{solved},"moves":{{{own}}}"#)?;
        // As transformations, since many sequences mean the same.
        let derived = joined(moves);
        if !derived.is_empty() {
            write!(f, r#","derivedMoves":{{{derived}}}"#)?;
        }
        f.write_str(if self.content().any_hold { r#","anyHold":true}"# } else { "}" })
    }
}
