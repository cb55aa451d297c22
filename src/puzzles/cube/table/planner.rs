//! Picks the layout for a recipe of face turns, from the general compiler's candidates.
//!
//! The views are always the edges and the corners, whole, as the cube's own index needs. Only a recipe with `fold`
//! may have followers, and with them more symmetries.

use super::scheme::{MAX_ORDERED, SCHEME};
use crate::{
    Result,
    control::Control,
    cube::{
        orbits::Orbit,
        recipe::{faces::Recipe, presets},
    },
    orbit::{
        compile::{
            candidate::{Candidate, Model, SYMMETRY_PAYS_FROM},
            compiled::{Compiled, too_large},
            count::{self, Count},
            grouping::{Grouping, groupings},
            region::{Circuits, Region},
            survey::{Survey, Surveyor},
        },
        symmetry::Symmetry,
    },
};

/// With more turns than this, the corners that move can be put in any order.
const FEW_TURNS: usize = 7;

pub(crate) fn plan(cube_recipe: &Recipe, control: &Control) -> Result<Compiled> {
    let (recipe, turns, is_free) = (cube_recipe.general(), cube_recipe.turns().len(), cube_recipe.reaches_every_cube());
    let goals = count::goals(recipe, control)?;
    let regions = Orbit::TURNING.map(|orbit| {
        let slots: Vec<u16> = (orbit.first() as u16..).take(orbit.slots()).collect();
        let twists = Circuits::new(&slots, recipe.terms().moves.generators()).twists;
        Region::new(recipe, slots, 1, twists)
    });
    let grouped = |symmetries: &[Symmetry]| {
        let fits = |grouping: &Grouping| grouping.longest_order() <= MAX_ORDERED;
        regions.each_ref().map(|region| groupings(region, symmetries).into_iter().filter(fits).collect::<Vec<_>>())
    };
    let mut symmetries = vec![Symmetry::new(recipe.definition().identity(), false)];
    let [mut edges, mut corners] = grouped(&symmetries);
    if cube_recipe.storage.symmetry.unwrap_or(edges[0].states() * corners[0].states() >= SYMMETRY_PAYS_FROM) {
        symmetries = recipe.symmetries();
        [edges, corners] = grouped(&symmetries);
    }
    let (allows_followers, fold) = (cube_recipe.storage.fold.is_some(), recipe.fold());
    let model =
        Model { moves: turns, worst_slowdown: f64::INFINITY, exhaustive_fibers: usize::MAX, allows_followers, fold };
    let pairs = edges.iter().flat_map(|edges| corners.iter().map(move |corners| vec![edges, corners]));
    let mut candidates: Vec<Candidate> = pairs.filter_map(|pair| Candidate::new(pair, model)).collect();
    let most_steps = [if is_free { 0 } else { u64::MAX }, u64::MAX];
    let surveyor = Surveyor { recipe, symmetries: &symmetries, fixed: Vec::new(), model, most_steps, control };
    surveyor.sort(&mut candidates);

    // Few moves can tie pieces together in ways that show only in a survey: the corners under <R,U>
    // have 120 orders, not 720, but only as one group.
    let corner_groups = |candidate: &Candidate| candidate.groupings[1].view.groups.len();
    let whole_corners = candidates.iter().min_by_key(|candidate| corner_groups(candidate));
    let whole_corners =
        whole_corners.filter(|whole| turns <= FEW_TURNS && corner_groups(&candidates[0]) > corner_groups(whole));
    let all_differ = Orbit::TURNING.iter().all(|&orbit| cube_recipe.pieces.pattern.kinds(orbit).len() == orbit.slots());
    let parities: &[bool] = if is_free && !all_differ { &[false] } else { &[false, true] };
    let count = if is_free { Count { states: u128::MAX, is_exact: true } } else { count::states(recipe) };
    let mut best = None::<Survey>;
    for (candidate, &parity) in candidates
        .first()
        .into_iter()
        .chain(whole_corners)
        .flat_map(|it| parities.iter().map(move |parity| (it, parity)))
    {
        // No index spans fewer states than there are.
        if !best.as_ref().is_some_and(|best| count.is_exact && best.states == count.states) {
            best = best.into_iter().chain(surveyor.survey(candidate, parity)?).min_by_key(|survey| survey.states);
        }
    }
    let mut compiled = Compiled::tiled(recipe, SCHEME, best.ok_or_else(too_large)?, count, goals);
    compiled.is_shallow = recipe.base().is_none() && presets::is_shallow(&recipe.terms().text);
    Ok(compiled)
}
