//! The cube: reading it, drawing it, and the two-phase solver.

use std::sync::LazyLock;

use puzzlebase::{
    cube::{Cube, Faces, Sequence},
    solve::{Options, TwoPhase},
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    errors::Result,
    json::{Given, With, read, time_limit},
    progress,
};

static SOLVER: LazyLock<TwoPhase> = LazyLock::new(|| TwoPhase::new(None));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shown {
    form: Option<String>,
    after: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Limits {
    form: Option<String>,
    max_depth: Option<u8>,
    time_limit: Option<f64>,
}

fn faces(state: &Given, form: Option<String>) -> puzzlebase::Result<Faces> {
    Faces::parse(&state.text(), form.as_deref().map(str::parse).transpose()?)
}

fn shown(arguments: &str) -> puzzlebase::Result<Faces> {
    let (state, Shown { form, after }) = read(arguments)?;
    faces(&state, form)?.try_with(after, |faces, moves| Ok(faces.after(&moves.parse::<Sequence>()?)))
}

#[wasm_bindgen(js_name = cubeParse)]
pub fn cube_parse(arguments: &str) -> Result<String> {
    let faces = shown(arguments)?;
    Ok(json!({"facelets": faces.to_string(), "faces": faces.words(), "solved": faces.is_solved()}).to_string())
}

#[wasm_bindgen(js_name = cubeSvg)]
pub fn cube_svg(arguments: &str) -> Result<String> {
    Ok(json!(shown(arguments)?.svg()).to_string())
}

#[wasm_bindgen(js_name = cubeSolve)]
pub fn cube_solve(arguments: &str) -> Result<String> {
    let (state, limits): (Given, Limits) = read(arguments)?;
    let cube = Cube::try_from(faces(&state, limits.form)?)?;
    let options = Options::new()
        .with(limits.max_depth, Options::max_depth)
        .with(limits.time_limit.map(time_limit).transpose()?, Options::time_limit);
    let outcome = SOLVER.search(&cube, &options.control(progress::control()))?;
    let moves = Sequence::from(outcome.solution().unwrap_or_default());
    let result = json!({
        "solution": moves.to_string(),
        "length": moves.len(),
        "optimal": outcome.optimal,
        "scramble": moves.inverse().to_string(),
    });
    Ok(result.to_string())
}
