//! A table's entries, whatever its states are.

use std::{
    borrow::Cow,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::coded::CodedEntries;
use crate::{
    Error, Result,
    simd::prefetch,
    space::{
        distance::Distance,
        downhill::{BitReader, Downhill},
        encoding::{BUNDLE_BYTES, Encoding, Location, NO_LIMIT, bit_at},
    },
    store::{Container, Plain, Reader, Section},
};

/// Entries that are located together, and fetched while those before them are read.
pub(crate) const BATCH: usize = 64;
/// The same for entries in a code, whose reads take longer to get under way.
const CODED_BATCH: usize = 1 << 10;
/// Reads of the zstd form that are sorted by block together.
const ZSTD_BATCH: usize = 1 << 20;

pub(crate) struct Stored {
    pub(crate) container: Container,
    pub(crate) encoding: Encoding,
    /// Only a table of halves has one.
    pub(crate) downhill: Option<Arc<dyn Downhill>>,
    section: usize,
    entries: Reader,
    /// One more than the greatest distance that an entry may give.
    depths: u16,
    /// The sections that the ranks are worked out from. Opening reads no payload, so they are unchecked at first, and every way to
    /// the entries checks them.
    maps: Range<usize>,
    maps_passed: AtomicBool,
}

impl Stored {
    /// `section` holds the entries. The caller has checked its length.
    pub(crate) fn new(container: Container, section: usize, encoding: Encoding, maps: Range<usize>) -> Result<Self> {
        let most_depths = match encoding {
            Encoding::Nibbles => 15,
            Encoding::Bytes => u8::MAX.into(),
            Encoding::Words | Encoding::Halves | Encoding::Bounds { .. } => NO_LIMIT,
        };
        let counted = u16::try_from(container.histogram().len()).ok().filter(|&depths| depths <= most_depths);
        let counted = counted.ok_or_else(|| container.damaged("its histogram is impossible"))?;
        Ok(Self {
            entries: container.reader(section)?,
            depths: if encoding.base().is_some() { NO_LIMIT } else { counted },
            maps_passed: maps.is_empty().into(),
            container,
            encoding,
            downhill: None,
            section,
            maps,
        })
    }

    /// Fails unless the maps pass their checksums. Only the first success costs anything.
    #[inline(always)]
    pub(crate) fn check_maps(&self) -> Result<()> {
        if self.maps_passed.load(Relaxed) { Ok(()) } else { self.pass_maps() }
    }

    #[cold]
    fn pass_maps(&self) -> Result<()> {
        for map in self.maps.clone() {
            self.container.check_section(map)?;
        }
        self.maps_passed.store(true, Relaxed);
        Ok(())
    }

    /// All the entries. Those that are stored as they are get checked once, and any others are decoded into memory.
    pub(crate) fn all_entries(&self) -> Result<Section> {
        self.check_maps()?;
        self.container.section(self.section)
    }

    /// The same, but `None` for those in a code that is read in place, which are only checked.
    pub(crate) fn entries_unless_coded(&self) -> Result<Option<Section>> {
        if self.entries.coded().is_none() || self.encoding.base().is_some() || self.encoding == Encoding::Halves {
            return self.all_entries().map(Some);
        }
        self.check_maps()?;
        self.container.check_section(self.section).map(|()| None)
    }

    /// Some of the entries' bytes, out of `all` if those are at hand.
    pub(super) fn bytes<'a>(&self, all: Option<&'a [u8]>, entries: &Range<u64>) -> Result<Cow<'a, [u8]>> {
        let [start, end] = [entries.start, entries.end].map(|entry| self.encoding.bytes(entry) as usize);
        if let Some(all) = all {
            return Ok(Cow::Borrowed(&all[start..end]));
        }
        let mut bytes = vec![0; end - start];
        self.entries.read(start as u64, &mut bytes).map(|()| Cow::Owned(bytes))
    }

    /// Starts fetching these entries, if they are in a code.
    pub(crate) fn fetch_coded(&self, locations: impl Iterator<Item = Location> + Clone) {
        if let Some(coded) = CodedEntries::new(&self.entries, self.encoding) {
            coded.fetch(locations);
        }
    }

    #[inline(always)]
    pub(crate) fn read(&self, location: Location) -> Result<Distance> {
        self.check_maps()?;
        match self.entries.plain() {
            _ if self.encoding == Encoding::Halves => self.read_halves(location),
            Some(entries) => self.read_plain(entries, self.encoding, location),
            None => self.read_packed(location),
        }
    }

    fn read_halves(&self, location: Location) -> Result<Distance> {
        self.walk_down(location, &|rank| {
            let mut byte = [0];
            match self.entries.plain() {
                Some(entries) => return entries.check(rank / 8).map(|()| bit_at(entries.bytes, rank)),
                None => self.entries.read(rank / 8, &mut byte)?,
            }
            Ok(bit_at(&byte, rank % 8))
        })
    }

    /// The distance at a location in a table of halves.
    pub(crate) fn walk_down(&self, location: Location, bit: BitReader) -> Result<Distance> {
        let Some((downhill, rank)) = self.downhill.as_ref().zip(location.rank_of_bit()) else {
            return Ok(Distance::Unsolvable);
        };
        let distance = downhill.distance(rank, self.depths.saturating_sub(1), bit)?;
        distance.ok_or_else(|| self.container.damaged("its entries do not lead to the goal"))
    }

    /// `encoding` is the table's. A caller that has matched on it lets the compiler leave the others out.
    #[inline(always)]
    fn read_plain(&self, entries: Plain, encoding: Encoding, location: Location) -> Result<Distance> {
        entries.check(location.offset())?;
        self.plausible(encoding.read(entries.bytes, location))
    }

    #[inline(always)]
    fn plausible(&self, distance: Distance) -> Result<Distance> {
        // Adding 1 wraps unsolvable round to 0, so one comparison passes every sound entry.
        if distance.to_number().wrapping_add(1) > self.depths { Err(self.too_deep()) } else { Ok(distance) }
    }

    #[cold]
    fn too_deep(&self) -> Error {
        self.container.damaged("an entry exceeds its greatest distance")
    }

    fn holds(&self, location: Location) -> bool {
        location.offset() < self.entries.len()
    }

    #[inline(never)]
    fn read_packed(&self, location: Location) -> Result<Distance> {
        if let Some(coded) = CodedEntries::new(&self.entries, self.encoding) {
            return self.plausible(coded.read(location)?);
        }
        if !self.holds(location) {
            return Ok(Distance::Unsolvable);
        }
        let unit = &mut [0; BUNDLE_BYTES][..self.encoding.unit_bytes()];
        self.entries.read(location.offset(), unit)?;
        self.plausible(self.encoding.read(unit, location.within_unit()))
    }

    /// Reads an entry for each of `distances`, with the reads overlapped or, in the zstd form, each block decoded once.
    ///
    /// `locate` is given the place of the first of some answers, and room for their locations.
    #[inline(always)]
    pub(crate) fn read_many(
        &self,
        distances: &mut [Distance],
        mut locate: impl FnMut(usize, &mut [Location]) -> Result<()>,
    ) -> Result<()> {
        self.check_maps()?;
        if self.encoding == Encoding::Halves {
            let read = |locations: &[Location], distances: &mut [Distance]| {
                for (distance, &location) in distances.iter_mut().zip(locations) {
                    *distance = self.read_halves(location)?;
                }
                Ok(())
            };
            return pipelined(&[], distances, locate, read);
        }
        if let Some(entries) = self.entries.plain() {
            let read =
                |locations: &[Location], distances: &mut [Distance]| self.read_batch(entries, locations, distances);
            return pipelined(entries.bytes, distances, locate, read);
        }
        let batch = if self.container.info().is_zstd() { ZSTD_BATCH } else { CODED_BATCH };
        let mut locations = vec![Location::NOWHERE; batch.min(distances.len())];
        for (first, distances) in (0..).step_by(batch).zip(distances.chunks_mut(batch)) {
            let locations = &mut locations[..distances.len()];
            for (first, locations) in (first..).step_by(BATCH).zip(locations.chunks_mut(BATCH)) {
                locate(first, locations)?;
            }
            self.read_packed_batch(locations, distances)?;
        }
        Ok(())
    }

    fn read_batch(&self, entries: Plain, locations: &[Location], distances: &mut [Distance]) -> Result<()> {
        // A loop of its own for each of the commonest encodings.
        match self.encoding {
            Encoding::Nibbles => self.read_each(entries, Encoding::Nibbles, locations, distances),
            Encoding::Bytes => self.read_each(entries, Encoding::Bytes, locations, distances),
            encoding => self.read_each(entries, encoding, locations, distances),
        }
    }

    #[inline(always)]
    fn read_each(
        &self,
        entries: Plain,
        encoding: Encoding,
        locations: &[Location],
        distances: &mut [Distance],
    ) -> Result<()> {
        for (distance, &location) in distances.iter_mut().zip(locations) {
            *distance = self.read_plain(entries, encoding, location)?;
        }
        Ok(())
    }

    fn read_packed_batch(&self, locations: &[Location], distances: &mut [Distance]) -> Result<()> {
        if let Some(coded) = CodedEntries::new(&self.entries, self.encoding) {
            coded.read_many(locations, distances)?;
            return distances.iter().try_for_each(|&distance| self.plausible(distance).map(drop));
        }
        let width = self.encoding.unit_bytes();
        let present = || locations.iter().enumerate().filter(|(_, location)| self.holds(**location));
        let offsets: Vec<u64> = present().map(|(_, location)| location.offset()).collect();
        let mut units = vec![0; offsets.len() * width];
        self.entries.gather(&offsets, width, &mut units)?;
        distances.fill(Distance::Unsolvable);
        for ((place, location), unit) in present().zip(units.chunks(width)) {
            distances[place] = self.plausible(self.encoding.read(unit, location.within_unit()))?;
        }
        Ok(())
    }
}

/// Has `read` answer one batch while the entries of the next are being fetched. `locate` is as for [`Stored::read_many`].
#[inline(always)]
pub(crate) fn pipelined<T, E>(
    entries: &[u8],
    answers: &mut [T],
    mut locate: impl FnMut(usize, &mut [Location]) -> Result<(), E>,
    read: impl Fn(&[Location], &mut [T]) -> Result<(), E>,
) -> Result<(), E> {
    let count = answers.len();
    let mut batches = [[Location::NOWHERE; BATCH]; 2];
    // One round more than there are batches: the first only fetches, and the last only reads.
    for round in 0..=count.div_ceil(BATCH) {
        let first = round * BATCH;
        if first < count {
            let locations = &mut batches[round % 2][..BATCH.min(count - first)];
            locate(first, locations)?;
            fetch(entries, locations);
        }
        if let Some(earlier) = round.checked_sub(1) {
            let answers = &mut answers[earlier * BATCH..count.min(first)];
            read(&batches[earlier % 2][..answers.len()], answers)?;
        }
    }
    Ok(())
}

/// Starts fetching these entries. A prefetch that misses the TLB holds up what follows it, and only side by side do their page
/// walks overlap.
#[inline(always)]
pub(crate) fn fetch(entries: &[u8], locations: &[Location]) {
    for location in locations {
        prefetch(entries, location.offset() as usize);
    }
}
