//! Puzzles as data: KPuzzle JSON, `.tws` and generators in, one canonical text out.
//!
//! Each reader fills a `Draft`, which holds the rules and limits that the formats share and works
//! out the moves that are given as sequences.

mod built_in;
mod canonical;
#[cfg(feature = "build")]
mod colours;
mod draft;
mod extras;
mod gap;
mod generators;
mod json;
mod kpuzzle;
mod layers;
mod model;
mod names;
mod origin;
mod patterns;
mod scramble;
mod sequence;
mod series;
mod spelling;
mod stickers;
#[cfg(test)]
mod tests;
mod tws;
mod variants;

pub(crate) use gap::is_gap;
pub(crate) use model::Hold;
pub use model::{Definition, Orbit};
pub(crate) use tws::is_position;
#[cfg(feature = "input")]
pub(crate) use tws::is_position_keyword;

use crate::{Error, ErrorKind, Result};
use origin::Origin;
use std::str::FromStr;

/// Holds the canonical text of any definition within the other limits.
pub(crate) const MAX_DEFINITION_BYTES: usize = 64 << 20;

impl FromStr for Definition {
    type Err = Error;

    /// Tells the format from the text.
    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_DEFINITION_BYTES {
            let message =
                format!("a definition is at most {} MiB; is this the right file?", MAX_DEFINITION_BYTES >> 20);
            return Err(Error::new(ErrorKind::InvalidRecipe, message));
        }
        let origin = Origin::new(text, ErrorKind::InvalidRecipe);
        let read = match origin.text {
            text if text.trim_start().starts_with('{') => read_json,
            text if is_gap(text) => gap::read,
            _ => tws::read,
        };
        Ok(Self::of(read(origin)?, None))
    }
}

fn read_json(origin: Origin) -> Result<model::Content> {
    let whole = json::Value::parse(origin)?.object(&"the definition")?;
    match whole.get("generators") {
        Some(listed) if whole.get("orbits").is_none() => generators::read_json(origin, &whole, listed),
        None if whole.get("central_state").is_some() => {
            Err(origin.fault(origin.text, "the definition has no `generators`; add them"))
        }
        _ => kpuzzle::read(origin, &whole),
    }
}
