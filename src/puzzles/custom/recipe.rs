//! The recipe of a custom space, with its code or without.

use std::{fmt, panic::AssertUnwindSafe, sync::Arc};

use super::stored::{self, PUZZLE, recipe_text};
#[cfg(feature = "build")]
use crate::{Control, job::plan::Planned};
use crate::{
    Error, ErrorKind, Result,
    recipe::{
        family::{Family, Source},
        handle::{FamilyRecipe, Puzzle, Recipe},
    },
    space::states::Space,
    store::Container,
    table::erased::Opened,
};

pub(crate) const FAMILY: Family = Family { puzzles: &[PUZZLE], read, presets: Vec::new, preset: |_| None };

impl Recipe {
    /// That of a space of your own, for a [`Builder`](crate::build::Builder) to build. Its text has only the space's identity and
    /// size, so [`Table::with_space`](crate::Table::with_space) opens the table.
    pub fn of_space(space: impl Space) -> Self {
        recipe_of(Arc::new(space))
    }
}

pub(crate) fn recipe_of<S: Space>(space: Arc<S>) -> Recipe {
    Recipe::new(WithCode(AssertUnwindSafe(space)))
}

/// A space is only ever read, so a panic leaves nothing half done.
struct WithCode<S>(AssertUnwindSafe<Arc<S>>);

impl<S: Space> FamilyRecipe for WithCode<S> {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Custom
    }

    fn open(&self, file: Container) -> Result<Opened> {
        Ok(Opened::without_text(stored::open(file, self.0.clone())?))
    }

    #[cfg(feature = "build")]
    fn plan(&self, _: &Control) -> Result<Box<dyn Planned>> {
        Ok(Box::new(super::build::Plan { space: self.0.clone() }))
    }
}

impl<S: Space> fmt::Display for WithCode<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&recipe_text(&self.0.identity(), self.0.len()))
    }
}

/// What a file says. That is enough to describe, check and pack it.
struct WithoutCode {
    text: String,
}

fn read(Source { keys, puzzle, .. }: &Source) -> Result<Recipe> {
    keys.allow_only(&["puzzle", "name", "identity", "ranks"])?;
    let (Some(identity), Some(ranks)) = (keys.get("identity"), keys.get("ranks")) else {
        return Err(puzzle.fault("only a Rust program makes a custom space; name another puzzle"));
    };
    Ok(Recipe::new(WithoutCode { text: recipe_text(identity.text()?, ranks.number()?) }))
}

fn needs_code(what: &str) -> Error {
    Error::new(ErrorKind::WrongTable, format!("this is a custom space; {what} with the program that defines it"))
}

impl FamilyRecipe for WithoutCode {
    fn puzzle(&self) -> Puzzle {
        Puzzle::Custom
    }

    fn open(&self, _: Container) -> Result<Opened> {
        Err(needs_code("read its table"))
    }

    #[cfg(feature = "build")]
    fn plan(&self, _: &Control) -> Result<Box<dyn Planned>> {
        Err(needs_code("build its table"))
    }
}

impl fmt::Display for WithoutCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
