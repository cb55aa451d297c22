//! The search for any goal.

use std::{cell::RefCell, collections::VecDeque};

use puzzlebase::search::{Request, Search};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{
    errors::{MOST_LISTED, Result, at_most},
    json::{Given, read},
    progress, recipes,
};

/// What a phone can spare.
const DEFAULT_MEMORY: u64 = 256 << 20;
const KEPT_SEARCHES: usize = 4;

thread_local! {
    /// The latest searches with their tables, each under the texts of its goals.
    static KEPT: RefCell<VecDeque<(Vec<String>, Search)>> = RefCell::default();
}

/// The options that may be data where a [`Request`] has text, or that it lacks.
#[derive(Deserialize)]
struct DataOptions {
    to: Option<Given>,
    then: Vec<Given>,
}

/// The kept search that has the tables for this request, or else a new one.
fn take_search(goals: &[Given], texts: &[String], request: &Request) -> puzzlebase::Result<Search> {
    let kept = KEPT.with_borrow_mut(|kept| {
        let index = kept.iter().position(|(known, search)| known == texts && search.is_prepared_for(request))?;
        kept.remove(index)
    });
    if let Some((_, search)) = kept {
        return Ok(search);
    }
    let mut entries = Vec::new();
    for goal in goals {
        entries.push(recipes::goal(goal)?);
    }
    Search::new(&entries, None, request)
}

#[wasm_bindgen]
pub fn search(arguments: &str) -> Result<String> {
    let (goal, state, data, mut request): (Given, Given, DataOptions, Request) = read(arguments)?;
    let mut goals = data.then;
    goals.insert(0, goal);
    request.to = data.to.map(|to| to.text().into_owned());
    request.memory.get_or_insert(DEFAULT_MEMORY);
    // In a chain these bound each step, and ask for no more solutions.
    let is_list = goals.len() == 1 && (request.all || request.slack.is_some() || request.max_length.is_some());
    if let Some(limit) = request.limit {
        at_most("limit", limit)?;
    } else if is_list {
        request.limit = Some(MOST_LISTED);
    }
    at_most("keep", request.keep)?;

    let texts: Vec<String> = goals.iter().map(|goal| goal.text().into_owned()).collect();
    let mut search = take_search(&goals, &texts, &request)?;
    let outcome = search.run(&state.text(), &request, &progress::control());
    KEPT.with_borrow_mut(|kept| {
        kept.push_front((texts, search));
        kept.truncate(KEPT_SEARCHES);
    });
    Ok(serde_json::to_string(&outcome?).expect("an outcome is plain data"))
}
