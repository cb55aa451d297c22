//! Names, recipe files and where their tables go.

use std::{collections::HashSet, fs};

use puzzlebase::{
    ErrorKind, Remedy,
    catalog::{self, AnyTable, Catalog, STANDARD_SET},
};

use super::made_up;
use crate::common::format;

const RECIPE: &str = "# Caf\u{e9} cross\npuzzle = \"cube\"\nsolved = [\"DF\", \"DB\"]\n";

#[test]
fn every_preset_has_a_file_of_its_own_and_a_recipe_that_reads_back() {
    let (catalog, presets, mut paths) = (Catalog::new("tables"), catalog::presets(), HashSet::new());
    for name in &presets {
        let entry = catalog.resolve(name).unwrap();
        let again = catalog.entry_from_toml(name, &entry.recipe().to_string()).unwrap();
        assert_eq!((entry.name(), entry.path()), (&**name, again.path()));
        assert!(paths.insert(entry.path().to_owned()));
    }
    assert!(STANDARD_SET.iter().all(|name| presets.contains(&name.to_string())));
    for (alias, name) in [("cube-dr", "cube-phase1"), ("cube-dr-qtm", "cube-phase1-qtm"), ("Cube-EO", "cube-eo")] {
        assert_eq!(catalog.resolve(alias).unwrap().path(), catalog.resolve(name).unwrap().path());
    }
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let catalog = Catalog::new("tables");
    for (typed, says) in [
        ("klotsky-step", "`klotski-steps`"),
        ("cube-cros-qtm", "`cube-cross-qtm`"),
        ("xcross", "`cube-xcross`"),
        ("\x1b[2J", "list of presets"),
    ] {
        let error = catalog.resolve(typed).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownTable);
        assert!(error.to_string().contains(says) && !error.to_string().contains('\x1b'), "{error}");
    }
}

#[test]
fn a_recipe_means_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (catalog, windows) = (Catalog::new("tables"), RECIPE.replace('\n', "\r\n"));
    let marked = format!("\u{feff}{windows}");
    let saved: [(&str, Vec<u8>); 5] = [
        ("mine.toml", windows.clone().into()),
        ("mine.TOML", marked.clone().into()),
        ("mine.toml.txt", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("mine.toml", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("mine.toml", windows.chars().map(|letter| letter as u8).collect()),
    ];
    let wanted = catalog.entry_from_toml("mine", RECIPE).unwrap();
    for (name, bytes) in saved {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(catalog.resolve(folder.path().join(name)).unwrap().path(), wanted.path());
    }
    let edited = catalog.entry_from_toml("mine", &RECIPE.replace("DB", "DL")).unwrap();
    assert_ne!(edited.path(), wanted.path());
}

#[test]
fn a_faulty_recipe_file_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let huge = "#".repeat(3 << 20);
    for (text, says) in [("", "`puzzle` is missing"), ("\npuzzle = 'chess'", "line 2"), (&huge, "at most 1 MiB")] {
        fs::write(&path, text).unwrap();
        let error = Catalog::new("tables").resolve(&path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidRecipe);
        assert!(error.to_string().contains("mine.toml") && error.to_string().contains(says), "{error}");
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let catalog = Catalog::new("tables");
    let named = |name: &str| catalog.entry_from_toml("stem", &format!("{RECIPE}name = {}", serde_json::json!(name)));
    for name in ["../up", "/etc/x", "..", "a\\..\\b", "C:x", "", "a\0b", "a\nb", &"x".repeat(300)] {
        let error = named(name).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidRecipe && error.to_string().contains("line 4"), "{error}");
        assert!(catalog.entry_from_toml(name, RECIPE).is_err(), "{name}");
    }
    for name in ["my pattern", "十字", "a..b", "why?"] {
        let entry = named(name).unwrap();
        assert_eq!((entry.name(), entry.path().parent()), (name, Some(catalog.dir())));
    }
}

#[test]
fn a_table_is_found_by_its_recipe_and_not_by_its_file_name() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let error = catalog.open::<AnyTable>("cube-eo").unwrap_err().prefixed("row 7");
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::NotBuilt, Some(&Remedy::Build { table: "cube-eo".into() })));
    assert!(error.to_string().starts_with("row 7: cube-eo has not been built"), "{error}");
    fs::write(catalog.resolve("cube-eo").unwrap().path(), format::write(&made_up(&[10]))).unwrap();
    let error = catalog.open::<AnyTable>("cube-eo").unwrap_err();
    assert!(error.kind() == ErrorKind::Damaged && error.to_string().contains("another recipe"), "{error}");
}
