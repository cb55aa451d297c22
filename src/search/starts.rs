//! Where the ways of one search begin: after free moves, on the inverse, or after moves on the other side.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use rustc_hash::FxHashSet;

use super::{
    aim::Aim,
    judge::Judge,
    level::{Level, Sink},
    options::Options,
};
use crate::{
    Result,
    orbit::{
        Transformation,
        descent::{Branch, Child, Descent, Tree},
        recipe::moves::Moves,
    },
};

/// The two sides of a state, as places in a pair.
pub(super) const NORMAL: usize = 0;
pub(super) const INVERSE: usize = 1;

/// How many beginnings on the other side are searched from at once.
const SWITCHES_AT_ONCE: usize = 4096;
/// Making one of them takes about as long as looking at so many states.
const NODES_A_SWITCH: u64 = 8;

/// A solution, as the goal sees it.
pub(super) struct Found {
    /// A place among the free moves before it.
    pub(super) before: usize,
    /// The moves on the state, and on its inverse.
    pub(super) sides: [Vec<usize>; 2],
    /// The side on which it ends.
    pub(super) side: usize,
    /// The state that it leaves.
    pub(super) end: Transformation,
}

#[derive(Clone)]
struct Start {
    state: Transformation,
    before: usize,
    /// The moves that were made on the other side first.
    switched: Vec<usize>,
}

/// Some starts on one side, each with the state that is searched from.
#[derive(Default)]
struct Batch {
    starts: Vec<Start>,
    roots: Vec<Transformation>,
}

pub(super) struct Starts {
    /// For each side: the state, its aim, and the starts with no switch.
    states: [Transformation; 2],
    aims: [Arc<Aim>; 2],
    plain: [Batch; 2],
    befores: Vec<Transformation>,
    /// A way on the inverse reaches the goal if, with one of these made first, it reaches that side's aim.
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
        let inverse_offsets = match options.has_inverse() {
            true if normal.setting.is_own_inverse(normal.recipe.definition()) => {
                vec![normal.recipe.definition().identity()]
            }
            true => normal.recipe.goals().states.clone(),
            false => Vec::new(),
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
        let (mut plain, mut seen) = (<[Batch; 2]>::default(), FxHashSet::default());
        for (before, free) in starts.befores.iter().enumerate() {
            let state = &state * free;
            if seen.insert(starts.aims[NORMAL].recipe.fingerprint(&state)) {
                starts.add(&mut plain[NORMAL], NORMAL, Start { state, before, switched: Vec::new() });
            }
        }
        // No moves at all are one solution, and not one on each side.
        if starts.aims[NORMAL].finish(&state).is_none() {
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

    /// Gives the sink the solutions of the length of these levels, one for each side, and says whether those were all.
    /// They are `spare` longer than the shortest.
    pub(super) fn search(&self, levels: [&Level; 2], spare: u8, sink: &mut Sink<Found>) -> Result<bool> {
        let length = levels[NORMAL].length;
        let mut search = |side: usize, batch: &Batch, cost: u8| match batch.roots[..] {
            [] => Ok(true),
            _ => levels[side].search(
                &batch.roots,
                cost,
                |root, way| self.judged(side, &batch.starts[root], way, spare),
                sink,
            ),
        };
        if !search(NORMAL, &self.plain[NORMAL], length)? || !search(INVERSE, &self.plain[INVERSE], length)? {
            return Ok(false);
        }
        // The two sides may be made in either order, so the shorter is listed and the longer searched for.
        let splits = (1..=length / 2).flat_map(|cost| [(NORMAL, cost), (INVERSE, cost)]);
        for (side, cost) in splits.filter(|&(side, cost)| self.may_switch && (side == NORMAL || 2 * cost < length)) {
            let (other_moves, mut batch, mut is_whole) = (self.aims[1 - side].moves(), Batch::default(), true);
            let mut every = EveryWay(other_moves, |switched: &[usize]| {
                let state = other_moves.after(&self.states[1 - side], switched).inverse();
                self.add(&mut batch, side, Start { state, before: 0, switched: switched.to_vec() });
                levels[side].nodes.fetch_add(NODES_A_SWITCH, Relaxed);
                if batch.roots.len() >= SWITCHES_AT_ONCE {
                    is_whole = search(side, &std::mem::take(&mut batch), length - cost)?;
                }
                Ok(if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            });
            let _ = Descent::new(other_moves).run(&mut every, &Branch::root(cost, cost))?;
            if !is_whole || !search(side, &batch, length - cost)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn judged(&self, side: usize, start: &Start, way: &[usize], spare: u8) -> Option<Found> {
        let is_normal_goal = |state: &Transformation| self.aims[NORMAL].finish(state).is_some();
        let is_inverse_goal = |state: &Transformation| is_normal_goal(&state.inverse());
        let judges = [
            Judge { moves: self.aims[NORMAL].moves(), is_goal: &is_normal_goal },
            Judge { moves: self.aims[INVERSE].moves(), is_goal: &is_inverse_goal },
        ];
        let is_spoilt = |judge: &Judge, way: &[usize], end: &Transformation| {
            judge.ends_early(end, way, spare) || self.one_ending && judge.has_earlier_ending(end, way)
        };
        let end = judges[side].moves.after(&start.state, way);
        if judges[side].begins_freely(&self.befores, way)
            || is_spoilt(&judges[side], way, &end)
            || !start.switched.is_empty() && is_spoilt(&judges[1 - side], &start.switched, &end.inverse())
        {
            return None;
        }
        let mut sides = [way.to_vec(), start.switched.clone()];
        sides.rotate_left(side);
        Some(Found { before: start.before, sides, side, end: if side == NORMAL { end } else { end.inverse() } })
    }
}

/// A space in which every way arrives. Its state is the cost that is left.
struct EveryWay<'a, F>(&'a Moves, F);

impl<F: FnMut(&[usize]) -> Result<ControlFlow<()>>> Tree for EveryWay<'_, F> {
    type State = u8;
    const BATCH: usize = 1;

    fn sift(&mut self, _: &[u8], _: &mut Vec<Child>) -> Result<()> {
        Ok(())
    }

    fn make(&self, left: &u8, step: usize, child: &mut u8) {
        *child = left - self.0.all()[step].cost;
    }

    fn is_goal(&self, left: &u8) -> bool {
        *left == 0
    }

    fn arrive(&mut self, way: &[usize]) -> Result<ControlFlow<()>> {
        self.1(way)
    }
}
