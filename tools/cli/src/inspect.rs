//! `list`, `info` and `verify`.

use std::{
    collections::HashSet,
    iter,
    path::{Path, PathBuf},
};

use clap::Args;
use puzzlebase::{
    ErrorKind, Result,
    build::Builder,
    catalog::{self, AnyTable, Info, Puzzle, TableFile},
    search::Forecast,
};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{chart::chart, context::Context, output::harmless, remedy::explain, units};

/// The JSON of `info`, and of every command that makes a table file.
pub fn describe(info: &Info) -> Value {
    json!({
        "name": info.name(),
        "path": info.path().to_string_lossy(),
        "bytes": info.bytes(),
        "digest": info.digest(),
        "histogram": info.histogram(),
        "recipe": info.recipe(),
        "packed": info.is_packed(),
    })
}

/// The name of the table in `path`; when it does not open, its file's name without the recipe's hash.
fn name_of(path: &Path) -> String {
    let guess = || {
        let file = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let hashed =
            file.strip_suffix(".pzb").and_then(|stem| stem.rsplit_once('-')).filter(|(_, hash)| hash.len() == 16);
        hashed.map_or(&*file, |(name, _)| name).escape_debug().to_string()
    };
    TableFile::open(path).map_or_else(|_| guess(), |file| file.info().name().to_owned())
}

/// List the presets with their sizes, and what is built
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase list
  puzzlebase list --built")]
pub struct List {
    /// Only the tables that are built
    #[arg(long)]
    built: bool,
}

struct Row {
    name: String,
    path: PathBuf,
    bytes: u128,
    built: bool,
    status: &'static str,
}

impl Row {
    fn of_file(name: String, path: &Path, file: Result<TableFile>) -> Self {
        let status = match file.as_ref().map_err(|error| error.kind()) {
            Ok(file) if file.info().is_packed() => "built, packed",
            Ok(_) => "built",
            Err(ErrorKind::Damaged) => "damaged",
            Err(ErrorKind::Unsupported) => "from a newer release",
            Err(_) => "unreadable",
        };
        let bytes = path.metadata().map_or(0, |file| file.len().into());
        Self { name, path: path.to_owned(), bytes, built: file.is_ok(), status }
    }
}

impl List {
    pub fn run(self, context: &Context) -> Result<()> {
        let catalog = context.catalog()?;
        let preset = |name: String| {
            let entry = catalog.resolve(&name)?;
            if entry.is_built() {
                return Ok(Row::of_file(name, entry.path(), entry.file()));
            }
            let bytes = if self.built { 0 } else { Builder::new().estimate(&entry)?.bytes };
            Ok(Row { name, path: entry.path().to_owned(), bytes, built: false, status: "" })
        };
        let mut rows = catalog::presets().into_par_iter().map(preset).collect::<Result<Vec<_>>>()?;
        let presets: HashSet<_> = rows.iter().map(|row| row.path.clone()).collect();
        let others = catalog.files()?.into_iter().filter(|path| !presets.contains(path));
        rows.extend(others.map(|path| Row::of_file(name_of(&path), &path, TableFile::open(&path))));
        for Row { name, path, bytes, built, status } in rows.iter().filter(|row| row.built || !self.built) {
            context.out.record(
                || json!({"name": name, "bytes": units::json_number(*bytes), "built": built, "path": path.to_string_lossy()}),
                || format!("{name:<24} {:>9}  {status}", units::size(*bytes)).trim_end().to_owned(),
            )?;
        }
        context.out.text(format_args!(
            "\nAdd -qtm to a cube preset to count quarter turns. Tables live in {}",
            catalog.dir().display()
        ))
    }
}

/// Show a table's recipe, size and depth chart
#[derive(Args)]
#[command(after_help = "Example:
  puzzlebase info cube-corners")]
pub struct Show {
    /// A preset, or a recipe, definition or table file
    table: PathBuf,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<()> {
        let file = context.file(&self.table)?;
        let info = file.info();
        let deeper = Builder::new().deeper_states(&file)?;
        let forecast = Forecast::of(&file)?;
        let json = || {
            let mut object = describe(info);
            if let Some(deeper) = &deeper {
                object["deeper"] = units::json_number(*deeper.end());
                object["deeper_exact"] = (deeper.start() == deeper.end()).into();
            }
            if let Some(forecast) = &forecast {
                object["mean"] = forecast.mean.into();
                object["nodes"] = forecast.nodes.clone().into();
            }
            object
        };
        let text = || {
            let mut lines = summary(info);
            lines.extend(chart(info.histogram(), deeper.as_ref()));
            if let Some(forecast) = &forecast {
                lines.extend(predictions(forecast));
            }
            harmless(&lines.join("\n"))
        };
        context.out.record(json, text)
    }
}

/// The lines of `info` that stand above the chart.
fn summary(info: &Info) -> Vec<String> {
    let packing =
        if info.is_packed() { format!(", packed from {}", units::size(info.plain_bytes())) } else { "".into() };
    let (scheme, version) = info.scheme();
    let mut lines = vec![
        info.name().to_owned(),
        format!("  file     {}", info.path().display()),
        format!("  size     {}{packing}", units::size(info.bytes())),
        format!("  digest   {}", info.digest()),
        format!("  entries  {} (index scheme {scheme}, version {version})", info.encoding()),
    ];
    let labels = iter::once("recipe").chain(iter::repeat(""));
    for (label, line) in labels.zip(info.recipe().lines()) {
        lines.push(format!("  {label:<8} {}", shortened(line)));
    }
    lines
}

/// A recipe holds its whole definition on one line, which only `--json` shows in full.
fn shortened(line: &str) -> String {
    const LONGEST: usize = 300;
    line.char_indices().nth(LONGEST).map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

/// The last lengths of a forecast, by which two tables can be compared.
fn predictions(forecast: &Forecast) -> Vec<String> {
    const ROWS: usize = 12;
    let mut lines = vec![format!("\n{:>11}  states that a search with this table alone looks at", "length")];
    let rows = forecast.nodes.iter().enumerate().skip(forecast.nodes.len().saturating_sub(ROWS));
    lines.extend(rows.map(|(length, nodes)| format!("{length:>11}  {nodes:.1e}")));
    lines
}

/// Check every byte of tables against their checksums
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase verify
  puzzlebase verify --deep klotski-steps")]
pub struct Verify {
    /// Presets, or recipe, definition or table files [default: all that are built]
    #[arg(value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// Also check distances against their neighbours
    ///
    /// It uses none of the builder's code. It recounts the histogram, and checks that goals are at 0, that no move
    /// gains more than it costs, and that every other solvable state has a neighbour that much nearer. In a table of
    /// over 8,388,608 entries, other than Klotski's, it checks a million random ones, and walks from the goals.
    /// A folded table is compared with a plain search of about a million states, and with as many states of walks.
    /// An additive table of tiles has 64 times fewer entries checked, and is compared with a new build.
    #[arg(long)]
    deep: bool,
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<()> {
        let catalog = context.catalog()?;
        let tables = if self.tables.is_empty() { catalog.files()? } else { self.tables };
        if tables.is_empty() {
            context.notice(format_args!("No table has been built in {}.", catalog.dir().display()));
        }
        for table in &tables {
            let name = catalog.resolve(table).map_or_else(|_| name_of(table), |entry| entry.name().to_owned());
            match verify(context, table, &name, self.deep) {
                Ok(()) => context.out.record(|| json!({"name": name, "ok": true}), || format!("{name:<20} ok"))?,
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => {
                    let json = || json!({"name": name, "ok": false, "error": explain(&error)});
                    context.out.record(json, || format!("{name:<20} FAILED"))?;
                    context.complain(error);
                }
            }
            context.out.flush()?;
        }
        Ok(())
    }
}

fn verify(context: &Context, table: &Path, name: &str, deep: bool) -> Result<()> {
    let file = context.file(table)?;
    let bar = context.bar(name);
    bar.set("verifying", 0, 0);
    // Without the program that made it, only the bytes of a custom space's table can be checked.
    if !deep && file.recipe()?.puzzle() == Puzzle::Custom {
        return file.verify();
    }
    let table = AnyTable::try_from(file)?;
    if deep { table.verify_deep() } else { table.file().verify() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chart_of_thousands_of_depths_stays_short_and_loses_no_state() {
        let lines = chart(&[u64::MAX; 5001], None);
        assert!(lines.len() <= 202);
        assert!(lines[1].trim_start().starts_with("0-25 "), "{}", lines[1]);
        assert!(lines[lines.len() - 1].contains(&units::count(5001 * u128::from(u64::MAX))));
        assert!(chart(&[0, 0], None).is_empty());
    }
}
