//! Chooses the layout for a recipe of any puzzle.

use super::{
    candidate::{Candidate, Model},
    chunks::Chunks,
    compiled::{Compiled, Purpose, too_large},
    coordinate_moves::Coordinates,
    count::{self, Count, PatternChain},
    gluing,
    grouping::{Grouping, groupings, kind_by_kind, overlays, parts, symmetric_groupings, whole},
    region::{Circuits, Region},
    survey::{Survey, Surveyor},
};
use crate::{
    ErrorKind, Result,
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

/// Below this many states, a quicker lookup is worth more than a smaller table.
const SYMMETRY_PAYS_FROM: u128 = 1 << 30;
/// A count has no lookups, and below this many states it is over about as soon as symmetry would be planned.
const SYMMETRY_PAYS_A_COUNT_FROM: u128 = 1 << 26;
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
/// With tables of the moves: decoding a state, one move of it, each read of a table in that, and a byte of the tables of chunks.
const TABULATED_STATE_CYCLES: f64 = 40.0;
const TABULATED_MOVE_CYCLES: f64 = 4.0;
const READ_CYCLES: f64 = 1.5;
const IMAGE_BYTE_CYCLES: f64 = 2.0;
/// And about a millisecond for the smallest such build, which leaves small tables to the tiles and their exact maps.
const CHUNKED_SETUP_CYCLES: f64 = 2e6;
/// Since the last levels are pulled, a state makes about this share of the moves.
const SHARE_OF_MOVES: f64 = 0.6;
/// A file may have this many entries for each state. One that is larger counts as that much slower.
const FAIR_ENTRIES: f64 = 2.0;
/// What an entry costs, whether or not it is reached.
const CYCLES_AN_ENTRY: f64 = 4.0;
/// Listing the goals makes each goal move on each of them.
const CYCLES_A_GOAL_SLOT: f64 = 15.0;
/// A list is searched where other styles are ranked.
const LIST_SLOWDOWN: f64 = 4.0;
/// A state of a chained table, one move of it, and the tables for those.
const CHAINED_STATE_CYCLES: f64 = 30.0;
const CHAINED_MOVE_CYCLES: f64 = 10.0;
const CHAINED_SETUP_CYCLES: f64 = 1e7;
/// A chain, a list or gluing makes lookups slower, so it must save this many cycles of building, or this many bytes of file.
const SAVED_CYCLES: f64 = 2e8;
const SAVED_BYTES: u64 = 1 << 17;
/// And by these factors.
const LIST_GAINS: Gains = Gains { speed: 4.0, size: 16, cycles_a_state: 0.0 };
const CHAIN_GAINS: Gains = Gains { speed: 2.0, size: 2, cycles_a_state: 150.0 };
const GLUING_GAINS: f64 = 2.0;

/// What a style with slower lookups must gain: so many times the speed of the build, or a file so many times smaller.
struct Gains {
    speed: f64,
    size: u64,
    /// How much longer the build of the smaller file may take.
    cycles_a_state: f64,
}

impl Gains {
    fn are_made(&self, new: &Compiled, old: &Compiled) -> bool {
        let is_smaller = old.bytes() > SAVED_BYTES + self.size * new.bytes();
        let is_quicker = old.cycles > SAVED_CYCLES + self.speed * new.cycles;
        let allowance = SAVED_CYCLES + self.cycles_a_state * new.count.states as f64;
        is_quicker || (is_smaller && new.cycles < old.cycles + allowance)
    }
}

pub(crate) fn plan(recipe: &PatternRecipe, purpose: Purpose, control: &Control) -> Result<Compiled> {
    // Counting the goals may mean listing them, so a pattern that has no layout is refused first.
    let compiled = lay_out_glued_if_better(recipe, purpose, control)?;
    let terms = recipe.terms();
    let is_shallow = recipe.base().is_none() && terms.fast_index.is_some_and(|index| (index.is_shallow)(&terms.text));
    let goals = count::goals(recipe, control)?;
    let listing = goals as f64 * (terms.goal_steps().len() * terms.goal.0.len()) as f64 * CYCLES_A_GOAL_SLOT;
    Ok(Compiled { purpose, goals, is_shallow, listing_cycles: listing, ..compiled })
}

/// The layout of the puzzle as it is given, or of the glued one. That makes lookups slower, so it must be clearly better.
fn lay_out_glued_if_better(recipe: &PatternRecipe, purpose: Purpose, control: &Control) -> Result<Compiled> {
    let plain = lay_out(recipe, purpose, control);
    let is_settled = match &plain {
        Ok(plain) => plain.cycles < SAVED_CYCLES && plain.bytes() < SAVED_BYTES,
        Err(error) => error.kind() != ErrorKind::TooLarge,
    };
    let terms = recipe.terms();
    if is_settled || terms.fast_index.is_some() {
        return plain;
    }
    let Some((orbits, glued_recipe)) = gluing::glued(recipe) else { return plain };
    let mut glued = match lay_out(&glued_recipe, purpose, control) {
        Err(error) if error.kind() == ErrorKind::TooLarge => return plain,
        glued => glued?,
    };
    glued.layout = Layout::new(Outline { glued: orbits, ..Outline::clone(&glued.layout) }).ok_or_else(too_large)?;
    let Ok(plain) = plain else { return Ok(glued) };
    if terms.storage.symmetry == Some(true) && glued.layout.symmetries.len() < plain.layout.symmetries.len() {
        return Ok(plain);
    }
    let states = plain.count.states.min(glued.count.states);
    Ok(if GLUING_GAINS * cost(&glued, states) < cost(&plain, states) { glued } else { plain })
}

/// The cycles of a build of so many states, made dearer by the entries that it wastes.
fn cost(compiled: &Compiled, states: u128) -> f64 {
    let waste = 2.0 * compiled.bytes() as f64 / (FAIR_ENTRIES * states as f64);
    compiled.cycles * waste.max(1.0)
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

/// Chooses among the styles. The number of goals is left at 1.
fn lay_out(recipe: &PatternRecipe, purpose: Purpose, control: &Control) -> Result<Compiled> {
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
    let pays_from = if purpose == Purpose::Table { SYMMETRY_PAYS_FROM } else { SYMMETRY_PAYS_A_COUNT_FROM };
    if wants_symmetry.unwrap_or(count.states >= pays_from) {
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
        glued: Vec::new(),
        chain: None,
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

/// The best of the `tiled` layout, a chained one, and the flat and listed ones of the views in `blank`.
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
        let searching = tabulated_cycles(&layout, count.states as f64, model.moves).unwrap_or(cycles);
        let cycles = searching + CYCLES_AN_ENTRY * layout.entries(1) as f64;
        Compiled::untiled(recipe, layout, count, cycles)
    });
    let mut ranked: Vec<Compiled> = tiled.into_iter().chain(flat).collect();
    if ranked.iter().all(|other| other.cycles > SAVED_CYCLES || other.bytes() > SAVED_BYTES)
        && let Some(chained) = chained(recipe, &blank, count, model)
        && ranked.iter().all(|other| CHAIN_GAINS.are_made(&chained, other))
    {
        ranked = vec![chained];
    }
    let ranked = ranked.into_iter().min_by(|a, b| cost(a, count.states).total_cmp(&cost(b, count.states)));
    if count.states <= MOST_LISTED
        && count.states * key_bytes(&blank.views) as u128 <= MOST_KEY_BYTES
        && let Some(layout) = Layout::new(blank)
    {
        let listed = Compiled::untiled(recipe, layout, count, LIST_SLOWDOWN * cycles);
        if ranked.as_ref().is_none_or(|ranked| LIST_GAINS.are_made(&listed, ranked)) {
            return Ok(listed);
        }
    }
    ranked.ok_or_else(too_large)
}

/// The search of so many states of a flat layout, if tables can make its moves.
fn tabulated_cycles(layout: &Layout, states: f64, moves: usize) -> Option<f64> {
    let of_moves = |reads: usize| moves as f64 * (TABULATED_MOVE_CYCLES + READ_CYCLES * reads as f64);
    let search = |reads: usize| states * (TABULATED_STATE_CYCLES + SHARE_OF_MOVES * of_moves(reads));
    let reads = |chunks: &Chunks| if chunks.is_linear { 1 } else { 2 } * chunks.all.len();
    let setup = |chunks: &Chunks| {
        CHUNKED_SETUP_CYCLES + IMAGE_BYTE_CYCLES * (chunks.image_bytes(moves) as f64 + chunks.node_bytes() as f64)
    };
    let Some(coordinates) = Coordinates::new(layout, moves) else {
        return Chunks::new(layout, moves).map(|chunks| setup(&chunks) + search(reads(&chunks)));
    };
    let most_reads = coordinates.chunks().map(reads).fold(0, usize::max);
    let tables = coordinates.chunks().map(setup).sum::<f64>() + coordinates.values() as f64 * of_moves(most_reads);
    Some(tables + search(2 * layout.views.len()))
}

/// `None` unless the pattern's pieces all differ, but for those that it ignores.
fn chained(recipe: &PatternRecipe, blank: &Outline, count: Count, model: Model) -> Option<Compiled> {
    let chain = PatternChain::new(recipe, &Vec::from_iter(recipe.all_generators()))?;
    let states = chain.count().states.try_into().ok()?;
    let layout = Layout::new(Outline {
        style: Style::Chained,
        chain: Some(chain.stored(recipe.definition())?),
        views: Vec::new(),
        fixed: Vec::new(),
        classes: states,
        ..blank.clone()
    })?;
    let of_state = CHAINED_STATE_CYCLES + SHARE_OF_MOVES * model.moves as f64 * CHAINED_MOVE_CYCLES;
    Some(Compiled::untiled(recipe, layout, count, CHAINED_SETUP_CYCLES + states as f64 * of_state))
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
            let by_kind = kind_by_kind(region, surveyor.symmetries).map(|grouping| vec![grouping]);
            let mut splits: Vec<Split> =
                single.chain(overlays(region, surveyor.symmetries)).chain(whole).chain(by_kind).collect();
            if !surveyor.recipe.knows_its_symmetries() {
                splits.extend(
                    symmetric_groupings(region, surveyor.symmetries).into_iter().map(|grouping| vec![grouping]),
                );
            }
            splits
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
