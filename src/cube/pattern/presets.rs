//! The recipes that have a name.

use super::Recipe;
use crate::cube::Metric;

const QUARTER_TURN_SUFFIX: &str = "-qtm";

macro_rules! presets {
    ($($name:literal)*) => {
        &[$((concat!("cube-", $name), include_str!(concat!("../../../data/recipes/cube-", $name, ".toml")))),*]
    };
}

/// Tables of bounds have a file for each metric, since their base differs.
const FILES: &[(&str, &str)] = presets!(
    "corners" "edges6a" "edges6b" "edges7a" "edges7b" "edges8" "edge-places"
    "eo" "eoline" "eocross" "cross" "xcross" "block222" "block223" "roux-block" "phase1" "htr"
    "phase2-corners" "phase2-edges"
    "nx108" "nx112" "nx208" "nx212" "nx308" "nx312" "nx404" "nx408" "nx412"
    "nx108-qtm" "nx112-qtm" "nx208-qtm" "nx212-qtm" "nx308-qtm" "nx312-qtm" "nx404-qtm" "nx408-qtm" "nx412-qtm"
);

const ALIASES: [(&str, &str); 1] = [("cube-dr", "cube-phase1")];

/// The presets in the half-turn metric. Each has a twin whose name ends in `-qtm`.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name).filter(|name| !name.ends_with(QUARTER_TURN_SUFFIX))
}

/// A preset's own name, which differs from an alias, and its recipe.
pub(crate) fn find(name: &str) -> Option<(String, Recipe)> {
    let (stem, suffix) = name.strip_suffix(QUARTER_TURN_SUFFIX).map_or((name, ""), |stem| (stem, QUARTER_TURN_SUFFIX));
    let stem = ALIASES.iter().find(|&&(alias, _)| alias == stem).map_or(stem, |&(_, own)| own);
    let own_name = format!("{}{suffix}", names().find(|&name| name == stem)?);
    let file = |wanted: &str| FILES.iter().find(|&&(name, _)| name == wanted);
    let mut recipe: Recipe = file(&own_name).or_else(|| file(stem))?.1.parse().ok()?;
    if !suffix.is_empty() {
        recipe.metric = Metric::Qtm;
    }
    Some((own_name, recipe))
}

impl Recipe {
    /// The recipe of a preset, such as `cube-corners` or `cube-corners-qtm`.
    pub fn preset(name: &str) -> Option<Self> {
        find(name).map(|(_, recipe)| recipe)
    }
}
