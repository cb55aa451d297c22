//! Reads the scheme `cube-fibers`, a layout of the edges and corners in a few bytes. No new table has it.
//! `docs/format-puzzles.md` spells it out.

use super::fit::{MAX_GROUPS, oriented_groups};
use crate::{
    cube::{
        orbits::{MAX_SLOTS, Orbit},
        symmetry::numbered,
    },
    orbit::{
        index::{
            layout::{Axis, Fiber, Layout, Outline, Style},
            scheme::Scheme,
            view::{Group, Part, Tag, View},
        },
        symmetry::twist_sum,
    },
};

pub(crate) const SCHEME: Scheme = Scheme { name: "cube-fibers", version: 1, read: |bytes, _| read(bytes) };

/// The top bit of the number of symmetries says that the corners follow.
const FOLLOWS_SHIFT: u32 = 7;

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn read_view(orbit: Orbit, bytes: &mut &[u8]) -> Option<View> {
    let [groups, labels, slot_twists, twists]: [[u8; MAX_SLOTS]; 4] =
        [take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?];
    let pieces: Vec<Tag> =
        (0..orbit.slots()).map(|at| Tag { group: groups[at], label: labels[at], twist: twists[at] }).collect();
    let groups = take::<MAX_GROUPS>(bytes)?
        .map(|is_oriented| Group { twists: if is_oriented > 0 { orbit.twists() } else { 1 }, step: 1 });
    let sum = twist_sum(slot_twists[..orbit.slots()].iter().chain(&twists[..orbit.slots()]).copied(), orbit.twists());
    Some(View {
        slots: (orbit.first() as u16..).take(orbit.slots()).collect(),
        orientations: orbit.twists(),
        slot_twists: slot_twists[..orbit.slots()].to_vec(),
        pieces,
        groups: groups.into(),
        twist_sum: Some(sum),
        is_overlay: false,
        is_whole: false,
    })
}

fn read(mut bytes: &[u8]) -> Option<Layout> {
    let number = |bytes: &mut &[u8]| take(bytes).map(|word| u64::from(u32::from_le_bytes(word)));
    let mut views = Vec::new();
    let mut placings = Vec::new();
    let mut fibers = Vec::new();
    for orbit in Orbit::TURNING {
        views.push(read_view(orbit, &mut bytes)?);
        placings.push(number(&mut bytes)?);
    }
    let classes = number(&mut bytes)?;
    let [count] = take(&mut bytes)?;
    let followers = usize::from(count >> FOLLOWS_SHIFT);
    let symmetry_count = count % (1 << FOLLOWS_SHIFT);
    let symmetries = bytes.split_off(..symmetry_count.into())?.iter().copied().map(numbered).collect::<Option<_>>()?;
    while !bytes.is_empty() && fibers.len() < 2 * (MAX_GROUPS + 1) {
        let [view, part, axis, parity] = take(&mut bytes)?;
        let oriented = oriented_groups(views.get(usize::from(view))?);
        let part = if usize::from(part) < MAX_GROUPS { Part::Order(part) } else { Part::Twists(oriented) };
        let axis = *Axis::ALL.get(usize::from(axis))?;
        fibers.push(Fiber { view: view.into(), part, axis, parity: parity != 0, length: number(&mut bytes)? });
    }
    let layout = Layout::new(Outline {
        style: Style::Tiled,
        glued: Vec::new(),
        chain: None,
        views,
        fixed: Vec::new(),
        placings,
        fibers,
        classes,
        followers,
        symmetries,
    })?;
    bytes.is_empty().then_some(layout)
}
