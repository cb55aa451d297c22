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

/// What the readers of files know, parted by `~`.
const PIECES: &str = "\n~\r\n~\r~\"~'~,~;~\t~|~[~]~{~}~(~)~:~: ~=~\\~//~#~@~- ~1~1. ~-1~ ~      ~scramble~grid~moves~R U'~U~Rb~abbc~1221~######~\
    +---+~ W W W~UUUUUUUUU~9.10~DNF~é空~\u{feff}~\x1b[~\x1b]~m~\"scramble\":~\"session1\":~\"data\":~\"event\":~\"333mbf\"~222~null~csTimer~sep=";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 10_000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_ends_and_reads_the_same_in_pieces_and_in_utf16(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('~'))), 0..40),
        puzzle in prop::sample::select(&[Puzzle::Cube, Puzzle::Klotski, Puzzle::Orbit][..]),
        column in prop::sample::select(&[None, None, None, Some("2"), Some("data")][..]),
        step in 1..5usize,
    ) {
        let read = |file: &[u8], step: usize| {
            let records = column.into_iter().fold(Records::new(Trickle(file, step), puzzle), Records::column);
            Vec::from_iter(records.map(|record| record.map_err(|error| error.to_string())))
        };
        let text = pieces.concat();
        let whole = read(text.as_bytes(), 1 << 16);
        prop_assert!(whole.iter().flatten().is_sorted_by_key(|record| record.line()));
        let faults = whole.iter().filter_map(|it| it.clone().and_then(|it| it.text().map(drop).map_err(|it| it.to_string())).err());
        prop_assert!(!faults.collect::<String>().contains(char::is_control));

        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        prop_assert_eq!(&read(&utf16, 1 << 16), &whole);
        // A line that may be a cube by itself does not wait for the next.
        if puzzle == Puzzle::Klotski || !text.contains([':', 'U', 'W', '1']) {
            prop_assert_eq!(&read(text.as_bytes(), step), &whole);
            prop_assert_eq!(&read(&utf16, step), &whole);
        }
    }
}
