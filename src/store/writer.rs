//! Writing a plain table while it is being computed.
//!
//! Bytes are gathered into aligned parcels. A complete parcel is hashed by the thread that completed
//! it, while it is still in that core's cache, and handed to the target.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{
    container::Container,
    header::{BLOCK_BYTES, CHECKSUM_BYTES, HEADER_BYTES, Header, block_checksum, block_range},
    metadata::{Description, Metadata, payload_end, place_sections},
    target::{PARCEL_BYTES, Parcel, Target},
};
use crate::{
    Error, ErrorKind, Result,
    sys::{Buffer, lock},
};

/// Reserved for a histogram that is not known yet.
const HISTOGRAM_ROOM: usize = 4096;

/// A table being written, to a file or to memory. Dropped unfinished, it leaves nothing behind.
pub(crate) struct Writer {
    target: Box<dyn Target>,
    header: Header,
    metadata: Metadata,
    gathering: Mutex<HashMap<usize, Arc<Mutex<Gathering>>>>,
    parcels_left: AtomicUsize,
}

/// A parcel that still lacks some bytes.
struct Gathering {
    missing: usize,
    /// `None` when the target lent none: the parcel then gathers in the target itself.
    buffer: Option<Buffer>,
}

impl Writer {
    /// `reserve` makes a target with room for so many bytes.
    pub(super) fn new(
        description: Description,
        section_lengths: &[u64],
        reserve: impl FnOnce(usize) -> Result<Box<dyn Target>>,
    ) -> Result<Self> {
        let too_large = || Error::new(ErrorKind::TooLarge, "the table is too large for a file; track fewer pieces");
        let sections = place_sections(section_lengths).ok_or_else(too_large)?;
        let payload_end = payload_end(&sections);
        let header = Header { payload_end, stored_end: payload_end, ..Header::default() };
        let metadata = Metadata { description, sections, histogram: Vec::new() };

        let target = reserve(header.checksums().end + metadata.encode().len() + HISTOGRAM_ROOM)?;
        let parcels_left = AtomicUsize::new(payload_end.div_ceil(PARCEL_BYTES));
        let writer = Self { target, header, metadata, gathering: Mutex::default(), parcels_left };
        if payload_end == HEADER_BYTES {
            // With no payload, no write will come to complete the only parcel.
            writer.gather(0, HEADER_BYTES, &[])?;
        }
        Ok(writer)
    }

    /// Writes part of a section: from any thread, in any order and size, each byte once.
    pub(crate) fn write_at(&self, section: usize, offset: u64, mut bytes: &[u8]) -> Result<()> {
        let section = &self.metadata.sections[section];
        assert!(offset + bytes.len() as u64 <= section.len() as u64, "a write runs past its section");
        let mut at = section.start + offset as usize;
        while !bytes.is_empty() {
            let parcel = at / PARCEL_BYTES;
            let range = self.parcel_range(parcel);
            let (part, rest) = bytes.split_at(bytes.len().min(range.end - at));
            self.gather(parcel, at, part)?;
            at += part.len();
            bytes = rest;
        }
        Ok(())
    }

    /// Seals the table and opens it. A file is put in place, durably.
    pub(crate) fn finish(mut self, histogram: &[u64]) -> Result<Container> {
        let missing: usize = lock(&self.gathering).values().map(|parcel| lock(parcel).missing).sum();
        let left = *self.parcels_left.get_mut();
        assert!(left == 0 && missing == 0, "every byte must be written once: {left} parcels lack {missing} or more");
        self.target.flush()?;
        let payload_hash = self.hash_checksums()?;
        self.metadata.histogram = histogram.to_vec();
        let header = Header { payload_hash, frame_index_checksum: xxh3_64(&[]), ..self.header };
        seal(self.target, header, &self.metadata.encode())
    }

    /// The hash of the list of block checksums, which is read back from the target.
    fn hash_checksums(&self) -> Result<u128> {
        let checksums = self.header.checksums();
        let mut hash = Xxh3Default::new();
        let mut buffer = vec![0; checksums.len().min(PARCEL_BYTES)];
        for start in checksums.clone().step_by(PARCEL_BYTES) {
            let part = &mut buffer[..PARCEL_BYTES.min(checksums.end - start)];
            self.target.read_at(start, part)?;
            hash.update(part);
        }
        Ok(hash.digest128())
    }

    fn parcel_range(&self, parcel: usize) -> Range<usize> {
        parcel * PARCEL_BYTES..self.header.payload_end.min((parcel + 1) * PARCEL_BYTES)
    }

    /// Puts `part` at offset `at` of the file, within parcel `index`, and sends that parcel if it is then whole.
    fn gather(&self, index: usize, at: usize, part: &[u8]) -> Result<()> {
        let range = self.parcel_range(index);
        let parcel = self.parcel(index);
        let mut parcel = lock(&parcel);
        match &mut parcel.buffer {
            Some(buffer) => buffer[at - range.start..][..part.len()].copy_from_slice(part),
            None => self.target.write_at(at, part)?,
        }
        parcel.missing = parcel.missing.checked_sub(part.len()).expect("a byte was written twice");
        if parcel.missing > 0 {
            return Ok(());
        }
        lock(&self.gathering).remove(&index);
        self.send(range, parcel.buffer.take())
    }

    /// The parcel being gathered, which is started if need be.
    fn parcel(&self, index: usize) -> Arc<Mutex<Gathering>> {
        let start = || Arc::new(Mutex::new(self.start_parcel(index)));
        Arc::clone(lock(&self.gathering).entry(index).or_insert_with(start))
    }

    /// An empty parcel. Nobody writes the header's place or the padding before a section, so those gaps are zeroed
    /// here and are not missing.
    fn start_parcel(&self, index: usize) -> Gathering {
        let range = self.parcel_range(index);
        let within = |at: usize| at.clamp(range.start, range.end) - range.start;
        let mut buffer = self.target.lend();
        let mut missing = range.len();
        let mut gap_start = 0;
        // An empty section at the parcel's end closes the last gap.
        for section in self.metadata.sections.iter().chain([&(range.end..range.end)]) {
            let gap = within(gap_start)..within(section.start);
            missing -= gap.len();
            if let Some(buffer) = &mut buffer {
                buffer[gap].fill(0);
            }
            gap_start = section.end;
        }
        Gathering { missing, buffer }
    }

    /// Checksums a whole parcel and sends it on its way.
    fn send(&self, range: Range<usize>, buffer: Option<Buffer>) -> Result<()> {
        let mut read_back = Vec::new();
        if buffer.is_none() {
            read_back.resize(range.len(), 0);
            self.target.read_at(range.start, &mut read_back)?;
        }
        let content = buffer.as_deref().unwrap_or(&read_back);
        let blocks = range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES);
        let checksum = |block| {
            let within = block_range(block, range.end);
            block_checksum(block, &content[within.start - range.start..within.end - range.start]).to_le_bytes()
        };
        let checksums_at = self.header.checksums().start + CHECKSUM_BYTES * blocks.start;
        let checksums = blocks.flat_map(checksum).collect();
        self.parcels_left.fetch_sub(1, Ordering::Relaxed);
        self.target.deliver(Parcel { range, buffer, checksums_at, checksums })
    }
}

/// Adds the metadata and the header to a target that has everything else, and commits it.
pub(super) fn seal(target: Box<dyn Target>, header: Header, metadata: &[u8]) -> Result<Container> {
    let start = header.frame_index().end;
    let header = Header { file_len: start + metadata.len(), metadata_checksum: xxh3_64(metadata), ..header };
    let head = header.encode();
    // A file that could not be opened again must not replace one that can.
    if let Err(fault) = Header::parse(&head, header.file_len).and_then(|_| Metadata::parse(metadata)) {
        return Err(Error::new(ErrorKind::InvalidRecipe, format!("this table cannot be stored: {fault:?}")));
    }
    target.write_at(start, metadata)?;
    target.write_at(0, &head)?;
    target.commit(header.file_len)
}

/// The most bytes in a file whose `sections` hold `payload` bytes, and whose recipe and parameters take `described`.
#[cfg(feature = "build")]
pub(crate) fn longest_file(payload: u64, sections: usize, described: usize) -> u64 {
    /// Enough for the name and the other short fields of the metadata.
    const SHORT_FIELDS_BYTES: usize = 256;
    let payload_end = payload + (HEADER_BYTES + super::metadata::SECTION_ALIGNMENT * sections) as u64;
    let checksums = CHECKSUM_BYTES as u64 * payload_end.div_ceil(BLOCK_BYTES as u64);
    let section_lengths = size_of::<u64>() * sections;
    let metadata = section_lengths + described + SHORT_FIELDS_BYTES + HISTOGRAM_ROOM;
    payload_end + checksums + metadata as u64
}
