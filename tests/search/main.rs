//! The search for any goal, against a plain enumeration and against the cube's stickers.
#![cfg(feature = "build")]

#[allow(dead_code, reason = "the tests of tables use the rest")]
#[path = "../library/puzzles/case.rs"]
mod case;
mod cube;
#[path = "../library/common/dice.rs"]
mod dice;
mod enumeration;
mod holding;
#[path = "../library/puzzles/invent.rs"]
mod invent;
mod limits;
#[allow(dead_code, reason = "the tests of tables use the rest")]
#[path = "../library/puzzles/plain.rs"]
mod plain;
mod random;
mod requests;
mod solids;
mod solver;

use std::ops::Range;

use puzzlebase::{
    Control,
    catalog::{Catalog, Entry, Recipe},
    search::{Outcome, Request, Search},
};

const SCRAMBLE: &str = "D2 F2 U' B2 U F2 D' L2 F2 U2 L' B D' R U2 F' L2 D B' R2 U";
const T_PERMUTATION: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

/// The range that `SEEDS` gives, or else the usual one.
fn seeds(usual: Range<u64>) -> Range<u64> {
    std::env::var("SEEDS").map_or(usual, |range| {
        let (from, to) = range.split_once("..").expect("SEEDS is a range");
        from.parse().unwrap()..to.parse().unwrap()
    })
}

fn preset(name: &str) -> Entry {
    Catalog::new("").entry(name, Recipe::preset(name).unwrap()).unwrap()
}

fn recipe(text: &str) -> Entry {
    Catalog::new("").entry("test", text.parse().unwrap()).unwrap()
}

fn whole_cube() -> Entry {
    puzzlebase::search::cube(&Catalog::new(""))
}

/// A request with these fields, of which an optional one is given bare. The others are those of the request after the
/// semicolon, or else the defaults with a small cap on memory.
macro_rules! request {
    ($($field:ident: $value:expr),* ; $base:expr) => {
        puzzlebase::search::Request { $($field: $crate::Field::field($value),)* ..$base.clone() }
    };
    ($($field:ident: $value:expr),*) => {
        $crate::request!($($field: $value),*; $crate::plain_request())
    };
}
use request;

fn plain_request() -> Request {
    Request { memory: Some(64 << 20), ..Request::default() }
}

/// A value for a request's field of type `T`.
trait Field<T> {
    fn field(self) -> T;
}

impl<T> Field<T> for T {
    fn field(self) -> T {
        self
    }
}

impl<T> Field<Option<T>> for T {
    fn field(self) -> Option<T> {
        Some(self)
    }
}

impl Field<Option<String>> for &str {
    fn field(self) -> Option<String> {
        Some(self.to_owned())
    }
}

/// With its tables in memory. It prepares itself anew for a request with other moves.
fn search(goal: Entry) -> Search {
    Search::new(&[goal], None, &plain_request()).unwrap()
}

fn run(search: &mut Search, state: &str, request: &Request) -> Outcome {
    search.run(state, request, &Control::new()).unwrap()
}

fn texts(search: &mut Search, state: &str, request: &Request) -> (Vec<String>, Outcome) {
    let outcome = run(search, state, request);
    (outcome.solutions.iter().map(ToString::to_string).collect(), outcome)
}
