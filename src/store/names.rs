//! The names of tables and of their files.

use std::path::Path;

use crate::{Error, ErrorKind, text};

const MAX_NAME_BYTES: usize = 100;
/// The hexadecimal digits of the hash in a file's name.
const HASH_DIGITS: usize = 16;

/// The extension of a table file.
pub(crate) const EXTENSION: &str = "pzb";

/// The table's name in the path of a file in a table folder, `NAME-HASH.pzb`.
pub(crate) fn name_in(path: &Path) -> Option<&str> {
    let (name, hash) = path.file_stem()?.to_str()?.rsplit_once('-')?;
    (hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(name)
}

/// As [`check_name`], for a name that a caller chose.
pub(crate) fn require_name(name: &str) -> crate::Result<()> {
    let refused = |rule| format!("cannot name a table `{}`: {rule}", text::printable(name));
    check_name(name).map_err(|rule| Error::new(ErrorKind::InvalidRecipe, refused(rule)))
}

/// Says why `name` cannot name a table. A name goes into file names and onto terminals.
pub(crate) fn check_name(name: &str) -> Result<(), &'static str> {
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
        Err("a name has 1 to 100 bytes")
    } else if name.starts_with(['.', '-']) || name.contains(['/', '\\', ':']) {
        Err("a name is not a path: leave out `/`, `\\`, `:` and a leading `.` or `-`")
    } else if !is_plain_line(name) {
        Err("a name has no control characters")
    } else {
        Ok(())
    }
}

/// Whether every character can be printed as it is.
pub(super) fn is_plain_line(line: &str) -> bool {
    let is_plain = |letter: char| text::printable(letter.encode_utf8(&mut [0; 4])).chars().eq([letter]);
    line.chars().all(|letter| matches!(letter, ' '..='~') || is_plain(letter))
}
