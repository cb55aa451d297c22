//! The raw values of one fiber, and what a change makes of them.

use super::motion::Change;
use crate::{
    orbit::{
        index::{
            view::{Part, Tag, View},
            whole::WholeRanks,
        },
        symmetry::{signed, twist_sum},
    },
    rank::Arrangements,
};

/// A value has 16 bits, so at most as many digits. One more twist may follow from their sum.
const MOST_TWISTS: usize = u16::BITS as usize + 1;

/// The values of one fiber, of which there are at most 65,535.
pub(super) enum Values {
    Orders {
        ranks: Arrangements,
        /// The labels of every order, one after another.
        labels: Vec<u8>,
        /// The labels in one order.
        size: usize,
    },
    Twists {
        radix: u8,
        /// How many twists are digits of the value, the first lowest.
        indexed: usize,
        /// What all of them add up to, where the last is not indexed.
        sum: Option<u8>,
    },
    Whole {
        ranks: WholeRanks,
        /// The numbers of the tags of every value, one value after another.
        numbers: Vec<u8>,
        /// As [`WholeRanks::twisted`].
        twisted: Vec<Vec<u8>>,
    },
}

impl Values {
    pub(super) fn new(view: &View, part: Part) -> Self {
        let size = view.size(part);
        match part {
            Part::Order(group) => {
                let ranks = Arrangements::new(&view.label_counts(group));
                let labels = (0..ranks.count()).flat_map(|rank| ranks.unrank(rank)).collect();
                Self::Orders { ranks, labels, size }
            }
            Part::Twists(_) => {
                let indexed = view.twist_digits(part);
                let sum = if indexed < size { view.twist_sum } else { None };
                Self::Twists { radix: view.group(part).twists, indexed, sum }
            }
            Part::Whole => {
                let ranks = WholeRanks::new(view);
                let mut tags = vec![Tag::default(); size];
                let mut numbers = Vec::new();
                for rank in 0..ranks.arrangements.count() {
                    ranks.unrank(rank, &mut tags);
                    numbers.extend(tags.iter().filter_map(|tag| ranks.number(tag)));
                }
                Self::Whole { twisted: ranks.twisted(view), ranks, numbers }
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Orders { ranks, .. } => ranks.count() as usize,
            Self::Twists { radix, indexed, .. } => usize::from(*radix).pow(*indexed as u32),
            Self::Whole { ranks, .. } => ranks.arrangements.count() as usize,
        }
    }

    /// The value in the solved state.
    pub(super) fn solved(&self, view: &View, part: Part) -> u16 {
        let own = view.pieces.iter().zip(&view.slot_twists).filter(|(piece, _)| part.covers(piece.group));
        let tags = own.map(|(&piece, &slot_twist)| {
            let group = view.groups[usize::from(piece.group)];
            Tag { twist: twist_sum([piece.twist, slot_twist], group.modulus()) / group.step, ..piece }
        });
        match *self {
            Self::Orders { ref ranks, .. } => ranks.rank(tags.map(|tag| tag.label)).unwrap_or_default() as u16,
            Self::Twists { radix, indexed, .. } => {
                let digits = (0..indexed as u32).zip(tags);
                digits.map(|(place, tag)| u16::from(tag.twist) * u16::from(radix).pow(place)).sum()
            }
            Self::Whole { ref ranks, .. } => ranks.rank(&Vec::from_iter(tags)).unwrap_or_default() as u16,
        }
    }

    /// What a change makes of one value. `into` are the values of the fiber that it leads to.
    #[inline]
    pub(super) fn changed(&self, change: &Change, into: &Self, mut value: u16) -> u16 {
        let sources = change.digits.0.iter().map(|digit| usize::from(digit.source));
        match (self, into) {
            (Self::Orders { labels, size, .. }, Self::Orders { ranks, .. }) => {
                let labels = &labels[usize::from(value) * size..][..*size];
                let moved = sources.map(|source| labels[source]);
                let rank = match &change.labels {
                    Some(images) => ranks.rank(moved.map(|label| images[usize::from(label)])),
                    None => ranks.rank(moved),
                };
                rank.unwrap_or_default() as u16
            }
            (&Self::Twists { radix, indexed, sum }, _) => {
                let mut twists = [0; MOST_TWISTS];
                for twist in &mut twists[..indexed] {
                    *twist = (value % u16::from(radix)) as u8;
                    value /= u16::from(radix);
                }
                // The twist that is not indexed makes up the sum.
                twists[indexed] = sum.unwrap_or(0) + signed(twist_sum(twists, radix), true, radix);
                let gained = change.digits.0[..indexed].iter().rev().map(|digit| {
                    twist_sum([signed(twists[usize::from(digit.source)], change.mirrored, radix), digit.twist], radix)
                });
                gained.fold(0, |value, twist| value * u16::from(radix) + u16::from(twist))
            }
            (Self::Whole { ranks, numbers, twisted }, _) => {
                let size = change.digits.0.len();
                let numbers = &numbers[usize::from(value) * size..][..size];
                let moved = change.digits.0.iter().map(|arrival| {
                    twisted[usize::from(numbers[usize::from(arrival.source)])][usize::from(arrival.twist)]
                });
                ranks.arrangements.rank(moved).unwrap_or_default() as u16
            }
            _ => unreachable!("an order changes into an order"),
        }
    }

    /// [`changed`](Self::changed) for every value.
    pub(super) fn tabulate(&self, change: &Change, into: &Self) -> Vec<u16> {
        let &Self::Twists { radix, indexed, sum } = self else {
            return (0..self.len() as u16).map(|value| self.changed(change, into, value)).collect();
        };
        let targets = change.digits.inverse();
        // What a digit with this twist adds to the changed value.
        let worth = |digit: usize, twist: u8| {
            let target = usize::from(targets.0[digit].source);
            let twist = twist_sum([signed(twist, change.mirrored, radix), change.digits.0[target].twist], radix);
            if target < indexed { u16::from(twist) * u16::from(radix).pow(target as u32) } else { 0 }
        };
        // Grown a digit at a time. For each value of the digits so far: their worth, and the sum of their twists.
        let mut images = vec![0u16];
        let mut sums = vec![0u16];
        for digit in 0..indexed {
            let lower_images = std::mem::take(&mut images);
            let lower_sums = std::mem::take(&mut sums);
            for twist in 0..radix {
                let worth = worth(digit, twist);
                images.extend(lower_images.iter().map(|image| image + worth));
                sums.extend(lower_sums.iter().map(|sum| sum + u16::from(twist)));
            }
        }
        if let Some(sum) = sum {
            // The twist that is not indexed follows from the sum of the others, and may move into the index.
            let last = |others: usize| worth(indexed, sum + signed((others % usize::from(radix)) as u8, true, radix));
            let worths: Vec<u16> = (0..=indexed * usize::from(radix)).map(last).collect();
            for (image, others) in images.iter_mut().zip(sums) {
                *image += worths[usize::from(others)];
            }
        }
        images
    }
}
