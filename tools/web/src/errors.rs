//! The library's errors as JavaScript exceptions.

use puzzlebase::{Error, ErrorKind, Remedy};
use wasm_bindgen::prelude::*;

/// The most solutions or states that one call gives.
pub const MOST_LISTED: usize = 100_000;

pub type Result<T> = std::result::Result<T, Thrown>;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    /// An exception that `?` makes from the library's errors.
    #[wasm_bindgen(js_name = PuzzlebaseError)]
    pub type Thrown;

    #[wasm_bindgen(constructor, js_class = "PuzzlebaseError")]
    fn new(kind: &str, message: &str) -> Thrown;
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
        let advice = match error.remedy() {
            Some(Remedy::Search) => " (call `search`)",
            Some(Remedy::SolveTiles) => " (call `tiles.solve`)",
            Some(Remedy::NameWidth) => " (pass `width`)",
            Some(Remedy::ListPresets) => " (call `presets()`)",
            Some(Remedy::ListLayouts) => " (call `klotski.names()`)",
            Some(Remedy::NameForm { .. }) => " (pass `form`)",
            _ => "",
        };
        Self::new(&format!("{:?}", error.kind()), &format!("{error}{advice}"))
    }
}

/// Turns a panic into an exception with its message. It would otherwise be a WebAssembly trap that says nothing.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(Thrown::new("Internal", &format!("a bug in puzzlebase: {panic}")).into())
    }));
}
