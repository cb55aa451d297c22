//! Turns blocks into the frames of a packed form.

use std::{ops::Range, path::Path};

use super::{
    container::{Container, Section},
    header::{block_checksum, block_range},
    metadata::SECTION_ALIGNMENT,
    rice::Symbols,
    rice_writer,
};
use crate::{Error, Result, simd::Kernel};

/// A block is coded only if that saves one part in so many.
const LEAST_SAVING: usize = 16;

/// How to pack a table.
#[derive(Clone, Copy)]
pub(crate) enum PackMethod {
    Zstd {
        level: i32,
    },
    /// With symbols, the blocks that start in its largest section are coded. All others are raw.
    Direct(Option<Symbols>),
}

pub(super) struct PackedBlock {
    pub(super) frame: Vec<u8>,
    /// Of the frame.
    pub(super) checksum: u64,
}

pub(super) struct Packer<'a> {
    source: &'a Container,
    method: PackMethod,
    /// The place of the largest section. Its twins may lie anywhere in it, so if there are any its bytes are at hand.
    largest: Range<usize>,
    twinned: Option<Section>,
    /// Only for messages.
    out: &'a Path,
}

impl<'a> Packer<'a> {
    pub(super) fn new(source: &'a Container, method: PackMethod, out: &'a Path) -> Result<Self> {
        let mut packer = Self { source, method, largest: 0..0, twinned: None, out };
        let largest = (0..source.section_count()).max_by_key(|&section| source.section_len(section));
        if let (Some(section), PackMethod::Direct(Some(_))) = (largest, method) {
            packer.largest = source.section_range(section)?;
            packer.twinned = source.blocks().twins.map(|_| source.section(section)).transpose()?;
        }
        Ok(packer)
    }

    /// Checks and compresses some blocks.
    pub(super) fn pack(&self, blocks: Range<usize>) -> Result<Vec<PackedBlock>> {
        let failed = |cause| Error::io("compress", self.out, cause);
        let mut compressor = None;
        let mut buffer = Vec::new();
        let mut packed = Vec::new();
        for block in blocks {
            let content = self.source.blocks().checked(block, &mut buffer).map_err(|why| self.source.damaged(why))?;
            let frame = match self.method {
                PackMethod::Zstd { level } => {
                    let compressor = match &mut compressor {
                        Some(compressor) => compressor,
                        none => none.insert(zstd::bulk::Compressor::new(level).map_err(failed)?),
                    };
                    compressor.compress(content).map_err(failed)?
                }
                PackMethod::Direct(symbols) => {
                    self.direct_frame(block, content, symbols).unwrap_or_else(|| content.to_vec())
                }
            };
            packed.push(PackedBlock { checksum: block_checksum(block, &frame), frame });
        }
        Ok(packed)
    }

    /// `None` for a block that stays raw.
    fn direct_frame(&self, block: usize, content: &[u8], symbols: Option<Symbols>) -> Option<Vec<u8>> {
        let start = block_range(block, self.source.info().header.payload_end).start;
        let symbols = symbols.filter(|_| self.largest.contains(&start))?;
        if self.repeats_its_twins(start, content) {
            return Some(Vec::new());
        }
        // The padding keeps any raw frame that follows aligned.
        let most = (content.len() - content.len().div_ceil(LEAST_SAVING)) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
        let mut frame = Kernel::active().compiled(
            #[inline(always)]
            || rice_writer::frame(content, symbols, most),
        )?;
        frame.resize(frame.len().next_multiple_of(SECTION_ALIGNMENT), 0);
        Some(frame)
    }

    fn repeats_its_twins(&self, start: usize, content: &[u8]) -> bool {
        let Some((twins, section)) = self.source.blocks().twins.zip(self.twinned.as_deref()) else { return false };
        let twin_of = |offset: usize| section.get(twins(offset)?.checked_sub(self.largest.start)?);
        (start..).zip(content).all(|(offset, byte)| twin_of(offset) == Some(byte))
    }
}
