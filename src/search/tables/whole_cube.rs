//! The search for a whole cube by all face turns, which the [optimal solver](crate::solve::Optimal) does many times as fast.

use std::slice;

use super::super::{aim::Aim, descent::Branch, kinds};
use crate::{
    Result,
    catalog::{Catalog, Entry, TableFile},
    cube::{
        Cube, Metric, Turn,
        definition::{of_cube, to_cube},
    },
    orbit::Transformation,
    solve::{
        Optimal,
        choice::{BEST_FAMILY, choices, preset},
    },
    sort,
};

/// Each end is a search of its own.
const MOST_ENDS: usize = 32;
/// The edges and the corners.
const TURNING_ORBITS: usize = 2;
/// An H48 table hardly sees where the pieces are, so it bounds little around a cube such as a PLL. There this one is read beside it, and
/// spares nine nodes in ten or more. Around other cubes it would only slow the search.
const COMPANION: &str = "cube-corners";

/// An aim that the solver can take.
#[derive(Clone)]
pub(super) struct WholeCube {
    metric: Metric,
    /// The inverse of each cube at which a solution may end.
    ends_undone: Vec<Cube>,
    /// For each of [`Turn::ALL`], its place among the aim's moves.
    steps: Vec<usize>,
}

/// Presets that the solver can search with.
pub(super) struct Choice {
    pub(super) entries: Vec<Entry>,
    /// The [`COMPANION`], if they need it.
    pub(super) companion: Option<Entry>,
    /// Whether a search may build them. No other table of the same size prunes as well.
    pub(super) is_worth_building: bool,
    /// For each byte of theirs, about how many states the parts of a goal would need to be as quick.
    pub(super) strength_a_byte: f64,
}

impl WholeCube {
    pub(super) fn of(aim: &Aim) -> Option<Self> {
        let terms = aim.recipe.terms();
        terms.dialect?;
        let shows_all = terms.definition.orbits()[..TURNING_ORBITS].iter().all(|orbit| {
            kinds::kinds(&terms.goal, orbit).len() == orbit.pieces()
                && terms.goal.0[orbit.slots()].iter().all(|piece| piece.modulus == orbit.orientations())
        });
        let moves = aim.moves();
        let has_each_turn = moves.all().len() == Turn::ALL.len() && moves.has_all_powers();
        if !shows_all || !has_each_turn || aim.has_more_ends_than(MOST_ENDS) {
            return None;
        }
        let metric = if moves.all_cost_one() { Metric::Htm } else { Metric::Qtm };
        let place = |turn: Turn| {
            moves.find(&of_cube(&turn.into())).filter(|&place| moves.all()[place].cost == metric.cost(turn))
        };
        // With its centres still, a state is a cube.
        let undone =
            |end: &Transformation| Some(to_cube(end)).filter(|cube| of_cube(cube) == *end).map(|cube| cube.inverse());
        Some(Self {
            metric,
            steps: Turn::ALL.into_iter().map(place).collect::<Option<_>>()?,
            ends_undone: aim.ends()?.map(undone).collect::<Option<_>>()?,
        })
    }

    pub(super) fn choices(&self, catalog: &Catalog) -> Result<Vec<Choice>> {
        let companion = preset(catalog, COMPANION, self.metric)?;
        let choice = |entries: Vec<Entry>| {
            let is_worth_building = entries[0].name().starts_with(BEST_FAMILY);
            let is_of_bounds = entries[0].recipe().base().is_some();
            let strength_a_byte = match (is_worth_building, is_of_bounds) {
                (true, _) => 4000.0,
                (false, true) => 800.0,
                (false, false) => 50.0,
            };
            Choice {
                entries,
                companion: is_worth_building.then(|| companion.clone()),
                is_worth_building,
                strength_a_byte,
            }
        };
        Ok(choices(catalog, self.metric)?.into_iter().map(choice).collect())
    }

    pub(super) fn solver(&self, files: &[TableFile]) -> Result<CubeSolver> {
        let with_all = Optimal::open(files, self.metric)?;
        let h48 = files.iter().find(|file| files.len() > 1 && file.info().name().starts_with(BEST_FAMILY));
        let without_companion = h48.map(|h48| Optimal::open(slice::from_ref(h48), self.metric)).transpose()?;
        Ok(CubeSolver { with_all, without_companion, aim: self.clone() })
    }
}

pub(in crate::search) struct CubeSolver {
    with_all: Optimal,
    without_companion: Option<Optimal>,
    aim: WholeCube,
}

impl CubeSolver {
    pub(in crate::search) fn takes(branch: &Branch<Transformation>) -> bool {
        (1..=Optimal::LONGEST).contains(&branch.left)
    }

    /// The paths that a [`Descent`](super::super::descent::Descent) finds from `branch`, in its order, and how many nodes that took.
    pub(in crate::search) fn paths(
        &self,
        aim: &Aim,
        branch: &Branch<Transformation>,
        should_stop: impl Fn() -> bool,
    ) -> (Vec<Vec<usize>>, u64) {
        let moves = aim.moves();
        let step_of = |turn: Turn| self.aim.steps[turn.index()];
        let mut paths = Vec::new();
        let mut nodes = 0;
        for &undone in &self.aim.ends_undone {
            let cube = undone * to_cube(&branch.state);
            let allowed = |turn| moves.is_allowed(step_of(turn), branch.barred);
            let optimal =
                self.without_companion.as_ref().filter(|alone| !alone.sees_as_near(&cube)).unwrap_or(&self.with_all);
            let (found, looked_at) = optimal.every_path(&cube, allowed, branch.left, &should_stop);
            nodes += looked_at;
            for turns in found {
                let mut path: Vec<usize> = turns.into_iter().map(step_of).collect();
                // The aim may have opposite faces in another order than the solver has.
                path.chunk_by_mut(|&a, &b| moves.commute(a, b)).for_each(sort::ascending);
                if is_new_path(aim, branch, &path) {
                    paths.push([&branch.path[..], &path].concat());
                }
            }
        }
        sort::ascending(&mut paths);
        (paths, nodes)
    }
}

/// Whether `path` may follow the branch, and meets the goal at its end and not before.
fn is_new_path(aim: &Aim, branch: &Branch<Transformation>, path: &[usize]) -> bool {
    let moves = aim.moves();
    let mut state = branch.state.clone();
    let mut barred = branch.barred;
    for &step in path {
        if !moves.is_allowed(step, barred) || aim.finish(&state).is_some() {
            return false;
        }
        state = moves.after(&state, &[step]);
        barred = moves.barred_after(barred, step);
    }
    aim.finish(&state).is_some()
}
