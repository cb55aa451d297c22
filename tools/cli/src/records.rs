//! The states given to a command, and the loop that prints one result for each.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    str::FromStr,
    sync::{
        Mutex, PoisonError,
        mpsc::{Receiver, sync_channel},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use puzzlebase::{
    Error, ErrorKind, Result,
    catalog::AnyTable,
    input::{Puzzle, Records},
    orbit::Definition,
};

use crate::{context::Context, origin::Origin};

/// The most records that are read ahead, and so the most in one batch.
const BATCH_RECORDS: usize = 1024;
/// A long record takes one more of the [`BATCH_RECORDS`] places for each so many bytes of its text.
const BYTES_PER_PLACE: usize = 1024;
/// How long a batch waits for the reader before it starts with what it has.
const BATCH_PATIENCE: Duration = Duration::from_millis(5);

/// Where a command's states come from.
#[derive(clap::Args, Debug)]
pub struct StateArgs {
    /// A Klotski layout, a board of tiles, a cube, moves or a KPuzzle pattern; put quotes round one that has spaces
    #[arg(value_name = "STATE", required_unless_present = "input")]
    states: Vec<String>,

    /// Read states from a text, CSV, TSV or JSON file (- is standard input)
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The form of the states, where it should not be guessed
    ///
    /// Klotski: common, short, grid, raw, rank. Cube: moves, facelets, net, faces, reid, deepcubea,
    /// pieces, pattern, niss. Other puzzles: moves, niss, pattern; facelets for the 2x2x2 and 4x4x4, rubikskewb for the
    /// Skewb's algorithms, cstimer for the Megaminx.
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
    pub origin: Origin,
}

/// The puzzle that the states are of, and its definition if it has one.
pub struct Subject(pub Puzzle, pub Option<Definition>);

impl From<Puzzle> for Subject {
    fn from(puzzle: Puzzle) -> Self {
        Self(puzzle, None)
    }
}

impl From<&AnyTable> for Subject {
    fn from(table: &AnyTable) -> Self {
        Self(table.puzzle(), table.recipe().definition().cloned())
    }
}

/// A record as the reader's thread hands it over.
struct Arrival {
    origin: Origin,
    text: Result<String>,
    /// From the column's header.
    form: Option<&'static str>,
}

/// `None` only takes up room in the channel, so that long records are not read far ahead.
type Message = Option<Arrival>;

impl StateArgs {
    /// The text of `--from`.
    pub fn form(&self) -> Option<&str> {
        self.from.as_deref()
    }

    /// Whether there is one state, and no file of them.
    pub fn is_single(&self) -> bool {
        self.states.len() == 1 && self.input.is_none()
    }

    /// Prints `answer` of each state, in order. An `InvalidInput` error is that record's result;
    /// any other ends the command.
    pub fn each<F: Clone + FromStr<Err: Display>>(
        &self,
        context: &Context,
        subject: impl Into<Subject>,
        mut answer: impl FnMut(&State<F>) -> Result<String>,
    ) -> Result<()> {
        self.run(context, subject.into(), Duration::ZERO, |batch, answers| {
            for (index, state) in batch.iter().enumerate() {
                let result = answer(state).map(|result| state.origin.label(context, result));
                answers.print(Some((index, result)))?;
            }
            Ok(())
        })
    }

    /// As [`each`](Self::each), for slow work: `answer` gets all the states that have arrived, and
    /// must [`put`](Answers::put) a result for each, with its [label](Origin::label).
    pub fn batches<F: Clone + FromStr<Err: Display>>(
        &self,
        context: &Context,
        subject: impl Into<Subject>,
        answer: impl FnMut(&[State<F>], &Answers) -> Result<()>,
    ) -> Result<()> {
        self.run(context, subject.into(), BATCH_PATIENCE, answer)
    }

    fn run<F: Clone + FromStr<Err: Display>>(
        &self,
        context: &Context,
        subject: Subject,
        patience: Duration,
        mut answer: impl FnMut(&[State<F>], &Answers) -> Result<()>,
    ) -> Result<()> {
        let from = self.form().map(|name| name.parse::<F>().unwrap_or_else(|why| wrong_form(why)));
        let records = self.input.as_deref().map(|path| self.open(path, subject)).transpose()?;
        let (messages, reader) = read_ahead(self.states.clone(), records);
        while let Ok(first) = messages.recv() {
            let more = iter::from_fn(|| messages.recv_timeout(patience).ok());
            let mut batch = Vec::new();
            let mut places = Vec::new();
            let mut origins = Vec::new();
            let mut results = Vec::new();
            for Arrival { origin, text, form } in [first].into_iter().chain(more).take(BATCH_RECORDS).flatten() {
                match text {
                    Ok(text) => {
                        let form = from.clone().or_else(|| form?.parse().ok());
                        batch.push(State { text, form, origin });
                        places.push(origins.len());
                        results.push(None);
                    }
                    // A record that could not be read has its result already.
                    Err(error) => results.push(Some(Err(error))),
                }
                origins.push(origin);
            }
            let pending = Mutex::new(Pending { results, printed: 0 });
            let answers = Answers { context, places, origins, pending };
            answers.print(None)?;
            answer(&batch, &answers)?;
            context.out.flush()?;
        }
        if let Some(notice) = ending(reader)? {
            context.warn(notice);
        }
        Ok(())
    }

    fn open(&self, path: &Path, Subject(puzzle, definition): Subject) -> Result<Records<Box<dyn Read + Send>>> {
        let reader: Box<dyn Read + Send> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
            Box::new(file.map_err(|error| Error::io("read", path, error))?)
        };
        let mut records = Records::new(reader, puzzle);
        if let Some(definition) = definition {
            records = records.definition(definition);
        }
        if let Some(column) = &self.column {
            records = records.column(column);
        }
        if let Some(form) = &self.from {
            records = records.form(form);
        }
        Ok(records)
    }
}

/// Ends with why the input could not be read to its end, or with what is worth saying about it.
type Reader = JoinHandle<Result<Option<String>>>;

/// Reads on a thread of its own, so that answers never wait for input that has not come.
fn read_ahead(
    arguments: Vec<String>,
    records: Option<Records<impl Read + Send + 'static>>,
) -> (Receiver<Message>, Reader) {
    let (sender, receiver) = sync_channel(BATCH_RECORDS);
    let reader = thread::spawn(move || {
        for (number, text) in (1..).zip(arguments) {
            let _ = sender.send(Some(Arrival { origin: Origin::Argument(number), text: Ok(text), form: None }));
        }
        let Some(mut records) = records else { return Ok(None) };
        let mut is_empty = true;
        while let Some(record) = records.next().transpose()? {
            let text = record.text().map(String::from);
            let extra_places = text.as_ref().map_or(0, |text| text.len() / BYTES_PER_PLACE);
            let arrival = Arrival { origin: Origin::from(&record), text, form: record.form() };
            let mut messages = iter::once(Some(arrival)).chain((0..extra_places).map(|_| None));
            if messages.any(|message| sender.send(message).is_err()) {
                break;
            }
            is_empty = false;
        }
        Ok(match records.skipped() {
            0 if is_empty => Some("The input holds no states.".to_owned()),
            0 => None,
            count => Some(format!("Records left out because they are for another puzzle: {count}.")),
        })
    });
    (receiver, reader)
}

fn ending(reader: Reader) -> Result<Option<String>> {
    let died = "the input was not read to its end, because the reader crashed; please report this";
    reader.join().unwrap_or_else(|_| Err(Error::new(ErrorKind::Io, died)))
}

/// Ends the command as clap does for a bad value of `--from`.
pub fn wrong_form(why: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("invalid value for '--from': {why}\n")).exit()
}

/// Takes the results of one batch, from any thread and in any order.
pub struct Answers<'a> {
    context: &'a Context,
    /// For each state of the batch, its place among the records.
    places: Vec<usize>,
    origins: Vec<Origin>,
    pending: Mutex<Pending>,
}

struct Pending {
    results: Vec<Option<Result<String>>>,
    printed: usize,
}

impl Answers<'_> {
    /// Gives the result of `batch[index]`, which is printed as soon as those before it are.
    /// An error means that the work should stop.
    pub fn put(&self, index: usize, result: Result<String>) -> Result<()> {
        self.print(Some((index, result)))?;
        self.context.out.flush()
    }

    /// Takes a result, and prints all that no longer wait for another.
    fn print(&self, answer: Option<(usize, Result<String>)>) -> Result<()> {
        let Pending { results, printed } = &mut *self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        match answer {
            Some((_, Err(error))) if error.kind() != ErrorKind::InvalidInput => return Err(error),
            Some((index, result)) => results[self.places[index]] = Some(result),
            None => {}
        }
        let context = self.context;
        while let Some(result) = results.get_mut(*printed).and_then(Option::take) {
            let origin = self.origins[*printed];
            *printed += 1;
            match result {
                Ok(text) => context.out.line(text)?,
                Err(error) => origin.report(context, error)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Crashing;

    impl Read for Crashing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a fault in the reader")
        }
    }

    #[test]
    fn the_death_of_the_reader_is_an_error_after_the_records_before_it() {
        let (messages, reader) = read_ahead(Vec::new(), Some(Records::new(b"R U2\n".chain(Crashing), Puzzle::Cube)));
        assert_eq!(messages.iter().count(), 1);
        assert!(ending(reader).unwrap_err().to_string().contains("not read to its end"));
    }
}
