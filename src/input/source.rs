//! A window on the input, as text with `\n` for every line end, that can be looked into before it is consumed.
//!
//! Nothing here reads further than it was asked to look, so a pipe fed line by line never stalls.

use std::io::{self, BufRead, BufReader, Read};

use crate::{
    Error, ErrorKind,
    text::{Decoder, MAX_STATE_BYTES, invalid, plain},
};

const CHUNK_BYTES: usize = 64 << 10;
/// An input is no text if its first [`SNIFFED_BYTES`] have more control characters than this.
const MOST_CONTROLS: usize = 2;
const SNIFFED_BYTES: usize = 256;

/// Text that has had its error, and is still to be dropped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Abandoned {
    /// The rest of the line.
    Line,
    /// That, and the lines below it that are indented or close a bracket: the rest of a JSON value.
    Block,
}

/// One or more lines of the window, without the last line end.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) text: String,
    /// Where the next line starts.
    pub(super) end: usize,
}

impl Line {
    pub(super) fn append(&mut self, next: &Self) {
        self.text.extend(["\n", &next.text]);
        self.end = next.end;
    }
}

pub(super) struct Source<R> {
    reader: BufReader<R>,
    decoder: Decoder,
    window: String,
    /// How much of the window has been consumed.
    start: usize,
    /// The bytes that the last read gave; 0 at the end of the input.
    last_read: Option<usize>,
    /// Whether the text so far ends in `\r`, which may be half of a `\r\n`.
    after_return: bool,
    pub(super) abandoned: Option<Abandoned>,
    /// The number of the line that the window starts in.
    pub(super) line_number: u64,
    /// Why the input ended early.
    pub(super) failure: Option<Error>,
}

fn is_binary(start: &str) -> bool {
    // All but white space, the end-of-file mark of DOS, and the escape of a terminal's colours.
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    start.bytes().take(SNIFFED_BYTES).filter(is_control).count() > MOST_CONTROLS
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            reader: BufReader::with_capacity(CHUNK_BYTES, reader),
            decoder: Decoder::default(),
            window: String::new(),
            start: 0,
            last_read: None,
            after_return: false,
            abandoned: None,
            line_number: 1,
            failure: None,
        }
    }

    /// What has been read and not consumed.
    pub(super) fn rest(&self) -> &str {
        &self.window[self.start..]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.last_read == Some(0)
    }

    /// Reads on, which must not be asked once the input has ended.
    pub(super) fn fill(&mut self) {
        let chunk = match self.reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            outcome => outcome.unwrap_or_else(|why| {
                self.failure = Some(Error::new(ErrorKind::Io, format!("cannot read the input: {why}")));
                &[]
            }),
        };
        let count = chunk.len();
        // Files that were joined have a byte-order mark before each part.
        let text = self.decoder.decode(chunk, chunk.is_empty()).replace('\u{feff}', "");
        self.reader.consume(count);
        let is_first = self.last_read.is_none();
        self.last_read = Some(count);
        if is_first && is_binary(&text) {
            self.failure = Some(invalid(
                "the input is a workbook, an archive, Parquet, or text in UTF-32 or in UTF-16 without a byte-order \
                 mark; unpack it, or save it as text, CSV or JSON lines in UTF-8",
            ));
        }
        self.window.drain(..std::mem::take(&mut self.start));
        let fresh = if self.after_return { text.strip_prefix('\n').unwrap_or(&text) } else { &text };
        self.window += &fresh.replace("\r\n", "\n").replace('\r', "\n");
        self.after_return = text.ends_with('\r') || self.after_return && text.is_empty();
    }

    /// Whether looking at `at` is unlikely to wait for a person or a program at the end of a pipe.
    pub(super) fn is_ready(&self, at: usize) -> bool {
        at < self.rest().len() || matches!(self.last_read, Some(0 | CHUNK_BYTES))
    }

    /// Consumes any of the `skipped`. Returns the character that comes next, or `None` at the end of the input.
    pub(super) fn skip(&mut self, skipped: &str) -> Option<char> {
        loop {
            let kept = self.rest().trim_start_matches(|symbol| skipped.contains(symbol)).len();
            self.consume(self.rest().len() - kept);
            if !self.rest().is_empty() || self.has_ended() {
                return self.rest().chars().next();
            }
            self.fill();
        }
    }

    /// The line at `at`, unless the input has ended or the line is too long.
    pub(super) fn line(&mut self, at: usize) -> Option<Line> {
        while !self.rest()[at..].contains('\n') && !self.has_ended() && self.rest().len() - at <= MAX_STATE_BYTES {
            self.fill();
        }
        let line = self.rest()[at..].split_inclusive('\n').next()?;
        let text = line.trim_end_matches('\n');
        if text.len() > MAX_STATE_BYTES {
            return None;
        }
        Some(Line { text: plain::without_escapes(text), end: at + line.len() })
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.line_number += self.rest().bytes().take(length).filter(|&byte| byte == b'\n').count() as u64;
        self.start += length;
    }

    /// Drops what was abandoned. That waits until its error has been given, since a line may never end.
    pub(super) fn catch_up(&mut self) {
        while let Some(abandoned) = self.abandoned {
            self.skip_line();
            let goes_on = abandoned == Abandoned::Block
                && self.line(0).is_some_and(|line| line.text.starts_with([' ', '\t', ']', '}']));
            if !goes_on {
                self.abandoned = None;
            }
        }
    }

    /// Drops the rest of the line, however long it is.
    pub(super) fn skip_line(&mut self) {
        while !self.rest().contains('\n') && !self.has_ended() {
            self.consume(self.rest().len());
            self.fill();
        }
        self.consume(self.rest().find('\n').map_or(self.rest().len(), |close| close + 1));
    }
}
