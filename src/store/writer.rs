//! Writing a plain table file while it is being computed.
//!
//! Bytes are gathered into aligned pieces, because the page cache gives huge pages only to writes
//! that cover them. A complete piece is hashed by the thread that completed it, while it is still
//! in that core's cache, and handed to the outbox.

use std::{
    collections::HashMap,
    ops::Range,
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use memmap2::MmapMut;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{
    Description,
    header::{BLOCK_BYTES, HEADER_BYTES, Header, block_checksum, block_range},
    metadata::{Metadata, payload_end, place_sections},
    outbox::{Outbox, Parcel, lock},
    staged::Staged,
};
use crate::{Error, ErrorKind, Result};

pub(super) const PIECE_BYTES: usize = 2 << 20;
/// Disk reserved for a histogram that is not known yet.
const HISTOGRAM_ROOM: usize = 4096;

/// From this size on, a file bypasses the page cache: copying it there would take more processor
/// time than everything else here, and push out what the build is reading. Smaller ones stay warm.
const UNCACHED_BYTES: usize = if cfg!(test) { 3 * PIECE_BYTES } else { 512 << 20 };

/// A table file being written. Dropped unfinished, it leaves nothing behind.
pub(crate) struct Writer {
    outbox: Outbox,
    header: Header,
    metadata: Metadata,
    gathering: Mutex<HashMap<usize, Arc<Mutex<Piece>>>>,
    pieces_left: AtomicUsize,
    most_buffers: usize,
}

struct Piece {
    missing: usize,
    /// `None` when memory ran short: the piece then gathers in the file itself.
    buffer: Option<MmapMut>,
}

impl Writer {
    /// Starts the file and reserves its disk.
    pub(crate) fn create(path: impl AsRef<Path>, description: Description, section_lengths: &[u64]) -> Result<Self> {
        let path = path.as_ref();
        let too_large = || Error::new(ErrorKind::TooLarge, "the table is too large for a file; track fewer pieces");
        let sections = place_sections(section_lengths).ok_or_else(too_large)?;
        let payload_end = payload_end(&sections);
        let header = Header { payload_end, stored_end: payload_end, ..Header::default() };
        let metadata = Metadata { description, sections, histogram: Vec::new() };

        let mut staged = Staged::create(path)?;
        staged.reserve((header.checksums().end + metadata.encode().len() + HISTOGRAM_ROOM) as u64)?;
        if payload_end >= UNCACHED_BYTES {
            staged.bypass_cache();
        }
        let outbox = Outbox::new(staged, PIECE_BYTES.min(payload_end))?;
        let pieces_left = AtomicUsize::new(payload_end.div_ceil(PIECE_BYTES));
        let writer = Self { outbox, header, metadata, gathering: Mutex::default(), pieces_left, most_buffers: 32 };
        if payload_end == HEADER_BYTES {
            writer.gather(0, HEADER_BYTES, &[])?;
        }
        Ok(writer)
    }

    /// Holds at most this much memory, instead of 64 MiB. Writes in a scattered order need more to be quick.
    #[cfg(feature = "build")]
    pub(crate) fn with_memory(self, bytes: u64) -> Self {
        Self { most_buffers: (bytes / PIECE_BYTES as u64) as usize, ..self }
    }

    /// Writes part of a section: from any thread, in any order and size, each byte once.
    pub(crate) fn write_at(&self, section: usize, offset: u64, mut bytes: &[u8]) -> Result<()> {
        let section = &self.metadata.sections[section];
        assert!(offset + bytes.len() as u64 <= section.len() as u64, "a write runs past its section");
        let mut at = section.start + offset as usize;
        while !bytes.is_empty() {
            let piece = at / PIECE_BYTES;
            let range = self.piece_range(piece);
            let (part, rest) = bytes.split_at(bytes.len().min(range.end - at));
            self.gather(piece, at, part)?;
            (at, bytes) = (at + part.len(), rest);
        }
        Ok(())
    }

    /// Seals the file and puts it in place, durably.
    pub(crate) fn finish(mut self, histogram: &[u64]) -> Result<()> {
        let missing: usize = lock(&self.gathering).values().map(|piece| lock(piece).missing).sum();
        let left = *self.pieces_left.get_mut();
        assert!(left == 0 && missing == 0, "every byte must be written once: {left} pieces lack {missing} or more");
        let (staged, checksums) = (self.outbox.finish()?, self.header.checksums());
        let (mut hash, mut buffer) = (Xxh3Default::new(), vec![0; checksums.len().min(PIECE_BYTES)]);
        for start in checksums.clone().step_by(PIECE_BYTES) {
            let part = &mut buffer[..PIECE_BYTES.min(checksums.end - start)];
            staged.read_at(start, part)?;
            hash.update(part);
        }
        self.metadata.histogram = histogram.to_vec();
        let header = Header { payload_hash: hash.digest128(), frame_index_checksum: xxh3_64(&[]), ..self.header };
        seal(staged, header, &self.metadata.encode())
    }

    fn piece_range(&self, piece: usize) -> Range<usize> {
        piece * PIECE_BYTES..self.header.payload_end.min((piece + 1) * PIECE_BYTES)
    }

    fn gather(&self, index: usize, at: usize, part: &[u8]) -> Result<()> {
        let range = self.piece_range(index);
        let piece = self.piece(index);
        let mut piece = lock(&piece);
        match &mut piece.buffer {
            Some(buffer) => buffer[at - range.start..][..part.len()].copy_from_slice(part),
            None => self.outbox.staged().write_at(at, part)?,
        }
        piece.missing = piece.missing.checked_sub(part.len()).expect("a byte was written twice");
        if piece.missing > 0 {
            return Ok(());
        }
        lock(&self.gathering).remove(&index);
        self.send(range, piece.buffer.take())
    }

    /// The piece being gathered, which is started if need be.
    fn piece(&self, index: usize) -> Arc<Mutex<Piece>> {
        let start = || {
            let (range, mut buffer) = (self.piece_range(index), self.outbox.buffer(self.most_buffers));
            // Nobody writes the header's place or the padding before a section.
            let (mut missing, mut gap_start) = (range.len(), 0);
            for section in self.metadata.sections.iter().chain([&(range.end..range.end)]) {
                let within = |at: usize| at.clamp(range.start, range.end) - range.start;
                let gap = within(gap_start)..within(section.start);
                missing -= gap.len();
                if let Some(buffer) = &mut buffer {
                    buffer[gap].fill(0);
                }
                gap_start = section.end;
            }
            Arc::new(Mutex::new(Piece { missing, buffer }))
        };
        Arc::clone(lock(&self.gathering).entry(index).or_insert_with(start))
    }

    /// Checksums a whole piece and sends it on its way.
    fn send(&self, range: Range<usize>, buffer: Option<MmapMut>) -> Result<()> {
        let mut read_back = Vec::new();
        if buffer.is_none() {
            read_back.resize(range.len(), 0);
            self.outbox.staged().read_at(range.start, &mut read_back)?;
        }
        let content = buffer.as_deref().unwrap_or(&read_back);
        let blocks = range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES);
        let checksum = |block| {
            let within = block_range(block, range.end);
            block_checksum(block, &content[within.start - range.start..within.end - range.start]).to_le_bytes()
        };
        let checksums_at = self.header.checksums().start + 8 * blocks.start;
        let checksums = blocks.flat_map(checksum).collect();
        self.pieces_left.fetch_sub(1, Ordering::Relaxed);
        self.outbox.send(Parcel { range, buffer, checksums_at, checksums })
    }
}

/// Adds the metadata and the header to a file that has everything else, and puts it in place.
pub(super) fn seal(staged: Staged, header: Header, metadata: &[u8]) -> Result<()> {
    let start = header.frame_index().end;
    let header = Header { file_len: start + metadata.len(), metadata_checksum: xxh3_64(metadata), ..header };
    let head = header.encode();
    // A file that could not be opened again must not replace one that can.
    if let Err(fault) = Header::parse(&head, header.file_len).and_then(|_| Metadata::parse(metadata)) {
        return Err(Error::new(ErrorKind::InvalidRecipe, format!("this table cannot be stored: {fault:?}")));
    }
    staged.write_at(start, metadata)?;
    staged.write_at(0, &head)?;
    staged.commit(header.file_len as u64)
}
