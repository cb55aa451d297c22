//! Between a state of any puzzle and its entry, in the quickest way that the table's layout allows.

use std::sync::OnceLock;

use crate::{
    orbit::{
        definition::Definition,
        index::{
            coder::Coder,
            glue::Glue,
            layout::Layout,
            maps::Maps,
            ranks::{Marks, Ranks, TagReader},
            sifter::Sifter,
            states::Index,
        },
        recipe::parts::{PatternRecipe, Terms},
        transformation::Transformation,
    },
    store::Section,
};

pub(crate) struct Numbering {
    recipe: PatternRecipe,
    glue: Option<Glue>,
    /// The puzzle that the rest is about: the glued one, if there is one.
    definition: Definition,
    layout: Layout,
    maps: Maps<Section>,
    /// Tiles are padded to multiples of this.
    unit: u64,
    /// Only a chained table has one.
    sifter: Option<Sifter>,
    index: Index,
    coder: OnceLock<Coder>,
    /// Made for the first lookup. `None` where only the plain index will do.
    ranks: OnceLock<Option<Ranks>>,
    reader: OnceLock<TagReader>,
}

impl Numbering {
    /// `None` unless the layout is one of the recipe's puzzle.
    pub(crate) fn new(recipe: &PatternRecipe, layout: &Layout, maps: Maps<Section>, unit: u64) -> Option<Self> {
        let Terms { definition, goal, .. } = recipe.terms();
        let glue = if layout.glued.is_empty() { None } else { Some(Glue::new(definition, goal, &layout.glued)?) };
        let (definition, goal) =
            glue.as_ref().map_or((definition, goal), |glue| (&glue.definition, glue.definition.solved()));
        let sifter = match &layout.chain {
            Some(chain) => Some(Sifter::new(definition, goal, chain, layout.classes)?),
            None => None,
        };
        Some(Self {
            recipe: recipe.clone(),
            index: Index::new(definition, goal, layout)?,
            layout: layout.clone(),
            maps,
            unit,
            coder: OnceLock::new(),
            definition: definition.clone(),
            glue,
            sifter,
            ranks: OnceLock::new(),
            reader: OnceLock::new(),
        })
    }

    fn coder(&self) -> &Coder {
        self.coder.get_or_init(|| Coder::new(&self.layout, self.maps.clone(), self.unit))
    }

    fn ranks(&self) -> Option<&Ranks> {
        self.ranks
            .get_or_init(|| Ranks::new(&self.definition, &self.layout, &self.index, &self.maps, self.unit))
            .as_ref()
    }

    /// What ranks the puzzle's own states straight from their slots, if anything does.
    #[cfg(feature = "build")]
    pub(crate) fn direct_ranks(&self) -> Option<&Ranks> {
        if self.glue.is_some() { None } else { self.ranks() }
    }

    /// `None` if the table's moves cannot reach the state.
    #[inline]
    pub(crate) fn entry(&self, state: &Transformation, marks: &mut Marks) -> Option<u64> {
        match &self.glue {
            Some(glue) => self.glued_entry(&glue.glued(state)?, marks),
            None => self.glued_entry(state, marks),
        }
    }

    /// The same for a state that is glued if it has to be.
    fn glued_entry(&self, state: &Transformation, marks: &mut Marks) -> Option<u64> {
        if let Some(sifter) = &self.sifter {
            return sifter.entry(|slot| state.0[slot]);
        }
        let Some(ranks) = self.ranks() else {
            return self.index.entry(self.coder(), |slot| state.0[slot], &mut self.index.blank_tags());
        };
        if !self.index.keeps_fixed_views(|slot| state.0[slot]) {
            return None;
        }
        ranks.entry(self.reader.get_or_init(|| ranks.reader(&self.layout.symmetries[0])), state, marks)
    }

    /// A state that the table's symmetry of this number takes to the entry, unless that is padding.
    pub(crate) fn state(&self, entry: u64, symmetry: usize) -> Option<Transformation> {
        let state = match &self.sifter {
            Some(sifter) if entry < self.layout.classes => sifter.state(entry)?,
            Some(_) => return None,
            None => self.index.state(&self.coder().tags(entry)?, symmetry)?,
        };
        let Some(glue) = &self.glue else { return Some(state) };
        let Terms { definition, goal, .. } = self.recipe.terms();
        glue.unglued(definition, goal, &state)
    }
}
