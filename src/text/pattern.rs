//! Regular expressions as statics.

use std::sync::OnceLock;

use regex_lite::Regex;

/// Compiled when it is first used. Each is anchored, so that other text is declined at its first character.
pub(crate) struct Pattern {
    expression: &'static str,
    regex: OnceLock<Regex>,
    skips_codes: bool,
}

impl Pattern {
    pub(crate) const fn new(expression: &'static str) -> Self {
        Self { expression, regex: OnceLock::new(), skips_codes: false }
    }

    /// One that matches no run of five or more letters and digits. Files hold millions of such codes, and starting
    /// the engine takes longer than looking one up.
    pub(crate) const fn never_a_code(expression: &'static str) -> Self {
        Self { expression, regex: OnceLock::new(), skips_codes: true }
    }

    /// The first group that takes part in the match, or else all of it.
    pub(crate) fn find<'a>(&self, text: &'a str) -> Option<&'a str> {
        let regex = self.regex.get_or_init(|| Regex::new(self.expression).expect("the expression is valid"));
        if self.skips_codes && is_code(text) {
            debug_assert!(!regex.is_match(text), "{} matches {text}", self.expression);
            return None;
        }
        let groups = regex.captures(text)?;
        groups.iter().skip(1).flatten().next().or(groups.get(0)).map(|found| found.as_str())
    }

    /// What follows the match.
    pub(crate) fn after<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.find(text).map(|found| &text[found.len()..])
    }
}

fn is_code(text: &str) -> bool {
    // With no branch between letters and digits, which the processor cannot foresee in a code.
    let is_alphanumeric = |byte: u8| byte.is_ascii_digit() | (byte | b' ').is_ascii_lowercase();
    text.len() >= 5 && text.bytes().fold(true, |is_code, byte| is_code & is_alphanumeric(byte))
}
