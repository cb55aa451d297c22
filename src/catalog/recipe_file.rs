//! Reading a recipe, a definition or a pattern, however an editor saved it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{Error, Result, keys::MAX_RECIPE_BYTES, orbit::MAX_DEFINITION_BYTES, text::Decoder};

pub(super) const RECIPES: &[&str] = &[".toml"];
pub(super) const DEFINITIONS: &[&str] = &[".kpuzzle.json", ".json", ".tws", ".def", ".gap"];

/// The name of a file without its extension, if that is one of these.
pub(super) fn stem(path: &Path, extensions: &[&str]) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let lower = name.to_ascii_lowercase();
    // Notepad adds `.txt`, and Explorer hides it.
    let lower = lower.strip_suffix(".txt").unwrap_or(&lower);
    Some(name[..extensions.iter().find_map(|extension| lower.strip_suffix(extension))?.len()].to_owned())
}

pub(super) fn read_recipe(path: &Path) -> Result<String> {
    read(path, MAX_RECIPE_BYTES)
}

/// A definition or a pattern.
pub(super) fn read_data(path: &Path) -> Result<String> {
    read(path, MAX_DEFINITION_BYTES)
}

fn read(path: &Path, longest: usize) -> Result<String> {
    // A browser has no files. Saying so here keeps the decoder's tables, a sixth of the download, out of its module.
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Err(Error::io("read", path, io::ErrorKind::Unsupported.into()));
    }
    // Enough for the parser to see that the limit is passed, even in UTF-16.
    let limit = 2 * longest as u64 + 4;
    let mut bytes = Vec::new();
    let outcome = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    outcome.map_err(|cause| Error::io("read", path, cause))?;
    Ok(Decoder::default().decode(&bytes, true))
}
