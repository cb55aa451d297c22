//! The cube as one of the families.

use super::{dialect::CubeDialect, pieces, presets, turns};
use crate::{
    Result,
    cube::{Metric, Turn, definition},
    orbit::recipe::{draft::Draft, parse, parts::PatternRecipe},
    recipe::{
        family::{Family, Source},
        handle::Recipe,
    },
};

pub(crate) const FAMILY: Family =
    Family { puzzles: &["cube"], read, presets: || presets::names().collect(), preset: presets::find };

fn read(source: &Source) -> Result<Recipe> {
    let draft = Draft { goal: pieces::read_goal(source.keys)?, ..Draft::new(definition::definition()) };
    parse::complete(draft, Some(&CubeDialect), source).map(Recipe::new)
}

/// What a solver of the cube asks of a table.
impl Recipe {
    /// How moves are counted: `Qtm` if a permutation puzzle's powers cost their steps, and else `Htm`, where each move costs 1.
    /// See also [`has_plain_metric`](Self::has_plain_metric).
    pub fn metric(&self) -> Metric {
        let metric = self.downcast().and_then(|recipe: &PatternRecipe| recipe.terms().draft.metric.parse().ok());
        metric.unwrap_or(Metric::Htm)
    }

    /// The turns that distances are measured in, in the order of [`Turn::ALL`]. There are none unless this is a recipe of the cube
    /// in face turns.
    pub fn turns(&self) -> Vec<Turn> {
        self.of_face_turns().map_or_else(Vec::new, |recipe| turns::of_moves(&recipe.terms().moves))
    }

    /// Whether this is a recipe of the cube in face turns, and every goal is still a goal after this turn.
    ///
    /// ```
    /// use puzzlebase::{Recipe, cube::Turn};
    ///
    /// let cross = Recipe::preset("cube-cross").unwrap();
    /// assert!(cross.keeps_goal(Turn::U) && !cross.keeps_goal(Turn::F));
    /// ```
    pub fn keeps_goal(&self, turn: Turn) -> bool {
        self.of_face_turns().is_some_and(|recipe| recipe.keeps_goal(&definition::of_cube(&turn.into())))
    }

    fn of_face_turns(&self) -> Option<&PatternRecipe> {
        self.downcast().filter(|recipe: &&PatternRecipe| recipe.terms().has_fast_states())
    }
}
