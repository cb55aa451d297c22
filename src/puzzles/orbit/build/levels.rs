//! What the levels of a search will take.

use rustc_hash::FxHashSet;

use crate::{
    orbit::{compile::compiled::Compiled, index::layout::Style, recipe::parts::Recipe},
    sweep::{longest_list, pushed},
};

/// The largest level that is expanded state by state, in some milliseconds.
const MOST_EXPANDED: usize = 1500;
/// Growth quickens a little after the first levels, and some rows are denser than others.
const MARGIN: f64 = 1.25;
/// What pulling one byte of a level through one move takes, and painting one byte of the file.
const CYCLES_PER_BYTE: [f64; 2] = [0.6, 2.0];

pub(super) struct Levels {
    /// Bytes, for each schedule.
    pub(super) in_memory: u128,
    pub(super) on_disk: u128,
    pub(super) cycles: f64,
}

impl Levels {
    /// Those of a folded table are a small part of a vast pattern, so a guess from the number of moves would
    /// be out by several times. The first few are searched instead, and the rest grow as those did.
    pub(super) fn folded(compiled: &Compiled, last: usize, entry_bytes: u64) -> Self {
        let (recipe, matrix, rows) = (&compiled.recipe, compiled.matrix(), u128::from(compiled.rows()));
        let narrow = matrix.narrowed(if compiled.layout.style == Style::Tiled { recipe.fold() } else { 0 });
        let (all, cells) = (compiled.count.states as f64, (matrix.height * matrix.width) as f64);
        let bytes = |states: f64| {
            let listed = MARGIN * cells * (states / all).min(1.0);
            let of_row =
                if listed > longest_list(matrix) as f64 { matrix.straight_bytes() as f64 } else { 4.0 * listed };
            rows * (of_row as u128 + 24)
        };
        let levels: Vec<u128> = first_levels(recipe, last).into_iter().map(bytes).collect();
        let (total, latest) = (levels.iter().sum::<u128>(), levels[last - 1]);
        let is_pushed =
            narrow != matrix && recipe.steps().iter().all(|step| step.cost == 1) && pushed::pays(narrow, rows, latest);
        Self {
            in_memory: if is_pushed { total - latest + pushed::bytes(narrow, rows) } else { total },
            on_disk: total + rows * narrow.straight_bytes() as u128,
            cycles: total as f64 * recipe.steps().len() as f64 * CYCLES_PER_BYTE[0]
                + entry_bytes as f64 * CYCLES_PER_BYTE[1],
        }
    }
}

/// About how many states there are at each of the first `depths` depths, if they never run out.
fn first_levels(recipe: &Recipe, depths: usize) -> Vec<f64> {
    let (steps, mut level) = (recipe.steps(), recipe.goals().states.clone());
    let (mut counts, mut growth) = (vec![level.len() as f64], 0.75 * steps.len() as f64);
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
