//! From an entry back to a real cube in that state.

use super::{
    geometry::{Action, Kind, MAX_SLOTS, conjugate},
    index::{mapped, word},
    layout::{Axis, Groups, Layout, MAX_ORDERED, Part, SYMMETRY_BITS, maps},
};
use crate::{cube::Cube, random::Random, rank, store::Section};

/// What a state says of each slot of one kind.
#[derive(Clone, Copy, Default)]
struct Slots {
    group: [u8; MAX_SLOTS],
    label: [u8; MAX_SLOTS],
    twist: [u8; MAX_SLOTS],
}

pub(super) struct Decoder<'a> {
    layout: &'a Layout,
    maps: &'a [Section],
    tile_entries: u64,
    /// The entries of a tile that are not padding.
    tile_states: u64,
    pub(super) class_entries: u64,
    /// For each symmetry, the action that undoes it.
    undo: Vec<[Action; 2]>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(layout: &'a Layout, maps: &'a [Section], tile_unit: u64) -> Self {
        let tile_entries = layout.tile_entries(tile_unit) as u64;
        Self {
            layout,
            maps,
            tile_entries,
            tile_states: layout.tile_entries(1) as u64,
            class_entries: tile_entries * layout.length(Axis::Row) as u64,
            undo: layout.symmetries.iter().map(|s| Kind::ALL.map(|kind| s.inverse().action(kind))).collect(),
        }
    }

    pub(super) fn entries(&self) -> u64 {
        self.class_entries * u64::from(self.layout.classes)
    }

    /// Every state, before symmetry, has one number below this.
    pub(super) fn numbers(&self) -> u64 {
        self.class_entries.saturating_mul(self.layout.base_pairs())
    }

    /// The entry of a numbered state, and the symmetry that takes it there.
    pub(super) fn entry(&self, number: u64) -> Option<(u64, usize)> {
        let pair = u32::try_from(number / self.class_entries).ok()?;
        let found = match &*self.maps[maps::CLASSES] {
            [] => pair << SYMMETRY_BITS,
            classes => word(classes, pair)?,
        };
        let (class, symmetry) = (found >> SYMMETRY_BITS, found as usize % (1 << SYMMETRY_BITS));
        let is_sound = class < self.layout.classes && symmetry < self.undo.len();
        is_sound.then(|| (u64::from(class) * self.class_entries + number % self.class_entries, symmetry))
    }

    /// For each class, how many states one of its entries stands for.
    pub(super) fn weights(&self) -> Vec<u64> {
        let mut weights = vec![0; self.layout.classes as usize];
        for (entry, _) in
            (0..self.layout.base_pairs()).filter_map(|pair| self.entry(pair.saturating_mul(self.class_entries)))
        {
            weights[(entry / self.class_entries) as usize] += 1;
        }
        weights
    }

    pub(super) fn symmetries(&self) -> usize {
        self.undo.len()
    }

    /// A cube that `symmetry` takes to `entry`, or `None` where no real cube has that entry. With
    /// `random`, it is uniform among all such cubes.
    pub(super) fn cube(&self, entry: u64, symmetry: usize, mut random: Option<&mut Random>) -> Option<Cube> {
        let pair = mapped(&self.maps[maps::REPRESENTATIVES], (entry / self.class_entries) as u32)?;
        let bases = [pair / self.layout.bases[1], pair % self.layout.bases[1]];
        let (row, cell) = (entry % self.class_entries / self.tile_entries, entry % self.tile_entries);
        if cell >= self.tile_states {
            return None;
        }
        let width = self.layout.length(Axis::Y) as u64;
        let [edges, corners] =
            Kind::ALL.map(|kind| self.slots(kind, bases[kind as usize], [row, cell / width, cell % width]));
        let slots = [edges?, corners?];
        let [edges, corners] = Kind::ALL
            .map(|kind| choose_pieces(kind, self.layout.groups(kind), &slots[kind as usize], random.as_deref_mut()));
        let mut pieces = [edges?, corners?];
        if rank::is_odd(&pieces[0]) != rank::is_odd(&pieces[1][..Kind::Corners.slots()]) {
            let (kind, (a, b)) =
                Kind::ALL.into_iter().find_map(|kind| Some((kind, alike_slots(kind, &slots[kind as usize])?)))?;
            pieces[kind as usize].swap(a, b);
        }
        let [edges, corners] = Kind::ALL.map(|kind| {
            orient(kind, self.layout.groups(kind), &slots[kind as usize], &pieces[kind as usize], random.as_deref_mut())
        });
        let cube = Cube::from_bytes(edges, corners);
        Some(if symmetry == 0 { cube } else { conjugate(&cube, &self.undo[symmetry]) })
    }

    fn slots(&self, kind: Kind, base: u32, axes: [u64; 3]) -> Option<Slots> {
        let (groups, mut slots) = (self.layout.groups(kind), Slots::default());
        let raw_base = u64::from(mapped(&self.maps[maps::RAW_BASES + kind as usize], base)?);
        if raw_base >= self.layout.raw_bases(kind) {
            return None;
        }
        let parities = self.layout.fibers_of(kind).filter(|(_, fiber)| fiber.parity).count();
        rank::unrank(&groups.sizes(kind), raw_base >> parities, &mut slots.group[..kind.slots()]);
        for (place, fiber) in self.layout.fibers_of(kind) {
            let mut raw = (axes[fiber.axis as usize] / self.layout.stride(place) % u64::from(fiber.length)) as u32;
            let reached = &self.maps[maps::FIBERS + place];
            if !reached.is_empty() {
                let raw_length = self.layout.raw_length(fiber);
                raw = word(reached, word(reached, base)?.checked_add(raw_length + raw)?)
                    .filter(|&raw| raw < raw_length)?;
            }
            if let Part::Order(group) = fiber.part {
                let (mut labels, size) = ([0; MAX_ORDERED], groups.sizes(kind)[usize::from(group)].into());
                rank::unrank(&groups.label_counts(kind, group), raw.into(), &mut labels[..size]);
                for (slot, label) in (0..kind.slots()).filter(|&slot| slots.group[slot] == group).zip(labels) {
                    slots.label[slot] = label;
                }
            } else {
                for slot in (0..kind.slots()).filter(|&slot| groups.is_oriented(slots.group[slot])) {
                    (slots.twist[slot], raw) = ((raw % u32::from(kind.twists())) as u8, raw / u32::from(kind.twists()));
                }
            }
        }
        Some(slots)
    }
}

/// For each slot, a piece of the class that it holds.
fn choose_pieces(kind: Kind, groups: &Groups, slots: &Slots, random: Option<&mut Random>) -> Option<[u8; MAX_SLOTS]> {
    let mut candidates: [usize; MAX_SLOTS] = std::array::from_fn(|piece| piece);
    if let Some(random) = random {
        random.shuffle(&mut candidates[..kind.slots()]);
    }
    let mut pieces = [0; MAX_SLOTS];
    for slot in 0..kind.slots() {
        let fits =
            |&piece: &usize| groups.group[piece] == slots.group[slot] && groups.label[piece] == slots.label[slot];
        let unused = &mut candidates[slot..kind.slots()];
        let found = unused.iter().position(fits)?;
        unused[..=found].rotate_right(1);
        pieces[slot] = unused[0] as u8;
    }
    Some(pieces)
}

fn alike_slots(kind: Kind, slots: &Slots) -> Option<(usize, usize)> {
    let mut pairs = (0..kind.slots()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.find(|&(a, b)| slots.group[a] == slots.group[b] && slots.label[a] == slots.label[b])
}

/// The bytes of a real cube with these pieces and the state's twists.
fn orient(kind: Kind, groups: &Groups, slots: &Slots, pieces: &[u8], mut random: Option<&mut Random>) -> [u8; 16] {
    let mut orientations = [0; MAX_SLOTS];
    // The last slot's twist is not in the index if every piece is oriented.
    let mut free_slot = kind.slots() - 1;
    for (slot, orientation) in orientations.iter_mut().enumerate().take(kind.slots()) {
        if groups.is_oriented(slots.group[slot]) {
            let added = groups.slot_twist[slot] + groups.piece_twist[usize::from(pieces[slot])];
            *orientation = (slots.twist[slot] + kind.signed(added, true)) % kind.twists();
        } else {
            *orientation = random.as_deref_mut().map_or(0, |random| random.below(kind.twists().into()) as u8);
            free_slot = slot;
        }
    }
    orientations[free_slot] = 0;
    orientations[free_slot] = kind.signed(orientations.iter().sum(), true);
    std::array::from_fn(|slot| if slot < kind.slots() { pieces[slot] | orientations[slot] << 4 } else { slot as u8 })
}
