//! Reads a recipe from its TOML keys.

use super::{
    costs::Costs,
    draft::{Draft, Flaw, Goal},
    parts::{Dialect, PatternRecipe},
    pieces,
    storage::Storage,
};
use crate::{
    Result,
    keys::{Keys, Value},
    orbit::{
        definition::Definition,
        pattern::{Pattern, Piece},
    },
    recipe::family::Source,
    text::{nearest, printable},
};

const KEYS: [&str; 9] =
    ["puzzle", "name", "metric", "moves", "costs", "goal_moves", "goal_rotations", "ignore", "pattern"];

/// Gives the text of a file that a recipe names.
type Loader<'a> = &'a dyn Fn(&str) -> Result<String>;

/// The recipe of a built-in puzzle or a definition, which the key `puzzle` names or holds.
pub(crate) fn read(source: &Source) -> Result<PatternRecipe> {
    let name = source.puzzle.text()?.to_ascii_lowercase();
    // A misspelt puzzle comes first, since it makes the keys of the right one unknown.
    let mut draft = match Definition::built_in(&name) {
        Some(definition) => Draft { built_in: Some(name), ..Draft::new(definition) },
        None => Draft::new(match Definition::of_series(&name) {
            Some(member) => member.map_err(|error| source.puzzle.fault(error))?,
            None => inline_or_file(source.puzzle, source.load, str::parse)?,
        }),
    };
    source.keys.allow_only(&[&KEYS[..], &pieces::KEYS, &Storage::KEYS].concat())?;
    draft.goal = Goal::Pattern(read_goal(source.keys, &draft.definition, source.load)?);
    complete(draft, None, source)
}

/// Reads the keys that mean the same for every puzzle into a draft that has its puzzle and its goal.
pub(crate) fn complete(
    mut draft: Draft,
    dialect: Option<&'static dyn Dialect>,
    source: &Source,
) -> Result<PatternRecipe> {
    let keys = source.keys;
    let list = |key| {
        let texts = |list: Value| {
            list.items().into_iter().map(|item| item.text().map(str::to_owned)).collect::<Result<Vec<_>>>()
        };
        keys.get(key).map(texts).transpose()
    };
    if let Some(metric) = keys.get("metric") {
        metric.text()?.clone_into(&mut draft.metric);
    }
    draft.moves = list("moves")?;
    draft.costs = Costs::read(keys)?;
    draft.goal_moves = list("goal_moves")?.unwrap_or_default();
    draft.goal_rotations = list("goal_rotations")?;
    draft.storage = Storage::read(keys)?;

    let blame = |flaw: Flaw| match flaw.keys.iter().find_map(|key| keys.get(key)) {
        Some(value) => flaw.item.map_or(value, |place| value.items()[place]).fault(flaw.message),
        None => source.puzzle.fault(flaw.message),
    };
    PatternRecipe::of_draft(draft, dialect, &blame, source.stored)
}

/// The text that a value holds, or else that of the file that it names. Errors say which.
fn inline_or_file<T>(value: Value, load: Loader, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = value.text()?;
    if text.trim_start().starts_with('{') || text.contains('\n') || text.contains(":=") {
        return parse(text).map_err(|error| value.fault(error));
    }
    let content = load(text).map_err(|error| value.fault(error))?;
    parse(&content).map_err(|error| value.fault(format!("{}: {error}", printable(text))))
}

fn read_goal(keys: &Keys, definition: &Definition, load: Loader) -> Result<Pattern> {
    if pieces::KEYS.iter().any(|key| keys.get(key).is_some()) {
        return match keys.get("pattern").or(keys.get("ignore")) {
            Some(other) => {
                Err(other
                    .fault("the named pieces already give the pattern, and all others are ignored; leave this out"))
            }
            None => pieces::read_pattern(keys, definition),
        };
    }
    let mut goal = definition.solved().clone();
    let orbits = definition.orbits();
    let listed = match keys.get("pattern") {
        None => vec![None; orbits.len()],
        Some(value) if value.is_text() => inline_or_file(value, load, |json| definition.read_pattern(json))?,
        Some(value) => definition.read_pattern(&value.json()?.to_string()).map_err(|error| {
            // The place is one in text that the user never saw.
            value.fault(error.to_string().split_once(": ").map_or_else(|| error.to_string(), |(_, why)| why.to_owned()))
        })?,
    };
    for (orbit, pieces) in orbits.iter().zip(&listed) {
        pieces.iter().for_each(|pieces| goal.0[orbit.slots()].copy_from_slice(pieces));
    }
    for item in keys.get("ignore").map_or_else(Vec::new, Value::items) {
        let name = item.text()?;
        let names = || orbits.iter().map(|orbit| orbit.name());
        let Some(orbit) = names().position(|known| known == name) else {
            let remedy = nearest(name, names()).map_or_else(
                || format!("the orbits are {}", printable(&names().collect::<Vec<_>>().join(" "))),
                |meant| format!("did you mean `{meant}`?"),
            );
            return Err(item.fault(format!("unknown orbit `{}`; {remedy}", printable(name))));
        };
        if listed[orbit].is_some() {
            return Err(item.fault(format!("`pattern` lists {name} too; keep it in one of them")));
        }
        goal.0[orbits[orbit].slots()].fill(Piece::BLANK);
    }
    Ok(goal)
}
