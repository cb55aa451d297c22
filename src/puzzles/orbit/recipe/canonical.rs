//! The pieces of a recipe's canonical text. A table's file is named after that text, so it must stay as it is.

use std::fmt::Write;

use crate::orbit::{
    definition::Definition,
    pattern::{Pattern, Piece},
};

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A line of a recipe, even for an empty list.
pub(super) fn line(key: &str, items: &[impl AsRef<str>]) -> String {
    let items: Vec<String> = items.iter().map(|item| quoted(item.as_ref())).collect();
    format!("{key} = [{}]\n", items.join(", "))
}

/// A line of a recipe, or nothing for an empty list.
pub(crate) fn list_line(key: &str, items: &[impl AsRef<str>]) -> String {
    if items.is_empty() { String::new() } else { line(key, items) }
}

pub(super) fn goal_text(definition: &Definition, goal: &Pattern) -> String {
    let mut ignored = Vec::new();
    let mut lines = String::new();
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
