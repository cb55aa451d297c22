//! The library's errors as JavaScript exceptions.

use puzzlebase::{Error, ErrorKind, Remedy};
use wasm_bindgen::prelude::*;

/// The most solutions or states that one call gives.
pub const MOST_LISTED: usize = 100_000;

pub type Result<T> = std::result::Result<T, Thrown>;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    /// An exception that `?` makes from the library's errors.
    pub type Thrown;

    fn failure(kind: &str, problem: &str, remedy: Option<&str>) -> Thrown;
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

/// Refuses more results than memory is sure to hold.
pub fn at_most(option: &str, count: usize) -> puzzlebase::Result<usize> {
    if count > MOST_LISTED {
        return Err(Error::new(ErrorKind::TooLarge, format!("`{option}` is at most {MOST_LISTED}; ask for fewer")));
    }
    Ok(count)
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let remedy = error.remedy().and_then(|remedy| match remedy {
            Remedy::Search => Some("Search"),
            Remedy::SolveTiles => Some("SolveTiles"),
            Remedy::NameWidth => Some("NameWidth"),
            Remedy::ListPresets => Some("ListPresets"),
            Remedy::ListLayouts => Some("ListLayouts"),
            Remedy::NameForm { .. } => Some("NameForm"),
            _ => None,
        });
        failure(&format!("{:?}", error.kind()), &error.to_string(), remedy)
    }
}

/// Turns a panic into an exception with its message. It would otherwise be a WebAssembly trap that says nothing.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(failure("Internal", &format!("a bug in puzzlebase: {panic}"), None).into())
    }));
}
