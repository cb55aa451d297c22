//! Solves a board as a person would, a row or a column at a time. It needs no table and never fails, but its solutions are long.

use std::collections::{VecDeque, hash_map::Entry};

use rustc_hash::FxHashMap;

use super::paths::Path;
use crate::tiles::{
    board::Board,
    grid::{Set, cells_of, set_of},
};

/// Single moves from a board to a goal that it reaches.
pub(super) fn solve(board: &Board, goal: &Board) -> Path {
    let grid = goal.grid;
    let mut peeler = Peeler { board: *board, goal, open: grid.all, path: Path::new() };
    let mut rows = 0..grid.height;
    let mut columns = 0..grid.width;
    while rows.len().max(columns.len()) > 2 {
        // The shorter side goes, at an end where the goal does not have its blank.
        let line: Vec<usize> = if rows.len() >= columns.len() {
            let row = if goal.blank() / grid.width == rows.start { rows.next_back() } else { rows.next() };
            columns.clone().map(|column| row.unwrap_or_default() * grid.width + column).collect()
        } else {
            let column = if goal.blank() % grid.width == columns.start { columns.next_back() } else { columns.next() };
            rows.clone().map(|row| row * grid.width + column.unwrap_or_default()).collect()
        };
        // The last tile of a line cannot be put in without moving the one before.
        let (singles, pair) = line.split_at(line.len() - 2);
        singles.chunks(1).chain([pair]).for_each(|homes| peeler.place(homes));
    }
    peeler.place(&Vec::from_iter(cells_of(peeler.open & !(1 << goal.blank()))));
    peeler.path
}

struct Peeler<'a> {
    board: Board,
    goal: &'a Board,
    /// The cells whose tiles may still move.
    open: Set,
    path: Path,
}

/// The cell of the blank, and then those of the tiles in hand.
type Hand = [u8; 4];

impl Peeler<'_> {
    /// Fills up to three cells as the goal has them, by a breadth-first search that follows only their tiles.
    fn place(&mut self, homes: &[usize]) {
        let cells = self.board.cells();
        let mut start: Hand = [self.board.blank() as u8, u8::MAX, u8::MAX, u8::MAX];
        for (cell, &home) in start[1..].iter_mut().zip(homes) {
            *cell = cells[usize::from(self.goal.tiles[home])];
        }
        let mut came_from = FxHashMap::from_iter([(start, start)]);
        let mut queue = VecDeque::new();
        let mut hand = start;
        while !hand[1..].iter().zip(homes).all(|(&cell, &home)| usize::from(cell) == home) {
            for target in cells_of(self.goal.grid.around(1 << hand[0]) & self.open) {
                let mut next = hand.map(|cell| if usize::from(cell) == target { hand[0] } else { cell });
                next[0] = target as u8;
                if let Entry::Vacant(unseen) = came_from.entry(next) {
                    unseen.insert(hand);
                    queue.push_back(next);
                }
            }
            hand = queue.pop_front().expect("the open cells leave room for these tiles to pass");
        }
        let first_move = self.path.len();
        while hand != start {
            self.path.insert(first_move, hand[0]);
            hand = came_from[&hand];
        }
        self.board = self.path[first_move..].iter().fold(self.board, |board, &cell| board.with_blank_at(cell.into()));
        self.open &= !set_of(homes.iter().copied());
    }
}
