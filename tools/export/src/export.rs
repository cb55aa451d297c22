//! What to export.

use std::ops::RangeInclusive;

use puzzlebase::{
    Control,
    catalog::{AnyTable, Info, Puzzle},
    klotski::{Filter, Groups},
    solve::Optimal,
};

use crate::{
    Column, Format, Splits,
    sample::{Sample, Size},
};

#[derive(Clone, Debug)]
pub(crate) struct Solver {
    pub(crate) optimal: Optimal,
    pub(crate) control: Control,
}

/// What to export. Tables of one puzzle become columns; the first of them decides the rows.
#[derive(Clone, Debug)]
pub struct Export {
    pub(crate) tables: Vec<AnyTable>,
    pub(crate) format: Format,
    pub(crate) shard_rows: u64,
    pub(crate) depths: Option<RangeInclusive<u16>>,
    pub(crate) sample: Option<Sample>,
    pub(crate) filter: Filter,
    pub(crate) filter_options: Vec<String>,
    pub(crate) license: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) authors: Vec<String>,
    pub(crate) splits: Splits,
    pub(crate) groups: Option<Groups>,
    /// In order, and each once.
    pub(crate) columns: Vec<Column>,
    pub(crate) archive: bool,
    pub(crate) with_tables: bool,
    /// For whole cubes, which have no tables.
    pub(crate) solver: Option<Solver>,
}

impl Export {
    /// Rows in a shard, unless [`shard_rows`](Self::shard_rows) says otherwise.
    pub const SHARD_ROWS: u64 = 1 << 22;

    /// Every state of the first table, as Parquet.
    pub fn new(tables: impl IntoIterator<Item = AnyTable>) -> Self {
        Self {
            tables: tables.into_iter().collect(),
            format: Format::default(),
            shard_rows: Self::SHARD_ROWS,
            depths: None,
            sample: None,
            filter: Filter::new(),
            filter_options: Vec::new(),
            license: None,
            title: None,
            authors: Vec::new(),
            splits: Splits::default(),
            groups: None,
            columns: Vec::new(),
            archive: false,
            with_tables: false,
            solver: None,
        }
    }

    /// Whole cubes with their shortest lengths, which the solver proves. It stops when `control` says so.
    ///
    /// It needs a [`sample`](Self::sample). The cubes are uniform or, with [`depths`](Self::depths), made by random
    /// scrambles of each of those lengths. Up to 18 turns, or 21 quarter turns, only those are kept that have no shorter solution.
    pub fn of_cubes(solver: Optimal, control: Control) -> Self {
        Self { solver: Some(Solver { optimal: solver, control }), ..Self::new([]) }
    }

    /// Deals the rows into splits, keeping each [class](Column::Class) within one.
    pub fn splits(self, splits: Splits) -> Self {
        Self { splits, ..self }
    }

    /// Keeps each Klotski group within one split, together with its mirror images.
    pub fn split_by_group(self, groups: Groups) -> Self {
        Self { groups: Some(groups), ..self }
    }

    /// Adds a column.
    pub fn column(mut self, column: Column) -> Self {
        self.columns.push(column);
        self.columns.sort();
        self.columns.dedup();
        self
    }

    /// Writes the dataset as one zip file, beside its card and their checksums.
    pub fn archive(self, archive: bool) -> Self {
        Self { archive, ..self }
    }

    /// Includes the tables themselves, packed.
    pub fn with_tables(self, with_tables: bool) -> Self {
        Self { with_tables, ..self }
    }

    /// The kind of file.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// The most rows in one file.
    pub fn shard_rows(self, rows: u64) -> Self {
        Self { shard_rows: rows.max(1), ..self }
    }

    /// Only states at these distances in the first table of distances.
    pub fn depths(self, depths: RangeInclusive<u16>) -> Self {
        Self { depths: Some(depths), ..self }
    }

    /// Only a uniform sample of each depth: up to `per_depth` different states.
    pub fn sample(self, per_depth: u64, seed: u64) -> Self {
        Self { sample: Some(Sample { size: Size::PerDepth(per_depth), seed }), ..self }
    }

    /// The same, with `total` different states in all. They are spread over the depths as evenly as the small ones allow.
    pub fn total(self, total: u64, seed: u64) -> Self {
        Self { sample: Some(Sample { size: Size::Total(total), seed }), ..self }
    }

    /// Only the Klotski layouts that pass. `options` are the words that say the same to
    /// `puzzlebase export`; they go into the command that remakes the dataset.
    pub fn filter(self, filter: Filter, options: Vec<String>) -> Self {
        Self { filter, filter_options: options, ..self }
    }

    /// The dataset's licence, as one of Hugging Face's identifiers, such as `cc-by-4.0` or `other`.
    pub fn license(self, license: &str) -> Self {
        Self { license: Some(license.to_ascii_lowercase()), ..self }
    }

    /// The title on the card and in the citation.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Adds an author to the citation.
    pub fn author(mut self, author: &str) -> Self {
        self.authors.push(author.into());
        self
    }

    pub(crate) fn infos(&self) -> impl Iterator<Item = (&AnyTable, &Info)> {
        self.tables.iter().map(|table| (table, table.info()))
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        self.tables.first().map_or(Puzzle::Cube, AnyTable::puzzle)
    }
}
