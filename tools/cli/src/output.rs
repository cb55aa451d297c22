//! Standard output: results, for people or as JSON lines.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use puzzlebase::{Error, ErrorKind, Result};
use serde_json::Value;

/// `text` with its control characters spelled out: a path, a recipe or a comment may come from someone else's file.
pub fn harmless(text: &str) -> String {
    let spelled = |letter: char| {
        if letter.is_control() && letter != '\n' { letter.escape_debug().collect() } else { letter.to_string() }
    };
    text.chars().map(spelled).collect()
}

/// Buffered standard output. Once the pipe's reader has gone every call fails, and the command ends without a message.
pub struct Output {
    stdout: Mutex<BufWriter<Stdout>>,
    json: bool,
    terminal: bool,
    closed: AtomicBool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let stdout = Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        Self { stdout, json, terminal: io::stdout().is_terminal(), closed: AtomicBool::new(false) }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether to draw in colour.
    pub fn is_colour(&self) -> bool {
        let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        self.terminal && !self.json && !unwanted && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Prints one result in the form that was asked for, and ends the line.
    pub fn record<T: Display>(&self, json: impl FnOnce() -> Value, text: impl FnOnce() -> T) -> Result<()> {
        if self.json { self.line(json()) } else { self.line(text()) }
    }

    /// Prints a line that is for people only, such as a heading.
    pub fn text(&self, text: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { self.line(text) }
    }

    /// Prints a line as it is.
    pub fn line(&self, line: impl Display) -> Result<()> {
        self.write(|stdout| writeln!(stdout, "{line}"))
    }

    /// Prints bytes as they are.
    pub fn bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|stdout| stdout.write_all(bytes))
    }

    /// Sends what is buffered. Call it before slow work; a terminal needs none.
    pub fn flush(&self) -> Result<()> {
        self.write(Write::flush)
    }

    fn write(&self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> Result<()> {
        let mut stdout = self.stdout.lock().unwrap_or_else(PoisonError::into_inner);
        let mut outcome = write(&mut stdout);
        if self.terminal && outcome.is_ok() {
            outcome = stdout.flush();
        }
        outcome.map_err(|cause| {
            self.closed.fetch_or(cause.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
            Error::new(ErrorKind::Io, format!("cannot write to standard output: {cause}"))
        })
    }
}
