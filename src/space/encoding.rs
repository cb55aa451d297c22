//! How entries are stored.
//!
//! ```text
//! nibbles   two entries a byte, the even one low; 15 is unsolvable
//! bytes     one entry a byte; 255 is unsolvable
//! words     one entry in two little-endian bytes; 65535 is unsolvable
//! halves    one bit an entry, the first lowest: the lowest bit of half the distance; see `downhill`
//! bounds    62 entries in two little-endian words: bit i of each makes up entry i's code, and
//!           their top two bits the least distance in the bundle (the first word's are the low bits)
//!           code 0: at most base;  1: base + 1;  2: base + 2;  3: more
//! ```
//!
//! Bounds that are folded `n` times keep one code for each run of 2^n entries: the least of theirs.

use std::ops::RangeInclusive;

use super::distance::Distance;

/// Entries in a bundle of bounds.
pub(crate) const BUNDLE_ENTRIES: u64 = 62;
pub(crate) const BUNDLE_BYTES: usize = 16;

/// The greatest distance that a nibble holds, and that a byte does.
#[cfg(feature = "build")]
pub(crate) const DEEPEST_NIBBLE: usize = 14;
#[cfg(feature = "build")]
pub(crate) const DEEPEST_BYTE: usize = 254;
/// As the least distance that an entry allows, unsolvable; as the greatest, that or not known.
pub(crate) const NO_LIMIT: u16 = u16::MAX;

/// The distances that an entry allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) least: u16,
    pub(crate) greatest: u16,
}

/// Where a state's entry lies. It has meaning only for the table that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(u64);

impl Default for Location {
    /// The location of no entry, which reads as unsolvable.
    fn default() -> Self {
        Self::NOWHERE
    }
}

impl Location {
    pub(crate) const NOWHERE: Self = Self(u64::MAX);

    #[inline(always)]
    fn new(offset: u64, place: u64) -> Self {
        Self(offset << 6 | place)
    }

    /// The first byte of the entry's unit.
    #[inline(always)]
    pub(crate) fn offset(self) -> u64 {
        self.0 >> 6
    }

    #[inline(always)]
    fn place(self) -> u32 {
        self.0 as u32 & 63
    }

    /// The rank that has this location in a table of halves.
    pub(crate) fn rank_of_bit(self) -> Option<u64> {
        (self != Self::NOWHERE).then(|| self.offset() * 8 + u64::from(self.place()))
    }

    /// The same in a table of nibbles, where [`NOWHERE`](Self::NOWHERE) is past the end.
    #[inline(always)]
    pub(crate) fn rank_of_nibble(self) -> u64 {
        self.offset() * 2 + u64::from(self.place() / 4 % 2)
    }

    /// The same entry in a copy of its unit.
    pub(crate) fn within_unit(self) -> Self {
        Self::new(0, self.place().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Nibbles,
    Bytes,
    Words,
    /// An entry alone allows any distance.
    Halves,
    Bounds {
        base: u8,
        fold: u8,
    },
}

impl Encoding {
    /// Those of exact distances.
    pub(crate) const EXACT: [Self; 3] = [Self::Nibbles, Self::Bytes, Self::Words];

    /// The narrowest that holds exact distances up to `deepest`.
    #[cfg(feature = "build")]
    pub(crate) fn holding(deepest: usize) -> Self {
        match deepest {
            _ if deepest <= DEEPEST_NIBBLE => Self::Nibbles,
            _ if deepest <= DEEPEST_BYTE => Self::Bytes,
            _ => Self::Words,
        }
    }

    /// For bounds, the distance that they lie around.
    pub(crate) fn base(self) -> Option<u8> {
        if let Self::Bounds { base, .. } = self { Some(base) } else { None }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Nibbles => "nibbles",
            Self::Bytes => "bytes",
            Self::Words => "words",
            Self::Halves => "halves",
            Self::Bounds { .. } => "bounds",
        }
    }

    pub(crate) fn fold(self) -> u8 {
        if let Self::Bounds { fold, .. } = self { fold } else { 0 }
    }

    /// A tile is padded to a multiple of this many entries. Nibbles and bytes agree, so that the
    /// index is settled before the search shows which is needed.
    pub(crate) fn unit(self) -> u64 {
        match self {
            Self::Bounds { fold, .. } => BUNDLE_ENTRIES << fold,
            Self::Halves => 8,
            _ => 2,
        }
    }

    /// The bytes that are read for one entry.
    pub(crate) fn unit_bytes(self) -> usize {
        match self {
            Self::Nibbles | Self::Bytes | Self::Halves => 1,
            Self::Words => 2,
            Self::Bounds { .. } => BUNDLE_BYTES,
        }
    }

    /// The size of whole tile units.
    pub(crate) fn bytes(self, entries: u64) -> u64 {
        match self {
            Self::Nibbles => entries / 2,
            Self::Bytes => entries,
            Self::Words => entries.saturating_mul(2),
            Self::Halves => entries / 8,
            Self::Bounds { .. } => entries / self.unit() * BUNDLE_BYTES as u64,
        }
    }

    /// [`locate`](Self::locate) for a state that may have no entry.
    #[inline(always)]
    pub(crate) fn locate_any(self, entry: Option<u64>) -> Location {
        entry.map_or(Location::NOWHERE, |entry| self.locate(entry))
    }

    #[inline(always)]
    pub(crate) fn locate(self, entry: u64) -> Location {
        match self {
            Self::Nibbles => Location::new(entry / 2, entry % 2 * 4),
            Self::Bytes => Location::new(entry, 0),
            Self::Words => Location::new(entry.wrapping_mul(2), 0),
            Self::Halves => Location::new(entry / 8, entry % 8),
            Self::Bounds { fold, .. } => {
                Location::new((entry >> fold) / BUNDLE_ENTRIES * BUNDLE_BYTES as u64, (entry >> fold) % BUNDLE_ENTRIES)
            }
        }
    }

    /// [`locate`](Self::locate) for entries that are counted from some byte. In 32 bits, the loops become vector code.
    #[inline(always)]
    pub(crate) fn locate_each(self, places: impl Iterator<Item = (u64, u32)>, locations: &mut [Location]) {
        let all = locations.iter_mut().zip(places);
        if let Self::Bounds { fold, .. } = self {
            for (location, (start, entry)) in all {
                let (bundle, place) =
                    ((entry >> fold) / BUNDLE_ENTRIES as u32, (entry >> fold) % BUNDLE_ENTRIES as u32);
                *location = Location::new(start + u64::from(bundle) * BUNDLE_BYTES as u64, place.into());
            }
        } else {
            all.for_each(|(location, (start, entry))| location.0 = (start << 6) + self.locate(entry.into()).0);
        }
    }

    /// [`least`](Self::least) for each of up to `N` locations.
    #[inline(always)]
    pub(crate) fn read_least<const N: usize>(self, entries: &[u8], locations: &[Location], bounds: &mut [u8]) {
        let Self::Bounds { base, .. } = self else {
            return self.read_least_singly(entries, locations, bounds);
        };
        // The bundles are copied side by side, and then decoded as vectors.
        let bundles = entries.as_chunks().0;
        let mut copies = [[0; BUNDLE_BYTES]; N];
        let mut all_are_there = true;
        for (copy, location) in copies.iter_mut().zip(locations) {
            match bundles.get((location.offset() / BUNDLE_BYTES as u64) as usize) {
                Some(bundle) => *copy = *bundle,
                None => all_are_there = std::hint::black_box(false),
            }
        }
        for ((bound, copy), location) in bounds.iter_mut().zip(&copies).zip(locations) {
            let words = bundle_words(copy);
            let code = bundle_code(words, location.place());
            *bound = if code == 0 { bundle_minimum(words) } else { base + code };
        }
        if !all_are_there {
            self.read_least_singly(entries, locations, bounds);
        }
    }

    #[inline(always)]
    fn read_least_singly(self, entries: &[u8], locations: &[Location], bounds: &mut [u8]) {
        for (bound, &location) in bounds.iter_mut().zip(locations) {
            *bound = self.least(entries, location);
        }
    }

    /// A lower bound that fits a byte: 255 for unsolvable, and 254 for any distance past that.
    #[inline(always)]
    pub(crate) fn least(self, entries: &[u8], location: Location) -> u8 {
        let least = self.span(entries, location).least;
        match self {
            Self::Words if least != NO_LIMIT => least.min(u16::from(u8::MAX) - 1) as u8,
            _ => least as u8,
        }
    }

    /// The distances that the entry allows. A location outside the entries is unsolvable.
    #[inline(always)]
    pub(crate) fn span(self, entries: &[u8], location: Location) -> Span {
        let unit = usize::try_from(location.offset()).ok().and_then(|offset| entries.get(offset..)).unwrap_or_default();
        let exactly = |distance: u16| Span { least: distance, greatest: distance };
        let unless = |value: u8, unsolvable: u8| exactly(if value == unsolvable { NO_LIMIT } else { value.into() });
        match self {
            Self::Nibbles => unless(unit.first().map_or(15, |byte| byte.wrapping_shr(location.place()) & 15), 15),
            Self::Bytes => unless(unit.first().copied().unwrap_or(u8::MAX), u8::MAX),
            Self::Words => exactly(unit.first_chunk().map_or(NO_LIMIT, |&word| u16::from_le_bytes(word))),
            Self::Halves => Span { least: 0, greatest: NO_LIMIT },
            Self::Bounds { base, fold } => {
                let Some(bundle) = unit.first_chunk() else { return exactly(NO_LIMIT) };
                let words = bundle_words(bundle);
                let code = bundle_code(words, location.place());
                let least = std::hint::select_unpredictable(code == 0, bundle_minimum(words), base + code);
                let greatest = if code == 3 || fold > 0 { NO_LIMIT } else { (base + code).into() };
                Span { least: least.into(), greatest }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn read(self, entries: &[u8], location: Location) -> Distance {
        match self.span(entries, location) {
            Span { least: NO_LIMIT, .. } => Distance::Unsolvable,
            Span { least, greatest } if least == greatest => Distance::Exact(least),
            Span { least, .. } => Distance::AtLeast(least),
        }
    }

    /// How many of these entries allow one of `depths`, all of which the encoding must cover. Bounds take only one depth.
    /// For halves, the entries must be marks of those depths.
    pub(crate) fn count_allowing(self, entries: &[u8], depths: &RangeInclusive<u16>) -> u64 {
        /// So few bytes that their count fits a byte, which makes the loop vector code.
        const CHUNK: usize = 64;
        let first = *depths.start() as u8;
        let further = (depths.end() - depths.start()) as u8;
        let is_wanted = |distance: u8| u8::from(distance.wrapping_sub(first) <= further);
        let chunks = entries.chunks(CHUNK);
        match self {
            Self::Nibbles => {
                let in_byte = |byte: &u8| is_wanted(byte & 15) + is_wanted(byte >> 4);
                chunks.map(|chunk| u64::from(chunk.iter().map(in_byte).fold(0, u8::wrapping_add))).sum()
            }
            Self::Bytes => {
                chunks.map(|chunk| u64::from(chunk.iter().map(|&byte| is_wanted(byte)).fold(0, u8::wrapping_add))).sum()
            }
            Self::Words => {
                let words = entries.as_chunks().0.iter();
                words.filter(|&&word| depths.contains(&u16::from_le_bytes(word))).count() as u64
            }
            Self::Halves => entries.iter().map(|byte| u64::from(byte.count_ones())).sum(),
            Self::Bounds { base, fold } => {
                let allowing = |[low, high]: [u64; 2]| match first.saturating_sub(base) {
                    0 if bundle_minimum([low, high]) > first => 0,
                    0 => !low & !high,
                    1 if fold > 0 => !high,
                    1 => low & !high,
                    _ if fold > 0 => !(low & high),
                    _ => !low & high,
                };
                // The shift drops the two bits of the bundle's minimum.
                let in_bundle = |bundle| u64::from((allowing(bundle_words(bundle)) << 2).count_ones()) << fold;
                entries.as_chunks().0.iter().map(in_bundle).sum()
            }
        }
    }

    /// How many of these entries are known to be at each distance. It may end in zeros.
    pub(crate) fn histogram(self, entries: &[u8]) -> Vec<u64> {
        let bytes = || {
            let mut counts = vec![0; 1 << 8];
            entries.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
            counts
        };
        let mut counts = match self {
            Self::Nibbles => {
                let mut counts = vec![0; 1 << 4];
                for (byte, count) in bytes().into_iter().enumerate() {
                    counts[byte & 15] += count;
                    counts[byte >> 4] += count;
                }
                counts
            }
            Self::Bytes => bytes(),
            Self::Halves => Vec::new(),
            Self::Words => {
                let mut counts = vec![0; 1 << 16];
                entries.as_chunks().0.iter().for_each(|&word| counts[usize::from(u16::from_le_bytes(word))] += 1);
                counts
            }
            Self::Bounds { base, .. } => {
                let mut counts = vec![0; usize::from(base) + 1];
                let exact = u16::from(base) + 1..=u16::from(base) + 2;
                counts.extend(exact.map(|depth| self.count_allowing(entries, &(depth..=depth))));
                return counts;
            }
        };
        // The last value is unsolvable.
        counts.pop();
        counts
    }
}

/// One of some bits, of which the first is the lowest of its byte. Those past the end are not set.
#[inline(always)]
pub(crate) fn bit_at(bits: &[u8], rank: u64) -> bool {
    usize::try_from(rank / 8).ok().and_then(|byte| bits.get(byte)).is_some_and(|byte| byte >> (rank % 8) & 1 == 1)
}

#[inline(always)]
fn bundle_words(bundle: &[u8; BUNDLE_BYTES]) -> [u64; 2] {
    bytemuck::cast::<_, [u64; 2]>(*bundle).map(u64::from_le)
}

#[inline(always)]
fn bundle_code([low, high]: [u64; 2], place: u32) -> u8 {
    (low >> place & 1 | (high >> place & 1) << 1) as u8
}

#[inline(always)]
fn bundle_minimum([low, high]: [u64; 2]) -> u8 {
    (low >> BUNDLE_ENTRIES | high >> BUNDLE_ENTRIES << 2) as u8
}
