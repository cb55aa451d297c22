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

impl Container {
    /// Writes the packed form at zstd's `level`, checking every block on the way.
    pub(crate) fn pack(self, out: &Path, level: i32, control: &Control) -> Result<Self> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        remove_litter(folder_of(out));
        let staged = Staged::create(out)?;
        let (mut end, mut index) = (HEADER_BYTES, Vec::new());
        self.in_rounds(control, |tasks| {
            let compressed = pool::map(tasks, |blocks| {
                let failed = |cause| Error::io("compress", out, cause);
                let (mut compressor, mut buffer) = (zstd::bulk::Compressor::new(level).map_err(failed)?, Vec::new());
                let compress = |block| {
                    let content = self.blocks().checked(block, &mut buffer).map_err(|why| self.damaged(why))?;
                    let frame = compressor.compress(content).map_err(failed)?;
                    Ok((block_checksum(block, &frame), frame))
                };
                blocks.map(compress).collect::<Result<Vec<_>>>()
            })?;
            let (start, mut frames) = (end, Vec::new());
            for (checksum, frame) in compressed.into_iter().flatten() {
                end += frame.len();
                index.extend([end as u64, checksum].into_iter().flat_map(u64::to_le_bytes));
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

    /// Writes the plain form, checking every block on the way.
    pub(crate) fn unpack(self, out: &Path, control: &Control) -> Result<Self> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        remove_litter(folder_of(out));
        let lengths: Vec<u64> = (0..self.section_count()).map(|section| self.section_len(section)).collect();
        let writer = Writer::to_file(out, self.description().clone(), &lengths, WRITER_MEMORY)?;
        let sections = &self.info().metadata.sections;
        let copy = |block, buffer: &mut Vec<u8>| {
            let content = self.blocks().checked(block, buffer).map_err(|why| self.damaged(why))?;
            let range = block_range(block, self.info().header.payload_end);
            let first = sections.partition_point(|section| section.end <= range.start);
            for (number, section) in sections.iter().enumerate().skip(first).take_while(|(_, s)| s.start < range.end) {
                let (start, end) = (section.start.max(range.start), section.end.min(range.end));
                writer.write_at(
                    number,
                    (start - section.start) as u64,
                    &content[start - range.start..end - range.start],
                )?;
            }
            Ok(())
        };
        self.in_rounds(control, |tasks| {
            let copy_all = |mut blocks: Range<usize>| {
                let mut buffer = Vec::new();
                blocks.try_for_each(|block| copy(block, &mut buffer))
            };
            pool::map(tasks, copy_all).map(drop)
        })?;
        let histogram = self.histogram().to_vec();
        drop(self);
        writer.finish(&histogram)
    }

    fn in_rounds(&self, control: &Control, mut round: impl FnMut(Vec<Range<usize>>) -> Result<()>) -> Result<()> {
        let (blocks, total) = (self.info().header.blocks(), self.info().header.payload_end as u64);
        for first in (0..blocks).step_by(BLOCKS_A_ROUND) {
            control.report(Stage::Writing, (first * BLOCK_BYTES) as u64, total)?;
            let end = blocks.min(first + BLOCKS_A_ROUND);
            round((first..end).step_by(BLOCKS_A_TASK).map(|start| start..end.min(start + BLOCKS_A_TASK)).collect())?;
        }
        control.report(Stage::Writing, total, total)
    }
}
