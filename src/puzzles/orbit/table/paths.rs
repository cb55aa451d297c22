//! Numbering the paths of one length, each in one order of its commuting moves, so that one can be drawn at random.

use rustc_hash::FxHashMap;

use crate::orbit::recipe::moves::{Barred, Moves};

/// Past this many counts, the paths are taken to be too many to number.
const MOST_COUNTS: usize = 1 << 14;

pub(super) struct PathCounts<'a> {
    moves: &'a Moves,
    length: u8,
    /// How many paths go on from some barred moves, with some cost left.
    counts: FxHashMap<(Barred, u8), u64>,
}

impl<'a> PathCounts<'a> {
    /// `None` if there are no such paths, or too many.
    pub(super) fn new(moves: &'a Moves, length: u8) -> Option<Self> {
        let mut paths = Self { moves, length, counts: FxHashMap::default() };
        (paths.count(Barred::NONE, length)? > 0).then_some(paths)
    }

    pub(super) fn total(&self) -> u64 {
        self.counts[&(Barred::NONE, self.length)]
    }

    fn count(&mut self, barred: Barred, left: u8) -> Option<u64> {
        if let Some(&count) = self.counts.get(&(barred, left)) {
            return Some(count);
        }
        let moves = self.moves;
        let mut count = u64::from(left == 0);
        for (step, cost) in moves.allowed(barred).filter(|&(_, cost)| cost <= left) {
            count = count.checked_add(self.count(moves.barred_after(barred, step), left - cost)?)?;
        }
        self.counts.insert((barred, left), count);
        (self.counts.len() <= MOST_COUNTS).then_some(count)
    }

    /// The path with this number, in the order of their moves.
    pub(super) fn numbered(&self, mut number: u64) -> Vec<usize> {
        let mut path = Vec::new();
        let mut barred = Barred::NONE;
        let mut left = self.length;
        while left > 0 {
            for (step, cost) in self.moves.allowed(barred).filter(|&(_, cost)| cost <= left) {
                let next = (self.moves.barred_after(barred, step), left - cost);
                if let Some(rest) = number.checked_sub(self.counts[&next]) {
                    number = rest;
                    continue;
                }
                path.push(step);
                (barred, left) = next;
                break;
            }
        }
        path
    }
}
