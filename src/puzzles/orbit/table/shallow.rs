//! Uniform states at a shallow depth, without looking for their entries, which in a table of bounds hide among many others.
//!
//! Draw a goal and a way of that length, and undo the way. Keep the state only if that is its first shortest way: each
//! state has one such, so all are equally likely.

use rustc_hash::FxHashMap;

use super::{stored::StateTable, walk};
use crate::{
    Result,
    orbit::recipe::moves::{Barred, Moves},
    random::Random,
};

/// With fewer states than one for this many ways, their entries are the quicker way to them.
const MOST_TRIES: u64 = 64;
const MOST_COUNTS: usize = 1 << 14;

/// The ways of one length.
pub(super) struct Ways {
    length: u8,
    /// How many ways go on from some barred moves, with some cost left.
    counts: FxHashMap<(Barred, u8), u64>,
}

impl Ways {
    /// `None` unless enough of them lead to one of the depth's `states`.
    pub(super) fn new(table: &impl StateTable, length: u8, states: u64) -> Option<Self> {
        let mut ways = Self { length, counts: FxHashMap::default() };
        let count = ways.count(&table.general_recipe().terms().moves, Barred::NONE, length)?;
        (count > 0 && count.checked_mul(table.goals().states.len() as u64)? / MOST_TRIES <= states).then_some(ways)
    }

    fn count(&mut self, moves: &Moves, barred: Barred, left: u8) -> Option<u64> {
        if let Some(&count) = self.counts.get(&(barred, left)) {
            return Some(count);
        }
        let mut count = u64::from(left == 0);
        for (step, cost) in moves.allowed(barred).filter(|&(_, cost)| cost <= left) {
            count = count.checked_add(self.count(moves, moves.barred_after(barred, step), left - cost)?)?;
        }
        self.counts.insert((barred, left), count);
        (self.counts.len() <= MOST_COUNTS).then_some(count)
    }

    /// The way with this number, in the order of their moves.
    fn numbered(&self, moves: &Moves, mut number: u64) -> walk::Way {
        let (mut way, mut barred, mut left) = (Vec::new(), Barred::NONE, self.length);
        while left > 0 {
            for (step, cost) in moves.allowed(barred).filter(|&(_, cost)| cost <= left) {
                let next = (moves.barred_after(barred, step), left - cost);
                if let Some(rest) = number.checked_sub(self.counts[&next]) {
                    number = rest;
                    continue;
                }
                way.push(step);
                (barred, left) = next;
                break;
            }
        }
        way
    }

    pub(super) fn attempt<T: StateTable>(&self, table: &T, random: &mut Random) -> Result<Option<T::State>> {
        let (moves, goals) = (&table.general_recipe().terms().moves, &table.goals().states);
        let way = self.numbered(moves, random.below(self.counts[&(Barred::NONE, self.length)]));
        let goal = goals[random.below(goals.len() as u64) as usize].clone();
        let state = way.iter().rev().fold(goal, |state, &step| table.moved(&state, moves.inverse(step)));
        let is_first = walk::solutions(table, &state, 1)? == [way];
        Ok(is_first.then(|| table.disguised(state, random)))
    }
}
