//! The bases of one kind of piece that a recipe's moves reach.

use bitvec::vec::BitVec;

use super::motion::{Change, Fibers, Motion, Placing};
use crate::{
    cube::{
        Cube, Recipe,
        pattern::{
            geometry::{Action, Kind, MAX_SLOTS, Symmetry},
            layout::{Fiber, Groups, Part, UNREACHED},
        },
    },
    rank::{self, SplitRank},
};

pub(super) struct Space {
    pub(super) kind: Kind,
    pub(super) groups: Groups,
    pub(super) fibers: Fibers,
    /// The orders whose parity is part of the base, the highest bit first.
    parities: Vec<Part>,
    placings: Vec<Placing>,
    placing_ranks: SplitRank,
    /// Each base's raw number, ascending.
    pub(super) raw_bases: Vec<u32>,
    /// The inverse of that.
    pub(super) bases: Vec<u32>,
}

impl Space {
    pub(super) fn new(recipe: &Recipe, kind: Kind, groups: &Groups, fibers: &[Fiber]) -> Self {
        let sizes = groups.sizes(kind);
        let placing = |rank| {
            let mut placing = [0; MAX_SLOTS];
            rank::unrank(&sizes, rank, &mut placing[..kind.slots()]);
            placing
        };
        let parities: Vec<Part> =
            fibers.iter().filter(|f| f.kind == kind && f.parity).map(|fiber| fiber.part).collect();
        let every_base: Vec<u32> = (0..(rank::count(&sizes) as u32) << parities.len()).collect();
        let mut space = Self {
            kind,
            groups: groups.clone(),
            fibers: Fibers::new(kind, groups),
            parities,
            placings: (0..rank::count(&sizes)).map(placing).collect(),
            placing_ranks: SplitRank::new(&sizes, 6, |place, group| group << (2 * place)),
            raw_bases: every_base.clone(),
            bases: every_base,
        };
        if !recipe.reaches_every_cube() {
            space.keep_reached(recipe);
        }
        space
    }

    fn keep_reached(&mut self, recipe: &Recipe) {
        let motions = self.turn_motions(recipe);
        let goals = recipe.goals().cubes.iter().map(|goal| self.base_of(goal));
        let reached = closure(self.bases.len(), goals, |base| {
            motions.iter().map(move |motion| (base, motion)).map(|(base, motion)| self.moved(base, motion))
        });
        self.raw_bases = reached.iter_ones().map(|raw| raw as u32).collect();
        self.bases.fill(UNREACHED);
        for (base, &raw) in (0..).zip(&self.raw_bases) {
            self.bases[raw as usize] = base;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.raw_bases.len()
    }

    /// The planner has checked that the symmetry suits the groups.
    pub(super) fn motion(&self, turn: &Action, symmetry: Symmetry) -> Motion {
        Motion::new(self.kind, &self.groups, turn, &symmetry.action(self.kind)).expect("the symmetry suits the groups")
    }

    pub(super) fn turn_motions(&self, recipe: &Recipe) -> Vec<Motion> {
        recipe.turns().iter().map(|&turn| self.motion(&Action::of_turn(self.kind, turn), Symmetry::IDENTITY)).collect()
    }

    fn base(&self, placing: &Placing, parity_bits: u32) -> u32 {
        let key: usize = placing.iter().enumerate().map(|(slot, &group)| usize::from(group) << (2 * slot)).sum();
        self.bases[(self.placing_ranks.rank(key, key >> 12) << self.parities.len() | parity_bits) as usize]
    }

    fn placing(&self, base: u32) -> &Placing {
        &self.placings[self.raw_bases[base as usize] as usize >> self.parities.len()]
    }

    pub(super) fn base_of(&self, cube: &Cube) -> u32 {
        let is_odd = |&part: &Part| u32::from(rank::is_odd_rank(self.fibers.value(cube, part).into()));
        self.base(&self.fibers.placing(cube), self.parities.iter().map(is_odd).fold(0, |bits, bit| bits << 1 | bit))
    }

    pub(super) fn change(&self, base: u32, motion: &Motion, part: Part) -> Change {
        motion.change(self.kind, &self.groups, self.placing(base), part)
    }

    fn parity_shift(&self, part: Part) -> Option<usize> {
        self.parities.iter().rev().position(|&other| other == part)
    }

    /// The order's parity, if the base holds it.
    pub(super) fn parity(&self, base: u32, part: Part) -> Option<u32> {
        Some(self.raw_bases[base as usize] >> self.parity_shift(part)? & 1)
    }

    pub(super) fn moved(&self, base: u32, motion: &Motion) -> u32 {
        let shift = |part| self.parity_shift(part).unwrap_or(0);
        let mut parity_bits = 0;
        for &part in &self.parities {
            let Part::Order(group) = part else { continue };
            let change = self.change(base, motion, part);
            let flipped = change.is_odd(self.groups.sizes(self.kind)[usize::from(group)].into());
            parity_bits |=
                (self.raw_bases[base as usize] >> shift(part) & 1 ^ u32::from(flipped)) << shift(change.into);
        }
        self.base(&motion.placing(self.kind, self.placing(base)), parity_bits)
    }

    /// Where each motion takes each base: `table[base * motions.len() + motion]`.
    pub(super) fn tabulate(&self, motions: &[Motion]) -> Vec<u32> {
        (0..self.len() as u32).flat_map(|base| motions.iter().map(move |motion| self.moved(base, motion))).collect()
    }
}

/// Which of `0..count` can be reached from `starts`.
pub(super) fn closure<I: Iterator<Item = u32>>(
    count: usize,
    starts: impl Iterator<Item = u32>,
    neighbours: impl Fn(u32) -> I,
) -> BitVec {
    let mut reached = BitVec::repeat(false, count);
    let mut waiting: Vec<u32> = starts.filter(|&start| !reached.replace(start as usize, true)).collect();
    while let Some(item) = waiting.pop() {
        waiting.extend(neighbours(item).filter(|&next| !reached.replace(next as usize, true)));
    }
    reached
}
