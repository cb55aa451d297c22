//! Runs a task with the registers of a kernel.

use super::{
    InstructionSet, Kernel, Native,
    bytes::{Bytes, Portable, Task},
    pairs::PairTask,
};

impl Kernel {
    /// Runs `work` with this kernel's instructions. Mark the closure `#[inline(always)]`.
    #[inline]
    pub(crate) fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
        struct Plain<F>(F);
        impl<R, F: FnOnce() -> R> Task for Plain<F> {
            type Output = R;
            #[inline(always)]
            fn run<B: Bytes>(self) -> R {
                self.0()
            }
        }
        self.run(Plain(work))
    }

    /// Runs `task` with this kernel's instructions: byte shuffles, but also `popcnt`, `tzcnt` and
    /// wide vectors for the loops that the compiler vectorises.
    #[inline]
    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if self.level() >= InstructionSet::Avx2 {
            // SAFETY: a `Kernel` of this level exists only where its features were detected.
            return unsafe { super::x86::run(task) };
        }
        if self.level() == InstructionSet::Narrow { run_with::<Native, T>(task) } else { run_with::<Portable, T>(task) }
    }

    /// [`run`](Self::run), for whole pairs of lanes.
    #[inline]
    pub(crate) fn run_pairs<T: PairTask>(self, task: T) {
        #[cfg(target_arch = "x86_64")]
        match self.level() {
            // SAFETY: a `Kernel` of this level exists only where its features were detected.
            InstructionSet::Avx512 if T::IS_WIDE => return unsafe { super::x86::run_two_pairs(task) },
            // SAFETY: likewise.
            InstructionSet::Avx512 | InstructionSet::Avx2 => return unsafe { super::x86::run_one_pair(task) },
            InstructionSet::Narrow | InstructionSet::Portable => {}
        }
        if self.level() == InstructionSet::Narrow {
            run_pairs_with::<Native>(task)
        } else {
            run_pairs_with::<Portable>(task)
        }
    }
}

#[inline(never)]
fn run_with<B: Bytes, T: Task>(task: T) -> T::Output {
    task.run::<B>()
}

#[inline(never)]
fn run_pairs_with<B: Bytes>(task: impl PairTask) {
    task.run::<[B; 2]>();
}
