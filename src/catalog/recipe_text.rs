//! From the text of a recipe to the family that reads it.

use std::{path::Path, str::FromStr};

use super::{recipe_file, recipe_json};
use crate::{
    Error, ErrorKind, Result,
    keys::{Keys, without_line},
    orbit::{Definition, definition::is_gap},
    puzzles::FAMILIES,
    recipe::{family::Source, handle::Recipe},
    sort,
    store::check_name,
    text::{invalid, nearest, printable},
};

impl Recipe {
    /// The recipe of a preset or of a built-in puzzle.
    pub fn preset(name: &str) -> Option<Self> {
        preset(name).map(|(_, recipe)| recipe)
    }

    /// The text in a table file, which may name no other file.
    pub(super) fn stored(toml: &str) -> Result<Self> {
        parse_toml(toml, None, true).map(|(_, recipe)| recipe)
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(toml: &str) -> Result<Self> {
        parse(toml, Some(Path::new(""))).map(|(_, recipe)| recipe)
    }
}

/// Whether `text` is a puzzle's definition, in any format, and not a recipe.
pub(super) fn is_definition(text: &str) -> bool {
    if recipe_json::is_json(text) {
        return !recipe_json::is_recipe(text);
    }
    is_gap(text)
        || text
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .is_some_and(|first| !first.contains('=') && text.lines().any(|line| line.trim_start().starts_with("Set")))
}

/// The `name` key and the recipe in `text`, which is TOML or JSON. The files that it names are found from `folder`.
pub(super) fn parse(text: &str, folder: Option<&Path>) -> Result<(Option<String>, Recipe)> {
    if recipe_json::is_json(text) {
        return parse_toml(&recipe_json::as_toml(text)?, folder, false).map_err(without_line);
    }
    parse_toml(text, folder, false)
}

fn parse_toml(toml: &str, folder: Option<&Path>, is_stored: bool) -> Result<(Option<String>, Recipe)> {
    let keys = Keys::parse(toml)?;
    let Some(puzzle) = keys.get("puzzle") else {
        let message =
            "line 1: the key `puzzle` is missing; start with puzzle = \"cube\", \"klotski\" or a definition file";
        return Err(Error::new(ErrorKind::InvalidRecipe, message));
    };
    let named = puzzle.text()?;
    let family = FAMILIES.iter().find(|family| family.puzzles.is_empty() || family.puzzles.contains(&named));
    let read = family.expect("the last family takes any puzzle").read;
    let load = |name: &str| load(name, name == named, folder);
    let recipe = read(&Source { keys: &keys, puzzle, load: &load, stored: is_stored.then_some(toml) })?;

    let Some(value) = keys.get("name") else { return Ok((None, recipe)) };
    let name = value.text()?;
    check_name(name).map_err(|rule| value.fault(rule))?;
    Ok((Some(name.to_owned()), recipe))
}

/// The text of a file that a recipe names. The name of its puzzle may be a misspelt built-in one instead.
fn load(name: &str, is_puzzle: bool, folder: Option<&Path>) -> Result<String> {
    let path = folder.map(|folder| folder.join(name));
    if is_puzzle && !name.contains(['.', '/', '\\']) && !path.as_ref().is_some_and(|path| path.exists()) {
        let with_presets = FAMILIES.iter().filter(|family| !(family.presets)().is_empty());
        let mut known: Vec<&str> = with_presets.filter_map(|family| family.puzzles.first().copied()).collect();
        sort::ascending(&mut known);
        known.extend(Definition::BUILT_IN);
        let remedy = match nearest(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("name a definition file, or one of {}", known.join(", ")),
        };
        return Err(invalid(format!("there is no puzzle `{}`; {remedy}", printable(name))));
    }
    match path {
        Some(path) => recipe_file::read_data(&path),
        None => {
            Err(invalid(format!("no file can be read here; give the content of `{}` in its place", printable(name))))
        }
    }
}

pub(super) fn preset_names() -> Vec<String> {
    FAMILIES.iter().flat_map(|family| (family.presets)()).map(str::to_owned).collect()
}

/// A preset's recipe, and its own name where `name` is an alias.
pub(super) fn preset(name: &str) -> Option<(String, Recipe)> {
    let preset = FAMILIES.iter().find_map(|family| (family.preset)(name))?;
    Some((preset.name, parse(&preset.toml, None).ok()?.1))
}
