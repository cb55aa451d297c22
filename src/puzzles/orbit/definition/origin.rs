//! The text being read, for errors that name a line of it.

use crate::{Error, ErrorKind, text};
use std::fmt::Display;

#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub text: &'a str,
    kind: ErrorKind,
}

impl<'a> Origin<'a> {
    pub fn new(text: &'a str, kind: ErrorKind) -> Self {
        Self { text: text.trim_start_matches('\u{feff}'), kind }
    }

    /// An error about `place`, which is a slice of the text; `message` gives the cause and the remedy.
    pub fn fault(self, place: &str, message: impl Display) -> Error {
        let offset = place.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.fault_on_line(text::line_and_column(self.text, offset).0, message)
    }

    pub fn fault_on_line(self, line: usize, message: impl Display) -> Error {
        Error::new(self.kind, format!("line {line}: {message}"))
    }
}

/// The remedy for a `word` that is none of the `known` names, of which `plural` says what they are.
pub(super) fn choices<'a>(word: &str, plural: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 40;
    let mut listed: Vec<&str> = known.clone().take(MOST_LISTED + 1).collect();
    if let Some(rest) = listed.get_mut(MOST_LISTED) {
        *rest = "…";
    }
    let guess = text::nearest(word, known).map(|meant| format!("did you mean `{meant}`? The"));
    format!("{} {plural} are {}", guess.as_deref().unwrap_or("the"), listed.join(" "))
}
