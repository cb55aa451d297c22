//! The public face of a table file's metadata.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    fault::{Fault, damaged, mismatch},
    header::{Form, HEADER_BYTES, Header},
    metadata::{Metadata, payload_end},
};
use crate::Result;

/// What a table file says about itself.
#[derive(Clone)]
pub struct Info {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) metadata: Metadata,
    pub(super) digest: String,
}

impl Info {
    /// Reads and checks the header and the metadata of the `len` bytes that messages call `path`.
    pub(super) fn read(path: &Path, len: usize, read: impl Fn(Range<usize>) -> Result<Vec<u8>>) -> Result<Self> {
        let explain = |fault: Fault| fault.in_file(path);
        let header = Header::parse(&read(0..len.min(HEADER_BYTES))?, len).map_err(explain)?;
        let bytes = read(header.metadata())?;
        if xxh3_64(&bytes) != header.metadata_checksum {
            return Err(damaged(path, None, mismatch(header.metadata())));
        }
        let metadata = Metadata::parse(&bytes).map_err(explain)?;
        if payload_end(&metadata.sections) != header.payload_end {
            return Err(damaged(path, None, "its sections do not fill it"));
        }
        let digest = format!("{:032x}", metadata.digest(&bytes, header.payload_hash));
        Ok(Self { path: path.to_owned(), header, metadata, digest })
    }

    /// The name that the table was built under.
    pub fn name(&self) -> &str {
        &self.metadata.description.name
    }

    /// The file that it was opened from, or `<memory>`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of that file.
    pub fn bytes(&self) -> u64 {
        self.header.file_len as u64
    }

    /// The size of the file in its plain form.
    pub fn plain_bytes(&self) -> u64 {
        let plain = Header { form: Form::Plain, stored_end: self.header.payload_end, ..self.header };
        (plain.checksums().end + self.header.metadata().len()) as u64
    }

    /// Whether the file is in either packed form.
    pub fn is_packed(&self) -> bool {
        self.header.form != Form::Plain
    }

    /// Whether a lookup must decode a whole block, so that many should be made at once.
    pub(crate) fn is_zstd(&self) -> bool {
        self.header.form == Form::Zstd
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
