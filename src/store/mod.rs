//! The table format: self-describing and checksummed. It knows no puzzle.
//!
//! ```text
//! [header: 128 bytes][sections, each 64-byte aligned][a checksum for each 64 KiB block][metadata]
//! ```
//!
//! A packed file holds each block as a frame instead: one that is read in place, or one of zstd. `docs/format.md` has every field.
//!
//! A block is checked the first time that it is read, and the `ledger` remembers that it passed.
//!
//! A [`Container`] reads any bytes, and a `Writer` writes to any target. Only `open`, `claim`,
//! `staged`, `outbox` and `pack` touch files, and only `claim` and `outbox` start threads.

mod blocks;
mod cache;
mod checks;
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) mod claim;
mod container;
mod fault;
mod fields;
mod header;
mod info;
mod ledger;
#[cfg(feature = "build")]
mod memory;
mod metadata;
mod names;
mod open;
#[cfg(any(feature = "build", feature = "compress"))]
mod outbox;
#[cfg(feature = "compress")]
mod pack;
#[cfg(feature = "compress")]
mod packer;
mod reader;
mod rice;
#[cfg(feature = "compress")]
mod rice_writer;
mod size;
mod spot;
#[cfg(any(feature = "build", feature = "compress"))]
pub(crate) mod staged;
#[cfg(any(feature = "build", feature = "compress"))]
mod target;
#[cfg(all(test, feature = "build", feature = "compress"))]
mod tests;
#[cfg(any(feature = "build", feature = "compress"))]
mod writer;

pub(crate) use blocks::Twins;
pub(crate) use container::{Container, Section};
pub(crate) use fault::damaged;
pub(crate) use header::HEADER_BYTES;
pub use info::Info;
#[cfg(feature = "build")]
pub(crate) use metadata::Description;
pub(crate) use names::{EXTENSION, check_name, name_in, require_name};
#[cfg(feature = "compress")]
pub(crate) use packer::PackMethod;
pub(crate) use reader::{Coded, Plain, Reader};
pub(crate) use rice::Symbols;
#[cfg(feature = "build")]
pub(crate) use {
    size::Size,
    writer::{Writer, longest_file},
};
