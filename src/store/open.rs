//! Table files on disk, as sources of bytes.

use std::{fs::File, path::Path};

use super::{
    container::{Container, allocate},
    fault::too_large,
    info::Info,
};
use crate::{
    Error, ErrorKind, Result,
    sys::{
        SharedBytes,
        file::{MOST_REOPENINGS, read_at},
    },
};

impl Container {
    /// Maps the file. Reads no payload.
    pub(crate) fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        with_file(path, |file, info| {
            Self::with_info(SharedBytes::of_file(&file).map_err(|cause| Error::io("map", path, cause))?, info)
        })
    }

    /// Copies the file into memory, where nothing that happens to the file can reach it.
    pub(crate) fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        with_file(path, |file, info| {
            let mut buffer = allocate(path, info.header.file_len)?;
            read_at(&file, 0, &mut buffer).map_err(|cause| Error::io("read", path, cause))?;
            Self::with_info(SharedBytes::new(buffer), info)
        })
    }
}

/// Opens the file for `read`, and again if it goes stale meanwhile.
fn with_file(path: &Path, read: impl Fn(File, Info) -> Result<Container>) -> Result<Container> {
    let attempt = || open_file(path).and_then(|(file, info)| read(file, info));
    for _ in 0..MOST_REOPENINGS {
        match attempt() {
            Err(error) if error.is_stale() => {}
            outcome => return outcome,
        }
    }
    attempt()
}

fn open_file(path: &Path) -> Result<(File, Info)> {
    let failed = |cause| Error::io("read", path, cause);
    // Before opening it, because opening a named pipe waits for a writer.
    if !std::fs::metadata(path).map_err(failed)?.is_file() {
        let message = format!("{} is not a regular file; give the path of a table file", path.display());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let file = File::open(path).map_err(failed)?;
    let len = file.metadata().map_err(failed)?.len();
    let len = isize::try_from(len).map_err(|_| too_large(path, len))? as usize;
    // Read, not mapped: a page fault in a cold mapping would fetch payload around it.
    let info = Info::read(path, len, |range| {
        let mut bytes = vec![0; range.len()];
        read_at(&file, range.start as u64, &mut bytes).map_err(failed)?;
        Ok(bytes)
    })?;
    Ok((file, info))
}
