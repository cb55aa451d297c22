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
        recipe::{moves::Moves, parts::Recipe},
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
    /// Each placing's raw number, ascending.
    pub(super) raw: Vec<u32>,
    /// The inverse of that.
    pub(super) places: Vec<u32>,
}

impl Placings {
    /// All of them, reached or not. `fibers` are the view's.
    pub(super) fn new(view: &View, fibers: &[Fiber]) -> Self {
        let ranks = Arrangements::new(&view.sizes());
        let parities = fibers.iter().filter(|fiber| fiber.parity).map(|fiber| fiber.part.groups().ilog2() as u8);
        let parities: Vec<u8> = parities.collect();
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

    pub(super) fn keep_reached(&mut self, recipe: &Recipe, control: &Control) -> Result<()> {
        let mut reached = BitVec::repeat(false, self.len());
        reached.set(self.solved() as usize, true);
        for moves in recipe.terms().stages() {
            let motions = self.generators(moves);
            close(&mut reached, motions.len(), |placing, motion| self.moved(placing, &motions[motion]), control)?;
        }
        self.raw = reached.iter_ones().map(|raw| raw as u32).collect();
        self.places.fill(UNREACHED);
        (0..).zip(&self.raw).for_each(|(placing, &raw)| self.places[raw as usize] = placing);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.raw.len()
    }

    pub(super) fn values(&self, part: Part) -> &Values {
        &self.values.iter().find(|(known, _)| *known == part).expect("a fiber changes into a fiber").1
    }

    pub(super) fn motion(&self, step: &Transformation, symmetry: &Symmetry) -> Motion {
        Motion::new(&self.view, step, symmetry).expect("the planner keeps only symmetries that suit the groups")
    }

    pub(super) fn generators(&self, moves: &Moves) -> Vec<Motion> {
        moves.generators().map(|step| self.motion(step, &Symmetry::new(step.repeated(0), false))).collect()
    }

    fn place(&self, groups: impl Iterator<Item = u8>, parity_bits: u32) -> u32 {
        let rank = self.ranks.rank(groups).unwrap_or_default() as u32;
        self.places[(rank << self.parities.len() | parity_bits) as usize]
    }

    fn groups(&self, placing: u32) -> &[u8] {
        let size = self.view.slots.len();
        &self.groups[(self.raw[placing as usize] as usize >> self.parities.len()) * size..][..size]
    }

    pub(super) fn solved(&self) -> u32 {
        let is_odd = |part| rank::is_odd_rank(self.values(part).solved(&self.view, part).into());
        let parity_bits =
            self.parities.iter().fold(0, |bits, &group| bits << 1 | u32::from(is_odd(Part::Order(group))));
        self.place(self.view.pieces.iter().map(|piece| piece.group), parity_bits)
    }

    pub(super) fn change(&self, placing: u32, motion: &Motion, part: Part) -> Change {
        motion.change(&self.view, self.groups(placing), part)
    }

    fn parity_shift(&self, part: Part) -> Option<usize> {
        self.parities.iter().rev().position(|&group| Part::Order(group) == part)
    }

    /// The order's parity, if the placing holds it.
    pub(super) fn parity(&self, placing: u32, part: Part) -> Option<u32> {
        Some(self.raw[placing as usize] >> self.parity_shift(part)? & 1)
    }

    pub(super) fn moved(&self, placing: u32, motion: &Motion) -> u32 {
        let (groups, mut parity_bits) = (self.groups(placing), 0);
        for (shift, &group) in self.parities.iter().rev().enumerate() {
            let parity = self.raw[placing as usize] >> shift & 1 ^ u32::from(motion.is_odd(groups, group));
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
    /// One more than the image, or 0.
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

/// Adds to `reached` all that `steps` different steps make of it.
pub(super) fn close(
    reached: &mut BitVec,
    steps: usize,
    mut moved: impl FnMut(u32, usize) -> u32,
    control: &Control,
) -> Result<()> {
    let mut waiting: Vec<u32> = reached.iter_ones().map(|item| item as u32).collect();
    while let Some(item) = waiting.pop() {
        control.check()?;
        waiting.extend((0..steps).map(|step| moved(item, step)).filter(|&next| !reached.replace(next as usize, true)));
    }
    Ok(())
}
