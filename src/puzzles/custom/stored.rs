//! The file of a custom space. `docs/format.md` has every field.

use std::sync::Arc;

use crate::{
    Error, ErrorKind, Result,
    space::{encoding::Encoding, states::Space},
    store::Container,
    table::{open::Table, stored::Stored},
};

pub(super) const PUZZLE: &str = "custom";
pub(super) const SCHEME: (&str, u32) = ("custom-ranks", 1);
/// The one section.
pub(super) const ENTRIES: usize = 0;

pub(super) fn recipe_text(identity: &str, ranks: u64) -> String {
    // A file's text may not hold every character, and TOML has an escape for each.
    let escaped = |letter: char| match letter {
        ' '..='~' if !"\"\\".contains(letter) => letter.to_string(),
        _ => format!("\\U{:08X}", u32::from(letter)),
    };
    let identity: String = identity.chars().map(escaped).collect();
    format!("puzzle = \"{PUZZLE}\"\nidentity = \"{identity}\"\nranks = {ranks}\n")
}

pub(super) fn entry_bytes(ranks: u64, encoding: Encoding) -> u64 {
    encoding.bytes(ranks.checked_next_multiple_of(encoding.unit()).unwrap_or(u64::MAX))
}

/// Fails unless the file was built from a space of the same identity and size.
pub(crate) fn open<S: Space>(file: Container, space: Arc<S>) -> Result<Table<S>> {
    let info = file.info();
    if info.recipe() != recipe_text(&space.identity(), space.len()) {
        let message =
            format!("{} is the table of another space; build this one's under a name of its own", info.name());
        return Err(Error::new(ErrorKind::WrongTable, message));
    }
    if info.scheme() != SCHEME {
        return Err(file.unknown_scheme());
    }
    let encoding = Encoding::EXACT.into_iter().find(|encoding| encoding.name() == info.encoding());
    let encoding = encoding.ok_or_else(|| file.unknown_encoding())?;
    if file.section_count() != 1 || file.section_len(ENTRIES) != entry_bytes(space.len(), encoding) {
        return Err(file.damaged("its sections do not fit its recipe"));
    }
    Ok(Table::new(space, Stored::new(file, ENTRIES, encoding, 0..0)?))
}
