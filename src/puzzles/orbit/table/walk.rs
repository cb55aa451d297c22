//! Shortest ways to a table's goals.
//!
//! With exact distances the [`Descent`] is a walk downhill. With bounds it is a small IDA* search, which
//! also recovers the distances that such a table does not hold.

use std::ops::ControlFlow;

use super::stored::StateTable;
use crate::{
    Error, ErrorKind, Result,
    orbit::{
        descent::{Branch, Child, Descent, Tree},
        index::encoding::Distance,
    },
};

/// Places among a recipe's moves.
pub(crate) type Way = Vec<usize>;

/// The lookups that one way may take. With exact distances a sound table needs a few hundred.
fn patience(table: &impl StateTable) -> u32 {
    if table.general_recipe().base().is_some() { 20_000_000 } else { 1_000_000 }
}

struct Walk<'a, T> {
    table: &'a T,
    found: Vec<Way>,
    limit: usize,
    lookups_left: u32,
}

impl<T: StateTable> Tree for Walk<'_, T> {
    type State = T::State;
    /// Nearly every child that passes leads to a goal, so looking ahead would be wasted.
    const BATCH: usize = 1;

    fn sift(&mut self, parents: &[T::State], children: &mut Vec<Child>) -> Result<()> {
        for child in children.iter_mut() {
            self.lookups_left = self.lookups_left.checked_sub(1).ok_or_else(|| no_way_found(self.table))?;
            let state = self.table.moved(&parents[child.parent as usize], child.step.into());
            child.bound = self.table.distance(&state)?.value().unwrap_or(u8::MAX);
        }
        children.retain(|child| child.bound <= child.left);
        Ok(())
    }

    fn make(&self, parent: &T::State, step: usize, child: &mut T::State) {
        *child = self.table.moved(parent, step);
    }

    fn is_goal(&self, state: &T::State) -> bool {
        self.table.is_goal(state)
    }

    fn arrive(&mut self, way: &[usize]) -> Result<ControlFlow<()>> {
        self.found.push(way.to_vec());
        self.lookups_left = patience(self.table);
        Ok(if self.found.len() < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }
}

/// Up to `limit` shortest ways from the state to a goal; none if it is unsolvable.
pub(crate) fn solutions<T: StateTable>(table: &T, state: &T::State, limit: usize) -> Result<Vec<Way>> {
    let distance = table.distance(state)?;
    let Some(least) = distance.value().filter(|_| limit > 0) else { return Ok(Vec::new()) };
    let found = shortest_within(table, state, least..=if distance.is_exact() { least } else { u8::MAX }, limit)?;
    if found.is_empty() { Err(no_way_found(table)) } else { Ok(found) }
}

/// The distance itself, where the table only bounds it.
pub(crate) fn exact_distance<T: StateTable>(table: &T, state: &T::State) -> Result<Distance> {
    match table.distance(state)? {
        Distance::AtLeast(_) => {
            let length = |way: Way| Distance::Exact(table.general_recipe().terms().moves.length(&way) as u8);
            Ok(solutions(table, state, 1)?.pop().map_or(Distance::Unsolvable, length))
        }
        distance => Ok(distance),
    }
}

/// The moves that begin a shortest way from the state to a goal.
pub(crate) fn best_steps<T: StateTable>(table: &T, state: &T::State) -> Result<Vec<usize>> {
    let (distance, mut best) = (exact_distance(table, state)?.value().unwrap_or(0), Vec::new());
    for (step, known) in table.general_recipe().terms().moves.all().iter().enumerate() {
        if let Some(left) = distance.checked_sub(known.cost)
            && is_at(table, &table.moved(state, step), left)?
        {
            best.push(step);
        }
    }
    Ok(best)
}

/// Whether the state's distance is exactly `depth`.
pub(crate) fn is_at<T: StateTable>(table: &T, state: &T::State, depth: u8) -> Result<bool> {
    let distance = table.distance(state)?;
    let Distance::AtLeast(least) = distance else { return Ok(distance.value() == Some(depth)) };
    let way = shortest_within(table, state, least..=depth, 1)?.pop();
    Ok(way.is_some_and(|way| table.general_recipe().terms().moves.length(&way) == usize::from(depth)))
}

/// How the recipe's own moves make a state that looks like a given one.
pub(crate) struct Retraced<S> {
    pub(crate) state: S,
    /// The goal that it starts from, as a place among the goals.
    goal: usize,
    way: Way,
}

impl<S> Retraced<S> {
    /// The names of the goal moves that make its goal, and then of the moves from there.
    pub(crate) fn scramble<T: StateTable<State = S>>(&self, table: &T) -> String {
        let (terms, to_goal) = (table.general_recipe().terms(), table.goals().path_to(self.goal));
        let goal_steps = terms.goal_steps();
        let to_goal = to_goal.iter().map(|&step| goal_steps[step].name.as_str());
        to_goal.chain(terms.moves.names(&self.way)).collect::<Vec<_>>().join(" ")
    }
}

/// `None` for a state that is unsolvable.
pub(crate) fn retrace<T: StateTable>(table: &T, state: &T::State) -> Result<Option<Retraced<T::State>>> {
    let Some(solution) = solutions(table, state, 1)?.pop() else { return Ok(None) };
    let after = |state: &T::State, way: &Way| way.iter().fold(state.clone(), |state, &step| table.moved(&state, step));
    let goal = table.goals().find(table.fingerprint(&after(state, &solution))).expect("a solution ends at a goal");
    let way = solution.iter().rev().map(|&step| table.general_recipe().terms().moves.inverse(step)).collect();
    Ok(Some(Retraced { state: after(&table.goals().states[goal], &way), goal, way }))
}

/// A state that looks the same and that the recipe's own moves make, if there is one.
pub(crate) fn made_by_moves<T: StateTable>(table: &T, state: T::State) -> Result<T::State> {
    Ok(retrace(table, &state)?.map_or(state, |retraced| retraced.state))
}

fn shortest_within<T: StateTable>(
    table: &T,
    state: &T::State,
    lengths: std::ops::RangeInclusive<u8>,
    limit: usize,
) -> Result<Vec<Way>> {
    let mut walk = Walk { table, found: Vec::new(), limit, lookups_left: patience(table) };
    let mut descent = Descent::new(&table.general_recipe().terms().moves);
    for length in lengths {
        let _ = descent.run(&mut walk, &Branch::root(state.clone(), length))?;
        if !walk.found.is_empty() {
            break;
        }
    }
    Ok(walk.found)
}

fn no_way_found(table: &impl StateTable) -> Error {
    let container = &table.stored().container;
    if table.general_recipe().base().is_none() {
        return container.damaged("its distances lead to no goal");
    }
    let why =
        "holds only bounds, and they lead to no goal from this state in reasonable time: it is far, or unsolvable";
    Error::new(ErrorKind::WrongTable, format!("{} {why}; build its recipe without `base`", container.info().name()))
}
