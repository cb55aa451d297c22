//! Converting a table file between its plain and packed forms.
//!
//! The source is unmapped before the new file takes its place: the two may have one path, and Windows replaces no file
//! that is mapped.

use std::{ops::Range, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    claim::remove_litter,
    container::Container,
    header::{BLOCK_BYTES, HEADER_BYTES, Header, block_checksum, block_range},
    staged::{Staged, folder_of},
    target::Target,
    writer::{Writer, seal},
};
use crate::{
    Error, Result,
    control::{Control, Stage},
    sys::pool,
};

/// Blocks between two reports of progress. Their frames wait in memory to be written in order.
const BLOCKS_A_ROUND: usize = 1024;
const BLOCKS_A_TASK: usize = 8;
/// Unpacking writes nearly in order, so a few buffers do.
const WRITER_MEMORY: u64 = 64 << 20;

/// One block, compressed.
struct PackedBlock {
    frame: Vec<u8>,
    /// Of the frame.
    checksum: u64,
}

impl Container {
    /// Writes the packed form at zstd's `level`, checking every block on the way.
    pub(crate) fn pack(self, out: &Path, level: i32, control: &Control) -> Result<Self> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        remove_litter(folder_of(out));
        let staged = Staged::create(out)?;
        let mut end = HEADER_BYTES;
        let mut index = Vec::new();
        self.in_rounds(control, |tasks| {
            let packed = pool::map(tasks, |blocks| self.pack_blocks(blocks, level, out))?;
            let start = end;
            let mut frames = Vec::new();
            for PackedBlock { frame, checksum } in packed.into_iter().flatten() {
                end += frame.len();
                index.extend((end as u64).to_le_bytes());
                index.extend(checksum.to_le_bytes());
                frames.extend(frame);
            }
            staged.write_at(start, &frames)
        })?;
        let source = &self.info().header;
        let header = Header { packed: true, stored_end: end, frame_index_checksum: xxh3_64(&index), ..*source };
        staged.write_at(header.checksums().start, &self.bytes()[source.checksums()])?;
        staged.write_at(header.frame_index().start, &index)?;
        let metadata = self.bytes()[source.metadata()].to_vec();
        drop(self);
        seal(Box::new(staged), header, &metadata)
    }

    /// Checks and compresses some blocks. `out` is only for messages.
    fn pack_blocks(&self, blocks: Range<usize>, level: i32, out: &Path) -> Result<Vec<PackedBlock>> {
        let failed = |cause| Error::io("compress", out, cause);
        let mut compressor = zstd::bulk::Compressor::new(level).map_err(failed)?;
        let mut buffer = Vec::new();
        let mut packed = Vec::new();
        for block in blocks {
            let content = self.blocks().checked(block, &mut buffer).map_err(|why| self.damaged(why))?;
            let frame = compressor.compress(content).map_err(failed)?;
            packed.push(PackedBlock { checksum: block_checksum(block, &frame), frame });
        }
        Ok(packed)
    }

    /// Writes the plain form, checking every block on the way.
    pub(crate) fn unpack(self, out: &Path, control: &Control) -> Result<Self> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        remove_litter(folder_of(out));
        let lengths: Vec<u64> = (0..self.section_count()).map(|section| self.section_len(section)).collect();
        let writer = Writer::to_file(out, self.description().clone(), &lengths, WRITER_MEMORY)?;
        self.in_rounds(control, |tasks| {
            pool::map(tasks, |blocks| self.unpack_blocks(blocks, &writer))?;
            Ok(())
        })?;
        let histogram = self.histogram().to_vec();
        drop(self);
        writer.finish(&histogram)
    }

    /// Checks some blocks, and gives `writer` the parts of them that lie in sections.
    fn unpack_blocks(&self, blocks: Range<usize>, writer: &Writer) -> Result<()> {
        let sections = &self.info().metadata.sections;
        let mut buffer = Vec::new();
        for block in blocks {
            let content = self.blocks().checked(block, &mut buffer).map_err(|why| self.damaged(why))?;
            let range = block_range(block, self.info().header.payload_end);
            let first = sections.partition_point(|section| section.end <= range.start);
            for (number, section) in sections.iter().enumerate().skip(first) {
                if section.start >= range.end {
                    break;
                }
                let start = section.start.max(range.start);
                let end = section.end.min(range.end);
                let part = &content[start - range.start..end - range.start];
                writer.write_at(number, (start - section.start) as u64, part)?;
            }
        }
        Ok(())
    }

    /// Calls `round` for one stretch of the blocks after another, each cut into tasks, and reports progress between.
    fn in_rounds(&self, control: &Control, mut round: impl FnMut(Vec<Range<usize>>) -> Result<()>) -> Result<()> {
        let blocks = self.info().header.blocks();
        let total = self.info().header.payload_end as u64;
        for first in (0..blocks).step_by(BLOCKS_A_ROUND) {
            control.report(Stage::Writing, (first * BLOCK_BYTES) as u64, total)?;
            let end = blocks.min(first + BLOCKS_A_ROUND);
            round((first..end).step_by(BLOCKS_A_TASK).map(|start| start..end.min(start + BLOCKS_A_TASK)).collect())?;
        }
        control.report(Stage::Writing, total, total)
    }
}
