//! C's pointers as references. A pointer to one value needs nothing here: it arrives as an `Option`.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
};

use puzzlebase::{Error, ErrorKind, Result};

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null_argument(name))
}

fn null_argument(name: &str) -> Error {
    invalid(format!("the argument `{name}` is null"))
}

/// # Safety
/// `pointer` is null or points to a string that ends in NUL and outlives `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(null_argument(name));
    }
    // SAFETY: it is not null, and the caller promises the rest.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| invalid(format!("the argument `{name}` is not UTF-8")))
}

/// # Safety
/// As for [`text`].
pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    unsafe { text(pointer, name) }.map(Some)
}

/// # Safety
/// `pointer` is null or points to `count` values that nothing changes during `'a`.
pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if pointer.is_null() {
        return Err(null_argument(name));
    }
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// # Safety
/// `pointer` is null or points to room for `count` values that nothing else uses during `'a`.
pub(crate) unsafe fn room<'a, T>(pointer: *mut T, count: usize, name: &str) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    if pointer.is_null() {
        return Err(null_argument(name));
    }
    // SAFETY: it is not null, the values need not be initialised, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// Writes all of `values` to the start of `room`, or else none.
pub(crate) fn fill<T>(room: &mut [MaybeUninit<T>], values: Vec<T>, what: &str, unit: &str) -> Result<()> {
    if values.len() > room.len() {
        let message = format!("{what} needs {} {unit}, and `capacity` is {}", values.len(), room.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    for (slot, value) in room.iter_mut().zip(values) {
        slot.write(value);
    }
    Ok(())
}

/// The error of a batch's first faulty state, saying which that is.
pub(crate) fn blame<S>(states: &[S], fault: impl Fn(&S) -> Option<Error>) -> Option<Error> {
    let (index, error) = states.iter().enumerate().find_map(|(index, state)| Some((index, fault(state)?)))?;
    Some(error.prefixed(format_args!("state {index}")))
}
