//! What the writer of shards needs of a file format.

use std::io::{self, Write};

use crate::columns::Values;

/// A file format.
pub trait Codec: Sync {
    /// A run of rows, encoded.
    type Group: Send;
    type File<W: Write + Send>;

    fn encode(&self, values: Vec<Values>) -> io::Result<Self::Group>;
    fn start<W: Write + Send>(&self, out: W) -> io::Result<Self::File<W>>;
    fn append<W: Write + Send>(&self, file: &mut Self::File<W>, group: Self::Group) -> io::Result<()>;
    fn finish<W: Write + Send>(&self, file: Self::File<W>) -> io::Result<W>;
}
