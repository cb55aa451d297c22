//! Scores, scrambles, cases and levels.

use std::cell::RefCell;

use puzzlebase::{
    catalog::Sample,
    play::{self, CaseRequest, LevelRequest, ScoreRequest, Scorer, ScrambleRequest, Scrambles},
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    errors::{Result, at_most},
    json::{Depths, Given, read},
    progress,
    recipes::goal,
};

thread_local! {
    /// The latest of each, with its tables, under the text of what it was made for. It is taken out while it works, since `onProgress`
    /// may call again.
    static SCORER: RefCell<Option<(String, Scorer)>> = const { RefCell::new(None) };
    static SCRAMBLES: RefCell<Option<(String, Scrambles)>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    count: Option<usize>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Picking {
    count: Option<usize>,
    depth: Option<Depths>,
    apart: Option<u8>,
    seed: Option<u64>,
}

#[wasm_bindgen]
pub fn score(arguments: &str) -> Result<String> {
    let (aim, state, moves, request): (Given, Given, String, ScoreRequest) = read(arguments)?;
    let key = aim.text().into_owned();
    let mut scorer = match SCORER.take() {
        Some((known, scorer)) if known == key => scorer,
        _ => Scorer::new(&goal(&aim)?, None, &progress::control())?,
    };
    let score = scorer.score(&state.text(), &moves, &request, &progress::control());
    SCORER.set(Some((key, scorer)));
    Ok(serde_json::to_string(&score?).expect("a score is plain data"))
}

#[wasm_bindgen]
pub fn scrambles(arguments: &str) -> Result<String> {
    type Arguments = (Given, Option<Given>, Option<Given>, CaseRequest, Drawing);
    let (puzzle, given, case, CaseRequest { before, after }, Drawing { count, seed }): Arguments = read(arguments)?;
    let request = ScrambleRequest { case: case.map(|case| case.text().into_owned()), before, after };
    let key = json!([puzzle.text(), given.as_ref().map(Given::text), request.case, request.before, request.after])
        .to_string();
    let scrambles = match SCRAMBLES.take() {
        Some((known, scrambles)) if known == key => scrambles,
        _ => Scrambles::new(
            &goal(&puzzle)?,
            given.as_ref().map(goal).transpose()?.as_ref(),
            &request,
            None,
            &progress::control(),
        )?,
    };
    let numbers = 0..at_most("count", count.unwrap_or(1))?;
    let drawn = scrambles.draw(seed.unwrap_or_else(Sample::fresh_seed), numbers, &progress::control());
    SCRAMBLES.set(Some((key, scrambles)));
    Ok(json!(drawn?).to_string())
}

#[wasm_bindgen]
pub fn cases(arguments: &str) -> Result<String> {
    let (aim, given, request): (Given, Option<Given>, CaseRequest) = read(arguments)?;
    let given = given.as_ref().map(goal).transpose()?;
    Ok(json!(play::cases(&goal(&aim)?, given.as_ref(), &request, &progress::control())?).to_string())
}

#[wasm_bindgen]
pub fn levels(arguments: &str) -> Result<String> {
    let (aim, Picking { count, depth, apart, seed }): (Given, _) = read(arguments)?;
    let usual = LevelRequest::new(count.unwrap_or(10));
    let request = LevelRequest {
        depths: depth.map(Depths::range),
        apart: apart.unwrap_or(usual.apart),
        seed: seed.unwrap_or(usual.seed),
        ..usual
    };
    Ok(json!(play::levels(&goal(&aim)?, None, &request, &progress::control())?).to_string())
}
