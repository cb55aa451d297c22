//! A dataset's files as one zip file.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// Writes the files with these `paths` under `folder`, and one more from a `text`. They all get the same date.
pub fn write<'a>(
    out: impl Write,
    folder: &Path,
    paths: impl Iterator<Item = &'a str>,
    text: (&str, &str),
) -> io::Result<()> {
    let (mut archive, options) = (ZipWriter::new_stream(out), SimpleFileOptions::default());
    for path in paths {
        let mut file = File::open(folder.join(path))?;
        // Parquet is packed already. But some readers of a stream refuse an entry that is merely stored.
        let level = Some(if path.ends_with(".parquet") { 1 } else { 3 });
        let options = options.compression_method(CompressionMethod::Deflated).compression_level(level);
        archive.start_file(path, options.large_file(file.metadata()?.len() >= 1 << 31))?;
        io::copy(&mut file, &mut archive)?;
    }
    archive.start_file(text.0, options)?;
    archive.write_all(text.1.as_bytes())?;
    archive.finish()?.flush()
}
