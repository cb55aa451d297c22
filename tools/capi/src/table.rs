//! Opening, describing and closing tables.

use std::{
    ffi::{CString, c_char, c_void},
    mem::MaybeUninit,
};

use puzzlebase::{
    Error, ErrorKind, Result,
    catalog::{AnyTable, Catalog, TableFile},
};

use crate::{
    pointers::{items, optional_text, required, text},
    status::{PzbStatus, c_string, guarded},
};

/// An open table.
pub struct PzbTable {
    pub(crate) table: AnyTable,
    name: CString,
    digest: CString,
}

impl PzbTable {
    fn new(file: TableFile) -> Result<Box<Self>> {
        let name = c_string(file.info().name());
        let digest = c_string(file.info().digest());
        Ok(Box::new(Self { table: file.try_into()?, name, digest }))
    }

    pub(crate) fn is_not(&self, kind: &str) -> Error {
        Error::new(ErrorKind::WrongTable, format!("{} is not {kind}", self.table.info().name()))
    }
}

/// Opens a table that has been built. `table` is a preset's name, a recipe file, a definition file or a table file,
/// plain or packed. `dir` is where tables live; if it is null, PUZZLEBASE_DIR or the platform's cache folder.
/// On failure `*out` is null. A lookup checks each block when it first reads it, and fails with PZB_DAMAGED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_open(
    table: *const c_char,
    dir: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<PzbTable>>>>,
) -> PzbStatus {
    // SAFETY: the header's rule for pointers.
    unsafe { open(table, dir, out, |file| file) }
}

/// As pzb_open, but lookups skip the checksums, so that a damaged table gives wrong answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_open_unchecked(
    table: *const c_char,
    dir: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<PzbTable>>>>,
) -> PzbStatus {
    // SAFETY: the header's rule for pointers.
    unsafe { open(table, dir, out, |file| file.unchecked()) }
}

unsafe fn open(
    table: *const c_char,
    dir: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<PzbTable>>>>,
    adapt: fn(TableFile) -> TableFile,
) -> PzbStatus {
    guarded(|| {
        let out = required(out, "out")?.write(None);
        // SAFETY: the header's rule for pointers.
        let (table, dir) = unsafe { (text(table, "table")?, optional_text(dir, "dir")?) };
        let catalog = match dir {
            Some(dir) => Catalog::new(dir),
            None => Catalog::from_env()?,
        };
        let file = adapt(catalog.resolve(table)?.file()?);
        *out = Some(PzbTable::new(file)?);
        Ok(())
    })
}

/// Opens the content of a table file, plain or packed, such as an app's asset. It copies the `length` bytes, which
/// the caller may then free, and checks all of them. On failure `*out` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_open_bytes(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<PzbTable>>>>,
) -> PzbStatus {
    guarded(|| {
        let out = required(out, "out")?.write(None);
        // SAFETY: the header's rule for pointers.
        let bytes = unsafe { items(bytes.cast(), length, "bytes") }?;
        *out = Some(PzbTable::new(TableFile::from_bytes(bytes)?)?);
        Ok(())
    })
}

/// Closes a table, which no thread may use again. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_close(table: Option<Box<PzbTable>>) {
    guarded(|| {
        drop(table);
        Ok(())
    });
}

/// Checks every byte of the table against its checksum.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_verify(table: Option<&PzbTable>) -> PzbStatus {
    guarded(|| required(table, "table")?.table.file().verify())
}

/// Brings the table into memory, so that no lookup waits for the disk.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_warm(table: Option<&PzbTable>) -> PzbStatus {
    guarded(|| required(table, "table").map(|table| table.table.file().warm()))
}

/// The table's name, which lasts until it is closed; "" for null.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_name(table: Option<&PzbTable>) -> *const c_char {
    table.map_or(c"", |table| &table.name).as_ptr()
}

/// The digest of the table's content, which lasts until it is closed; "" for null.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_digest(table: Option<&PzbTable>) -> *const c_char {
    table.map_or(c"", |table| &table.digest).as_ptr()
}
