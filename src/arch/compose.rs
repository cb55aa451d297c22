//! Composition of oriented permutations.
//!
//! Byte `i` of such a permutation is `piece | orientation << 4`: what stands in slot `i`. A byte
//! shuffle reads only the low nibble of its indexes, so composing is one shuffle and one addition.

use super::bytes::Bytes;

/// `first` and then `second`, for pieces with `ways` orientations.
#[inline(always)]
pub(crate) fn compose<B: Bytes>(first: B, second: B, ways: u8) -> B {
    let sum = first.shuffle(second).add(second.and(B::splat(0x30)));
    // Below the modulus the subtraction wraps round, and the sum is the smaller.
    sum.min(sum.sub(B::splat(ways << 4)))
}
