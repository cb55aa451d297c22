//! What a sequence of named moves does, and what it costs to find out.

use crate::orbit::Transformation;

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
    /// Allocating a product takes as long as moving these.
    const OVERHEAD: u64 = 16;
    let products = |power: &Power| match power.amount.unsigned_abs() {
        count @ ..=FEW => count + 1,
        count => 2 * count.ilog2() + 4,
    };
    powers.iter().map(|power| u64::from(products(power))).sum::<u64>() * (identity.0.len() as u64 + OVERHEAD)
}

pub(super) fn product(powers: &[Power], identity: Transformation, moves: &[Transformation]) -> Transformation {
    powers.iter().fold(identity, |whole, &Power { index, amount }| {
        let inverse = (amount < 0).then(|| moves[index].inverse());
        let once = inverse.as_ref().unwrap_or(&moves[index]);
        match amount.unsigned_abs() {
            count @ ..=FEW => (0..count).fold(whole, |whole, _| &whole * once),
            count => &whole * &once.repeated(count.into()),
        }
    })
}
