//! A reader made from `docs/format-tiles.md` alone.

use std::collections::HashMap;

use puzzlebase::catalog::AnyTable;

use super::plain::{Case, IGNORED, blank_of};
use crate::common::{dice::Dice, read, tables::in_memory};

/// The row of each set of cells, with each cell of the blank.
fn rows(case: &Case) -> HashMap<(u64, usize), u64> {
    let cells = case.goal.len();
    let dark_cells = |set: u64| {
        (0..cells).filter(|&cell| set >> cell & 1 == 1 && (cell / case.width + cell % case.width) % 2 == 1).count()
    };
    let mut sets: Vec<u64> = (0..1u64 << cells).filter(|set| set.count_ones() as usize == case.tiles.len()).collect();
    sets.sort_by_key(|&set| dark_cells(set) % 2);
    let mut rows = HashMap::new();
    let mut row = 0;
    for set in sets {
        let region = |blank: usize| {
            let tile = |cell: usize| {
                if set >> cell & 1 == 1 {
                    1
                } else if cell == blank {
                    0
                } else {
                    IGNORED
                }
            };
            let mut region: Vec<usize> =
                case.same_state(&Vec::from_iter((0..cells).map(tile))).iter().map(|board| blank_of(board)).collect();
            region.sort();
            region
        };
        let mut regions: Vec<Vec<usize>> = (0..cells).filter(|cell| set >> cell & 1 == 0).map(region).collect();
        regions.sort();
        regions.dedup();
        let most = regions.iter().map(Vec::len).max().unwrap();
        let largest = regions.remove(regions.iter().position(|region| region.len() == most).unwrap());
        for region in [largest].into_iter().chain(regions) {
            rows.extend(region.into_iter().map(|blank| ((set, blank), row)));
            row += 1;
        }
    }
    rows
}

fn rank(case: &Case, rows: &HashMap<(u64, usize), u64>, board: &[u8]) -> usize {
    let mut tiles = case.tiles.clone();
    tiles.sort();
    let cells: Vec<usize> = tiles.iter().map(|tile| board.iter().position(|other| other == tile).unwrap()).collect();
    let mut order = 0;
    for (label, cell) in cells.iter().enumerate() {
        order = order * (cells.len() - label) + cells[label..].iter().filter(|other| *other < cell).count();
    }
    let row = rows[&(cells.iter().map(|cell| 1 << cell).sum(), blank_of(board))] as usize;
    let number = row * (1..=cells.len().max(4)).product::<usize>() + order;
    if cells.len() == board.len() - 1 { number / 2 } else { number }
}

#[test]
fn the_entries_are_where_the_format_page_says() {
    let mut dice = Dice(9);
    for (shape, tiles, is_multi) in [
        ([2, 2], 3, false),
        ([4, 3], 3, false),
        ([3, 3], 5, false),
        ([2, 4], 6, false),
        ([4, 2], 7, false),
        ([3, 3], 2, true),
        ([3, 2], 4, true),
    ] {
        let case = Case::random(&mut dice, shape, tiles, is_multi);
        let (content, _) = read(in_memory::<AnyTable>(&case.recipe()).file().as_bytes());
        let encoding = if case.is_additive() { "halves" } else { "bytes" };
        assert_eq!((&*content.scheme, content.scheme_version, &*content.encoding), ("tiles-rows", 1, encoding));
        let rows = rows(&case);
        let mut wanted = vec![if case.is_additive() { 0 } else { 255 }; content.sections[0].len()];
        for (board, distance) in case.distances() {
            let rank = rank(&case, &rows, &board);
            if case.is_additive() {
                wanted[rank / 8] |= (distance as u8 / 2 % 2) << (rank % 8);
            } else {
                wanted[rank] = distance as u8;
            }
        }
        assert!(content.sections == [wanted], "{case:?}");
    }
}

#[test]
fn so_they_are_with_too_many_tiles_for_the_plain_search() {
    let mut dice = Dice(10);
    let case = Case::random(&mut dice, [5, 2], 9, false);
    let table: puzzlebase::tiles::Table = in_memory(&case.recipe());
    let (content, _) = read(in_memory::<AnyTable>(&case.recipe()).file().as_bytes());
    let rows = rows(&case);
    let mut board = case.goal.clone();
    for _ in 0..5000 {
        board = dice.pick(&case.moves(&board)).1;
        let entry = content.sections[0][rank(&case, &rows, &board)];
        assert_eq!(table.lookup(&case.board(&board)).unwrap().value(), Some(entry.into()));
    }
}
