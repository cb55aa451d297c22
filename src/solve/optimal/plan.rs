//! The ways in which a search reads its tables, worked out from their recipes.
//!
//! A cube is as far from solved as its inverse and its rotations, so a table may be read for any of them.

use super::{
    node::{FAR, NEAR, STEPS},
    rules::{Rules, Traits},
    step::{self, Step},
};
use crate::{
    Error, ErrorKind, Result,
    cube::{Cube, Metric, Resident, Rotation, Sequence, Table, Turn, definition::of_cube},
    orbit::table::action::Permuted,
    solve::{
        tables::{trial_cubes, trusted, unfit},
        turns,
    },
    sort,
};
use std::array;

/// Each probe takes one bit of a node's `close`.
const MAX_PROBES: usize = 16;

/// One table, read with the cube held one way.
pub(super) struct Probe {
    pub table: Resident,
    pub axis: usize,
    traits: Traits,
}

/// All that is worked out once for a solver: which pruning tables it reads on which axes, and what their bounds prove.
pub(super) struct ProbePlan {
    pub metric: Metric,
    /// The strongest first.
    pub probes: Vec<Probe>,
    /// The rotation that brings up each axis, as far as the last that a probe is read on.
    pub axes: Vec<Rotation>,
    /// On each axis: what a step multiplies the near cube by on the right, and the far cube on the left.
    pub factors: [[[Cube; STEPS]; 2]; 3],
    pub rules: Rules,
}

impl ProbePlan {
    pub fn new(tables: &[Table], metric: Metric) -> Result<Self> {
        if !(1..=MAX_PROBES).contains(&tables.len()) {
            let message = format!("the solver takes 1 to {MAX_PROBES} tables, not {}", tables.len());
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        tables.iter().try_for_each(|table| check_is_lower_bound(table, metric))?;
        let axes = turns::axes();
        let probes = choose_probes(tables, axes, metric)?;
        let last_axis = probes.iter().map(|probe| probe.axis).fold(0, usize::max);
        Ok(Self {
            metric,
            axes: axes[..=last_axis].to_vec(),
            factors: axes.map(|rotation| [NEAR, FAR].map(|end| step_factors(rotation, end))),
            rules: Rules::new(metric, probes.iter().map(|probe| probe.traits).collect()),
            probes,
        })
    }
}

/// For each step, what it multiplies the cube at one `end` by, on the axis that `rotation` brings up.
fn step_factors(rotation: Rotation, end: usize) -> [Cube; STEPS] {
    array::from_fn(|step| match Step::from_index(step) {
        Some(step) if end == NEAR => step.cube().rotated(rotation),
        Some(step) => step.inverse().cube().rotated(rotation),
        None => Cube::SOLVED,
    })
}

pub(super) fn check_is_lower_bound(table: &Table, metric: Metric) -> Result<()> {
    let moves = table.space().indexed().moves();
    let cost = |step: Step| Some(moves.all()[moves.find(&of_cube(&step.cube()))?].cost);
    let steps = Step::all().filter(|step| step.is_in(metric));
    let missing: Sequence = steps.clone().filter(|&step| cost(step).is_none()).filter_map(Step::turn).collect();
    let why = if !missing.is_empty() {
        format!("is no lower bound for the whole cube: it does not count {missing}; use a table with all six faces")
    } else if steps.clone().any(|step| cost(step).is_none()) {
        "is no lower bound in the slice-turn metric: it counts a slice as 2; use a table such as cube-h48h3-stm"
            .to_owned()
    } else if steps.into_iter().any(|step| cost(step) > Some(1)) {
        "is no lower bound in the half-turn metric: it counts a half turn as 2; solve in qtm, or use an htm table"
            .to_owned()
    } else {
        return Ok(());
    };
    Err(unfit(table, why))
}

/// A probe for each table on each axis that gives new bounds, the strongest first. Two probes are taken to be the
/// same if they agree on all trial cubes; a wrong guess would cost time, never a solution.
fn choose_probes(tables: &[Table], axes: [Rotation; 3], metric: Metric) -> Result<Vec<Probe>> {
    let cubes: Vec<Cube> = trial_cubes(&Turn::ALL).map(|(cube, _)| cube).collect();
    let residents = tables.iter().map(trusted).collect::<Result<Vec<_>>>()?;
    // A free half turn tells something in quarter turns too.
    let is_step = |step: Step| step.turn().is_some() || step.is_in(metric);
    let mut chosen: Vec<(Vec<u8>, Probe)> = Vec::new();
    for (axis, rotation) in axes.into_iter().enumerate() {
        for table in &residents {
            let bound = |cube: Cube| table.lower_bound(table.locate(&cube.rotated(rotation)));
            let bounds: Vec<u8> = cubes.iter().copied().map(bound).collect();
            if chosen.len() < MAX_PROBES && chosen.iter().all(|(known, _)| *known != bounds) {
                let recipe = &table.space().indexed().recipe;
                let keeps_goal = |step: Step| recipe.keeps_goal(&of_cube(&step.cube().rotated(rotation)));
                let free = step::set_of(|step| is_step(step) && keeps_goal(step) && keeps_goal(step.inverse()));
                let reads_inverse = !cubes.iter().map(|cube| bound(cube.inverse())).eq(bounds.iter().copied());
                let deepest = || table.info().histogram().len().saturating_sub(1).min(u8::MAX.into()) as u8;
                let greatest = table.recipe().base().map_or_else(deepest, |base| base + 3);
                chosen.push((
                    bounds,
                    Probe { table: table.clone(), axis, traits: Traits { free, reads_inverse, greatest } },
                ));
            }
        }
    }
    sort::by_key(&mut chosen, |(bounds, _)| {
        std::cmp::Reverse(bounds.iter().map(|&bound| u32::from(bound)).sum::<u32>())
    });
    Ok(chosen.into_iter().map(|(_, probe)| probe).collect())
}
