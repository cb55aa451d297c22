//! Publishes puzzlebase tables as a dataset: a folder of Parquet, CSV or JSON-lines shards with a
//! dataset card, a manifest and checksums, ready for Hugging Face or Zenodo.
//!
//! ```no_run
//! use puzzlebase::catalog::{Catalog, Table};
//! use puzzlebase_export::Export;
//!
//! let table: Table = Catalog::from_env()?.open("klotski-steps")?;
//! let plan = Export::new([table]).depths(100..=138).license("cc0-1.0").plan()?;
//! println!("{} rows, about {} bytes", plan.rows(), plan.bytes());
//! plan.write("hard-layouts", |_, _| Ok(()))?;
//! # Ok::<(), puzzlebase::Error>(())
//! ```
//!
//! The work runs on the caller's rayon pool. The files are the same on any number of threads.

mod card;
mod columns;
mod cube;
mod folder;
mod klotski;
mod lines;
mod manifest;
mod parquet;
mod shards;

use std::{fmt, ops::RangeInclusive, path::Path, str::FromStr};

use puzzlebase::{
    Error, ErrorKind, Result,
    catalog::{Info, Table},
    klotski::Filter,
};

use columns::Field;
use folder::Folder;

/// The kind of file that holds the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Parquet with zstd.
    #[default]
    Parquet,
    /// Comma-separated values under a header.
    Csv,
    /// One JSON object a line.
    JsonLines,
}

impl Format {
    fn extension(self) -> &'static str {
        ["parquet", "csv", "jsonl"][self as usize]
    }
}

/// Reads `parquet`, `csv` or `jsonl`.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut known = [Self::Parquet, Self::Csv, Self::JsonLines].into_iter();
        known
            .find(|format| format.extension().eq_ignore_ascii_case(name))
            .ok_or_else(|| invalid("choose parquet, csv or jsonl"))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.extension())
    }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    per_depth: u64,
    seed: u64,
}

/// What to export. Tables of one puzzle become columns; the first of them decides the rows.
#[derive(Clone, Debug)]
pub struct Export {
    tables: Vec<Table>,
    format: Format,
    shard_rows: u64,
    depths: Option<RangeInclusive<u16>>,
    sample: Option<Sample>,
    filter: Filter,
    filter_options: Vec<String>,
    license: Option<String>,
    title: Option<String>,
    authors: Vec<String>,
}

impl Export {
    /// Rows in a shard, unless [`shard_rows`](Self::shard_rows) says otherwise.
    pub const SHARD_ROWS: u64 = 1 << 22;

    /// Every state of the first table, as Parquet.
    pub fn new(tables: impl IntoIterator<Item = Table>) -> Self {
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
        }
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

    /// Only a uniform sample of each depth: up to `per_depth` different Klotski layouts, or that
    /// many independently drawn cubes.
    pub fn sample(self, per_depth: u64, seed: u64) -> Self {
        Self { sample: Some(Sample { per_depth, seed }), ..self }
    }

    /// Only the Klotski layouts that pass. `options` are the words that say the same to
    /// `puzzlebase export`; they go into the command that remakes the dataset.
    pub fn filter(self, filter: Filter, options: Vec<String>) -> Self {
        Self { filter, filter_options: options, ..self }
    }

    /// The dataset's licence, as an identifier such as `cc-by-4.0`.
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

    /// Checks the tables and the options, and works out the size. It writes nothing.
    pub fn plan(self) -> Result<Plan> {
        let is_identifier =
            |text: &String| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-.+_".contains(c));
        if !self.license.iter().all(is_identifier) {
            return Err(invalid("a licence is an identifier such as cc0-1.0, cc-by-4.0 or mit"));
        }
        if self
            .title
            .iter()
            .chain(&self.authors)
            .chain(&self.filter_options)
            .any(|text| text.contains(char::is_control))
        {
            return Err(invalid("a title, an author or a filter is one line of text, without control characters"));
        }
        self.tables.iter().try_for_each(Table::verify)?;
        let source: Box<dyn shards::Writable> = match self.tables.first() {
            None => return Err(invalid("name at least one table to export")),
            Some(Table::Cube(_)) => Box::new(cube::Cubes::new(&self)?),
            Some(_) => Box::new(klotski::Layouts::new(&self)?),
        };
        let (fields, rows) = source.shape();
        for (place, field) in fields.iter().enumerate() {
            if fields[..place].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&field.name)) {
                let name = &field.name;
                return Err(invalid(format!(
                    "two columns would be called {name}; name a table once, or rename its recipe"
                )));
            }
        }
        if rows == 0 {
            return Err(invalid("no state passes these filters, so there is nothing to export"));
        }
        let bytes = (source.bytes_per_row(self.format)? * rows as f64) as u64;
        Ok(Plan { export: self, source, fields, rows, bytes })
    }

    fn infos(&self) -> impl Iterator<Item = (&Table, &Info)> {
        self.tables.iter().filter_map(|table| Some((table, table.info()?)))
    }

    fn is_cube(&self) -> bool {
        matches!(self.tables.first(), Some(Table::Cube(_)))
    }
}

fn mixed_puzzles() -> Error {
    Error::new(ErrorKind::WrongTable, "a dataset holds tables of one puzzle; export Klotski and the cube apart")
}

/// An export that has been checked and measured.
pub struct Plan {
    export: Export,
    source: Box<dyn shards::Writable>,
    fields: Vec<Field>,
    rows: u64,
    bytes: u64,
}

/// What an export wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Rows in all.
    pub rows: u64,
    /// Files of rows.
    pub shards: usize,
    /// Their size.
    pub bytes: u64,
}

impl Plan {
    /// How many rows there will be. For a whole table of two-bit bounds it is slightly too high.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Roughly how large the files will be, judged from some of their rows.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Refuses a folder that holds other files, or whose disk is too small.
    pub fn check(&self, out: impl AsRef<Path>) -> Result<()> {
        folder::check(out.as_ref(), self.bytes)
    }

    /// Writes the dataset into `out`, a new or empty folder. Nothing appears there under its own
    /// name until all is written, and `SHA256SUMS` comes last.
    ///
    /// `progress` is told the rows done and their total, and an error from it stops the work.
    pub fn write(&self, out: impl AsRef<Path>, mut progress: impl FnMut(u64, u64) -> Result<()>) -> Result<Summary> {
        self.check(&out)?;
        let mut folder = Folder::start(out.as_ref())?;
        let shards = self.source.write(&self.export, &folder, &mut |rows| progress(rows, self.rows))?;
        let shards = folder.add_shards(shards, self.export.format)?;
        let (rows, bytes) = (shards.iter().map(|shard| shard.rows).sum(), shards.iter().map(|shard| shard.bytes).sum());
        for (path, recipe) in manifest::recipe_files(&self.export) {
            folder.add(&path, &recipe)?;
        }
        folder.add("manifest.json", &manifest::manifest(&self.export, &self.fields, &shards, rows))?;
        folder.add("README.md", &card::card(&self.export, &self.fields, rows))?;
        folder.publish()?;
        Ok(Summary { rows, shards: shards.len(), bytes })
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("rows", &self.rows).field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
