//! A dataset's files as one zip file.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A file of this size or more gets a ZIP64 entry.
const LARGE_FILE_BYTES: u64 = 1 << 31;

/// Writes the files with these `paths` under `folder`, and then `text` as a file called `text_name`. They all get the
/// same date.
pub fn write<'a>(
    out: impl Write,
    folder: &Path,
    paths: impl Iterator<Item = &'a str>,
    text_name: &str,
    text: &str,
) -> io::Result<()> {
    let mut archive = ZipWriter::new_stream(out);
    let options = SimpleFileOptions::default();
    for path in paths {
        let mut file = File::open(folder.join(path))?;
        // Parquet and tables are packed already. But some readers of a stream refuse an entry that is merely stored.
        let level = Some(if path.ends_with(".parquet") || path.ends_with(".pzb") { 1 } else { 3 });
        let options = options.compression_method(CompressionMethod::Deflated).compression_level(level);
        archive.start_file(path, options.large_file(file.metadata()?.len() >= LARGE_FILE_BYTES))?;
        io::copy(&mut file, &mut archive)?;
    }
    archive.start_file(text_name, options)?;
    archive.write_all(text.as_bytes())?;
    archive.finish()?.flush()
}
