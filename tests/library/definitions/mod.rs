//! Puzzle definitions: the two formats, their notation and limits, and the built-in puzzles.

mod built_in;
mod formats;
mod limits;
mod notation;
mod pieces;
#[cfg(feature = "build")]
mod states;

use puzzlebase::{ErrorKind, orbit::Definition};

const GEMS_JSON: &str = include_str!("gems.json");
const GEMS_TWS: &str = include_str!("gems.tws");

fn read(text: &str) -> Definition {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// `text` with the first `old` made `new`.
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}

#[track_caller]
fn assert_refused(text: &str, words: &[&str]) {
    let error = text.parse::<Definition>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidRecipe);
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?}: {error}");
}

#[track_caller]
fn assert_same(puzzle: &Definition, a: &str, b: &str) {
    assert_eq!(puzzle.transformation(a).unwrap(), puzzle.transformation(b).unwrap(), "{a} = {b}");
}
