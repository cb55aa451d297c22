//! Finds a member of a group that takes one pattern to another, however long a sequence of moves that is.
//!
//! A stabiliser chain writes each member of a group as one choice for each slot in turn. So a state is
//! solved slot by slot, going back only where alike pieces left a choice.

use rustc_hash::FxHashSet;

use super::kinds;
use crate::{
    orbit::{Definition, Transformation, chain::Chain, pattern::Pattern},
    sort,
};

/// The most slots that are worth a chain.
const MOST_SLOTS: usize = 512;
/// The most pieces that are moved to settle one question: about a tenth of a second.
pub(crate) const MOST_WORK: usize = 1 << 24;
/// What it costs to remember a pattern that has been tried, in pieces moved.
const WORK_A_PATTERN: usize = 32;

/// The group of some moves, with the slots that have the fewest choices first.
pub(crate) struct Placer {
    slots: Vec<usize>,
    chain: Chain,
    identity: Transformation,
}

impl Placer {
    /// For the arrangements of `pattern`. `None` if the chain is too large to work out.
    pub(crate) fn new(definition: &Definition, pattern: &Pattern, generators: &[&Transformation]) -> Option<Self> {
        let mut kinds = Vec::new();
        for orbit in definition.orbits() {
            let pieces = &pattern.0[orbit.slots()];
            let shows_anything = pieces.iter().any(|piece| *piece != pieces[0] || piece.modulus > 1);
            if shows_anything {
                kinds.extend(kinds::kinds(pattern, orbit));
            }
        }
        sort::by_key(&mut kinds, |homes| (homes.len(), pattern.0[homes[0]].modulus == 1));
        let slots = kinds.concat();
        if slots.len() > MOST_SLOTS {
            return None;
        }
        let identity = definition.identity();
        let mut chain = Chain::new(&identity, slots.iter().map(|&slot| (slot, identity.0[slot].orientations)));
        chain.complete(generators)?;
        Some(Self { slots, chain, identity })
    }

    /// A member that takes `pattern` to `goal`, if there is one. It depends on those two alone. The outer `None` is for when it has
    /// taken too long.
    pub(crate) fn way(
        &self,
        pattern: Pattern,
        goal: &Pattern,
        work_left: &mut usize,
    ) -> Option<Option<Transformation>> {
        Backtracking { placer: self, goal, failed: FxHashSet::default(), work_left }.way(pattern, 0)
    }
}

struct Backtracking<'a> {
    placer: &'a Placer,
    goal: &'a Pattern,
    /// The patterns that have led nowhere, each with its level of the chain.
    failed: FxHashSet<(usize, Pattern)>,
    work_left: &'a mut usize,
}

impl Backtracking<'_> {
    /// For a pattern whose slots before `level` are right.
    fn way(&mut self, pattern: Pattern, level: usize) -> Option<Option<Transformation>> {
        if pattern == *self.goal {
            return Some(Some(self.placer.identity.clone()));
        }
        let Some(&slot) = self.placer.slots.get(level) else { return Some(None) };
        let tried = (level, pattern);
        if self.failed.contains(&tried) {
            return Some(None);
        }
        let (_, pattern) = &tried;
        for member in self.placer.chain.members(level) {
            if self.goal.0[slot] == pattern.shown(member.0[slot]) {
                *self.work_left = self.work_left.checked_sub(self.goal.0.len() + WORK_A_PATTERN)?;
                if let Some(rest) = self.way(pattern.after(member), level + 1)? {
                    return Some(Some(member * &rest));
                }
            }
        }
        self.failed.insert(tried);
        Some(None)
    }
}
