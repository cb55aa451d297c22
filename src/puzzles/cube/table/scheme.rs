//! The scheme `cube-fibers`: a layout of the edges and corners in a few bytes.
//! `docs/format-puzzles.md` spells it out.

use crate::{
    cube::{
        orbits::{MAX_SLOTS, Orbit},
        symmetry::{SYMMETRIES, numbered},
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

pub(super) const SCHEME: Scheme = Scheme { name: "cube-fibers", version: 1, write };

const GROUPS: usize = 4;
/// The top bit of the number of symmetries says that the corners follow.
const FOLLOWS_SHIFT: u32 = 7;
/// The most pieces in a group of more than one kind.
pub(super) const MAX_ORDERED: usize = 8;

fn write(layout: &Layout) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (view, &placings) in layout.views.iter().zip(&layout.placings) {
        let of_pieces = |field: fn(&Tag) -> u8| view.pieces.iter().map(field).collect::<Vec<u8>>();
        for mut list in
            [of_pieces(|it| it.group), of_pieces(|it| it.label), view.slot_twists.clone(), of_pieces(|it| it.twist)]
        {
            list.resize(MAX_SLOTS, 0);
            bytes.extend(list);
        }
        bytes.extend((0..GROUPS).map(|group| u8::from(view.groups.get(group).is_some_and(|group| group.twists > 1))));
        bytes.extend((placings as u32).to_le_bytes());
    }
    bytes.extend((layout.classes as u32).to_le_bytes());
    bytes.push(layout.symmetries.len() as u8 | (layout.followers as u8) << FOLLOWS_SHIFT);
    let number = |symmetry| SYMMETRIES.iter().position(|known| known == symmetry).expect("it is one of the cube's");
    bytes.extend(layout.symmetries.iter().map(|symmetry| number(symmetry) as u8));
    for fiber in &layout.fibers {
        let part = if let Part::Order(group) = fiber.part { group } else { GROUPS as u8 };
        bytes.extend([fiber.view as u8, part, fiber.axis as u8, fiber.parity.into()]);
        bytes.extend((fiber.length as u32).to_le_bytes());
    }
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn read_view(orbit: Orbit, bytes: &mut &[u8]) -> Option<View> {
    let [groups, labels, slot_twists, twists]: [[u8; MAX_SLOTS]; 4] =
        [take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?];
    let pieces: Vec<Tag> =
        (0..orbit.slots()).map(|at| Tag { group: groups[at], label: labels[at], twist: twists[at] }).collect();
    let groups = take::<GROUPS>(bytes)?
        .map(|is_oriented| Group { twists: if is_oriented > 0 { orbit.twists() } else { 1 }, step: 1 });
    let sum = twist_sum(slot_twists[..orbit.slots()].iter().chain(&twists[..orbit.slots()]).copied(), orbit.twists());
    pieces.iter().all(|piece| usize::from(piece.label) < MAX_ORDERED).then(|| View {
        slots: (orbit.first() as u16..).take(orbit.slots()).collect(),
        orientations: orbit.twists(),
        slot_twists: slot_twists[..orbit.slots()].to_vec(),
        pieces,
        groups: groups.into(),
        twist_sum: Some(sum),
        is_overlay: false,
    })
}

/// `None` unless the bytes are a sound layout that the cube's own index can take.
pub(super) fn read(mut bytes: &[u8]) -> Option<Layout> {
    let number = |bytes: &mut &[u8]| take(bytes).map(|word| u64::from(u32::from_le_bytes(word)));
    let (mut views, mut placings, mut fibers) = (Vec::new(), Vec::new(), Vec::new());
    for orbit in Orbit::TURNING {
        views.push(read_view(orbit, &mut bytes)?);
        placings.push(number(&mut bytes)?);
    }
    let (classes, [count]) = (number(&mut bytes)?, take(&mut bytes)?);
    let (followers, symmetry_count) = (usize::from(count >> FOLLOWS_SHIFT), count % (1 << FOLLOWS_SHIFT));
    let symmetries = bytes.split_off(..symmetry_count.into())?.iter().copied().map(numbered).collect::<Option<_>>()?;
    while !bytes.is_empty() && fibers.len() < 2 * (GROUPS + 1) {
        let [view, part, axis, parity] = take(&mut bytes)?;
        let oriented =
            (0..).zip(&views.get(usize::from(view))?.groups).map(|(place, group)| u16::from(group.twists > 1) << place);
        let part = if usize::from(part) < GROUPS { Part::Order(part) } else { Part::Twists(oriented.sum()) };
        let axis = *Axis::ALL.get(usize::from(axis))?;
        fibers.push(Fiber { view: view.into(), part, axis, parity: parity != 0, length: number(&mut bytes)? });
    }
    let layout = Layout::new(Outline {
        style: Style::Tiled,
        views,
        fixed: Vec::new(),
        placings,
        fibers,
        classes,
        followers,
        symmetries,
    })?;
    let fits = |fiber: &Fiber| {
        matches!(fiber.part, Part::Twists(_)) || layout.views[fiber.view].size(fiber.part) <= MAX_ORDERED
    };
    (bytes.is_empty() && layout.fibers.iter().all(fits)).then_some(layout)
}
