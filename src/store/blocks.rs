//! Where the blocks of a table's payload are stored. Nothing here [checks](super::checks) them.
//!
//! In the direct form, a block's frame is one of three kinds, which its length tells apart:
//!
//! | Kind | Length | Holds |
//! |---|---|---|
//! | Raw | The block's | The block. So a section that is all raw is read as in a plain file. |
//! | Coded | Less | The block in the [Rice code](super::rice) |
//! | Empty | 0 | Nothing, since each of its bytes has a [twin](Twins) |

use std::ops::Range;

use super::{
    fields::word,
    header::{BLOCK_BYTES, FRAME_ENTRY_BYTES, HEADER_BYTES, Header, block_range},
    metadata::SECTION_ALIGNMENT,
    rice::{Frame, Symbols},
    spot::Spot,
};
use crate::simd::Kernel;

/// From an offset in the plain form, that of an earlier byte which often equals it, if the table's scheme knows one. A
/// twin has none itself.
pub(crate) type Twins = fn(usize) -> Option<usize>;

/// A whole table file, and its header.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    pub(super) header: &'a Header,
    pub(super) bytes: &'a [u8],
    /// For each frame, its end and its checksum.
    pub(super) index: &'a [[u8; FRAME_ENTRY_BYTES]],
    pub(super) twins: Option<Twins>,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub(super) fn new(header: &'a Header, bytes: &'a [u8], twins: Option<Twins>) -> Self {
        Self { header, bytes, index: bytes[header.frame_index()].as_chunks().0, twins }
    }

    /// Where the index says that a frame lies.
    #[inline(always)]
    pub(super) fn claimed_frame(self, block: usize) -> Range<u64> {
        if let Some([before, own]) = self.index.get(block.wrapping_sub(1)..block + 1) {
            return word(before, 0)..word(own, 0);
        }
        HEADER_BYTES as u64..self.index.first().map_or(0, |first| word(first, 0))
    }

    /// Where the byte at this offset in the plain form is. `check` is first given each block that this depends on.
    #[inline(always)]
    pub(super) fn spot<E>(self, offset: usize, check: impl Fn(usize) -> Result<(), E>) -> Result<Spot<'a>, E> {
        check(offset / BLOCK_BYTES)?;
        if let Some(spot) = self.own_spot(offset) {
            return Ok(spot);
        }
        let Some(twin) = self.twin(offset) else { return Ok(Spot::NOWHERE) };
        check(twin / BLOCK_BYTES)?;
        Ok(self.own_spot(twin).unwrap_or(Spot::NOWHERE))
    }

    #[inline(never)]
    fn twin(self, offset: usize) -> Option<usize> {
        self.twins?(offset).filter(|twin| (HEADER_BYTES..offset).contains(twin))
    }

    /// `None` if its frame is empty.
    #[inline(always)]
    fn own_spot(self, offset: usize) -> Option<Spot<'a>> {
        let block = offset / BLOCK_BYTES;
        let plain = block_range(block, self.header.payload_end);
        let Range { start, end } = self.claimed_frame(block);
        (start != end).then(|| Spot {
            frame: self.bytes.get(start as usize..).unwrap_or_default(),
            offset: (offset - plain.start) as u16,
            coded_len: if end.wrapping_sub(start) < plain.len() as u64 { end.wrapping_sub(start) as u16 } else { 0 },
        })
    }

    /// Fills `out` from this offset in the plain form, within one block. `check` is as for [`spot`](Self::spot).
    pub(super) fn read_direct<E>(
        self,
        offset: usize,
        out: &mut [u8],
        check: impl Fn(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        /// Up to so many bytes are quicker to read one by one than with their whole strip.
        const FEW_BYTES: usize = 8;
        check(offset / BLOCK_BYTES)?;
        Kernel::active().compiled(
            #[inline(always)]
            || {
                match self.own_spot(offset) {
                    Some(Spot { frame, offset, coded_len: 0 }) => {
                        let raw = frame.get(offset as usize..).unwrap_or_default();
                        out.iter_mut().zip(raw).for_each(|(byte, &raw)| *byte = raw);
                    }
                    Some(spot) if out.len() > FEW_BYTES || Frame(spot.frame).symbols() == Symbols::Nibbles => {
                        Frame(spot.frame).decode(spot.offset as usize, out);
                    }
                    _ => {
                        for (offset, byte) in (offset..).zip(out) {
                            *byte = self.spot(offset, &check)?.symbol(Symbols::Bytes, 0);
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Where these bytes of the plain form lie in the file, if their frames are all raw.
    pub(super) fn raw_run(self, plain: Range<usize>) -> Option<Range<usize>> {
        if plain.is_empty() {
            return Some(HEADER_BYTES..HEADER_BYTES);
        }
        let [first, last] = [plain.start, plain.end - 1].map(|offset| offset / BLOCK_BYTES);
        let whole = block_range(first, self.header.payload_end).start..block_range(last, self.header.payload_end).end;
        let stored = self.claimed_frame(first).start..self.claimed_frame(last).end;
        // No frame is longer than its block, so the sum tells.
        let is_raw = stored.end.checked_sub(stored.start) == Some(whole.len() as u64);
        let is_placed = stored.end <= self.header.stored_end as u64 && stored.start % SECTION_ALIGNMENT as u64 == 0;
        (is_raw && is_placed).then(|| {
            let start = stored.start as usize + (plain.start - whole.start);
            start..start + plain.len()
        })
    }
}
