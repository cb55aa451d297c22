//! What the solver is asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::{
    Stop,
    tiles::board::{BLANK_LAST, Board, Metric},
};

/// How to solve a board. By default, with the fewest single moves, and the blank last.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// `blank-last`, `blank-first` or a board.
    pub goal: Option<String>,
    /// What counts as one move.
    pub metric: Metric,
    /// Gives a good solution in a fraction of a second, which may not be the shortest.
    pub fast: bool,
    /// Gives the best solution so far after this many seconds of search. Building tables does not count.
    #[serde(alias = "timeLimit")]
    pub time_limit: Option<f64>,
}

impl Request {
    pub(crate) fn goal_of(&self, board: &Board) -> crate::Result<Board> {
        board.goal(self.goal.as_deref().unwrap_or(BLANK_LAST))
    }
}

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The board that was given.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// `blank-last`, `blank-first`, or the numbers of another goal.
    pub goal: String,
    /// What `length` counts.
    pub metric: Metric,
    /// That of the solution; `None` if the board is unsolvable.
    pub length: Option<usize>,
    /// The tiles in the order in which they move, each by one cell. A move of several tiles lists them all.
    pub moves: Option<Vec<u8>>,
    /// Whether the solution is proved to be a shortest one.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: Option<usize>,
    /// Why there is no solution.
    pub reason: Option<String>,
    /// How many boards the search looked at.
    pub nodes: u64,
    /// What cut the search short, if anything did.
    #[serde(serialize_with = "as_text_or_null")]
    pub stopped: Option<Stop>,
}

fn as_text<S: serde::Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(board)
}

fn as_text_or_null<S: serde::Serializer>(stop: &Option<Stop>, serializer: S) -> Result<S::Ok, S::Error> {
    stop.map(|stop| stop.to_string()).serialize(serializer)
}

impl Outcome {
    /// That of a board which needs no search, since it is solved or unsolvable.
    pub(crate) fn without_search(board: &Board, goal: &Board, metric: Metric) -> Option<Self> {
        if board == goal {
            return Some(Self::of_moves(board, goal, metric, Vec::new(), 0));
        }
        let reason = board.obstacle(goal)?;
        let solved = Self::of_moves(board, goal, metric, Vec::new(), 0);
        Some(Self { length: None, moves: None, optimal: false, lower_bound: None, reason: Some(reason), ..solved })
    }

    /// With a shortest solution.
    pub(super) fn of_moves(board: &Board, goal: &Board, metric: Metric, moves: Vec<u8>, length: usize) -> Self {
        Self {
            board: *board,
            goal: goal.goal_name(),
            metric,
            length: Some(length),
            moves: Some(moves),
            optimal: true,
            lower_bound: Some(length),
            reason: None,
            nodes: 0,
            stopped: None,
        }
    }
}
