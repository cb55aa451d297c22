//! A code for one block of a table, in which any entry can be read by itself.
//!
//! The block's *symbols*, nibbles or bytes, are cut into *strips* of 256. In a strip each symbol is known by its *rank*, from 0 for the
//! commonest. That is written in a Rice code: its low bits as they are, and the rest in unary, as so many ones and a zero.
//!
//! The unary parts are not end to end. All 256 first bits come first, then the second bits of those that have one, and so on. So the bit
//! that follows the one at `p` is at 256 + (the ones before `p`), and a read is a few population counts.
//!
//! Nothing here fails or panics on any bytes. `docs/format.md` has every field.

use std::hint::select_unpredictable;

use super::header::BLOCK_BYTES;
use crate::simd::{CACHE_LINE_BYTES, prefetch};

pub(super) const STRIP: usize = 256;
/// A strip puts so many symbols first, in an order of its own. They are among the first [`CANDIDATES`] of the frame's ranking.
pub(super) const FAVOURITES: usize = 4;
pub(super) const CANDIDATES: usize = 16;
/// The bits of a symbol, the low bits of a rank, and two zeros.
pub(super) const HEAD_BYTES: usize = 4;
/// In the directory: where a strip starts, and its favourites.
pub(super) const ENTRY_BYTES: usize = 4;
const WORD_BITS: usize = u64::BITS as usize;
/// The unary parts of most strips fit in so many bytes, which lie in at most two lines of the cache.
const USUAL_BYTES: usize = 60;

/// The start of a frame. Its offsets all lie within so many bytes, so the compiler needs few checks of bounds.
pub(super) type Window = [u8; BLOCK_BYTES + STRIP + USUAL_BYTES];

/// How wide the symbols are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    Nibbles = 4,
    Bytes = 8,
}

impl Symbols {
    /// How many there are.
    #[inline(always)]
    pub(super) fn kinds(self) -> usize {
        1 << self as usize
    }

    #[inline(always)]
    pub(super) fn in_a_byte(self) -> usize {
        if self == Self::Nibbles { 2 } else { 1 }
    }

    /// Where a frame's directory has this strip.
    #[inline(always)]
    pub(super) fn entry_at(self, strip: usize) -> usize {
        HEAD_BYTES + self.kinds() + ENTRY_BYTES * strip
    }
}

/// A coded block. Other bytes may follow it.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a>(pub(super) &'a [u8]);

#[derive(Clone, Copy)]
struct Strip<'a> {
    /// The low bits of every rank, and then the unary parts.
    code: &'a [u8],
    /// Their places in the frame's ranking, a nibble each, from the lowest.
    favourites: u16,
}

/// The bytes from `at` on, or zeros if there are too few.
#[inline(always)]
fn array_at<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes.get(at..at + N).and_then(|bytes| bytes.try_into().ok()).unwrap_or([0; N])
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(super) fn symbols(self) -> Symbols {
        if self.0.first() == Some(&(Symbols::Nibbles as u8)) { Symbols::Nibbles } else { Symbols::Bytes }
    }

    #[inline(always)]
    fn low_bits(self) -> usize {
        self.0.get(1).map_or(0, |&bits| usize::from(bits % 8))
    }

    #[inline(always)]
    fn strip(self, symbols: Symbols, number: usize) -> Strip<'a> {
        let entry = u32::from_le_bytes(array_at(self.0, symbols.entry_at(number)));
        Strip { code: self.0.get(usize::from(entry as u16)..).unwrap_or_default(), favourites: (entry >> 16) as u16 }
    }

    /// Starts fetching what [`fetch_code`](Self::fetch_code) reads, if these are the frame's `symbols`.
    #[inline(always)]
    pub(super) fn fetch_directory(self, symbols: Symbols, place: usize) {
        prefetch(self.0, 0);
        prefetch(self.0, symbols.entry_at(place / STRIP));
    }

    /// Starts fetching the rest of what [`symbol`](Self::symbol) reads.
    #[inline(always)]
    pub(super) fn fetch_code(self, symbols: Symbols, place: usize) {
        let code = self.strip(symbols, place / STRIP).code;
        let unary = self.low_bits() * STRIP / 8;
        if unary > 0 {
            prefetch(code, self.low_bits() * (place % STRIP) / 8);
        }
        prefetch(code, unary);
        prefetch(code, unary + USUAL_BYTES);
    }

    /// Starts fetching the same without the directory, by a guess: a frame's strips are about equally long. That spares a lone read one
    /// of its two waits. `len` is the frame's, whose block is a whole one.
    #[inline(always)]
    pub(super) fn fetch_likely_code(self, symbols: Symbols, place: usize, len: usize) {
        /// From the guess. These cover nine in ten strips of a cube's table.
        const LINES: [isize; 6] = [0, 1, -1, 2, -2, 3];
        let strips = BLOCK_BYTES * symbols.in_a_byte() / STRIP;
        let first = symbols.entry_at(strips);
        let guess = first + len.saturating_sub(first) * (place / STRIP) / strips;
        for line in LINES {
            prefetch(self.0, guess.wrapping_add_signed(CACHE_LINE_BYTES as isize * line));
        }
    }

    /// The one at this place in the block. `symbols` are the frame's own.
    #[inline(always)]
    pub(super) fn symbol(self, symbols: Symbols, place: usize) -> u8 {
        let mut cursor = self.first_bit(symbols, place);
        let mut high = 0;
        while cursor.is_one() && high < u8::MAX {
            cursor.advance();
            high += 1;
        }
        self.with_high_part(symbols, place, high)
    }

    #[inline(always)]
    fn first_bit(self, symbols: Symbols, place: usize) -> Cursor<'a> {
        Cursor {
            bits: self.strip(symbols, place / STRIP).unary_parts(self.low_bits()),
            place: (place % STRIP) as u32,
            ones_before_page: 0,
        }
    }

    /// The symbol at this place, whose rank has this unary part.
    #[inline(always)]
    fn with_high_part(self, symbols: Symbols, place: usize, high: u8) -> u8 {
        let strip = self.strip(symbols, place / STRIP);
        self.of_rank(strip, strip.rank(self.low_bits(), place % STRIP, high))
    }

    #[inline(always)]
    fn of_rank(self, strip: Strip, rank: u8) -> u8 {
        let place = place_in_ranking(strip.favourites, rank.into()) as u8;
        self.0.get(HEAD_BYTES + usize::from(place)).copied().unwrap_or_default()
    }

    /// Fills `out` with the block's bytes from `offset` on.
    #[inline(always)]
    pub(super) fn decode(self, mut offset: usize, mut out: &mut [u8]) {
        let symbols = self.symbols();
        let strip_bytes = STRIP / symbols.in_a_byte();
        let mut unary = Vec::new();
        while !out.is_empty() {
            let mut bytes = self.strip_symbols(self.strip(symbols, offset / strip_bytes), &mut unary);
            if symbols == Symbols::Nibbles {
                let nibbles = bytes;
                for (byte, [low, high]) in bytes.iter_mut().zip(nibbles.as_chunks().0) {
                    *byte = low & 15 | high << 4;
                }
            }
            let wanted = &bytes[offset % strip_bytes..strip_bytes];
            let (part, rest) = out.split_at_mut(wanted.len().min(out.len()));
            part.copy_from_slice(&wanted[..part.len()]);
            offset += part.len();
            out = rest;
        }
    }

    /// `unary` is working space.
    #[inline(always)]
    fn strip_symbols(self, strip: Strip, unary: &mut Vec<u8>) -> [u8; STRIP] {
        let low_bits = self.low_bits();
        read_unary(strip.unary_parts(low_bits), unary);
        let mut by_rank: [u8; STRIP] = array_at(self.0, HEAD_BYTES);
        for (rank, symbol) in (0..).zip(&mut by_rank[..CANDIDATES]) {
            *symbol = self.of_rank(strip, rank);
        }
        let mut symbols = [0; STRIP];
        for (place, (symbol, &high)) in symbols.iter_mut().zip(&*unary).enumerate() {
            *symbol = by_rank[usize::from(strip.rank(low_bits, place, high))];
        }
        symbols
    }
}

impl<'a> Strip<'a> {
    #[inline(always)]
    fn unary_parts(self, low_bits: usize) -> &'a [u8] {
        self.code.get(low_bits * STRIP / 8..).unwrap_or_default()
    }

    /// The one at this place, which has this unary part.
    #[inline(always)]
    fn rank(self, low_bits: usize, place: usize, high: u8) -> u8 {
        if low_bits == 0 {
            return high;
        }
        let first = low_bits * place;
        let low = (u16::from_le_bytes(array_at(self.code, first / 8)) >> (first % 8)) as u8;
        high << low_bits | low & ((1 << low_bits) - 1)
    }
}

/// The favourites come first, and then the others in the frame's order.
#[inline(always)]
pub(super) fn place_in_ranking(favourites: u16, rank: usize) -> usize {
    let favourite = |rank: usize| usize::from(favourites >> (4 * rank) & 15);
    if rank < FAVOURITES {
        return favourite(rank);
    }
    let taken = (0..FAVOURITES).fold(0u32, |taken, rank| taken | 1 << favourite(rank));
    let among_others = rank - FAVOURITES;
    // Each round passes at least one more favourite, until it has passed all that come before.
    let passing = |place: usize, _| among_others + (taken & ((2 << place.min(CANDIDATES)) - 1)).count_ones() as usize;
    (0..FAVOURITES).fold(among_others, passing)
}

/// One of a strip's unary bits, on the way through a number.
#[derive(Clone, Copy, Default)]
struct Cursor<'a> {
    bits: &'a [u8],
    place: u32,
    /// The ones in the *pages* of 256 bits that come before that of `place`.
    ones_before_page: u32,
}

impl Cursor<'_> {
    #[inline(always)]
    fn is_one(&self) -> bool {
        self.bits.get(self.place as usize / 8).is_some_and(|byte| byte >> (self.place % 8) & 1 == 1)
    }

    /// From a one to the number's next bit, which is on the same page or the next.
    #[inline(always)]
    fn advance(&mut self) {
        const WORDS: usize = STRIP / WORD_BITS;
        let place = self.place as usize;
        let page: [u8; STRIP / 8] = array_at(self.bits, place / STRIP * (STRIP / 8));
        let words: [u64; WORDS] = std::array::from_fn(|word| u64::from_le_bytes(page.as_chunks().0[word]));
        let mut ones_before = [self.ones_before_page; WORDS + 1];
        for word in 0..WORDS {
            ones_before[word + 1] = ones_before[word] + words[word].count_ones();
        }
        let word = place / WORD_BITS % WORDS;
        self.place = STRIP as u32 + ones_before[word] + (words[word] & ((1 << (place % WORD_BITS)) - 1)).count_ones();
        let turns_page = self.place as usize / STRIP > place / STRIP;
        self.ones_before_page = select_unpredictable(turns_page, ones_before[WORDS], self.ones_before_page);
    }
}

/// One of many symbols that are read together.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub(super) window: &'a Window,
    pub(super) place: u32,
}

impl<'a> Read<'a> {
    /// The compiler sees that this place needs no check.
    #[inline(always)]
    pub(super) fn in_frame(self) -> (Frame<'a>, usize) {
        (Frame(self.window), self.place as usize % (2 * BLOCK_BYTES))
    }
}

/// [`Frame::symbol`] for up to `N` reads, which is at most 256. They take each step together, so that none waits for the one before, and no
/// branch depends on their bits.
#[inline(always)]
pub(super) fn read_together<const N: usize>(symbols: Symbols, reads: &[Read], out: &mut [u8]) {
    let mut cursors = [Cursor::default(); N];
    let mut highs = [0; N];
    // Those whose numbers go on.
    let mut unfinished = [0u8; N];
    let mut count = 0;
    for (number, (cursor, read)) in cursors.iter_mut().zip(reads).enumerate() {
        let (frame, place) = read.in_frame();
        *cursor = frame.first_bit(symbols, place);
        unfinished[count % N] = number as u8;
        count += usize::from(cursor.is_one());
    }
    for high in 1..=u8::MAX {
        for turn in 0..std::mem::take(&mut count) {
            let number = unfinished[turn % N];
            let cursor = &mut cursors[usize::from(number) % N];
            highs[usize::from(number) % N] = high;
            cursor.advance();
            unfinished[count % N] = number;
            count += usize::from(cursor.is_one());
        }
        if count == 0 {
            break;
        }
    }
    for ((symbol, read), high) in out.iter_mut().zip(reads).zip(highs) {
        let (frame, place) = read.in_frame();
        *symbol = frame.with_high_part(symbols, place, high);
    }
}

/// Starts `numbers` with all those of a strip.
#[inline(always)]
fn read_unary(bits: &[u8], numbers: &mut Vec<u8>) {
    /// No number has more bits.
    const LONGEST: usize = 1 << 8;
    numbers.clear();
    let mut len = STRIP;
    while numbers.len() < len.min(LONGEST * STRIP) {
        let wanted = (len - numbers.len()).min(WORD_BITS / 2);
        let word = u64::from_le_bytes(array_at(bits, numbers.len() / 8)) >> (numbers.len() % 8) & ((1 << wanted) - 1);
        let end = numbers.len() + wanted;
        numbers.extend(std::array::from_fn::<_, { WORD_BITS / 2 }, _>(|bit| (word as u32 >> bit) as u8 & 1));
        numbers.truncate(end);
        len += word.count_ones() as usize;
    }
    numbers.resize(len + 1, 0);
    // From the end, each one takes the number that goes on from it.
    let mut next = len;
    for place in (0..len).rev() {
        let bit = numbers[place];
        next -= usize::from(bit);
        numbers[place] = bit * numbers[next].wrapping_add(1);
    }
}
