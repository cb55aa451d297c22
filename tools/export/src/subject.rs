//! What a dataset's card calls its puzzle.

use puzzlebase::{
    catalog::{AnyTable, Puzzle},
    cube,
    orbit::Definition,
};

use crate::Export;

pub struct Subject {
    /// What the rows are, in the plural.
    pub rows: String,
    pub tag: &'static str,
}

impl Subject {
    pub fn of(export: &Export) -> Self {
        let (rows, tag) = match (export.puzzle(), built_in(export)) {
            (Puzzle::Klotski, _) => ("Klotski layouts".into(), "klotski"),
            (Puzzle::Cube, _) => ("Rubik's cube states".into(), "rubiks-cube"),
            (Puzzle::Tiles, _) => ("Sliding-tile boards".into(), "sliding-puzzle"),
            (_, Some(name)) => (format!("{} states", proper(name)), name),
            (_, None) => ("Permutation puzzle states".into(), "permutation-puzzle"),
        };
        Self { rows, tag }
    }
}

/// The name of the built-in puzzle, if it is one. The definitions are compared, since a table may have any name.
fn built_in(export: &Export) -> Option<&'static str> {
    let table = export.tables.first().filter(|table| table.puzzle() == Puzzle::Orbit)?;
    Definition::BUILT_IN.iter().copied().find(|name| Definition::built_in(name).as_ref() == table.recipe().definition())
}

fn proper(name: &str) -> String {
    match name {
        "fto" => "Face-turning octahedron".into(),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("{name} cube"),
        _ => name[..1].to_ascii_uppercase() + &name[1..],
    }
}

/// Whether it is a table of the cube in face turns.
pub fn is_face_turns(table: &AnyTable) -> bool {
    table.downcast::<cube::Table>().is_some()
}
