//! The jobs around a goal, against known counts and the plain models of each puzzle.

mod cases;
mod levels;
mod scores;
mod scrambles;

use puzzlebase::{Error, ErrorKind};

const CUBE: &str = "puzzle = 'cube'\nsolved = ['edges', 'corners']";

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}
