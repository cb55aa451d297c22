//! Sizing and building tables.

use puzzlebase::{
    build::Builder,
    catalog::{self, Catalog, Entry},
    search,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    errors::Result,
    json::{Given, With, read},
    progress,
    table::Table,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    name: Option<String>,
    memory: Option<u64>,
}

fn entry(recipe: &Given) -> puzzlebase::Result<Entry> {
    Catalog::new("").entry_from_text("recipe", &recipe.text())
}

/// A recipe, or the whole cube.
pub fn goal(goal: &Given) -> puzzlebase::Result<Entry> {
    if search::is_cube(&*goal.text()) { Ok(search::cube(&Catalog::new(""))) } else { entry(goal) }
}

fn prepared(arguments: &str) -> puzzlebase::Result<(Entry, Builder)> {
    let (recipe, options): (Given, Options) = read(arguments)?;
    let renamed = |entry: Entry, name: String| Catalog::new("").entry(&name, entry.recipe().clone());
    let entry = entry(&recipe)?.try_with(options.name, renamed)?;
    let builder = progress::builder().with(options.memory, Builder::memory);
    Ok((entry, builder))
}

#[wasm_bindgen]
pub fn presets() -> String {
    json!(catalog::presets()).to_string()
}

#[wasm_bindgen]
pub fn estimate(arguments: &str) -> Result<String> {
    let (entry, builder) = prepared(arguments)?;
    let estimate = builder.estimate_in_memory(entry.name(), entry.recipe())?;
    let described = json!({
        "name": entry.name(),
        "recipe": entry.recipe().to_string(),
        "states": estimate.states as f64,
        "stateDigits": estimate.states.to_string(),
        "statesAreExact": estimate.states_are_exact,
        "bytes": estimate.bytes as f64,
        "leastBytes": estimate.least_bytes as f64,
        "memory": estimate.memory as f64,
        "fits": estimate.likely_memory <= builder.allowed_memory().into(),
    });
    Ok(described.to_string())
}

#[wasm_bindgen]
pub fn build(arguments: &str) -> Result<Table> {
    let (entry, builder) = prepared(arguments)?;
    Table::new(builder.build_in_memory(entry.name(), entry.recipe())?)
}
