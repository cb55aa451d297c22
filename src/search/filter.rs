//! Which of the paths that reach the goal are left out of the list, as they only vary another solution.

use crate::orbit::{Transformation, recipe::moves::Moves};

/// Tests the paths on one side of a state: the state itself, or its inverse.
pub(super) struct PathFilter<'a> {
    pub(super) moves: &'a Moves,
    /// Whether a state on that side is at the goal.
    pub(super) is_goal: &'a dyn Fn(&Transformation) -> bool,
}

impl PathFilter<'_> {
    /// Whether the goal is reached before the last move, in any order of the moves that commute. `end` is where the
    /// path leads, and `spare` how much longer it is than the shortest: no more than that can come after a goal.
    pub(super) fn ends_early(&self, end: &Transformation, path: &[usize], spare: u8) -> bool {
        spare > 0 && self.undoes_to_goal(end, path, Vec::new(), spare)
    }

    /// Each move, from the last, is undone or kept, and one that is kept holds back all that it does not commute with.
    fn undoes_to_goal(&self, state: &Transformation, path: &[usize], mut kept: Vec<usize>, spare: u8) -> bool {
        let moves = self.moves;
        for (index, &step) in path.iter().enumerate().rev() {
            let cost = moves.all()[step].cost;
            if cost <= spare && kept.iter().all(|&later| moves.commute(later, step)) {
                let earlier = state * moves.undoing(step);
                if (self.is_goal)(&earlier) {
                    return true;
                }
                if cost < spare && self.undoes_to_goal(&earlier, &path[..index], kept.clone(), spare - cost) {
                    return true;
                }
            }
            kept.push(step);
        }
        false
    }

    /// Whether a move that could come first is one of these free ones, of which the first is no move at all.
    pub(super) fn begins_freely(&self, befores: &[Transformation], path: &[usize]) -> bool {
        befores.len() > 1
            && path.iter().enumerate().any(|(index, &step)| {
                self.commutes_with_all(step, &path[..index]) && befores.contains(&self.moves.all()[step].effect)
            })
    }

    /// Whether a move that could come last may be replaced by an earlier power of itself, at the same cost.
    /// `end` is where the path leads.
    pub(super) fn has_earlier_ending(&self, end: &Transformation, path: &[usize]) -> bool {
        let moves = self.moves;
        for (index, &step) in path.iter().enumerate() {
            if !self.commutes_with_all(step, &path[index..]) {
                continue;
            }
            for power in moves.family(step).start..step {
                let costs_the_same = moves.all()[power].cost == moves.all()[step].cost;
                if costs_the_same && (self.is_goal)(&moves.after(&(end * moves.undoing(step)), &[power])) {
                    return true;
                }
            }
        }
        false
    }

    fn commutes_with_all(&self, step: usize, others: &[usize]) -> bool {
        others.iter().all(|&other| self.moves.commute(other, step))
    }
}
