//! What a sequence of named moves does, and what it costs to find out.

use crate::orbit::{Transformation, transformation::Arrival};

/// The most slots that one text may have moved: about a second.
pub(super) const MAX_WORK: u64 = 1 << 29;
/// Up to here, making a move again is cheaper than squaring it.
const FEW: u32 = 4;

/// A move, by its place among the definition's, made `amount` times; backwards if that is negative.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Power {
    pub index: usize,
    pub amount: i32,
}

impl Power {
    pub fn inverse(self) -> Self {
        Self { amount: -self.amount, ..self }
    }
}

/// The moves that undo these.
pub(super) fn inverse(powers: &[Power]) -> Vec<Power> {
    powers.iter().rev().map(|power| power.inverse()).collect()
}

/// About how many slots [`product`] moves.
pub(super) fn work(powers: &[Power], identity: &Transformation) -> u64 {
    /// Allocating a product takes as long as moving this many slots.
    const OVERHEAD: u64 = 16;
    let products = |power: &Power| match power.amount.unsigned_abs() {
        count @ ..=FEW => count + 1,
        count => 2 * count.ilog2() + 4,
    };
    powers.iter().map(|power| u64::from(products(power))).sum::<u64>() * (identity.0.len() as u64 + OVERHEAD)
}

/// What `powers` do, given what each of the definition's `moves` does.
pub(super) fn product(powers: &[Power], identity: Transformation, moves: &[Transformation]) -> Transformation {
    let mut whole = identity;
    for &Power { index, amount } in powers {
        let apply = |whole: &Transformation, step: &Transformation| {
            if amount < 0 { times_inverse(whole, step) } else { whole * step }
        };
        let count = amount.unsigned_abs();
        if count > FEW {
            whole = apply(&whole, &moves[index].repeated(count.into()));
        } else {
            for _ in 0..count {
                whole = apply(&whole, &moves[index]);
            }
        }
    }
    whole
}

/// `first * then.inverse()`, without allocating the inverse: each piece goes back to where `then` takes it from.
fn times_inverse(first: &Transformation, then: &Transformation) -> Transformation {
    let mut product = first.clone();
    for (arrival, undone) in first.0.iter().zip(&then.0) {
        let sum = arrival.twist + (arrival.orientations - undone.twist);
        // The sum modulo the orientations, without a division.
        let twist = sum.min(sum.wrapping_sub(arrival.orientations));
        product.0[usize::from(undone.source)] = Arrival { twist, ..*arrival };
    }
    product
}
