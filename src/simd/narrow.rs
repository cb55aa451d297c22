//! The kernel of processors whose registers hold one lane. Such a processor needs only a [`Register`].

use bytemuck::cast;

use super::bytes::{Bytes, Portable};

/// What transposing bits and shuffling fields need, beyond [`Bytes`]. The defaults say what each method does.
pub(super) trait Register: Bytes {
    /// False for the stand-in.
    const IS_REAL: bool = true;

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::load(&(u128::from_le_bytes(self.to_array()) | u128::from_le_bytes(other.to_array())).to_le_bytes())
    }

    /// The bits of `set` where this mask has a 1, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        self.and(set).or(Self::splat(u8::MAX).sub(self).and(clear))
    }

    /// Each `u32` shifted left, or right if `left` is negative, by less than 32.
    #[inline(always)]
    fn shift_words(self, left: i32) -> Self {
        let shift = |word: u32| if left < 0 { word >> -left } else { word << left };
        Self::load(&cast(cast::<_, [u32; 4]>(self.to_array()).map(shift)))
    }

    /// The first eight bytes of the two by turns, and the last eight.
    #[inline(always)]
    #[cfg_attr(not(feature = "build"), allow(dead_code, reason = "a reader transposes nothing"))]
    fn interleave(self, other: Self) -> [Self; 2] {
        let both = [self.to_array(), other.to_array()];
        [0, 8].map(|first| Self::load(&std::array::from_fn(|i| both[i % 2][first + i / 2])))
    }
}

impl Register for Portable {
    const IS_REAL: bool = false;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        random::Random,
        simd::{InstructionSet, Native, detect},
    };

    fn results<R: Register>(lanes: [[u8; 16]; 3], left: i32) -> (Vec<[u8; 16]>, [u64; 3]) {
        let [a, b, c] = lanes.map(|bytes| R::load(&bytes));
        let of_lanes = [a.shuffle(b), a.and(b), a.add(b), a.sub(b), a.min(b), a.high_nibbles(), R::splat(left as u8)];
        let of_register = [a.or(b), a.select(b, c), a.shift_words(left)].into_iter().chain(a.interleave(b));
        let numbers = [a.top_bits().into(), a.top_bits_with(b).into(), a.low_word()];
        (of_lanes.into_iter().chain(of_register).map(R::to_array).collect(), numbers)
    }

    #[test]
    #[cfg_attr(not(target_arch = "aarch64"), ignore = "this target has only the stand-in")]
    fn the_native_register_agrees_with_the_portable_one() {
        assert_eq!(detect(), InstructionSet::Narrow);
        let mut random = Random::new(3);
        for left in (-31..32).cycle().take(5000) {
            let lanes = [(); 3].map(|()| [(); 16].map(|()| random.below(256) as u8));
            assert_eq!(results::<Native>(lanes, left), results::<Portable>(lanes, left), "{lanes:?}");
        }
    }
}
