//! One state of a file.

use crate::{Error, Remedy, Result, text::invalid};

/// The text of one state, and where it stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) text: Result<String, Fault>,
    pub(super) form: Option<&'static str>,
    /// The puzzle that it says it is for, as [`events`](super::events) names them.
    pub(super) event: Option<&'static str>,
}

/// What was read from some line on.
pub(super) struct Taken {
    /// `None` where the line starts no record, as a comment or a header does not.
    pub(super) record: Option<Record>,
    /// Where the next line starts.
    pub(super) end: usize,
}

/// Why a record has no state. Unlike an [`Error`], it can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub(super) why: String,
    pub(super) remedy: Option<Remedy>,
}

impl<T: Into<String>> From<T> for Fault {
    fn from(why: T) -> Self {
        Self { why: why.into(), remedy: None }
    }
}

impl Fault {
    pub(super) fn to_error(&self) -> Error {
        match &self.remedy {
            Some(remedy) => invalid(&self.why).with_remedy(remedy.clone()),
            None => invalid(&self.why),
        }
    }
}

impl Record {
    pub(super) fn new(line: u64, text: impl Into<String>, form: Option<&'static str>) -> Self {
        Self { number: 0, line, text: Ok(text.into()), form, event: None }
    }

    pub(super) fn faulty(line: u64, why: impl Into<Fault>) -> Self {
        Self { number: 0, line, text: Err(why.into()), form: None, event: None }
    }

    /// The same record, marked as one for this puzzle.
    pub(super) fn of(self, event: Option<&'static str>) -> Self {
        Self { event, ..self }
    }

    /// Its place among the file's records, from 1. Those that are left out count too, and the cubes of a multi-blind
    /// record share theirs.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line that the record starts on, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The state's text, or why the record has none, such as an empty cell.
    pub fn text(&self) -> Result<&str> {
        self.text.as_deref().map_err(Fault::to_error)
    }

    /// The name of the form that the column's header implies: `"short"` under `short_code`.
    pub fn form(&self) -> Option<&'static str> {
        self.form
    }
}
