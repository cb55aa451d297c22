//! The cube's stickers, pieces, moves and text forms.

mod group;
mod notation;
mod pieces;
mod stickers;

use proptest::prelude::*;
use puzzlebase::{
    ErrorKind,
    cube::{Faces, Move, Turn},
};

#[track_caller]
fn assert_refused(text: &str, words: &[&str]) {
    let error = text.parse::<Faces>().expect_err(text);
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{text:.80}: {error}");
}

fn any_turns() -> impl Strategy<Value = Vec<Turn>> {
    prop::collection::vec(prop::sample::select(&Turn::ALL[..]), 0..30)
}

fn any_moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..30)
}
