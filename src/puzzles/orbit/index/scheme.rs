//! The scheme `orbit-fibers`: a layout as JSON, in a file's parameters.

use serde::{Deserialize, Serialize};

use super::layout::{Layout, Outline};
use crate::orbit::{
    definition::Definition,
    symmetry::Symmetry,
    transformation::{Arrival, Transformation},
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
    let symmetry = |StoredSymmetry { sources, twists, mirrored }| {
        let mut arrivals = Vec::new();
        for orbit in definition.orbits() {
            let (sources, twists, orientations) =
                (sources.get(orbit.slots())?, twists.get(orbit.slots())?, orbit.orientations());
            if !orbit.slots().all(|slot| sources.contains(&(slot as u16)))
                || twists.iter().any(|&twist| twist >= orientations)
            {
                return None;
            }
            arrivals.extend(sources.iter().zip(twists).map(|(&source, &twist)| Arrival {
                source,
                twist,
                orientations,
            }));
        }
        Some(Symmetry::new(Transformation(arrivals.into()), mirrored))
    };
    let identity = Some(Symmetry::new(definition.identity(), false));
    let symmetries = [identity].into_iter().chain(symmetries.into_iter().map(symmetry)).collect::<Option<_>>()?;
    Layout::new(Outline { symmetries, ..layout })
}
