//! Sliding tiles as one of the families.

use super::{
    board::{Board, Metric},
    recipe::{NAMED, PUZZLE, Terms},
    table::space,
};
#[cfg(feature = "build")]
use crate::{
    Control,
    job::{context::Job, plan::Planned, tally::Tally},
};
use crate::{
    Result,
    recipe::{
        family::{Family, Preset},
        handle::{FamilyRecipe, Puzzle, Recipe},
    },
    store::Container,
    table::erased::Opened,
};

pub(crate) const FAMILY: Family = Family {
    puzzles: &[PUZZLE, NAMED[0].0, NAMED[1].0, NAMED[2].0, NAMED[3].0],
    read: |source| Terms::read(source.keys, source.puzzle).map(Recipe::new),
    // The others have too many boards for one table.
    presets: || vec![NAMED[0].0],
    preset: |name| {
        let is_named = NAMED.iter().any(|(named, _)| *named == name);
        is_named.then(|| Preset { name: name.to_owned(), toml: format!("puzzle = {name:?}") })
    },
};

impl FamilyRecipe for Terms {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Tiles
    }

    fn open(&self, file: Container) -> Result<Opened> {
        space::open(self, file).map(|table| Opened::new(table.clone(), table))
    }

    #[cfg(feature = "build")]
    fn plan(&self, _: &Control) -> Result<Box<dyn Planned>> {
        Ok(Box::new(super::index::Index::new(self)?))
    }

    #[cfg(feature = "build")]
    fn count(&self, job: &Job, tally: &mut Tally) -> Result<()> {
        crate::sys::npm::left_out()?;
        super::build::count(&super::index::Index::new(self)?, job, tally)
    }
}

/// What only a recipe of sliding tiles has.
impl Recipe {
    /// Its goal and its metric, if it is one of sliding tiles.
    pub fn tile_goal(&self) -> Option<(Board, Metric)> {
        self.downcast().map(|terms: &Terms| (terms.goal, terms.metric))
    }
}
