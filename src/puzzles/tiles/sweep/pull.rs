//! Gathers the states of one line from its neighbours, 24 at a time or more.

use crate::tiles::index::orders::{CHANGES, Hop, LINE_LABELS, Orders, WORD_BYTES};

/// Powers of two above the words and the bytes of any line, so that an index needs a mask and no check.
const MOST_WORDS: usize = 1 << 11;
const MOST_BYTES: usize = 1 << 13;
const VECTOR_BYTES: usize = 32;

/// A line, with room for a word's fourth byte and for whole vectors.
type Line = [u8; MOST_BYTES + VECTOR_BYTES];

/// `word` pulls from the one that starts at `source_byte`.
#[derive(Clone, Copy)]
struct WordPull {
    word: u16,
    source_byte: u16,
}

/// What one hop does to a line: its words, by the change among their bits.
type HopPulls = [Vec<WordPull>; CHANGES];

/// The moves within a line, written out.
pub(super) struct Pulls {
    line_bytes: usize,
    hops: Vec<HopPulls>,
    /// For each change and each byte of the source's word, the bits that each value of that byte gives.
    changes: Box<[[[u32; 256]; WORD_BYTES]; CHANGES]>,
}

impl Pulls {
    pub(super) fn new(orders: &Orders) -> Self {
        let of_hop = |number: usize| {
            let hop = Hop { from: (number / LINE_LABELS) as u8, to: (number % LINE_LABELS) as u8 };
            let mut pulls = HopPulls::default();
            for (link, word) in orders.links(hop).iter().zip(0..) {
                pulls[usize::from(link.change)].push(WordPull { word, source_byte: link.word * WORD_BYTES as u16 });
            }
            pulls
        };
        let mut changes = Box::new([[[0; 256]; WORD_BYTES]; CHANGES]);
        for (bytes, sources) in changes.iter_mut().zip(&orders.changes) {
            for (bit, &source) in sources[..orders.bits].iter().enumerate() {
                for (value, bits) in (0u32..).zip(&mut bytes[usize::from(source / 8)]) {
                    *bits |= (value >> (source % 8) & 1) << bit;
                }
            }
        }
        Self {
            line_bytes: orders.words * WORD_BYTES,
            hops: (0..LINE_LABELS * LINE_LABELS).map(of_hop).collect(),
            changes,
        }
    }

    /// Adds to `words` each state that the hop takes to one of `source`. Their fourth bytes mean nothing.
    #[inline(always)]
    fn add(&self, words: &mut [u32; MOST_WORDS], source: &Line, hop: Hop) {
        let [plain, changed @ ..] = &self.hops[hop.number(LINE_LABELS)];
        let source_of = |pull: &WordPull| usize::from(pull.source_byte) % MOST_BYTES;
        for pull in plain {
            let bytes = source[source_of(pull)..].first_chunk().expect("a line has room for a fourth byte");
            words[usize::from(pull.word) % MOST_WORDS] |= u32::from_le_bytes(*bytes);
        }
        for (pulls, [low, middle, high]) in changed.iter().zip(&self.changes[1..]) {
            for pull in pulls {
                let byte = |place: usize| usize::from(source[source_of(pull) + place]);
                words[usize::from(pull.word) % MOST_WORDS] |= low[byte(0)] | middle[byte(1)] | high[byte(2)];
            }
        }
    }

    /// Moves the words into a line, and leaves them empty.
    #[inline(always)]
    fn pack(&self, words: &mut [u32; MOST_WORDS], line: &mut Line) {
        let words = &mut words[..self.line_bytes / WORD_BYTES];
        for (place, word) in words.iter().enumerate() {
            // The next word overwrites the fourth byte.
            line[place * WORD_BYTES % MOST_BYTES..][..4].copy_from_slice(&word.to_le_bytes());
        }
        words.fill(0);
    }
}

/// Applies `edit` to each byte and that of the source. It may do so twice, so the second time must change nothing.
#[inline(always)]
pub(super) fn merge(bytes: &mut [u8], source: &[u8], edit: impl Fn(u8, u8) -> u8) {
    #[inline(always)]
    fn of_vector(bytes: &mut [u8; VECTOR_BYTES], source: &[u8; VECTOR_BYTES], edit: impl Fn(u8, u8) -> u8) {
        // Through copies, which the compiler knows do not overlap.
        let mut own = *bytes;
        let source = *source;
        for place in 0..VECTOR_BYTES {
            own[place] = edit(own[place], source[place]);
        }
        *bytes = own;
    }
    let bytes = &mut bytes[..source.len()];
    for (bytes, source) in bytes.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        of_vector(bytes, source, &edit);
    }
    match (bytes.last_chunk_mut(), source.last_chunk()) {
        (Some(bytes), Some(source)) => of_vector(bytes, source, &edit),
        _ => bytes.iter_mut().zip(source).for_each(|(byte, &source)| *byte = edit(*byte, source)),
    }
}

/// One thread's working space: all that the line in hand has pulled.
pub(super) struct Union {
    /// What has come in its own order.
    line: Line,
    /// What has come by a hop, if anything has.
    words: [u32; MOST_WORDS],
    has_words: bool,
    /// The same for the hops of a move but the first.
    partial_words: [u32; MOST_WORDS],
    source: Line,
}

impl Union {
    pub(super) fn new() -> Box<Self> {
        let line = [0; MOST_BYTES + VECTOR_BYTES];
        Box::new(Self { line, words: [0; MOST_WORDS], has_words: false, partial_words: [0; MOST_WORDS], source: line })
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, pulls: &Pulls) {
        self.line[..pulls.line_bytes].fill(0);
    }

    pub(super) fn add_state(&mut self, bit: usize) {
        self.line[bit / 8] |= 1 << (bit % 8);
    }

    /// Adds the states that these hops, in turn, take into `source`.
    #[inline(always)]
    pub(super) fn pull(&mut self, pulls: &Pulls, source: &[u8], hops: &[Hop]) {
        let Some((&first, later)) = hops.split_first() else {
            return merge(&mut self.line, source, |own, new| own | new);
        };
        self.source[..source.len()].copy_from_slice(source);
        for &hop in later.iter().rev() {
            pulls.add(&mut self.partial_words, &self.source, hop);
            pulls.pack(&mut self.partial_words, &mut self.source);
        }
        pulls.add(&mut self.words, &self.source, first);
        self.has_words = true;
    }

    /// The states that have not been `seen`, and their number.
    #[inline(always)]
    pub(super) fn fresh(&mut self, pulls: &Pulls, seen: &[u8]) -> (&[u8], u32) {
        if std::mem::take(&mut self.has_words) {
            pulls.pack(&mut self.words, &mut self.source);
            merge(&mut self.line, &self.source[..seen.len()], |own, new| own | new);
        }
        merge(&mut self.line, seen, |own, seen| own & !seen);
        let words = self.line[..seen.len().next_multiple_of(8)].as_chunks().0;
        (&self.line[..seen.len()], words.iter().map(|&word| u64::from_ne_bytes(word).count_ones()).sum())
    }
}
