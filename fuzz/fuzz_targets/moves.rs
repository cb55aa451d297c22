//! Any text is refused or read as moves that print, read back and invert.
#![no_main]

use puzzlebase::cube::{Faces, Sequence};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Sequence>() {
        // Printed, the longest sequences are more than the parser takes.
        Ok(moves) if moves.len() <= 10_000 => {
            assert_eq!(moves.to_string().parse::<Sequence>().unwrap(), moves);
            assert_eq!(Faces::SOLVED.after(&moves).after(&moves.inverse()), Faces::SOLVED);
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
