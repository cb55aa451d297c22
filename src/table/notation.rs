//! A family's states and moves as text.

use super::{answer::Answer, state::Erased};
use crate::{Result, space::states::Space, text::invalid};

/// What a [`Space`] needs for the front ends to use its table.
pub(crate) trait Notation: Space {
    /// What a text says of a puzzle. That may be more than the table looks at.
    type Position: Erased;

    fn state<'a>(&self, position: &'a Self::Position) -> &'a Self::State;

    /// That of a state from the table. It `is_whole` if moves made it, so that it is known which of some alike pieces is which.
    fn position(&self, state: Self::State, is_whole: bool) -> Self::Position;

    /// Fails unless `form` names a way to write a state.
    fn check_form(&self, form: &str) -> Result<()>;

    /// Reads a state in the form of that name, or in whichever form the text has.
    fn parse(&self, text: &str, form: Option<&str>) -> Result<Self::Position>;

    /// One line that [`parse`](Self::parse) reads back.
    fn write(&self, state: &Self::State) -> String;

    /// The name of every move, whether or not it is possible.
    fn move_names(&self) -> &[String];

    /// The move's place among the [names](Self::move_names).
    fn move_number(&self, step: &Self::Move) -> usize;

    /// The state in each way to hold the puzzle, after the rotations that make that way. As it is comes first.
    fn in_every_hold(&self, _position: &Self::Position) -> Result<Vec<(String, Self::State)>> {
        Err(invalid("this puzzle is held in one way only; ask for no other"))
    }

    /// Adds to an answer what the position needs and the table does not count.
    fn complete(&self, _position: &Self::Position, _answer: &mut Answer) -> Result<()> {
        Ok(())
    }
}
