//! `build`.

use std::{path::PathBuf, time::Instant};

use clap::Args;
use puzzlebase::{
    ErrorKind, Result,
    build::Builder,
    catalog::{Catalog, Entry, STANDARD_SET},
    cube::Metric,
    solve::{TableChoice, TileSolver},
};
use serde_json::json;

use crate::{context::Context, inspect::describe, remedy::explain, units};

/// Build tables; a sound one is kept, a damaged one replaced
///
/// A plain table file that is given by its path is rebuilt where it lies, and a packed one in the table
/// folder. In a SIZE, 512M and 2GiB count in 1024s, and 2GB in 1000s.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase build
  puzzlebase build cube-xcross my-pattern.toml
  puzzlebase build skewb dino.tws
  puzzlebase build --solver 4G
  puzzlebase build --solver 4G 24-puzzle
  puzzlebase build cube-nx208 --memory 2G --dry-run")]
pub struct Build {
    /// Presets, or recipe, definition or table files [default: the standard set]
    #[arg(value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// Build the strongest table for `cube solve` that is no larger than this: 500M, 4G. With a board of sliding tiles as TABLE, the strongest for `tiles solve`
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    solver: Option<u64>,
    /// Build even when a sound table is there
    #[arg(long)]
    force: bool,
    /// Keep the tables packed: less than half the size for most, and somewhat slower to read
    #[arg(long)]
    packed: bool,
    /// Cap the build's own memory, the page cache aside: 512M, 2G
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
    /// Give the states, file size, memory and a rough time, and build nothing
    #[arg(long)]
    dry_run: bool,
}

impl Build {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let catalog = context.catalog()?;
        if self.tables.is_empty() && self.solver.is_none() {
            self.tables = STANDARD_SET.iter().map(PathBuf::from).collect();
        }
        // All of them first, so that a mistyped last name is not found an hour later.
        let mut entries = self.tables.iter().map(|table| target(&catalog, table)).collect::<Result<Vec<_>>>()?;
        if let Some(size) = self.solver {
            entries = with_solver_tables(&catalog, entries, size)?;
        }
        let builder = Builder::new().force(self.force).packed(self.packed).memory(self.memory.unwrap_or(u64::MAX));
        if self.dry_run {
            return entries.iter().try_for_each(|entry| plan(context, &builder, entry));
        }
        let start = Instant::now();
        let mut tables = 0;
        let mut bytes = 0;
        for entry in &entries {
            match build(context, &builder, entry) {
                Ok(size) => {
                    tables += 1;
                    bytes += size;
                }
                // What is wrong with one table need not be wrong with the next.
                Err(error) if !matches!(error.kind(), ErrorKind::Io | ErrorKind::Cancelled) => context.complain(error),
                Err(error) => return Err(error),
            }
        }
        if tables == 0 {
            return Ok(());
        }
        let size = units::size(bytes);
        let time = units::duration(start.elapsed().as_secs_f64());
        let noun = if tables == 1 { "table" } else { "tables" };
        context.out.text(format_args!("{tables} {noun}, {size}, ready after {time} in {}", catalog.dir().display()))
    }
}

/// Each board of sliding tiles gives way to its solver's tables. If there is none, the table of the cube's solver is added.
fn with_solver_tables(catalog: &Catalog, named: Vec<Entry>, size: u64) -> Result<Vec<Entry>> {
    let has_board = named.iter().any(|entry| entry.recipe().tile_goal().is_some());
    let mut entries = Vec::new();
    for entry in named {
        match entry.recipe().tile_goal() {
            Some((goal, metric)) => entries.extend(TileSolver::tables_within(catalog, &goal, metric, size)?),
            None => entries.push(entry),
        }
    }
    if !has_board {
        let bytes = |entry: &Entry| Ok(Builder::new().estimate(entry)?.bytes);
        entries.push(TableChoice::within(catalog, Metric::Htm, size, bytes)?);
    }
    Ok(entries)
}

/// A plain table file is rebuilt in place. A packed one is left alone, and built in the table folder.
fn target(catalog: &Catalog, table: &PathBuf) -> Result<Entry> {
    let entry = catalog.resolve(table)?;
    if entry.is_built() && entry.file().is_ok_and(|file| file.info().is_packed()) {
        return catalog.entry(entry.name(), entry.recipe().clone());
    }
    Ok(entry)
}

/// Builds one table, prints what became of it, and gives its size.
fn build(context: &Context, builder: &Builder, entry: &Entry) -> Result<u64> {
    let start = Instant::now();
    let replaces = entry.is_built();
    let built = context.build(builder.clone(), entry)?;
    let info = built.file.info();
    let seconds = start.elapsed().as_secs_f64();
    let json = || {
        let mut json = describe(info);
        json["kept"] = built.kept.into();
        json["seconds"] = seconds.into();
        json
    };
    let outcome = match (built.kept, replaces) {
        (true, _) => "kept: it is sound".into(),
        (false, true) => format!("replaced in {}", units::duration(seconds)),
        (false, false) => format!("built in {}", units::duration(seconds)),
    };
    context.out.record(json, || format!("{:<20} {:>9}  {outcome}", info.name(), units::size(info.bytes())))?;
    context.out.flush()?;
    Ok(info.bytes())
}

/// Prints what building one table would take.
fn plan(context: &Context, builder: &Builder, entry: &Entry) -> Result<()> {
    let estimate = context.estimate(builder, entry)?;
    let obstacle = builder.check(entry).err();
    let threads = context.threads();
    let seconds = estimate.seconds / threads as f64;
    let json = || {
        json!({
            "name": entry.name(),
            "path": entry.path().to_string_lossy(),
            "built": entry.is_built(),
            "states": units::json_number(estimate.states),
            "states_exact": estimate.states_are_exact,
            "bytes": units::json_number(estimate.bytes),
            "least_bytes": units::json_number(estimate.least_bytes),
            "memory": units::json_number(estimate.memory),
            "work_bytes": units::json_number(estimate.work_bytes),
            "seconds": seconds,
            "fits": obstacle.is_none(),
        })
    };
    let text = || {
        let mut lines = vec![
            entry.name().to_owned(),
            format!(
                "  states      {}{}",
                if estimate.states_are_exact { "" } else { "at most " },
                units::count(estimate.states)
            ),
            format!("  file        {}", units::file_size(&estimate)),
            format!("  memory      {}", units::size(estimate.memory)),
        ];
        if estimate.work_bytes > 0 {
            lines.push(format!("  work files  {}", units::size(estimate.work_bytes)));
        }
        let noun = if threads == 1 { "thread" } else { "threads" };
        lines.push(format!("  time        about {} on {threads} {noun}", units::duration(seconds.max(0.01))));
        if let Some(obstacle) = &obstacle {
            lines.push(format!("  {}", explain(obstacle)));
        }
        lines.join("\n")
    };
    context.out.record(json, text)
}
