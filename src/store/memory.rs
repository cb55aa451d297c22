//! The target that is a buffer. It needs no file and no thread.

use std::sync::{Mutex, PoisonError};

use super::{container::Container, metadata::Description, target::Target, writer::Writer};
use crate::{
    Result,
    sys::{Buffer, SharedBytes, lock},
};

struct Memory(Mutex<Buffer>);

impl Writer {
    /// Starts a table in memory.
    pub(crate) fn to_memory(description: Description, section_lengths: &[u64]) -> Result<Self> {
        Self::new(description, section_lengths, |len| Ok(Box::new(Memory(Mutex::new(Buffer::zeroed(len)?)))))
    }
}

impl Target for Memory {
    fn write_at(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        let mut buffer = lock(&self.0);
        let end = offset + bytes.len();
        // Only a very long histogram outgrows what was reserved.
        if end > buffer.len() {
            let mut longer = Buffer::zeroed(end)?;
            longer[..buffer.len()].copy_from_slice(&buffer);
            *buffer = longer;
        }
        buffer[offset..end].copy_from_slice(bytes);
        Ok(())
    }

    fn read_at(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(&lock(&self.0)[offset..][..bytes.len()]);
        Ok(())
    }

    fn commit(self: Box<Self>, len: usize) -> Result<Container> {
        let buffer = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        Container::new(SharedBytes::new(buffer).slice(0..len))
    }
}
