//! Any text is refused or read as generators, in JSON or GAP, that read back and can be planned.
#![no_main]

#[path = "common/definition.rs"]
mod definition;

use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    if !text.contains(":=") && !text.contains("\"generators\"") {
        return Corpus::Reject;
    }
    definition::check(text);
    Corpus::Keep
});
