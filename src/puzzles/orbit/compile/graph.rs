//! A compiled recipe as a [`Graph`] for the sweep.

use rustc_hash::FxHashMap;

use super::{compiled::Compiled, links::Links, scatter::Lookups};
use crate::{
    Result,
    control::Control,
    orbit::index::{coder::Coder, layout::Axis, maps::Maps},
    sweep::{Cell, Graph, Matrix, Steps},
    sys::SharedBytes,
};

pub(crate) struct StateGraph {
    rows: usize,
    matrix: Matrix,
    costs: Vec<usize>,
    last_depth: Option<usize>,
    fold: u8,
    /// For each run of rows of a tiled table.
    weights: Vec<u8>,
    run_rows: usize,
    goals: FxHashMap<usize, Vec<Cell>>,
    mover: Mover,
}

enum Mover {
    Links(Links),
    Lookups(Box<Lookups>),
}

impl StateGraph {
    pub(crate) fn new(compiled: &Compiled, maps: &Maps<SharedBytes>, control: &Control) -> Result<Self> {
        let (recipe, matrix, steps) = (&compiled.recipe, compiled.matrix(), compiled.recipe.steps());
        let (index, coder) = (compiled.index(), Coder::new(&compiled.layout, maps.clone(), 1));
        let (mut goals, mut tags) = (FxHashMap::<usize, Vec<Cell>>::default(), index.blank_tags());
        for goal in &recipe.goals_watched(control)?.states {
            let entry = index.entry(&coder, |slot| goal.0[slot], &mut tags).expect("a goal has an entry");
            let cells = (matrix.height * matrix.width) as u64;
            let (row, cell) = ((entry / cells) as usize, (entry % cells) as usize);
            goals.entry(row).or_default().push([cell / matrix.width, cell % matrix.width].map(|place| place as u16));
        }
        let effects: Vec<_> = steps.iter().map(|step| &step.effect).collect();
        Ok(Self {
            rows: compiled.rows() as usize,
            matrix,
            costs: steps.iter().map(|step| step.cost.into()).collect(),
            last_depth: recipe.base().map(|base| usize::from(base) + 2),
            fold: recipe.fold(),
            weights: compiled.survey.as_ref().map_or_else(Vec::new, |survey| survey.classes.weights.clone()),
            run_rows: (compiled.layout.length(Axis::Row) * compiled.layout.combinations()[1]) as usize,
            goals,
            mover: match &compiled.survey {
                Some(survey) => Mover::Links(Links::new(survey, &effects, control)?),
                None => {
                    Mover::Lookups(Box::new(Lookups { index, coder, steps: effects.into_iter().cloned().collect() }))
                }
            },
        })
    }

    /// The memory that the links between tiles take.
    pub(crate) fn bytes(&self) -> usize {
        if let Mover::Links(links) = &self.mover { links.bytes() } else { 0 }
    }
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

    #[inline]
    fn steps(&self) -> Steps<'_> {
        match &self.mover {
            Mover::Links(links) => Steps::Tiles(links),
            Mover::Lookups(lookups) => Steps::Cells(&**lookups),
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
