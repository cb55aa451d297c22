//! Memory, files and threads: the only place that knows the platform.
#![allow(unsafe_code)]

#[cfg(feature = "build")]
pub(crate) mod atomics;
mod buffer;
pub(crate) mod clock;
pub(crate) mod file;
#[cfg(any(test, not(any(unix, windows))))]
mod heap;
pub(crate) mod limits;
mod lock;
#[cfg(any(unix, windows))]
mod mapping;
pub(crate) mod npm;
pub(crate) mod pool;
mod shared;

pub(crate) use buffer::Buffer;
pub(crate) use lock::lock;
pub(crate) use shared::SharedBytes;
