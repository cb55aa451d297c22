//! The blocks of a table's payload, decoded if they are packed, and checked.
//!
//! A failure is text that continues "FILE is damaged: ".

use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{
    fault::mismatch,
    fields::word,
    header::{BLOCK_BYTES, HEADER_BYTES, Header, block_checksum, block_range},
};

/// A frame that claims to be longer is damaged, since no block grows so much by packing.
const LONGEST_FRAME: u64 = 2 * BLOCK_BYTES as u64;

/// A whole table file, and its header.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    pub(super) header: &'a Header,
    pub(super) bytes: &'a [u8],
}

impl<'a> Blocks<'a> {
    /// Checks the block checksums and the frame index themselves.
    pub(super) fn verify_lists(self) -> Result<(), String> {
        let Self { header, bytes } = self;
        if xxh3_128(&bytes[header.checksums()]) != header.payload_hash {
            return Err(mismatch(header.checksums()));
        }
        if xxh3_64(&bytes[header.frame_index()]) != header.frame_index_checksum {
            return Err(mismatch(header.frame_index()));
        }
        Ok(())
    }

    /// The plain content of a block that passes its checksum. A packed one is decoded into `buffer`.
    pub(super) fn checked(self, block: usize, buffer: &'a mut Vec<u8>) -> Result<&'a [u8], String> {
        let range = block_range(block, self.header.payload_end);
        let (content, stored) = if self.header.packed {
            buffer.resize(range.len(), 0);
            let frame = self.decode(block, buffer)?;
            (&buffer[..], frame)
        } else {
            (&self.bytes[range.clone()], range)
        };
        let sound = block_checksum(block, content) == word(&self.bytes[self.header.checksums()], block);
        if sound { Ok(content) } else { Err(mismatch(stored)) }
    }

    /// Decodes a block, which must fill `out` exactly, and says where its frame lies.
    fn decode(self, block: usize, out: &mut [u8]) -> Result<Range<usize>, String> {
        let Self { header, bytes } = self;
        let index = &bytes[header.frame_index()];
        // The index has two words for each frame.
        let frame_end = |block: usize| word(index, 2 * block);
        let frame_checksum = |block: usize| word(index, 2 * block + 1);
        let start = if block == 0 { HEADER_BYTES as u64 } else { frame_end(block - 1) };
        let end = frame_end(block);
        let stored_end = header.stored_end as u64;
        let ends_well = if block + 1 == header.blocks() { end == stored_end } else { end <= stored_end };
        if !ends_well || start >= end || end - start > LONGEST_FRAME {
            return Err(format!("its index misplaces block {block}"));
        }
        let range = start as usize..end as usize;
        let frame = &bytes[range.clone()];
        if block_checksum(block, frame) != frame_checksum(block) {
            return Err(mismatch(range));
        }
        if decompress(frame, out) != Some(out.len()) {
            return Err(format!("bytes {start} to {end} do not decode to block {block}"));
        }
        Ok(range)
    }
}

/// Decodes straight into `out`, so nothing that a frame claims can cause an allocation.
#[cfg(feature = "compress")]
fn decompress(frame: &[u8], out: &mut [u8]) -> Option<usize> {
    use std::cell::RefCell;
    use zstd::zstd_safe::DCtx;
    thread_local!(static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create()));
    CONTEXT.with_borrow_mut(|context| context.decompress(out, frame).ok())
}

/// zstd is C, which a build for WebAssembly has no compiler for. This decoder is slower, and allocates one window.
#[cfg(all(not(feature = "compress"), target_family = "wasm"))]
fn decompress(frame: &[u8], out: &mut [u8]) -> Option<usize> {
    let mut decoder = ruzstd::decoding::FrameDecoder::new();
    decoder.set_max_window_size(2 * BLOCK_BYTES as u64);
    decoder.decode_all(frame, out).ok()
}

#[cfg(not(any(feature = "compress", target_family = "wasm")))]
fn decompress(_: &[u8], _: &mut [u8]) -> Option<usize> {
    None
}
