//! A puzzle as it lies in space.

use super::Transformation;

/// The twists that a tip can have.
const TIP_TWISTS: i32 = 3;

/// What a text says of a puzzle. Its slices and rotations have carried the pieces along, and no colour is renamed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) state: Transformation,
    /// Whether it is known which of some alike pieces is which.
    pub(crate) is_whole: bool,
    pub(crate) tips: Tips,
}

/// How far a Pyraminx's tips are turned. No table counts them, since each takes one move whatever else is done.
///
/// A tip travels with the piece that bears it, so each is listed by that piece's slot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tips(Vec<(usize, i32)>);

impl Position {
    pub(crate) fn whole(state: Transformation) -> Self {
        Self { state, is_whole: true, tips: Tips::default() }
    }

    /// After these moves.
    pub(crate) fn after(&self, moves: &Transformation) -> Self {
        Self { state: &self.state * moves, is_whole: self.is_whole, tips: self.tips.after(moves) }
    }
}

impl Tips {
    /// Turns the tip in this slot by some thirds.
    pub(crate) fn turn(&mut self, slot: usize, thirds: i32) {
        let twist = (self.twist(slot) + thirds).rem_euclid(TIP_TWISTS);
        self.0.retain(|&(known, _)| known != slot);
        if twist != 0 {
            let place = self.0.partition_point(|&(known, _)| known < slot);
            self.0.insert(place, (slot, twist));
        }
    }

    /// How many are turned.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// That of the tip in this slot: 0, 1 or 2.
    pub(crate) fn twist(&self, slot: usize) -> i32 {
        self.0.iter().find(|&&(known, _)| known == slot).map_or(0, |&(_, twist)| twist)
    }

    /// How far these are turned from those of `target`, on a puzzle that is held in the same way.
    #[cfg(feature = "build")]
    pub(crate) fn relative_to(mut self, target: &Self) -> Self {
        target.0.iter().for_each(|&(slot, twist)| self.turn(slot, -twist));
        self
    }

    /// With those turns made too.
    #[cfg(feature = "build")]
    pub(crate) fn and(mut self, turns: &Self) -> Self {
        turns.0.iter().for_each(|&(slot, twist)| self.turn(slot, twist));
        self
    }

    pub(crate) fn after(&self, moves: &Transformation) -> Self {
        let mut moved = Self::default();
        for &(slot, twist) in &self.0 {
            let new_slot = moves.0.iter().position(|arrival| usize::from(arrival.source) == slot);
            moved.turn(new_slot.unwrap_or(slot), twist);
        }
        moved
    }
}
