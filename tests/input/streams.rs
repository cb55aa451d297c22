use std::io::{self, Read};

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// A pipe whose writer waits for an answer: reading past what was written is an error.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("read too far"))
    }
}

/// Hands over a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..self.1])
    }
}

#[test]
fn a_record_is_given_without_reading_past_it() {
    for (puzzle, written) in [
        (Puzzle::Cube, "R\n"),
        (Puzzle::Cube, "R U F\n"),
        (Puzzle::Cube, "[R, U]\r\n"),
        (Puzzle::Cube, "[1, 2, 3, 4, 5, 6]\n"),
        (Puzzle::Cube, "{\"moves\": \"R\"}\n"),
        (Puzzle::Cube, "id,moves\n1,R\n"),
        (Puzzle::Klotski, "1A9BF0C00\n"),
        (Puzzle::Klotski, "4WVE1\n"),
        (Puzzle::Klotski, "abbc\nabbc\ndeef\ndghf\ni..j\n"),
    ] {
        let mut records = Records::new(written.as_bytes().chain(Waiting), puzzle);
        assert!(records.next().unwrap().is_ok(), "{written}");
        assert!(records.next().unwrap().unwrap_err().to_string().contains("read too far"));
    }
}

#[test]
fn half_a_line_before_a_failure_is_not_a_record() {
    assert!(Records::new(b"R U F2".chain(Waiting), Puzzle::Cube).next().unwrap().is_err());
}

#[test]
fn a_long_line_is_refused_before_its_end_and_the_rest_go_on() {
    let first = Records::new(io::repeat(b'R'), Puzzle::Cube).next().unwrap().unwrap();
    assert!(first.text().unwrap_err().to_string().contains("longer than 1048576 bytes"));

    let file = io::repeat(b'R').take(3 << 20).chain(&b"\r\nR U\n"[..]);
    assert_eq!(numbered(Records::new(file, Puzzle::Cube))[1..], [(2, "R U".to_owned())]);
}

const PIECES: [&str; 24] = [
    "\n", "\r\n", "\r", "\"", ",", ";", "\t", "[", "]", "{", "}", ":", "\\", "//", "1. ", "scramble", "grid", "R U'",
    "abbc", "######", " W W W", "9.10", "é空", "\u{feff}",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_ends_and_reads_the_same_in_pieces_and_in_utf16(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40),
        puzzle in prop::sample::select(&[Puzzle::Cube, Puzzle::Klotski][..]),
        step in 1..5usize,
    ) {
        let text = pieces.concat();
        let whole = numbered(Records::new(text.as_bytes(), puzzle));
        prop_assert!(whole.is_sorted_by_key(|&(line, _)| line));
        prop_assert_eq!(&numbered(Records::new(Trickle(text.as_bytes(), step), puzzle)), &whole);
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        prop_assert_eq!(&numbered(Records::new(Trickle(&utf16, step), puzzle)), &whole);
    }
}
