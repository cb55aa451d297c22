//! Checking, measuring and writing an export.

use std::{fmt, path::Path};

use puzzlebase::{
    Control, Error, ErrorKind, Result,
    catalog::{AnyTable, Puzzle},
};

use crate::{
    Export, card,
    columns::Field,
    cubes::Cubes,
    errors::{invalid, mixed_puzzles},
    folder::{self, Folder},
    klotski, manifest,
    shards::{self, Written},
    twisty,
};

impl Export {
    /// Checks the tables and the options, and works out the size. It writes nothing.
    pub fn plan(self) -> Result<Plan> {
        self.check_options()?;
        for table in &self.tables {
            table.file().verify()?;
        }
        let source: Box<dyn shards::Writable> = match (&self.solver, self.tables.first().map(AnyTable::puzzle)) {
            (Some(solver), _) => Box::new(Cubes::new(solver, &self)?),
            (_, None) => return Err(invalid("name at least one table to export")),
            (_, Some(Puzzle::Klotski)) => Box::new(klotski::Layouts::new(&self)?),
            (_, Some(Puzzle::Cube | Puzzle::Orbit | Puzzle::Tiles)) => Box::new(twisty::States::new(&self)?),
            (_, Some(_)) => {
                let message = "the states of a custom space have no text to export; scan its table in your own program";
                return Err(Error::new(ErrorKind::WrongTable, message));
            }
        };
        let (fields, rows) = source.shape();
        check_names_differ(&fields)?;
        if rows == 0 {
            return Err(invalid("no state passes these filters, so there is nothing to export"));
        }
        let bytes = source.bytes(&self)?;
        Ok(Plan { export: self, source, fields, rows, bytes })
    }

    /// Refuses what is wrong whatever the tables hold.
    fn check_options(&self) -> Result<()> {
        if let Some(license) = &self.license {
            check_license(license)?;
        }
        let mut texts = self.title.iter().chain(&self.authors).chain(&self.filter_options);
        if texts.any(|text| text.contains(char::is_control)) {
            return Err(invalid("a title, an author or a filter is one line of text, without control characters"));
        }
        if self.tables.iter().any(|table| table.puzzle() != self.puzzle()) {
            return Err(mixed_puzzles());
        }
        if self.puzzle() != Puzzle::Klotski && (!self.filter_options.is_empty() || self.groups.is_some()) {
            let message = "filters and groups are for Klotski; narrow any other table by depth, or sample it";
            return Err(Error::new(ErrorKind::WrongTable, message));
        }
        Ok(())
    }
}

fn check_names_differ(fields: &[Field]) -> Result<()> {
    for (place, Field { name, .. }) in fields.iter().enumerate() {
        if fields[..place].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name)) {
            return Err(invalid(format!(
                "two columns would be called {name}; name a table once, or rename its recipe"
            )));
        }
    }
    Ok(())
}

fn check_license(license: &str) -> Result<()> {
    let known = || include_str!("licenses.txt").lines().filter(|line| !line.starts_with('#'));
    let nearest = known().min_by_key(|known| strsim::damerau_levenshtein(known, license)).unwrap_or_default();
    if nearest == license {
        return Ok(());
    }
    let license = license.escape_debug();
    Err(invalid(format!(
        "`{license}` is no identifier of a licence at Hugging Face; the nearest is `{nearest}`, and `other` is for any else"
    )))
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
    /// How many splits got no row, and so are left out.
    pub empty_splits: usize,
}

impl Plan {
    /// How many rows there will be. For a whole table of two-bit bounds it may be slightly too high.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Roughly how large the files will be, judged from some of their rows.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Refuses a folder that holds other files, or whose disk is too small.
    pub fn check(&self, out: impl AsRef<Path>) -> Result<()> {
        // The files stay on disk until their archive is complete.
        let copies = if self.export.archive { 2 } else { 1 };
        let tables =
            if self.export.with_tables { self.export.infos().map(|(_, table)| table.plain_bytes()).sum() } else { 0 };
        folder::check(out.as_ref(), self.bytes.saturating_add(tables).saturating_mul(copies))
    }

    /// Writes the dataset into `out`, a new or empty folder. Nothing appears there under its own
    /// name until all is written, and `SHA256SUMS` comes last.
    ///
    /// Progress is counted in rows, and then in the bytes of each table that it includes.
    pub fn write(&self, out: impl AsRef<Path>, control: &Control) -> Result<Summary> {
        self.check(&out)?;
        let mut folder = Folder::start(out.as_ref())?;
        let Written { shards, tallies } =
            self.source.write(&self.export, &folder, &mut |rows| control.advance("writing", rows, self.rows))?;
        let shards = folder.add_shards(shards, self.export.format)?;
        let rows = shards.iter().map(|shard| shard.rows).sum();
        let bytes = shards.iter().map(|shard| shard.bytes).sum();
        let splits = folder::split_rows(&shards);
        for (path, recipe) in manifest::recipe_files(&self.export) {
            folder.add(&path, &recipe)?;
        }
        for (table, info) in self.export.infos() {
            if let Some(path) = manifest::table_path(&self.export, info) {
                folder.add_table(&path, table.file(), control)?;
            }
        }
        folder.add("manifest.json", &manifest::manifest(&self.export, &self.fields, &shards, rows))?;
        folder.add(folder::CARD, &card::card(&self.export, &self.fields, &splits, &tallies))?;
        if self.export.archive {
            folder.archive()?;
        }
        folder.publish()?;
        Ok(Summary { rows, shards: shards.len(), bytes, empty_splits: self.export.splits.names().len() - splits.len() })
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("rows", &self.rows).field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
