//! Any text, in any form, is refused or read as a valid layout that reads back from every printed form.
#![no_main]

use std::sync::LazyLock;

use puzzlebase::klotski::{CommonCode, Form, Index};

static INDEX: LazyLock<Index> = LazyLock::new(Index::in_memory);

libfuzzer_sys::fuzz_target!(|text: &str| {
    for form in [None, Some(Form::Common), Some(Form::Short), Some(Form::Grid), Some(Form::Raw), Some(Form::Rank)] {
        match INDEX.parse(text, form) {
            Ok(layout) => {
                assert!(CommonCode::is_valid(layout.get()));
                for printed in [layout.to_string(), layout.board().to_string(), layout.board().grid()] {
                    assert_eq!(INDEX.parse(&printed, None).unwrap(), layout);
                }
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});
