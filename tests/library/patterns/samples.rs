//! Samples by range, colour and distinctness.

use std::collections::{HashMap, HashSet};

use puzzlebase::{
    ErrorKind,
    catalog::{AnyTable, Drawn, Question, Sample, State},
    cube::{Cube, Distance, Faces, Rotation, Table, Turn},
};

use crate::common::{dice::Dice, tables::shared};

const CROSS: &str = "puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']";

fn table(recipe: &str) -> AnyTable {
    shared(recipe)
}

fn drawn(table: &AnyTable, sample: Sample) -> Vec<Drawn<State>> {
    table.sample(&sample).unwrap().map(Result::unwrap).collect()
}

fn refusal(table: &AnyTable, sample: Sample) -> String {
    let error = table.sample(&sample).and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    error.to_string()
}

/// Fails unless `found` could be drawn from these odds.
#[track_caller]
fn assert_drawn_from<K: Eq + std::hash::Hash + std::fmt::Debug>(found: impl Iterator<Item = K>, odds: HashMap<K, f64>) {
    let mut counts = HashMap::new();
    found.for_each(|key| *counts.entry(key).or_insert(0.0) += 1.0);
    let (draws, total) = (counts.values().sum::<f64>(), odds.values().sum::<f64>());
    for key in odds.keys().chain(counts.keys()) {
        let mean = odds.get(key).unwrap_or(&0.0) * draws / total;
        let count = counts.get(key).unwrap_or(&0.0);
        assert!((count - mean).abs() < 5.0 * mean.sqrt() + 3.0, "{key:?} came {count} times, not about {mean}");
    }
}

#[test]
fn a_depth_is_as_likely_as_it_has_states() {
    for name in ["cube-cross", "pyraminx"] {
        let table = table(name);
        for depths in [0..=u32::MAX, 1..=3, 7..=200] {
            let draws = drawn(&table, Sample::new(5000).depths(depths.clone()));
            assert!(draws.iter().all(|one| table.lookup(&one.state).unwrap() == one.distance));
            let odds = (0..).zip(table.info().histogram()).filter(|(depth, _)| depths.contains(depth));
            let found = draws.iter().map(|one| u32::from(one.distance.value().unwrap()));
            assert_drawn_from(found, odds.map(|(depth, &states)| (depth, states as f64)).collect());
        }
        assert!(refusal(&table, Sample::new(1).depths(12..=u32::MAX)).contains("depth 12 or more"));
    }
}

#[test]
fn distinct_draws_run_through_every_state() {
    let table = table("pyraminx");
    let texts =
        |states: Vec<Drawn<State>>| states.iter().map(|one| table.write(&one.state).unwrap()).collect::<HashSet<_>>();
    let every = texts(table.states_at(0..=3).unwrap().map(|found| found.unwrap().into()).collect());
    assert_eq!(every.len(), 1 + 8 + 48 + 288);
    assert_eq!(texts(drawn(&table, Sample::new(345).depths(0..=3).distinct(true))), every);
    assert!(refusal(&table, Sample::new(346).depths(0..=3).distinct(true)).contains("only 345"));

    // Cubes that differ only in what the pattern ignores are one state.
    let cross = self::table(&format!("{CROSS}\nsymmetry = false"));
    let resident = cross.downcast::<Table>().unwrap().resident().unwrap();
    let draws = drawn(&cross, Sample::new(158).depths(2..=2).distinct(true));
    let entries = draws.iter().map(|one| format!("{:?}", resident.locate(&one.state.cube().unwrap())));
    assert_eq!(entries.collect::<HashSet<_>>().len(), 158);
}

/// Each colour's cross, in the order white, yellow, green, blue, red, orange.
fn crosses(table: &Table, cube: &Cube) -> [u16; 6] {
    ["x2", "", "x'", "x", "z", "z'"].map(|name| {
        let hold = Rotation::ALL.into_iter().find(|hold| hold.to_string() == name).unwrap();
        table.lookup(&cube.rotated(hold)).unwrap().value().unwrap()
    })
}

#[test]
fn a_colour_means_its_own_stickers() {
    let table = table(CROSS);
    for (face, colour) in ["white", "red", "green", "yellow", "orange", "blue"].into_iter().enumerate() {
        for one in drawn(&table, Sample::new(5).depths(0..=0).colour(colour).unwrap()) {
            let facelets = Faces::from(one.state.cube().unwrap()).to_string().into_bytes();
            assert!([1, 3, 5, 7].iter().all(|edge| facelets[9 * face + edge] == b"URFDLB"[face]), "{colour}");
            assert_eq!(one.colour, Some(colour));
        }
    }
}

#[test]
fn cubes_drawn_by_colour_are_like_scrambled_cubes_that_happen_to_fit() {
    let table = table(CROSS);
    let (cubes, mut dice) = (table.downcast().unwrap(), Dice(1));
    let scrambled: Vec<_> = (0..200_000).map(|_| crosses(cubes, &dice.cube(&Turn::ALL, 100))).collect();
    // The first two are drawn by depth and hold, and the others by guessing.
    for (colours, count, depths) in [("all", 6, 3..=3), ("w,y", 2, 3..=4), ("all", 6, 4..=6), ("white", 1, 0..=20)] {
        // The best distance, whether white has it, and how many colours do.
        let summary = |all: [u16; 6]| {
            let least = *all[..count].iter().min().unwrap();
            (u32::from(least), all[0] == least, all[..count].iter().filter(|&&other| other == least).count())
        };
        let mut odds = HashMap::new();
        let fitting = scrambled.iter().copied().map(summary).filter(|(least, ..)| depths.contains(least));
        fitting.for_each(|key| *odds.entry(key).or_insert(0.0) += 1.0);
        let draws = drawn(&table, Sample::new(4000).depths(depths).colour(colours).unwrap());
        let found = draws.iter().map(|one| {
            let summary = summary(crosses(cubes, &one.state.cube().unwrap()));
            assert_eq!(one.distance, Distance::Exact(summary.0 as u16));
            summary
        });
        assert_drawn_from(found, odds);
    }
}

#[test]
fn a_neutral_draw_is_what_a_neutral_query_finds() {
    let cross = table(CROSS);
    for one in drawn(&cross, Sample::new(30).depths(2..=3).colour("all").unwrap()) {
        let answer = cross.answer(&one.state, Question::new().neutral(true)).unwrap();
        assert_eq!((answer.distance, answer.rotation), (one.distance, one.rotation));
    }
    for recipe in [&format!("{CROSS}\nmoves = ['R', 'U', 'F']"), "pyraminx"] {
        assert!(refusal(&table(recipe), Sample::new(1).colour("all").unwrap()).contains("every colour"));
    }
}

#[test]
fn depths_that_no_cube_has_in_its_best_hold_end_in_an_error() {
    // Some hold always finds an edge that is nearer than the table's deepest states.
    let table = table("puzzle = 'cube'\nsolved = ['DF']");
    let deepest = table.info().histogram().len() as u32 - 1;
    assert!(refusal(&table, Sample::new(2).depths(0..=0).colour("all").unwrap().distinct(true)).contains("only 1"));
    let fewer = Sample::new(24).depths(0..=deepest).colour("all").unwrap().distinct(true);
    assert!(refusal(&table, fewer).contains("too rare"));
}

#[test]
fn bounds_give_the_depths_that_they_counted_or_any_cube() {
    let exact = table(CROSS);
    let neutral = |one: &Drawn<State>| exact.answer(&one.state, Question::new().neutral(true)).unwrap().distance;
    for storage in ["base = 3", "base = 4\nfold = 2"] {
        let bounds = table(&format!("{CROSS}\n{storage}"));
        for depths in [1..=3, 4..=5] {
            let sample = Sample::new(50).depths(depths);
            assert!(drawn(&bounds, sample.clone()).iter().all(|one| exact.lookup(&one.state).unwrap() == one.distance));
            assert!(drawn(&bounds, sample.colour("all").unwrap()).iter().all(|one| neutral(one) == one.distance));
        }
        let any = drawn(&bounds, Sample::new(3000));
        assert!(any.iter().all(|one| bounds.lookup(&one.state).unwrap() == one.distance));
        let distances = any.iter().map(|one| exact.lookup(&one.state).unwrap().value().unwrap());
        assert_drawn_from(distances, (0..).zip(exact.info().histogram().iter().map(|&states| states as f64)).collect());

        assert!(refusal(&bounds, Sample::new(1).depths(4..=6)).contains("up to 5"));
        assert!(bounds.states_at(0..=u32::MAX).is_err());
    }
    let limited = table("puzzle = 'cube'\nsolved = ['corners']\nmoves = ['R', 'U']\nbase = 3");
    assert!(refusal(&limited, Sample::new(1)).contains("up to 5"));
}
