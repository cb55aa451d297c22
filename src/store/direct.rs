//! Reading the direct form in place. A block's frame is one of three kinds, which its length tells apart:
//!
//! | Kind | Length | Holds |
//! |---|---|---|
//! | Raw | The block's | The block. So a section that is all raw is read as in a plain file. |
//! | Coded | Less | The block in the [Rice code](super::rice) |
//! | Empty | 0 | Nothing, since each of its bytes has a [twin](Twins) |

use std::ops::Range;

use super::{
    blocks::Blocks,
    header::{BLOCK_BYTES, HEADER_BYTES, block_range},
    rice::{Frame, Read, Symbols, Window, read_together},
};
use crate::simd::Kernel;

/// From an offset in the plain form, that of an earlier byte which often equals it, if the table's scheme knows one. A
/// twin has none itself.
pub(crate) type Twins = fn(usize) -> Option<usize>;

/// Reads that are fetched together. A prefetch that misses the TLB holds up what follows it, and only side by side do their page walks
/// overlap.
const BURST: usize = 128;

/// Where one byte of the plain form is stored.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    /// From the start of its frame on.
    frame: &'a [u8],
    /// Its place in the block.
    offset: u16,
    /// The length of its frame, or 0 if that is raw.
    coded_len: u16,
}

impl Spot<'_> {
    /// It reads as all ones, which in a table is unsolvable.
    pub(super) const NOWHERE: Self = Self { frame: &[], offset: 0, coded_len: 0 };

    #[inline(always)]
    fn is_coded(self) -> bool {
        self.coded_len > 0
    }

    /// Among the block's symbols.
    #[inline(always)]
    fn place(self, symbols: Symbols, half: usize) -> usize {
        usize::from(self.offset) * symbols.in_a_byte() + half
    }

    /// The first of two steps that bring it into the cache. They work if the frame has these `symbols`.
    #[inline(always)]
    pub(super) fn fetch_first(self, symbols: Symbols) {
        if self.is_coded() {
            Frame(self.frame).fetch_directory(symbols, self.place(symbols, 0));
        } else {
            crate::simd::prefetch(self.frame, self.offset as usize);
        }
    }

    #[inline(always)]
    pub(super) fn fetch_rest(self, symbols: Symbols) {
        if self.is_coded() {
            Frame(self.frame).fetch_code(symbols, self.place(symbols, 0));
        }
    }

    /// Both steps at once, as far as a guess allows.
    #[inline(always)]
    pub(super) fn fetch_alone(self, symbols: Symbols) {
        self.fetch_first(symbols);
        if self.is_coded() {
            Frame(self.frame).fetch_likely_code(symbols, self.place(symbols, 0), self.coded_len.into());
        }
    }

    /// The byte, or the `half` of it that is one nibble: 0 for the low one.
    #[inline(always)]
    pub(super) fn symbol(self, symbols: Symbols, half: usize) -> u8 {
        let frame = Frame(self.frame);
        if self.is_coded() && frame.symbols() == symbols {
            return frame.symbol(symbols, self.place(symbols, half));
        }
        let byte = if self.is_coded() {
            self.decoded_byte()
        } else {
            self.frame.get(self.offset as usize).copied().unwrap_or(u8::MAX)
        };
        if symbols == Symbols::Nibbles { byte >> (4 * half) & 15 } else { byte }
    }

    /// Only a block that begins in another section has other symbols than its reader wants.
    #[cold]
    fn decoded_byte(self) -> u8 {
        let mut byte = [0];
        Frame(self.frame).decode(self.offset as usize, &mut byte);
        byte[0]
    }
}

/// Fills `out` with the symbol at the spot and the half that `find` gives for each number. Their reads overlap.
#[inline(always)]
pub(super) fn read_each<'a, E>(
    symbols: Symbols,
    find: impl Fn(usize) -> Result<(Spot<'a>, usize), E>,
    out: &mut [u8],
) -> Result<(), E> {
    /// Stands in for a read that is made by itself.
    static NOTHING: Window = [0; size_of::<Window>()];
    let mut reads = vec![Read { window: &NOTHING, place: 0 }; out.len()];
    let mut others = Vec::new();
    for (number, read) in reads.iter_mut().enumerate() {
        let (spot, half) = find(number)?;
        match spot.frame.first_chunk() {
            Some(window) if spot.is_coded() => *read = Read { window, place: spot.place(symbols, half) as u32 },
            _ => others.push(number),
        }
    }
    let burst = |number: Option<usize>| number.and_then(|number| reads.chunks(BURST).nth(number)).unwrap_or_default();
    // Each round fetches the directory for one burst, the code for the one before, and reads the one before that.
    for round in 0..reads.len().div_ceil(BURST) + 2 {
        for (frame, place) in burst(Some(round)).iter().map(|read| read.in_frame()) {
            frame.fetch_directory(symbols, place);
        }
        for (frame, place) in burst(round.checked_sub(1)).iter().map(|read| read.in_frame()) {
            frame.fetch_code(symbols, place);
        }
        let Some(due) = round.checked_sub(2) else { continue };
        read_together::<BURST>(symbols, burst(Some(due)), &mut out[due * BURST..]);
        for (number, read) in (due * BURST..).zip(burst(Some(due))) {
            if Frame(read.window).symbols() != symbols {
                others.push(number);
            }
        }
    }
    for number in others {
        let (spot, half) = find(number)?;
        out[number] = spot.symbol(symbols, half);
    }
    Ok(())
}

impl<'a> Blocks<'a> {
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
        let is_placed = stored.end <= self.header.stored_end as u64
            && stored.start % super::metadata::SECTION_ALIGNMENT as u64 == 0;
        (is_raw && is_placed).then(|| {
            let start = stored.start as usize + (plain.start - whole.start);
            start..start + plain.len()
        })
    }
}
