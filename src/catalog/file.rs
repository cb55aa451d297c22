//! A table file of any puzzle, as a file.

use std::path::Path;

#[cfg(feature = "compress")]
use crate::control::Control;
use crate::{
    Result,
    store::{Container, Info},
};

/// An open table file, plain or packed, whose header and metadata are sound.
///
/// `try_into` turns it into a [`Table`](super::Table), or into one puzzle's own table type.
#[derive(Clone, Debug)]
pub struct TableFile(pub(crate) Container);

impl TableFile {
    /// Maps the file. This reads no payload, so it takes the same time whatever the size. A
    /// lookup checks each block when it first reads it.
    ///
    /// The file may be replaced or deleted while it is open, but must not be changed in place: a
    /// read of a mapping that has been cut short ends the process. [`load`](Self::load) is immune.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Container::open(path).map(Self)
    }

    /// Maps the file and checks every byte.
    pub fn open_checked(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path)?.checked()
    }

    /// Copies the file into memory and checks every byte.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self(Container::load(path)?).checked()
    }

    /// Copies the content of a file, such as one from `include_bytes!`, and checks every byte.
    pub fn from_bytes(content: &[u8]) -> Result<Self> {
        Self(Container::from_bytes(content)?).checked()
    }

    /// The same file, whose tables believe its entries without checking them. From a damaged plain
    /// file they give wrong answers. [`verify`](Self::verify) still checks every byte.
    #[must_use]
    pub fn unchecked(&self) -> Self {
        Self(self.0.unchecked())
    }

    fn checked(self) -> Result<Self> {
        self.verify().map(|()| self)
    }

    /// What the file says about itself.
    pub fn info(&self) -> &Info {
        self.0.info()
    }

    /// The whole content of the file, plain or packed as it is. [`from_bytes`](Self::from_bytes) reads it again.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// Checks every byte against its checksum. The error names the first bad range.
    pub fn verify(&self) -> Result<()> {
        self.0.verify()
    }

    /// Brings the file into memory, in huge pages where the system allows, so that the first
    /// lookups are as quick as the rest.
    pub fn warm(&self) {
        self.0.warm();
    }
}

#[cfg(feature = "compress")]
impl TableFile {
    /// Writes the packed form to `out`, atomically, checking every byte on the way. It closes this file first, so
    /// `out` may be its own path.
    ///
    /// `level` is zstd's, from 1 to 22; `None` picks one by the table's size. Progress is counted in bytes.
    pub fn pack(self, out: impl AsRef<Path>, level: Option<u8>, control: &Control) -> Result<Self> {
        let level = level.unwrap_or(if self.info().plain_bytes() <= 100_000_000 { 9 } else { 3 });
        if !(1..=22).contains(&level) {
            return Err(crate::text::invalid(format!("there is no zstd level {level}; choose one from 1 to 22")));
        }
        self.0.pack(out.as_ref(), level.into(), control).map(Self)
    }

    /// Writes the plain form to `out`, as [`pack`](Self::pack) writes the packed one.
    pub fn unpack(self, out: impl AsRef<Path>, control: &Control) -> Result<Self> {
        self.0.unpack(out.as_ref(), control).map(Self)
    }
}
