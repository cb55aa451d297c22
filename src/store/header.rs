//! The first 128 bytes of a table file, which say where everything else lies.

use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    fault::Fault,
    fields::{Fields, word},
    size::Size,
};

pub(super) const MAGIC: [u8; 8] = *b"\x89PZB\r\n\x1a\n";
pub(super) const VERSION: u32 = 1;
pub(crate) const HEADER_BYTES: usize = 128;
/// The unit of checksums and of packing.
pub(super) const BLOCK_BYTES: usize = 1 << 16;
/// Keeps `open` quick and its allocations small, whatever a file claims.
pub(super) const MAX_METADATA_BYTES: usize = 4 << 20;
/// The end and the checksum of one frame.
pub(super) const FRAME_ENTRY_BYTES: usize = 16;
pub(super) const CHECKSUM_BYTES: usize = size_of::<u64>();
/// The header ends with a checksum of the rest of it.
const CHECKSUM_AT: usize = HEADER_BYTES - CHECKSUM_BYTES;

/// The checksum of a block or a frame. The seed binds it to its position.
pub(super) fn block_checksum(block: usize, bytes: &[u8]) -> u64 {
    xxh3_64_with_seed(bytes, block as u64)
}

/// Where `block` lies in a plain file whose sections end at `payload_end`.
#[inline(always)]
pub(super) fn block_range(block: usize, payload_end: usize) -> Range<usize> {
    (block * BLOCK_BYTES).max(HEADER_BYTES)..((block + 1) * BLOCK_BYTES).min(payload_end)
}

/// How a file holds its blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Plain,
    /// Each is a zstd frame.
    Zstd,
    /// Each is a frame that is [read in place](super::blocks).
    Direct,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Header {
    pub(super) form: Form,
    pub(super) file_len: usize,
    /// Where the last section ends in the plain form.
    pub(super) payload_end: usize,
    /// Where the sections, or their frames, end in this file.
    pub(super) stored_end: usize,
    /// Of the list of block checksums.
    pub(super) payload_hash: u128,
    pub(super) frame_index_checksum: u64,
    pub(super) metadata_checksum: u64,
}

impl Header {
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.payload_end.div_ceil(BLOCK_BYTES)
    }

    /// Where the list of block checksums lies.
    #[inline(always)]
    pub(super) fn checksums(&self) -> Range<usize> {
        self.stored_end..self.stored_end + CHECKSUM_BYTES * self.blocks()
    }

    /// Empty in a plain file.
    #[inline(always)]
    pub(super) fn frame_index(&self) -> Range<usize> {
        let start = self.checksums().end;
        start..start + usize::from(self.form != Form::Plain) * FRAME_ENTRY_BYTES * self.blocks()
    }

    pub(super) fn metadata(&self) -> Range<usize> {
        self.frame_index().end..self.file_len
    }

    #[cfg(any(feature = "build", feature = "compress"))]
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &(self.form as u32).to_le_bytes()].concat();
        for len in [self.file_len, self.payload_end, self.stored_end] {
            bytes.extend((len as u64).to_le_bytes());
        }
        bytes.extend(self.payload_hash.to_le_bytes());
        bytes.extend(self.frame_index_checksum.to_le_bytes());
        bytes.extend(self.metadata_checksum.to_le_bytes());
        bytes.resize(CHECKSUM_AT, 0);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the header against a file of `file_len` bytes that starts with `head`. After this,
    /// every range above lies within the file.
    pub(super) fn parse(head: &[u8], file_len: usize) -> Result<Self, Fault> {
        if !head.starts_with(&MAGIC[..head.len().min(MAGIC.len())]) {
            return Err(Fault::Foreign);
        }
        let Some(head) = head.get(..HEADER_BYTES) else {
            return Err(Fault::damaged(format!("it is cut short ({file_len} bytes)")));
        };
        let mut fields = Fields(&head[MAGIC.len()..]);
        let version = fields.u32()?;
        let packing = fields.u32()?;
        if xxh3_64(&head[..CHECKSUM_AT]) != word(head, CHECKSUM_AT / 8) {
            let claim = if version > VERSION {
                format!(" and claims a newer format, version {version}")
            } else {
                String::new()
            };
            return Err(Fault::damaged(format!("its header fails its checksum{claim}")));
        }
        if version > VERSION {
            return Err(Fault::Newer(format!("format version {version}, and this release reads version {VERSION}")));
        }
        let Some(&form) = [Form::Plain, Form::Zstd, Form::Direct].get(packing as usize) else {
            return Err(Fault::Newer(format!("packing method {packing}")));
        };
        check_length(file_len as u64, fields.u64()?)?;
        let contradiction = || Fault::damaged("its header contradicts itself");
        // Half the address space at most, so that sums of these cannot overflow.
        let mut offset = || Ok(isize::try_from(fields.u64()?).map_err(|_| contradiction())? as usize);
        let payload_end = offset()?;
        let stored_end = offset()?;
        let header = Self {
            form,
            file_len,
            payload_end,
            stored_end,
            payload_hash: u128::from_le_bytes(fields.array()?),
            frame_index_checksum: fields.u64()?,
            metadata_checksum: fields.u64()?,
        };
        let sound = version == VERSION
            && payload_end.min(stored_end) >= HEADER_BYTES
            && (form != Form::Plain || payload_end == stored_end)
            && (1..=MAX_METADATA_BYTES).contains(&header.metadata().len());
        if sound { Ok(header) } else { Err(contradiction()) }
    }
}

/// Fails unless a file of `actual` bytes has the length that its header claims.
fn check_length(actual: u64, claimed: u64) -> Result<(), Fault> {
    let size = |bytes: u64| Size(bytes.into());
    if actual < claimed {
        let missing = size(claimed - actual);
        return Err(Fault::damaged(format!(
            "it is cut short ({} of {}; {missing} missing)",
            size(actual),
            size(claimed)
        )));
    }
    if actual > claimed {
        return Err(Fault::damaged(format!("it is {} too long", size(actual - claimed))));
    }
    Ok(())
}
