//! Reads a [`Recipe`] from its TOML keys, and writes it again in one canonical way.

use std::fmt::Write;

use super::{
    moves::Moves,
    parts::{Recipe, Terms},
    pieces,
    storage::Storage,
};
use crate::{
    Error, ErrorKind, Result,
    keys::{Keys, MAX_RECIPE_BYTES, Value},
    notation::Source,
    orbit::{
        definition::Definition,
        holding,
        pattern::{Pattern, Piece},
        transformation::Transformation,
    },
    text::{nearest, printable},
};

const KEYS: [&str; 8] = ["puzzle", "name", "metric", "moves", "goal_moves", "goal_rotations", "ignore", "pattern"];

/// Gives the text of a file that a recipe names.
pub(crate) type Loader<'a> = &'a dyn Fn(&str) -> Result<String>;

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A line of a recipe, or nothing for an empty list.
pub(crate) fn list_line(key: &str, items: &[impl AsRef<str>]) -> String {
    let items: Vec<String> = items.iter().map(|item| quoted(item.as_ref())).collect();
    if items.is_empty() { String::new() } else { format!("{key} = [{}]\n", items.join(", ")) }
}

/// The line that gives these goal rotations, even if there are none.
pub(crate) fn rotations_line(rotations: &Moves) -> String {
    let names: Vec<_> = rotations.bases().map(|base| quoted(&base.name)).collect();
    format!("goal_rotations = [{}]\n", names.join(", "))
}

/// The moves that a recipe names, and their powers.
#[derive(Default)]
pub(crate) struct Named {
    /// Each that adds a move to those before it.
    pub(crate) names: Vec<String>,
    pub(crate) listed: Vec<String>,
    pub(crate) moves: Moves,
}

impl Named {
    /// Each move with its powers. `effect` reads the puzzle's notation; the error is a cause and a remedy.
    pub(crate) fn add(
        &mut self,
        name: &str,
        by_steps: bool,
        effect: &impl Fn(&str) -> Result<Transformation>,
    ) -> Result<(), String> {
        let step = effect(name).map_err(|error| format!("`{}`: {error}", printable(name)))?;
        // The name is printed in solutions, where a comment would hide later moves, and an escape code act.
        let source = Source::new(name, "move", |_| false).map_err(|error| error.to_string())?;
        let name = &source.string(0..source.symbols.len()).split_whitespace().collect::<Vec<_>>().join(" ");
        self.listed.push(name.clone());
        // A move and its inverse have the same powers.
        let plain = name.strip_suffix('\'').filter(|plain| effect(plain).is_ok_and(|it| it == step.inverse()));
        let (name, step) = plain.map_or((name.as_str(), step.clone()), |plain| (plain, step.inverse()));
        let known = self.moves.all().len();
        self.moves
            .push_powers(name, &step, by_steps)
            .map_err(|limit| format!("{limit}; choose others in a recipe's `moves`"))?;
        self.names.extend((self.moves.all().len() > known).then(|| name.to_owned()));
        Ok(())
    }

    pub(crate) fn read(list: Value, by_steps: bool, effect: &impl Fn(&str) -> Result<Transformation>) -> Result<Self> {
        let mut named = Self::default();
        for item in list.items() {
            for name in move_names(item)? {
                named.add(&name, by_steps, effect).map_err(|why| item.fault(why))?;
            }
        }
        Ok(named)
    }
}

/// The moves in one item of a list: a sequence in brackets, or some different names.
pub(crate) fn move_names(item: Value) -> Result<Vec<String>> {
    let text = item.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut depth = 0;
    let separates = |letter: char| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && " ,".contains(letter)
    };
    let names: Vec<&str> = text.split(separates).filter(|name| !name.is_empty()).collect();
    // `U U' R R'` lists the powers of two moves. But `R U R'` comes back to one, and no list has `U'` without `U`.
    let mut families: Vec<&str> = names
        .iter()
        .map(|name| name.trim_end_matches(|last: char| last.is_ascii_digit() || "'’".contains(last)))
        .collect();
    families.dedup();
    let repeats = |list: &[&str]| (1..list.len()).any(|place| list[..place].contains(&list[place]));
    let is_lone_prime = |name: &&str| name.strip_suffix(['\'', '’']).is_some_and(|plain| !names.contains(&plain));
    let has_lone_prime = names.len() > 1 && names.iter().any(is_lone_prime);
    let is_sequence = !text.contains(',') && (repeats(&families) || repeats(&names) || has_lone_prime);
    let is_joined = |name: &&str| !name.starts_with(['(', '[']) && name.contains([';', '.', ':']);
    if is_sequence || names.iter().any(is_joined) {
        let text = printable(&text);
        return Err(item.fault(format!(
            "`{text}` is no mere list of moves; write \"({text})\" to make it one move, or name each move apart"
        )));
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}

/// The `moves` and the `goal_moves` of a recipe.
pub(crate) fn read_moves<'a>(
    keys: &Keys,
    defaults: impl IntoIterator<Item = &'a str>,
    by_steps: bool,
    effect: &impl Fn(&str) -> Result<Transformation>,
) -> Result<[Named; 2]> {
    let mut moves = Named::default();
    match keys.get("moves") {
        Some(list) => moves = Named::read(list, by_steps, effect)?,
        None => defaults
            .into_iter()
            .try_for_each(|name| moves.add(name, by_steps, effect))
            .map_err(|why| fault(keys, &[], why))?,
    }
    if moves.names.is_empty() {
        return Err(fault(keys, &["moves"], "no move changes the puzzle; name some in a recipe's `moves`"));
    }
    let Some(list) = keys.get("goal_moves") else { return Ok([moves, Named::default()]) };
    let goal_moves = Named::read(list, false, effect)?;
    if moves.moves.generators().all(|step| goal_moves.moves.all().iter().any(|known| known.effect == *step)) {
        return Err(list.fault("it includes every move, so every state would be a goal; name fewer moves"));
    }
    Ok([moves, goal_moves])
}

/// An error about the first of the `blamed` keys that is there, or else about the puzzle.
fn fault(keys: &Keys, blamed: &[&str], message: impl std::fmt::Display) -> Error {
    let value = blamed.iter().chain(&["puzzle"]).find_map(|key| keys.get(key));
    value.map_or_else(|| Error::new(ErrorKind::InvalidRecipe, message.to_string()), |value| value.fault(&message))
}

/// The text that a value holds, or else that of the file that it names. Errors say which.
fn inline_or_file<T>(value: Value, load: Loader, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = value.text()?;
    if text.trim_start().starts_with('{') || text.contains('\n') {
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
    let (mut goal, orbits) = (definition.solved().clone(), definition.orbits());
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
        let (name, names) = (item.text()?, || orbits.iter().map(|orbit| orbit.name()));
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

fn goal_text(definition: &Definition, goal: &Pattern) -> String {
    let (mut ignored, mut lines) = (Vec::new(), String::new());
    for orbit in definition.orbits().iter().filter(|o| goal.0[o.slots()] != definition.solved().0[o.slots()]) {
        let pieces = &goal.0[orbit.slots()];
        if pieces.iter().all(|&piece| piece == Piece::BLANK) {
            ignored.push(orbit.name());
            continue;
        }
        let list = |key: &str, number: &dyn Fn(&Piece) -> u16| {
            let numbers: Vec<u16> = pieces.iter().map(number).collect();
            (key == "pieces" || numbers.iter().any(|&number| number > 0)).then(|| format!("{key} = {numbers:?}"))
        };
        let lists = [
            list("pieces", &|piece| piece.label),
            list("orientation", &|piece| piece.orientation.into()),
            list("orientationMod", &|piece| (piece.modulus % orbit.orientations()).into()),
        ];
        let lists = lists.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let _ = writeln!(lines, "pattern.{} = {{ {lists} }}", quoted(orbit.name()));
    }
    list_line("ignore", &ignored) + &lines
}

fn read_goal_rotations(list: Value, definition: &Definition) -> Result<Moves> {
    let rotations = Named::read(list, false, &|name| definition.effect(name))?.moves;
    let is_rotation = |effect: &Transformation| definition.holds().iter().any(|(_, hold)| hold == effect);
    if let Some(turn) = rotations.bases().find(|base| !is_rotation(&base.effect)) {
        return Err(list.fault(format!(
            "`{}` is no rotation of the whole puzzle; name it in `goal_moves`",
            printable(&turn.name)
        )));
    }
    Ok(rotations)
}

/// The recipe of a built-in puzzle or a definition, which `puzzle` names or holds.
///
/// `stored` is the text of the keys if they are a table's. That has the defaults of the file format, which never change,
/// and not those of a user's recipe. The canonical text of a new table spells out whatever differs between the two.
pub(crate) fn from_keys(keys: &Keys, puzzle: Value, load: Loader, stored: Option<&str>) -> Result<Recipe> {
    let name = puzzle.text()?.to_ascii_lowercase();
    let built_in = Definition::built_in(&name);
    // A misspelt puzzle comes first, since it makes the keys of the right one unknown.
    let definition = built_in.clone().map_or_else(|| inline_or_file(puzzle, load, str::parse), Ok)?;
    keys.allow_only(&[&KEYS[..], &pieces::KEYS, &Storage::KEYS].concat())?;
    of_definition(keys, definition, built_in.and(Some(&name)), load, stored)
}

/// The whole puzzle under its default moves.
pub(crate) fn whole_puzzle(definition: Definition) -> Result<Recipe> {
    of_definition(&Keys::parse("")?, definition, None, &|_| Ok(String::new()), None)
}

fn of_definition(
    keys: &Keys,
    definition: Definition,
    built_in: Option<&str>,
    load: Loader,
    stored: Option<&str>,
) -> Result<Recipe> {
    let source = built_in.map_or_else(|| format!("'''{definition}'''"), quoted);
    let metric = keys.get("metric").map_or(Ok("htm"), |value| {
        let text = value.text()?;
        let known = ["htm", "qtm"].into_iter().find(|known| known.eq_ignore_ascii_case(text));
        known.ok_or_else(|| value.fault(format!("unknown metric `{}`; use \"htm\" or \"qtm\"", printable(text))))
    })?;
    let stored_defaults: Vec<&str> = definition.stored_default_moves().collect();
    let defaults = if stored.is_some() { stored_defaults.clone() } else { definition.default_moves().collect() };
    let [moves, goal_moves] = read_moves(keys, defaults.clone(), metric == "qtm", &|name| definition.effect(name))?;
    let (goal, storage) = (read_goal(keys, &definition, load)?, Storage::read(keys)?);
    let default_rotations = match stored {
        Some(_) => Moves::default(),
        None => {
            holding::goal_rotations(&definition, &goal, &goal_moves.moves, &Vec::from_iter(moves.moves.generators()))
        }
    };
    let given_rotations = keys.get("goal_rotations").map(|list| read_goal_rotations(list, &definition)).transpose()?;
    let goal_rotations = given_rotations.unwrap_or_else(|| default_rotations.clone());

    let has_default_moves = defaults == stored_defaults && (moves.listed == defaults || moves.names == defaults);
    let has_rotations = !goal_rotations.is_empty() || !default_rotations.is_empty();
    let lines = [
        format!("puzzle = {source}\nmetric = \"{metric}\"\n"),
        list_line("moves", if has_default_moves { &[] } else { &moves.names }),
        goal_text(&definition, &goal),
        list_line("goal_moves", &goal_moves.names),
        if has_rotations { rotations_line(&goal_rotations) } else { String::new() },
        storage.text(),
    ];
    let text = stored.map_or_else(|| lines.concat(), str::to_owned);
    if text.len() > MAX_RECIPE_BYTES {
        let message =
            "a table holds its definition, and this one passes the limit of 1 MiB; leave some moves out of it";
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let recipe = Recipe::new(Terms {
        text,
        definition,
        dialect: None,
        goal,
        moves: moves.moves,
        listed_moves: moves.listed,
        goal_moves: goal_moves.moves,
        goal_rotations,
        storage,
    });
    if (0..recipe.definition().orbits().len()).all(|orbit| recipe.ignores(orbit)) {
        return Err(fault(
            keys,
            &[&["pattern", "ignore"][..], &pieces::KEYS].concat(),
            "the pattern tells no pieces apart, so every state would be a goal; keep some orbit",
        ));
    }
    Ok(recipe)
}
