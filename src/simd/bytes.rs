//! Sixteen bytes in one register, for code that is written once and compiled for each kernel.

/// One or more lanes of sixteen bytes, worked on at once. Arithmetic wraps.
pub(crate) trait Lanes: Copy {
    fn splat(byte: u8) -> Self;
    /// In each lane, byte `i` is `self[indexes[i] & 15]`, or 0 where the index has its top bit set.
    fn shuffle(self, indexes: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// Each byte shifted right by four.
    fn high_nibbles(self) -> Self;
}

/// A single lane.
pub(crate) trait Bytes: Lanes {
    fn load(bytes: &[u8; 16]) -> Self;
    fn to_array(self) -> [u8; 16];
    /// Bit `i` is the top bit of byte `i`.
    fn top_bits(self) -> u32;
    /// The top bits of this lane, and above them those of `next`.
    #[inline(always)]
    fn top_bits_with(self, next: Self) -> u32 {
        self.top_bits() | next.top_bits() << 16
    }
    /// The first eight bytes, little-endian.
    fn low_word(self) -> u64;
}

/// Work to be compiled for each kernel. Mark `run`, and all that it calls in its hot loop,
/// `#[inline(always)]`: only inlined code gains the kernel's instructions.
pub(crate) trait Task {
    type Output;
    fn run<B: Bytes>(self) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) struct Portable([u8; 16]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 16])
    }
    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        Self(indexes.0.map(|index| if index < 128 { self.0[usize::from(index & 15)] } else { 0 }))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_sub)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }
    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Self(self.0.map(|byte| byte >> 4))
    }
}

impl Bytes for Portable {
    #[inline(always)]
    fn load(bytes: &[u8; 16]) -> Self {
        Self(*bytes)
    }
    #[inline(always)]
    fn to_array(self) -> [u8; 16] {
        self.0
    }
    #[inline(always)]
    fn top_bits(self) -> u32 {
        // The product gathers the top bit of each byte into the highest byte.
        let gather = |word: u64| ((word & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
        let all = u128::from_le_bytes(self.0);
        gather(all as u64) | gather((all >> 64) as u64) << 8
    }
    #[inline(always)]
    fn low_word(self) -> u64 {
        u128::from_le_bytes(self.0) as u64
    }
}
