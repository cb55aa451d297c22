//! The index of the solvers' tables, several cubes at a time.
//!
//! Their patterns sort the pieces into groups, order none, and orient each orbit wholly or not at all. A
//! cube's entry is then a sum over a few sets of slots, and each set is the top bits of one register.

use super::index::{Shuffles, placing_keys, placing_ranks};
use crate::{
    cube::{Cube, orbits::Orbit},
    orbit::{
        index::{
            layout::Layout,
            maps::{Maps, SYMMETRY_BITS, UNREACHED},
            view::Part,
        },
        symmetry::Symmetry,
    },
    rank::SplitRank,
    simd::{
        pairs::{Pair, Pairs},
        ungathered,
    },
    space::encoding::{Encoding, Location},
    store::Section,
};

const TOP: u8 = 0x80;

/// From a sum of twists to its digit's bit. The corners come twice, and the second eight have 8 added to their
/// sums: the first say which twists are 1, and the second which are 2.
const DIGITS: Pair = {
    let mut digits = [[0; 16]; 2];
    let mut sum = 0;
    while sum < 16 {
        digits[0][sum] = (sum % 2) as u8 * TOP;
        digits[1][sum] = (sum % 8 % 3 == 1 + sum / 8) as u8 * TOP;
        sum += 1;
    }
    digits
};

/// The shuffles that show a cube through one symmetry. Twists are in the high nibbles.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
struct Lens {
    sources: Pair,
    slot_twists: Pair,
    /// For each piece its twist, and in the top bit its group if it is a corner.
    pieces: Pair,
}

impl Lens {
    fn new(layout: &Layout, symmetry: &Symmetry) -> Self {
        let mut lens = Self::default();
        for orbit in Orbit::TURNING {
            let side = orbit as usize;
            let shuffles = Shuffles::new(&layout.views[orbit as usize], orbit, symmetry);
            for byte in 0..16 {
                let (slot, is_copy) = if orbit == Orbit::Corners { (byte % 8, byte >= 8) } else { (byte, false) };
                // A mirror exchanges the twists 1 and 2.
                let finds_twos = orbit == Orbit::Corners && is_copy != symmetry.is_mirror();
                lens.sources[side][byte] = shuffles.sources[slot];
                lens.slot_twists[side][byte] = (shuffles.slot_twists[slot] << 4) | (u8::from(finds_twos) * TOP);
                lens.pieces[side][byte] = shuffles.piece_twists[slot] << 4 | shuffles.tags[slot] << 1 & TOP;
            }
        }
        lens
    }
}

pub(super) struct OrientedIndex {
    /// For each piece, its group in the top two bits.
    groups: Pair,
    edge_ranks: SplitRank,
    classes: Section,
    /// The weight of the edges' placing in a combination: 1 where the corners have no part in it.
    edge_weight: u32,
    lenses: [Lens; 1 << SYMMETRY_BITS],
    /// For each set of slots that the second group of corners may fill, what it adds to the combination.
    combined: [u32; 256],
    /// What the same set adds to the entry, once a symmetry has been applied.
    following: [u32; 256],
    /// For each set of corners with a twist of 1, what it adds to the entry.
    twisted: [u32; 256],
    flip_weight: u32,
    /// The bytes of all entries that share a word of the class map.
    run_bytes: u32,
    encoding: Encoding,
}

impl OrientedIndex {
    /// `None` unless the layout has this shape. Whatever the maps hold, no lookup panics.
    pub(super) fn new(layout: &Layout, maps: &Maps<Section>, encoding: Encoding) -> Option<Box<Self>> {
        let [edges, corners] = Orbit::TURNING.map(|orbit| &layout.views[orbit as usize]);
        let strides = layout.strides(encoding.unit());
        let mut weights = [0; 2];
        for (place, fiber) in layout.fibers.iter().enumerate() {
            let view = &layout.views[fiber.view];
            let is_whole = matches!(fiber.part, Part::Twists(_)) && view.size(fiber.part) == view.slots.len();
            if !is_whole {
                return None;
            }
            weights[fiber.view] = u32::try_from(strides.fibers[place]).ok()?;
        }
        let all_are_reached = maps.placings.iter().chain(&maps.fibers).all(|map| map.is_empty());
        if !all_are_reached || maps.classes.is_empty() || corners.sizes().len() > 2 {
            return None;
        }
        let class_entries = u32::try_from(strides.class).ok()?;
        let run_entries = class_entries.checked_mul(layout.combinations()[1] as u32)?;
        let corner_ranks = placing_ranks(corners);
        let follows = layout.followers > 0;
        let placed = |weight: u32| {
            let rank = |slots: usize| {
                let [head, tail] = placing_keys([slots as u32, 0]);
                corner_ranks.rank(head as usize, tail as usize)
            };
            std::array::from_fn(|slots| rank(slots).wrapping_mul(weight))
        };
        let twisted =
            |slots: usize| (0..7).filter(|slot| slots >> slot & 1 == 1).map(|slot| 3u32.pow(slot)).sum::<u32>();
        let mut lenses = [Lens::default(); 1 << SYMMETRY_BITS];
        for (lens, symmetry) in lenses.iter_mut().zip(&layout.symmetries) {
            *lens = Lens::new(layout, symmetry);
        }
        Some(Box::new(Self {
            groups: [edges, corners]
                .map(|view| std::array::from_fn(|at| view.pieces.get(at).map_or(0, |piece| piece.group << 6))),
            edge_ranks: placing_ranks(edges),
            classes: maps.classes.clone(),
            edge_weight: if follows { 1 } else { layout.placings[1] as u32 },
            lenses,
            combined: placed(1),
            following: placed(if follows { class_entries } else { 0 }),
            twisted: std::array::from_fn(|slots| twisted(slots).wrapping_mul(weights[1])),
            flip_weight: weights[0],
            run_bytes: encoding.bytes(run_entries.into()) as u32,
            encoding,
        }))
    }

    /// Locates up to `N` cubes, which is a whole number of registers.
    ///
    /// Each step runs over all cubes before the next starts. Those that read no table then work on a
    /// whole register of cubes, and those that do are short enough for the reads of many to overlap.
    #[inline(always)]
    pub(super) fn locate<P: Pairs, const N: usize>(&self, cubes: &[Cube], locations: &mut [Location]) {
        let count = cubes.len().min(locations.len()).min(N);
        let mut sets = [[0u32; N]; 2];
        let mut words = [0u32; N];
        let groups = P::gather(|_| &self.groups);
        find_sets(
            &cubes[..count],
            &mut sets,
            #[inline(always)]
            |_, pieces: P| {
                let tags = groups.shuffle(pieces);
                [tags.add(tags), tags]
            },
        );
        let classes = self.classes.as_chunks().0;
        let mut keys = [[0u32; N]; 2];
        for i in 0..count {
            [keys[0][i], keys[1][i]] = placing_keys([sets[0][i], sets[1][i]]).map(|key| key % (1 << 12));
        }
        for i in 0..count {
            let edges = self.edge_ranks.rank(keys[0][i] as usize, keys[1][i] as usize);
            let combination = match self.edge_weight {
                1 => edges,
                weight => edges.wrapping_mul(weight).wrapping_add(self.combined[corner_set(sets[0][i], 0)]),
            };
            words[i] =
                classes.get(ungathered(combination as usize)).map_or(UNREACHED, |&word| u32::from_le_bytes(word));
        }
        find_sets(
            &cubes[..count],
            &mut sets,
            #[inline(always)]
            |first, pieces: P| {
                let lens = |place: usize| &self.lenses[words[first + place] as usize % self.lenses.len()];
                let pieces = pieces.shuffle(P::gather(|place| &lens(place).sources));
                let tags = P::gather(|place| &lens(place).pieces).shuffle(pieces);
                let sums = pieces.add(P::gather(|place| &lens(place).slot_twists)).add(tags.and(P::splat(!TOP)));
                [P::gather(|_| &DIGITS).shuffle(sums.high_nibbles()), tags]
            },
        );
        let [digits, tags] = &mut sets;
        for i in 0..count {
            let [ones, twos] = [0, 1].map(|copy| self.twisted[corner_set(digits[i], copy)]);
            let entry = self.following[corner_set(tags[i], 0)].wrapping_add(ones).wrapping_add(twos.wrapping_mul(2));
            tags[i] = ungathered(entry as usize) as u32;
        }
        let places = (0..count).map(|i| {
            let entry = tags[i].wrapping_add((digits[i] % (1 << 11)).wrapping_mul(self.flip_weight));
            (u64::from(words[i] >> SYMMETRY_BITS) * u64::from(self.run_bytes), entry)
        });
        self.encoding.locate_each(places, &mut locations[..count]);
    }
}

/// The first or the second eight bits of the corners' lane.
#[inline(always)]
fn corner_set(bits: u32, copy: u32) -> usize {
    usize::from((bits >> (16 + 8 * copy)) as u8)
}

/// Keeps the top bits of what `show` makes of each register of cubes, which it gets with the place of the first.
#[inline(always)]
fn find_sets<P: Pairs, const N: usize>(cubes: &[Cube], sets: &mut [[u32; N]; 2], show: impl Fn(usize, P) -> [P; 2]) {
    let whole = cubes.len().min(N) / P::COUNT;
    for first in (0..whole).map(|register| register * P::COUNT) {
        keep(sets, first, show(first, P::gather(|place| &cubes[first + place].0)));
    }
    if let Some(last) = cubes.get(whole * P::COUNT) {
        keep(sets, whole * P::COUNT, show(whole * P::COUNT, P::gather(|_| &last.0)));
    }
}

#[inline(always)]
fn keep<P: Pairs, const N: usize>(sets: &mut [[u32; N]; 2], first: usize, shown: [P; 2]) {
    for (sets, shown) in sets.iter_mut().zip(shown) {
        let words = bytemuck::cast::<_, [u32; 2]>(shown.top_bits().to_le()).map(u32::from_le);
        sets[first..first + P::COUNT].copy_from_slice(&words[..P::COUNT]);
    }
}
