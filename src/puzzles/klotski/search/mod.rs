//! Questions that no table answers, searched on the spot. A search stays within one group, so
//! the longest takes about a tenth of a second.

pub(crate) mod space;

use std::ops::ControlFlow;

use space::{Frames, MixSearch, MixSpace, UNREACHED};

use crate::klotski::{Board, CommonCode, Lettered, Metric, Move, Solution};

/// A shortest path from one layout to another, or `None` if there is none. It needs no table.
pub fn shortest_path(from: CommonCode, to: CommonCode, metric: Metric) -> Option<Solution> {
    // A damaged index can give codes that are no layouts.
    let start = CommonCode::new(from.0)?.board();
    let end = CommonCode::new(to.0)?.board();
    if start.mix() != end.mix() {
        return None;
    }
    let frames = Frames::new(end.mix());
    let moves = path_to_any(MixSpace::new(&frames, end.mix()), metric, start, [end].into_iter())?;
    Some(Solution { start: Lettered::new(start), moves })
}

/// A shortest path that brings the 2x2 to one of the board's [goal places](Lettered::goal_places), or
/// `None` if there is none. It needs no table, and is the solution that a table with that goal gives.
///
/// ```
/// use puzzlebase::klotski::{CommonCode, Lettered, Metric, solve};
///
/// let classic = Lettered::new(CommonCode::CLASSIC.board());
/// assert_eq!(solve(classic, Metric::Steps).unwrap().len(), 81);
/// assert!(solve(classic.with_goal_places(["top".parse()?]), Metric::Steps).unwrap().is_empty());
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub fn solve(start: Lettered, metric: Metric) -> Option<Solution> {
    let board = CommonCode::new(start.board().code().0)?.board();
    let is_goal = |board: Board| start.goal_places().any(|place| place.cell() == board.head());
    Some(Solution { start, moves: path_to_goal(board, metric, &is_goal)? })
}

/// The same for any goal.
pub(crate) fn path_to_goal(board: Board, metric: Metric, is_goal: &dyn Fn(Board) -> bool) -> Option<Vec<Move>> {
    let frames = Frames::new(board.mix());
    let space = MixSpace::new(&frames, board.mix());
    let mut search = MixSearch::new(space, metric, &[], [board].into_iter());
    while !search.level.iter().copied().any(is_goal) {
        if !search.advance() {
            return None;
        }
    }
    path_to_any(space, metric, board, search.level.into_iter().filter(|&board| is_goal(board)))
}

/// Searches from the ends, and then always takes the first move that leads nearer.
fn path_to_any(space: MixSpace, metric: Metric, start: Board, ends: impl Iterator<Item = Board>) -> Option<Vec<Move>> {
    let mut search = MixSearch::new(space, metric, &[], ends);
    while search.distance(start) == UNREACHED {
        if !search.advance() {
            return None;
        }
    }
    let mut board = start;
    let mut moves = Vec::new();
    for left in (0..search.depth).rev() {
        let nearer = board.try_moves(metric, |slide, next| {
            if search.distance(next) == left { ControlFlow::Break(slide) } else { ControlFlow::Continue(()) }
        });
        let slide = nearer.break_value()?;
        board = board.after(slide);
        moves.push(slide);
    }
    Some(moves)
}

/// The most moves that any layout is from this one, and the layouts that are so far, ascending. It needs no table.
///
/// ```
/// use puzzlebase::klotski::{CommonCode, Metric, furthest, shortest_path};
///
/// let (distance, layouts) = furthest(CommonCode::CLASSIC, Metric::Steps);
/// let path = shortest_path(CommonCode::CLASSIC, layouts[0], Metric::Steps).unwrap();
/// assert_eq!(path.len(), usize::from(distance));
/// ```
pub fn furthest(from: CommonCode, metric: Metric) -> (u16, Vec<CommonCode>) {
    let Some(start) = CommonCode::new(from.0).map(CommonCode::board) else {
        return (0, vec![from]);
    };
    let frames = Frames::new(start.mix());
    let mut search = MixSearch::new(MixSpace::new(&frames, start.mix()), metric, &[], [start].into_iter());
    while search.advance() {}
    let mut layouts: Vec<_> = search.level.iter().map(|board| board.code()).collect();
    layouts.sort_unstable();
    (search.depth, layouts)
}
