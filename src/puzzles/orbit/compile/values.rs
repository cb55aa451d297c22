//! The raw values of one fiber, and what a change makes of them.

use super::motion::Change;
use crate::{
    orbit::{
        index::view::{Part, View},
        symmetry::{signed, twist_sum},
    },
    rank::Arrangements,
};

/// There are at most 65,535 of them.
pub(super) enum Values {
    Orders {
        ranks: Arrangements,
        /// The labels of every order, one after another.
        labels: Vec<u8>,
        size: usize,
    },
    Twists {
        radix: u8,
        indexed: usize,
        /// What all of them add up to, where the last is not indexed.
        sum: Option<u8>,
    },
}

impl Values {
    pub(super) fn new(view: &View, part: Part) -> Self {
        let size = view.size(part);
        let Part::Order(group) = part else {
            let indexed = view.twist_digits(part);
            return Self::Twists {
                radix: view.group(part).twists,
                indexed,
                sum: view.twist_sum.filter(|_| indexed < size),
            };
        };
        let ranks = Arrangements::new(&view.label_counts(group));
        Self::Orders { labels: (0..ranks.count()).flat_map(|rank| ranks.unrank(rank)).collect(), ranks, size }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Orders { ranks, .. } => ranks.count() as usize,
            Self::Twists { radix, indexed, .. } => usize::from(*radix).pow(*indexed as u32),
        }
    }

    /// The value in the solved state.
    pub(super) fn solved(&self, view: &View, part: Part) -> u16 {
        let own = view.pieces.iter().zip(&view.slot_twists).filter(|(piece, _)| part.covers(piece.group));
        match *self {
            Self::Orders { ref ranks, .. } => ranks.rank(own.map(|(piece, _)| piece.label)).unwrap_or_default() as u16,
            Self::Twists { radix, indexed, .. } => {
                let group = view.group(part);
                let digits = own.map(|(piece, &slot)| twist_sum([piece.twist, slot], group.modulus()) / group.step);
                (0..indexed as u32)
                    .zip(digits)
                    .map(|(place, digit)| u16::from(digit) * u16::from(radix).pow(place))
                    .sum()
            }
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
                let mut twists = [0; u16::BITS as usize + 1];
                for twist in &mut twists[..indexed] {
                    (*twist, value) = ((value % u16::from(radix)) as u8, value / u16::from(radix));
                }
                twists[indexed] = sum.unwrap_or(0) + signed(twist_sum(twists, radix), true, radix);
                let gained = change.digits.0[..indexed].iter().rev().map(|digit| {
                    twist_sum([signed(twists[usize::from(digit.source)], change.mirrored, radix), digit.twist], radix)
                });
                gained.fold(0, |value, twist| value * u16::from(radix) + u16::from(twist))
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
        let worth = |digit: usize, twist: u8| {
            let target = usize::from(targets.0[digit].source);
            let twist = twist_sum([signed(twist, change.mirrored, radix), change.digits.0[target].twist], radix);
            if target < indexed { u16::from(twist) * u16::from(radix).pow(target as u32) } else { 0 }
        };
        // Grown a digit at a time: the image of the digits so far, and their sum.
        let (mut images, mut sums) = (vec![0u16], vec![0u16]);
        for digit in 0..indexed {
            let (lower, lower_sums) = (std::mem::take(&mut images), std::mem::take(&mut sums));
            for twist in 0..radix {
                let worth = worth(digit, twist);
                images.extend(lower.iter().map(|image| image + worth));
                sums.extend(lower_sums.iter().map(|sum| sum + u16::from(twist)));
            }
        }
        if let Some(sum) = sum {
            let last = |others: usize| worth(indexed, sum + signed((others % usize::from(radix)) as u8, true, radix));
            let worths: Vec<u16> = (0..=indexed * usize::from(radix)).map(last).collect();
            images.iter_mut().zip(sums).for_each(|(image, sum)| *image += worths[usize::from(sum)]);
        }
        images
    }
}
