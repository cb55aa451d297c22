//! Reading and writing files at a given place.

use std::{fs::File, io};

/// How often work starts again because a file went stale, before that is an error.
pub(crate) const MOST_REOPENINGS: usize = 16;

/// Writes all of `bytes` at `offset`, from any thread.
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) fn write_at(file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::write_all_at(file, bytes, offset);
    #[cfg(windows)]
    return repeat(bytes.len(), |at| std::os::windows::fs::FileExt::seek_write(file, &bytes[at..], offset + at as u64));
    #[cfg(not(any(unix, windows)))]
    return io::Write::write_all(&mut positioned(file, offset)?, bytes);
}

/// Fills `bytes` from `offset`, from any thread.
pub(crate) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset);
    #[cfg(windows)]
    return repeat(bytes.len(), |at| {
        std::os::windows::fs::FileExt::seek_read(file, &mut bytes[at..], offset + at as u64)
    });
    #[cfg(not(any(unix, windows)))]
    return io::Read::read_exact(&mut positioned(file, offset)?, bytes);
}

/// Such a platform has no threads to move the position meanwhile.
#[cfg(not(any(unix, windows)))]
fn positioned(mut file: &File, offset: u64) -> io::Result<&File> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    Ok(file)
}

/// Calls `transfer` with the number of bytes done so far, until all `len` are.
#[cfg(windows)]
fn repeat(len: usize, mut transfer: impl FnMut(usize) -> io::Result<usize>) -> io::Result<()> {
    let mut done = 0;
    while done < len {
        match transfer(done)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            moved => done += moved,
        }
    }
    Ok(())
}

/// Takes `len` bytes of disk for `file` now.
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) fn allocate(file: &File, len: u64) -> io::Result<()> {
    #[cfg(any(unix, windows))]
    return fs4::fs_std::FileExt::allocate(file, len);
    #[cfg(not(any(unix, windows)))]
    return file.set_len(len);
}

/// The free bytes of the disk that holds `folder`, if that exists.
#[cfg(feature = "build")]
pub(crate) fn free_space(folder: &std::path::Path) -> Option<u64> {
    #[cfg(any(unix, windows))]
    return fs4::available_space(folder).ok();
    #[cfg(not(any(unix, windows)))]
    // Always `None`, written so that the argument counts as used.
    return folder.to_str().and(None);
}

/// Opens `path` for writes of whole pages that go straight to the disk, where the system has them.
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) fn open_uncached(path: &std::path::Path) -> Option<File> {
    #[cfg(target_os = "linux")]
    return std::os::unix::fs::OpenOptionsExt::custom_flags(File::options().write(true), libc::O_DIRECT)
        .open(path)
        .ok();
    #[cfg(not(target_os = "linux"))]
    // Always `None`, written so that the argument counts as used.
    return path.to_str().and(None);
}

/// The name of this machine among those that share a folder. It may be empty.
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) fn host() -> std::ffi::OsString {
    #[cfg(any(unix, windows))]
    return hostname::get().unwrap_or_default();
    #[cfg(not(any(unix, windows)))]
    return std::ffi::OsString::new();
}
