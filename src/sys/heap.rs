//! The twin of `mapping`, for platforms such as wasm32 that have only a heap.

use std::{
    alloc::{self, Layout},
    io,
    ptr::NonNull,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

const PAGE: usize = 4096;

/// The bytes of all live [`Pages`].
static HELD: AtomicUsize = AtomicUsize::new(0);

/// What is left of half the address space. The other half is for all smaller things, and the gaps between.
pub(super) fn room() -> usize {
    (isize::MAX as usize).saturating_sub(HELD.load(Relaxed))
}

/// Zeroed, page-aligned memory.
pub(super) struct Pages {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: it owns its bytes, as a `Box<[u8]>` does.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    /// At least `len` bytes.
    pub(super) fn zeroed(len: usize) -> io::Result<Self> {
        let layout = Layout::from_size_align(len.max(1), PAGE).map_err(|_| io::ErrorKind::OutOfMemory)?;
        // SAFETY: the size is not 0.
        let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or(io::ErrorKind::OutOfMemory)?;
        HELD.fetch_add(layout.size(), Relaxed);
        Ok(Self { start, layout })
    }

    /// Gives back what lies beyond `len`, if the allocator will take it.
    #[cfg(any(test, feature = "build"))]
    pub(super) fn shrink(&mut self, len: usize) {
        let Ok(layout) = Layout::from_size_align(len.clamp(1, self.layout.size()), PAGE) else { return };
        // SAFETY: `start` was allocated with `self.layout`, and the new size is valid and not 0.
        if let Some(start) = NonNull::new(unsafe { alloc::realloc(self.start.as_ptr(), self.layout, layout.size()) }) {
            HELD.fetch_sub(self.layout.size() - layout.size(), Relaxed);
            (self.start, self.layout) = (start, layout);
        }
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: this is the allocation, all of which is initialised.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.layout.size()) }
    }

    #[inline(always)]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above, and `self` is borrowed mutably.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.layout.size()) }
    }

    pub(super) fn populate(&self) {}
}

impl Drop for Pages {
    fn drop(&mut self) {
        HELD.fetch_sub(self.layout.size(), Relaxed);
        // SAFETY: `start` was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

#[cfg(not(any(unix, windows)))]
impl super::shared::SharedBytes {
    pub(crate) fn of_file(_: &std::fs::File) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_are_zeroed_and_aligned_and_keep_their_start_when_shrunk() {
        for len in [0, 1, 5000, 3 << 20] {
            let mut pages = Pages::zeroed(len).unwrap();
            pages.populate();
            assert!(pages.bytes().len() >= len && pages.bytes().iter().all(|&byte| byte == 0));
            pages.bytes_mut().fill(7);
            pages.shrink(len / 2);
            assert!(pages.bytes().as_ptr().addr().is_multiple_of(PAGE));
            assert!(pages.bytes() == vec![7; (len / 2).max(1)]);
            assert_eq!(room(), isize::MAX as usize - pages.bytes().len());
        }
        assert!(Pages::zeroed(usize::MAX).is_err());
    }
}
