//! The definitions in `data/puzzles`, which `tools/puzzles` derives from geometry.

use super::{extras::Extras, json::Value, kpuzzle, model::Definition, origin::Origin};
use crate::ErrorKind;
use serde::Deserialize;
use std::sync::OnceLock;

macro_rules! built_in {
    ($($name:literal),*) => {
        const NAMES: &[&str] = &[$($name),*];
        const TEXTS: &[&str] = &[$(include_str!(concat!("../../../../data/puzzles/", $name, ".json"))),*];
    };
}

built_in!("2x2x2", "pyraminx", "skewb", "megaminx", "fto", "4x4x4");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    built_in: Extras,
}

impl Definition {
    /// The names that [`built_in`](Self::built_in) knows.
    pub const BUILT_IN: &[&str] = NAMES;

    /// The built-in puzzle of this name.
    pub fn built_in(name: &str) -> Option<Self> {
        static READ: [OnceLock<Definition>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
        let index = NAMES.iter().position(|&known| known == name)?;
        let read = || {
            let origin = Origin::new(TEXTS[index], ErrorKind::InvalidRecipe);
            let content = kpuzzle::read(origin, &Value::parse(origin).ok()?.object(&name).ok()?).ok()?;
            let file: File = serde_json::from_str(TEXTS[index]).ok()?;
            Some(Self::of(content, Some(file.built_in)))
        };
        Some(READ[index].get_or_init(|| read().expect("the built-in definitions are valid")).clone())
    }
}
