//! Text helpers that every parser shares.

mod decoder;
mod pattern;
pub(crate) mod plain;

use std::fmt::Display;

use crate::{Error, ErrorKind, Result};
pub(crate) use {decoder::Decoder, pattern::Pattern};

/// The longest text, in bytes, that is read as one state.
pub(crate) const MAX_STATE_BYTES: usize = 1 << 20;

/// Whether a terminal would act on this character, or turn the text after it round.
pub(crate) fn is_harmful(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as it may be echoed in a message: shortened, with control characters spelled out.
/// A table's name is refused if this changes it, so it must spell out no more than it does.
pub(crate) fn printable(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if is_harmful(letter) { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// The line and column, both from 1, of the byte at `offset`.
pub(crate) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let mut line = 1;
    let mut column = 1;
    for (_, letter) in text.char_indices().take_while(|&(at, _)| at < offset) {
        if letter == '\n' {
            line += 1;
            column = 1;
        } else {
            column += 1;
        }
    }
    (line, column)
}

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

/// An error about the byte at `offset` of a user's `text`.
pub(crate) fn invalid_at(text: &str, offset: usize, message: impl Display) -> Error {
    let (line, column) = line_and_column(text, offset);
    if text.trim_end().contains('\n') {
        invalid(format!("line {line}, column {column}: {message}"))
    } else {
        invalid(format!("column {column}: {message}"))
    }
}

/// The one state that the `readings` of a text make, each given with how it was read. Several that differ are
/// refused, with the `remedy`. Where none is a state, the error is that of the first.
pub(crate) fn only_reading<T: PartialEq + Display>(
    readings: impl IntoIterator<Item = (impl Display, Result<T>)>,
    remedy: &str,
) -> Result<T> {
    let mut found = Vec::new();
    let mut first_error = None;
    for (how, reading) in readings {
        match reading {
            Err(error) => first_error = first_error.or(Some(error)),
            Ok(state) if found.iter().any(|(other, _)| *other == state) => {}
            Ok(state) => found.push((state, how)),
        }
    }
    if found.len() > 1 {
        let shown: Vec<String> = found.iter().map(|(state, how)| format!("{state} {how}")).collect();
        return Err(invalid(format!("this is ambiguous: it is {}; {remedy}", shown.join(", and "))));
    }
    match found.pop() {
        Some((state, _)) => Ok(state),
        None => Err(first_error.unwrap_or_else(|| invalid(remedy))),
    }
}

/// The candidate that `word` most likely misspells, if any is close.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_COMPARED: usize = 100;
    /// At most half of the letters may need an edit.
    const LEAST_LIKENESS: f64 = 0.5;
    let word: String = word.chars().take(MOST_COMPARED).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::normalized_damerau_levenshtein(&word, &candidate.to_lowercase());
    // Each letter that one has more than the other needs an edit.
    let is_as_long = |candidate: &&str| {
        let lengths = [word.as_str(), candidate].map(|text| text.chars().count() as f64);
        lengths[0].min(lengths[1]) >= LEAST_LIKENESS * lengths[0].max(lengths[1])
    };
    let scored = candidates.into_iter().filter(is_as_long).map(|candidate| (likeness(candidate), candidate));
    scored
        .filter(|&(score, _)| score >= LEAST_LIKENESS)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// Such as `5`, `3 to 7` or `3 or more`.
pub(crate) fn span(range: &std::ops::RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) if high > u16::MAX.into() => format!("{low} or more"),
        (low, high) => format!("{low} to {high}"),
    }
}

/// Refuses a batch whose answers have too much room, or too little.
pub(crate) fn check_lengths(states: usize, distances: usize) -> Result<()> {
    if states != distances {
        return Err(invalid(format!("{states} states need as many distances, not {distances}")));
    }
    Ok(())
}

/// A time limit, from the seconds in a request.
#[cfg(feature = "build")]
pub(crate) fn duration(seconds: f64) -> Result<std::time::Duration> {
    if !seconds.is_finite() || seconds < 0.0 {
        return Err(invalid(format!("{seconds} is not a time limit in seconds")));
    }
    Ok(std::time::Duration::try_from_secs_f64(seconds).unwrap_or(std::time::Duration::MAX))
}
