//! Converting a table file between its plain and packed forms.
//!
//! The source is unmapped before the new file takes its place: the two may have one path, and Windows replaces no file
//! that is mapped.

use std::{ops::Range, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    claim::remove_litter,
    container::Container,
    header::{BLOCK_BYTES, Form, HEADER_BYTES, Header, block_range},
    packer::{PackMethod, PackedBlock, Packer},
    staged::{Staged, folder_of},
    target::{PARCEL_BYTES, Target},
    writer::{Writer, seal},
};
use crate::{
    Result,
    control::{Control, Stage},
    sys::pool,
};

/// Blocks between two reports of progress. Their frames wait in memory to be written in order.
const BLOCKS_A_ROUND: usize = 256;
const BLOCKS_A_TASK: usize = 8;
/// Unpacking writes nearly in order, so a few buffers do.
const WRITER_MEMORY: u64 = 64 << 20;

impl Container {
    /// Writes the packed form, checking every block on the way.
    pub(crate) fn pack(self, out: &Path, method: PackMethod, control: &Control) -> Result<Self> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        remove_litter(folder_of(out));
        let staged = Staged::create(out)?;
        let packer = Packer::new(&self, method, out)?;
        let mut end = HEADER_BYTES;
        let mut index = Vec::new();
        // All up to `end` that is not written yet. Only whole parcels are, so that the file is mapped in huge pages.
        let mut waiting = vec![0; HEADER_BYTES];
        self.in_rounds(control, |tasks| {
            let packed = pool::map(tasks, |blocks| packer.pack(blocks))?;
            for PackedBlock { frame, checksum } in packed.into_iter().flatten() {
                end += frame.len();
                index.extend((end as u64).to_le_bytes());
                index.extend(checksum.to_le_bytes());
                waiting.extend(frame);
            }
            let whole = waiting.len() / PARCEL_BYTES * PARCEL_BYTES;
            staged.write_at(end - waiting.len(), &waiting[..whole])?;
            waiting.drain(..whole);
            Ok(())
        })?;
        staged.write_at(end - waiting.len(), &waiting)?;
        drop(packer);
        let source = &self.info().header;
        let form = if matches!(method, PackMethod::Zstd { .. }) { Form::Zstd } else { Form::Direct };
        let header = Header { form, stored_end: end, frame_index_checksum: xxh3_64(&index), ..*source };
        staged.write_at(header.checksums().start, &self.bytes()[source.checksums()])?;
        staged.write_at(header.frame_index().start, &index)?;
        let metadata = self.bytes()[source.metadata()].to_vec();
        drop(self);
        seal(Box::new(staged), header, &metadata)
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
