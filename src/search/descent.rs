//! The depth-first search of one iteration of IDA*.
//!
//! It finds the paths of one exact length, in lexicographic order of their moves, each in one order of
//! those that commute. A [`Tree`] with large tables takes its states in batches, so that the reads overlap.

use std::ops::ControlFlow;

use crate::{
    Result,
    orbit::recipe::moves::{Barred, Moves},
};

/// States, and what is known of their distances.
pub(super) trait Tree {
    type State: Clone;
    /// About how many children are sifted at once, and how many states are expanded together.
    const BATCH: usize;

    /// Drops the children that are further from a goal than they have `left`, and notes the `bound` of the rest.
    fn sift(&mut self, parents: &[Self::State], children: &mut Vec<Child>) -> Result<()>;
    fn make(&self, parent: &Self::State, step: usize, child: &mut Self::State);
    fn is_goal(&self, state: &Self::State) -> bool;
    /// Hears of a path that ends at a goal, and passes through none.
    fn arrive(&mut self, path: &[usize]) -> Result<ControlFlow<()>>;
}

/// A state that is one move from a parent, and has not been made.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub(super) parent: u32,
    pub(super) step: u16,
    /// What the rest of the path must cost.
    pub(super) left: u8,
    /// No path from it costs less.
    pub(super) bound: u8,
}

/// The beginning of some paths.
#[derive(Clone)]
pub(super) struct Branch<S> {
    pub(super) state: S,
    pub(super) path: Vec<usize>,
    pub(super) barred: Barred,
    pub(super) left: u8,
}

impl<S: Clone> Branch<S> {
    pub(super) fn root(state: S, length: u8) -> Self {
        Self { state, path: Vec::new(), barred: Barred::NONE, left: length }
    }

    /// The branches one move on that may lead to a goal, in order.
    pub(super) fn split(&self, moves: &Moves, tree: &mut impl Tree<State = S>) -> Result<Vec<Self>> {
        let left = if tree.is_goal(&self.state) { 0 } else { self.left };
        let mut children: Vec<Child> = children(moves, 0, self.barred, left).collect();
        tree.sift(std::slice::from_ref(&self.state), &mut children)?;
        let branch = |child: Child| {
            let mut state = self.state.clone();
            let step = child.step.into();
            tree.make(&self.state, step, &mut state);
            let path = [&self.path[..], &[step]].concat();
            let barred = moves.barred_after(self.barred, step);
            Self { state, path, barred, left: child.left }
        };
        Ok(children.into_iter().map(branch).collect())
    }
}

#[inline]
fn children(moves: &Moves, parent: usize, barred: Barred, left: u8) -> impl Iterator<Item = Child> {
    moves.allowed(barred).filter_map(move |(step, cost)| {
        Some(Child { parent: parent as u32, step: step as u16, left: left.checked_sub(cost)?, bound: 0 })
    })
}

/// The states that are being expanded, after some number of moves.
struct Layer<S> {
    /// Those past the `origins` are spare, so that making a state need not allocate.
    states: Vec<S>,
    origins: Vec<(Child, Barred)>,
    children: Vec<Child>,
}

/// The memory of a search, which may serve for many branches.
pub(super) struct Descent<'a, S> {
    moves: &'a Moves,
    layers: Vec<Layer<S>>,
    stem: Vec<usize>,
}

impl<'a, S: Clone> Descent<'a, S> {
    pub(super) fn new(moves: &'a Moves) -> Self {
        Self { moves, layers: Vec::new(), stem: Vec::new() }
    }

    /// Tells the tree of every path that begins with `branch`, until it has had enough.
    pub(super) fn run(&mut self, tree: &mut impl Tree<State = S>, branch: &Branch<S>) -> Result<ControlFlow<()>> {
        match (branch.left, tree.is_goal(&branch.state)) {
            (0, true) => return tree.arrive(&branch.path),
            (0, false) | (_, true) => return Ok(ControlFlow::Continue(())),
            _ => {}
        }
        let blank = || Layer { states: Vec::new(), origins: Vec::new(), children: Vec::new() };
        self.layers.resize_with(self.layers.len().max(usize::from(branch.left) + 1), blank);
        self.layers.iter_mut().for_each(|layer| layer.origins.clear());
        self.layers[0].states = vec![branch.state.clone()];
        self.layers[0].origins.push((Child { left: branch.left, ..Child::default() }, branch.barred));
        self.stem.clone_from(&branch.path);
        self.expand(tree, 0)
    }

    /// Searches below all the states of a layer, and empties it.
    fn expand<T: Tree<State = S>>(&mut self, tree: &mut T, depth: usize) -> Result<ControlFlow<()>> {
        if self.layers[depth].origins.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let mut batch = std::mem::take(&mut self.layers[depth].children);
        batch.clear();
        for parent in 0..self.layers[depth].origins.len() {
            let (origin, barred) = self.layers[depth].origins[parent];
            for child in children(self.moves, parent, barred, origin.left) {
                batch.push(child);
                if batch.len() == T::BATCH && self.follow(tree, depth, &mut batch)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        if self.follow(tree, depth, &mut batch)?.is_break() || self.expand(tree, depth + 1)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        self.layers[depth].children = batch;
        self.layers[depth].origins.clear();
        Ok(ControlFlow::Continue(()))
    }

    /// Moves what is left of a batch after sifting to the next layer, which is expanded whenever it is full.
    fn follow<T: Tree<State = S>>(
        &mut self,
        tree: &mut T,
        depth: usize,
        batch: &mut Vec<Child>,
    ) -> Result<ControlFlow<()>> {
        tree.sift(&self.layers[depth].states, batch)?;
        for child in batch.drain(..) {
            let [layer, next] = self.layers.get_disjoint_mut([depth, depth + 1]).expect("each move costs something");
            let parent = child.parent as usize;
            let step = usize::from(child.step);
            let place = next.origins.len();
            if place == next.states.len() {
                next.states.push(layer.states[parent].clone());
            }
            tree.make(&layer.states[parent], step, &mut next.states[place]);
            let is_goal = child.bound == 0 && tree.is_goal(&next.states[place]);
            let is_done = match (child.left, is_goal) {
                // The states that wait come earlier in the order.
                (0, true) => {
                    self.expand(tree, depth + 1)?.is_break() || tree.arrive(&self.path(depth, child))?.is_break()
                }
                (0, false) | (_, true) => false,
                _ => {
                    next.origins.push((child, self.moves.barred_after(layer.origins[parent].1, step)));
                    next.origins.len() == T::BATCH && self.expand(tree, depth + 1)?.is_break()
                }
            };
            if is_done {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The moves that make a child of this layer.
    fn path(&self, depth: usize, mut child: Child) -> Vec<usize> {
        let mut path = self.stem.clone();
        path.resize(self.stem.len() + depth + 1, 0);
        for (layer, step) in self.layers.iter().zip(&mut path[self.stem.len()..]).rev() {
            *step = child.step.into();
            child = layer.origins[child.parent as usize].0;
        }
        path
    }
}
