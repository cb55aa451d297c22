//! Any text is refused or read as a recipe that reads back, can be estimated and stays in its folder.
#![no_main]

use puzzlebase::{
    build::Builder,
    catalog::{Catalog, Recipe},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let catalog = Catalog::new("tables");
    let Ok(entry) = catalog.entry_from_toml("fuzzed", text) else { return };
    assert_eq!(entry.path().parent(), Some(catalog.dir()));
    let canonical = entry.recipe().to_string();
    assert_eq!(canonical.parse::<Recipe>().unwrap().to_string(), canonical);
    let _ = Builder::new().estimate(&entry);
});
