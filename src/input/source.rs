//! A window on the input that can be looked into before it is consumed.
//!
//! Nothing here reads further than it was asked to look, so a pipe fed line by line never stalls.

use std::io::{self, Read};

use encoding_rs::{Decoder, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Puzzle;
use crate::text::MAX_STATE_BYTES;

const CHUNK_BYTES: usize = 64 << 10;
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// One line of the window, without its line end.
pub(super) struct Line {
    pub(super) text: String,
    /// Where the next line starts.
    pub(super) end: usize,
}

pub(super) struct Source<R> {
    reader: R,
    puzzle: Puzzle,
    chunk: Vec<u8>,
    utf16: Option<Decoder>,
    window: Vec<u8>,
    start: usize,
    line: u64,
    last_read_was_full: bool,
    ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R, puzzle: Puzzle) -> Self {
        Self {
            reader,
            puzzle,
            chunk: vec![0; CHUNK_BYTES],
            utf16: None,
            window: Vec::new(),
            start: 0,
            line: 1,
            last_read_was_full: false,
            ended: false,
            failure: None,
        }
    }

    /// Settles the encoding from the first bytes. If they are not text, says what they are.
    pub(super) fn detect_encoding(&mut self) -> Result<(), &'static str> {
        if self.byte(0).is_some_and(|first| first != b'\n') {
            self.byte(1);
        }
        let encoding = match self.window[..] {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err("a workbook or a zip archive"),
            [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => return Err("a compressed file"),
            [b'P', b'A', b'R', b'1', 0x15, ..] => return Err("a Parquet file"),
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err("UTF-32 text"),
            [0xff, 0xfe, ..] | [1..=0x7f, 0] | [1..=0x7f, 0, 1..=0xff, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
            _ if self.window.iter().take(256).filter(|&&byte| byte == 0).count() > 8 => return Err("a binary file"),
            _ => return Ok(()),
        };
        let mut decoder = encoding.new_decoder_with_bom_removal();
        transcode(&mut decoder, &std::mem::take(&mut self.window), &mut self.window, self.ended);
        self.utf16 = Some(decoder);
        Ok(())
    }

    fn fill(&mut self) {
        self.window.drain(..self.start);
        self.start = 0;
        let count = match self.reader.read(&mut self.chunk) {
            Ok(count) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            Err(error) => {
                self.failure = Some(error);
                0
            }
        };
        self.ended = count == 0;
        self.last_read_was_full = count == CHUNK_BYTES;
        match &mut self.utf16 {
            Some(decoder) => transcode(decoder, &self.chunk[..count], &mut self.window, self.ended),
            None => self.window.extend_from_slice(&self.chunk[..count]),
        }
    }

    /// Why the input ended early, if it did.
    pub(super) fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    /// The number of the line that the window starts in.
    pub(super) fn line_number(&self) -> u64 {
        self.line
    }

    pub(super) fn byte(&mut self, at: usize) -> Option<u8> {
        while self.start + at >= self.window.len() && !self.ended {
            self.fill();
        }
        self.window.get(self.start + at).copied()
    }

    /// Whether looking at `at` is unlikely to wait for a person or a program at the end of a pipe.
    pub(super) fn is_ready(&self, at: usize) -> bool {
        self.start + at < self.window.len() || self.last_read_was_full || self.ended
    }

    /// The length of the line end at `at`: LF, CRLF, CR, or the CR CR LF of a twice-converted file.
    fn line_end(&mut self, at: usize) -> usize {
        match self.byte(at) {
            Some(b'\n') => 1,
            Some(b'\r') if self.byte(at + 1) == Some(b'\n') => 2,
            Some(b'\r') if self.byte(at + 1) == Some(b'\r') && self.byte(at + 2) == Some(b'\n') => 3,
            Some(b'\r') => 1,
            _ => 0,
        }
    }

    /// The length of the line at `at`, unless it is too long.
    fn line_length(&mut self, at: usize) -> Option<usize> {
        let mut length = 0;
        while length <= MAX_STATE_BYTES && self.byte(at + length).is_some() {
            let rest = &self.window[self.start + at + length..];
            let found = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            length += found.unwrap_or(rest.len());
            if found.is_some() {
                break;
            }
        }
        (length <= MAX_STATE_BYTES).then_some(length)
    }

    /// The line at `at`, unless the input has ended or the line is too long.
    pub(super) fn line(&mut self, at: usize) -> Option<Line> {
        self.byte(at)?;
        let length = self.line_length(at)?;
        let text = without_colours(self.decode(&self.window[self.start + at..][..length]));
        Some(Line { text, end: at + length + self.line_end(at + length) })
    }

    /// Text from bytes: UTF-8 where they are that, else what Windows calls ANSI.
    pub(super) fn decode(&self, bytes: &[u8]) -> String {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.to_owned();
        }
        let in_pairs = |run: &[u8]| run.len().is_multiple_of(2) && run.iter().all(|&byte| byte != 0xa0);
        let chinese = self.puzzle == Puzzle::Klotski && bytes.split(u8::is_ascii).all(in_pairs);
        let encoding = if chinese { GBK } else { WINDOWS_1252 };
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    pub(super) fn consume(&mut self, length: usize) {
        let mut at = 0;
        while at < length {
            if matches!(self.window[self.start + at], b'\n' | b'\r') {
                self.line += 1;
                at += self.line_end(at);
            } else {
                at += 1;
            }
        }
        self.start += at;
    }

    /// Drops the rest of the line, however long it is.
    pub(super) fn skip_line(&mut self) {
        while let Some(byte) = self.byte(0) {
            self.consume(1);
            if matches!(byte, b'\n' | b'\r') {
                return;
            }
        }
    }

    /// Drops a byte-order mark. Files that were joined have one before each part.
    pub(super) fn skip_mark(&mut self) {
        if (0..UTF8_MARK.len()).all(|at| self.byte(at) == Some(UTF8_MARK[at])) {
            self.consume(UTF8_MARK.len());
        }
    }
}

/// `text` without a terminal's colour codes, which a drawing keeps when it is saved from one.
fn without_colours(text: String) -> String {
    if !text.contains('\x1b') {
        return text;
    }
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| {
        match part.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';').strip_prefix('m') {
            Some(rest) => plain + rest,
            None => plain + "\x1b[" + part,
        }
    })
}

fn transcode(decoder: &mut Decoder, bytes: &[u8], out: &mut Vec<u8>, last: bool) {
    let used = out.len();
    // A unit of two bytes grows to three at most; the rest is for a unit held over from the last call.
    out.resize(used + 2 * bytes.len() + 16, 0);
    let (_, _, written, _) = decoder.decode_to_utf8(bytes, &mut out[used..], last);
    out.truncate(used + written);
}
