//! Any text is refused, or read as a board of sliding tiles that reads back from every printed form.
#![no_main]

use puzzlebase::tiles::Board;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for width in [None, Some(2), Some(3)] {
        match Board::parse(text, width) {
            Ok(board) => {
                for printed in [board.to_string(), board.drawing()] {
                    assert_eq!(printed.parse::<Board>().unwrap(), board);
                }
                let _ = (board.play(text), board.goal(text));
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});
