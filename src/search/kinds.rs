//! Patterns as sets of alike pieces.

use crate::orbit::{
    Definition, Orbit, Transformation,
    pattern::{Pattern, Piece},
    symmetry::{signed, twist_sum},
};

/// The homes of each set of alike pieces in an orbit, in order of their first.
pub(super) fn kinds(pattern: &Pattern, orbit: &Orbit) -> Vec<Vec<usize>> {
    let kind = |home: usize| (pattern.0[home].label, pattern.0[home].modulus);
    let mut kinds = Vec::<Vec<usize>>::new();
    for home in orbit.slots() {
        match kinds.iter_mut().find(|homes| kind(homes[0]) == kind(home)) {
            Some(homes) => homes.push(home),
            None => kinds.push(vec![home]),
        }
    }
    kinds
}

/// The one pattern for all that tell the same states apart.
pub(super) fn canonical(definition: &Definition, pattern: &Pattern) -> Pattern {
    let mut canonical = pattern.clone();
    for orbit in definition.orbits() {
        for (label, homes) in (0..).zip(kinds(pattern, orbit)) {
            let Piece { modulus, orientation: first, .. } = pattern.0[homes[0]];
            for home in homes {
                let orientation = twist_sum([pattern.0[home].orientation, signed(first, true, modulus)], modulus);
                canonical.0[home] = Piece { label, modulus, orientation };
            }
        }
    }
    canonical
}

/// Whether the pattern tells the same states apart after `transformation`, though under other labels.
pub(crate) fn survives(definition: &Definition, pattern: &Pattern, transformation: &Transformation) -> bool {
    canonical(definition, &pattern.after(transformation)) == canonical(definition, pattern)
}

/// Generators of all that can be done to the pattern without its showing: swaps of alike pieces, and unseen twists.
pub(super) fn unseen_changes(definition: &Definition, pattern: &Pattern) -> Vec<Transformation> {
    let mut changes = Vec::new();
    for orbit in definition.orbits() {
        for homes in kinds(pattern, orbit) {
            let first = homes[0];
            let orientations = orbit.orientations();
            let mut twist = definition.identity();
            twist.0[first].twist = pattern.0[first].modulus % orientations;
            if !twist.is_identity() {
                changes.push(twist);
            }
            for &other in &homes[1..] {
                let mut swap = definition.identity();
                swap.0.swap(first, other);
                let gap = twist_sum(
                    [pattern.0[first].orientation, signed(pattern.0[other].orientation, true, orientations)],
                    orientations,
                );
                swap.0[first].twist = gap;
                swap.0[other].twist = signed(gap, true, orientations);
                changes.push(swap);
            }
        }
    }
    changes
}

/// What people call the pieces of an orbit.
pub(super) fn plural(orbit: &Orbit) -> String {
    match orbit.name().to_ascii_lowercase().as_str() {
        name @ ("edge" | "corner" | "center" | "centre") => format!("{name}s"),
        name if name.ends_with('s') => name.to_owned(),
        _ => format!("{} pieces", orbit.name()),
    }
}
