//! Permutations of small things within registers: oriented bytes, and three-bit fields.

use bytemuck::cast;

use super::{InstructionSet, Kernel, Native, bytes::Lanes, narrow::Register};

/// The bits of a byte that hold an orientation, for [`compose`].
const ORIENTATION_BITS: u8 = 0x30;

/// `first` and then `second`, for pieces with `modulus >> 4` orientations.
///
/// Byte `i` is `piece | orientation << 4`: what stands in slot `i`. A byte shuffle reads only the low
/// nibble of its indexes, so composing is one shuffle and one addition.
#[inline(always)]
pub(crate) fn compose<L: Lanes>(first: L, second: L, modulus: L) -> L {
    let sum = first.shuffle(second).add(second.and(L::splat(ORIENTATION_BITS)));
    // Below the modulus the subtraction wraps round, and the sum is the smaller.
    sum.min(sum.sub(modulus))
}

/// A permutation of the three-bit fields of six words. Each word keeps some of its own fields and takes
/// the rest from one word, shifted by -24, -18, ... or 24 bits.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct FieldShuffle {
    /// For each word, a mask of the fields that stay. Two unused words pad these arrays to a whole register.
    kept: [u32; 8],
    /// For each shift from -24 up, and each word, a mask of the fields that it takes.
    taken: [[u32; 8]; 9],
    /// Byte indexes that fetch each word's source from its own half of a register, and from the other half.
    fetch: [[u32; 8]; 2],
    /// For each word, the one that it takes from.
    sources: [u8; 6],
}

impl FieldShuffle {
    pub(crate) const EMPTY: Self =
        Self { kept: [0; 8], taken: [[0; 8]; 9], fetch: [[u32::MAX; 8]; 2], sources: [0; 6] };

    /// Carries the field at one word and bit to another.
    pub(crate) const fn carry(&mut self, (source, source_bit): (usize, u32), (word, bit): (usize, u32)) {
        if source == word && source_bit == bit {
            self.kept[word] |= 7 << bit;
            return;
        }
        let above_least_shift = bit + 24 - source_bit;
        assert!(above_least_shift.is_multiple_of(6));
        self.taken[above_least_shift as usize / 6][word] |= 7 << bit;
        // A half of a register has four words, and the indexes are those of the source's four bytes in its half.
        let is_in_other_half = source / 4 != word / 4;
        self.fetch[is_in_other_half as usize][word] = 0x0302_0100 + 0x0404_0404 * (source as u32 % 4);
        self.sources[word] = source as u8;
    }

    /// The words, shuffled. For a constant shuffle, all that has an empty mask compiles to nothing.
    #[inline(always)]
    pub(crate) fn apply(&self, words: &[u32; 6]) -> [u32; 6] {
        let mut shuffled = [0; 6];
        for word in 0..6 {
            let source = words[usize::from(self.sources[word])];
            shuffled[word] = words[word] & self.kept[word];
            // The shifts from -24 to 24, each as a rotation to the left.
            for (taken, left) in self.taken.iter().zip([8, 14, 20, 26, 0, 6, 12, 18, 24]) {
                shuffled[word] |= source.rotate_left(left) & taken[word];
            }
        }
        shuffled
    }
}

impl Kernel {
    /// The words after each of `shuffles` in turn.
    #[inline]
    pub(crate) fn shuffle_fields<'a>(
        self,
        words: &[u32; 6],
        shuffles: impl Iterator<Item = &'a FieldShuffle>,
    ) -> [u32; 6] {
        #[cfg(target_arch = "x86_64")]
        if self.level() >= InstructionSet::Avx2 {
            // SAFETY: a `Kernel` of this level exists only where AVX2 was detected.
            return unsafe { shuffle_fields_avx2(words, shuffles) };
        }
        if self.level() == InstructionSet::Narrow {
            return shuffle_fields_narrow::<Native>(words, shuffles);
        }
        shuffles.fold(*words, |words, shuffle| shuffle.apply(&words))
    }
}

#[inline(never)]
fn shuffle_fields_narrow<'a, R: Register>(
    &[a, b, c, d, e, f]: &[u32; 6],
    shuffles: impl Iterator<Item = &'a FieldShuffle>,
) -> [u32; 6] {
    let load = |words: [u32; 8]| {
        let [low, high]: [[u8; 16]; 2] = cast(words);
        [R::load(&low), R::load(&high)]
    };
    let mut words = load([a, b, c, d, e, f, 0, 0]);
    for FieldShuffle { kept, taken, fetch, .. } in shuffles {
        // No word has a source in both halves, so the sum is the one that it has.
        let sources = words.shuffle(load(fetch[0])).add([words[1], words[0]].shuffle(load(fetch[1])));
        words = words.and(load(*kept));
        for (taken, left) in taken.iter().zip([-24, -18, -12, -6, 0, 6, 12, 18, 24]) {
            let take = |half: usize| load(*taken)[half].select(sources[half].shift_words(left), words[half]);
            words = [take(0), take(1)];
        }
    }
    let [a, b, c, d, e, f, _, _]: [u32; 8] = cast([words[0].to_array(), words[1].to_array()]);
    [a, b, c, d, e, f]
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn shuffle_fields_avx2<'a>(
    &[a, b, c, d, e, f]: &[u32; 6],
    shuffles: impl Iterator<Item = &'a FieldShuffle>,
) -> [u32; 6] {
    use std::arch::x86_64::*;
    let mut words: __m256i = cast([a, b, c, d, e, f, 0, 0]);
    for FieldShuffle { kept, taken, fetch, .. } in shuffles {
        let other_half = _mm256_permute2x128_si256::<1>(words, words);
        let sources = _mm256_or_si256(
            _mm256_shuffle_epi8(words, cast(fetch[0])),
            _mm256_shuffle_epi8(other_half, cast(fetch[1])),
        );
        let shifted = [
            _mm256_srli_epi32::<24>(sources),
            _mm256_srli_epi32::<18>(sources),
            _mm256_srli_epi32::<12>(sources),
            _mm256_srli_epi32::<6>(sources),
            sources,
            _mm256_slli_epi32::<6>(sources),
            _mm256_slli_epi32::<12>(sources),
            _mm256_slli_epi32::<18>(sources),
            _mm256_slli_epi32::<24>(sources),
        ];
        words = _mm256_and_si256(words, cast(*kept));
        for (shifted, taken) in shifted.into_iter().zip(taken) {
            words = _mm256_or_si256(words, _mm256_and_si256(shifted, cast(*taken)));
        }
    }
    let [a, b, c, d, e, f, _, _]: [u32; 8] = cast(words);
    [a, b, c, d, e, f]
}
