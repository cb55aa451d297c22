//! A family of puzzles, as the list in [`puzzles`](crate::puzzles) has it.

use super::handle::Recipe;
use crate::{
    Result,
    keys::{Keys, Value},
};

pub(crate) struct Family {
    /// The values of `puzzle` in its recipes, its own name first. With none it takes every value that no earlier family does.
    pub(crate) puzzles: &'static [&'static str],
    pub(crate) read: fn(&Source) -> Result<Recipe>,
    /// The names of the presets to list.
    pub(crate) presets: fn() -> Vec<&'static str>,
    pub(crate) preset: fn(&str) -> Option<Preset>,
}

/// A recipe that has a name.
pub(crate) struct Preset {
    /// Its own, where it was found by an alias.
    pub(crate) name: String,
    pub(crate) toml: String,
}

/// The text of a recipe, parsed as far as its keys.
pub(crate) struct Source<'a> {
    pub(crate) keys: &'a Keys<'a>,
    /// The value of the key `puzzle`.
    pub(crate) puzzle: Value<'a>,
    /// Gives the text of a file that the recipe names.
    pub(crate) load: &'a dyn Fn(&str) -> Result<String>,
    /// The whole text, if it is a table's. That has the defaults of the file format, which never change, and not those of a
    /// user's recipe. The canonical text of a new table spells out whatever differs between the two.
    pub(crate) stored: Option<&'a str>,
}
