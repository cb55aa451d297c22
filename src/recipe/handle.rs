//! The one type of recipe.

use std::{any::Any, fmt, panic::RefUnwindSafe, sync::Arc};

#[cfg(feature = "build")]
use crate::{
    Control, Error, ErrorKind,
    job::{
        context::{Job, too_large_for_memory},
        plan::Planned,
        tally::Tally,
    },
    store::Size,
};
use crate::{Result, store::Container, table::erased::Opened};

/// How the states of a table, or those in a file, are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Klotski layouts.
    Klotski,
    /// States of the 3x3x3 cube.
    Cube,
    /// States of any permutation puzzle from a definition: moves in its own notation, or KPuzzle patterns.
    Orbit,
    /// Boards of sliding tiles.
    Tiles,
    /// Those of a program's own [`Space`](crate::Space), which have no text.
    Custom,
}

/// What a table holds: a puzzle, its moves and a goal.
///
/// It is parsed from TOML, or from JSON with the same keys; the path of a definition or a pattern there starts from the current
/// folder. It displays as canonical TOML that names no file, so two recipes that mean the same are equal.
///
/// ```
/// use puzzlebase::Recipe;
///
/// let recipe: Recipe = r#"
///     puzzle = "cube"
///     solved = ["FD", "RD", "BD", "LD"]
/// "#.parse()?;
/// assert_eq!(Some(recipe), Recipe::preset("cube-cross"));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Recipe(Arc<dyn FamilyRecipe>);

/// A recipe in the terms of its own family. It displays as canonical TOML, without a name.
pub(crate) trait FamilyRecipe: Any + fmt::Display + Send + Sync + RefUnwindSafe {
    fn puzzle(&self) -> Puzzle;

    /// `file` holds this recipe's table.
    fn open(&self, file: Container) -> Result<Opened>;

    /// Works out all that is known of the table before it is built.
    #[cfg(feature = "build")]
    fn plan(&self, control: &Control) -> Result<Box<dyn Planned>>;

    /// Counts the states at each distance. By default that builds the table in memory, and lists no states.
    #[cfg(feature = "build")]
    fn count(&self, job: &Job, tally: &mut Tally) -> Result<()> {
        let refused = |why: &str| Err(Error::new(ErrorKind::WrongTable, format!("{} {why}", job.name())));
        if tally.request.furthest > 0 {
            return refused("lists its furthest states only from its table; build that, and sample its last distance");
        }
        let planned = self.plan(job.control())?;
        let estimate = planned.estimate(job.memory());
        let needed = estimate.likely_memory + estimate.bytes;
        if needed > job.memory().into() {
            return Err(too_large_for_memory(job.name(), Size(needed), job.memory()));
        }
        match planned.build(&job.in_memory())?.info().histogram() {
            [] => refused("holds no distances; count a table that does"),
            histogram => tally.copy(histogram),
        }
    }

    /// The `base` and the `fold` of a table of bounds.
    fn bounds(&self) -> Option<(u8, u8)> {
        None
    }
}

impl Recipe {
    pub(crate) fn new(recipe: impl FamilyRecipe) -> Self {
        Self(Arc::new(recipe))
    }

    pub(crate) fn in_family(&self) -> &dyn FamilyRecipe {
        &*self.0
    }

    pub(crate) fn downcast<R: FamilyRecipe>(&self) -> Option<&R> {
        let recipe: &dyn Any = &*self.0;
        recipe.downcast_ref()
    }

    /// How the states of its table are written.
    pub fn puzzle(&self) -> Puzzle {
        self.0.puzzle()
    }

    /// For a table of two-bit bounds, its base: it holds distances `base + 1` and `base + 2` exactly, and lower bounds for the rest.
    pub fn base(&self) -> Option<u8> {
        self.0.bounds().map(|(base, _)| base)
    }

    /// How many times a table of bounds is halved. Unless this is 0, each entry is the least of those it covers.
    pub fn fold(&self) -> u8 {
        self.0.bounds().map_or(0, |(_, fold)| fold)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recipe").field(&self.to_string()).finish()
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Recipe {}
