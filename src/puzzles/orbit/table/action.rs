//! What the spaces of permutation puzzles share, whatever type their states have.

use std::ops::ControlFlow;

use super::{indexed::Indexed, paths::PathCounts};
use crate::{
    orbit::recipe::{goals::Goals, moves::Barred},
    random::Random,
    space::{
        group::{Fingerprint, GroupAction, Hold, Paths},
        states::Space,
    },
};

/// A *step* is a place among the recipe's moves.
pub(crate) trait Permuted: Space {
    fn indexed(&self) -> &Indexed;
    fn goal_list(&self) -> &Goals<Self::State>;
    fn fingerprint(&self, state: &Self::State) -> Fingerprint;
    fn moved(&self, state: &Self::State, step: usize) -> Self::State;
    /// The state that this move takes to `state`.
    fn unmoved(&self, state: &Self::State, step: usize) -> Self::State;
    fn move_at(&self, step: usize) -> Self::Move;
    fn step_of(&self, made: &Self::Move) -> usize;
    /// As [`GroupAction::decode`].
    fn decode(&self, rank: u64, symmetry: usize, random: Option<&mut Random>) -> Option<Self::State>;

    /// Whether [`decode`](Self::decode) fills in what the pattern ignores, and the moves reach whatever that makes.
    fn decodes_at_random(&self) -> bool {
        false
    }

    /// A state that looks the same, in which what the pattern ignores is as random as [`decode`](Self::decode) makes it.
    fn disguised(&self, state: Self::State, _: &mut Random) -> Self::State {
        state
    }

    /// As [`GroupAction::holds`].
    fn holds(&self, _colours: u8) -> Option<Vec<Hold<Self::State>>> {
        None
    }

    /// The state after each move.
    #[inline]
    fn each_move(&self, state: &Self::State, mut visit: impl FnMut(Self::Move, Self::State)) {
        for step in 0..self.indexed().moves().all().len() {
            visit(self.move_at(step), self.moved(state, step));
        }
    }

    /// The state before each move.
    fn each_move_back(&self, state: &Self::State, mut visit: impl FnMut(Self::Move, Self::State)) {
        for step in 0..self.indexed().moves().all().len() {
            visit(self.move_at(step), self.unmoved(state, step));
        }
    }

    /// The state after each move that neither merges with one of `path` nor could come before it.
    #[inline]
    fn each_new_move<B>(
        &self,
        state: &Self::State,
        path: &[Self::Move],
        mut visit: impl FnMut(Self::Move, Self::State) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let moves = self.indexed().moves();
        let barred = path.iter().fold(Barred::NONE, |barred, made| moves.barred_after(barred, self.step_of(made)));
        moves.allowed(barred).try_for_each(|(step, _)| visit(self.move_at(step), self.moved(state, step)))
    }
}

impl<P: Permuted> GroupAction<P::State, P::Move> for P {
    fn fingerprint(&self, state: &P::State) -> Fingerprint {
        Permuted::fingerprint(self, state)
    }

    fn symmetries(&self) -> usize {
        self.indexed().layout.symmetries.len()
    }

    fn run_length(&self) -> u64 {
        self.indexed().coder().run_entries()
    }

    fn runs(&self) -> u64 {
        self.indexed().coder().runs()
    }

    fn representative(&self, run: u64) -> Option<(u64, usize)> {
        self.indexed().coder().class_of(run)
    }

    fn decode(&self, rank: u64, symmetry: usize, random: Option<&mut Random>) -> Option<P::State> {
        Permuted::decode(self, rank, symmetry, random)
    }

    fn is_reversible(&self) -> bool {
        self.indexed().moves().is_reversible()
    }

    fn reaches_every_state(&self) -> bool {
        self.decodes_at_random()
    }

    fn paths(&self, length: u16) -> Option<Paths<'_, P::State, P::Move>> {
        let moves = self.indexed().moves();
        let goals = &self.goal_list().states;
        let paths = PathCounts::new(moves, length.try_into().ok()?)?;
        let count = paths.total().checked_mul(goals.len() as u64)?;
        let draw = move |random: &mut Random| {
            let path = paths.numbered(random.below(paths.total()));
            let goal = goals[random.below(goals.len() as u64) as usize].clone();
            let start = path.iter().rev().fold(goal, |state, &step| self.unmoved(&state, step));
            (start, path.into_iter().map(|step| self.move_at(step)).collect())
        };
        Some(Paths { count, draw: Box::new(draw) })
    }

    fn disguised(&self, state: P::State, random: &mut Random) -> P::State {
        Permuted::disguised(self, state, random)
    }

    fn retrace(&self, state: &P::State, solution: &[P::Move]) -> (P::State, String) {
        let terms = self.indexed().recipe.terms();
        let goals = self.goal_list();
        let solution: Vec<usize> = solution.iter().map(|made| self.step_of(made)).collect();
        let end = solution.iter().fold(state.clone(), |state, &step| self.moved(&state, step));
        let goal = goals.find(Permuted::fingerprint(self, &end)).expect("a solution ends at a goal");
        let start = solution.iter().rev().fold(goals.states[goal].clone(), |state, &step| self.unmoved(&state, step));

        let goal_steps = terms.goal_steps();
        let to_goal = goals.path_to(goal).into_iter().map(|step| goal_steps[step].name.clone());
        let from_goal = solution.iter().rev().map(|&step| terms.moves.undoing_name(step));
        (start, to_goal.chain(from_goal).collect::<Vec<_>>().join(" "))
    }

    fn retraces_samples(&self) -> bool {
        // A cube is written whole, so it should be the one that its scramble makes.
        self.indexed().recipe.terms().dialect.is_some() && !self.decodes_at_random()
    }

    fn holds(&self, colours: u8) -> Option<Vec<Hold<P::State>>> {
        Permuted::holds(self, colours)
    }
}
