//! The search for any goal.

use std::{cell::RefCell, collections::VecDeque};

use puzzlebase::search::{Goal, Options, Search, Solution, Tables};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    errors::{MOST_LISTED, Result, at_most},
    json::{Given, With, read, time_limit},
    progress, recipes,
};

/// What a phone can spare.
const DEFAULT_MEMORY: u64 = 256 << 20;
const KEPT_SEARCHES: usize = 4;

thread_local! {
    /// The latest searches with their tables, each under all that made it.
    static KEPT: RefCell<VecDeque<(String, Search)>> = RefCell::default();
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Wanted {
    moves: Option<String>,
    metric: Option<String>,
    before: Option<String>,
    after: Option<String>,
    to: Option<Given>,
    memory: Option<u64>,

    form: Option<String>,
    all: bool,
    slack: Option<u8>,
    max_length: Option<u8>,
    limit: Option<usize>,
    one_ending: bool,
    colour: Option<String>,
    axis: Option<String>,
    best: bool,
    inverse: bool,
    niss: bool,
    time_limit: Option<f64>,
}

impl Wanted {
    fn key(&self, goal: &Given) -> String {
        let Self { moves, metric, before, after, to, memory, .. } = self;
        json!([goal.text(), moves, metric, before, after, to.as_ref().map(Given::text), memory]).to_string()
    }

    fn search(&self, goal: &Given) -> puzzlebase::Result<Search> {
        let goal = if goal.text().eq_ignore_ascii_case("cube") { Goal::cube() } else { recipes::entry(goal)?.into() };
        let goal = goal
            .with(self.moves.as_deref(), Goal::moves)
            .with(self.metric.as_deref(), Goal::metric)
            .with(self.before.as_deref(), Goal::before)
            .with(self.after.as_deref(), Goal::after)
            .with(self.to.as_ref().map(Given::text).as_deref(), Goal::to);
        Search::new(&goal, Tables::in_memory().memory(self.memory.unwrap_or(DEFAULT_MEMORY)))
    }

    fn options(&self) -> puzzlebase::Result<Options> {
        let is_list = self.all || self.slack.is_some() || self.max_length.is_some();
        let limit = self.limit.map(|limit| at_most("limit", limit)).transpose()?;
        Options::new()
            .control(progress::control())
            .all(self.all)
            .one_ending(self.one_ending)
            .best(self.best)
            .inverse(self.inverse)
            .niss(self.niss)
            .with(self.slack, Options::slack)
            .with(self.max_length, Options::max_length)
            .with(limit.or(is_list.then_some(MOST_LISTED)), Options::limit)
            .with(self.time_limit.map(time_limit).transpose()?, Options::time_limit)
            .try_with(self.colour.as_deref(), Options::colour)?
            .try_with(self.axis.as_deref(), Options::axis)
    }
}

fn detail(solution: &Solution) -> Value {
    let Solution { length, label, rotation, moves, .. } = solution;
    json!({"text": solution.to_string(), "length": length, "label": label, "rotation": rotation, "moves": moves})
}

#[wasm_bindgen]
pub fn search(arguments: &str) -> Result<String> {
    let (goal, state, wanted): (Given, Given, Wanted) = read(arguments)?;
    let (key, options) = (wanted.key(&goal), wanted.options()?);
    let kept = KEPT.with_borrow_mut(|kept| kept.remove(kept.iter().position(|(known, _)| *known == key)?));
    let mut search = kept.map_or_else(|| wanted.search(&goal), |(_, search)| Ok(search))?;
    let found = search.run(&state.text(), wanted.form.as_deref(), &options);
    KEPT.with_borrow_mut(|kept| {
        kept.push_front((key, search));
        kept.truncate(KEPT_SEARCHES);
    });
    let (solutions, outcome) = found?;
    let result = json!({
        "length": outcome.length,
        "solutions": solutions.iter().map(Solution::to_string).collect::<Value>(),
        "details": solutions.iter().map(detail).collect::<Value>(),
        "complete": outcome.stopped.is_none(),
        "stopped": outcome.stopped.map(|stop| stop.to_string()),
        "lowerBound": outcome.lower_bound,
        "unreachable": outcome.unreachable(),
    });
    Ok(result.to_string())
}
