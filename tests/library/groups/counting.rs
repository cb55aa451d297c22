//! Counts against published ones, and counts that are short of memory or are stopped.

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use puzzlebase::{
    Control, ErrorKind, Remedy,
    build::{Builder, Count},
    catalog::{AnyTable, Catalog, Entry},
    search::{Request, Search},
};

use super::{count, entry, histogram};
use crate::common::tables::in_memory;

const WHOLE_CUBE: &str = "puzzle = 'cube'\nsolved = ['edges', 'corners']";
const PANCAKE_11: [u64; 14] =
    [1, 10, 90, 809, 6429, 43891, 252737, 1174766, 4126515, 9981073, 14250471, 9123648, 956354, 6];

/// The counts are those of cayleypy/cayleypy (MIT).
#[test]
fn the_built_in_groups_grow_as_published() {
    assert_eq!(histogram("pancake-11"), PANCAKE_11);
    assert_eq!(histogram("burnt-pancake-5"), [1, 5, 20, 80, 280, 680, 1214, 1127, 389, 40, 4]);
    assert_eq!(histogram("topspin-7"), [1, 3, 6, 12, 20, 34, 58, 96, 158, 234, 334, 430, 410, 326, 258, 112, 24, 4]);
    assert_eq!(histogram("lrx-6"), [1, 3, 6, 11, 20, 35, 55, 81, 109, 128, 126, 95, 40, 6, 3, 1]);
    assert_eq!(
        histogram("puzzle = 'lrx-6'\nmoves = 'L X'"),
        [1, 2, 3, 5, 8, 13, 20, 30, 42, 56, 73, 87, 98, 101, 85, 59, 29, 7, 1]
    );
}

/// Each group in `data/growth`, with its counts.
fn records() -> Vec<(Entry, Vec<u64>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/growth");
    let record = |line: &str| {
        let (name, counts) = line.split_once('\t').unwrap();
        let entry = Catalog::new("").resolve(if name.ends_with(".json") { folder.join(name) } else { name.into() });
        (entry.unwrap(), counts.split(' ').map(|states| states.parse().unwrap()).collect())
    };
    fs::read_to_string(folder.join("counts.tsv")).unwrap().lines().skip(1).map(record).collect()
}

#[test]
fn the_records_add_up_and_start_as_a_list_of_the_states_does() {
    let factorial = |size: u64| (1..=size).product::<u64>();
    let totals: Vec<u64> = records().iter().map(|(_, counts)| counts.iter().sum()).collect();
    assert_eq!(totals, [factorial(10) << 10, factorial(10) << 10, factorial(13)]);
    for (entry, counts) in records() {
        assert_eq!(count(&entry, Some(3), 0).histogram, counts[..=3], "{}", entry.name());
    }
}

#[test]
#[ignore = "billions of states"]
fn the_records_are_counted_again() {
    for (entry, counts) in records() {
        assert_eq!(count(&entry, None, 0).histogram, counts, "{}", entry.name());
    }
}

/// The counts are those of cube20.org.
#[test]
fn the_whole_cube_is_counted_to_a_depth() {
    let quarter_turns = format!("{WHOLE_CUBE}\nmetric = 'qtm'");
    for (recipe, wanted) in [
        (WHOLE_CUBE, &[1, 18, 243, 3240, 43239, 574908, 7618438][..]),
        (&quarter_turns, &[1, 12, 114, 1068, 10011, 93840, 878880]),
    ] {
        let growth = count(&entry(recipe), Some(6), 0);
        assert_eq!((&growth.histogram[..], growth.complete), (wanted, false));
    }
    let error = Builder::new().count(&entry(WHOLE_CUBE), &Count::default(), |_, _| ()).unwrap_err();
    assert_eq!((error.kind(), error.remedy()), (ErrorKind::TooLarge, Some(&Remedy::LimitDepth)));
}

#[test]
fn short_of_memory_the_cube_takes_several_passes_and_then_stops_with_a_reason() {
    let mut told = Vec::<u64>::new();
    let builder = Builder::new().memory(44 << 20);
    let request = |max_depth| Count { max_depth: Some(max_depth), furthest: 0 };
    assert_eq!(builder.count(&entry(WHOLE_CUBE), &request(7), |_, _| ()).unwrap().histogram[7], 100_803_036);
    let error = builder.count(&entry(WHOLE_CUBE), &request(20), |_, states| told.push(states)).unwrap_err();
    assert!(error.to_string().starts_with("to go past depth 7, test needs about"), "{error}");
    assert_eq!(told[5..], [574908, 7618438]);
}

/// Patterns have alike pieces, hidden twists and several goals.
#[test]
fn the_first_depths_of_a_pattern_are_those_of_its_table() {
    for recipe in [
        "puzzle = 'cube'\nsolved = 'FD RD BD LD'\noriented = ['edges']\ngoal_moves = 'D'",
        "puzzle = 'cube'\ngrouped = [['FR', 'FL', 'BL', 'BR']]\noriented = ['corners']\nmetric = 'qtm'",
        "puzzle = 'cube'\nsolved = 'FD RD BD LD DFR'\ncosts = { F = 2, \"U'\" = 3 }",
        "puzzle = 'skewb'",
    ] {
        let table: AnyTable = in_memory(recipe);
        assert_eq!(count(&entry(recipe), Some(2), 0).histogram, table.info().histogram()[..=2], "{recipe}");
        assert_eq!(histogram(recipe), table.info().histogram(), "{recipe}");
    }
}

#[test]
fn a_table_of_bounds_is_counted_whole() {
    assert_eq!(histogram("puzzle = 'pyraminx'\nbase = 2"), histogram("pyraminx"));
}

fn bytes_under(folder: &Path) -> u64 {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { bytes_under(&path) } else { path.metadata().unwrap().len() }).sum()
}

#[test]
fn a_count_on_disk_keeps_few_levels_and_goes_on_after_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path()).resolve("pancake-11").unwrap();
    let stop = Arc::new(AtomicBool::new(false));
    let builder = Builder::new().threads(1).memory(34 << 20);
    let stopping = builder.clone().control(Control::new().cancel(stop.clone()));
    let stopped =
        stopping.count(&entry, &Count::default(), |depth, _| stop.store(depth == 11, Ordering::Relaxed)).unwrap();
    assert_eq!((&stopped.histogram[..], stopped.complete), (&PANCAKE_11[..=11], false));
    let level_bytes = PANCAKE_11.iter().sum::<u64>() / 8;
    assert!((2 * level_bytes..3 * level_bytes).contains(&bytes_under(folder.path())));

    builder.count(&entry, &Count { max_depth: Some(3), furthest: 0 }, |_, _| ()).unwrap();

    let searched = Control::new().progress(|now| assert!(now.depth.is_none_or(|depth| depth > 11)));
    let growth = builder.control(searched).count(&entry, &Count { max_depth: None, furthest: 9 }, |_, _| ()).unwrap();
    assert_eq!((&growth.histogram[..], growth.complete, growth.furthest.len()), (&PANCAKE_11[..], true, 6));
    assert_eq!(bytes_under(folder.path()), 0);
}

#[test]
fn symmetries_are_found_from_the_generators() {
    let symmetries = |text: &str| {
        let table: AnyTable = Builder::new().build_in_memory("test", entry(text).recipe()).unwrap().try_into().unwrap();
        puzzlebase::arrays::Arrays::new(&table).unwrap().symmetries()
    };
    assert_eq!(symmetries("lrx-7"), 2);
    assert_eq!(symmetries("puzzle = 'lrx-7'\ncosts = { L = 2 }"), 1);
    assert_eq!(symmetries("pancake-7"), 1);
    // The transpositions of neighbours on a ring, and those of one point with each other.
    assert_eq!(symmetries("a:=(1,2); b:=(2,3); c:=(3,4); d:=(4,5); e:=(5,6); f:=(6,1);"), 12);
    assert_eq!(symmetries("a:=(1,2); b:=(1,3); c:=(1,4); d:=(1,5);"), 24);
    assert_eq!(symmetries("a:=(1,2); b:=(1,3); c:=(1,4); d:=(1,5); ip:=[[2,3]];"), 4);
}

#[test]
fn costs_rank_the_solutions_of_a_cube() {
    let entry = entry(WHOLE_CUBE);
    let run = |costs: &str, state: &str, inverse: bool| {
        let request = Request { costs: Some(costs.into()), memory: Some(48 << 20), inverse, ..Request::default() };
        let outcome =
            Search::new(std::slice::from_ref(&entry), None, &request)?.run(state, &request, &Control::new())?;
        Ok::<_, puzzlebase::Error>((outcome.length.unwrap(), outcome.solutions[0].moves.clone()))
    };
    assert_eq!(run("F=3, U2=2", "R U2 F2", true).unwrap(), (6, "F2 U2 R'".into()));
    assert_eq!(run("U2=5", "U2", false).unwrap().0, 2);
    assert_eq!(run("U'=4, U2=4", "U", false).unwrap(), (3, "(U U U)".into()));
    for (costs, inverse, cause) in [
        ("U'=2", true, "cannot be undone at the same cost"),
        ("F=0", false, "from 1 to 100"),
        ("F", false, "has no cost"),
        ("Q=2", false, "`Q`"),
    ] {
        let error = run(costs, "U", inverse).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn costs_that_change_nothing_leave_the_recipe_as_it_is() {
    let cross = "puzzle = 'cube'\nsolved = 'FD RD BD LD'";
    assert_eq!(entry(&format!("{cross}\ncosts = {{ F = 1, M = 4 }}")).recipe(), entry("cube-cross").recipe());
    let [by_face, by_turn] =
        ["F = 2", "F = 2, F2 = 2, \"F'\" = 2"].map(|costs| entry(&format!("{cross}\ncosts = {{ {costs} }}")));
    assert!(by_face.recipe() == by_turn.recipe() && by_face.recipe() != entry("cube-cross").recipe());
}
