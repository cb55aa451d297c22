//! What must hold for a definition in any format.

mod plan;

use puzzlebase::{Recipe, catalog::Catalog, orbit::Definition};

/// `input` is a definition and, after a NUL, moves to make with it.
pub fn check(input: &str) {
    let (text, moves) = input.split_once('\0').unwrap_or((input, ""));
    let made = text.parse::<Definition>().and_then(|definition| {
        let canonical = definition.to_string();
        assert!(canonical.bytes().all(|byte| byte.is_ascii_graphic()) && !canonical.contains("'''"));
        assert_eq!(canonical.parse::<Definition>().unwrap(), definition);
        for name in definition.default_moves() {
            definition.transformation(name).unwrap();
        }
        let entry = Recipe::of_definition(definition.clone()).and_then(|it| Catalog::new("tables").entry("fuzzed", it));
        if let Ok(entry) = entry {
            plan::check(&entry);
        }
        definition.transformation(moves)
    });
    match made {
        Ok(made) => assert!((&made * &made.inverse()).is_identity()),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}
