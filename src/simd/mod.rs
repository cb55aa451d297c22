//! The kernels of each processor and their portable twins, behind safe functions.
#![allow(unsafe_code)]

pub(crate) mod bytes;
pub(crate) mod compose;
mod dispatch;
mod narrow;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
pub(crate) mod pairs;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(feature = "build")]
pub(crate) mod transpose;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

/// The register of [`InstructionSet::Narrow`], which every processor of this target has.
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
type Native = neon::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
type Native = simd128::Simd128;
/// A stand-in, with which tests run the code that such registers share.
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
type Native = bytes::Portable;

/// A level of SIMD support. Every level computes the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InstructionSet {
    Portable,
    /// Registers of 128 bits: NEON or SIMD128.
    Narrow,
    Avx2,
    Avx512,
}

/// Proof that this processor runs the kernels of a [`InstructionSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kernel(InstructionSet);

impl Kernel {
    /// The widest kernel that the processor and `PUZZLEBASE_KERNEL` allow.
    #[inline]
    pub(crate) fn active() -> Self {
        static ACTIVE: OnceLock<Kernel> = OnceLock::new();
        *ACTIVE.get_or_init(|| {
            let wanted = std::env::var("PUZZLEBASE_KERNEL").unwrap_or_default();
            let ceiling = match wanted.to_ascii_lowercase().as_str() {
                "portable" => InstructionSet::Portable,
                "avx2" => InstructionSet::Avx2,
                _ => InstructionSet::Avx512,
            };
            Self(detect().min(ceiling))
        })
    }

    /// Every kernel that this processor runs, the portable one first.
    #[cfg(test)]
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [InstructionSet::Portable, InstructionSet::Narrow, InstructionSet::Avx2, InstructionSet::Avx512]
            .into_iter()
            .filter(|&level| level <= detect())
            .map(Self)
    }

    #[inline]
    pub(crate) fn level(self) -> InstructionSet {
        // WebAssembly has no environment to choose another, and a constant leaves the others out of the module.
        if cfg!(target_family = "wasm") { detect() } else { self.0 }
    }
}

#[inline]
fn detect() -> InstructionSet {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            let wide = has!("avx512f") && has!("avx512bw") && has!("avx512vl");
            return if wide { InstructionSet::Avx512 } else { InstructionSet::Avx2 };
        }
    }
    if <Native as narrow::Register>::IS_REAL { InstructionSet::Narrow } else { InstructionSet::Portable }
}

/// `value` as it is, but out of the compiler's sight. A loop that reads tables and passes through it stays scalar,
/// which is twice as quick as the gathers that it would become.
#[inline(always)]
pub(crate) fn ungathered(#[allow(unused_mut)] mut value: usize) -> usize {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: there is no instruction.
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

pub(crate) const CACHE_LINE_BYTES: usize = 64;

/// Asks for the cache line that holds `items[index]`. An index out of range is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint: it reads nothing and cannot fault. SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is a hint: it reads nothing and cannot fault.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
