//! The options of every command, and what every command needs.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use clap::Args;
use puzzlebase::{
    Error, ErrorKind, Result,
    build::{Builder, Built, Estimate},
    catalog::{Catalog, Entry, TableFile},
};

use crate::{
    interrupt::Interrupt,
    output::{Output, harmless},
    progress::Bar,
    remedy::explain,
    units,
};

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Where tables live [default: PUZZLEBASE_DIR, else the cache folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// Threads to work on [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// Show no progress and no notices
    #[arg(long, short, global = true)]
    quiet: bool,
}

pub struct Context {
    pub out: Output,
    options: Options,
    failed: AtomicBool,
}

impl Context {
    pub fn new(options: Options) -> Self {
        Self { out: Output::new(options.json), options, failed: AtomicBool::new(false) }
    }

    pub fn threads(&self) -> usize {
        match self.options.threads {
            Some(threads) => threads.into(),
            None => thread::available_parallelism().map_or(1, usize::from),
        }
    }

    pub fn catalog(&self) -> Result<Catalog> {
        self.options.dir.as_ref().map_or_else(Catalog::from_env, |dir| Ok(Catalog::new(dir)))
    }

    pub fn is_quiet(&self) -> bool {
        self.options.quiet
    }

    /// Tells the user something on standard error, unless `--quiet`.
    pub fn notice(&self, text: impl Display) {
        if !self.options.quiet {
            self.warn(text);
        }
    }

    /// Tells the user, even under `--quiet`, something without which the results would mislead.
    pub fn warn(&self, text: impl Display) {
        let _ = writeln!(io::stderr(), "{}", harmless(&text.to_string()));
    }

    /// Prints an error on standard error and makes the exit status 1. The command may go on.
    pub fn complain(&self, error: Error) {
        self.fail();
        let _ = self.out.flush();
        let _ = writeln!(io::stderr(), "error: {}", harmless(&explain(&error)));
    }

    /// Makes the exit status 1.
    pub fn fail(&self) {
        self.failed.store(true, Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    /// A progress bar, which is cleared when dropped.
    pub fn bar(&self, title: &str) -> Bar {
        Bar::new(title, self.options.quiet)
    }

    /// Runs `builder` with a progress bar, stopping tidily on Ctrl-C.
    pub fn build(&self, builder: Builder, entry: &Entry) -> Result<Built> {
        let bar = self.bar(entry.name());
        let interrupt = Interrupt::catch();
        let builder = builder.control(bar.follow(interrupt.control()));
        let built = builder.build(entry)?;
        interrupt.check()?;
        Ok(built)
    }

    /// What `builder` would need, stopping tidily on Ctrl-C.
    pub fn estimate(&self, builder: &Builder, entry: &Entry) -> Result<Estimate> {
        let interrupt = Interrupt::catch();
        builder.clone().control(interrupt.control()).estimate(entry)
    }

    /// Opens the file of a TABLE argument, after building it if it is missing and small.
    pub fn file(&self, table: impl AsRef<Path>) -> Result<TableFile> {
        let entry = self.catalog()?.resolve(&table)?;
        if entry.is_built() {
            return entry.file();
        }
        let builder = Builder::new();
        let name = entry.name();
        let estimate = self.estimate(&builder, &entry)?;
        estimate.check_size(name)?;
        let size = units::file_size(&estimate);
        if estimate.least_bytes > Builder::LARGEST_UNASKED {
            let dir = self.options.dir.as_ref().map(|dir| format!(" --dir {}", dir.display())).unwrap_or_default();
            let command = format!("puzzlebase build {}{dir}", table.as_ref().display());
            return Err(Error::new(
                ErrorKind::NotBuilt,
                format!("{name} ({size}) has not been built; run `{command}`"),
            ));
        }
        self.notice(format_args!("Building {name} ({size}), which is needed for the first time."));
        Ok(self.build(builder, &entry)?.file)
    }

    /// Opens a TABLE argument for lookups.
    pub fn open<T: TryFrom<TableFile, Error = Error>>(&self, table: impl AsRef<Path>) -> Result<T> {
        self.file(table)?.try_into()
    }

    /// Opens a TABLE argument for an answer that rests on all of it: checks every byte first.
    pub fn open_checked<T: TryFrom<TableFile, Error = Error>>(&self, table: impl AsRef<Path>) -> Result<T> {
        self.checked_file(table)?.try_into()
    }

    pub fn checked_file(&self, table: impl AsRef<Path>) -> Result<TableFile> {
        let file = self.file(table)?;
        file.verify()?;
        Ok(file)
    }
}
