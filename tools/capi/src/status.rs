//! Errors and panics as status codes.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{self, AssertUnwindSafe},
};

use puzzlebase::{ErrorKind, Result};

/// How a call ended. Later releases may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::enum_variant_names, reason = "in C the variants are global names")]
pub enum PzbStatus {
    /// It worked.
    PzbOk = 0,
    /// A state, a move or an argument is not valid.
    PzbInvalidInput = 1,
    /// A recipe is not valid.
    PzbInvalidRecipe = 2,
    /// No preset or file has that name.
    PzbUnknownTable = 3,
    /// The table is known but has not been built.
    PzbNotBuilt = 4,
    /// The table is sound but of another kind.
    PzbWrongTable = 5,
    /// A file is cut short, fails a checksum or contradicts itself.
    PzbDamaged = 6,
    /// A file needs a newer release.
    PzbUnsupported = 7,
    /// The work needs more memory than there is.
    PzbTooLarge = 8,
    /// The operating system refused.
    PzbIo = 9,
    /// A bug in this library.
    PzbInternal = 10,
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Runs the body of an exported function. Neither an error nor a panic gets past it.
pub(crate) fn guarded(body: impl FnOnce() -> Result<()>) -> PzbStatus {
    let (status, message) = match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return PzbStatus::PzbOk,
        Ok(Err(error)) => (status_of(error.kind()), error.to_string()),
        Err(panic) => {
            let why = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
            (PzbStatus::PzbInternal, format!("a bug in puzzlebase: {}", why.unwrap_or("it panicked")))
        }
    };
    // This fails only in a thread that is ending, which can no longer read the message either.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

fn status_of(kind: ErrorKind) -> PzbStatus {
    match kind {
        ErrorKind::InvalidInput => PzbStatus::PzbInvalidInput,
        ErrorKind::InvalidRecipe => PzbStatus::PzbInvalidRecipe,
        ErrorKind::UnknownTable => PzbStatus::PzbUnknownTable,
        ErrorKind::NotBuilt => PzbStatus::PzbNotBuilt,
        ErrorKind::WrongTable => PzbStatus::PzbWrongTable,
        ErrorKind::Damaged => PzbStatus::PzbDamaged,
        ErrorKind::Unsupported => PzbStatus::PzbUnsupported,
        ErrorKind::TooLarge => PzbStatus::PzbTooLarge,
        ErrorKind::Io => PzbStatus::PzbIo,
        _ => PzbStatus::PzbInternal,
    }
}

/// The cause and the remedy of this thread's last failure, or "". It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guarded(|| panic!("out of {}", 7)), PzbStatus::PzbInternal);
        LAST_ERROR.with_borrow(|last| assert_eq!(last.to_str(), Ok("a bug in puzzlebase: out of 7")));
    }
}
