//! The scheme `orbit-fibers`: a layout as JSON, in a file's parameters.

use std::iter;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, Outline};
use crate::orbit::{
    definition::Definition,
    symmetry::Symmetry,
    transformation::{Arrival, MAX_SLOTS, Transformation},
};

/// A way to keep a layout in a file.
#[derive(Clone, Copy)]
pub(crate) struct Scheme {
    pub(crate) name: &'static str,
    /// The latest, which includes all before it.
    pub(crate) version: u32,
    /// `None` unless the bytes are a sound layout whose symmetries are this puzzle's.
    pub(crate) read: fn(&[u8], &Definition) -> Option<Layout>,
}

/// That of every new table. Version 2 added whole views, glued puzzles and chains.
pub(crate) const SCHEME: Scheme = Scheme { name: "orbit-fibers", version: 2, read };

#[derive(Serialize, Deserialize)]
struct Parameters {
    layout: Outline,
    symmetries: Vec<StoredSymmetry>,
}

#[derive(Serialize, Deserialize)]
struct StoredSymmetry {
    sources: Vec<u16>,
    twists: Vec<u8>,
    mirrored: bool,
}

#[cfg(feature = "build")]
pub(crate) fn write(layout: &Layout) -> Vec<u8> {
    let stored = |symmetry: &Symmetry| {
        let (sources, twists) =
            symmetry.transformation().0.iter().map(|arrival| (arrival.source, arrival.twist)).unzip();
        StoredSymmetry { sources, twists, mirrored: symmetry.is_mirror() }
    };
    let symmetries = layout.symmetries[1..].iter().map(stored).collect();
    serde_json::to_vec(&Parameters { layout: Outline::clone(layout), symmetries }).expect("a layout is plain data")
}

fn read(bytes: &[u8], definition: &Definition) -> Option<Layout> {
    let Parameters { layout, symmetries } = serde_json::from_slice(bytes).ok()?;
    let mut orbits: Vec<(usize, u8)> =
        layout.glued.iter().map(|orbit| (orbit.slots.len(), orbit.orientations)).collect();
    if orbits.is_empty() {
        orbits.extend(definition.orbits().iter().map(|orbit| (orbit.pieces(), orbit.orientations())));
    }
    if orbits.iter().map(|&(slots, _)| slots).sum::<usize>() > MAX_SLOTS {
        return None;
    }
    let identity = Transformation::identity(orbits.iter().flat_map(|&(slots, twists)| iter::repeat_n(twists, slots)));
    let symmetry = |StoredSymmetry { sources, twists, mirrored }| {
        let mut arrivals = Vec::new();
        for &(length, orientations) in &orbits {
            let slots = arrivals.len()..arrivals.len() + length;
            let sources = sources.get(slots.clone())?;
            let twists = twists.get(slots.clone())?;
            let is_permutation = slots.into_iter().all(|slot| sources.contains(&(slot as u16)));
            if !is_permutation || twists.iter().any(|&twist| twist >= orientations) {
                return None;
            }
            arrivals.extend(iter::zip(sources, twists).map(|(&source, &twist)| Arrival {
                source,
                twist,
                orientations,
            }));
        }
        Some(Symmetry::new(Transformation(arrivals.into()), mirrored))
    };
    let identity = Some(Symmetry::new(identity, false));
    let symmetries = [identity].into_iter().chain(symmetries.into_iter().map(symmetry)).collect::<Option<_>>()?;
    Layout::new(Outline { symmetries, ..layout })
}
