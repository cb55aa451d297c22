//! A recipe with its layout: all that is known of a table before it is built.

use rustc_hash::FxHashSet;

use super::{chunks::Chunks, coordinate_moves::Coordinates, count::Count, survey::Survey};
use crate::{
    Error, ErrorKind, Remedy, Result,
    control::Control,
    orbit::{
        index::{
            keys::Keys,
            layout::{Axis, Layout, Outline, Style},
            maps::Maps,
            sifter::Sifter,
            states::Index,
        },
        recipe::parts::{PatternRecipe, Terms},
        transformation::Transformation,
    },
    space::encoding::BUNDLE_ENTRIES,
    sweep::Matrix,
    sys::SharedBytes,
};

/// The tile that the sweep uses for a table that is not tiled. It holds whole bundles of bounds.
fn flat_tile(fold: u8) -> Matrix {
    Matrix { height: (BUNDLE_ENTRIES as usize) << fold.saturating_sub(8).max(2), width: 256 }
}

/// What a layout is made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Table,
    /// Only the number of states at each depth is kept.
    Count,
}

pub(crate) struct Compiled {
    pub(crate) purpose: Purpose,
    /// In terms of the glued puzzle, if the layout has one.
    pub(crate) recipe: PatternRecipe,
    /// Until a listed table has been [`mapped`](Self::mapped), its number of states is only a bound.
    pub(crate) layout: Layout,
    /// Only a tiled table has one.
    pub(super) survey: Option<Survey>,
    pub(crate) count: Count,
    pub(crate) goals: u64,
    /// The planner's guess at the work.
    pub(crate) cycles: f64,
    /// The same for listing the goals.
    pub(crate) listing_cycles: f64,
    /// Whether the distances are known to fit four bits.
    pub(crate) is_shallow: bool,
}

pub(crate) fn too_large() -> Error {
    let message =
        "this pattern is too large to index; name fewer pieces or fewer moves, or search for solutions without a table";
    Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::Search)
}

impl Compiled {
    /// With one goal.
    pub(super) fn untiled(recipe: &PatternRecipe, layout: Layout, count: Count, cycles: f64) -> Self {
        Self {
            purpose: Purpose::Table,
            recipe: recipe.clone(),
            layout,
            survey: None,
            count,
            goals: 1,
            cycles,
            listing_cycles: 0.0,
            is_shallow: false,
        }
    }

    pub(super) fn tiled(recipe: &PatternRecipe, survey: Survey, count: Count) -> Self {
        let untiled = Self::untiled(recipe, survey.layout.clone(), count.at_most(survey.states), survey.cycles);
        Self { survey: Some(survey), ..untiled }
    }

    /// The size of the sweep's tiles.
    pub(crate) fn matrix(&self) -> Matrix {
        let [height, width] = [Axis::X, Axis::Y].map(|axis| self.layout.length(axis) as usize);
        if self.layout.style == Style::Tiled { Matrix { height, width } } else { flat_tile(self.recipe.fold()) }
    }

    /// How many tiles the sweep has.
    pub(crate) fn rows(&self) -> u64 {
        self.layout.entries(1).div_ceil((self.matrix().height * self.matrix().width) as u64)
    }

    pub(crate) fn map_bytes(&self) -> u64 {
        self.survey.as_ref().map_or_else(|| self.layout.longest_maps().representatives, Survey::map_bytes)
    }

    /// About the memory that the graph and the maps take, and the making of them. The size of the tables of the moves is
    /// guessed, on the high side, unless it is `known`.
    pub(crate) fn graph_bytes(&self, known: Option<usize>) -> u128 {
        let moves = self.recipe.steps().len() as u128;
        let views = self.layout.views.len() as u128;
        let of_survey =
            |survey: &Survey| u128::from(self.layout.classes) * moves * 8 * (views + 1) + survey.table_bytes as u128;
        // Listing the states takes a set of keys, each with its own allocation.
        let of_list = if self.layout.style == Style::Listed { 96 * u128::from(self.layout.classes) } else { 0 };
        let goals = u128::from(self.goals) * (96 + 4 * self.recipe.terms().goal.0.len() as u128);
        let of_chunks = || {
            let moves = moves as usize;
            let bytes = |chunks: &Chunks| chunks.image_bytes(moves) as u64 + chunks.node_bytes();
            u128::from(match Coordinates::new(&self.layout, moves) {
                Some(all) => 4 * all.values() * moves as u64 + all.chunks().map(bytes).fold(0, u64::max),
                None => Chunks::new(&self.layout, moves).as_ref().map_or(0, bytes),
            })
        };
        let of_moves =
            known.map_or_else(|| self.survey.as_ref().map_or_else(of_chunks, of_survey), |bytes| bytes as u128);
        of_moves + of_list + goals + 2 * u128::from(self.map_bytes())
    }

    /// The file's maps. For a listed table this finds every state, and so settles the layout.
    pub(crate) fn mapped(mut self, control: &Control) -> Result<(Self, Maps<SharedBytes>)> {
        let mut maps =
            self.survey.as_ref().map_or_else(|| self.layout.longest_maps().map(|_| Vec::new()), Survey::maps);
        if self.layout.style == Style::Listed {
            let keys = self.list(control)?;
            let outline = Outline { classes: keys.len() as u64, ..Outline::clone(&self.layout) };
            self.layout = Layout::new(outline).ok_or_else(too_large)?;
            maps.representatives = keys.concat();
        }
        Ok((self, maps.map(SharedBytes::new)))
    }

    pub(super) fn index(&self) -> Index {
        let Terms { definition, goal, .. } = self.recipe.terms();
        Index::new(definition, goal, &self.layout).expect("the layout was made for this puzzle")
    }

    /// The index of a chained table.
    pub(super) fn sifter(&self) -> Option<Sifter> {
        let Terms { definition, goal, .. } = self.recipe.terms();
        let sifter = Sifter::new(definition, goal, self.layout.chain.as_ref()?, self.layout.classes);
        Some(sifter.expect("the chain was made for this puzzle"))
    }

    /// About the size of the file.
    pub(super) fn bytes(&self) -> u64 {
        self.layout.entries(1) / 2 + self.map_bytes()
    }

    /// The keys of all states, sorted.
    fn list(&self, control: &Control) -> Result<Vec<Vec<u8>>> {
        let index = self.index();
        let keys = Keys::new(&self.layout.views);
        let mut tags = index.blank_tags();
        let mut seen = FxHashSet::default();
        let mut waiting = Vec::new();
        let mut visit = |state: &Transformation, step: &Transformation, waiting: &mut Vec<Vec<u8>>| {
            if index.read(|slot| state.then_at(step, slot), &mut tags).is_none() {
                return;
            }
            let key = keys.pack(&tags);
            if !seen.contains(&key) {
                seen.insert(key.clone());
                waiting.push(key);
            }
        };
        let identity = self.recipe.definition().identity();
        for goal in &self.recipe.goals_watched(control)?.states {
            visit(goal, &identity, &mut waiting);
        }
        while let Some(key) = waiting.pop() {
            control.check()?;
            let state = index.state(&keys.unpack(&key), 0).expect("the key was made from a state");
            for step in self.recipe.terms().moves.generators() {
                visit(&state, step, &mut waiting);
            }
        }
        let mut all: Vec<_> = seen.into_iter().collect();
        all.sort_unstable();
        Ok(all)
    }
}
