//! What the levels of a search will take.

use rustc_hash::FxHashSet;

use crate::{
    orbit::{compile::compiled::Compiled, index::layout::Style, recipe::parts::PatternRecipe},
    sweep::{longest_list, pushed},
};

/// The largest level that is expanded state by state, in some milliseconds.
const MOST_EXPANDED: usize = 1500;
/// Growth quickens a little after the first levels, and some rows are denser than others.
const MARGIN: f64 = 1.25;
/// The cycles for pulling one byte of a level through one move.
const PULL_CYCLES: f64 = 0.6;
/// The cycles for painting one byte of the file.
const PAINT_CYCLES: f64 = 2.0;
/// The bytes of one state in a sparse level's list.
const LISTED_BYTES: f64 = 4.0;
/// The bytes that each row of each level takes besides its states.
pub(super) const ROW_OVERHEAD: u128 = 24;
/// Where nothing better is known, each level is taken to be the one before, times the moves, times this.
pub(super) const GROWTH_PER_MOVE: f64 = 0.75;

pub(super) struct Levels {
    /// Their likely bytes, if they are kept in memory.
    pub(super) in_memory: u128,
    /// The same if the search goes deeper than is likely.
    pub(super) most_in_memory: u128,
    /// Their bytes, if they are kept in work files.
    pub(super) on_disk: u128,
    pub(super) cycles: f64,
}

impl Levels {
    /// The levels of a folded table are a small part of a vast pattern, so a guess from the number of moves would
    /// be out by several times. The first few are searched instead, and the rest grow as those did.
    pub(super) fn folded(compiled: &Compiled, last: usize, entry_bytes: u64) -> Self {
        let recipe = &compiled.recipe;
        let matrix = compiled.matrix();
        let rows = u128::from(compiled.rows());
        let narrow = matrix.narrowed(if compiled.layout.style == Style::Tiled { recipe.fold() } else { 0 });
        let all_states = compiled.count.states as f64;
        let cells = (matrix.height * matrix.width) as f64;
        let bytes = |states: f64| {
            let listed = MARGIN * cells * (states / all_states).min(1.0);
            let of_row = if listed > longest_list(matrix) as f64 {
                matrix.straight_bytes() as f64
            } else {
                LISTED_BYTES * listed
            };
            rows * (of_row as u128 + ROW_OVERHEAD)
        };
        let levels: Vec<u128> = first_levels(recipe, last).into_iter().map(bytes).collect();
        let total: u128 = levels.iter().sum();
        let latest = levels[last - 1];
        let is_pushed =
            narrow != matrix && recipe.steps().iter().all(|step| step.cost == 1) && pushed::pays(narrow, rows, latest);
        let in_memory = if is_pushed { total - latest + pushed::bytes(narrow, rows) } else { total };
        Self {
            in_memory,
            most_in_memory: in_memory,
            on_disk: total + rows * narrow.straight_bytes() as u128,
            cycles: total as f64 * recipe.steps().len() as f64 * PULL_CYCLES + entry_bytes as f64 * PAINT_CYCLES,
        }
    }
}

/// About how many states there are at each of the first `depths` depths, if they never run out and every step costs 1.
pub(crate) fn first_levels(recipe: &PatternRecipe, depths: usize) -> Vec<f64> {
    let steps = recipe.steps();
    let mut level = recipe.goals().states.clone();
    let mut counts = vec![level.len() as f64];
    let mut growth = GROWTH_PER_MOVE * steps.len() as f64;
    let mut seen: FxHashSet<_> = level.iter().take(MOST_EXPANDED).map(|goal| recipe.fingerprint(goal)).collect();
    while counts.len() < depths {
        let before = counts[counts.len() - 1];
        if (1..=MOST_EXPANDED).contains(&level.len()) {
            let moved = level.iter().flat_map(|state| steps.iter().map(move |step| state * &step.effect));
            level = moved.filter(|state| seen.insert(recipe.fingerprint(state))).collect();
            growth = level.len() as f64 / before;
        }
        counts.push(before * growth);
    }
    counts
}
