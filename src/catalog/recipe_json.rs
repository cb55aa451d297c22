//! Recipes in JSON, which is how a program in another language holds one.

use std::collections::BTreeMap;

use serde_json::{Value, value::RawValue};

use crate::{Error, ErrorKind, Result};

type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// A definition is JSON too.
pub(super) fn is_recipe(json: &str) -> bool {
    serde_json::from_str(json)
        .is_ok_and(|keys: Object| !keys.contains_key("orbits") && !keys.contains_key("generators"))
}

/// The same keys, less those that are null.
pub(super) fn as_toml(json: &str) -> Result<String> {
    let invalid = |cause| Error::new(ErrorKind::InvalidRecipe, format!("this recipe is not valid JSON: {cause}"));
    let mut keys = serde_json::Map::new();
    for (key, raw) in serde_json::from_str::<Object>(json).map_err(invalid)? {
        // A recipe holds a definition as its text, in which the order of the moves counts.
        let is_definition = key == "puzzle" && is_json(raw.get());
        keys.insert(
            key,
            if is_definition { raw.get().into() } else { serde_json::from_str(raw.get()).map_err(invalid)? },
        );
    }
    Ok(pairs(&keys).join("\n"))
}

fn pairs(table: &serde_json::Map<String, Value>) -> Vec<String> {
    let given = table.iter().filter(|(_, value)| !value.is_null());
    given.map(|(key, value)| format!("{} = {}", Value::from(key.as_str()), spelled(value))).collect()
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Object(table) => format!("{{{}}}", pairs(table).join(", ")),
        // All else that a recipe holds is spelled alike in both.
        other => other.to_string(),
    }
}
