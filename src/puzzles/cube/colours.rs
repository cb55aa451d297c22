//! The colours of a cube that is held as for a WCA scramble: white on top, green in front.

use crate::{
    Result,
    text::{invalid, printable},
};

/// In the order of [`Face::ALL`](super::Face::ALL).
pub(crate) const NAMES: [&str; 6] = ["white", "red", "green", "yellow", "orange", "blue"];

/// The face whose colour this letter, square or circle is.
pub(crate) fn face(symbol: char) -> Option<super::Face> {
    let place =
        ["Ww⬜⚪", "Rr🟥🔴", "Gg🟩🟢", "Yy🟨🟡", "Oo🟧🟠", "Bb🟦🔵"].iter().position(|own| own.contains(symbol));
    place.map(|place| super::Face::ALL[place])
}

/// Reads `white`, `w,y` or `all` as a bit for each face.
pub(crate) fn read(text: &str) -> Result<u8> {
    read_set(text, "a colour", &NAMES, |word| NAMES.iter().position(|name| *name == word || name[..1] == *word))
}

/// Reads `all`, or words between commas, as a bit for each of `names`.
pub(crate) fn read_set(text: &str, role: &str, names: &[&str], find: impl Fn(&str) -> Option<usize>) -> Result<u8> {
    let bit = |word: &str| match word.trim().to_ascii_lowercase().as_str() {
        "all" => Ok((1 << names.len()) - 1),
        word => find(word).map(|place| 1 << place).ok_or_else(|| {
            invalid(format!("`{}` is not {role}; give some of {}, or all", printable(word), names.join(",")))
        }),
    };
    text.split(',').try_fold(0, |set, word| Ok(set | bit(word)?))
}
