//! Names, recipes and the files that hold their tables.
//!
//! ```
//! use puzzlebase::{ErrorKind, catalog::{AnyTable, Catalog}};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let catalog = Catalog::new(folder.path());
//! let entry = catalog.resolve("cube-cross")?;
//! assert!(entry.path().starts_with(catalog.dir()));
//! assert_eq!(entry.open::<AnyTable>().unwrap_err().kind(), ErrorKind::NotBuilt);
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod any_table;
mod entry;
mod file;
mod recipe_file;
mod recipe_json;
mod recipe_text;
mod typed;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use any_table::{AnyTable, AnyTable as Twisty};
pub use entry::Entry;
pub use file::TableFile;

use crate::{Error, ErrorKind, Remedy, Result, orbit::Definition, sort, store, text};
pub use crate::{
    recipe::handle::{Puzzle, Recipe},
    store::Info,
    table::{
        answer::{Answer, Question},
        request::{Drawn, Sample},
        state::State,
    },
};

/// The tables that `puzzlebase build` makes when it is given no name.
pub const STANDARD_SET: &[&str] = &[
    "klotski-index",
    "klotski-steps",
    "klotski-straight",
    "klotski-cells",
    "klotski-groups",
    "cube-corners",
    "cube-edges6a",
    "cube-edges6b",
    "cube-edges7a",
    "cube-edges7b",
];

/// The name of every preset. Each of the cube's also has a twin whose name ends in `-qtm`.
pub fn presets() -> Vec<String> {
    recipe_text::preset_names()
}

/// A folder of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    dir: PathBuf,
}

impl Catalog {
    /// The tables in `dir`, which need not exist yet.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into() }
    }

    /// The tables in `PUZZLEBASE_DIR`, else in the platform's cache folder.
    pub fn from_env() -> Result<Self> {
        let named = std::env::var_os("PUZZLEBASE_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let dir = named.or_else(|| Some(dirs::cache_dir()?.join("puzzlebase")));
        dir.map(Self::new).ok_or_else(|| text::invalid("this user has no cache folder; set PUZZLEBASE_DIR"))
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Finds what `table` means. In this order, it may be a preset or a built-in puzzle, a recipe file
    /// (`*.toml`), a definition file (`*.json`, `*.tws`, `*.def` or `*.gap`), a table file, or the name of a table that was built in this folder.
    pub fn resolve(&self, table: impl AsRef<Path>) -> Result<Entry> {
        let path = table.as_ref();
        let word = path.to_string_lossy();
        if let Some((name, recipe)) = recipe_text::preset(&word.to_ascii_lowercase()) {
            return self.entry(&name, recipe);
        }
        let located = |error: Error| error.prefixed(path.display());
        if let Some(stem) = recipe_file::stem(path, recipe_file::RECIPES) {
            let (name, recipe) =
                recipe_text::parse(&recipe_file::read_recipe(path)?, path.parent()).map_err(located)?;
            return self.entry(name.as_deref().unwrap_or(&stem), recipe).map_err(located);
        }
        if let Some(stem) = recipe_file::stem(path, recipe_file::DEFINITIONS) {
            let recipe = recipe_file::read_data(path)?.parse().and_then(Recipe::of_definition);
            return recipe.and_then(|recipe| self.entry(&stem, recipe)).map_err(located);
        }
        if path.is_file() {
            let may_be_misnamed = path.extension().is_none_or(|extension| extension != store::EXTENSION);
            return Entry::of_file(path).map_err(|error| match error.kind() {
                ErrorKind::Damaged if may_be_misnamed => error.reworded(|text| {
                    format!(
                        "{text}. If it is a recipe or a definition, end its name in .toml, .json, .tws, .def or .gap"
                    )
                }),
                _ => error,
            });
        }
        let files = self.files().unwrap_or_default();
        let named: Vec<_> =
            files.iter().filter(|file| store::name_in(file) == Some(&entry::file_stem(&word))).collect();
        match named[..] {
            [file] => Entry::of_file(file),
            [] if path.exists() => Entry::of_file(path),
            [] => Err(unknown(&word, &files)),
            _ => {
                let files: Vec<_> = named.iter().map(|file| file.display().to_string()).collect();
                let (word, files) = (text::printable(&word), files.join(", "));
                let message =
                    format!("several recipes were built as `{word}`; give the recipe file, or one of {files}");
                Err(Error::new(ErrorKind::UnknownTable, message))
            }
        }
    }

    /// The place in this folder of `recipe`'s table, under `name`.
    pub fn entry(&self, name: &str, recipe: Recipe) -> Result<Entry> {
        store::require_name(name)?;
        Ok(Entry::in_folder(&self.dir, name, recipe))
    }

    /// As [`entry`](Self::entry), from a recipe's text, in TOML or JSON. Its `name` key overrides `default_name`.
    pub fn entry_from_toml(&self, default_name: &str, toml: &str) -> Result<Entry> {
        let (name, recipe) = recipe_text::parse(toml, Some(Path::new("")))?;
        self.entry(name.as_deref().unwrap_or(default_name), recipe)
    }

    /// As [`resolve`](Self::resolve), where there are no files: `text` is the name of a preset or a built-in puzzle, or
    /// else the content of a recipe or a definition. A table that gives itself no name gets `default_name`.
    ///
    /// ```
    /// let catalog = puzzlebase::catalog::Catalog::new("");
    /// assert_eq!(catalog.entry_from_text("mine", "cube-cross")?.name(), "cube-cross");
    /// assert_eq!(catalog.entry_from_text("mine", r#"{"puzzle": "cube", "solved": ["UF"]}"#)?.name(), "mine");
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn entry_from_text(&self, default_name: &str, text: &str) -> Result<Entry> {
        let text = text.trim_start_matches('\u{feff}');
        let word = text.trim();
        if !word.contains(['\n', '=', '{']) {
            let (name, recipe) = recipe_text::preset(&word.to_ascii_lowercase()).ok_or_else(|| unknown(word, &[]))?;
            return self.entry(&name, recipe);
        }
        if recipe_text::is_definition(text) {
            return self.entry(default_name, Recipe::of_definition(text.parse()?)?);
        }
        let (name, recipe) = recipe_text::parse(text, None)?;
        self.entry(name.as_deref().unwrap_or(default_name), recipe)
    }

    /// Opens a table that has been built, as an [`AnyTable`] or as one puzzle's own table type.
    pub fn open<T: TryFrom<TableFile, Error = Error>>(&self, table: impl AsRef<Path>) -> Result<T> {
        self.resolve(table)?.open()
    }

    /// The table files in the folder, sound or not, in order of name.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let listing = fs::read_dir(&self.dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> = match listing {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            listing => listing.map_err(|cause| Error::io("read", &self.dir, cause))?,
        };
        files.retain(|file| file.extension().is_some_and(|extension| extension == store::EXTENSION));
        sort::ascending(&mut files);
        Ok(files)
    }
}

fn unknown(word: &str, files: &[PathBuf]) -> Error {
    if let Some(Err(error)) = Definition::of_series(&word.to_ascii_lowercase()) {
        return Error::new(ErrorKind::UnknownTable, format!("there is no table `{}`; {error}", text::printable(word)));
    }
    let mut presets = presets();
    let twins = presets.iter().map(|name| format!("{name}-qtm")).filter(|twin| recipe_text::preset(twin).is_some());
    presets.extend(twins.collect::<Vec<_>>());
    let names = || presets.iter().map(String::as_str).chain(files.iter().filter_map(|file| store::name_in(file)));
    // `corners` is nearer to `cube-corners` than its spelling shows.
    let without_puzzle = names().find(|name| name.split_once('-').is_some_and(|(_, rest)| rest == word));
    let error = |remedy: &str| {
        Error::new(ErrorKind::UnknownTable, format!("there is no table or file `{}`; {remedy}", text::printable(word)))
    };
    match without_puzzle.or_else(|| text::nearest(word, names())) {
        Some(meant) => error(&format!("did you mean `{}`?", text::printable(meant))),
        None => error("see the list of presets").with_remedy(Remedy::ListPresets),
    }
}
