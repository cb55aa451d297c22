use std::{collections::HashMap, hash::Hash};

use puzzlebase::{
    Control, ErrorKind, Result,
    cube::Faces,
    play::{ScoreRequest, Scorer, ScrambleRequest, Scrambles},
    solve::TwoPhase,
};

use super::{CUBE, assert_refused};
use crate::common::tables::{CATALOG, entry_in, shared_file};

fn maker(puzzle: &str, given: Option<&str>, request: &ScrambleRequest) -> Result<Scrambles> {
    drop(TwoPhase::TABLES.map(shared_file));
    let given = given.map(|given| entry_in(&CATALOG, given));
    Scrambles::new(&entry_in(&CATALOG, puzzle), given.as_ref(), request, Some(CATALOG.clone()), &Control::new())
}

fn scrambles(puzzle: &str, given: Option<&str>, count: usize) -> Vec<String> {
    maker(puzzle, given, &ScrambleRequest::default()).unwrap().draw(1, 0..count, &Control::new()).unwrap()
}

/// The letters at these places of the cube's facelets, after each scramble.
fn stickers<'a>(scrambles: &'a [String], places: &'a [usize]) -> impl Iterator<Item = Vec<u8>> + 'a {
    scrambles.iter().map(|scramble| {
        let facelets = scramble.parse::<Faces>().unwrap().to_string().into_bytes();
        places.iter().map(|&place| facelets[place]).collect()
    })
}

fn tally<T: Eq + Hash>(outcomes: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    outcomes.for_each(|outcome| *counts.entry(outcome).or_default() += 1);
    counts
}

/// Pearson's test of counts and their weights. A fair source passes 999 times in 1,000, by Wilson and Hilferty's approximation.
#[track_caller]
fn assert_fits(cells: &[(usize, f64)]) {
    let share = cells.iter().map(|cell| cell.0 as f64).sum::<f64>() / cells.iter().map(|cell| cell.1).sum::<f64>();
    let statistic: f64 =
        cells.iter().map(|&(count, weight)| (count as f64 - weight * share).powi(2) / (weight * share)).sum();
    let freedom = (cells.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    assert!(statistic < freedom * (1.0 - variance + 3.09 * variance.sqrt()).powi(3), "{statistic} for {cells:?}");
}

#[track_caller]
fn assert_uniform<T: Eq + Hash>(outcomes: impl Iterator<Item = T>, possible: usize) {
    let counts = tally(outcomes);
    assert_eq!(counts.len(), possible);
    assert_fits(&counts.into_values().map(|count| (count, 1.0)).collect::<Vec<_>>());
}

fn distances<'a>(goal: &str, scrambles: &'a [String]) -> impl Iterator<Item = usize> + 'a {
    let control = Control::new();
    let mut scorer = Scorer::new(&entry_in(&CATALOG, goal), Some(CATALOG.clone()), &control).unwrap();
    scrambles
        .iter()
        .map(move |state| scorer.score(state, "", &ScoreRequest::default(), &control).unwrap().optimal.unwrap())
}

#[test]
fn cube_scrambles_are_uniform() {
    let scrambles = scrambles(CUBE, None, 1500);
    assert!(scrambles.iter().all(|scramble| scramble.split(' ').count() <= 21));
    // The corners URF and DBL, the edges UF and BL, and a sticker each of a corner and an edge.
    for (places, possible) in [(&[8, 9][..], 24), (&[33, 53], 24), (&[7, 19], 24), (&[50, 39], 24), (&[0, 28], 36)] {
        assert_uniform(stickers(&scrambles, places), possible);
    }
}

#[test]
fn a_given_goal_holds_and_the_rest_is_uniform() {
    let bottom_layers: Vec<usize> = [12..18, 21..36, 39..45, 48..54].into_iter().flatten().collect();
    let top_rows = [9, 10, 11, 18, 19, 20, 36, 37, 38, 45, 46, 47];
    let solved = stickers(&["U".to_owned()], &bottom_layers).next().unwrap();

    let last_layers = scrambles(CUBE, Some("cube-f2l"), 2200);
    assert!(stickers(&last_layers, &bottom_layers).all(|stickers| stickers == solved));
    let orientation = |row: Vec<u8>| row.into_iter().map(|sticker| sticker == b'U').collect::<Vec<_>>();
    assert_uniform(stickers(&last_layers, &top_rows).map(orientation), 27 * 8);

    // Some of these are solved, or a turn from it.
    assert_uniform(stickers(&scrambles(CUBE, Some("cube-oll"), 2900), &top_rows), 24 * 24 / 2);
}

#[test]
fn a_case_is_left_from_every_side() {
    let case = Some("R U2 R' U' R U' R'".to_owned());
    let tops = |request| {
        let scrambles = maker(CUBE, Some("cube-oll"), &request).unwrap().draw(2, 0..200, &Control::new()).unwrap();
        assert!(tally(stickers(&scrambles, &[10, 19, 37, 46])).len() > 20);
        let is_top = |face: Vec<u8>| face.into_iter().map(|sticker| if sticker == b'U' { 'U' } else { '.' }).collect();
        stickers(&scrambles, &[0, 1, 2, 3, 4, 5, 6, 7, 8]).map(is_top).collect::<Vec<String>>()
    };
    assert_eq!(tops(ScrambleRequest { case: case.clone(), ..Default::default() }), [".U.UUUUU."; 200]);
    assert_uniform(tops(ScrambleRequest { case, before: Some("U".into()), after: None }).into_iter(), 4);
}

/// The states at each distance are from Jaap Scherphuis's puzzle pages.
#[test]
fn small_puzzles_follow_the_wca() {
    let two = scrambles("2x2x2", None, 3000);
    assert_uniform(stickers(&two, &[8, 9]), 21);
    let skewb = scrambles("skewb", None, 3000);
    for (puzzle, scrambles, least, states) in [
        ("2x2x2", &two, 4, &[1847 + 9992 + 50_136, 227_536, 870_072, 1_887_748, 623_800 + 2644]),
        ("skewb", &skewb, 7, &[315_198, 1_225_483, 1_455_856, 81_028 + 90, 0]),
    ] {
        for scramble in scrambles {
            let faces: Vec<_> = scramble.split(' ').map(|word| &word[..1]).collect();
            assert!(faces.len() == 11 && faces.windows(2).all(|pair| pair[0] != pair[1]), "{scramble}");
        }
        let first = least.max(6);
        let counts = tally(
            distances(puzzle, scrambles)
                .inspect(|&distance| assert!(distance >= least))
                .map(|distance| distance.clamp(first, 10)),
        );
        assert_fits(
            &(first..=10).map(|distance| (counts[&distance], f64::from(states[distance - first]))).collect::<Vec<_>>(),
        );
    }

    let pyraminx = scrambles("pyraminx", None, 3000);
    let tips = || pyraminx.iter().map(|scramble| scramble.split(' ').skip(11).collect::<Vec<_>>());
    assert!(tips().all(|tips| tips.is_sorted_by_key(|tip| "ulrb".find(&tip[..1]).unwrap())));
    assert_uniform(tips(), 81);
    assert!(distances("pyraminx", &pyraminx).zip(tips()).all(|(distance, tips)| distance + tips.len() >= 6));
}

#[test]
fn any_small_puzzle_gets_shortest_scrambles() {
    let half_turns = &format!("{CUBE}\nmoves = ['R2', 'U2']");
    let scrambles = scrambles(half_turns, None, 600);
    assert_uniform(stickers(&scrambles, &Vec::from_iter(0..54)), 12);
    assert!(scrambles.iter().all(|scramble| scramble.split(' ').count() <= 6));
}

#[test]
fn a_seed_gives_one_list_whatever_the_tables() {
    let with_large_tables = scrambles(CUBE, None, 12);
    let cube = entry_in(&CATALOG, CUBE);
    let with_small = Scrambles::new(&cube, None, &ScrambleRequest::default(), None, &Control::new()).unwrap();
    assert_eq!(with_small.draw(1, 5..12, &Control::new()).unwrap(), with_large_tables[5..]);
    assert_ne!(with_small.draw(2, 0..1, &Control::new()).unwrap(), with_large_tables[..1]);
}

#[test]
fn what_has_no_scrambles_is_refused() {
    let plain = ScrambleRequest::default();
    assert_refused(maker("cube-cross", None, &plain), ErrorKind::WrongTable, "only a part");
    assert_refused(maker("klotski-steps", None, &plain), ErrorKind::WrongTable, "pick levels");
    assert_refused(maker("puzzle = 'megaminx'", None, &plain), ErrorKind::TooLarge, "too many states");
    assert_refused(maker("skewb", Some("cube-f2l"), &plain), ErrorKind::WrongTable, "different puzzles");
    let free = ScrambleRequest { before: Some("U".into()), ..Default::default() };
    assert_refused(maker(CUBE, None, &free), ErrorKind::InvalidInput, "give a case or a goal");
    let unreachable = ScrambleRequest { case: Some("F".into()), ..Default::default() };
    let half_turns = maker(&format!("{CUBE}\nmoves = ['R2', 'U2']"), None, &unreachable).unwrap();
    assert_refused(half_turns.draw(1, 0..1, &Control::new()), ErrorKind::InvalidInput, "no such state");
}
