//! A breadth-first search of boards as lists, with no index.

use std::collections::{HashMap, HashSet, VecDeque};

/// Stands for each tile that is not followed.
pub const IGNORED: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub struct Case {
    pub width: usize,
    pub goal: Vec<u8>,
    /// Those that are followed.
    pub tiles: Vec<u8>,
    pub is_multi: bool,
}

pub fn blank_of(board: &[u8]) -> usize {
    board.iter().position(|&tile| tile == 0).unwrap()
}

impl Case {
    pub fn is_additive(&self) -> bool {
        !self.is_multi && self.tiles.len() < self.goal.len() - 1
    }

    pub fn masked(&self, board: &[u8]) -> Vec<u8> {
        board.iter().map(|&tile| if tile == 0 || self.tiles.contains(&tile) { tile } else { IGNORED }).collect()
    }

    /// Each board after one move, with the furthest tile that has moved.
    pub fn moves(&self, board: &[u8]) -> Vec<(u8, Vec<u8>)> {
        let mut moves = Vec::new();
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let mut board = board.to_vec();
            loop {
                let blank = blank_of(&board);
                let row = (blank / self.width).wrapping_add_signed(down);
                let column = (blank % self.width).wrapping_add_signed(right);
                if row >= board.len() / self.width || column >= self.width {
                    break;
                }
                board.swap(blank, row * self.width + column);
                moves.push((board[blank], board.clone()));
                if !self.is_multi {
                    break;
                }
            }
        }
        moves
    }

    /// That of each [masked](Self::masked) board which reaches the goal.
    pub fn distances(&self) -> HashMap<Vec<u8>, u16> {
        let mut distances = HashMap::new();
        let mut queue = VecDeque::from([(self.masked(&self.goal), 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            if distances.contains_key(&board) {
                continue;
            }
            for (tile, next) in self.moves(&board) {
                if tile == IGNORED && self.is_additive() {
                    queue.push_front((next, distance));
                } else {
                    queue.push_back((next, distance + 1));
                }
            }
            distances.insert(board, distance);
        }
        distances
    }

    /// The masked boards that free moves lead to, with this one.
    pub fn same_state(&self, board: &[u8]) -> Vec<Vec<u8>> {
        let mut boards = vec![board.to_vec()];
        let mut done = 0;
        while done < boards.len() && self.is_additive() {
            for (tile, next) in self.moves(&boards[done]) {
                if tile == IGNORED && !boards.contains(&next) {
                    boards.push(next);
                }
            }
            done += 1;
        }
        boards
    }

    pub fn histogram(&self, distances: &HashMap<Vec<u8>, u16>) -> Vec<u64> {
        let mut histogram = vec![0; usize::from(*distances.values().max().unwrap()) + 1];
        let mut counted = HashSet::new();
        for (board, &distance) in distances {
            if !counted.contains(board) {
                histogram[usize::from(distance)] += 1;
                counted.extend(self.same_state(board));
            }
        }
        histogram
    }

    /// Moves these tiles one by one, each of which must be beside the blank. Gives the board, and the moves as the metric counts them.
    pub fn play(&self, board: &[u8], tiles: &[u8]) -> (Vec<u8>, usize) {
        let singly = Self { is_multi: false, ..self.clone() };
        let mut board = board.to_vec();
        let mut steps = Vec::new();
        for &tile in tiles {
            let (_, next) = singly.moves(&board).into_iter().find(|&(moved, _)| moved == tile).unwrap();
            steps.push(blank_of(&next) as isize - blank_of(&board) as isize);
            board = next;
        }
        if self.is_multi {
            steps.dedup();
        }
        (board, steps.len())
    }
}
