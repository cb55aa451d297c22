//! Reading the packed form in place, one zstd frame at a time.

use std::{ops::Range, path::Path, sync::Mutex};

use super::{
    Container,
    container::mismatch,
    header::{BLOCK_BYTES, HEADER_BYTES, Header, block_checksum, block_range},
    word,
};
use crate::{Error, ErrorKind, Result};

/// 16 MiB for each open file, at most.
const CACHED_BLOCKS: usize = 256;

/// Decoded blocks. Each block has one place, so threads seldom meet.
pub(super) struct Cache(Box<[Mutex<Slot>]>);

#[derive(Default)]
struct Slot {
    block: Option<usize>,
    content: Vec<u8>,
}

impl Slot {
    fn fill(&mut self, container: &Container, block: usize) -> Result<&[u8]> {
        if self.block != Some(block) {
            self.block = None;
            container.checked_block(block, &mut self.content).map_err(|why| container.damaged(why))?;
            self.block = Some(block);
        }
        Ok(&self.content)
    }
}

impl Cache {
    pub(super) fn new(header: &Header) -> Self {
        let slots = if header.packed { header.blocks().min(CACHED_BLOCKS) } else { 0 };
        Self((0..slots).map(|_| Mutex::default()).collect())
    }
}

/// Fills `out` from `start`, an offset in the plain form.
pub(super) fn read(container: &Container, start: usize, out: &mut [u8]) -> Result<()> {
    let slots = &container.cache().0;
    for_each_block(container, start, out, |block, within, out| {
        // Never wait: after a fork, the thread that holds the lock may no longer exist.
        let (mut cached, mut spare) = (slots[block % slots.len()].try_lock(), Slot::default());
        out.copy_from_slice(&cached.as_deref_mut().unwrap_or(&mut spare).fill(container, block)?[within]);
        Ok(())
    })
}

/// As [`read`], for bytes that will not be asked for again.
pub(super) fn read_uncached(container: &Container, start: usize, out: &mut [u8]) -> Result<()> {
    let mut slot = Slot::default();
    for_each_block(container, start, out, |block, within, out| {
        out.copy_from_slice(&slot.fill(container, block)?[within]);
        Ok(())
    })
}

fn for_each_block(
    container: &Container,
    mut start: usize,
    mut out: &mut [u8],
    mut copy: impl FnMut(usize, Range<usize>, &mut [u8]) -> Result<()>,
) -> Result<()> {
    while !out.is_empty() {
        let block = start / BLOCK_BYTES;
        let range = block_range(block, container.header().payload_end);
        let (skip, len) = (start - range.start, out.len().min(range.end - start));
        let (part, rest) = out.split_at_mut(len);
        copy(block, skip..skip + len, part)?;
        (start, out) = (start + len, rest);
    }
    Ok(())
}

/// Decodes a block, which must fill `out` exactly, and says where its frame lies.
pub(super) fn decode(container: &Container, block: usize, out: &mut [u8]) -> Result<Range<usize>, String> {
    let (header, bytes) = (container.header(), container.bytes());
    let index = &bytes[header.frame_index()];
    let start = block.checked_sub(1).map_or(HEADER_BYTES as u64, |before| word(index, 2 * before));
    let (end, stored_end) = (word(index, 2 * block), header.stored_end as u64);
    let ends_well = if block + 1 == header.blocks() { end == stored_end } else { end <= stored_end };
    if !ends_well || start >= end || end - start > 2 * BLOCK_BYTES as u64 {
        return Err(format!("its index misplaces block {block}"));
    }
    let range = start as usize..end as usize;
    let frame = &bytes[range.clone()];
    if block_checksum(block, frame) != word(index, 2 * block + 1) {
        return Err(mismatch(range));
    }
    if decompress(frame, out) != Some(out.len()) {
        return Err(format!("bytes {start} to {end} do not decode to block {block}"));
    }
    Ok(range)
}

/// Decodes straight into `out`, so nothing that a frame claims can cause an allocation.
#[cfg(feature = "compress")]
fn decompress(frame: &[u8], out: &mut [u8]) -> Option<usize> {
    use std::cell::RefCell;
    use zstd::zstd_safe::DCtx;
    thread_local!(static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create()));
    CONTEXT.with_borrow_mut(|context| context.decompress(out, frame).ok())
}

#[cfg(not(feature = "compress"))]
fn decompress(_: &[u8], _: &mut [u8]) -> Option<usize> {
    None
}

pub(super) fn unsupported(path: &Path) -> Error {
    let remedy = "run `puzzlebase unpack` on it, or turn on the `compress` feature";
    Error::new(ErrorKind::Unsupported, format!("{} is packed; {remedy}", path.display()))
}
