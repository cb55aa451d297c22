//! Ranking of arrangements: sequences in which label `l` occurs `counts[l]` times.
//!
//! Permutations (every count 1) and combinations (two labels) are special cases. An arrangement's
//! rank is its place, from 0, in lexicographic order.

/// How many arrangements there are, or `u64::MAX` if there are more.
pub(crate) fn count(counts: &[u8]) -> u64 {
    let mut total = 1u64;
    let mut placed = 0;
    for &count in counts {
        // Multiplies by the binomial coefficient of this label's places among all so far, a factor at a time. Each
        // partial product is a multiple of a smaller such coefficient, so each division is exact.
        let larger = placed.max(u64::from(count));
        placed += u64::from(count);
        for (divisor, factor) in (1..).zip(larger + 1..=placed) {
            let Some(product) = total.checked_mul(factor) else { return u64::MAX };
            total = product / divisor;
        }
    }
    total
}

/// Ranks and unranks the arrangements of some labels, with one table read a place.
#[derive(Clone)]
pub(crate) struct Arrangements {
    /// For each label, how much taking it lowers the *number* of the labels that are left. That number has a digit
    /// for each label's count, and is multiplied by the number of labels so that it indexes `skipped`.
    strides: Vec<usize>,
    /// At such a number plus a label: how many arrangements of what is left start with a smaller label.
    skipped: Vec<u64>,
    count: u64,
}

impl Arrangements {
    /// In `skipped`, for a label that has run out.
    const NONE_LEFT: u64 = u64::MAX;
    /// Enough for 15 different labels, whose orders no table could hold.
    const MOST_WORDS: usize = 1 << 19;

    /// Whether [`new`](Self::new) takes these counts.
    pub(crate) fn can_rank(counts: &[u8]) -> bool {
        Self::has_room(counts, counts.len()) && count(counts) < u64::MAX
    }

    /// Whether the table is small enough, for labels that have `variants` in all.
    pub(crate) fn has_room(counts: &[u8], variants: usize) -> bool {
        let words = counts.iter().fold(variants, |words, &count| words.saturating_mul(usize::from(count) + 1));
        (1..=Self::MOST_WORDS).contains(&words)
    }

    pub(crate) fn new(counts: &[u8]) -> Self {
        Self::of_variants(counts, &Vec::from_iter(0..counts.len()), false)
    }

    /// Arrangements in which each item is one of some variants of its label, as a piece has one of some twists. `labels`
    /// has each variant's label, and the other methods take variants in place of labels.
    ///
    /// With `is_last_implied`, it makes no difference to a rank which variant is in the last place.
    pub(crate) fn of_variants(counts: &[u8], labels: &[usize], is_last_implied: bool) -> Self {
        let variants = labels.len();
        let mut label_strides = Vec::new();
        let mut words = variants;
        for &count in counts {
            label_strides.push(words);
            words *= usize::from(count) + 1;
        }
        let strides: Vec<usize> = labels.iter().map(|&label| label_strides[label]).collect();
        let mut skipped = vec![Self::NONE_LEFT; words];
        // For each number so far, how many arrangements its labels have.
        let mut totals = vec![1];
        // The digits of `number`: how many of each label are left.
        let mut left = vec![0; counts.len()];
        for number in (variants..words).step_by(variants) {
            // Counts up by one, with carries.
            let raised = (0..counts.len()).find(|&label| left[label] < counts[label]).unwrap_or_default();
            left[..raised].fill(0);
            left[raised] += 1;
            let is_implied = is_last_implied && number == label_strides[raised];
            let mut total = 0;
            for variant in (0..variants).filter(|&variant| left[labels[variant]] > 0) {
                if is_implied {
                    total = 0;
                }
                skipped[number + variant] = total;
                total += totals[(number - strides[variant]) / variants];
            }
            totals.push(total);
        }
        Self { strides, skipped, count: totals[totals.len() - 1] }
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// `None` if some label occurs too often.
    #[inline(always)]
    pub(crate) fn rank(&self, labels: impl IntoIterator<Item = u8>) -> Option<u64> {
        let mut left = self.all_left();
        let mut rank = 0;
        for label in labels {
            rank += self.take(&mut left, label)?;
        }
        Some(rank)
    }

    /// The number of the labels that are left before the first place.
    #[inline(always)]
    pub(crate) fn all_left(&self) -> usize {
        self.skipped.len() - self.strides.len()
    }

    /// Takes `label` from those that are `left` for the next place, and gives that place's share of the rank.
    #[inline(always)]
    pub(crate) fn take(&self, left: &mut usize, label: u8) -> Option<u64> {
        let stride = *self.strides.get(usize::from(label))?;
        let skipped = self.skipped[*left + usize::from(label)];
        if skipped == Self::NONE_LEFT {
            return None;
        }
        *left -= stride;
        Some(skipped)
    }

    /// For each label, how much [taking](Self::take) it lowers the number of those that are left.
    pub(crate) fn strides(&self) -> &[usize] {
        &self.strides
    }

    /// The arrangement of this rank, which is below the count.
    pub(crate) fn unrank(&self, mut rank: u64) -> impl Iterator<Item = u8> {
        let mut left = self.all_left();
        std::iter::from_fn(move || {
            let label = self.skipped[left..][..self.strides.len()].iter().rposition(|&skipped| skipped <= rank)?;
            rank -= self.skipped[left + label];
            left -= self.strides[label];
            Some(label as u8)
        })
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

/// The number that has a digit in base 3 in each byte, from the lowest up.
#[inline(always)]
pub(crate) fn of_ternary_bytes(digits: u64) -> u32 {
    let pairs = (digits + (digits >> 8) * 3) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs + (pairs >> 16) * 9) & 0x0000_ffff_0000_ffff;
    (fours + (fours >> 32) * 81) as u32
}

/// The key of a head or a tail has 12 bits.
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

    /// For one of [octal digits](Self::of_octal_digits), with a label in each byte from the lowest up.
    #[inline(always)]
    pub(crate) fn rank_of_bytes(&self, labels: u64) -> u32 {
        let pairs = (labels | labels >> 5) & 0x003f_003f_003f_003f;
        let fours = pairs | pairs >> 10;
        self.rank(fours as usize, (fours >> 32) as usize)
    }

    /// Bits of a key above the twelfth are ignored.
    #[inline(always)]
    pub(crate) fn rank(&self, head: usize, tail: usize) -> u32 {
        self.heads[head % KEYS] + self.tails[tail % KEYS]
    }
}

/// Fills one table of a [`SplitRank`], by trying every head or every tail.
struct Filler<'a> {
    counts: &'a [u8],
    /// How often each label occurs in the head or tail so far.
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
            // The arrangements that go on with this label.
            let with_label = total * u32::from(self.counts[label] - self.used[label]) / left;
            if with_label > 0 {
                self.used[label] += 1;
                let key = key | (self.key_bits)(places.start, label);
                self.heads(places.start + 1..places.end, left - 1, with_label, key, rank);
                self.used[label] -= 1;
                rank += with_label;
            }
        }
    }

    /// Extends a tail of `length` labels, which have `total` arrangements, by `missing` more on its left.
    fn tails(&mut self, missing: usize, length: u32, total: u32, key: usize, rank: u32) {
        if missing == 0 {
            self.table[key] = rank;
            return;
        }
        // How many of the tail's labels are below `label`.
        let mut smaller = 0;
        for label in 0..self.counts.len() {
            let used = u32::from(self.used[label]);
            if self.used[label] < self.counts[label] {
                self.used[label] += 1;
                let longer_total = total * (length + 1) / (used + 1);
                // Those of the longer tail's arrangements that start with a smaller label.
                let skipped = total * smaller / (used + 1);
                let key = key | (self.key_bits)(missing - 1, label);
                self.tails(missing - 1, length + 1, longer_total, key, rank + skipped);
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
            let arrangements = Arrangements::new(counts);
            assert_eq!(arrangements.count(), total);
            assert_eq!(arrangements.rank([0; 9]), None);
            let mut previous = vec![];
            for rank in 0..total {
                let labels: Vec<u8> = arrangements.unrank(rank).collect();
                assert_eq!(arrangements.rank(labels.iter().copied()), Some(rank));
                assert!(labels > previous);
                let (head, tail) = labels.split_at(labels.len().min(4));
                assert_eq!(u64::from(split.rank(key(head), key(tail))), rank);
                if counts.iter().all(|&count| count == 1) {
                    assert_eq!(is_odd_rank(rank as u32), is_odd(&labels));
                }
                previous = labels;
            }
        }
        assert_eq!([count(&[4, 16, 4]), count(&[254, 1]), count(&[1; 21])], [51_482_970, 255, u64::MAX]);
    }
}
