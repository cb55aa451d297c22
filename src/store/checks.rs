//! Checks blocks, and decodes packed ones for that.
//!
//! A failure is text that continues "FILE is damaged: ".

use std::{convert::Infallible, ops::Range};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{
    blocks::Blocks,
    fault::mismatch,
    fields::word,
    header::{BLOCK_BYTES, Form, block_checksum, block_range},
};

/// A zstd frame that claims to be longer is damaged, since no block grows so much by packing.
const LONGEST_FRAME: u64 = 2 * BLOCK_BYTES as u64;

impl<'a> Blocks<'a> {
    /// Checks the block checksums and the frame index themselves.
    pub(super) fn verify_lists(self) -> Result<(), String> {
        let Self { header, bytes, .. } = self;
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
        let stored = if self.header.form == Form::Plain { range.clone() } else { self.checked_frame(block)? };
        let content = if self.header.form != Form::Zstd && stored.len() == range.len() {
            &self.bytes[stored.clone()]
        } else {
            buffer.resize(range.len(), 0);
            if self.header.form == Form::Direct {
                let Ok(()) = self.read_direct::<Infallible>(range.start, buffer, |_| Ok(()));
            } else if decompress(&self.bytes[stored.clone()], buffer) != Some(range.len()) {
                return Err(format!("bytes {} to {} do not decode to block {block}", stored.start, stored.end));
            }
            &buffer[..]
        };
        if block_checksum(block, content) == word(&self.bytes[self.header.checksums()], block) {
            Ok(content)
        } else if stored.is_empty() {
            Err(format!("the bytes that block {block} repeats fail its checksum"))
        } else {
            Err(mismatch(stored))
        }
    }

    /// Checks all that a read of the block relies on. In the direct form that is its frame, which need not be decoded.
    pub(super) fn check_for_reading(self, block: usize, buffer: &'a mut Vec<u8>) -> Result<(), String> {
        if self.header.form == Form::Direct {
            self.checked_frame(block).map(drop)
        } else {
            self.checked(block, buffer).map(drop)
        }
    }

    /// Where a frame lies that passes its own checksum.
    fn checked_frame(self, block: usize) -> Result<Range<usize>, String> {
        let Self { header, bytes, .. } = self;
        let Range { start, end } = self.claimed_frame(block);
        let stored_end = header.stored_end as u64;
        let ends_well = if block + 1 == header.blocks() { end == stored_end } else { end <= stored_end };
        let raw = block_range(block, header.payload_end).len() as u64;
        let lengths = match header.form {
            Form::Direct if self.twins.is_some() => 0..=raw,
            Form::Direct => raw.min(1)..=raw,
            _ => 1..=LONGEST_FRAME,
        };
        if !ends_well || end.checked_sub(start).is_none_or(|len| !lengths.contains(&len)) {
            return Err(format!("its index misplaces block {block}"));
        }
        let range = start as usize..end as usize;
        let is_sound = block_checksum(block, &bytes[range.clone()]) == word(&self.index[block], 1);
        if is_sound { Ok(range) } else { Err(mismatch(range)) }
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
