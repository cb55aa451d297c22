//! From a cube to its entry: a few byte shuffles and small tables, with no loop over pieces.

use crate::{
    cube::{Cube, orbits::Orbit},
    orbit::{
        index::{
            layout::{Layout, Strides},
            maps::{Maps, SYMMETRY_BITS, UNREACHED, word},
            view::{Part, View},
        },
        symmetry::{Symmetry, signed},
    },
    rank::{self, SplitRank},
    simd::bytes::Bytes,
    store::Section,
};

/// For each set of slots, the shuffle that gathers them at the front and clears the rest.
static GATHER: [[u8; 16]; 1 << 12] = {
    let mut shuffles = [[0x80; 16]; 1 << 12];
    let mut slots = 1;
    while slots < shuffles.len() {
        let last = slots.ilog2();
        shuffles[slots] = shuffles[slots ^ 1 << last];
        shuffles[slots][slots.count_ones() as usize - 1] = last as u8;
        slots += 1;
    }
    shuffles
};

/// A tag holds a piece's group in its top two bits, then whether it is oriented, and its label.
const GROUP_SHIFT: u32 = 6;
const ORIENTED: u8 = 1 << 5;
const LABEL: u8 = 7;

/// In place of an entry's number: the table has none for the cube.
pub(crate) const NO_ENTRY: u64 = u64::MAX;

/// The shuffles that show one orbit through one symmetry.
#[derive(Clone, Default)]
#[repr(align(16))]
pub(super) struct Shuffles {
    pub(super) sources: [u8; 16],
    pub(super) tags: [u8; 16],
    pub(super) slot_twists: [u8; 16],
    pub(super) piece_twists: [u8; 16],
    /// From a sum of twists to its digit: 0 to 2 for corners, the top bit for edges.
    digits: [u8; 16],
}

/// One orbit as some [`Shuffles`] show it.
#[derive(Clone, Copy)]
struct Seen<B> {
    tags: B,
    twists: B,
    /// For each bit of a group's number, the slots that have it.
    planes: [u32; 2],
}

impl Shuffles {
    pub(super) fn new(view: &View, orbit: Orbit, symmetry: &Symmetry) -> Self {
        let signed = |twist: u8, opposite: bool| signed(twist, opposite, orbit.twists());
        let mut shuffles = Self { sources: std::array::from_fn(|slot| slot as u8), ..Self::default() };
        for (to, arrival) in symmetry.transformation().0[orbit.first()..][..orbit.slots()].iter().enumerate() {
            let from = usize::from(arrival.source) - orbit.first();
            let piece = view.pieces[to];
            let oriented = if view.groups[usize::from(piece.group)].twists > 1 { ORIENTED } else { 0 };
            shuffles.sources[to] = from as u8;
            shuffles.tags[from] = piece.group << GROUP_SHIFT | oriented | piece.label;
            shuffles.slot_twists[to] = signed(view.slot_twists[to] + arrival.twist, symmetry.is_mirror());
            shuffles.piece_twists[from] = signed(piece.twist + signed(arrival.twist, true), symmetry.is_mirror());
        }
        let shift = if orbit == Orbit::Edges { 7 } else { 0 };
        shuffles.digits = std::array::from_fn(|sum| signed(sum as u8, symmetry.is_mirror()) << shift);
        shuffles
    }

    #[inline(always)]
    fn see<B: Bytes>(&self, pieces: B) -> Seen<B> {
        // A shuffle looks only at the low four bits, which are the piece.
        let pieces = pieces.shuffle(B::load(&self.sources));
        let tags = B::load(&self.tags).shuffle(pieces);
        let sums =
            pieces.high_nibbles().add(B::load(&self.slot_twists)).add(B::load(&self.piece_twists).shuffle(pieces));
        Seen { tags, twists: B::load(&self.digits).shuffle(sums), planes: [tags.add(tags).top_bits(), tags.top_bits()] }
    }
}

/// A fiber's place in the index.
struct Digit {
    stride: u64,
    reached: Section,
}

impl Digit {
    #[inline(always)]
    fn add(&self, raw: u32, placing: u32, entry: &mut u64) {
        let value = match &*self.reached {
            [] => Some(raw),
            reached => word(reached, placing).and_then(|set| word(reached, set.wrapping_add(raw))),
        };
        *entry = value.map_or(NO_ENTRY, |value| entry.saturating_add(u64::from(value).wrapping_mul(self.stride)));
    }
}

struct Order {
    /// XORed with the planes, these leave the group's slots set in both.
    flips: [u32; 2],
    rank: SplitRank,
    parity: bool,
    digit: Digit,
}

impl Order {
    #[inline(always)]
    fn raw<B: Bytes>(&self, seen: Seen<B>) -> u32 {
        let slots = (seen.planes[0] ^ self.flips[0]) & (seen.planes[1] ^ self.flips[1]);
        let labels = seen.tags.and(B::splat(LABEL)).shuffle(B::load(&GATHER[slots as usize % GATHER.len()])).low_word();
        self.rank.rank_of_bytes(labels)
    }
}

struct Twists {
    /// Whether some pieces have no orientation.
    gather: bool,
    /// Keeps the digits that are in the index.
    keep: u64,
    digit: Digit,
}

impl Twists {
    #[inline(always)]
    fn raw<B: Bytes>(&self, orbit: Orbit, Seen { tags, mut twists, .. }: Seen<B>) -> u32 {
        if self.gather {
            let doubled = tags.add(tags);
            twists = twists.shuffle(B::load(&GATHER[doubled.add(doubled).top_bits() as usize % GATHER.len()]));
        }
        if orbit == Orbit::Edges {
            return twists.top_bits() & self.keep as u32;
        }
        rank::of_ternary_bytes(twists.low_word() & self.keep)
    }
}

/// Ranks a view's placings by their [`placing_keys`].
pub(super) fn placing_ranks(view: &View) -> SplitRank {
    SplitRank::new(&view.sizes(), 6, |place, group| (group & 1 | (group & 2) << 5) << place)
}

/// The first six slots of both planes, and the last six.
#[inline(always)]
pub(super) fn placing_keys([low, high]: [u32; 2]) -> [u32; 2] {
    [low & 63 | high << 6, low >> 6 & 63 | high & !63]
}

struct OrbitIndex {
    groups: SplitRank,
    has_parities: bool,
    placings: Section,
    orders: Vec<Order>,
    twists: Option<Twists>,
}

impl OrbitIndex {
    /// `None` for an orbit that the pattern ignores.
    fn new(layout: &Layout, orbit: Orbit, maps: &Maps<Section>, strides: &Strides) -> Option<Self> {
        let view = &layout.views[orbit as usize];
        let mut orders = Vec::new();
        let mut twists = None;
        for (place, fiber) in layout.fibers_of(orbit as usize) {
            let digit = Digit { stride: strides.fibers[place], reached: maps.fibers[place].clone() };
            if let Part::Order(group) = fiber.part {
                let flips = [0, 1].map(|bit| if group >> bit & 1 == 1 { 0 } else { (1 << orbit.slots()) - 1 });
                let rank = SplitRank::of_octal_digits(&view.label_counts(group));
                orders.push(Order { flips, rank, parity: fiber.parity, digit });
            } else {
                let bits = view.twist_digits(fiber.part) * if orbit == Orbit::Edges { 1 } else { 8 };
                twists = Some(Twists { gather: view.size(fiber.part) < orbit.slots(), keep: (1 << bits) - 1, digit });
            }
        }
        (layout.raw_placings(orbit as usize) > 1 || !orders.is_empty() || twists.is_some()).then(|| Self {
            groups: placing_ranks(view),
            has_parities: orders.iter().any(|order| order.parity),
            placings: maps.placings[orbit as usize].clone(),
            orders,
            twists,
        })
    }

    #[inline(always)]
    fn placing<B: Bytes>(&self, seen: Seen<B>) -> Option<u32> {
        let [head, tail] = placing_keys(seen.planes);
        let mut raw = self.groups.rank(head as usize, tail as usize);
        if self.has_parities {
            for order in self.orders.iter().filter(|order| order.parity) {
                raw = raw << 1 | u32::from(rank::is_odd_rank(order.raw(seen)));
            }
        }
        if self.placings.is_empty() { Some(raw) } else { word(&self.placings, raw) }
    }

    #[inline(always)]
    fn find_placings<B: Bytes>(
        &self,
        orbit: Orbit,
        shuffle: &[Shuffles; 2],
        cubes: &[Cube],
        placings: &mut [[u32; 2]],
    ) {
        for (cube, placings) in cubes.iter().zip(placings) {
            placings[orbit as usize] =
                self.placing(shuffle[orbit as usize].see(B::load(orbit.bytes(cube)))).unwrap_or(UNREACHED);
        }
    }

    #[inline(always)]
    fn add_fibers<B: Bytes, const N: usize>(
        &self,
        orbit: Orbit,
        cubes: &[Cube],
        shuffles: &[&[Shuffles; 2]; N],
        placings: &[[u32; 2]; N],
        entries: &mut [u64; N],
    ) {
        let side = orbit as usize;
        if let Some(twists) = &self.twists {
            for (i, cube) in (0..N).zip(cubes) {
                let raw = twists.raw(orbit, shuffles[i][side].see(B::load(orbit.bytes(cube))));
                twists.digit.add(raw, placings[i][side], &mut entries[i]);
            }
        }
        for order in &self.orders {
            for (i, cube) in (0..N).zip(cubes) {
                let raw = order.raw(shuffles[i][side].see(B::load(orbit.bytes(cube))));
                order.digit.add(raw, placings[i][side], &mut entries[i]);
            }
        }
    }
}

/// A [`Layout`] made ready for lookups.
pub(crate) struct Index {
    edges: Option<OrbitIndex>,
    corners: Option<OrbitIndex>,
    /// For each value of a class word's symmetry bits.
    shuffles: Box<[[Shuffles; 2]; 1 << SYMMETRY_BITS]>,
    corner_placings: u32,
    corners_follow: bool,
    classes: Section,
    /// Kept only where a fiber's values depend on the placing.
    representatives: Option<Section>,
    class_entries: u64,
}

impl Index {
    /// `maps` has every map of the layout. Whatever they hold, no lookup panics.
    pub(crate) fn new(layout: &Layout, maps: &Maps<Section>, unit: u64) -> Self {
        let strides = &layout.strides(unit);
        let mut shuffles = Box::new(std::array::from_fn(|_| <[Shuffles; 2]>::default()));
        for (shuffle, symmetry) in shuffles.iter_mut().zip(&layout.symmetries) {
            *shuffle = Orbit::TURNING.map(|orbit| Shuffles::new(&layout.views[orbit as usize], orbit, symmetry));
        }
        let needs_placings = maps.fibers.iter().any(|map| !map.is_empty());
        Self {
            edges: OrbitIndex::new(layout, Orbit::Edges, maps, strides),
            corners: OrbitIndex::new(layout, Orbit::Corners, maps, strides),
            shuffles,
            corner_placings: layout.placings[1] as u32,
            corners_follow: layout.followers > 0,
            classes: maps.classes.clone(),
            representatives: needs_placings.then(|| maps.representatives.clone()),
            class_entries: strides.class,
        }
    }

    /// The entries of up to `N` cubes, with [`NO_ENTRY`] for a cube that the table's moves cannot reach.
    ///
    /// Each step runs over all cubes before the next starts. Short loops let the processor overlap
    /// the table reads of many cubes.
    #[inline(always)]
    pub(crate) fn entries<B: Bytes, const N: usize>(&self, cubes: &[Cube]) -> [u64; N] {
        let mut placings = [[0; 2]; N];
        let mut shuffles = [&self.shuffles[0]; N];
        let mut entries = [0; N];
        if let Some(index) = &self.edges {
            index.find_placings::<B>(Orbit::Edges, shuffles[0], cubes, &mut placings);
        }
        if let Some(index) = &self.corners
            && !self.corners_follow
        {
            index.find_placings::<B>(Orbit::Corners, shuffles[0], cubes, &mut placings);
        }
        for (i, cube) in (0..N).zip(cubes) {
            let class = match self.corners.as_ref().filter(|_| self.corners_follow) {
                None => self.class(&mut placings[i], &mut shuffles[i], self.corner_placings).map(u64::from),
                Some(corners) => self.class(&mut placings[i], &mut shuffles[i], 1).and_then(|leading| {
                    placings[i][1] = corners.placing(shuffles[i][1].see(B::load(cube.corners())))?;
                    Some(u64::from(leading) * u64::from(self.corner_placings) + u64::from(placings[i][1]))
                }),
            };
            entries[i] = class.map_or(NO_ENTRY, |class| class.wrapping_mul(self.class_entries));
        }
        if let Some(index) = &self.edges {
            index.add_fibers::<B, N>(Orbit::Edges, cubes, &shuffles, &placings, &mut entries);
        }
        if let Some(index) = &self.corners {
            index.add_fibers::<B, N>(Orbit::Corners, cubes, &shuffles, &placings, &mut entries);
        }
        entries
    }

    /// The class of `placings`, of which the corners' is below `radix`. Turns `shuffle`, and where needed `placings`, to its representative.
    #[inline(always)]
    fn class<'a>(&'a self, placings: &mut [u32; 2], shuffle: &mut &'a [Shuffles; 2], radix: u32) -> Option<u32> {
        let combination = u32::try_from(u64::from(placings[0]) * u64::from(radix) + u64::from(placings[1])).ok();
        let combination = combination.filter(|&combination| combination != UNREACHED)?;
        if self.classes.is_empty() {
            return Some(combination);
        }
        let found = word(&self.classes, combination)?;
        *shuffle = &self.shuffles[found as usize % self.shuffles.len()];
        if let Some(representatives) = &self.representatives {
            let combination = word(representatives, found >> SYMMETRY_BITS)?;
            *placings = [combination / radix, combination % radix];
        }
        Some(found >> SYMMETRY_BITS)
    }
}
