//! A cube recipe with slice moves, wide moves, sequences or centres. It is a recipe of any puzzle, whose
//! pieces have their places in space.

use super::{
    faces::{read_metric, turns_of},
    pieces::{Pieces, check_keys, named_centre},
};
use crate::{
    Result,
    cube::{Metric, Sequence, definition},
    keys::{Keys, Value},
    orbit::{
        Recipe,
        recipe::{
            moves::Moves,
            parse::{list_line, read_moves},
            parts::Terms,
            pieces::words,
            storage::Storage,
        },
    },
    text::{invalid, printable},
};

const FACES_AND_SLICES: [&str; 9] = ["U", "R", "F", "D", "L", "B", "M", "E", "S"];

fn counts_slices(keys: &Keys) -> bool {
    keys.get("metric").is_some_and(|metric| metric.text().is_ok_and(|name| name.eq_ignore_ascii_case("stm")))
}

/// Whether these keys go beyond face turns.
pub(crate) fn is_moving(keys: &Keys) -> bool {
    let lists = ["moves", "goal_moves"].into_iter().filter_map(|key| keys.get(key));
    let mut moves = lists.flat_map(|list| words(list).unwrap_or_default());
    moves.any(|(_, word)| turns_of(word).is_none()) || counts_slices(keys) || named_centre(keys).is_some()
}

/// `stored` is the text of the keys, if they are a table's.
pub(crate) fn from_keys(keys: &Keys, puzzle: Value, stored: Option<&str>) -> Result<Recipe> {
    check_keys(keys)?;
    let metric = keys.get("metric").filter(|_| !counts_slices(keys)).map_or(Ok(Metric::Htm), read_metric)?;
    let defaults = &FACES_AND_SLICES[..if counts_slices(keys) { 9 } else { 6 }];
    let effect = |name: &str| match name.parse::<Sequence>()? {
        moves if moves.len() > 1 && !name.starts_with(['(', '[']) => Err(invalid(format!(
            "it is several moves; write \"({})\" to make it one, or name each move apart",
            printable(name)
        ))),
        moves => Ok(definition::of_moves(&moves)),
    };
    let [moves, goal_moves] = read_moves(keys, defaults.iter().copied(), metric == Metric::Qtm, &effect)?;
    let (pieces, storage) = (Pieces::read(keys, puzzle, true)?, Storage::read(keys)?);
    let (move_line, goal_line) = (list_line("moves", &moves.names), list_line("goal_moves", &goal_moves.names));
    let text =
        format!("puzzle = \"cube\"\nmetric = \"{metric}\"\n{move_line}{}{goal_line}{}", pieces.text(), storage.text());
    Ok(Recipe::new(Terms {
        text: stored.map_or(text, str::to_owned),
        definition: definition::definition(),
        dialect: Some(&definition::CubeDialect),
        goal: pieces.pattern.goal(),
        moves: moves.moves,
        listed_moves: moves.listed,
        goal_moves: goal_moves.moves,
        goal_rotations: Moves::default(),
        storage,
    }))
}
