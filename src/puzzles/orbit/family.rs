//! Permutation puzzles as one of the families.

use super::{
    definition::Definition,
    recipe::{draft::Draft, parse, parts::PatternRecipe},
    table::space,
};
#[cfg(feature = "build")]
use crate::{Control, Error, ErrorKind, job::plan::Planned};
use crate::{
    Result,
    recipe::{
        family::{Family, Preset},
        handle::{FamilyRecipe, Puzzle, Recipe},
    },
    store::Container,
    table::erased::Opened,
};

/// The built-in puzzles that are small enough for one table.
const WHOLE_PUZZLES: [&str; 3] = ["2x2x2", "pyraminx", "skewb"];

pub(crate) const FAMILY: Family = Family {
    puzzle: None,
    read: |source| parse::read(source).map(Recipe::new),
    presets: || WHOLE_PUZZLES.to_vec(),
    preset: |name| {
        Definition::BUILT_IN
            .contains(&name)
            .then(|| Preset { name: name.to_owned(), toml: format!("puzzle = {name:?}") })
    },
};

impl FamilyRecipe for PatternRecipe {
    fn puzzle(&self) -> Puzzle {
        if self.terms().dialect.is_some() { Puzzle::Cube } else { Puzzle::Orbit }
    }

    fn open(&self, file: Container) -> Result<Opened> {
        match self.terms().fast_index.and_then(|index| index.open) {
            Some(open) => open(self, file),
            None => space::open(self, file).map(|table| Opened::new(table.clone(), table)),
        }
    }

    #[cfg(feature = "build")]
    fn plan(&self, control: &Control) -> Result<Box<dyn Planned>> {
        Ok(Box::new(super::compile::planner::plan(self, control)?))
    }

    fn bounds(&self) -> Option<(u8, u8)> {
        Some((self.terms().storage.base?, self.fold()))
    }
}

/// What only the recipe of a permutation puzzle has.
impl Recipe {
    /// The whole of a puzzle, under its default moves.
    pub fn of_definition(definition: Definition) -> Result<Self> {
        PatternRecipe::of_definition(Draft::new(definition)).map(Self::new)
    }

    /// The orbits and moves of its puzzle, if that is a permutation puzzle.
    pub fn definition(&self) -> Option<&Definition> {
        self.downcast().map(PatternRecipe::definition)
    }

    /// The same with exact distances, and not bounds.
    pub fn without_bounds(&self) -> Result<Self> {
        let Some(recipe) = self.downcast::<PatternRecipe>() else { return Ok(self.clone()) };
        let exact = recipe.changed(|draft| {
            draft.storage.base = None;
            draft.storage.fold = None;
        });
        exact.map(Self::new)
    }

    /// Fails unless it is of a permutation puzzle.
    #[cfg(feature = "build")]
    pub(crate) fn of_orbits(&self) -> Result<&PatternRecipe> {
        self.downcast().ok_or_else(|| {
            let message = match self.puzzle() {
                Puzzle::Klotski => "Klotski is no permutation puzzle; it has a solver of its own",
                _ => "this is no permutation puzzle; name one that is",
            };
            Error::new(ErrorKind::WrongTable, message)
        })
    }
}
