//! The trait that every table is written on.

use std::ops::ControlFlow;

use super::{
    encoding::{Encoding, Location},
    group::GroupAction,
};
use crate::Result;

/// Some states that can be numbered, the moves between them, and a goal. A [`Table`](crate::Table) holds each state's
/// distance from that goal.
///
/// Moves may be possible only in some states, may lead one way, and may cost nothing or more than 1.
/// `examples/hanoi.rs` is a whole program.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{Distance, Space, catalog::Catalog};
///
/// /// From any number below 1000 down to 1, by halving or by subtracting 1.
/// struct Countdown;
///
/// impl Space for Countdown {
///     type State = u64;
///     type Move = &'static str;
///
///     fn identity(&self) -> String { "countdown, version 1".into() }
///     fn len(&self) -> u64 { 1000 }
///     fn rank(&self, &number: &u64) -> Option<u64> { (number < 1000).then_some(number) }
///     fn unrank(&self, rank: u64) -> Option<u64> { Some(rank) }
///     fn is_goal(&self, &number: &u64) -> bool { number == 1 }
///
///     fn successors(&self, &number: &u64, mut visit: impl FnMut(&'static str, u64)) {
///         if number % 2 == 0 { visit("halve", number / 2) }
///         if number > 0 { visit("subtract", number - 1) }
///     }
///
///     fn predecessors(&self, &number: &u64, mut visit: impl FnMut(&'static str, u64)) {
///         visit("halve", number * 2);
///         visit("subtract", number + 1);
///     }
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// let table = Catalog::new(folder.path()).get_or_build_space("countdown", Countdown)?;
/// assert_eq!(table.solutions(&9, 1)?, [["subtract", "halve", "halve", "halve"]]);
/// assert_eq!(table.lookup(&0)?, Distance::Unsolvable);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[expect(clippy::len_without_is_empty, reason = "an empty space is of no use")]
#[expect(private_interfaces, reason = "the hidden methods are the built-in families' fast paths")]
pub trait Space: Send + Sync + 'static {
    /// One position of the puzzle.
    type State: Clone + Send + Sync;
    /// What leads from one state to another.
    type Move: Clone + PartialEq + Send + Sync;

    /// Text that tells this space from every other. A table's file keeps it, and opens only for a space that has the same.
    /// So it must change whenever the ranks, the moves or the goal do.
    fn identity(&self) -> String;

    /// How many ranks there are.
    fn len(&self) -> u64;

    /// The state's number, below [`len`](Self::len). A state that has none is outside the space, and unsolvable.
    fn rank(&self, state: &Self::State) -> Option<u64>;

    /// The state that has this rank. Some ranks may belong to no state.
    fn unrank(&self, rank: u64) -> Option<Self::State>;

    /// Whether the state needs no more moves.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each move that is possible in `state`, and the state after it, always in the same order.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// Calls `visit` with each move that leads to `state`, and the state before it. A table is built by these, outwards from the goal.
    ///
    /// Only the move's cost matters. So where every move can be undone at the same cost, call [`successors`](Self::successors).
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// What a move adds to the length of a solution. A free move costs 0.
    fn cost(&self, _step: &Self::Move) -> u8 {
        1
    }

    /// Every goal. By default all ranks are tried.
    fn goals(&self) -> impl Iterator<Item = Self::State> {
        (0..self.len()).filter_map(|rank| self.unrank(rank)).filter(|state| self.is_goal(state))
    }

    /// The [`successors`](Self::successors) that a solution may go on with after `path`, until `visit` has had enough.
    ///
    /// By default those are all of them. Leave out a move that no shortest solution makes there, or that only puts the same
    /// moves in another order.
    fn continuations<B>(
        &self,
        state: &Self::State,
        _path: &[Self::Move],
        mut visit: impl FnMut(Self::Move, Self::State) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        self.successors(state, |step, next| {
            if flow.is_continue() {
                flow = visit(step, next);
            }
        });
        flow
    }

    /// Refuses a value of the type that is no state of this space, and that the other methods cannot take.
    fn check(&self, _state: &Self::State) -> Result<()> {
        Ok(())
    }

    /// How a message names the state.
    fn describe(&self, state: &Self::State) -> String {
        self.rank(state).map_or_else(|| "a state without a rank".into(), |rank| format!("the state of rank {rank}"))
    }

    /// Where the state's entry lies.
    #[doc(hidden)]
    #[inline]
    fn locate(&self, state: &Self::State, encoding: Encoding) -> Location {
        encoding.locate_any(self.rank(state).filter(|&rank| rank < self.len()))
    }

    /// The same for each state.
    #[doc(hidden)]
    #[inline]
    fn locate_many(&self, states: &[Self::State], encoding: Encoding, locations: &mut [Location]) {
        for (state, location) in states.iter().zip(locations) {
            *location = self.locate(state, encoding);
        }
    }

    /// Of two states that a symmetry of the moves and the goal exchanges, one gives the other here. A check then need not
    /// look at the neighbours of both.
    #[doc(hidden)]
    #[inline]
    fn twin(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// Whether its states are so alike that a fault in the code that built a table would show anywhere.
    #[doc(hidden)]
    fn is_proved_by_a_sample(&self) -> bool {
        self.group().is_some()
    }

    /// What else is known if the moves make a group.
    #[doc(hidden)]
    fn group(&self) -> Option<&dyn GroupAction<Self::State, Self::Move>> {
        None
    }
}
