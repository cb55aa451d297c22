//! Large blocks of memory.

use std::ops::{Deref, DerefMut};

#[cfg(not(any(unix, windows)))]
use super::heap::Pages;
#[cfg(any(unix, windows))]
use super::mapping::Pages;
use super::shared::{SharedBytes, Source};
use crate::{Error, ErrorKind, Remedy, Result};

/// Page-aligned memory. Where the platform has mappings it comes in huge pages, and costs nothing
/// until it is touched; elsewhere it comes from the heap.
pub(crate) struct Buffer {
    pages: Pages,
    len: usize,
}

impl Buffer {
    /// Whether the part that is never touched costs nothing.
    #[cfg(feature = "build")]
    pub(crate) const IS_LAZY: bool = cfg!(any(unix, windows));

    /// Fails with [`ErrorKind::TooLarge`] if the system refuses.
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        let refused = |cause| {
            let message = format!("cannot reserve {len} bytes of memory: {cause}; build with a lower cap on memory");
            Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::LowerMemory)
        };
        Ok(Self { pages: Pages::zeroed(len).map_err(refused)?, len })
    }

    /// Zeroed memory that is kept in `file`, which is empty, and which nothing else can open.
    #[cfg(feature = "build")]
    pub(crate) fn in_file(file: &std::fs::File, len: usize) -> std::io::Result<Self> {
        // A write to a mapping cannot fail, so the room is taken now.
        super::file::allocate(file, len.max(1) as u64)?;
        #[cfg(any(unix, windows))]
        return Ok(Self { pages: Pages::in_file(file, len.max(1))?, len });
        #[cfg(not(any(unix, windows)))]
        return Err(std::io::ErrorKind::Unsupported.into());
    }

    /// Its first `len` bytes. The rest is given back.
    #[cfg(feature = "build")]
    pub(crate) fn shortened(mut self, len: usize) -> Result<Self> {
        /// Fewer bytes than this are copied, so that they do not hold on to a huge page.
        const COPIED_BELOW: usize = 256 << 10;
        if Self::IS_LAZY && len < COPIED_BELOW && self.len >= COPIED_BELOW {
            let mut copy = Self::zeroed(len)?;
            copy.copy_from_slice(&self[..len]);
            return Ok(copy);
        }
        self.len = self.len.min(len);
        self.pages.shrink(self.len);
        Ok(self)
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.pages.bytes()[..self.len]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.pages.bytes_mut()[..self.len]
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Source for Buffer {
    fn populate(&self) {
        self.pages.populate();
    }
}

impl SharedBytes {
    /// A page-aligned copy.
    pub(crate) fn copy_of(bytes: &[u8]) -> Result<Self> {
        let mut buffer = Buffer::zeroed(bytes.len())?;
        buffer.copy_from_slice(bytes);
        Ok(Self::new(buffer))
    }
}
