//! Reads a table for a batch of states that have not been made.
//!
//! Most children are dropped at their first table, so each is ranked from its parent and its move.

use std::sync::Arc;

use super::super::descent::Child;
use crate::{
    Result,
    orbit::{
        PatternRecipe, Permutations, Table, Transformation,
        index::ranks::{Marks, Ranks, TagReader},
        symmetry::Symmetry,
    },
    space::encoding::{Encoding, Location},
    table::resident::Resident,
};

/// An open table, with every entry checked.
pub(super) struct Source {
    table: Resident<Permutations>,
    encoding: Encoding,
}

impl Source {
    pub(super) fn new(table: Table) -> Result<Self> {
        let resident = table.resident()?;
        resident.warm();
        Ok(Self { table: resident, encoding: table.stored().encoding })
    }

    pub(super) fn is_exact(&self) -> bool {
        self.encoding.base().is_none()
    }

    /// Whether the table's moves solve the state.
    pub(super) fn solves(&self, state: &Transformation) -> bool {
        self.table.lookup(state).value().is_some()
    }
}

/// A table, read for the image of each state under one symmetry of the whole search.
pub(in crate::search) struct Probe {
    source: Arc<Source>,
    symmetry: Symmetry,
    /// False for the identity.
    is_image: bool,
    /// `None` where the table ranks only states that have been made.
    reader: Option<TagReader>,
}

#[derive(Default)]
pub(in crate::search) struct Scratch {
    marks: Marks,
    /// For a table that ranks only states that have been made.
    child: Option<Transformation>,
    /// Each with its child's place in the batch.
    locations: Vec<(usize, Location)>,
}

/// What a probe knows of a move.
pub(in crate::search) struct ProbedMove {
    pub(in crate::search) effect: Transformation,
    /// The same for all powers of one move.
    family: usize,
    /// The most that one of those powers costs.
    dearest_power: u8,
}

impl ProbedMove {
    /// One for each of the recipe's moves, and then one that moves nothing.
    pub(in crate::search) fn all(recipe: &PatternRecipe) -> Vec<Self> {
        let moves = &recipe.terms().moves;
        let step = |step: usize| Self {
            effect: moves.all()[step].effect.clone(),
            family: moves.family(step).start,
            dearest_power: moves.all()[moves.family(step)].iter().fold(0, |most, power| power.cost.max(most)),
        };
        let none = Self { effect: recipe.definition().identity(), family: moves.all().len(), dearest_power: 0 };
        (0..moves.all().len()).map(step).chain([none]).collect()
    }
}

impl Probe {
    pub(super) fn new(source: Arc<Source>, symmetry: Symmetry) -> Self {
        let reader = source.table.space().numbering.direct_ranks().map(|ranks| ranks.reader(&symmetry));
        Self { source, is_image: symmetry.is_mirror() || !symmetry.transformation().is_identity(), symmetry, reader }
    }

    /// Where the entry lies of the state that `effect` makes of `parent`.
    #[inline(always)]
    fn locate(
        &self,
        quick: Option<(&Ranks, &TagReader)>,
        parent: &Transformation,
        effect: &Transformation,
        scratch: &mut Scratch,
    ) -> Location {
        let entry = match quick {
            Some((ranks, reader)) => ranks.moved_entry(reader, parent, effect, &mut scratch.marks),
            None => self.plain_entry(parent, effect, scratch),
        };
        self.source.encoding.locate_any(entry)
    }

    fn plain_entry(&self, parent: &Transformation, effect: &Transformation, scratch: &mut Scratch) -> Option<u64> {
        let child = scratch.child.get_or_insert_with(|| parent.clone());
        child.set_to_product(parent, effect);
        let numbering = &self.source.table.space().numbering;
        if self.is_image {
            *child = self.symmetry.image(child);
        }
        numbering.entry(child, &mut scratch.marks)
    }

    /// Drops the children that the table puts too far from the goal, and raises the bounds of the rest.
    ///
    /// Siblings, made by powers of one move, are one move apart. So the eldest is read first, and may rule
    /// out the others unread.
    pub(in crate::search) fn sift(
        &self,
        parents: &[Transformation],
        moves: &[ProbedMove],
        children: &mut Vec<Child>,
        scratch: &mut Scratch,
    ) {
        let table = &self.source.table;
        let quick = self.source.table.space().numbering.direct_ranks().zip(self.reader.as_ref());
        let step = |child: &Child| &moves[usize::from(child.step)];
        for is_eldests_turn in [true, false] {
            let mut eldest = Child { parent: u32::MAX, ..Child::default() };
            for (place, child) in children.iter_mut().enumerate() {
                let is_eldest = child.parent != eldest.parent || step(child).family != step(&eldest).family;
                if is_eldest {
                    eldest = *child;
                }
                child.bound = child.bound.max(eldest.bound.saturating_sub(step(child).dearest_power));
                if is_eldest == is_eldests_turn && child.bound <= child.left {
                    let location = self.locate(quick, &parents[child.parent as usize], &step(child).effect, scratch);
                    table.fetch(location);
                    scratch.locations.push((place, location));
                }
            }
            table.fetch_coded(scratch.locations.iter().map(|&(_, location)| location));
            for (place, location) in scratch.locations.drain(..) {
                children[place].bound = table.lower_bound(location).max(children[place].bound);
            }
        }
        children.retain(|child| child.bound <= child.left);
    }
}
