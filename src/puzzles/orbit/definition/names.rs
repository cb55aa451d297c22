//! The names that a definition gives its moves.

use super::sequence::Power;
use crate::notation::MAX_MOVES;
use rustc_hash::FxHashMap;

/// The longest name of a move or an orbit.
pub(super) const MAX_NAME_BYTES: usize = 40;

/// `x`, `y`, `z`, also with `2` or a prime, or capitals and underscores followed by `v`.
pub(super) fn is_rotation_name(name: &str) -> bool {
    match name.as_bytes() {
        [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\''] => true,
        [grip @ .., b'v'] => !grip.is_empty() && grip.iter().all(|&byte| byte.is_ascii_uppercase() || byte == b'_'),
        _ => false,
    }
}

/// Whether the notation can tell `name` from its own brackets, counts and comments.
pub(super) fn is_move_name(name: &str) -> bool {
    let stem = name.strip_suffix('\'').unwrap_or(name);
    name.len() <= MAX_NAME_BYTES
        && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_+-/".contains(&byte))
        && !stem.bytes().all(|byte| byte.is_ascii_digit())
        && !stem.contains("//")
}

#[derive(PartialEq, Eq)]
pub(super) struct Names {
    list: Vec<String>,
    indices: FxHashMap<String, usize>,
}

impl Names {
    pub fn new(list: Vec<String>) -> Self {
        Self { indices: list.iter().cloned().zip(0..).collect(), list }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(String::as_str)
    }

    /// The move of just this name, made once.
    pub fn get(&self, name: &str) -> Option<Power> {
        self.indices.get(name).map(|&index| Power { index, amount: 1 })
    }

    pub fn has(&self, name: &str) -> bool {
        self.indices.contains_key(name)
    }

    /// cubing.js's Pyraminx also has `rv`, the rotation about its tip `r`.
    pub fn is_rotation(&self, name: &str) -> bool {
        is_rotation_name(name) || name.len() == 2 && name.strip_suffix('v').is_some_and(|tip| self.has(tip))
    }

    /// The move that `word` names, with its amount.
    pub fn power(&self, word: &str) -> Option<Power> {
        self.longest(word).or_else(|| self.spelled_out(word))
    }

    /// The longest name that `word` starts with and that leaves an amount, so that a move named `U2`
    /// is itself, and `U22` is its square.
    fn longest(&self, word: &str) -> Option<Power> {
        (1..=word.len().min(MAX_NAME_BYTES)).rev().find_map(|length| {
            let (name, suffix) = word.split_at_checked(length)?;
            let amount = amount(suffix)?;
            let index = *self.indices.get(name)?;
            // No one writes a power of `U2` as `U20` or `U21`.
            let splits_number = name.ends_with(|symbol: char| symbol.is_ascii_digit())
                && (suffix.starts_with('0') || matches!(suffix, "1" | "1'"));
            (!splits_number).then_some(Power { index, amount })
        })
    }

    /// cubing.js defines the Megaminx's `R++` as `R_PLUSPLUS_`, the Clock's `UR3+` by `UR_PLUS_`, and `/` as `_SLASH_`.
    fn spelled_out(&self, word: &str) -> Option<Power> {
        let stem = word.trim_end_matches(['+', '-']);
        let family = stem.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (name, sign) = match &word[stem.len()..] {
            "++" => (format!("{family}_PLUSPLUS_"), 1),
            "--" => (format!("{family}_PLUSPLUS_"), -1),
            "+" => (format!("{family}_PLUS_"), 1),
            "-" => (format!("{family}_PLUS_"), -1),
            _ if word == "/" => ("_SLASH_".to_owned(), 1),
            _ => return None,
        };
        Some(Power { index: *self.indices.get(&name)?, amount: sign * amount(&stem[family.len()..])? })
    }
}

/// How often a move with this `suffix` is made; negative if backwards. `None` unless the suffix is a count and a prime,
/// each optional, in either order.
pub(super) fn amount(suffix: &str) -> Option<i32> {
    let unprimed = suffix.strip_suffix('\'').or_else(|| suffix.strip_prefix('\''));
    let digits = unprimed.unwrap_or(suffix);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let count = if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&count| count <= MAX_MOVES as i32)? };
    Some(if unprimed.is_some() { -count } else { count })
}
