//! Seeded random definitions and recipes, against the plain search.
//!
//! `SEEDS=1000..9000 cargo test --test library puzzles::random` tries others.

use std::{collections::BTreeMap, ops::Range, panic};

use puzzlebase::{
    build::{Builder, Count, Plan},
    catalog::{AnyTable, Catalog, TableFile},
};

use super::{case::Case, compare::Comparison, dice::Dice, invent, plain::Levels};
use crate::common::tables;

const SEEDS: Range<u64> = 0..240;
/// The deep check looks up each entry's neighbours, and is left out where those are more.
const MOST_NEIGHBOURS: u64 = 300_000;
/// Each kind of table that the seeds must reach, and text that only its file holds.
const KINDS: [(&str, &str); 10] = [
    ("tiled", r#""style":"tiled""#),
    ("flat", r#""style":"flat""#),
    ("listed", r#""style":"listed""#),
    ("overlays", r#""is_overlay":true"#),
    ("parities", r#""parity":true"#),
    ("symmetry", r#""symmetries":[{"#),
    ("nibbles", "\0nibbles"),
    ("bytes", "\0bytes"),
    ("bounds", "\0bounds"),
    ("folded", "\nfold = "),
];

/// The first case from these dice that is small enough to search, and has states besides its goals.
fn searched_case(dice: &mut Dice) -> (Case, Levels) {
    let (least, most) = dice.pick(&[(2, 300), (100, 3000), (100, 3000), (100, 3000), (2000, 20_000)]);
    loop {
        let Some(case) = invent::case(dice) else { continue };
        let Some(levels) = case.search(most) else { continue };
        if levels.distances.len() >= least && (2..200).contains(&levels.states.len()) {
            return (case, levels);
        }
    }
}

fn built_in_shards(recipe: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path()).entry_from_toml("test", recipe).unwrap();
    let plan = Plan::start(&Builder::new(), &entry, 3).unwrap();
    for depth in (0..).take_while(|&depth| plan.needs(depth).unwrap()) {
        (0..plan.shards()).for_each(|shard| plan.run(depth, shard).unwrap());
    }
    plan.assemble().unwrap().info().digest().to_owned()
}

fn checked_table(case: &Case, levels: &Levels, dice: &mut Dice, also_on_disk: bool) -> TableFile {
    let (entry, builder) = (tables::entry(&case.recipe()), Builder::new());
    let estimate = builder.estimate(&entry).unwrap();
    let file = builder.build_in_memory("test", entry.recipe()).unwrap();
    assert_eq!(tables::entry(file.info().recipe()).path(), entry.path());
    let table = AnyTable::try_from(file.clone()).unwrap();
    Comparison { case, levels, table: &table }.run(&estimate, dice);
    if table.state_numbers().unwrap() * table.moves().unwrap().len() as u64 <= MOST_NEIGHBOURS {
        table.verify_deep().unwrap();
    }
    assert_eq!(builder.count(&entry, &Count::default(), |_, _| ()).unwrap().histogram, levels.counts());
    if also_on_disk {
        assert_eq!(built_in_shards(&case.recipe()), file.info().digest());
    }
    file
}

#[test]
fn random_recipes_match_the_plain_search() {
    let seeds = std::env::var("SEEDS").map_or(SEEDS, |range| {
        let (from, to) = range.split_once("..").expect("SEEDS is a range");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let (mut failed, mut reached) = (Vec::new(), BTreeMap::<_, [usize; 2]>::new());
    for seed in seeds {
        let (mut dice, also_on_disk) = (Dice(seed), seed % 3 == 0);
        let (case, levels) = searched_case(&mut dice);
        let checked = panic::AssertUnwindSafe(|| checked_table(&case, &levels, &mut dice, also_on_disk));
        let Ok(file) = panic::catch_unwind(checked) else {
            eprintln!("That was seed {seed}:\n{}", case.recipe());
            failed.push(seed);
            continue;
        };
        let text = String::from_utf8_lossy(file.as_bytes());
        for (kind, _) in KINDS.iter().filter(|(_, mark)| text.contains(mark)) {
            reached.entry(*kind).or_default()[usize::from(also_on_disk)] += 1;
        }
    }
    println!("Tables of each kind, built only in memory and also on disk: {reached:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    for (kind, _) in KINDS {
        assert!(reached.get(kind).is_some_and(|counts| !counts.contains(&0)), "too few tables are {kind}");
    }
}

/// The text of the files of 20 cases of one kind, each of which has been checked.
fn checked_files(invent: fn(&mut Dice) -> Option<Case>) -> Vec<String> {
    let checked = |seed| {
        let mut dice = Dice(seed);
        let (case, levels) = loop {
            if let Some(case) = invent(&mut dice)
                && let Some(levels) = case.search(45_000)
                && levels.distances.len() >= 3000
            {
                break (case, levels);
            }
        };
        println!("Seed {seed}:\n{}", case.recipe());
        // A build on disk only pushes its levels, so it is a second opinion on those that are pulled.
        let file = checked_table(&case, &levels, &mut dice, seed % 4 == 0);
        String::from_utf8_lossy(file.as_bytes()).into_owned()
    };
    (0..20).map(checked).collect()
}

#[test]
fn awkward_patterns_match_the_plain_search() {
    let files = checked_files(invent::awkward_case);
    for (style, mark) in &KINDS[..2] {
        assert!(files.iter().any(|file| file.contains(r#""is_whole":true"#) && file.contains(mark)), "none is {style}");
    }
}

#[test]
fn stickers_and_tied_orbits_match_the_plain_search() {
    let glued = checked_files(invent::redundant_case).into_iter().filter(|file| file.contains(r#""glued":"#)).count();
    assert!(glued >= 5, "only {glued} are glued");
}

#[test]
fn sparse_groups_match_the_plain_search() {
    let chained = checked_files(invent::sparse_case).into_iter().filter(|file| file.contains(r#""chain":"#)).count();
    assert!(chained >= 5, "only {chained} are chained");
}
