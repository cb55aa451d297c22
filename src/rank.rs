//! Ranking of arrangements: sequences in which label `l` occurs `counts[l]` times.
//!
//! Permutations (every count 1) and combinations (two labels) are special cases. An arrangement's
//! rank is its place, from 0, in lexicographic order.

/// How many arrangements there are. The counts must add up to 20 at most.
pub(crate) fn count(counts: &[u8]) -> u64 {
    let (mut total, mut placed) = (1, 0);
    for copy in counts.iter().flat_map(|&count| 1..=u64::from(count)) {
        placed += 1;
        total = total * placed / copy;
    }
    total
}

/// Fills `labels` with the arrangement of this rank.
pub(crate) fn unrank(counts: &[u8], mut rank: u64, labels: &mut [u8]) {
    let mut left = [0; 16];
    left[..counts.len()].copy_from_slice(counts);
    let (mut total, length) = (count(counts), labels.len());
    for (place, slot) in labels.iter_mut().enumerate() {
        for (label, copies) in left.iter_mut().enumerate() {
            let beginning_so = total * u64::from(*copies) / (length - place) as u64;
            if rank < beginning_so {
                (*slot, total) = (label as u8, beginning_so);
                *copies -= 1;
                break;
            }
            rank -= beginning_so;
        }
    }
}

/// Whether the permutation of this rank is odd, whatever its length up to 8.
#[inline]
pub(crate) fn is_odd_rank(rank: u32) -> bool {
    // The digits of the rank in the factorial base count the inversions.
    let digits = rank % 2 + rank / 2 % 3 + rank / 6 % 4 + rank / 24 % 5 + rank / 120 % 6 + rank / 720 % 7;
    (digits + rank / 5040) % 2 == 1
}

/// Whether `labels`, all different, are an odd number of swaps from ascending order.
pub(crate) fn is_odd(labels: &[u8]) -> bool {
    let inversions = |(place, label): (usize, &u8)| labels[..place].iter().filter(|&earlier| earlier > label).count();
    labels.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1
}

const KEYS: usize = 1 << 12;

/// Ranks an arrangement with two table reads.
///
/// The rank is a sum over places. The first places' share depends on the head alone, and the
/// last places' share on the tail alone, because a tail shows which labels were left for it.
#[derive(Clone)]
pub(crate) struct SplitRank {
    heads: Box<[u32; KEYS]>,
    tails: Box<[u32; KEYS]>,
}

/// The bits that a label at a place of a head or tail sets in its 12-bit key.
pub(crate) type KeyBits = fn(place: usize, label: usize) -> usize;

impl SplitRank {
    /// Heads are the first `head_length` labels, or all of a shorter arrangement.
    pub(crate) fn new(counts: &[u8], head_length: usize, key_bits: KeyBits) -> Self {
        let length = counts.iter().map(|&count| usize::from(count)).sum();
        let head_length = head_length.min(length);
        let mut filler = Filler { counts, used: [0; 16], key_bits, table: Box::new([0; KEYS]) };
        filler.heads(0..head_length, length as u32, count(counts) as u32, 0, 0);
        let heads = std::mem::replace(&mut filler.table, Box::new([0; KEYS]));
        filler.tails(length - head_length, 0, 1, 0, 0);
        Self { heads, tails: filler.table }
    }

    /// For up to eight labels below 8: the keys are the first four and the rest, as octal digits
    /// from the lowest up.
    pub(crate) fn of_octal_digits(counts: &[u8]) -> Self {
        Self::new(counts, 4, |place, label| label << (3 * place))
    }

    /// Bits of a key above the twelfth are ignored.
    #[inline(always)]
    pub(crate) fn rank(&self, head: usize, tail: usize) -> u32 {
        self.heads[head % KEYS] + self.tails[tail % KEYS]
    }
}

struct Filler<'a> {
    counts: &'a [u8],
    used: [u8; 16],
    key_bits: KeyBits,
    table: Box<[u32; KEYS]>,
}

impl Filler<'_> {
    /// Extends a head to the right; `total` arrangements of the `left` unused labels can follow it.
    fn heads(&mut self, places: std::ops::Range<usize>, left: u32, total: u32, key: usize, mut rank: u32) {
        if places.is_empty() {
            self.table[key] = rank;
            return;
        }
        for label in 0..self.counts.len() {
            let beginning_so = total * u32::from(self.counts[label] - self.used[label]) / left;
            if beginning_so > 0 {
                self.used[label] += 1;
                let key = key | (self.key_bits)(places.start, label);
                self.heads(places.start + 1..places.end, left - 1, beginning_so, key, rank);
                self.used[label] -= 1;
                rank += beginning_so;
            }
        }
    }

    /// Extends a tail of `length` labels, which have `total` arrangements, to the left.
    fn tails(&mut self, missing: usize, length: u32, total: u32, key: usize, rank: u32) {
        if missing == 0 {
            self.table[key] = rank;
            return;
        }
        let mut smaller = 0;
        for label in 0..self.counts.len() {
            let used = u32::from(self.used[label]);
            if self.used[label] < self.counts[label] {
                self.used[label] += 1;
                let (longer, skipped) = (total * (length + 1) / (used + 1), total * smaller / (used + 1));
                self.tails(missing - 1, length + 1, longer, key | (self.key_bits)(missing - 1, label), rank + skipped);
                self.used[label] -= 1;
            }
            smaller += used;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_lexicographic_order() {
        let key = |labels: &[u8]| labels.iter().enumerate().map(|(i, &l)| usize::from(l) << (3 * i)).sum();
        for (counts, total) in [(&[1; 8][..], 40320), (&[4, 4], 70), (&[2, 1, 3], 60), (&[1, 1, 1], 6), (&[5], 1)] {
            assert_eq!(count(counts), total);
            let split = SplitRank::of_octal_digits(counts);
            let mut previous = vec![];
            for rank in 0..total {
                let mut labels = vec![0; counts.iter().sum::<u8>().into()];
                unrank(counts, rank, &mut labels);
                assert!(labels > previous);
                let (head, tail) = labels.split_at(labels.len().min(4));
                assert_eq!(u64::from(split.rank(key(head), key(tail))), rank);
                if counts.iter().all(|&count| count == 1) {
                    assert_eq!(is_odd_rank(rank as u32), is_odd(&labels));
                }
                previous = labels;
            }
        }
    }
}
