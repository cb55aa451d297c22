//! Shortest solutions.
//!
//! With exact distances the depth-first search here is a walk downhill. With bounds it is a small IDA*, which also recovers the
//! distances that such a table does not hold.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashSet;

use super::open::Table;
use crate::{
    Error, ErrorKind, Result,
    space::{distance::Distance, group::Fingerprint, states::Space},
};

/// The lookups that one solution may take in a table of bounds.
const BOUNDS_PATIENCE: u64 = 20_000_000;
/// The same with exact distances, where a sound table needs some for each move and few besides.
const EXACT_PATIENCE: u64 = 1_000_000;
const EXACT_PATIENCE_A_MOVE: u64 = 1_000;
/// No search by bounds gets this far.
const LONGEST_BY_BOUNDS: u16 = 255;

impl<S: Space> Table<S> {
    /// Up to `limit` shortest solutions, in the order of their moves; none if the state is unsolvable.
    ///
    /// Moves of a permutation puzzle that commute come in one order only. Of the ways in which free moves lead from one state to
    /// another, one is given.
    pub fn solutions(&self, state: &S::State, limit: usize) -> Result<Vec<Vec<S::Move>>> {
        let distance = self.lookup(state)?;
        let lengths = match distance {
            Distance::Exact(length) if limit > 0 => length..=length,
            Distance::AtLeast(least) if limit > 0 => least..=LONGEST_BY_BOUNDS,
            _ => return Ok(Vec::new()),
        };
        let found = self.shortest_within(state, lengths, limit)?;
        if found.is_empty() { Err(self.no_solution_found(state)) } else { Ok(found) }
    }

    /// The moves that begin a shortest solution. There is none at the goal, or from an unsolvable state.
    pub fn best_moves(&self, state: &S::State) -> Result<Vec<S::Move>> {
        let mut best = Vec::new();
        let Some(distance) = self.resolve(state)?.value() else { return Ok(best) };
        if distance == 0 && self.space().is_goal(state) {
            return Ok(best);
        }
        let mut children = Vec::new();
        self.space().successors(state, |step, child| children.push((step, child)));
        for (step, child) in children {
            if let Some(left) = distance.checked_sub(self.space().cost(&step).into())
                && self.is_at(&child, left)?
            {
                best.push(step);
            }
        }
        if best.is_empty() { Err(self.no_solution_found(state)) } else { Ok(best) }
    }

    /// As [`lookup`](Self::lookup), with a search for the distance where the table only bounds it. That fails if it would take long.
    pub fn resolve(&self, state: &S::State) -> Result<Distance> {
        let distance = self.lookup(state)?;
        if distance.is_exact() {
            return Ok(distance);
        }
        Ok(self.solution(state)?.map_or(Distance::Unsolvable, |path| Distance::Exact(self.length(&path))))
    }

    /// The first shortest solution.
    pub(crate) fn solution(&self, state: &S::State) -> Result<Option<Vec<S::Move>>> {
        Ok(self.solutions(state, 1)?.pop())
    }

    /// Whether the state's distance is exactly `depth`.
    pub(super) fn is_at(&self, state: &S::State, depth: u16) -> Result<bool> {
        let distance = self.distance(state)?;
        let Distance::AtLeast(least) = distance else { return Ok(distance.value() == Some(depth)) };
        let shortest = self.shortest_within(state, least..=depth, 1)?.pop();
        Ok(shortest.is_some_and(|path| self.length(&path) == depth))
    }

    fn length(&self, path: &[S::Move]) -> u16 {
        path.iter().map(|step| u16::from(self.space().cost(step))).sum()
    }

    /// Up to `limit` solutions of the first of `lengths` that has any.
    fn shortest_within(
        &self,
        state: &S::State,
        lengths: RangeInclusive<u16>,
        limit: usize,
    ) -> Result<Vec<Vec<S::Move>>> {
        let patience = match self.stored().encoding.base() {
            Some(_) => BOUNDS_PATIENCE,
            None => EXACT_PATIENCE + EXACT_PATIENCE_A_MOVE * u64::from(*lengths.end()),
        };
        let mut walk = Walk { table: self, lookups: 0, patience, reached_freely: FxHashSet::default(), runs: 0 };
        for length in lengths {
            let found = walk.solutions(state, length, limit)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    #[cold]
    fn no_solution_found(&self, state: &S::State) -> Error {
        if self.stored().encoding.base().is_none() {
            return self
                .stored()
                .container
                .damaged(format!("its distances lead nowhere from {}", self.space().describe(state)));
        }
        let why =
            "holds only bounds, and they lead to no goal from this state in reasonable time: it is far, or unsolvable";
        Error::new(ErrorKind::WrongTable, format!("{} {why}; build its recipe without `base`", self.info().name()))
    }
}

/// A depth-first search. Its stack is on the heap, since a solution may have 65,534 moves.
struct Walk<'a, S> {
    table: &'a Table<S>,
    /// Since the last solution.
    lookups: u64,
    patience: u64,
    /// The states in each run of free moves, which must not go in circles.
    reached_freely: FxHashSet<(u64, Fingerprint)>,
    runs: u64,
}

/// A state on the path that is being tried.
struct Node<S: Space> {
    state: S::State,
    /// What the rest of the path must cost.
    left: u16,
    /// No solution of it is shorter.
    bound: u16,
    /// How many of its continuations have been tried.
    tried: usize,
    /// Shared by the nodes that only free moves lie between.
    run: u64,
}

impl<S: Space> Walk<'_, S> {
    /// Up to `limit` paths of exactly this length that end at a goal, and pass through none.
    fn solutions(&mut self, start: &S::State, length: u16, limit: usize) -> Result<Vec<Vec<S::Move>>> {
        let space = self.table.space();
        if self.table.distance(start)?.value() == Some(0) && space.is_goal(start) {
            return Ok(if length == 0 { vec![Vec::new()] } else { Vec::new() });
        }
        let mut found = Vec::new();
        let mut path = Vec::with_capacity(length.into());
        let mut stack = Vec::with_capacity(usize::from(length) + 1);
        self.runs += 1;
        stack.push(Node { state: start.clone(), left: length, bound: 0, tried: 0, run: self.runs });
        while let Some(node) = stack.last_mut() {
            let Some((step, child)) = self.next_child(node, &path)? else {
                stack.pop();
                path.pop();
                continue;
            };
            path.push(step);
            if child.bound > 0 || !space.is_goal(&child.state) {
                stack.push(child);
                continue;
            }
            if child.left == 0 {
                if found.len() + 1 == limit {
                    found.push(path);
                    break;
                }
                found.push(path.clone());
                self.lookups = 0;
            }
            path.pop();
        }
        Ok(found)
    }

    /// The next move from `node` after which the table does not rule out a solution of the right length.
    #[inline(always)]
    fn next_child(&mut self, node: &mut Node<S>, path: &[S::Move]) -> Result<Option<(S::Move, Node<S>)>> {
        let table = self.table;
        if self.lookups > self.patience {
            return Err(table.no_solution_found(&node.state));
        }
        let mut seen = 0;
        let found = table.space().continuations(
            &node.state,
            path,
            #[inline(always)]
            |step, state| {
                seen += 1;
                let cost = table.space().cost(&step);
                if seen <= node.tried || u16::from(cost) > node.left {
                    return ControlFlow::Continue(());
                }
                if cost == 0 && !self.is_new_in_run(node, &state) {
                    return ControlFlow::Continue(());
                }
                self.lookups += u64::from(cost > 0);
                let left = node.left - u16::from(cost);
                match table.distance(&state).map(Distance::to_number) {
                    Ok(bound) if bound > left => ControlFlow::Continue(()),
                    Ok(bound) => ControlFlow::Break(Ok((step, Node { state, left, bound, tried: 0, run: node.run }))),
                    Err(error) => ControlFlow::Break(Err(error)),
                }
            },
        );
        node.tried = seen;
        let Some((step, mut child)) = found.break_value().transpose()? else { return Ok(None) };
        if child.left < node.left {
            self.runs += 1;
            child.run = self.runs;
        }
        Ok(Some((step, child)))
    }

    /// Notes that a free move leads from `node` to `state`.
    fn is_new_in_run(&mut self, node: &Node<S>, state: &S::State) -> bool {
        self.reached_freely.insert((node.run, self.table.fingerprint(&node.state)));
        self.reached_freely.insert((node.run, self.table.fingerprint(state)))
    }
}
