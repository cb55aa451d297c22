//! Where the paths of one search begin: after free moves, on the inverse, or after moves on the other side.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use rustc_hash::FxHashSet;

use super::descent::{Branch, Child, Descent, Tree};
use super::{
    aim::Aim,
    filter::PathFilter,
    iteration::{Iteration, Sink},
    request::Options,
};
use crate::{
    Result,
    orbit::{Transformation, recipe::moves::Moves},
};

/// The two sides of a state, as indices into a pair.
pub(super) const NORMAL: usize = 0;
pub(super) const INVERSE: usize = 1;

/// How many of the paths on the other side, after which a solution switches, are searched from at once.
const SWITCHES_AT_ONCE: usize = 4096;
/// Making one of them takes about as long as looking at so many states.
const NODES_A_SWITCH: u64 = 8;

/// A solution, as the goal sees it.
pub(super) struct Found {
    /// The index of the free moves before it.
    pub(super) before: usize,
    /// The moves on the state, and on its inverse.
    pub(super) sides: [Vec<usize>; 2],
    /// The side on which it ends.
    pub(super) side: usize,
    /// The state that it leaves.
    pub(super) end: Transformation,
}

/// A state from which one side is searched, and how it came about.
#[derive(Clone)]
struct Start {
    state: Transformation,
    /// The index of the free moves that were made first.
    before: usize,
    /// The moves that were made on the other side first.
    switched: Vec<usize>,
}

/// Some starts on one side, each with its root: the state that the tables see. A start that has several is repeated.
#[derive(Default)]
struct Batch {
    starts: Vec<Start>,
    roots: Vec<Transformation>,
}

/// All the starts of one course.
pub(super) struct Starts {
    /// For each side: the state, its aim, and the starts with no switch.
    states: [Transformation; 2],
    aims: [Arc<Aim>; 2],
    plain: [Batch; 2],
    /// All that the free moves before a solution can do, nothing first.
    befores: Vec<Transformation>,
    /// A path on the inverse reaches the goal if, with one of these made first, it reaches that side's aim.
    inverse_offsets: Vec<Transformation>,
    may_switch: bool,
    one_ending: bool,
}

impl Starts {
    pub(super) fn new(
        aims: [Arc<Aim>; 2],
        state: Transformation,
        befores: Vec<Transformation>,
        options: &Options,
    ) -> Self {
        let normal = &aims[NORMAL];
        let definition = normal.recipe.definition();
        let inverse_offsets = if !options.has_inverse() {
            Vec::new()
        } else if normal.setting.is_own_inverse(definition) {
            vec![definition.identity()]
        } else {
            normal.recipe.goals().states.clone()
        };
        let mut starts = Self {
            states: [state.clone(), state.inverse()],
            aims,
            plain: Default::default(),
            befores,
            inverse_offsets,
            may_switch: options.niss,
            one_ending: options.one_ending,
        };
        let mut plain = <[Batch; 2]>::default();
        let mut seen = FxHashSet::default();
        for (before, free) in starts.befores.iter().enumerate() {
            let state = &state * free;
            if seen.insert(starts.aims[NORMAL].recipe.fingerprint(&state)) {
                starts.add(&mut plain[NORMAL], NORMAL, Start { state, before, switched: Vec::new() });
            }
        }
        // No moves at all are one solution, and not one on each side.
        if options.has_inverse() && starts.aims[NORMAL].finish(&state).is_none() {
            starts.add(&mut plain[INVERSE], INVERSE, Start { state: state.inverse(), before: 0, switched: Vec::new() });
        }
        starts.plain = plain;
        starts
    }

    fn add(&self, batch: &mut Batch, side: usize, start: Start) {
        if side == NORMAL {
            batch.roots.push(start.state.clone());
        } else {
            batch.roots.extend(self.inverse_offsets.iter().map(|offset| offset * &start.state));
        }
        batch.starts.resize(batch.roots.len(), start);
    }

    pub(super) fn state(&self) -> &Transformation {
        &self.states[NORMAL]
    }

    pub(super) fn aim(&self, side: usize) -> &Aim {
        &self.aims[side]
    }

    /// Whether no free move leads anywhere else.
    pub(super) fn is_single(&self) -> bool {
        self.plain[NORMAL].starts.iter().all(|start| start.before == 0)
    }

    /// Keeps the starts from which, with no switch, their side may reach its aim, and says whether there are any.
    pub(super) fn retain(&mut self, mut may_reach: impl FnMut(usize, &Transformation) -> bool) -> bool {
        for (side, batch) in self.plain.iter_mut().enumerate() {
            let Batch { starts, roots } = std::mem::take(batch);
            (batch.starts, batch.roots) =
                starts.into_iter().zip(roots).filter(|(_, root)| may_reach(side, root)).unzip();
        }
        self.plain.iter().any(|batch| !batch.starts.is_empty())
    }

    /// Gives the sink the solutions of the length of these iterations, one for each side, and says whether those were
    /// all. They are `spare` longer than the shortest.
    pub(super) fn search(&self, iterations: [&Iteration; 2], spare: u8, sink: &mut Sink<Found>) -> Result<bool> {
        let length = iterations[NORMAL].length;
        for side in [NORMAL, INVERSE] {
            if !self.search_batch(iterations[side], side, &self.plain[side], length, spare, sink)? {
                return Ok(false);
            }
        }
        if !self.may_switch {
            return Ok(true);
        }
        // The two sides may be made in either order, so the shorter is listed and the longer searched for.
        for listed_cost in 1..=length / 2 {
            for side in [NORMAL, INVERSE] {
                // Two sides of equal cost have been found with the normal one last.
                let is_repeat = side == INVERSE && 2 * listed_cost == length;
                if !is_repeat && !self.search_after_switch(iterations[side], side, listed_cost, spare, sink)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// As [`Self::search`], for the solutions that end on `side` after a path of `listed_cost` on the other.
    fn search_after_switch(
        &self,
        iteration: &Iteration,
        side: usize,
        listed_cost: u8,
        spare: u8,
        sink: &mut Sink<Found>,
    ) -> Result<bool> {
        let cost = iteration.length - listed_cost;
        let other_moves = self.aims[other(side)].moves();
        let mut batch = Batch::default();
        let mut goes_on = true;
        let arrive = |switched: &[usize]| {
            let state = other_moves.after(&self.states[other(side)], switched).inverse();
            self.add(&mut batch, side, Start { state, before: 0, switched: switched.to_vec() });
            iteration.nodes.fetch_add(NODES_A_SWITCH, Relaxed);
            if batch.roots.len() >= SWITCHES_AT_ONCE {
                goes_on = self.search_batch(iteration, side, &std::mem::take(&mut batch), cost, spare, sink)?;
            }
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        let mut every_path = EveryPath { moves: other_moves, arrive };
        let _ = Descent::new(other_moves).run(&mut every_path, &Branch::root(listed_cost, listed_cost))?;
        Ok(goes_on && self.search_batch(iteration, side, &batch, cost, spare, sink)?)
    }

    /// As [`Self::search`], for the paths of this cost from one batch.
    fn search_batch(
        &self,
        iteration: &Iteration,
        side: usize,
        batch: &Batch,
        cost: u8,
        spare: u8,
        sink: &mut Sink<Found>,
    ) -> Result<bool> {
        if batch.roots.is_empty() {
            return Ok(true);
        }
        iteration.search(&batch.roots, cost, |root, path| self.accepted(side, &batch.starts[root], path, spare), sink)
    }

    /// The solution that a path to the goal makes, unless it is to be left out.
    fn accepted(&self, side: usize, start: &Start, path: &[usize], spare: u8) -> Option<Found> {
        let is_normal_goal = |state: &Transformation| self.aims[NORMAL].finish(state).is_some();
        let is_inverse_goal = |state: &Transformation| is_normal_goal(&state.inverse());
        let filters = [
            PathFilter { moves: self.aims[NORMAL].moves(), is_goal: &is_normal_goal },
            PathFilter { moves: self.aims[INVERSE].moves(), is_goal: &is_inverse_goal },
        ];
        let has_redundant_end = |filter: &PathFilter, path: &[usize], end: &Transformation| {
            filter.ends_early(end, path, spare) || self.one_ending && filter.has_earlier_ending(end, path)
        };
        let end = filters[side].moves.after(&start.state, path);
        if filters[side].begins_freely(&self.befores, path) || has_redundant_end(&filters[side], path, &end) {
            return None;
        }
        if !start.switched.is_empty() && has_redundant_end(&filters[other(side)], &start.switched, &end.inverse()) {
            return None;
        }
        let mut sides = <[Vec<usize>; 2]>::default();
        sides[side] = path.to_vec();
        sides[other(side)].clone_from(&start.switched);
        let end = if side == NORMAL { end } else { end.inverse() };
        Some(Found { before: start.before, sides, side, end })
    }
}

fn other(side: usize) -> usize {
    1 - side
}

/// A tree with no pruning, in which `arrive` hears of every path of some cost. Its state is the cost that is left.
struct EveryPath<'a, F> {
    moves: &'a Moves,
    arrive: F,
}

impl<F: FnMut(&[usize]) -> Result<ControlFlow<()>>> Tree for EveryPath<'_, F> {
    type State = u8;
    const BATCH: usize = 1;

    fn sift(&mut self, _: &[u8], _: &mut Vec<Child>) -> Result<()> {
        Ok(())
    }

    fn make(&self, left: &u8, step: usize, child: &mut u8) {
        *child = left - self.moves.all()[step].cost;
    }

    fn is_goal(&self, left: &u8) -> bool {
        *left == 0
    }

    fn arrive(&mut self, path: &[usize]) -> Result<ControlFlow<()>> {
        (self.arrive)(path)
    }
}
