//! A candidate, worked out in full: the placings, classes and fiber values that are reached.
//!
//! Twists are measured so that the moves change them least. Where the moves tie two parities together, those join
//! the placing. Entries that belong to no state read as unsolvable.

use bitvec::vec::BitVec;

use super::{
    candidate::{Candidate, Model, followers, product},
    placings::{Images, Placings, close},
    reached::Reached,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::{
            layout::{Fiber, Layout, MAX_COMBINATIONS, Outline, Style},
            maps::{Maps, SYMMETRY_BITS, UNREACHED},
            view::View,
        },
        recipe::parts::PatternRecipe,
        symmetry::Symmetry,
    },
    sort,
};

/// The most words in a fiber's map, whose offsets have 32 bits.
const LONGEST_MAP: usize = 1 << 30;
/// The most steps in a search of one view's placings, and in one of their combinations: about a tenth of a second each. Past
/// either, all are taken to be reached, which wastes entries at worst.
const MOST_PLACING_STEPS: u64 = 1 << 19;
const MOST_COMBINATION_STEPS: u64 = 1 << 23;

/// What is common to all surveys of one recipe.
pub(crate) struct Surveyor<'a> {
    pub(crate) recipe: &'a PatternRecipe,
    /// Those that the groupings were made with.
    pub(crate) symmetries: &'a [Symmetry],
    pub(crate) fixed: Vec<View>,
    pub(crate) model: Model,
    /// Whether it is known that no search of a view would leave anything out.
    pub(crate) is_everything_reached: bool,
    pub(crate) control: &'a Control,
}

pub(crate) struct Survey {
    pub(super) layout: Layout,
    pub(super) placings: Vec<Placings>,
    /// For each fiber.
    pub(super) reached: Vec<Option<Reached>>,
    pub(super) classes: Classes,
    /// The states that the index spans, before symmetry.
    pub(crate) states: u128,
    /// The model's guess at the work.
    pub(super) cycles: f64,
    /// A guess at the memory for the tables of all changes.
    pub(super) table_bytes: f64,
}

pub(super) struct Classes {
    /// For each view, how many placings it has.
    radices: Vec<u32>,
    /// The combinations of the followers' placings. That many classes share each item below.
    pub(super) following: u32,
    /// For each combination of the other views' placings, a word of the class map.
    words: Vec<u32>,
    /// For each class, its first combination.
    representatives: Vec<u32>,
    /// For each class, how many combinations it has.
    pub(super) weights: Vec<u8>,
}

impl Classes {
    /// Takes a combination apart into a placing for each view. [`join`](Self::join) is the inverse.
    fn split(&self, mut combination: u32, placings: &mut [u32]) {
        for (placing, &radix) in placings.iter_mut().zip(&self.radices).rev() {
            *placing = combination % radix;
            combination /= radix;
        }
    }

    pub(super) fn join(&self, placings: impl Iterator<Item = u32>) -> u32 {
        placings.zip(&self.radices).fold(0, |combination, (placing, radix)| combination * radix + placing)
    }

    fn image(&self, images: &mut [Images], placings: &[u32], motion: usize) -> u32 {
        self.join(images.iter_mut().zip(placings).map(|(images, &placing)| images.get(placing, motion)))
    }

    /// Fills in the placings of a class's representative.
    pub(super) fn representative(&self, class: u32, placings: &mut [u32]) {
        let leading = self.representatives[(class / self.following) as usize];
        self.split(leading * self.following + class % self.following, placings);
    }

    /// The first class with these placings of the leading views, and the symmetry that takes them to its representative.
    pub(super) fn class_of(&self, placings: impl Iterator<Item = u32>) -> (u32, usize) {
        let word = self.words[self.join(placings) as usize];
        ((word >> SYMMETRY_BITS) * self.following, word as usize % (1 << SYMMETRY_BITS))
    }
}

impl Surveyor<'_> {
    /// How many symmetries go unused. Asked for by name, they are used even where they cost more than they save.
    pub(super) fn forgone(&self, used: usize) -> usize {
        if self.recipe.terms().storage.symmetry == Some(true) { self.symmetries.len() - used } else { 0 }
    }

    /// Puts the most promising first, and keeps the order of equals.
    pub(crate) fn sort(&self, candidates: &mut [Candidate]) {
        let forgone = |candidate: &Candidate| self.forgone(candidate.symmetries.len());
        sort::by(candidates, |a, b| forgone(a).cmp(&forgone(b)).then(a.cycles.total_cmp(&b.cycles)));
    }

    /// Replaces a candidate's guesses by true sizes. With `parity`, the placings hold the parity of
    /// each order that has one. `None` if the index would be too large.
    pub(crate) fn survey(&self, candidate: &Candidate, parity: bool) -> Result<Option<Survey>> {
        let mut candidate = candidate.clone();
        for fiber in &mut candidate.fibers {
            fiber.parity = parity && candidate.groupings[fiber.view].has_parity(fiber.part);
        }
        let (placings, are_searched) = self.find_placings(&candidate)?;
        candidate.placings = placings.iter().map(|placings| placings.len() as u64).collect();
        let combinations = product(&candidate.placings);
        if combinations > MAX_COMBINATIONS {
            return Ok(None);
        }
        let reached = self.find_values(&mut candidate.fibers, &placings, &are_searched)?;
        if reached.iter().flatten().any(|sets| sets.words() > LONGEST_MAP) {
            return Ok(None);
        }
        let symmetries: Vec<_> = candidate.symmetries.iter().map(|&place| self.symmetries[place].clone()).collect();
        let search = may_be_tied(&candidate.fibers, &placings, &are_searched)
            && combinations * self.generators() <= MOST_COMBINATION_STEPS;
        // Followers take every placing in every class, which would waste what a search could leave out.
        let followers = if search { 0 } else { followers(&candidate.placings, symmetries.len()) };
        let (leading, following) = placings.split_at(placings.len() - followers);
        let mut classes = self.classify(leading, &symmetries, search)?;
        for view in following {
            classes.radices.push(view.len() as u32);
            classes.following *= view.len() as u32;
        }
        candidate.classes = classes.weights.len() as u64 * u64::from(classes.following);
        candidate.choose_axes(self.model);
        let table_bytes = |fiber: &Fiber| candidate.changes(self.model, fiber) * (4.0 * fiber.length as f64 + 160.0);
        let table_bytes = candidate.fibers.iter().map(table_bytes).sum();
        let cycles = candidate.cycles;
        let states = spanned(&candidate.fibers, &reached, &classes);
        let layout = Layout::new(Outline {
            style: Style::Tiled,
            glued: Vec::new(),
            chain: None,
            views: placings.iter().map(|placings| placings.view.clone()).collect(),
            fixed: self.fixed.clone(),
            placings: candidate.placings,
            fibers: candidate.fibers,
            classes: candidate.classes,
            followers,
            symmetries,
        });
        Ok(layout.map(|layout| Survey { layout, placings, reached, classes, states, cycles, table_bytes }))
    }

    fn generators(&self) -> u64 {
        self.recipe.all_generators().count() as u64
    }

    /// For each view, its placings, and whether a search has left only those that are reached.
    fn find_placings(&self, candidate: &Candidate) -> Result<(Vec<Placings>, Vec<bool>)> {
        let mut all = Vec::new();
        let mut are_searched = Vec::new();
        for (view, grouping) in candidate.groupings.iter().enumerate() {
            let fibers: Vec<Fiber> = candidate.fibers.iter().copied().filter(|fiber| fiber.view == view).collect();
            let mut placings = Placings::new(&grouping.view, &fibers);
            let is_searched =
                !self.is_everything_reached && placings.len() as u64 * self.generators() <= MOST_PLACING_STEPS;
            if is_searched {
                placings.keep_reached(self.recipe, self.control)?;
            }
            all.push(placings);
            are_searched.push(is_searched);
        }
        Ok((all, are_searched))
    }

    /// Finds the values that each fiber reaches, and sets its length to suit.
    fn find_values(
        &self,
        fibers: &mut [Fiber],
        placings: &[Placings],
        are_searched: &[bool],
    ) -> Result<Vec<Option<Reached>>> {
        let mut reached = Vec::new();
        for fiber in fibers {
            let placings = &placings[fiber.view];
            let sets = if are_searched[fiber.view] {
                Reached::new(self.recipe, placings, fiber.part, self.control)?
            } else {
                Reached::assumed(placings, fiber.part)
            };
            fiber.length = sets.as_ref().map_or(placings.values(fiber.part).len(), Reached::length) as u64;
            reached.push(sets);
        }
        Ok(reached)
    }

    /// Sorts the combinations of these placings into classes. Without `search`, every one is taken to be reached.
    fn classify(&self, placings: &[Placings], symmetries: &[Symmetry], search: bool) -> Result<Classes> {
        let radices: Vec<u32> = placings.iter().map(|placings| placings.len() as u32).collect();
        let count = radices.iter().product::<u32>() as usize;
        // The placings of the combination at hand.
        let mut own = vec![0; placings.len()];
        let mut classes = Classes {
            radices,
            following: 1,
            words: vec![UNREACHED; count],
            representatives: Vec::new(),
            weights: Vec::new(),
        };
        let mut reached = BitVec::repeat(!search, count);
        reached.set(classes.join(placings.iter().map(Placings::solved)) as usize, true);
        for moves in self.recipe.terms().stages().into_iter().filter(|moves| search && !moves.is_empty()) {
            let mut images: Vec<_> = placings.iter().map(|view| Images::new(view, view.generators(moves))).collect();
            let moved = |combination, motion| {
                // Each combination's motions are asked for together, from the first on.
                if motion == 0 {
                    classes.split(combination, &mut own);
                }
                classes.image(&mut images, &own, motion)
            };
            close(&mut reached, moves.generators().count(), moved, self.control)?;
        }
        // The inverses, since the map says how to get from a combination back to its representative.
        let inverses: Vec<_> = symmetries.iter().map(Symmetry::inverse).collect();
        let identity = symmetries[0].transformation();
        let images = |view| Images::new(view, inverses.iter().map(|inverse| view.motion(identity, inverse)).collect());
        let mut images: Vec<_> = placings.iter().map(images).collect();
        for combination in reached.iter_ones() {
            if classes.words[combination] != UNREACHED {
                continue;
            }
            self.control.check()?;
            let class = (classes.weights.len() as u32) << SYMMETRY_BITS;
            let mut weight = 1;
            classes.words[combination] = class;
            classes.split(combination as u32, &mut own);
            for symmetry in 1..symmetries.len() {
                let image = classes.image(&mut images, &own, symmetry) as usize;
                if classes.words[image] == UNREACHED {
                    classes.words[image] = class | symmetry as u32;
                    weight += 1;
                }
            }
            classes.representatives.push(combination as u32);
            classes.weights.push(weight);
        }
        Ok(classes)
    }
}

/// Whether a search of the combinations of the views' placings might find some that are never reached.
fn may_be_tied(fibers: &[Fiber], placings: &[Placings], are_searched: &[bool]) -> bool {
    let varying: Vec<usize> = (0..placings.len()).filter(|&view| placings[view].len() > 1).collect();
    match varying[..] {
        [view] if are_searched[view] => false,
        _ => fibers.iter().any(|fiber| fiber.parity) || varying.iter().any(|&view| are_searched[view]),
    }
}

/// The states that an index spans, before symmetry.
fn spanned(fibers: &[Fiber], reached: &[Option<Reached>], classes: &Classes) -> u128 {
    let mut placings = vec![0; classes.radices.len()];
    let states_of_class = |(class, &weight): (u32, &u8)| {
        classes.representative(class, &mut placings);
        let lengths = fibers.iter().zip(reached).map(|(fiber, reached)| match reached {
            Some(reached) => reached.sets[reached.set_of[placings[fiber.view] as usize] as usize].len() as u128,
            None => fiber.length.into(),
        });
        lengths.fold(weight.into(), u128::saturating_mul)
    };
    let weights = classes.weights.iter().flat_map(|weight| std::iter::repeat_n(weight, classes.following as usize));
    (0..).zip(weights).map(states_of_class).fold(0, u128::saturating_add)
}

impl Survey {
    pub(super) fn maps(&self) -> Maps<Vec<u8>> {
        let bytes = |words: &[u32], is_needed: bool| {
            if is_needed { words.iter().flat_map(|word| word.to_le_bytes()).collect() } else { Vec::new() }
        };
        let is_partial = |view: &Placings| view.len() < view.places.len();
        let merges = self.classes.representatives.len() < self.classes.words.len();
        Maps {
            placings: self.placings.iter().map(|view| bytes(&view.places, is_partial(view))).collect(),
            raw_placings: self.placings.iter().map(|view| bytes(&view.raw, is_partial(view))).collect(),
            classes: bytes(&self.classes.words, merges),
            representatives: bytes(&self.classes.representatives, merges),
            fibers: self
                .reached
                .iter()
                .map(|sets| sets.as_ref().map_or_else(Vec::new, |sets| bytes(&sets.to_words(), true)))
                .collect(),
        }
    }

    /// The size of all [`maps`](Self::maps).
    pub(super) fn map_bytes(&self) -> u64 {
        let of_view = |view: &Placings| if view.len() < view.places.len() { view.len() + view.places.len() } else { 0 };
        let placing_words: usize = self.placings.iter().map(of_view).sum();
        let fiber_words: usize = self.reached.iter().flatten().map(Reached::words).sum();
        let classes = self.classes.representatives.len();
        let combinations = self.classes.words.len();
        let class_words = if classes < combinations { classes + combinations } else { 0 };
        4 * (placing_words + fiber_words + class_words) as u64
    }
}
