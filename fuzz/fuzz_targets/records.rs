//! Any bytes are cut into records, in order of line, whose errors are safe to print.
#![no_main]

use puzzlebase::input::{Puzzle, Records};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for puzzle in [Puzzle::Cube, Puzzle::Klotski, Puzzle::Tiles] {
        for records in [Records::new(file, puzzle), Records::new(file, puzzle).column("2")] {
            let mut last_line = 1;
            for record in records.map_while(Result::ok) {
                assert!(record.line() >= last_line);
                last_line = record.line();
                if let Err(error) = record.text() {
                    assert!(!error.to_string().contains(char::is_control), "{error:?}");
                }
            }
        }
    }
});
