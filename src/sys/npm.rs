//! What the npm package leaves out.
//!
//! It is downloaded with a page, and the linker keeps every method of a trait object, whether anything calls it or not. So a large one
//! that JavaScript has no call for starts with [`left_out`].

use crate::{Error, ErrorKind, Result};

pub(crate) const IS_PACKAGE: bool = cfg!(puzzlebase_npm);

/// Fails only in the npm package, whose compiler then drops all that follows.
#[inline(always)]
pub(crate) fn left_out() -> Result<()> {
    if IS_PACKAGE {
        Err(Error::new(ErrorKind::Unsupported, "the npm package cannot do this; use the command"))
    } else {
        Ok(())
    }
}
