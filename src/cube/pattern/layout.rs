//! How a table's index is made up. This is file format; `docs/format-cube.md` spells it out.
//!
//! Each kind of piece is split into at most four *groups*. A state's *base* says which group fills
//! each slot. The rest of the state is *fibers*, each read off in slot order: how the classes of
//! one group are ordered, and how the oriented pieces of one kind are twisted. Once the base is
//! known, a move changes each fiber without regard to the others, which is what the sweep needs.

use super::{
    encoding::Encoding,
    geometry::{Kind, MAX_SLOTS, Symmetry},
};
use crate::rank;

pub(crate) const SCHEME: &str = "cube-fibers";
pub(crate) const SCHEME_VERSION: u32 = 1;

pub(crate) const MAX_GROUPS: usize = 4;
/// The most pieces in a group of more than one class.
pub(crate) const MAX_ORDERED: usize = 8;
/// The most pairs of an edge base and a corner base.
pub(crate) const MAX_BASES: u64 = 1 << 23;
/// In a map: no state has this value.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// A word of the class map is a class above this many bits, which pick a symmetry.
pub(crate) const SYMMETRY_BITS: u32 = 6;

/// The section that holds the entries.
pub(crate) const ENTRIES: usize = 0;

/// The file's sections after the entries. Each is empty where it would change nothing.
pub(crate) mod maps {
    /// For each kind, from `KIND_BASES + kind`: a raw base's place among those reached.
    pub(crate) const KIND_BASES: usize = 0;
    /// For each kind: the inverse of that.
    pub(crate) const RAW_BASES: usize = 2;
    /// For each pair of bases, its class and the symmetry that takes it to the representative.
    pub(crate) const CLASSES: usize = 4;
    /// For each class, its representative pair of bases.
    pub(crate) const REPRESENTATIVES: usize = 5;
    /// For each fiber: an offset for each base of its kind; and at each offset, the places of all
    /// raw values among those reached, followed by the inverse of that.
    pub(crate) const FIBERS: usize = 6;
}

/// The groups of one kind of piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Groups {
    /// By piece.
    pub(crate) group: [u8; MAX_SLOTS],
    /// By piece: its class, numbered within the group.
    pub(crate) label: [u8; MAX_SLOTS],
    /// A piece's *twist* is its orientation plus these two, of its slot and of itself.
    pub(crate) slot_twist: [u8; MAX_SLOTS],
    pub(crate) piece_twist: [u8; MAX_SLOTS],
    /// By group.
    pub(crate) oriented: [bool; MAX_GROUPS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// The labels of this group.
    Order(u8),
    /// The twists of the oriented pieces.
    Twists,
}

/// Where a fiber goes in the index: `(class, rows, x, y)`, the last the least significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    X,
    Y,
}

impl Axis {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::X, Self::Y];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fiber {
    pub(crate) kind: Kind,
    pub(crate) part: Part,
    pub(crate) axis: Axis,
    /// Whether the base also holds this order's parity. Where the moves tie the parities of two
    /// orders together, that leaves out the half of the index that they cannot reach.
    pub(crate) parity: bool,
    /// The values that the moves reach.
    pub(crate) length: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) groups: [Groups; 2],
    pub(crate) fibers: Vec<Fiber>,
    /// The identity first.
    pub(crate) symmetries: Vec<Symmetry>,
    /// For each kind, the bases that the moves reach.
    pub(crate) bases: [u32; 2],
    /// Pairs of bases, up to symmetry.
    pub(crate) classes: u32,
}

impl Groups {
    fn counts<const N: usize>(values: impl Iterator<Item = u8>) -> [u8; N] {
        let mut counts = [0; N];
        values.for_each(|value| counts[usize::from(value)] += 1);
        counts
    }

    pub(crate) fn sizes(&self, kind: Kind) -> [u8; MAX_GROUPS] {
        Self::counts(self.group[..kind.slots()].iter().copied())
    }

    pub(crate) fn label_counts(&self, kind: Kind, group: u8) -> [u8; MAX_ORDERED] {
        Self::counts((0..kind.slots()).filter(|&piece| self.group[piece] == group).map(|piece| self.label[piece]))
    }

    pub(crate) fn is_oriented(&self, group: u8) -> bool {
        self.oriented[usize::from(group)]
    }

    pub(crate) fn oriented_pieces(&self, kind: Kind) -> usize {
        self.group[..kind.slots()].iter().filter(|&&group| self.is_oriented(group)).count()
    }

    /// The twists in the index. With every piece oriented, the last follows from the others.
    pub(crate) fn twist_digits(&self, kind: Kind) -> usize {
        self.oriented_pieces(kind).min(kind.slots() - 1)
    }

    /// What the twists of all pieces add up to on a real cube.
    #[cfg(feature = "build")]
    pub(crate) fn twist_sum(&self, kind: Kind) -> u8 {
        self.slot_twist[..kind.slots()].iter().chain(&self.piece_twist[..kind.slots()]).sum::<u8>() % kind.twists()
    }

    /// The values of a fiber, reached or not.
    pub(crate) fn raw_length(&self, kind: Kind, part: Part) -> u32 {
        match part {
            Part::Order(group) => rank::count(&self.label_counts(kind, group)) as u32,
            Part::Twists => u32::from(kind.twists()).pow(self.twist_digits(kind) as u32),
        }
    }
}

impl Layout {
    pub(crate) fn groups(&self, kind: Kind) -> &Groups {
        &self.groups[kind as usize]
    }

    /// The kind's fibers, each with its place among all.
    pub(crate) fn fibers_of(&self, kind: Kind) -> impl DoubleEndedIterator<Item = (usize, Fiber)> {
        self.fibers.iter().copied().enumerate().filter(move |(_, fiber)| fiber.kind == kind)
    }

    pub(crate) fn raw_length(&self, fiber: Fiber) -> u32 {
        self.groups(fiber.kind).raw_length(fiber.kind, fiber.part)
    }

    /// A raw base is the rank of the slots' groups, followed by one bit for each parity.
    pub(crate) fn raw_bases(&self, kind: Kind) -> u64 {
        rank::count(&self.groups(kind).sizes(kind)) << self.fibers_of(kind).filter(|(_, fiber)| fiber.parity).count()
    }

    pub(crate) fn base_pairs(&self) -> u64 {
        u64::from(self.bases[0]) * u64::from(self.bases[1])
    }

    fn product(&self, axis: Axis, from: usize) -> u128 {
        let fibers = self.fibers[from..].iter().filter(|fiber| fiber.axis == axis);
        fibers.fold(1, |product, fiber| product.saturating_mul(fiber.length.into()))
    }

    pub(crate) fn length(&self, axis: Axis) -> u128 {
        self.product(axis, 0)
    }

    /// The weight of the fiber at `place` within its axis.
    pub(crate) fn stride(&self, place: usize) -> u64 {
        self.product(self.fibers[place].axis, place + 1) as u64
    }

    /// A tile's entries, rounded up to whole `unit`s so that each tile starts on a byte.
    pub(crate) fn tile_entries(&self, unit: u64) -> u128 {
        (self.length(Axis::X) * self.length(Axis::Y)).next_multiple_of(unit.into())
    }

    pub(crate) fn rows(&self) -> u128 {
        self.length(Axis::Row).saturating_mul(self.classes.into())
    }

    pub(crate) fn entry_bytes(&self, encoding: Encoding) -> u128 {
        self.rows().saturating_mul(encoding.bytes(self.tile_entries(encoding.tile_unit())))
    }

    /// The most words that the map in this place after the entries can need.
    pub(crate) fn longest_map(&self, map: usize) -> u64 {
        match map {
            maps::KIND_BASES..maps::CLASSES => self.raw_bases(Kind::ALL[map % 2]),
            maps::CLASSES | maps::REPRESENTATIVES => self.base_pairs(),
            _ => {
                let fiber = self.fibers[map - maps::FIBERS];
                u64::from(self.bases[fiber.kind as usize]) * (1 + 2 * u64::from(self.raw_length(fiber)))
            }
        }
    }

    #[cfg(feature = "build")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (groups, bases) in self.groups.iter().zip(self.bases) {
            bytes.extend([groups.group, groups.label, groups.slot_twist, groups.piece_twist].as_flattened());
            bytes.extend(groups.oriented.map(u8::from));
            bytes.extend(bases.to_le_bytes());
        }
        bytes.extend(self.classes.to_le_bytes());
        bytes.push(self.symmetries.len() as u8);
        bytes.extend(self.symmetries.iter().map(|symmetry| symmetry.0));
        for fiber in &self.fibers {
            let part = if let Part::Order(group) = fiber.part { group } else { MAX_GROUPS as u8 };
            bytes.extend([fiber.kind as u8, part, fiber.axis as u8, fiber.parity.into()]);
            bytes.extend(fiber.length.to_le_bytes());
        }
        bytes
    }

    /// `None` unless every number is in range, so that the other methods cannot panic.
    pub(crate) fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let below =
            |values: [u8; MAX_SLOTS], limit: usize| values.iter().all(|&v| usize::from(v) < limit).then_some(values);
        let (mut groups, mut bases): ([Groups; 2], _) = (Default::default(), [0; 2]);
        for kind in Kind::ALL {
            groups[kind as usize] = Groups {
                group: below(take(&mut bytes)?, MAX_GROUPS)?,
                label: below(take(&mut bytes)?, MAX_ORDERED)?,
                slot_twist: below(take(&mut bytes)?, kind.twists().into())?,
                piece_twist: below(take(&mut bytes)?, kind.twists().into())?,
                oriented: take(&mut bytes)?.map(|flag| flag != 0),
            };
            bases[kind as usize] = u32::from_le_bytes(take(&mut bytes)?);
        }
        let classes = u32::from_le_bytes(take(&mut bytes)?);
        let [symmetry_count] = take(&mut bytes)?;
        let symmetries = bytes.split_off(..symmetry_count.into())?.iter().copied().map(Symmetry).collect();
        let mut fibers = Vec::new();
        while !bytes.is_empty() && fibers.len() < 2 * (MAX_GROUPS + 1) {
            let [kind, part, axis, parity] = take(&mut bytes)?;
            fibers.push(Fiber {
                kind: *Kind::ALL.get(usize::from(kind))?,
                part: if usize::from(part) < MAX_GROUPS { Part::Order(part) } else { Part::Twists },
                axis: *Axis::ALL.get(usize::from(axis))?,
                parity: parity != 0,
                length: u32::from_le_bytes(take(&mut bytes)?),
            });
        }
        Some(Self { groups, fibers, symmetries, bases, classes }).filter(|layout| bytes.is_empty() && layout.is_sound())
    }

    fn is_sound(&self) -> bool {
        let fiber_is_sound = |&fiber: &Fiber| {
            let fits = match fiber.part {
                Part::Order(group) => {
                    usize::from(self.groups(fiber.kind).sizes(fiber.kind)[usize::from(group)]) <= MAX_ORDERED
                }
                Part::Twists => !fiber.parity,
            };
            fits && (1..=self.raw_length(fiber)).contains(&fiber.length)
        };
        let bases_are_sound = |kind: Kind| (1..=self.raw_bases(kind)).contains(&self.bases[kind as usize].into());
        self.fibers.iter().all(fiber_is_sound)
            && Kind::ALL.into_iter().all(bases_are_sound)
            && self.base_pairs() <= MAX_BASES
            && (1..=self.base_pairs()).contains(&self.classes.into())
            && self.symmetries.first() == Some(&Symmetry::IDENTITY)
            && self.symmetries.iter().all(|symmetry| symmetry.0 < Symmetry::COUNT)
            && [Axis::X, Axis::Y].iter().all(|&axis| self.length(axis) <= u16::MAX.into())
            && self.length(Axis::Row) < 1 << 56
            && self.rows() * self.tile_entries(2) < 1 << 56
    }
}
