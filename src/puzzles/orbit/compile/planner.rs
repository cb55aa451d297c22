//! Chooses the layout for a recipe of any puzzle.

use std::cmp::Ordering;

use super::{
    candidate::{Candidate, Model, SYMMETRY_PAYS_FROM},
    compiled::{Compiled, too_large},
    count::{self, Count},
    grouping::{Grouping, groupings, overlays, parts},
    region::Region,
    survey::{Survey, Surveyor},
};
use crate::{
    Result,
    control::Control,
    orbit::{
        index::{
            keys::key_bytes,
            layout::{Axis, Fiber, Layout, Outline, Style},
            scheme::SCHEME,
            view::View,
        },
        recipe::parts::Recipe,
        symmetry::Symmetry,
    },
    rank,
};

/// Candidates that are carried from one region to the next.
const BEAM: usize = 24;
/// No table that could be built has more regions that move: each at least doubles its entries, unless it is tied.
const MOST_REGIONS: usize = 56;
/// Searches of placings, and of their combinations, that take about a tenth of a second each.
const MOST_STEPS: [u64; 2] = [1 << 19, 1 << 23];
/// The most links between classes, and the most values in the tables of changes: up to a GB of each.
const MOST_LINKS: u64 = 1 << 25;
const MOST_TABULATED: f64 = (1 << 28) as f64;
/// The most states in a listed table, and the most bytes in their keys.
const MOST_LISTED: u128 = 1 << 24;
const MOST_KEY_BYTES: u128 = 1 << 29;
/// A list makes lookups slower, so it must save this many cycles of building, and this factor.
const LIST_PAYS_FROM: (f64, f64) = (2e8, 4.0);
/// Or it must save this many bytes of file, and this factor, and take little longer to build.
const LIST_SAVES_FROM: (u64, u64) = (1 << 17, 16);

pub(crate) fn plan(recipe: &Recipe, control: &Control) -> Result<Compiled> {
    // Counting the goals may mean listing them, so a pattern that has no layout is refused first.
    let compiled = lay_out(recipe, control)?;
    Ok(Compiled { goals: count::goals(recipe, control)?, ..compiled })
}

/// All but the number of goals.
fn lay_out(recipe: &Recipe, control: &Control) -> Result<Compiled> {
    let identity = [Symmetry::new(recipe.definition().identity(), false)];
    let [regions, fixed] = Region::split(recipe, &identity);
    let count = count::states(recipe).at_most(regions.iter().map(Region::arrangements).fold(1, u128::saturating_mul));
    let (moves, fold) = (recipe.steps().len().max(1), recipe.fold());
    let model = Model { moves, worst_slowdown: 2.5, exhaustive_fibers: 5, allows_followers: true, fold };
    let fixed: Vec<View> = fixed.iter().map(Region::whole_view).collect();
    let surveyor = Surveyor { recipe, symmetries: &identity, fixed, model, most_steps: MOST_STEPS, control };

    let symmetries = match recipe.terms().storage.symmetry.unwrap_or(count.states >= SYMMETRY_PAYS_FROM) {
        true => recipe.symmetries(),
        false => Vec::new(),
    };
    let mut tiled = None;
    if symmetries.len() > 1 {
        let surveyor = Surveyor { symmetries: &symmetries, fixed: surveyor.fixed.clone(), ..surveyor };
        tiled = best_survey(&surveyor, &Region::split(recipe, &symmetries)[0], count)?;
    }
    let is_symmetric = tiled.as_ref().is_some_and(|survey| survey.layout.symmetries.len() > 1);
    if !is_symmetric {
        tiled = best_survey(&surveyor, &regions, count)?;
    }
    let tiled = tiled.map(|survey| Compiled::tiled(recipe, SCHEME, survey, count, 1));
    if is_symmetric && recipe.terms().storage.symmetry == Some(true) {
        return tiled.ok_or_else(too_large);
    }

    let views: Vec<View> = regions.iter().map(Region::whole_view).collect();
    let count = tiled.as_ref().map_or(count, |tiled| tiled.count);
    let untiled = |layout: Layout, cycles: f64| Compiled {
        recipe: recipe.clone(),
        scheme: SCHEME,
        layout,
        survey: None,
        count,
        goals: 1,
        cycles,
        is_shallow: false,
    };
    // State by state, each move reads and ranks every slot.
    let slots: usize = views.iter().map(|view| view.slots.len()).sum();
    let cycles = count.states as f64 * model.moves as f64 * (80.0 + 10.0 * slots as f64);
    let blank = Outline {
        style: Style::Listed,
        views,
        fixed: surveyor.fixed,
        placings: Vec::new(),
        fibers: Vec::new(),
        classes: count.states as u64,
        followers: 0,
        symmetries: identity.to_vec(),
    };
    let flat = flat_layout(&blank).map(|layout| untiled(layout.clone(), cycles + 4.0 * layout.entries(1) as f64));
    let ranked = tiled.into_iter().chain(flat).min_by(|a, b| a.cycles.total_cmp(&b.cycles));
    let can_list = count.states <= MOST_LISTED && count.states * key_bytes(&blank.views) as u128 <= MOST_KEY_BYTES;
    let listed = Layout::new(blank).filter(|_| can_list).map(|layout| untiled(layout, 4.0 * cycles));
    let pays = |listed: &Compiled| ranked.as_ref().is_none_or(|ranked| list_pays(listed, ranked));
    listed.filter(pays).or(ranked).ok_or_else(too_large)
}

fn list_pays(listed: &Compiled, ranked: &Compiled) -> bool {
    let bytes = |compiled: &Compiled| compiled.layout.entries(1) / 2 + compiled.map_bytes();
    let is_smaller = bytes(ranked) > LIST_SAVES_FROM.0 + LIST_SAVES_FROM.1 * bytes(listed);
    ranked.cycles > LIST_PAYS_FROM.0 + LIST_PAYS_FROM.1 * listed.cycles
        || is_smaller && listed.cycles < LIST_PAYS_FROM.0 + ranked.cycles
}

/// Every arrangement of these views, ranked.
fn flat_layout(blank: &Outline) -> Option<Layout> {
    let fibers = blank.views.iter().enumerate().flat_map(|(place, view)| {
        let fiber =
            move |part| Fiber { view: place, part, axis: Axis::Row, parity: false, length: view.raw_length(part) };
        parts(view, u64::MAX).into_iter().map(fiber)
    });
    let placings: Vec<u64> = blank.views.iter().map(|view| rank::count(&view.sizes())).collect();
    let classes = placings.iter().copied().fold(1, u64::saturating_mul);
    Layout::new(Outline { style: Style::Flat, fibers: fibers.collect(), placings, classes, ..blank.clone() })
}

/// The best tiled layout of these regions, if they have any.
fn best_survey(surveyor: &Surveyor, regions: &[Region], count: Count) -> Result<Option<Survey>> {
    if regions.len() > MOST_REGIONS {
        return Ok(None);
    }
    let ways = |region| {
        let single = groupings(region, surveyor.symmetries).into_iter().map(|grouping| vec![grouping]);
        single.chain(overlays(region, surveyor.symmetries)).collect::<Vec<_>>()
    };
    let ways: Vec<Vec<Vec<Grouping>>> = regions.iter().map(ways).collect();
    let mut best = None::<Survey>;
    // Few moves can tie pieces together in ways that show only in a survey, and only within one group.
    for fewest_groups in [false, true] {
        let Some(candidate) = best_candidate(surveyor, &ways, fewest_groups)? else { continue };
        // A survey follows the goal moves, so they must keep to their limit.
        count::goals(surveyor.recipe, surveyor.control)?;
        let has_parity = candidate.fibers.iter().any(|fiber| candidate.groupings[fiber.view].has_parity(fiber.part));
        for parity in [false, true].into_iter().filter(|&parity| has_parity || !parity) {
            if best.as_ref().is_some_and(|best| best.states < count.states.saturating_mul(2)) {
                return Ok(best);
            }
            let survey = surveyor.survey(&candidate, parity)?;
            let fits = |survey: &Survey| survey.layout.classes * surveyor.model.moves as u64 <= MOST_LINKS;
            let cost = |survey: &Survey| {
                (
                    surveyor.forgone(survey.layout.symmetries.len()),
                    survey.cycles + 4.0 * survey.layout.entries(1) as f64,
                )
            };
            best = best
                .into_iter()
                .chain(survey.filter(fits))
                .min_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal));
        }
    }
    Ok(best)
}

/// Adds one region at a time, in each of its `ways`, to the best few candidates so far.
fn best_candidate<'a>(
    surveyor: &Surveyor,
    ways: &'a [Vec<Vec<Grouping>>],
    fewest_groups: bool,
) -> Result<Option<Candidate<'a>>> {
    let (model, mut beam) = (surveyor.model, vec![None::<Candidate>]);
    for ways in ways {
        surveyor.control.check()?;
        let groups = |way: &[Grouping]| (way.len(), way[0].view.groups.len());
        let fewest = ways.iter().map(|way| groups(way)).min();
        let ways = ways.iter().filter(|way| !fewest_groups || Some(groups(way)) == fewest);
        let extended = beam.iter().flat_map(|so_far| {
            let so_far = so_far.iter().flat_map(|candidate| candidate.groupings.iter().copied());
            ways.clone().filter_map(move |way| Candidate::new(so_far.clone().chain(way).collect(), model))
        });
        let fits =
            |it: &Candidate| it.classes * model.moves as u64 <= MOST_LINKS && it.tabulated(model) <= MOST_TABULATED;
        let mut extended: Vec<_> = extended.filter(fits).collect();
        surveyor.sort(&mut extended);
        beam = extended.into_iter().take(BEAM).map(Some).collect();
    }
    Ok(beam.into_iter().next().flatten())
}
