//! Which layouts the cube's own index takes. The planner makes no other for a recipe of face turns.

use crate::{
    cube::{orbits::Orbit, symmetry::SYMMETRIES},
    orbit::index::{
        layout::{Layout, Style},
        view::{Part, View},
    },
};

/// A tag has two bits for its group.
pub(super) const MAX_GROUPS: usize = 4;
/// The most pieces in a group of more than one kind.
pub(crate) const MAX_ORDERED: usize = 8;

pub(super) fn fits(layout: &Layout) -> bool {
    let fiber_fits = |view: &View, part: Part| match part {
        Part::Order(_) => view.size(part) <= MAX_ORDERED,
        Part::Twists(groups) => groups == oriented_groups(view) && view.twist_digits(part) < view.slots.len(),
        Part::Whole => false,
    };
    layout.style == Style::Tiled
        && layout.glued.is_empty()
        && layout.fixed.is_empty()
        && layout.views.len() == Orbit::TURNING.len()
        && layout.views.iter().zip(Orbit::TURNING).all(|(view, orbit)| is_whole_orbit(view, orbit))
        && layout.fibers.iter().all(|fiber| fiber_fits(&layout.views[fiber.view], fiber.part))
        && layout.symmetries[1..].iter().all(|symmetry| SYMMETRIES.contains(symmetry))
}

/// A bit for each group whose twists count.
pub(super) fn oriented_groups(view: &View) -> u16 {
    view.groups.iter().enumerate().map(|(place, group)| u16::from(group.twists > 1) << place).sum()
}

fn is_whole_orbit(view: &View, orbit: Orbit) -> bool {
    view.slots.iter().map(|&slot| usize::from(slot)).eq(orbit.first()..orbit.first() + orbit.slots())
        && view.orientations == orbit.twists()
        && !view.is_overlay
        && !view.is_whole
        && view.groups.len() <= MAX_GROUPS
        && view.groups.iter().all(|group| group.step == 1)
        && view.pieces.iter().all(|piece| usize::from(piece.label) < MAX_ORDERED)
}
