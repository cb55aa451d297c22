//! The states given to a command, and the loop that prints one result for each.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Read, Stdout, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    str::FromStr,
    sync::{
        Mutex, PoisonError,
        mpsc::{Receiver, sync_channel},
    },
    thread,
    time::Duration,
};

use puzzlebase::{
    Error, ErrorKind, Result,
    input::{Puzzle, Records},
};

/// The most records that are read ahead, and so the most in one batch.
const BATCH_RECORDS: usize = 1024;
/// A record counts against [`BATCH_RECORDS`] once more for each of these that its text takes.
const BYTES_PER_PLACE: usize = 1024;
/// How long a batch waits for the reader before it starts with what it has.
const BATCH_PATIENCE: Duration = Duration::from_millis(5);

/// Where a command's states come from.
#[derive(clap::Args, Debug)]
pub struct StateArgs {
    /// A Klotski layout or a cube; put quotes round one that has spaces
    #[arg(value_name = "STATE", required_unless_present = "input")]
    states: Vec<String>,

    /// Read states from a text, CSV, TSV or JSON file (- is standard input)
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The form of the states, where it should not be guessed
    ///
    /// Klotski: common, short, grid, raw, rank. Cube: moves, facelets, net, faces, reid, deepcubea.
    #[arg(long, value_name = "FORM")]
    from: Option<String>,

    /// The column or JSON key that holds the states, by name or by number from 1
    #[arg(long, value_name = "NAME", requires = "input")]
    column: Option<String>,
}

/// The text of one state. `F` is the puzzle's `Form`.
pub struct State<F> {
    pub text: String,
    /// From `--from`, else from the column's header.
    pub form: Option<F>,
    /// The line of the file, or the place among the arguments.
    pub line: u64,
}

/// What the reading thread sends.
enum Message {
    Record {
        line: u64,
        text: Result<String>,
        form: Option<&'static str>,
    },
    /// Takes up room in the channel, so that long records are not read far ahead.
    Ballast,
    Notice(String),
    Failure(Error),
}

impl StateArgs {
    /// Prints `answer` of each state, in order. An `InvalidInput` error is that record's result;
    /// any other ends the command.
    pub fn each<F>(
        &self,
        puzzle: Puzzle,
        json: bool,
        mut answer: impl FnMut(&State<F>) -> Result<String>,
    ) -> Result<ExitCode>
    where
        F: Copy + FromStr<Err: Display>,
    {
        self.run(puzzle, json, Duration::ZERO, |batch, answers| {
            batch.iter().enumerate().try_for_each(|(index, state)| answers.hold(index, answer(state)))
        })
    }

    /// As [`each`](Self::each), for slow work: `answer` gets all the states that have arrived, and
    /// must [`put`](Answers::put) a result for each.
    pub fn batches<F>(
        &self,
        puzzle: Puzzle,
        json: bool,
        answer: impl FnMut(&[State<F>], &Answers) -> Result<()>,
    ) -> Result<ExitCode>
    where
        F: Copy + FromStr<Err: Display>,
    {
        self.run(puzzle, json, BATCH_PATIENCE, answer)
    }

    fn run<F>(
        &self,
        puzzle: Puzzle,
        json: bool,
        patience: Duration,
        mut answer: impl FnMut(&[State<F>], &Answers) -> Result<()>,
    ) -> Result<ExitCode>
    where
        F: Copy + FromStr<Err: Display>,
    {
        let from = self.from.as_deref().map(|name| name.parse::<F>().unwrap_or_else(|why| wrong_form(why)));
        let messages = self.start_reading(puzzle)?;
        let mut printer = Printer::new(json, self.input.is_some());
        while let Ok(first) = messages.recv() {
            let more = std::iter::from_fn(|| messages.try_recv().or_else(|_| messages.recv_timeout(patience)).ok());
            let (mut batch, mut places, mut last) = (Vec::new(), Vec::new(), None);
            for message in [first].into_iter().chain(more).take(BATCH_RECORDS) {
                match message {
                    Message::Record { line, text: Ok(text), form } => {
                        places.push((printer.reserve(), line));
                        batch.push(State { text, form: from.or_else(|| form?.parse().ok()), line });
                    }
                    Message::Record { line, text: Err(error), .. } => {
                        let place = printer.reserve();
                        printer.waiting.insert(place, (line, Err(error)));
                    }
                    Message::Ballast => {}
                    Message::Notice(_) | Message::Failure(_) => last = Some(message),
                }
            }
            let answers = Answers { printer: Mutex::new(printer), places };
            let answered = answer(&batch, &answers);
            printer = answers.printer.into_inner().unwrap_or_else(PoisonError::into_inner);
            match answered.and(printer.flush()) {
                Err(_) if printer.pipe_closed => break,
                outcome => outcome?,
            }
            match last {
                Some(Message::Failure(error)) => return Err(error),
                Some(Message::Notice(notice)) => warn(format_args!("note: {notice}")),
                _ => {}
            }
        }
        Ok(if printer.any_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// Reads on a thread of its own, so that answers never wait for input that has not come.
    fn start_reading(&self, puzzle: Puzzle) -> Result<Receiver<Message>> {
        let mut records = self.input.as_deref().map(open).transpose()?.map(|reader| Records::new(reader, puzzle));
        if let Some(column) = &self.column {
            records = records.map(|records| records.column(column));
        }
        if let Some(form) = &self.from {
            records = records.map(|records| records.form(form));
        }
        let (sender, receiver) = sync_channel(BATCH_RECORDS);
        let arguments = self.states.clone();
        thread::spawn(move || {
            for (line, text) in (1..).zip(arguments) {
                sender.send(Message::Record { line, text: Ok(text), form: None }).ok()?;
            }
            let (mut records, mut is_empty) = (records?, true);
            for record in &mut records {
                let record = match record {
                    Ok(record) => record,
                    Err(error) => return sender.send(Message::Failure(error)).ok(),
                };
                let text = record.text().map(String::from);
                let ballast = text.as_ref().map_or(0, |text| text.len() / BYTES_PER_PLACE);
                sender.send(Message::Record { line: record.line(), text, form: record.form() }).ok()?;
                (0..ballast).try_for_each(|_| sender.send(Message::Ballast)).ok()?;
                is_empty = false;
            }
            let notice = match records.skipped() {
                0 if is_empty => "the input holds no states".to_owned(),
                0 => return None,
                rows => format!("rows left out because their event is not on the 3x3x3: {rows}"),
            };
            sender.send(Message::Notice(notice)).ok()
        });
        Ok(receiver)
    }
}

fn wrong_form(why: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("invalid value for '--from': {why}\n")).exit()
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    Ok(Box::new(file.map_err(|error| Error::io("read", path, error))?))
}

fn warn(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Takes the results of one batch, from any thread and in any order.
pub struct Answers {
    printer: Mutex<Printer>,
    /// For each state of the batch, its place in the output and its line.
    places: Vec<(u64, u64)>,
}

impl Answers {
    /// Gives the result of `batch[index]`, which is printed as soon as those before it are.
    /// An error means that the work should stop.
    pub fn put(&self, index: usize, result: Result<String>) -> Result<()> {
        self.hold(index, result)?;
        self.printer.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }

    /// As `put`, but the text may stay in the buffer until the batch ends.
    fn hold(&self, index: usize, result: Result<String>) -> Result<()> {
        let result = match result {
            Err(error) if error.kind() != ErrorKind::InvalidInput => return Err(error),
            result => result,
        };
        let (place, line) = self.places[index];
        let mut printer = self.printer.lock().unwrap_or_else(PoisonError::into_inner);
        printer.waiting.insert(place, (line, result));
        printer.print_ready()
    }
}

/// Prints results in the order of their records.
struct Printer {
    out: BufWriter<Stdout>,
    json: bool,
    names_lines: bool,
    reserved: u64,
    printed: u64,
    waiting: BTreeMap<u64, (u64, Result<String>)>,
    any_failed: bool,
    pipe_closed: bool,
}

impl Printer {
    fn new(json: bool, names_lines: bool) -> Self {
        Self {
            out: BufWriter::with_capacity(64 << 10, io::stdout()),
            json,
            names_lines,
            reserved: 0,
            printed: 0,
            waiting: BTreeMap::new(),
            any_failed: false,
            pipe_closed: false,
        }
    }

    fn reserve(&mut self) -> u64 {
        self.reserved += 1;
        self.reserved - 1
    }

    fn print_ready(&mut self) -> Result<()> {
        while let Some((line, result)) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            self.any_failed |= result.is_err();
            let written = match result {
                Ok(text) => writeln!(self.out, "{text}"),
                Err(error) if self.json => {
                    writeln!(self.out, r#"{{"line":{line},"error":{}}}"#, serde_json::Value::from(error.to_string()))
                }
                Err(error) if self.names_lines => {
                    self.out.flush().map(|()| warn(format_args!("error: the record on line {line}: {error}")))
                }
                Err(error) => self.out.flush().map(|()| warn(format_args!("error: {error}"))),
            };
            self.checked(written)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.print_ready()?;
        let flushed = self.out.flush();
        self.checked(flushed)
    }

    fn checked(&mut self, written: io::Result<()>) -> Result<()> {
        written.map_err(|error| {
            self.pipe_closed |= error.kind() == io::ErrorKind::BrokenPipe;
            Error::io("write", Path::new("standard output"), error)
        })
    }
}
