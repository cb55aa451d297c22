//! Single entries of the direct form, read alone or many at once.

use super::rice::{Frame, Read, Symbols, Window, read_together};

/// Reads that are fetched together. A prefetch that misses the TLB holds up what follows it, and only side by side do their page walks
/// overlap.
const BURST: usize = 128;

/// Where one byte of the plain form is stored.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    /// From the start of its frame on.
    pub(super) frame: &'a [u8],
    /// Its place in the block.
    pub(super) offset: u16,
    /// The length of its frame, or 0 if that is raw.
    pub(super) coded_len: u16,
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
