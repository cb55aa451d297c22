//! What a search is for, as its user puts it.

use std::path::Path;

use crate::{
    Result,
    catalog::{Catalog, Entry},
};

const CUBE: &str = "cube";
const CUBE_RECIPE: &str = "puzzle = 'cube'\nsolved = ['edges', 'corners']";

/// The goal that `name` means: [`cube`], which is also `3x3x3`, or whatever [`Catalog::resolve`] finds.
pub fn goal(catalog: &Catalog, name: impl AsRef<Path>) -> Result<Entry> {
    if is_cube(name.as_ref()) {
        return Ok(cube(catalog));
    }
    catalog.resolve(name)
}

/// Whether the name is `cube` or `3x3x3`.
#[doc(hidden)]
pub fn is_cube(name: impl AsRef<Path>) -> bool {
    [CUBE, "3x3x3"].into_iter().any(|own| name.as_ref().as_os_str().eq_ignore_ascii_case(own))
}

/// The solved cube as a goal. It is no preset, since its table fits nowhere.
pub fn cube(catalog: &Catalog) -> Entry {
    let recipe = CUBE_RECIPE.parse().expect("this is a recipe");
    catalog.entry(CUBE, recipe).expect("this is a name")
}

/// A recipe to reach, with a request's changes to its moves. Nothing has been checked yet.
pub(super) struct Goal {
    pub(super) entry: Entry,
    pub(super) moves: Option<String>,
    pub(super) metric: Option<String>,
    pub(super) costs: Option<String>,
    pub(super) before: Option<String>,
    pub(super) after: Option<String>,
    pub(super) to: Option<String>,
}

impl Goal {
    /// The goal of this entry's recipe, unchanged.
    pub(super) fn of(entry: &Entry) -> Self {
        Self { entry: entry.clone(), moves: None, metric: None, costs: None, before: None, after: None, to: None }
    }
}
