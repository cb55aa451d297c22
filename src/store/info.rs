//! The public face of a table file's metadata.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{header::Header, metadata::Metadata};

/// What a table file says about itself.
#[derive(Clone)]
pub struct Info {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) metadata: Metadata,
    pub(super) digest: String,
}

impl Info {
    /// The name that the table was built under.
    pub fn name(&self) -> &str {
        &self.metadata.description.name
    }

    /// The file that it was opened from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of that file.
    pub fn bytes(&self) -> u64 {
        self.header.file_len as u64
    }

    /// The size of the file in its plain form.
    pub fn plain_bytes(&self) -> u64 {
        let plain = Header { packed: false, stored_end: self.header.payload_end, ..self.header };
        (plain.checksums().end + self.header.metadata().len()) as u64
    }

    /// Whether the file is in the zstd form.
    pub fn is_packed(&self) -> bool {
        self.header.packed
    }

    /// 32 hexadecimal digits that identify the content, whatever its name and packing.
    ///
    /// It guards against accidents, not against forgery.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// The number of states at each distance, for as many depths as were searched.
    pub fn histogram(&self) -> &[u64] {
        &self.metadata.histogram
    }

    /// The recipe, as TOML that builds this table again.
    pub fn recipe(&self) -> &str {
        &self.metadata.description.recipe
    }

    /// The name and version of the scheme that turns a state into an index.
    pub fn scheme(&self) -> (&str, u32) {
        (&self.metadata.description.scheme, self.metadata.description.scheme_version)
    }

    /// How an entry is stored.
    pub fn encoding(&self) -> &str {
        &self.metadata.description.encoding
    }
}

impl fmt::Debug for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut info = f.debug_struct("Info");
        info.field("name", &self.name()).field("path", &self.path).field("digest", &self.digest);
        info.finish_non_exhaustive()
    }
}

/// A number of bytes as people read it: `44.1 MB`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(pub(crate) u128);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 < 1000 {
            return write!(f, "{} {}", self.0, if self.0 == 1 { "byte" } else { "bytes" });
        }
        let mut value = self.0 as f64;
        for unit in ["kB", "MB", "GB", "TB", "PB"] {
            value /= 1000.0;
            if value < 999.95 {
                return write!(f, "{value:.1} {unit}");
            }
        }
        write!(f, "{:.1} EB", value / 1000.0)
    }
}
