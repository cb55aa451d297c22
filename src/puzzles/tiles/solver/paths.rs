//! The paths of the blank that are worth searching, as an automaton.
//!
//! Two paths from one cell may leave the same board. Then only the shorter is needed, or of two as long the first in order of cells; the
//! other is a *duplicate*, and so is every path that contains it. The idea is from Taylor and Korf, "Pruning duplicate nodes in depth-first
//! search" (1993). Here each starting cell has its own duplicates, so they are found by real moves on the real board.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    Result, sort,
    sys::pool,
    tiles::{
        board::{Board, Metric},
        grid::Grid,
    },
};

/// The blank's cell after each move.
pub(super) type Path = Vec<u8>;

/// A path with its starting cell, [`CELL_BITS`] a cell, each one more than its number and the latest lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Word(u128);

/// Hardly any single move may be followed by more. So many can be read without a test, since the list of all ends with spare ones.
pub(super) const SPARE_EDGES: usize = 3;

const CELL_BITS: u32 = 6;
const MOST_CELLS: u32 = u128::BITS / CELL_BITS;

impl Word {
    const EMPTY: Self = Self(0);

    fn then(self, cell: u8) -> Self {
        Self(self.0 << CELL_BITS | u128::from(cell + 1))
    }

    fn cells(self) -> u32 {
        (u128::BITS - self.0.leading_zeros()).div_ceil(CELL_BITS)
    }

    fn end(self) -> u8 {
        (self.0 % (1 << CELL_BITS)) as u8 - 1
    }

    fn without_first(self) -> Self {
        Self(self.0 % (1 << (CELL_BITS * (self.cells() - 1))))
    }

    fn without_last(self) -> Self {
        Self(self.0 >> CELL_BITS)
    }
}

/// A move, and the state of the automaton after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// Where the edges that may follow begin, and how many they are.
    first: u32,
    pub(super) count: u8,
    /// The blank's cell after it.
    pub(super) blank: u8,
}

pub(super) struct Paths {
    edges: Vec<Edge>,
    /// For each cell, the state before any move.
    starts: Vec<Edge>,
}

impl Paths {
    /// Knows the duplicates among about so many of the shortest paths from each cell.
    pub(super) fn new(grid: Grid, metric: Metric, tried: usize) -> Result<Self> {
        let reach = if metric == Metric::Single { 1 } else { usize::MAX };
        let targets_of = |cell| {
            let mut targets: Path =
                grid.rays(cell).into_iter().flat_map(|ray| ray.take(reach)).map(|cell| cell as u8).collect();
            sort::ascending(&mut targets);
            targets
        };
        let targets: Vec<Path> = (0..grid.cells()).map(targets_of).collect();
        let duplicates = pool::map(0..grid.cells(), |start| Ok(duplicates(grid, &targets, start, tried)))?.concat();
        let is_duplicate: FxHashSet<Word> = duplicates.iter().copied().collect();

        // A state is the longest end of the path so far with which some duplicate begins. A duplicate itself has none.
        let mut states: Vec<Word> = (0..grid.cells()).map(|cell| Word::EMPTY.then(cell as u8)).collect();
        let mut state_of: FxHashMap<Word, Option<usize>> = states.iter().copied().zip((0..).map(Some)).collect();
        for &duplicate in duplicates.iter().filter(|duplicate| !is_duplicate.contains(&duplicate.without_first())) {
            state_of.insert(duplicate, None);
            let mut beginning = duplicate.without_last();
            while !state_of.contains_key(&beginning) {
                state_of.insert(beginning, Some(states.len()));
                states.push(beginning);
                beginning = beginning.without_last();
            }
        }
        let state_after = |word: Word| {
            let mut ends = std::iter::successors(Some(word), |end| (end.cells() > 1).then(|| end.without_first()));
            ends.find_map(|end| state_of.get(&end).copied()).flatten()
        };
        let mut next_states = Vec::new();
        let mut entrances = Vec::new();
        for state in states {
            let first = next_states.len();
            next_states
                .extend(targets[usize::from(state.end())].iter().filter_map(|&target| state_after(state.then(target))));
            entrances.push(Edge { first: first as u32, count: (next_states.len() - first) as u8, blank: state.end() });
        }
        let edges =
            next_states.into_iter().map(|state| entrances[state]).chain([Edge::default(); SPARE_EDGES]).collect();
        Ok(Self { edges, starts: entrances[..grid.cells()].to_vec() })
    }

    pub(super) fn start(&self, blank: usize) -> Edge {
        self.starts[blank]
    }

    /// Begins with the moves that may follow this one, and has at least [`SPARE_EDGES`] more.
    #[inline(always)]
    pub(super) fn following(&self, edge: Edge) -> &[Edge] {
        &self.edges[edge.first as usize..]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, edge: Edge) {
        crate::simd::prefetch(&self.edges, edge.first as usize);
    }
}

/// Those from one cell that do not begin with another, by a breadth-first search of at least `tried` boards.
fn duplicates(grid: Grid, targets: &[Path], start: usize, tried: usize) -> Vec<Word> {
    let board = Board::in_order(grid, start);
    let mut seen = FxHashSet::with_capacity_and_hasher(2 * tried, FxBuildHasher);
    // No two of so few boards share a hash of 128 bits.
    seen.insert(xxh3_128(&board.tiles));
    let mut level = vec![(Word::EMPTY.then(start as u8), board.tiles)];
    let mut duplicates = Vec::new();
    while seen.len() < tried && level.first().is_some_and(|(word, _)| word.cells() < MOST_CELLS) {
        for (word, tiles) in std::mem::take(&mut level) {
            for &target in &targets[usize::from(word.end())] {
                let next = Board { grid, tiles }.with_blank_at(target.into()).tiles;
                if seen.insert(xxh3_128(&next)) {
                    level.push((word.then(target), next));
                } else {
                    duplicates.push(word.then(target));
                }
            }
        }
    }
    duplicates
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each length, how many paths the automaton allows and how many boards are first reached by them.
    fn counts(grid: Grid, metric: Metric, start: usize, tried: usize, lengths: usize) -> Vec<(usize, usize)> {
        let paths = Paths::new(grid, metric, tried).unwrap();
        let mut level = vec![(paths.start(start), Board::in_order(grid, start))];
        let mut seen = std::collections::HashSet::from([level[0].1]);
        let next_level = |_| {
            let children = |&(edge, board): &(Edge, Board)| {
                paths.following(edge)[..edge.count.into()]
                    .iter()
                    .map(move |&edge| (edge, board.with_blank_at(edge.blank.into())))
            };
            level = level.iter().flat_map(children).collect();
            (level.len(), level.iter().filter(|(_, board)| seen.insert(*board)).count())
        };
        (0..lengths).map(next_level).collect()
    }

    #[test]
    fn every_board_is_still_reached_at_its_distance_and_by_fewer_paths() {
        // OEIS A089484: the 15-puzzle's boards at each distance from one with the blank in a corner.
        let published = [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821];
        let grid = Grid::new(4, 4).unwrap();
        let [few, many] = [8, 2000].map(|tried| counts(grid, Metric::Single, 0, tried, published.len()));
        for counts in [&few, &many] {
            assert!(counts.iter().map(|&(_, boards)| boards).eq(published));
        }
        assert!(many[..8].iter().all(|(paths, boards)| paths == boards));
        assert!(many[13].0 * 5 < few[13].0 * 4, "{many:?} {few:?}");
    }

    #[test]
    fn so_it_is_on_other_boards_and_with_moves_of_several_tiles() {
        for (width, height, metric, lengths) in
            [(2, 2, Metric::Single, 9), (2, 5, Metric::Single, 16), (4, 3, Metric::Multi, 9)]
        {
            let grid = Grid::new(width, height).unwrap();
            for start in 0..grid.cells() {
                let [few, many] = [8, 300].map(|tried| counts(grid, metric, start, tried, lengths));
                assert!(few.iter().zip(&many).all(|(few, many)| few.1 == many.1 && few.0 >= many.0));
            }
        }
    }
}
