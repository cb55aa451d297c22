//! The columns' names and meanings.

use puzzlebase::{
    catalog::{AnyTable, Puzzle},
    cube::Metric,
    tiles,
};

use crate::{
    columns::{Field, Type, column_name},
    subject::is_face_turns,
};

/// The columns that say which state of `table` a row is.
pub fn of_state(table: &AnyTable) -> Vec<Field> {
    if let Some((goal, _)) = table.recipe().tile_goal() {
        let meaning =
            format!("The number in each cell, row by row and {} to a row, with 0 for the blank.", goal.width());
        return vec![Field::new("state", Type::AnyText, meaning)];
    }
    if table.puzzle() != Puzzle::Cube {
        let meaning = "A KPuzzle pattern, as JSON: the piece in each slot and its orientation, as the first table \
                       sees them. Pieces with equal numbers are alike, and ignored orbits are left out.";
        return vec![Field::new("state", Type::AnyText, meaning)];
    }
    of_cube(
        "One real cube in this state",
        if is_face_turns(table) { "" } else { " The centres may have left their faces." },
    )
}

pub fn of_cube(cube: &str, centres: &str) -> Vec<Field> {
    let facelets = format!("{cube}: 54 letters, in the face order U R F D L B.{centres}");
    let faces = "The same cube as six numbers, for the faces U F R B L D. Sticker k of a face is in bits 3k to \
                 3k+2: 0 up, 1 down, 2 front, 3 back, 4 right, 5 left.";
    vec![Field::new("facelets", Type::Text, facelets), Field::new("faces", Type::Faces, faces)]
}

pub fn face_turns(counts_quarters: bool) -> &'static str {
    if counts_quarters {
        "A half turn counts 2 (quarter-turn metric)."
    } else {
        "A half turn counts 1 (half-turn metric)."
    }
}

pub fn scramble() -> Field {
    let meaning = "Moves that make this state from the solved puzzle, which itself has none. They keep to the first \
                   table's moves and goal moves.";
    Field::new("scramble", Type::AnyText, meaning)
}

/// The columns of `table`'s answers.
pub fn of_distance(table: &AnyTable) -> Vec<Field> {
    if let Some(tiles) = table.downcast::<tiles::Table>() {
        return vec![Field::new(column_name(table.info()), Type::Distance, tile_distance(table, tiles.space()))];
    }
    let counts_steps = table.recipe().metric() == Metric::Qtm;
    let (moves, metric) = match (is_face_turns(table), counts_steps) {
        (true, _) => ("face turns", face_turns(counts_steps)),
        _ if !table.recipe().has_plain_metric() => {
            ("moves", "Each move counts as the recipe's `metric` and `costs` say.")
        }
        (false, true) => ("moves", "A power of one of the recipe's moves counts its fewest steps, either way round."),
        (false, false) => ("moves", "Each of the recipe's moves counts 1, and so does any power of it."),
    };
    let name = column_name(table.info());
    let meaning = format!(
        "Fewest {moves} that reach the goal of its recipe, whatever they do to the pieces that the recipe ignores; null if none \
         do. {metric}"
    );
    let mut fields = vec![Field::new(&name, Type::Distance, meaning)];
    if table.recipe().base().is_some() {
        let meaning = format!("False where `{name}` is only a lower bound.");
        fields.push(Field::new(format!("{name}_exact"), Type::Flag, meaning));
    }
    fields
}

fn tile_distance(table: &AnyTable, boards: &tiles::Boards) -> String {
    let moves = match table.recipe().tile_goal() {
        Some((_, tiles::Metric::Multi)) => "A move shifts any number of tiles of the blank's row or column.",
        _ if boards.is_additive() => {
            "Only their own moves count, so the columns of different tiles add up to a lower bound."
        }
        _ => "A move shifts one tile.",
    };
    format!(
        "Fewest moves that put the recipe's tiles where the goal `{}` has them; null if none do. {moves}",
        boards.goal().goal_name()
    )
}
