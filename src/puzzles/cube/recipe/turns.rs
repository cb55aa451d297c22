//! Face turns as a recipe's moves.

use crate::{
    cube::{Face, Metric, Turn, definition},
    orbit::recipe::{
        moves::{Move, Moves},
        named::move_names,
    },
    sort,
};

/// The turns that some items of a list allow, in the order of [`Turn::ALL`]. `None` if they name any other move.
pub(super) fn listed(items: &[String]) -> Option<Vec<Turn>> {
    let mut turns = Vec::new();
    for item in items {
        for name in move_names(item).ok()? {
            turns.extend(allowed_by(&name)?);
        }
    }
    sort::ascending(&mut turns);
    turns.dedup();
    Some(turns)
}

/// The turns that a name such as `R` or `R2` allows.
fn allowed_by(name: &str) -> Option<Vec<Turn>> {
    let mut letters = name.chars();
    let face = letters.next().filter(char::is_ascii_uppercase).and_then(Face::from_letter)?;
    match letters.as_str() {
        "" | "'" | "’" => (1..=3).map(|quarters| Turn::new(face, quarters)).collect(),
        "2" => Some(vec![Turn::new(face, 2)?]),
        _ => None,
    }
}

pub(super) fn as_moves(turns: &[Turn], metric: Metric) -> Moves {
    let as_move = |&turn: &Turn| Move {
        name: turn.to_string(),
        effect: definition::of_cube(&turn.into()),
        cost: metric.cost(turn),
    };
    let mut moves = Moves::default();
    for powers in turns.chunk_by(|a, b| a.face() == b.face()) {
        moves.push_family(powers.iter().map(as_move));
    }
    moves
}

/// The reverse of [`as_moves`].
pub(crate) fn of_moves(moves: &Moves) -> Vec<Turn> {
    moves.bases().filter_map(|base| allowed_by(&base.name)).flatten().collect()
}

/// Any five faces can imitate the sixth.
pub(crate) fn reach_every_cube(turns: &[Turn]) -> bool {
    turns.iter().filter(|turn| turn.quarters() == 1).count() >= 5
}
