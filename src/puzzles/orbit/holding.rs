//! How a puzzle is held.
//!
//! A state is the puzzle in space, as the moves leave it, and a solution is made on it as it is. A table knows its goal
//! in one place and in one set of colours, so it sees a state through a [`Frame`], and the moves that it finds are
//! named back at once. Nothing else renames a colour.
//!
//! Some goals count however the puzzle is held. The [`FixedPieces`], which no move displaces, then name the colours, as
//! the centres of a cube do. Where the moves leave too few pieces alone for that, the goal is closed under rotation.

use super::{
    Definition, Transformation,
    definition::Hold,
    pattern::Pattern,
    recipe::{metric::Powers, moves::Moves},
    symmetry::MAX_SYMMETRIES,
    transformation::Arrival,
};

/// A way to look at a puzzle: turned by `hold`, with its colours renamed by `colours`. Both are rotations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) colours: Transformation,
    pub(crate) hold: Transformation,
}

impl Frame {
    /// The puzzle as it is.
    pub(crate) fn new(definition: &Definition) -> Self {
        Self { colours: definition.identity(), hold: definition.identity() }
    }

    /// What `state` looks like in this frame.
    pub(crate) fn seen(&self, state: &Transformation) -> Transformation {
        &(&self.colours * state) * &self.hold
    }

    /// Turned further. The colours turn along, so that a solved puzzle still looks solved.
    #[cfg(feature = "build")]
    pub(crate) fn turned(&self, rotation: &Transformation) -> Self {
        Self { colours: &rotation.inverse() * &self.colours, hold: &self.hold * rotation }
    }

    /// With the colours that the fixed pieces of `state` name; `None` if no colours put those pieces at home.
    pub(crate) fn named_by(&self, fixed: &FixedPieces, state: &Transformation) -> Option<Self> {
        let seen = self.seen(state);
        let puts_home = |(_, renaming): &&Hold| fixed.are_home(|slot| renaming.then_at(&seen, slot));
        let (_, renaming) = fixed.definition.holds().iter().find(puts_home)?;
        Some(Self { colours: renaming * &self.colours, hold: self.hold.clone() })
    }
}

/// The slots whose pieces some moves never displace.
pub(crate) struct FixedPieces {
    definition: Definition,
    slots: Vec<FixedSlot>,
}

#[derive(Clone, Copy)]
struct FixedSlot {
    slot: usize,
    /// Whether the moves leave its piece's orientation alone too.
    is_twist_fixed: bool,
}

impl FixedPieces {
    /// Those that name the colours of `goal` under these moves.
    pub(crate) fn new(definition: &Definition, goal: &Pattern, moves: &[&Transformation]) -> Self {
        let mut moves = moves.to_vec();
        // A goal that is only part of the puzzle may follow any scramble. So a piece counts as fixed only if none of
        // the puzzle's own turns displaces it either.
        if goal != definition.solved() {
            moves.extend(definition.own_turns().map(|(_, turn)| turn));
        }
        let mut slots = Vec::new();
        for slot in 0..goal.0.len() {
            if !moves.iter().any(|step| step.displaces(slot)) {
                slots.push(FixedSlot { slot, is_twist_fixed: !moves.iter().any(|step| step.changes(slot)) });
            }
        }
        Self { definition: definition.clone(), slots }
    }

    /// Whether two states, each given slot by slot, look the same in these slots.
    fn agree(&self, one: impl Fn(usize) -> Arrival, other: impl Fn(usize) -> Arrival) -> bool {
        let solved = self.definition.solved();
        self.slots.iter().all(|&FixedSlot { slot, is_twist_fixed }| {
            let one = solved.shown(one(slot));
            let other = solved.shown(other(slot));
            one.label == other.label && (!is_twist_fixed || one.orientation == other.orientation)
        })
    }

    /// Whether they are where they belong in a state that is given slot by slot.
    pub(crate) fn are_home(&self, state: impl Fn(usize) -> Arrival) -> bool {
        let (_, identity) = &self.definition.holds()[0];
        self.agree(state, |slot| identity.0[slot])
    }

    /// The rotations that leave these pieces where they are, and that the moves may therefore make.
    pub(crate) fn rotations(&self) -> Moves {
        generators(self.definition.holds().iter().filter(|(_, hold)| self.are_home(|slot| hold.0[slot])))
    }

    /// `target`, turned so that it has these pieces where `state` has them, if it can be.
    #[cfg(feature = "build")]
    pub(crate) fn held_like(&self, target: &Transformation, state: &Transformation) -> Option<Transformation> {
        let fits = |(_, hold): &&Hold| self.agree(|slot| target.then_at(hold, slot), |slot| state.0[slot]);
        self.definition.holds().iter().find(fits).map(|(_, hold)| target * hold)
    }

    /// Makes `pattern` tell these pieces apart as the solved puzzle does.
    #[cfg(feature = "build")]
    pub(crate) fn show_in(&self, pattern: &mut Pattern) {
        let solved = self.definition.solved();
        let given = pattern.clone();
        let first_unused = given.0.iter().map(|piece| piece.label).max().unwrap_or_default().saturating_add(1);
        for orbit in self.definition.orbits() {
            let count_alike = |pattern: &Pattern, slot: usize| {
                orbit.slots().filter(|&other| pattern.0[other].label == pattern.0[slot].label).count()
            };
            for &FixedSlot { slot, is_twist_fixed } in &self.slots {
                if !orbit.slots().contains(&slot) {
                    continue;
                }
                // A piece that the pattern hides among others gets a label that none of them has.
                let is_hidden = count_alike(&given, slot) > count_alike(solved, slot);
                let label =
                    if is_hidden { first_unused.saturating_add(solved.0[slot].label) } else { given.0[slot].label };
                pattern.0[slot] = if is_twist_fixed { solved.0[slot] } else { given.0[slot] };
                pattern.0[slot].label = label;
            }
        }
    }

    /// Whether this rotation takes these slots to each other.
    #[cfg(feature = "build")]
    pub(crate) fn are_kept_by(&self, rotation: &Transformation) -> bool {
        let is_fixed = |slot: usize| self.slots.iter().any(|fixed| fixed.slot == slot);
        self.slots.iter().all(|fixed| is_fixed(rotation.0[fixed.slot].source.into()))
    }
}

/// The rotations under which a goal must be closed, so that it counts however the puzzle is held after these moves.
pub(crate) fn goal_rotations(
    definition: &Definition,
    goal: &Pattern,
    goal_moves: &Moves,
    moves: &[&Transformation],
) -> Moves {
    if !definition.counts_in_any_hold(goal) {
        return Moves::default();
    }
    let moves: Vec<_> = moves.iter().copied().chain(goal_moves.generators()).collect();
    let rotations = FixedPieces::new(definition, goal, &moves).rotations();
    // The fixed pieces may leave a choice of colours. Only the solved puzzle is the same goal whichever is chosen.
    let is_solved_puzzle = goal == definition.solved() && goal_moves.is_empty();
    if rotations.is_empty() || is_solved_puzzle { rotations } else { all_rotations(definition) }
}

pub(crate) fn all_rotations(definition: &Definition) -> Moves {
    generators(definition.holds().iter())
}

/// A few of these rotations that make all of them.
fn generators<'a>(rotations: impl Iterator<Item = &'a Hold>) -> Moves {
    let mut generators = Moves::default();
    let mut made: Vec<Hold> = Vec::new();
    for (name, rotation) in rotations.filter(|(_, rotation)| !rotation.is_identity()) {
        if made.iter().all(|(_, known)| known != rotation) {
            let name = if name.contains(' ') { format!("({name})") } else { name.clone() };
            // The only errors are for too many powers, and a rotation has few.
            let _ = generators.push_powers(&name, rotation, Powers::CostOne);
            made = generators.group(rotation.repeated(0), MAX_SYMMETRIES).unwrap_or_default();
        }
    }
    generators
}
