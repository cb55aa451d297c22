//! Plain memory that threads write side by side for a while.

use std::sync::atomic::{AtomicU8, AtomicU16};

pub(crate) fn shared_bytes(bytes: &mut [u8]) -> &[AtomicU8] {
    // SAFETY: `AtomicU8` has the size, alignment and values of `u8`, and the borrow rules out all other access.
    unsafe { &*(std::ptr::from_mut(bytes) as *const [AtomicU8]) }
}

pub(crate) fn shared_words(words: &mut [u16]) -> &[AtomicU16] {
    const { assert!(align_of::<AtomicU16>() == align_of::<u16>()) };
    // SAFETY: as for bytes, given that alignment.
    unsafe { &*(std::ptr::from_mut(words) as *const [AtomicU16]) }
}
