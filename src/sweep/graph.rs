//! What the sweep asks of a puzzle.

use std::ops::Range;

use super::tile::Cell;
use crate::simd::transpose::Matrix;

/// One of the orders that a move imposes on a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// For each `x` of the pulling row, the `x` of the source row that it pulls.
    XSources,
    /// The inverse of that.
    XTargets,
    /// For each `y` of the source row, the `y` that pulls it.
    YTargets,
}

/// Moves that carry whole tiles.
pub(crate) trait Reorder: Sync {
    /// The row that `row` pulls from through a move.
    fn source(&self, row: usize, step: usize) -> usize;
    /// How that move reorders the source's tile. The result may be made in `scratch`.
    fn order<'a>(&'a self, row: usize, step: usize, order: Order, scratch: &'a mut Vec<u16>) -> &'a [u16];
}

/// Moves that take each state of a tile somewhere else. States are numbered by row, then `x`, then `y`.
pub(crate) trait Scatter: Sync {
    /// How many numbers there are. The rest of the last tile is padding.
    fn numbers(&self) -> u64;
    /// The states that have these numbers, which is quickest if they ascend.
    fn decode(&self, numbers: &[u64]) -> Box<dyn Batch + '_>;
}

/// Some states that are ready to be moved.
pub(crate) trait Batch {
    /// For each place in `chosen`, which ascend, the number of the state that `step` takes to the one there. A number that
    /// belongs to no state leads to another such.
    fn moved(&self, step: usize, chosen: &[u16], numbers: &mut [u64]);
}

/// What the moves do.
#[derive(Clone, Copy)]
pub(crate) enum Steps<'a> {
    Tiles(&'a dyn Reorder),
    /// Tiles are then whole blocks wide, so that no padding comes between the numbers of their states.
    Cells(&'a dyn Scatter),
}

/// A state space in which every move is possible in every state. A depth is the cost of the way to a goal.
pub(crate) trait Graph: Sync {
    fn rows(&self) -> usize;
    /// The size of every tile: `x` counts its rows and `y` its columns.
    fn matrix(&self) -> Matrix;
    /// Each move's cost, 1 or more.
    fn costs(&self) -> &[usize];
    /// The most that it costs to make a move and come back, or a bound above that. Where that is 2, every move costs 1 and is undone
    /// by another.
    fn longest_round_trip(&self) -> usize;
    fn steps(&self) -> Steps<'_>;
    /// The row's cells at depth 0.
    fn goals(&self, row: usize) -> &[Cell];
    /// How many states each cell of the row stands for.
    fn weight(&self, row: usize) -> u64;
    /// The depth at which to stop, if not the greatest.
    fn last_depth(&self) -> Option<usize>;
    /// How many times the sink halves each tile, keeping the least depth of two neighbouring cells.
    fn fold(&self) -> u8;

    /// The size of the tiles at a depth. Nothing pulls from the last, so it is folded as it is gathered. A
    /// cell there says that a state it covers is at that depth or nearer.
    fn matrix_at(&self, depth: usize) -> Matrix {
        let narrows = self.last_depth() == Some(depth) && matches!(self.steps(), Steps::Tiles(_));
        self.matrix().narrowed(if narrows { self.fold() } else { 0 })
    }

    /// The cost of the dearest move.
    fn dearest_move(&self) -> usize {
        self.costs().iter().copied().fold(1, usize::max)
    }

    /// The depths whose states may be pulled again at `depth`, and must then be removed.
    fn seen_depths(&self, depth: usize) -> Range<usize> {
        // A narrowed tile need not leave out nearer states.
        let is_narrowed = self.matrix_at(depth) != self.matrix();
        // A source is nearer than `depth` by its move, and the state that pulls from it at most by the way back again.
        let span = if is_narrowed { 0 } else { self.longest_round_trip() };
        depth.saturating_sub(span)..depth
    }

    /// Whether the search is over, given the number of states at each depth so far.
    fn is_searched(&self, histogram: &[u64]) -> bool {
        let dearest = self.dearest_move();
        // No move can cross that many empty depths in a row.
        let exhausted = histogram.len() > dearest && histogram.iter().rev().take(dearest).all(|&states| states == 0);
        exhausted || self.last_depth().is_some_and(|last| histogram.len() > last)
    }
}

/// The moves that can lead to `depth`, each as its number and the depth that it pulls from.
#[inline]
pub(super) fn steps_into(depth: usize, costs: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    costs.iter().enumerate().filter_map(move |(step, &cost)| Some((step, depth.checked_sub(cost)?)))
}

/// The same as runs of moves, each with its depth.
pub(super) fn step_runs_into(depth: usize, costs: &[usize]) -> impl Iterator<Item = (Range<usize>, usize)> {
    let mut end = 0;
    costs.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        Some((end - run.len()..end, depth.checked_sub(run[0])?))
    })
}

/// Drops the empty depths that showed the search to be over.
pub(super) fn trimmed(mut histogram: Vec<u64>) -> Vec<u64> {
    while histogram.last() == Some(&0) {
        histogram.pop();
    }
    histogram
}
