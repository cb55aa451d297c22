//! `pack` and `unpack`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use puzzlebase::{Control, Error, ErrorKind, Result, catalog::TableFile};

use crate::{context::Context, inspect::describe, interrupt::Interrupt, units};

/// Compress a table into a file that is read in place, nearly as fast as a plain one
#[derive(Args)]
#[command(after_help = "Example:
  puzzlebase pack klotski-steps --out steps.pzb
  puzzlebase query steps.pzb classic")]
pub struct Pack {
    /// A preset, a recipe file or a table file
    table: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pack with zstd at this level, from 1 to 22: the smallest download, but lookups are hundreds of times slower
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=22))]
    level: Option<u8>,
    /// Replace FILE even if it holds something else
    #[arg(long)]
    force: bool,
}

impl Pack {
    pub fn run(self, context: &Context) -> Result<()> {
        let source = context.file(&self.table)?;
        if !self.force {
            refuse_to_lose(&self.out, &source)?;
        }
        convert(context, source, "packing", |source, control| source.pack(&self.out, self.level, control))
    }
}

/// Restore a packed table to its plain form, in the table folder
#[derive(Args)]
#[command(after_help = "Example:
  puzzlebase unpack steps.pzb")]
pub struct Unpack {
    /// A packed table file
    file: PathBuf,
    /// Write here instead of in the table folder
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the destination even if it holds something else
    #[arg(long)]
    force: bool,
}

impl Unpack {
    pub fn run(self, context: &Context) -> Result<()> {
        let source = TableFile::open(&self.file)?;
        let (out, replaceable) = match self.out {
            Some(out) => (out, self.force),
            None => {
                let catalog = context.catalog()?;
                let entry = catalog.entry(source.info().name(), source.recipe()?)?;
                let dir = catalog.dir();
                fs::create_dir_all(dir).map_err(|cause| Error::io("make the folder", dir, cause))?;
                let damaged = entry.is_built() && entry.file().is_err_and(|error| error.kind() == ErrorKind::Damaged);
                (entry.path().to_owned(), self.force || damaged)
            }
        };
        if !replaceable {
            refuse_to_lose(&out, &source)?;
        }
        convert(context, source, "unpacking", |source, control| source.unpack(&out, control))
    }
}

/// Only an empty file, or another form of the same table, may be overwritten unasked.
fn refuse_to_lose(out: &Path, source: &TableFile) -> Result<()> {
    let same = || TableFile::open(out).is_ok_and(|there| there.info().digest() == source.info().digest());
    if out.metadata().is_ok_and(|there| there.is_file() && there.len() > 0) && !same() {
        let message = format!("{} holds something else; choose another --out, or add --force", out.display());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    Ok(())
}

fn convert(
    context: &Context,
    source: TableFile,
    stage: &'static str,
    write: impl FnOnce(TableFile, &Control) -> Result<TableFile>,
) -> Result<()> {
    let bar = context.bar(source.info().name());
    let interrupt = Interrupt::catch();
    let before = units::size(source.info().bytes());
    let written = write(source, &interrupt.control().progress(move |now| bar.set(stage, now.done, now.total)))?;
    let info = written.info();
    let after = units::size(info.bytes());
    let text = || format!("{}: {before} to {after} in {}", info.name(), info.path().display());
    context.out.record(|| describe(info), text)
}
