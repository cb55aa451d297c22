//! A compiled recipe as a [`Graph`] for the sweep.

use rustc_hash::FxHashMap;

use super::{
    chunk_moves::ChunkMoves,
    chunks::Chunks,
    compiled::Compiled,
    coordinate_moves::{CoordinateMoves, Coordinates},
    coset_moves::CosetMoves,
    links::Links,
    scatter::Lookups,
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::{coder::Coder, layout::Axis, maps::Maps},
        recipe::moves::Move,
        transformation::Transformation,
    },
    sweep::{Cell, Graph, Matrix, Scatter, Steps},
    sys::SharedBytes,
};

/// A table of bounds tells apart the depths up to this far beyond its base. All deeper states read alike.
const DEPTHS_PAST_BASE: usize = 2;

pub(crate) struct StateGraph {
    rows: usize,
    matrix: Matrix,
    costs: Vec<usize>,
    longest_round_trip: usize,
    last_depth: Option<usize>,
    fold: u8,
    /// For each run of `run_rows` rows, how many states each of its cells stands for. Empty unless the table is tiled.
    weights: Vec<u8>,
    run_rows: usize,
    /// The cells at depth 0, for each row that has any.
    goals: FxHashMap<usize, Vec<Cell>>,
    mover: Mover,
}

enum Mover {
    /// Moves whole tiles.
    Links(Links),
    /// Moves one state at a time, by tables that take so many bytes.
    Scatter(Box<dyn Scatter + Send>, usize),
}

impl Mover {
    fn scatter<S: Scatter + Send + 'static>(moves: S, bytes: fn(&S) -> usize) -> Self {
        let bytes = bytes(&moves);
        Self::Scatter(Box::new(moves), bytes)
    }
}

impl StateGraph {
    pub(crate) fn new(compiled: &Compiled, maps: &Maps<SharedBytes>, control: &Control) -> Result<Self> {
        let recipe = &compiled.recipe;
        let steps = recipe.steps();
        let index = compiled.index();
        let coder = Coder::new(&compiled.layout, maps.clone(), 1);
        let sifter = compiled.sifter();
        let mut tags = index.blank_tags();
        let entry = |goal: &Transformation| match &sifter {
            Some(sifter) => sifter.entry(|slot| goal.0[slot]),
            None => index.entry(&coder, |slot| goal.0[slot], &mut tags),
        };
        let goals = goal_cells(compiled, entry, control)?;
        // A tile pulls through each move, but a scattered state is pushed back through it.
        let effect = |step: &&Move| if compiled.survey.is_some() { step.effect.clone() } else { step.effect.inverse() };
        let effects: Vec<_> = steps.iter().map(effect).collect();
        let effects = Vec::from_iter(&effects);
        let mover = if let Some(survey) = &compiled.survey {
            Mover::Links(Links::new(survey, &effects, control)?)
        } else if let Some(sifter) = sifter {
            Mover::scatter(CosetMoves::new(sifter, &effects), CosetMoves::bytes)
        } else if let Some(coordinates) = Coordinates::new(&compiled.layout, steps.len())
            && let Some(moves) = CoordinateMoves::new(coordinates, &effects, control)?
        {
            Mover::scatter(moves, CoordinateMoves::bytes)
        } else if let Some(chunks) = Chunks::new(&compiled.layout, steps.len())
            && let Some(moves) = ChunkMoves::new(&compiled.layout, chunks, &effects, control)?
        {
            Mover::scatter(moves, ChunkMoves::bytes)
        } else {
            // This suits any layout, but is far slower.
            Mover::scatter(Lookups { index, coder, steps: effects.into_iter().cloned().collect() }, |_| 0)
        };
        let [_, follower_combinations] = compiled.layout.combinations();
        Ok(Self {
            rows: compiled.rows() as usize,
            matrix: compiled.matrix(),
            costs: steps.iter().map(|step| step.cost.into()).collect(),
            longest_round_trip: recipe.terms().moves.longest_round_trip(),
            last_depth: recipe.base().map(|base| usize::from(base) + DEPTHS_PAST_BASE),
            fold: recipe.fold(),
            weights: compiled.survey.as_ref().map_or_else(Vec::new, |survey| survey.classes.weights.clone()),
            run_rows: (compiled.layout.length(Axis::Row) * follower_combinations) as usize,
            goals,
            mover,
        })
    }

    /// The memory that the tables of the moves take.
    pub(crate) fn bytes(&self) -> usize {
        match &self.mover {
            Mover::Links(links) => links.bytes(),
            Mover::Scatter(_, bytes) => *bytes,
        }
    }
}

/// The cells of the recipe's goals, by row.
fn goal_cells(
    compiled: &Compiled,
    mut entry: impl FnMut(&Transformation) -> Option<u64>,
    control: &Control,
) -> Result<FxHashMap<usize, Vec<Cell>>> {
    let matrix = compiled.matrix();
    let tile_cells = (matrix.height * matrix.width) as u64;
    let mut goals = FxHashMap::<usize, Vec<Cell>>::default();
    for goal in &compiled.recipe.goals_watched(control)?.states {
        let entry = entry(goal).expect("a goal has an entry");
        let row = (entry / tile_cells) as usize;
        let cell = (entry % tile_cells) as usize;
        goals.entry(row).or_default().push([(cell / matrix.width) as u16, (cell % matrix.width) as u16]);
    }
    Ok(goals)
}

impl Graph for StateGraph {
    fn rows(&self) -> usize {
        self.rows
    }

    fn matrix(&self) -> Matrix {
        self.matrix
    }

    fn costs(&self) -> &[usize] {
        &self.costs
    }

    fn longest_round_trip(&self) -> usize {
        self.longest_round_trip
    }

    #[inline]
    fn steps(&self) -> Steps<'_> {
        match &self.mover {
            Mover::Links(links) => Steps::Tiles(links),
            Mover::Scatter(moves, _) => Steps::Cells(&**moves),
        }
    }

    fn goals(&self, row: usize) -> &[Cell] {
        self.goals.get(&row).map_or(&[], Vec::as_slice)
    }

    fn weight(&self, row: usize) -> u64 {
        self.weights.get(row / self.run_rows).copied().map_or(1, u64::from)
    }

    fn last_depth(&self) -> Option<usize> {
        self.last_depth
    }

    fn fold(&self) -> u8 {
        self.fold
    }
}
