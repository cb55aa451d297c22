//! What a puzzle gives the writers: its states, and columns of values for them.

use std::ops::Range;

use puzzlebase::{Result, catalog::Info, cube::Faces};
use rayon::prelude::*;

use crate::Format;

/// The most rows that are encoded together.
pub const GROUP_ROWS: u64 = 1 << 17;
const MOST_TASKS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Letters, digits and signs that need no quoting in CSV or JSON.
    Text,
    /// Text that may need it.
    AnyText,
    Count,
    /// Null where unsolvable.
    Distance,
    Flag,
    Faces,
    /// Below 2^63.
    Id,
}

impl Type {
    /// The name that Arrow and Hugging Face use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text | Self::AnyText => "string",
            Self::Count => "int32",
            Self::Distance => "int16",
            Self::Flag => "bool",
            Self::Faces => "list<int32>",
            Self::Id => "int64",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub kind: Type,
    pub meaning: String,
}

impl Field {
    pub fn new(name: impl Into<String>, kind: Type, meaning: impl Into<String>) -> Self {
        Self { name: name.into(), kind, meaning: meaning.into() }
    }

    /// CSV has no lists, so there the faces are text.
    pub fn type_in(&self, format: Format) -> Type {
        if self.kind == Type::Faces && format == Format::Csv { Type::Text } else { self.kind }
    }
}

/// `klotski-steps` becomes `klotski_steps`.
pub fn column_name(table: &Info) -> String {
    table.name().replace(|letter: char| !letter.is_alphanumeric(), "_")
}

/// One column of a run of rows.
pub enum Values {
    /// Each text ends where `ends` says.
    Text {
        bytes: Vec<u8>,
        ends: Vec<usize>,
    },
    Counts(Vec<u32>),
    Distances(Vec<Option<u16>>),
    Flags(Vec<bool>),
    Faces(Vec<[u32; 6]>),
    Ids(Vec<u64>),
}

impl Values {
    pub fn text<T: AsRef<[u8]>>(texts: impl Iterator<Item = T>) -> Self {
        let mut bytes = Vec::new();
        let append = |text: T| {
            bytes.extend_from_slice(text.as_ref());
            bytes.len()
        };
        let ends = texts.map(append).collect();
        Self::Text { bytes, ends }
    }

    /// The columns `facelets` and `faces`.
    pub fn of_cubes(cubes: &[Faces]) -> Vec<Self> {
        let facelets = Self::text(cubes.iter().map(|faces| faces.stickers().map(|face| b"URFDLB"[face as usize])));
        vec![facelets, Self::Faces(cubes.iter().map(Faces::words).collect())]
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Text { ends, .. } => ends.len(),
            Self::Counts(values) => values.len(),
            Self::Distances(values) => values.len(),
            Self::Flags(values) => values.len(),
            Self::Faces(values) => values.len(),
            Self::Ids(values) => values.len(),
        }
    }
}

pub type Batches<'a, State> = Box<dyn Iterator<Item = Result<Vec<State>>> + 'a>;

/// Some consecutive states that stand for `rows` rows when the dataset's size is estimated.
pub struct Stratum<State> {
    pub states: Vec<State>,
    pub rows: u64,
}

/// The rows of one kind of dataset.
pub trait Source: Send + Sync {
    type State: Send + Sync;

    fn fields(&self) -> Vec<Field>;

    /// How many states there are, or a little more.
    fn rows(&self) -> u64;

    /// How many rows to encode together.
    fn group_rows(&self) -> u64 {
        GROUP_ROWS
    }

    /// The states in order. A batch may be empty, and none takes long.
    fn batches(&self) -> Batches<'_, Self::State>;

    /// Strata that stand for all the rows, to judge the size by.
    fn probe(&self) -> Result<Vec<Stratum<Self::State>>>;

    /// Numbers that are equal for states that must share a split.
    fn split_keys(&self, states: &[Self::State]) -> Result<Vec<u64>>;

    /// One entry for each field.
    fn values(&self, states: &[Self::State]) -> Result<Vec<Values>>;
}

/// How many tasks run at once. Each holds its rows in memory, so their number is capped.
pub fn wave() -> usize {
    rayon::current_num_threads().min(MOST_TASKS)
}

/// The states of each run of `0..end`, found a few runs at a time on every thread.
pub fn in_runs<'a, State: Send + 'a>(
    end: u64,
    states: impl Fn(Range<u64>) -> Result<Vec<State>> + Sync + 'a,
) -> Batches<'a, State> {
    in_runs_of(GROUP_ROWS / 4, end, states)
}

/// [`in_runs`], with runs of this `length`.
pub fn in_runs_of<'a, State: Send + 'a>(
    length: u64,
    end: u64,
    states: impl Fn(Range<u64>) -> Result<Vec<State>> + Sync + 'a,
) -> Batches<'a, State> {
    let runs = 2 * wave() as u64;
    Box::new((0..end).step_by((runs * length) as usize).flat_map(move |first| {
        let run = |number| states(end.min(first + number * length)..end.min(first + (number + 1) * length));
        (0..runs).into_par_iter().map(run).collect::<Vec<_>>()
    }))
}
