//! The rules of `docs/architecture.md`, checked on the source: no module imports a higher layer, and
//! no files import each other in a circle.

mod imports;
mod messages;
mod tokens;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::Path,
};

use imports::Import;

const LAYERS: [&[&str]; 11] = [
    &["simd", "sys", "error", "control", "text", "keys", "rank", "bit_sets", "random", "sort", "notation"],
    &["store", "sweep"],
    &["space"],
    &["job", "table"],
    &["recipe"],
    &["orbit", "klotski", "tiles", "custom"],
    &["cube"],
    &["mod", "catalog"],
    &["build", "solve", "input", "arrays"],
    &["search"],
    &["play"],
];

const CRATES: [&str; 6] =
    ["src", "tools/cli/src", "tools/export/src", "tools/capi/src", "tools/python/src", "tools/web/src"];

/// The path and text of each source file under `folder`, unit tests aside.
fn sources(folder: &str) -> Vec<(String, String)> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for entry in fs::read_dir(project.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(sources(&path));
        } else if path.ends_with(".rs") && !path.ends_with("/tests.rs") {
            files.push((path, fs::read_to_string(entry.path()).unwrap()));
        }
    }
    files
}

fn imports_of(root: &str) -> Vec<Import> {
    imports::of_crate(root, &sources(root))
}

fn layer(file: &str) -> usize {
    let module = file.split(['/', '.']).skip(1).find(|&folder| folder != "puzzles").unwrap();
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.or((module == "lib").then_some(LAYERS.len())).unwrap_or_else(|| panic!("give `{module}` a layer"))
}

fn upward(imports: &[Import]) -> Vec<String> {
    imports.iter().filter(|import| layer(&import.by) < layer(&import.from)).map(Import::to_string).collect()
}

/// The shortest circle through each file that is in one.
fn circles(imports: &[Import]) -> BTreeSet<String> {
    let mut imports_of = BTreeMap::<&str, Vec<&Import>>::new();
    for import in imports.iter().filter(|import| !import.is_reexport) {
        imports_of.entry(&import.by).or_default().push(import);
    }
    let circle_through = |start: &str| {
        let (mut seen, mut ways) = (BTreeSet::new(), VecDeque::from([Vec::<&Import>::new()]));
        while let Some(way) = ways.pop_front() {
            for &import in imports_of.get(way.last().map_or(start, |last| &last.from)).into_iter().flatten() {
                let mut way = [&way[..], &[import]].concat();
                if import.from == start {
                    let first = (0..way.len()).min_by_key(|&step| &way[step].by).unwrap();
                    way.rotate_left(first);
                    return Some(way.iter().map(|import| format!("{import}\n")).collect());
                }
                if seen.insert(&import.from) {
                    ways.push_back(way);
                }
            }
        }
        None
    };
    imports_of.keys().filter_map(|file| circle_through(file)).collect()
}

#[test]
fn no_module_imports_a_higher_layer() {
    let upward = upward(&imports_of("src"));
    assert!(upward.is_empty(), "these imports go up a layer:\n{}", upward.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles: Vec<_> = CRATES.into_iter().flat_map(|root| circles(&imports_of(root))).collect();
    assert!(circles.is_empty(), "these imports go in circles:\n\n{}", circles.join("\n"));
}

#[test]
fn breaches_are_seen_through_reexports_and_only_in_code() {
    let files = [
        ("src/lib.rs", "mod store; mod cube; pub use cube::Turn as Step;"),
        ("src/cube/mod.rs", "mod face; mod turn; pub use face::*; pub(crate) use turn::Turn;"),
        ("src/cube/face.rs", "use crate::{cube::{self}}; pub struct Face<'a>(&'a cube::Turn);"),
        ("src/cube/turn.rs", "use super::Face; pub enum Turn {}"),
        ("src/store.rs", "fn first() -> crate::Step { '\"'; r#\"\" crate::cube::Face\"# } // crate::cube::Face"),
        ("src/text.rs", "#[cfg(test)] mod tests { use crate::Step; } mod inner { use super::Step; }"),
    ];
    let imports = imports::of_crate("src", &files.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(upward(&imports), ["src/store.rs takes Step from src/cube/turn.rs"]);
    let circle =
        "src/cube/face.rs takes Turn from src/cube/turn.rs\nsrc/cube/turn.rs takes Face from src/cube/face.rs\n";
    assert_eq!(Vec::from_iter(circles(&imports)), [circle]);
}
