//! How entries are stored.
//!
//! ```text
//! nibbles   two entries a byte, the even one low; 15 is unsolvable
//! bytes     one entry a byte; 255 is unsolvable
//! bounds    62 entries in two little-endian words: bit i of each makes up entry i's code, and
//!           their top two bits the least distance in the bundle (the first word's are the low bits)
//!           code 0: at most base;  1: base + 1;  2: base + 2;  3: more
//! ```
//!
//! Bounds that are folded `n` times keep one code for each run of 2^n entries: the least of theirs.

use std::fmt;

/// Entries in a bundle of bounds.
pub(crate) const BUNDLE_ENTRIES: u64 = 62;
pub(crate) const BUNDLE_BYTES: usize = 16;

/// What a table knows of a state's distance from its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// A shortest way to the pattern is this long.
    Exact(u8),
    /// No way is shorter than this. Only tables of two-bit bounds answer so.
    AtLeast(u8),
    /// The table's moves cannot reach the pattern.
    Unsolvable,
}

impl Distance {
    /// The distance or its lower bound; `None` when unsolvable.
    #[inline]
    pub fn value(self) -> Option<u8> {
        match self {
            Self::Exact(value) | Self::AtLeast(value) => Some(value),
            Self::Unsolvable => None,
        }
    }

    /// The distance; `None` when unsolvable. It fails for a lower bound, which must not pass for a distance.
    #[inline]
    pub fn exact(self) -> crate::Result<Option<u8>> {
        let Self::AtLeast(bound) = self else { return Ok(self.value()) };
        let cause = format!("this table knows only that the distance is at least {bound}");
        Err(crate::Error::new(
            crate::ErrorKind::WrongTable,
            format!("{cause}; ask for the lower bound, or for a solution"),
        ))
    }

    /// Whether this is the whole answer, rather than a lower bound.
    #[inline]
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::AtLeast(_))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => write!(f, "{value}"),
            Self::AtLeast(value) => write!(f, "at least {value}"),
            Self::Unsolvable => f.write_str("unsolvable"),
        }
    }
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

    /// The same entry in a copy of its unit.
    pub(crate) fn within_unit(self) -> Self {
        Self::new(0, self.place().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Nibbles,
    Bytes,
    Bounds { base: u8, fold: u8 },
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Nibbles => "nibbles",
            Self::Bytes => "bytes",
            Self::Bounds { .. } => "bounds",
        }
    }

    pub(crate) fn fold(self) -> u8 {
        if let Self::Bounds { fold, .. } = self { fold } else { 0 }
    }

    /// A tile is padded to a multiple of this many entries. Nibbles and bytes agree, so that the
    /// index is settled before the search shows which is needed.
    pub(crate) fn unit(self) -> u64 {
        if let Self::Bounds { fold, .. } = self { BUNDLE_ENTRIES << fold } else { 2 }
    }

    /// The bytes that are read for one entry.
    pub(crate) fn unit_bytes(self) -> usize {
        if let Self::Bounds { .. } = self { BUNDLE_BYTES } else { 1 }
    }

    /// The size of whole tile units.
    pub(crate) fn bytes(self, entries: u64) -> u64 {
        match self {
            Self::Nibbles => entries / 2,
            Self::Bytes => entries,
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

    /// The least distance that each of up to `N` locations allows.
    #[inline(always)]
    pub(crate) fn read_least<const N: usize>(self, entries: &[u8], locations: &[Location], bounds: &mut [u8]) {
        let Self::Bounds { base, .. } = self else {
            return bounds.iter_mut().zip(locations).for_each(|(bound, &it)| *bound = self.range(entries, it)[0]);
        };
        // The bundles are copied side by side, and then decoded as vectors.
        let (bundles, mut copies, mut all_are_there) = (entries.as_chunks().0, [[0; BUNDLE_BYTES]; N], true);
        for (copy, location) in copies.iter_mut().zip(locations) {
            match bundles.get((location.offset() / BUNDLE_BYTES as u64) as usize) {
                Some(bundle) => *copy = *bundle,
                None => all_are_there = std::hint::black_box(false),
            }
        }
        for ((bound, copy), location) in bounds.iter_mut().zip(&copies).zip(locations) {
            let (words, code) = (bundle_words(copy), bundle_code(bundle_words(copy), location.place()));
            *bound = if code == 0 { bundle_minimum(words) } else { base + code };
        }
        if !all_are_there {
            bounds.iter_mut().zip(locations).for_each(|(bound, &it)| *bound = self.range(entries, it)[0]);
        }
    }

    /// The least and the greatest distance that the entry allows, with 255 for no limit.
    #[inline(always)]
    pub(crate) fn range(self, entries: &[u8], location: Location) -> [u8; 2] {
        let unit = usize::try_from(location.offset()).ok().and_then(|offset| entries.get(offset..)).unwrap_or_default();
        match self {
            Self::Nibbles => {
                let nibble = unit.first().map_or(15, |byte| byte.wrapping_shr(location.place()) & 15);
                [if nibble == 15 { u8::MAX } else { nibble }; 2]
            }
            Self::Bytes => [unit.first().copied().unwrap_or(u8::MAX); 2],
            Self::Bounds { base, fold } => {
                let Some(bundle) = unit.first_chunk() else { return [u8::MAX; 2] };
                let [low, high] = bundle_words(bundle);
                let code = bundle_code([low, high], location.place());
                let least = std::hint::select_unpredictable(code == 0, bundle_minimum([low, high]), base + code);
                [least, if code == 3 || fold > 0 { u8::MAX } else { base + code }]
            }
        }
    }

    #[inline(always)]
    pub(crate) fn read(self, entries: &[u8], location: Location) -> Distance {
        match self.range(entries, location) {
            [u8::MAX, _] => Distance::Unsolvable,
            [least, greatest] if least == greatest => Distance::Exact(least),
            [least, _] => Distance::AtLeast(least),
        }
    }

    /// How many of these entries allow the distance `depth`, which the encoding must cover.
    pub(crate) fn count_allowing(self, entries: &[u8], depth: u8) -> u64 {
        let bytes = |matches: &dyn Fn(&[u8]) -> u8| entries.chunks(64).map(|chunk| u64::from(matches(chunk))).sum();
        match self {
            Self::Nibbles => {
                bytes(&|chunk| chunk.iter().map(|b| u8::from(b & 15 == depth) + u8::from(b >> 4 == depth)).sum())
            }
            Self::Bytes => bytes(&|chunk| chunk.iter().map(|&byte| u8::from(byte == depth)).sum()),
            Self::Bounds { base, fold } => {
                let allowing = |[low, high]: [u64; 2]| match depth.saturating_sub(base) {
                    0 if bundle_minimum([low, high]) > depth => 0,
                    0 => !low & !high,
                    1 if fold > 0 => !high,
                    1 => low & !high,
                    _ if fold > 0 => !(low & high),
                    _ => !low & high,
                };
                let bundles = entries.as_chunks().0.iter();
                bundles.map(|bundle| u64::from((allowing(bundle_words(bundle)) << 2).count_ones()) << fold).sum()
            }
        }
    }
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
