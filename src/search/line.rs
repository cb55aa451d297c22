//! The solutions of several steps, joined.

use super::{
    course::{Solved, write_niss},
    outcome::Solution,
    rules::Rules,
    starts::{INVERSE, NORMAL},
};
use crate::orbit::{Definition, Transformation, holding::Frame, position::Position, recipe::moves::Moves};

/// A solution of the first steps of a chain, with what the next step needs.
pub(super) struct Line {
    /// Its `steps` have one solution for each goal that it has reached.
    pub(super) solution: Solution,
    /// The puzzle after the scramble and the first step's rotation.
    start: Position,
    /// The paths on the state and on its inverse, as indices into the chain's alphabet.
    sides: [Vec<usize>; 2],
    /// The puzzle after all its moves.
    pub(super) state: Transformation,
    /// How the last goal that it reached sees the puzzle.
    pub(super) frame: Frame,
}

impl Line {
    /// The line of no steps.
    pub(super) fn new(definition: &Definition, start: Position) -> Self {
        Self {
            solution: Solution::default(),
            sides: Default::default(),
            state: start.state.clone(),
            start,
            frame: Frame::new(definition),
        }
    }

    /// One step longer. `rules` are those of that step, and `alphabet` has the moves of all steps.
    pub(super) fn with(&self, step: Solved, rules: &Rules, alphabet: &Moves, is_last: bool) -> Self {
        let definition = rules.definition();
        let start = match definition.holds().iter().find(|(name, _)| *name == step.solution.rotation) {
            Some((_, rotation)) => self.start.after(rotation),
            None => self.start.clone(),
        };
        let mut sides = self.sides.clone();
        for (path, added) in sides.iter_mut().zip(&step.sides) {
            for &index in added {
                let effect = &rules.alphabet.all()[index].effect;
                alphabet.append(path, alphabet.find(effect).expect("the alphabet has every move"));
            }
        }
        let state = after_both_sides(&start.state, alphabet, &sides);
        let mut line = Self { solution: Solution::default(), start, sides, state, frame: step.frame };

        let written = line.all_on_the_state(definition, alphabet).unwrap_or_else(|| line.sides.clone());
        let moves = if line.sides[INVERSE].is_empty() {
            alphabet.spell(&written[NORMAL])
        } else {
            write_niss(alphabet, &written, false)
        };
        let mut tips = String::new();
        if is_last && rules.recipe.is_whole_puzzle() {
            let effect = alphabet.after(&definition.identity(), &written[NORMAL]);
            tips = definition.tip_turns(&line.start.tips.after(&effect));
        }
        let mut steps = self.solution.steps.clone();
        steps.push(step.solution);
        line.solution = Solution {
            goal: rules.given.name().to_owned(),
            length: written.iter().map(|path| alphabet.length(path)).sum(),
            rotation: steps[0].rotation.clone(),
            moves,
            tips,
            steps,
            ..Solution::default()
        };
        line
    }

    /// Once the puzzle is solved, the moves on the inverse may be undone last instead, named as it is then held.
    fn all_on_the_state(&self, definition: &Definition, alphabet: &Moves) -> Option<[Vec<usize>; 2]> {
        let pattern_of = |state: &Transformation| definition.solved().after(state);
        let end = pattern_of(&self.state);
        let (_, hold) = definition.holds().iter().find(|(_, hold)| pattern_of(hold) == end)?;
        let mut sides = [self.sides[NORMAL].clone(), Vec::new()];
        for &step in self.sides[INVERSE].iter().rev() {
            alphabet.append(&mut sides[NORMAL], alphabet.find(&alphabet.undoing(step).conjugate(hold))?);
        }
        // With alike pieces, a puzzle may look solved by one order of the moves and not by the other.
        let is_solved = pattern_of(&after_both_sides(&self.start.state, alphabet, &sides)) == end;
        is_solved.then_some(sides)
    }
}

/// The puzzle after these paths. The one on the inverse is undone before the scramble.
fn after_both_sides(start: &Transformation, alphabet: &Moves, sides: &[Vec<usize>; 2]) -> Transformation {
    let inverse = alphabet.after(&start.inverse(), &sides[INVERSE]);
    alphabet.after(&inverse.inverse(), &sides[NORMAL])
}
