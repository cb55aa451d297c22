//! The C interface. The doc comments of its items become `include/puzzlebase.h`.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "one rule for all pointers stands at the top of the header")]

mod cube;
mod distance;
mod klotski;
mod pointers;
mod slides;
mod solution;
mod status;
mod table;
mod twisty;

/// The distance of a state that cannot reach the table's goal.
pub const PZB_UNSOLVABLE: u16 = 65535;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn pzb_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
