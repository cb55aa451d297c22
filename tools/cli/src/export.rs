//! `export`.

use std::{ops::RangeInclusive, path::PathBuf};

use clap::Args;
use puzzlebase::{Error, ErrorKind, Result, catalog::AnyTable, cube::Metric, klotski::Filter, solve::Optimal};
use puzzlebase_export::{Column, Export as Dataset, Format, MOST_CUBES, Splits, Summary};
use serde_json::json;

use crate::{
    context::Context,
    cube::strongest_tables,
    interrupt::Interrupt,
    klotski::Selection,
    questions::{Seed, seed},
    units,
};

/// Write tables as a dataset, ready for Hugging Face or Zenodo
#[derive(Args)]
#[command(after_help = "A RANGE is 5, 3..7, 3.. or ..7; both ends count.

Examples:
  puzzlebase export klotski-steps klotski-straight klotski-cells --out klotski --license cc0-1.0
  puzzlebase export klotski-steps --depth 100.. --no-twins --format csv --out hard
  puzzlebase export cube-corners cube-edges7a --sample 10000 --split train=90,test=10 --columns best --out cubes
  puzzlebase export 2x2x2 --total 1000000 --split train=90,test=10 --out pocket
  puzzlebase export cube --sample 100 --depth 1..15 --out whole
  puzzlebase export pyraminx --depth 11 --format jsonl --out antipodes")]
pub struct Export {
    /// Tables of one puzzle. Each becomes a column, and the first decides the rows. Or `cube`, for whole cubes with their shortest lengths
    #[arg(value_name = "TABLE", required = true)]
    tables: Vec<PathBuf>,
    /// A new or empty folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,
    /// parquet, csv or jsonl
    #[arg(long, default_value_t)]
    format: Format,
    /// Only states at these distances in the first table; for `cube`, at these true depths, and past 18 scrambles of these lengths
    #[arg(id = "distance", long = "depth", visible_alias = "distance", value_name = "RANGE", value_parser = units::range::<u16>)]
    depth: Option<RangeInclusive<u16>>,
    /// Only up to N different random states of each depth
    #[arg(long, group = "size", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Only N different random states in all, as evenly over the depths as they allow
    #[arg(long, group = "size", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    total: Option<u64>,
    /// The same seed draws the same states; `random` takes a fresh one, which the card and the manifest record
    #[arg(long, value_name = "S", default_value = "random", value_parser = seed, requires = "size")]
    seed: Seed,
    /// Deal the rows into splits that share no class: train=90,test=10
    #[arg(long, value_name = "SHARES")]
    split: Option<Splits>,
    /// What stays within one split; group is for Klotski
    #[arg(long, value_name = "WHAT", value_parser = ["class", "group"], default_value = "class", requires = "split")]
    split_by: String,
    /// Further columns: best, class
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<Column>,
    /// How `cube` counts moves: htm or qtm
    #[arg(long)]
    metric: Option<Metric>,
    /// Write one zip file, as Zenodo needs
    #[arg(long)]
    archive: bool,
    /// Also include the tables themselves, packed
    #[arg(long)]
    with_tables: bool,
    /// The most rows in one file
    #[arg(long, value_name = "N", default_value_t = Dataset::SHARD_ROWS, value_parser = clap::value_parser!(u64).range(1..))]
    shard_rows: u64,
    /// The dataset's licence, such as cc0-1.0 or cc-by-4.0
    #[arg(long, alias = "licence", value_name = "ID")]
    license: Option<String>,
    /// The title on the card and in the citation
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// An author for the citation; may be repeated
    #[arg(long, value_name = "NAME")]
    author: Vec<String>,
    /// Only say how large it would be
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<()> {
        let plan = self.dataset(context)?.plan()?;
        let size = format!("{} rows, about {}", units::count(plan.rows()), units::size(plan.bytes()));
        if self.dry_run {
            context.out.record(|| json!({"rows": plan.rows(), "bytes": plan.bytes()}), || size)?;
            return plan.check(&self.out);
        }
        context.notice(format_args!("The dataset has {size}."));
        let bar = context.bar("export");
        let interrupt = Interrupt::catch();
        let written = plan.write(&self.out, &bar.follow(interrupt.control()))?;
        if written.empty_splits > 0 {
            context.notice("A split got no class, and is left out; export more rows, or give it a larger share.");
        }
        if self.license.is_none() {
            context.notice("Its card names no licence; choose one with --license before you publish it.");
        }
        let Summary { rows, bytes, shards, .. } = written;
        let out = self.out.to_string_lossy();
        let seed = self.sample.map(|_| self.seed.number);
        let files = if shards == 1 { "1 file".into() } else { format!("{shards} files") };
        let text = || format!("{out}: {} rows in {files}, {}", units::count(rows), units::size(bytes));
        context.out.record(|| json!({"path": out, "rows": rows, "bytes": bytes, "shards": shards, "seed": seed}), text)
    }

    fn whole_cubes(&self, context: &Context) -> Result<Dataset> {
        // Before the solver's table is built.
        if self.sample.or(self.total).is_none_or(|count| count > MOST_CUBES) {
            let message = format!("whole cubes are too many to list; give --sample or --total, up to {MOST_CUBES}");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let metric = self.metric.unwrap_or_default();
        let solver = Optimal::open(&strongest_tables(context, metric)?, metric)?;
        Ok(Dataset::of_cubes(solver, Interrupt::catch().control()))
    }

    /// Opens the TABLE arguments. There are none for `cube`, which stands for whole cubes.
    fn open_tables(&self, context: &Context) -> Result<Vec<AnyTable>> {
        // A user's own table of that name comes first.
        let is_whole = |table: &PathBuf| {
            puzzlebase::search::is_cube(table) && context.catalog().and_then(|catalog| catalog.resolve(table)).is_err()
        };
        match (&self.tables[..], self.metric) {
            ([table], _) if is_whole(table) => Ok(Vec::new()),
            (tables, None) if !tables.iter().any(is_whole) => tables.iter().map(|table| context.open(table)).collect(),
            _ => Err(Error::new(ErrorKind::InvalidInput, "`cube` is exported alone, and only it takes --metric")),
        }
    }

    fn filter(&self, context: &Context, tables: &[AnyTable]) -> Result<Filter> {
        self.selection.filter(context, || {
            let distances = tables.iter().find_map(|table| table.downcast().cloned());
            let missing =
                "--solvable and --unsolvable need a table of Klotski distances; name one, such as klotski-steps";
            distances.ok_or_else(|| Error::new(ErrorKind::WrongTable, missing))
        })
    }

    fn dataset(&self, context: &Context) -> Result<Dataset> {
        let tables = self.open_tables(context)?;
        let filter = self.filter(context, &tables)?;
        let mut dataset = if tables.is_empty() { self.whole_cubes(context)? } else { Dataset::new(tables) };
        dataset = dataset
            .format(self.format)
            .shard_rows(self.shard_rows)
            .archive(self.archive)
            .with_tables(self.with_tables)
            .splits(self.split.clone().unwrap_or_default())
            .filter(filter, self.selection.words());
        for &column in &self.columns {
            dataset = dataset.column(column);
        }
        if self.split_by == "group" {
            dataset = dataset.split_by_group(context.open_checked("klotski-groups")?);
        }
        if let Some(depths) = &self.depth {
            dataset = dataset.depths(depths.clone());
        }
        if let Some(count) = self.sample {
            dataset = dataset.sample(count, self.seed.number);
        }
        if let Some(count) = self.total {
            dataset = dataset.total(count, self.seed.number);
        }
        if let Some(license) = &self.license {
            dataset = dataset.license(license);
        }
        if let Some(title) = &self.title {
            dataset = dataset.title(title);
        }
        for author in &self.author {
            dataset = dataset.author(author);
        }
        Ok(dataset)
    }
}
