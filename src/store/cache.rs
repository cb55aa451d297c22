//! Reading the zstd form, one frame at a time.

use std::{ops::Range, sync::Mutex};

use super::{
    blocks::Blocks,
    header::{BLOCK_BYTES, Form, Header, block_range},
};

/// 16 MiB for each open file, at most.
const CACHED_BLOCKS: usize = 256;

/// Decoded blocks. Each block has one place, so threads seldom meet.
pub(super) struct Cache(Box<[Mutex<CachedBlock>]>);

#[derive(Default)]
struct CachedBlock {
    block: Option<usize>,
    content: Vec<u8>,
}

impl CachedBlock {
    /// The content of `block`, which is decoded and checked unless it is here already.
    fn fill(&mut self, blocks: Blocks, block: usize) -> Result<&[u8], String> {
        if self.block != Some(block) {
            // A failure leaves the content half overwritten.
            self.block = None;
            blocks.checked(block, &mut self.content)?;
            self.block = Some(block);
        }
        Ok(&self.content)
    }
}

impl Cache {
    pub(super) fn new(header: &Header) -> Self {
        let places = if header.form == Form::Zstd { header.blocks().min(CACHED_BLOCKS) } else { 0 };
        Self((0..places).map(|_| Mutex::default()).collect())
    }

    /// Fills `out` from `start`, an offset in the plain form.
    pub(super) fn read(&self, blocks: Blocks, start: usize, out: &mut [u8]) -> Result<(), String> {
        for_each_block(blocks.header, start, out, |block, within, out| {
            // Never wait: after a fork, the thread that holds the lock may no longer exist.
            let mut guard = self.0[block % self.0.len()].try_lock();
            let mut spare = CachedBlock::default();
            let cached = guard.as_deref_mut().unwrap_or(&mut spare);
            out.copy_from_slice(&cached.fill(blocks, block)?[within]);
            Ok(())
        })
    }
}

/// As [`Cache::read`], for bytes that will not be asked for again.
pub(super) fn read_uncached(blocks: Blocks, start: usize, out: &mut [u8]) -> Result<(), String> {
    let mut spare = CachedBlock::default();
    for_each_block(blocks.header, start, out, |block, within, out| {
        out.copy_from_slice(&spare.fill(blocks, block)?[within]);
        Ok(())
    })
}

/// Cuts a read at the ends of blocks. `copy` gets each block, the range wanted of its content, and that part of `out`.
pub(super) fn for_each_block<E>(
    header: &Header,
    mut start: usize,
    mut out: &mut [u8],
    mut copy: impl FnMut(usize, Range<usize>, &mut [u8]) -> Result<(), E>,
) -> Result<(), E> {
    while !out.is_empty() {
        let block = start / BLOCK_BYTES;
        let range = block_range(block, header.payload_end);
        let skip = start - range.start;
        let len = out.len().min(range.end - start);
        let (part, rest) = out.split_at_mut(len);
        copy(block, skip..skip + len, part)?;
        start += len;
        out = rest;
    }
    Ok(())
}
