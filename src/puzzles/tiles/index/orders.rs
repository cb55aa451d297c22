//! The order in which a table's tiles are met, row by row.
//!
//! Its rank has a digit for each label: the label's place among itself and all later ones. The first label has the highest digit.
//! The digits are taken in three parts, from the lowest:
//!
//! | Part | Labels | Picks |
//! |---|---|---|
//! | `bit` | The last 4 | One of the 24 bits of a *word* |
//! | `word` | Up to 4 more | A word of a *line* |
//! | `line` | Any others | A line |

use crate::tiles::grid::MAX_CELLS;

pub(crate) const WORD_BITS: usize = 24;
pub(crate) const WORD_BYTES: usize = WORD_BITS / 8;
const WORD_LABELS: usize = 4;
pub(crate) const LINE_LABELS: usize = 8;
/// One for each hop among the labels of a word.
pub(crate) const CHANGES: usize = WORD_LABELS * WORD_LABELS;

/// What a move does to the order: the tile at one place goes to another, past those between. A sideways move passes none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Hop {
    const NONE: Self = Self { from: 0, to: 0 };

    /// Those among so many `places` that pass fewer than `width` tiles.
    fn all(places: usize, width: usize) -> impl Iterator<Item = Self> {
        let hops = (0..places as u8).flat_map(move |from| (0..places as u8).map(move |to| Self { from, to }));
        hops.filter(move |hop| usize::from(hop.from.abs_diff(hop.to)) < width)
    }

    /// Its number among the hops of so many places.
    #[inline(always)]
    pub(crate) fn number(self, places: usize) -> usize {
        usize::from(self.from) * places + usize::from(self.to)
    }

    /// The new place of the tile at `place`, and the hop among the other tiles.
    fn split(self, place: u8) -> (u8, Self) {
        if place == self.from {
            return (self.to, Self::NONE);
        }
        let without_mover = place - u8::from(place > self.from);
        let moved = without_mover + u8::from(without_mover >= self.to);
        (moved, Self { from: self.from - u8::from(place < self.from), to: self.to - u8::from(moved < self.to) })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) line: u32,
    pub(crate) word: u16,
    pub(crate) bit: u8,
}

impl Order {
    #[cfg(feature = "build")]
    pub(crate) fn rank_in_line(self) -> u16 {
        self.word * WORD_BITS as u16 + u16::from(self.bit)
    }
}

/// The digits of the first `labels` among so many `places`.
#[derive(Clone, Copy)]
struct Digits {
    places: usize,
    labels: usize,
}

impl Digits {
    fn radices(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        (0..self.labels).map(move |label| (self.places - label) as u32)
    }

    fn count(self) -> usize {
        self.radices().product::<u32>() as usize
    }

    /// Takes its digits from the iterator.
    #[inline]
    fn join(self, digits: &mut impl Iterator<Item = u32>) -> u32 {
        self.radices().zip(digits).fold(0, |rank, (radix, digit)| rank * radix + digit)
    }

    fn split(self, mut rank: u32, digits: &mut [u8]) {
        for (digit, radix) in digits[..self.labels].iter_mut().zip(self.radices()).rev() {
            *digit = (rank % radix) as u8;
            rank /= radix;
        }
    }

    /// The rank after a hop, and that hop among the later labels.
    fn hopped(self, rank: u32, mut hop: Hop) -> (u32, Hop) {
        let mut digits = [0; MAX_CELLS];
        self.split(rank, &mut digits);
        for digit in &mut digits[..self.labels] {
            (*digit, hop) = hop.split(*digit);
        }
        (self.join(&mut digits.into_iter().map(u32::from)), if hop.from == hop.to { Hop::NONE } else { hop })
    }
}

#[cfg(feature = "build")]
pub(crate) type RanksAfter = [u16; LINE_LABELS * LINE_LABELS];

/// Where a hop takes one word, and the number of the change among its bits. That is 0 if they stay.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub(crate) word: u16,
    pub(crate) change: u8,
}

pub(crate) struct Orders {
    /// Those of the line, the word and the bit.
    parts: [Digits; 3],
    pub(crate) lines: usize,
    pub(crate) words: usize,
    /// How many bits of a word are orders. With under four tiles that is not all.
    pub(crate) bits: usize,
    /// For each hop within a line, one for each word.
    links: Vec<Link>,
    /// For each change, where each bit goes.
    pub(crate) changes: [[u8; 32]; CHANGES],
}

impl Orders {
    /// Those of so many tiles on a board of this width, where a move passes fewer than that.
    pub(super) fn new(tiles: usize, width: usize) -> Self {
        let in_line = tiles.min(LINE_LABELS);
        let in_word = tiles.min(WORD_LABELS);
        let parts = [(tiles, in_line), (in_line, in_word), (in_word, 0)]
            .map(|(places, later)| Digits { places, labels: places - later });
        let [lines, words, bits] = parts.map(Digits::count);

        let mut links = vec![Link::default(); LINE_LABELS * LINE_LABELS * words];
        for hop in Hop::all(in_line, width) {
            for (link, word) in links[hop.number(LINE_LABELS) * words..][..words].iter_mut().zip(0..) {
                let (word, within) = if hop.from == hop.to { (word, Hop::NONE) } else { parts[1].hopped(word, hop) };
                *link = Link { word: word as u16, change: within.number(WORD_LABELS) as u8 };
            }
        }
        let mut changes = [[0; 32]; CHANGES];
        for hop in Hop::all(in_word, WORD_LABELS) {
            for (moved, bit) in changes[hop.number(WORD_LABELS)][..bits].iter_mut().zip(0..) {
                *moved = parts[2].hopped(bit, hop).0 as u8;
            }
        }
        Self { parts, lines, words, bits, links, changes }
    }

    /// The order of the labels that are in these cells.
    #[inline]
    pub(super) fn of_cells(&self, mut set: u64, cells: impl Iterator<Item = usize>) -> Order {
        let mut digits = cells.map(|cell| {
            set ^= 1 << cell;
            (set & ((1 << cell) - 1)).count_ones()
        });
        let [line, word, bit] = self.parts.map(|part| part.join(&mut digits));
        Order { line, word: word as u16, bit: bit as u8 }
    }

    /// The digit of each label.
    pub(super) fn digits(&self, order: Order) -> [u8; MAX_CELLS] {
        let mut digits = [0; MAX_CELLS];
        let mut first = 0;
        for (part, rank) in self.parts.iter().zip([order.line, order.word.into(), order.bit.into()]) {
            part.split(rank, &mut digits[first..]);
            first += part.labels;
        }
        digits
    }

    /// The line after a hop, and the hop within that.
    #[inline(always)]
    pub(crate) fn line_after(&self, line: u32, hop: Hop) -> (u32, Hop) {
        match self.lines {
            1 => (line, hop),
            _ if hop.from == hop.to => (line, Hop::NONE),
            _ => self.parts[0].hopped(line, hop),
        }
    }

    /// One for each word, for a hop within a line.
    pub(crate) fn links(&self, hop: Hop) -> &[Link] {
        &self.links[hop.number(LINE_LABELS) * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn after(&self, order: Order, hop: Hop) -> Order {
        let (line, hop) = self.line_after(order.line, hop);
        let Link { word, change } = self.links[hop.number(LINE_LABELS) * self.words + usize::from(order.word)];
        Order { line, word, bit: self.changes[usize::from(change) % CHANGES][usize::from(order.bit) % 32] }
    }

    /// Fills in, for each [rank](Order::rank_in_line) and each hop by its number, the rank after that. It is quicker to read than
    /// [`after`](Self::after), and larger. A hop that passes `width` tiles or more is left out.
    #[cfg(feature = "build")]
    pub(crate) fn write_hops(&self, width: usize, ranks: &mut [RanksAfter]) {
        let hops: Vec<Hop> = Hop::all(self.parts[1].places, width).collect();
        for (own_word, ranks) in ranks.chunks_mut(WORD_BITS).enumerate() {
            for &hop in &hops {
                let Link { word, change } = self.links(hop)[own_word];
                for (after, &bit) in ranks.iter_mut().zip(&self.changes[usize::from(change)]) {
                    after[hop.number(LINE_LABELS)] = Order { line: 0, word, bit }.rank_in_line();
                }
            }
        }
    }
}
