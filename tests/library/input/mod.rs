//! Files of states, as timers, spreadsheets and other programs save them.

mod drawings;
mod events;
mod json;
mod orbits;
mod streams;
mod tables;
mod text;
mod tiles;

use puzzlebase::{
    Error,
    cube::Faces,
    input::{Puzzle, Records},
    klotski::Board,
};

const A: &str = "R U2 F' D";
const B: &str = "B L' D2";
const GRID: &str = "abbc\nabbc\ndeef\ndghf\ni..j";

/// Each record's line and text; a faulty record's text is `!`, the message and any remedy.
fn numbered(records: Records<impl std::io::Read>) -> Vec<(u64, String)> {
    let records = records.map(|record| record.expect("the stream is readable"));
    let faulty = |error: Error| format!("!{error}{}", error.remedy().map_or(String::new(), |it| format!(" {it:?}")));
    records.map(|record| (record.line(), record.text().map_or_else(faulty, String::from))).collect()
}

fn texts(records: Records<impl std::io::Read>) -> Vec<String> {
    numbered(records).into_iter().map(|(_, text)| text).collect()
}

fn cubes(file: impl AsRef<[u8]>) -> Vec<String> {
    texts(Records::new(file.as_ref(), Puzzle::Cube))
}

fn layouts(file: impl AsRef<[u8]>) -> Vec<String> {
    texts(Records::new(file.as_ref(), Puzzle::Klotski))
}

/// Asserts that the file holds the cubes of these moves.
#[track_caller]
fn assert_cubes(file: &str, moves: &[&str]) {
    let parsed = |text: &str| text.parse::<Faces>().map_err(|error| format!("{text}: {error}"));
    let found: Vec<_> = cubes(file).iter().map(|text| parsed(text)).collect();
    assert_eq!(found, Vec::from_iter(moves.iter().map(|text| parsed(text))), "{file}");
}

/// Asserts that the file holds the layout of [`GRID`] so many times.
#[track_caller]
fn assert_grids(file: &str, count: usize) {
    let parsed = |text: &str| text.parse::<Board>().map_err(|error| format!("{text}: {error}"));
    assert_eq!(Vec::from_iter(layouts(file).iter().map(|text| parsed(text))), vec![parsed(GRID); count], "{file}");
}

#[track_caller]
fn assert_faulty(text: &str, cause: &str) {
    assert!(text.starts_with('!') && text.contains(cause), "`{text}` is not an error about `{cause}`");
}
