//! Moves that someone has written down, made as far as they can be.

use crate::{Error, Result};

pub(crate) struct Attempt<State> {
    /// After the last legal move.
    pub(crate) state: State,
    /// How many of the written moves were made.
    pub(crate) made: usize,
    /// What those cost.
    pub(crate) length: usize,
    /// Why the next cannot be made, if there is one.
    pub(crate) fault: Option<Error>,
}

impl<State> Attempt<State> {
    /// Calls `make` until it gives `None` or fails. It gives the state after the next move, and what that move costs.
    pub(crate) fn new(start: State, mut make: impl FnMut(&State) -> Option<Result<(State, usize)>>) -> Self {
        let mut attempt = Self { state: start, made: 0, length: 0, fault: None };
        while let Some(outcome) = make(&attempt.state) {
            match outcome {
                Ok((state, cost)) => {
                    attempt = Self { state, made: attempt.made + 1, length: attempt.length + cost, fault: None }
                }
                Err(fault) => return Self { fault: Some(fault), ..attempt },
            }
        }
        attempt
    }

    /// The state after all the moves.
    pub(crate) fn end(self) -> Result<State> {
        self.fault.map_or(Ok(self.state), Err)
    }
}
