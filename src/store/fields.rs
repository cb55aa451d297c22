//! Little-endian numbers in bytes.

use super::fault::Fault;

/// Takes little-endian fields off the front of a slice.
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..len).ok_or_else(|| Fault::damaged("its metadata ends too early"))
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub(super) fn u32(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> Result<u64, Fault> {
        self.array().map(u64::from_le_bytes)
    }
}

/// The little-endian word at `index`.
#[inline(always)]
pub(super) fn word(words: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(words.as_chunks().0[index])
}
