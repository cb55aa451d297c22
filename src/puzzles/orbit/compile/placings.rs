//! The placings of one view that a recipe's moves reach.

use bitvec::vec::BitVec;

use super::{
    motion::{Change, Motion},
    values::Values,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::{
            layout::Fiber,
            maps::UNREACHED,
            view::{Part, View},
        },
        recipe::{moves::Moves, parts::PatternRecipe},
        symmetry::Symmetry,
        transformation::Transformation,
    },
    rank::{self, Arrangements},
};

pub(super) struct Placings {
    pub(super) view: View,
    values: Vec<(Part, Values)>,
    /// The groups whose order's parity is part of the placing, the highest bit first.
    parities: Vec<u8>,
    ranks: Arrangements,
    /// For each rank, the group in each slot.
    groups: Vec<u8>,
    /// Each placing's raw number, ascending: the rank of its groups, and below that a bit for each parity.
    pub(super) raw: Vec<u32>,
    /// For each raw number, its placing, or [`UNREACHED`].
    pub(super) places: Vec<u32>,
}

impl Placings {
    /// All of them, reached or not. `fibers` are the view's.
    pub(super) fn new(view: &View, fibers: &[Fiber]) -> Self {
        let ranks = Arrangements::new(&view.sizes());
        let with_parity = fibers.iter().filter(|fiber| fiber.parity);
        // Such a fiber is an order, so it has exactly one group.
        let parities: Vec<u8> = with_parity.map(|fiber| fiber.part.groups().ilog2() as u8).collect();
        let every: Vec<u32> = (0..(ranks.count() as u32) << parities.len()).collect();
        Self {
            view: view.clone(),
            values: fibers.iter().map(|fiber| (fiber.part, Values::new(view, fiber.part))).collect(),
            groups: (0..ranks.count()).flat_map(|rank| ranks.unrank(rank)).collect(),
            parities,
            ranks,
            raw: every.clone(),
            places: every,
        }
    }

    /// Drops the placings that the recipe does not reach, and numbers the others anew.
    pub(super) fn keep_reached(&mut self, recipe: &PatternRecipe, control: &Control) -> Result<()> {
        let mut reached = BitVec::repeat(false, self.len());
        reached.set(self.solved() as usize, true);
        for moves in recipe.terms().stages() {
            let motions = self.generators(moves);
            close(&mut reached, motions.len(), |placing, motion| self.moved(placing, &motions[motion]), control)?;
        }
        self.raw = reached.iter_ones().map(|raw| raw as u32).collect();
        self.places.fill(UNREACHED);
        for (placing, &raw) in (0..).zip(&self.raw) {
            self.places[raw as usize] = placing;
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.raw.len()
    }

    pub(super) fn values(&self, part: Part) -> &Values {
        let (_, values) = self.values.iter().find(|(known, _)| *known == part).expect("a fiber changes into a fiber");
        values
    }

    pub(super) fn motion(&self, step: &Transformation, symmetry: &Symmetry) -> Motion {
        Motion::new(&self.view, step, symmetry).expect("the planner keeps only symmetries that suit the groups")
    }

    /// The motion of each generator of `moves`, with no symmetry.
    pub(super) fn generators(&self, moves: &Moves) -> Vec<Motion> {
        moves.generators().map(|step| self.motion(step, &Symmetry::new(step.repeated(0), false))).collect()
    }

    /// The placing that has these groups in its slots, and these parities.
    fn place(&self, groups: impl Iterator<Item = u8>, parity_bits: u32) -> u32 {
        let rank = self.ranks.rank(groups).unwrap_or_default() as u32;
        self.places[(rank << self.parities.len() | parity_bits) as usize]
    }

    /// The group in each slot.
    fn groups(&self, placing: u32) -> &[u8] {
        let size = self.view.slots.len();
        let rank = self.raw[placing as usize] as usize >> self.parities.len();
        &self.groups[rank * size..][..size]
    }

    /// The placing of the solved state.
    pub(super) fn solved(&self) -> u32 {
        let mut parity_bits = 0;
        for &group in &self.parities {
            let part = Part::Order(group);
            let order = self.values(part).solved(&self.view, part);
            parity_bits = parity_bits << 1 | u32::from(rank::is_odd_rank(order.into()));
        }
        self.place(self.view.pieces.iter().map(|&piece| self.view.placed_group(piece)), parity_bits)
    }

    pub(super) fn change(&self, placing: u32, motion: &Motion, part: Part) -> Change {
        motion.change(&self.view, self.groups(placing), part)
    }

    /// Which bit of a raw number holds this order's parity, if any does.
    fn parity_shift(&self, part: Part) -> Option<usize> {
        self.parities.iter().rev().position(|&group| Part::Order(group) == part)
    }

    /// The order's parity, if the placing holds it.
    pub(super) fn parity(&self, placing: u32, part: Part) -> Option<u32> {
        Some(self.raw[placing as usize] >> self.parity_shift(part)? & 1)
    }

    /// The placing that `motion` makes of this one.
    pub(super) fn moved(&self, placing: u32, motion: &Motion) -> u32 {
        let groups = self.groups(placing);
        let mut parity_bits = 0;
        for (shift, &group) in self.parities.iter().rev().enumerate() {
            let parity = (self.raw[placing as usize] >> shift & 1) ^ u32::from(motion.is_odd(groups, group));
            parity_bits |= parity << self.parity_shift(motion.image(Part::Order(group))).unwrap_or(0);
        }
        let moved = motion.sources.iter().map(|&source| motion.group_images[usize::from(groups[usize::from(source)])]);
        self.place(moved, parity_bits)
    }
}

/// Where some motions take a view's placings, each worked out when it is first needed.
pub(super) struct Images<'a> {
    placings: &'a Placings,
    motions: Vec<Motion>,
    /// For each placing and motion: one more than the image, or 0 until that is worked out.
    known: Vec<u32>,
}

impl<'a> Images<'a> {
    pub(super) fn new(placings: &'a Placings, motions: Vec<Motion>) -> Self {
        Self { placings, known: vec![0; placings.len() * motions.len()], motions }
    }

    #[inline]
    pub(super) fn get(&mut self, placing: u32, motion: usize) -> u32 {
        let known = &mut self.known[placing as usize * self.motions.len() + motion];
        if *known == 0 {
            *known = self.placings.moved(placing, &self.motions[motion]) + 1;
        }
        *known - 1
    }
}

/// Adds to `reached` every item that repeated steps lead to. `moved(item, step)` takes one of the `steps` steps.
pub(super) fn close(
    reached: &mut BitVec,
    steps: usize,
    mut moved: impl FnMut(u32, usize) -> u32,
    control: &Control,
) -> Result<()> {
    let mut waiting: Vec<u32> = reached.iter_ones().map(|item| item as u32).collect();
    while let Some(item) = waiting.pop() {
        control.check()?;
        for step in 0..steps {
            let next = moved(item, step);
            let was_reached = reached.replace(next as usize, true);
            if !was_reached {
                waiting.push(next);
            }
        }
    }
    Ok(())
}
