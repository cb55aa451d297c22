//! Chooses the layout for a recipe of any puzzle.

use super::{
    candidate::{Candidate, Model, SYMMETRY_PAYS_FROM},
    chunks::Chunks,
    compiled::{Compiled, too_large},
    count::{self, Count},
    grouping::{Grouping, groupings, overlays, parts, whole},
    region::{Circuits, Region},
    survey::{Survey, Surveyor},
};
use crate::{
    Result,
    control::Control,
    orbit::{
        Orbit,
        index::{
            keys::key_bytes,
            layout::{Axis, Fiber, Layout, Outline, Style},
            view::{Part, View},
        },
        recipe::parts::PatternRecipe,
        symmetry::Symmetry,
    },
    rank,
};

/// Candidates that are carried from one region to the next.
const BEAM: usize = 24;
/// No table that could be built has more regions that move: each at least doubles its entries, unless it is tied.
const MOST_REGIONS: usize = 56;
/// The most links between classes, and the most values in the tables of changes: up to a GB of each.
const MOST_LINKS: u64 = 1 << 25;
const MOST_TABULATED: f64 = (1 << 28) as f64;
/// The most states in a listed table, and the most bytes in their keys.
const MOST_LISTED: u128 = 1 << 24;
const MOST_KEY_BYTES: u128 = 1 << 29;
/// Without tiles or chunks the search goes state by state, and each move reads and ranks every slot.
const CYCLES_A_MOVE: f64 = 80.0;
const CYCLES_A_SLOT: f64 = 10.0;
/// With chunks: decoding a state, one move of it, each chunk's share in that, and a byte of the tables of the moves.
const CHUNKED_STATE_CYCLES: f64 = 40.0;
const CHUNKED_MOVE_CYCLES: f64 = 4.0;
const CHUNK_CYCLES: f64 = 3.0;
const IMAGE_BYTE_CYCLES: f64 = 2.0;
/// And about a millisecond for the smallest such build, which leaves small tables to the tiles and their exact maps.
const CHUNKED_SETUP_CYCLES: f64 = 2e6;
/// Since the last levels are pulled, a state makes about this share of the moves.
const SHARE_OF_MOVES: f64 = 0.6;
/// A file may have this many entries for each state. One that is larger counts as that much slower.
const FAIR_ENTRIES: f64 = 2.0;
/// What an entry costs, whether or not it is reached.
const CYCLES_AN_ENTRY: f64 = 4.0;
/// A list is searched where other styles are ranked.
const LIST_SLOWDOWN: f64 = 4.0;
/// A list makes lookups slower, so it must save this many cycles of building, and this factor.
const LIST_SAVES_CYCLES: f64 = 2e8;
const LIST_SPEEDS_UP: f64 = 4.0;
/// Or it must save this many bytes of file, and this factor, and take little longer to build.
const LIST_SAVES_BYTES: u64 = 1 << 17;
const LIST_SHRINKS: u64 = 16;

pub(crate) fn plan(recipe: &PatternRecipe, control: &Control) -> Result<Compiled> {
    // Counting the goals may mean listing them, so a pattern that has no layout is refused first.
    let compiled = lay_out(recipe, control)?;
    let terms = recipe.terms();
    let is_shallow = recipe.base().is_none() && terms.fast_index.is_some_and(|index| (index.is_shallow)(&terms.text));
    Ok(Compiled { goals: count::goals(recipe, control)?, is_shallow, ..compiled })
}

/// The regions that need an index, and those that no move changes.
fn regions(recipe: &PatternRecipe, symmetries: &[Symmetry]) -> [Vec<Region>; 2] {
    let Some(fast_index) = recipe.terms().fast_index else { return Region::split(recipe, symmetries) };
    let whole = |orbit: &Orbit| {
        let slots: Vec<u16> = orbit.slots().map(|slot| slot as u16).collect();
        let twists = Circuits::new(&slots, recipe.terms().moves.generators()).twists;
        Region::new(recipe, slots, 1, twists)
    };
    [recipe.definition().orbits()[..fast_index.orbits].iter().map(whole).collect(), Vec::new()]
}

/// Chooses among the tiled, flat and listed styles. The number of goals is left at 1.
fn lay_out(recipe: &PatternRecipe, control: &Control) -> Result<Compiled> {
    let identity = [Symmetry::new(recipe.definition().identity(), false)];
    let [moving, fixed] = regions(recipe, &identity);
    let count = count::states(recipe).at_most(moving.iter().map(Region::arrangements).fold(1, u128::saturating_mul));
    let terms = recipe.terms();
    let is_everything_reached = terms.fast_index.is_some_and(|index| (index.reaches_everything)(&terms.moves));
    let count = Count { is_exact: count.is_exact || is_everything_reached, ..count };
    let model = Model { moves: recipe.steps().len().max(1), fold: recipe.fold() };
    let fixed: Vec<View> = fixed.iter().map(Region::plain_view).collect();
    let surveyor = Surveyor { recipe, symmetries: &identity, fixed, model, is_everything_reached, control };

    let wants_symmetry = terms.storage.symmetry;
    let mut survey = None;
    if wants_symmetry.unwrap_or(count.states >= SYMMETRY_PAYS_FROM) {
        let symmetries = &recipe.symmetries();
        if symmetries.len() > 1 {
            let surveyor = Surveyor { symmetries, fixed: surveyor.fixed.clone(), ..surveyor };
            let [moving, _] = regions(recipe, symmetries);
            survey = best_survey(&surveyor, &moving, count)?;
        }
    }
    let is_symmetric = survey.as_ref().is_some_and(|survey| survey.layout.symmetries.len() > 1);
    if !is_symmetric {
        survey = best_survey(&surveyor, &moving, count)?;
    }
    let tiled = survey.map(|survey| Compiled::tiled(recipe, survey, count));
    // No other style has symmetry, or suits a fast index.
    if (is_symmetric && wants_symmetry == Some(true)) || terms.fast_index.is_some() {
        return tiled.ok_or_else(too_large);
    }

    let count = tiled.as_ref().map_or(count, |tiled| tiled.count);
    let blank = Outline {
        style: Style::Listed,
        views: moving.iter().map(Region::plain_view).collect(),
        fixed: surveyor.fixed,
        placings: Vec::new(),
        fibers: Vec::new(),
        classes: count.states as u64,
        followers: 0,
        symmetries: identity.to_vec(),
    };
    cheapest_style(recipe, tiled, blank, count, model)
}

/// The best of the `tiled` layout, and the flat and listed ones of the views in `blank`.
fn cheapest_style(
    recipe: &PatternRecipe,
    tiled: Option<Compiled>,
    blank: Outline,
    count: Count,
    model: Model,
) -> Result<Compiled> {
    let slots: usize = blank.views.iter().map(|view| view.slots.len()).sum();
    let cycles = count.states as f64 * model.moves as f64 * (CYCLES_A_MOVE + CYCLES_A_SLOT * slots as f64);
    let flat = flat_layout(&blank).map(|layout| {
        let searching =
            Chunks::new(&layout, model.moves).map_or(cycles, |chunks| chunked_cycles(&chunks, count, model));
        let cycles = searching + CYCLES_AN_ENTRY * layout.entries(1) as f64;
        Compiled::untiled(recipe, layout, count, cycles)
    });
    let cost = |compiled: &Compiled| {
        let waste = compiled.layout.entries(1) as f64 / (FAIR_ENTRIES * count.states as f64);
        compiled.cycles * waste.max(1.0)
    };
    let ranked = tiled.into_iter().chain(flat).min_by(|a, b| cost(a).total_cmp(&cost(b)));
    if count.states <= MOST_LISTED
        && count.states * key_bytes(&blank.views) as u128 <= MOST_KEY_BYTES
        && let Some(layout) = Layout::new(blank)
    {
        let listed = Compiled::untiled(recipe, layout, count, LIST_SLOWDOWN * cycles);
        if ranked.as_ref().is_none_or(|ranked| list_pays(&listed, ranked)) {
            return Ok(listed);
        }
    }
    ranked.ok_or_else(too_large)
}

/// The search of a flat layout that is cut into these chunks.
fn chunked_cycles(chunks: &Chunks, count: Count, model: Model) -> f64 {
    let of_move = CHUNKED_MOVE_CYCLES + CHUNK_CYCLES * chunks.all.len() as f64;
    let of_state = CHUNKED_STATE_CYCLES + SHARE_OF_MOVES * model.moves as f64 * of_move;
    let setup = CHUNKED_SETUP_CYCLES + IMAGE_BYTE_CYCLES * chunks.image_bytes(model.moves) as f64;
    setup + count.states as f64 * of_state
}

fn list_pays(listed: &Compiled, ranked: &Compiled) -> bool {
    let bytes = |compiled: &Compiled| compiled.layout.entries(1) / 2 + compiled.map_bytes();
    let is_smaller = bytes(ranked) > LIST_SAVES_BYTES + LIST_SHRINKS * bytes(listed);
    let is_quicker = ranked.cycles > LIST_SAVES_CYCLES + LIST_SPEEDS_UP * listed.cycles;
    let is_little_slower = listed.cycles < LIST_SAVES_CYCLES + ranked.cycles;
    is_quicker || (is_smaller && is_little_slower)
}

/// Every arrangement of these views, ranked. Each is whole if it can be.
fn flat_layout(blank: &Outline) -> Option<Layout> {
    let whole_if_possible = |view: &View| {
        let whole = View { is_whole: true, ..view.clone() };
        if whole.has_part(Part::Whole) { whole } else { view.clone() }
    };
    let views: Vec<View> = blank.views.iter().map(whole_if_possible).collect();
    let mut fibers = Vec::new();
    for (place, view) in views.iter().enumerate() {
        for part in parts(view, u64::MAX) {
            fibers.push(Fiber { view: place, part, axis: Axis::Row, parity: false, length: view.raw_length(part) });
        }
    }
    let placings: Vec<u64> = views.iter().map(|view| rank::count(&view.sizes())).collect();
    let classes = placings.iter().copied().fold(1, u64::saturating_mul);
    Layout::new(Outline { style: Style::Flat, views, fibers, placings, classes, ..blank.clone() })
}

/// The views that one region is indexed as.
type Split = Vec<Grouping>;

fn splits(surveyor: &Surveyor, region: &Region) -> Vec<Split> {
    let single = groupings(region, surveyor.symmetries).into_iter().map(|grouping| vec![grouping]);
    match surveyor.recipe.terms().fast_index {
        Some(index) => single.filter(|split| split[0].longest_order() <= index.longest_order).collect(),
        None => {
            let whole = whole(region, surveyor.symmetries).map(|grouping| vec![grouping]);
            single.chain(overlays(region, surveyor.symmetries)).chain(whole).collect()
        }
    }
}

/// The best tiled layout of these regions, if they have any.
fn best_survey(surveyor: &Surveyor, regions: &[Region], count: Count) -> Result<Option<Survey>> {
    if regions.len() > MOST_REGIONS {
        return Ok(None);
    }
    let splits: Vec<Vec<Split>> = regions.iter().map(|region| splits(surveyor, region)).collect();
    let mut best = None::<Survey>;
    // Few moves can tie pieces together in ways that show only in a survey, and only within one group.
    for fewest_groups in [false, true] {
        let Some(candidate) = best_candidate(surveyor, &splits, fewest_groups)? else { continue };
        // A survey follows the goal moves, so they must keep to their limit.
        count::goals(surveyor.recipe, surveyor.control)?;
        let has_parity = candidate.fibers.iter().any(|fiber| candidate.groupings[fiber.view].has_parity(fiber.part));
        let parities: &[bool] = if has_parity { &[false, true] } else { &[false] };
        for &parity in parities {
            // An index that spans under twice the states is good enough.
            if best.as_ref().is_some_and(|best| best.states < count.states.saturating_mul(2)) {
                return Ok(best);
            }
            let Some(survey) = surveyor.survey(&candidate, parity)? else { continue };
            let fits = survey.layout.classes * surveyor.model.moves as u64 <= MOST_LINKS;
            if fits && best.as_ref().is_none_or(|best| is_better(surveyor, &survey, best)) {
                best = Some(survey);
            }
        }
    }
    Ok(best)
}

/// Compares first the symmetries that go unused though they were asked for, and then the work.
fn is_better(surveyor: &Surveyor, survey: &Survey, other: &Survey) -> bool {
    let cost = |survey: &Survey| {
        let forgone = surveyor.forgone(survey.layout.symmetries.len());
        let cycles = survey.cycles + CYCLES_AN_ENTRY * survey.layout.entries(1) as f64;
        (forgone, cycles)
    };
    cost(survey) < cost(other)
}

/// Adds one region at a time, in each of its `splits`, to the best few candidates so far.
fn best_candidate<'a>(
    surveyor: &Surveyor,
    splits: &'a [Vec<Split>],
    fewest_groups: bool,
) -> Result<Option<Candidate<'a>>> {
    let model = surveyor.model;
    // `None` is the candidate with no regions yet.
    let mut beam = vec![None::<Candidate>];
    for splits in splits {
        surveyor.control.check()?;
        let groups = |split: &[Grouping]| (split.len(), split[0].view.groups.len());
        let fewest = splits.iter().map(|split| groups(split)).min();
        let splits = splits.iter().filter(|split| !fewest_groups || Some(groups(split)) == fewest);
        let mut extended = Vec::new();
        for so_far in &beam {
            let groupings = so_far.as_ref().map_or(&[][..], |candidate| &candidate.groupings);
            for split in splits.clone() {
                if let Some(candidate) = Candidate::new(groupings.iter().copied().chain(split).collect(), model)
                    && candidate.classes * model.moves as u64 <= MOST_LINKS
                    && candidate.tabulated(model) <= MOST_TABULATED
                {
                    extended.push(candidate);
                }
            }
        }
        surveyor.sort(&mut extended);
        beam = extended.into_iter().take(BEAM).map(Some).collect();
    }
    Ok(beam.into_iter().next().flatten())
}
