//! A sequence of moves.

use super::{Board, CommonCode, Lettered, Move};
use crate::Result;

/// A layout and the moves that lead from it to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(in crate::klotski) start: Lettered,
    pub(in crate::klotski) moves: Vec<Move>,
}

impl Solution {
    /// These moves from `start`, if each can be made. It does not ask where they end.
    #[doc(hidden)]
    pub fn new(start: Lettered, moves: Vec<Move>) -> Result<Self> {
        moves.iter().try_fold(start, |board, &slide| board.apply(slide))?;
        Ok(Self { start, moves })
    }

    /// How many moves it takes.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the layout was at the goal already.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every layout from the start to the goal, one more than there are moves.
    pub fn path(&self) -> Vec<CommonCode> {
        self.positions(self.start.board(), Board::after).map(Board::code).collect()
    }

    /// The same positions, with letters that stay on their blocks.
    pub fn boards(&self) -> impl Iterator<Item = Lettered> {
        self.positions(self.start, Lettered::after)
    }

    /// The same moves, with the blocks labelled as on `start`, if that has the solution's first layout.
    #[must_use]
    pub fn with_labels_of(self, start: Lettered) -> Self {
        let is_same = start.board() == self.start.board();
        Self { start: if is_same { start.with_goal_places(self.start.goal_places()) } else { self.start }, ..self }
    }

    fn positions<T: Copy>(&self, start: T, after: impl Fn(T, Move) -> T) -> impl Iterator<Item = T> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(start), move |&position| Some(after(position, *moves.next()?)))
    }
}
