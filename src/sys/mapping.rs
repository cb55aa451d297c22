//! Mappings of files and of fresh memory, on the platforms that have them.

use std::{fs::File, io};

use memmap2::{Mmap, MmapMut, MmapOptions};

use super::shared::{SharedBytes, Source};

const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;
/// From this size on, fresh memory is rounded up to whole huge pages.
const ROUNDED_FROM: usize = HUGE_PAGE / 4;

/// Zeroed pages, huge where possible, that cost nothing until they are touched.
pub(super) struct Pages(MmapMut);

impl Pages {
    /// At least `len` bytes.
    pub(super) fn zeroed(len: usize) -> io::Result<Self> {
        let whole = if len >= ROUNDED_FROM { len.checked_next_multiple_of(HUGE_PAGE) } else { Some(len.max(1)) };
        let map = MmapOptions::new().len(whole.ok_or(io::ErrorKind::OutOfMemory)?).no_reserve_swap().map_anon()?;
        prefer_huge_pages(&map);
        Ok(Self(map))
    }

    /// The first `len` bytes of a file that nothing else can open.
    #[cfg(feature = "build")]
    pub(super) fn in_file(file: &File, len: usize) -> io::Result<Self> {
        // SAFETY: only this mapping changes the file.
        let map = unsafe { MmapOptions::new().len(len).map_mut(file) }?;
        prefer_huge_pages(&map);
        Ok(Self(map))
    }

    /// Gives back what lies beyond `_len`. Pages that were never touched take no memory, but count against `ulimit -v`.
    #[cfg(feature = "build")]
    pub(super) fn shrink(&mut self, _len: usize) {
        #[cfg(target_os = "linux")]
        if let Some(whole) = _len.max(1).checked_next_multiple_of(HUGE_PAGE).filter(|&whole| whole < self.0.len()) {
            // SAFETY: nothing else uses the mapping, and it only gets shorter.
            let _ = unsafe { self.0.remap(whole, memmap2::RemapOptions::new()) };
        }
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    pub(super) fn populate(&self) {
        populate(&self.0);
    }
}

impl SharedBytes {
    /// Maps a file. Reads none of it.
    pub(crate) fn of_file(file: &File) -> io::Result<Self> {
        // SAFETY: a table file is replaced by rename and never changed in place, so the mapping
        // keeps its content. Readers who cannot count on that load the file instead.
        let map = unsafe { Mmap::map(file) }?;
        // Pages that come in small stay small. But a huge one costs a 2 MiB read, which pays only if it can stay.
        #[cfg(target_os = "linux")]
        {
            // SAFETY: `sysconf` has no preconditions.
            let setting = |name| i128::from(unsafe { libc::sysconf(name) });
            let physical_memory = setting(libc::_SC_PHYS_PAGES) * setting(libc::_SC_PAGESIZE);
            if (map.len() as i128) < physical_memory / 2 {
                prefer_huge_pages(&map);
            }
        }
        Ok(Self::new(map))
    }
}

impl Source for Mmap {
    fn prefer_huge_pages(&self) {
        prefer_huge_pages(self);
    }

    fn populate(&self) {
        populate(self);
    }
}

/// Only advice: without huge pages everything is slower, but right.
fn prefer_huge_pages(_map: &[u8]) {
    #[cfg(target_os = "linux")]
    advise(_map, libc::MADV_HUGEPAGE);
}

fn populate(map: &[u8]) {
    // In this order: pages that are already in memory stay small.
    prefer_huge_pages(map);
    #[cfg(target_os = "linux")]
    if advise(map, libc::MADV_POPULATE_READ) {
        const MADV_COLLAPSE: libc::c_int = 25;
        advise(map, MADV_COLLAPSE);
        return;
    }
    // Where the system takes no such advice, a read of each page brings it in.
    std::hint::black_box(map.iter().step_by(PAGE).fold(0, |sum, byte| sum ^ byte));
}

/// Whether the system took the advice about a whole mapping.
#[cfg(target_os = "linux")]
fn advise(map: &[u8], advice: libc::c_int) -> bool {
    // SAFETY: the range is borrowed, and no advice given in this file changes its content.
    unsafe { libc::madvise(map.as_ptr().cast_mut().cast(), map.len(), advice) == 0 }
}
