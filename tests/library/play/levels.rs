use std::collections::HashSet;

use puzzlebase::{
    Control, ErrorKind, Result,
    klotski::{CommonCode, Metric},
    play::{self, Level, LevelRequest},
};

use super::assert_refused;
use crate::{
    common::tables::{CATALOG, entry, entry_in, shared_file},
    klotski::naive,
    tiles::plain::Case,
};

fn request(count: usize) -> LevelRequest {
    LevelRequest { seed: 3, ..LevelRequest::new(count) }
}

fn klotski_levels(request: &LevelRequest) -> Result<Vec<Level>> {
    shared_file("klotski-steps");
    play::levels(&entry_in(&CATALOG, "klotski-steps"), Some(CATALOG.clone()), request, &Control::new())
}

/// All that is within so many moves of `start`.
fn within<T: Clone + Eq + std::hash::Hash>(start: T, moves: u8, neighbours: impl Fn(&T) -> Vec<T>) -> HashSet<T> {
    (0..moves).fold(HashSet::from([start]), |near, _| near.iter().flat_map(&neighbours).chain(near.clone()).collect())
}

fn numbers(level: &Level) -> Vec<u8> {
    level.state.split([' ', '/']).filter_map(|number| number.parse().ok()).collect()
}

#[test]
fn klotski_levels_rise_and_keep_apart() {
    let levels = klotski_levels(&request(100)).unwrap();
    assert!(levels.len() == 100 && levels.is_sorted_by(|a, b| a.distance < b.distance));
    assert_eq!((levels[0].distance, levels[99].distance), (1, 138));
    assert_eq!(levels, klotski_levels(&request(100)).unwrap());
    assert_ne!(levels, klotski_levels(&LevelRequest { seed: 4, ..request(100) }).unwrap());

    // The hardest layouts are few, and lie close together.
    let levels = klotski_levels(&LevelRequest { depths: Some(120..=138), ..request(12) }).unwrap();
    let grid = |level: &Level| naive::decode(level.state.parse::<CommonCode>().unwrap().get()).unwrap();
    for level in &levels {
        let near = within(grid(level), 5, |&grid| naive::neighbours(grid, Metric::Steps).into_iter().collect());
        let is_near = |other: &&Level| near.contains(&grid(other)) || near.contains(&naive::mirror(grid(other), true));
        assert!(levels.iter().filter(is_near).eq([level]), "{level:?}");
    }
    let is_solved = |grid| naive::encode(grid) >> 32 == 13;
    let reached = naive::distances(&[grid(&levels[0])], Metric::Steps, is_solved);
    let solved = reached.into_iter().filter(|&(grid, _)| is_solved(grid));
    assert_eq!(solved.map(|(_, distance)| distance).min(), Some(levels[0].distance));
}

#[test]
fn tile_levels_have_their_distances_and_keep_apart() {
    let case = Case { width: 3, goal: vec![1, 2, 3, 4, 5, 6, 7, 8, 0], tiles: (1..9).collect(), is_multi: false };
    let distances = case.distances();
    let transposed = |place: usize| place % 3 * 3 + place / 3;
    let mirrored = |board: &[u8]| -> Vec<u8> {
        let renamed = |tile: u8| if tile == 0 { 0 } else { transposed(usize::from(tile) - 1) as u8 + 1 };
        (0..9).map(|cell| renamed(board[transposed(cell)])).collect()
    };
    for apart in [1, 2, 7] {
        let request = LevelRequest { apart, ..request(60) };
        let levels = play::levels(&entry("8-puzzle"), None, &request, &Control::new()).unwrap();
        assert!(levels.len() == 60 && levels.is_sorted_by_key(|level| level.distance));
        for level in &levels {
            assert_eq!(distances[&numbers(level)], level.distance);
            let neighbours = |board: &Vec<u8>| case.moves(board).into_iter().map(|(_, next)| next).collect();
            let near = within(numbers(level), apart - 1, neighbours);
            let is_near = |other: &&Level| near.contains(&numbers(other)) || near.contains(&mirrored(&numbers(other)));
            assert!(levels.iter().filter(is_near).eq([level]), "{level:?}");
        }
    }
}

#[test]
fn a_board_with_no_table_gets_levels_from_the_solver() {
    let request = LevelRequest { depths: Some(4..=12), apart: 2, ..request(5) };
    let levels = play::levels(&entry("15-puzzle"), None, &request, &Control::new()).unwrap();
    assert!(levels.iter().map(|level| level.distance).eq([4, 6, 8, 10, 12]));
    let goal: Vec<u8> = (1..16).chain([0]).collect();
    let case = Case { width: 4, goal: goal.clone(), tiles: (1..16).collect(), is_multi: false };
    let near =
        |moves| within(goal.clone(), moves, |board| case.moves(board).into_iter().map(|(_, next)| next).collect());
    for level in &levels {
        let distance = level.distance as u8;
        assert!(near(distance).contains(&numbers(level)) && !near(distance - 1).contains(&numbers(level)), "{level:?}");
    }
}

#[test]
fn levels_that_cannot_be_had_are_refused() {
    let at = |depths| LevelRequest { depths: Some(depths), ..request(10) };
    assert_refused(klotski_levels(&at(138..=138)), ErrorKind::InvalidInput, "ask for fewer");
    assert_refused(klotski_levels(&at(200..=300)), ErrorKind::InvalidInput, "only 0 levels");
    assert_refused(klotski_levels(&request(100_001)), ErrorKind::TooLarge, "ask for fewer");
    assert_refused(klotski_levels(&LevelRequest { apart: 13, ..request(1) }), ErrorKind::InvalidInput, "1 to 12");
    assert_refused(play::levels(&entry("skewb"), None, &request(1), &Control::new()), ErrorKind::WrongTable, "skewb");
    assert_eq!(klotski_levels(&request(0)).unwrap(), []);
}
