//! Tables by a preset's name or a recipe's text. Those that tests share are built once in a run.

use std::{fs, sync::LazyLock};

use puzzlebase::{
    Error,
    build::Builder,
    catalog::{Catalog, Entry, TableFile},
};

/// A static is never dropped, so each run starts by removing the tables of the last.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/library");
    let _ = fs::remove_dir_all(folder);
    Catalog::new(folder)
});

/// The place of a table in `catalog`.
pub fn entry_in(catalog: &Catalog, table: &str) -> Entry {
    let is_toml = table.contains('=');
    let entry = if is_toml { catalog.entry_from_toml("test", table) } else { catalog.entry_from_text("test", table) };
    entry.unwrap_or_else(|error| panic!("{table}: {error}"))
}

/// The entry of a table that is only planned, or built in memory, so that its folder is never made.
pub fn entry(table: &str) -> Entry {
    entry_in(&Catalog::new("unused"), table)
}

/// A preset of the cube as it is, or the cube's recipe with these keys.
pub fn of_cube(preset_or_keys: &str) -> String {
    let is_preset = preset_or_keys.starts_with("cube-");
    if is_preset { preset_or_keys.to_owned() } else { format!("puzzle = 'cube'\n{preset_or_keys}") }
}

/// The shared file of a table. Tests that ask at once take turns at its lock, and only the first builds it.
pub fn shared_file(table: &str) -> TableFile {
    // The bytes of Klotski's presets are pinned, so this shows that they do not depend on the threads.
    let threads = match table {
        "klotski-cells" => 1,
        "klotski-steps" | "klotski-index" => 2,
        "klotski-groups" => 3,
        "klotski-straight" => 7,
        _ => 0,
    };
    let built = Builder::new().threads(threads).build(&entry_in(&CATALOG, table));
    built.unwrap_or_else(|error| panic!("{table}: {error}")).file
}

/// That file, open as a table.
pub fn shared<T: TryFrom<TableFile, Error = Error>>(table: &str) -> T {
    shared_file(table).try_into().unwrap_or_else(|error| panic!("{table}: {error}"))
}

/// A shared table of face turns, by a preset's name or a recipe's keys.
pub fn cube_table(preset_or_keys: &str) -> puzzlebase::cube::Table {
    shared(&of_cube(preset_or_keys))
}

/// A table that is built anew, and has no file.
pub fn in_memory<T: TryFrom<TableFile, Error = Error>>(table: &str) -> T {
    let entry = entry(table);
    let file = Builder::new().build_in_memory(entry.name(), entry.recipe());
    file.and_then(T::try_from).unwrap_or_else(|error| panic!("{table}: {error}"))
}
