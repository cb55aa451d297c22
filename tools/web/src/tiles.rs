//! Sliding tiles: reading a board, drawing it, and solving it.

use std::cell::RefCell;

use puzzlebase::{
    solve::TileSolver,
    tiles::{Board, Request},
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    errors::Result,
    json::{Given, read},
    progress,
};

thread_local! {
    static SOLVER: RefCell<Option<TileSolver>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    width: Option<usize>,
    goal: Option<Given>,
    after: Option<Given>,
}

impl Setting {
    /// The board and its goal.
    fn boards(&self, board: &Given) -> puzzlebase::Result<(Board, Board)> {
        let moves = self.after.as_ref().map(Given::text).unwrap_or_default();
        let board = Board::parse(&board.text(), self.width)?.play(&moves)?;
        Ok((board, board.goal(&self.goal.as_ref().map_or("blank-last".into(), Given::text))?))
    }
}

#[wasm_bindgen(js_name = tilesParse)]
pub fn tiles_parse(arguments: &str) -> Result<String> {
    let (board, setting): (Given, Setting) = read(arguments)?;
    let (board, goal) = setting.boards(&board)?;
    let result = json!({
        "width": board.width(),
        "height": board.height(),
        "tiles": board.tiles(),
        "solved": board == goal,
        "reason": board.obstacle(&goal),
    });
    Ok(result.to_string())
}

#[wasm_bindgen(js_name = tilesSvg)]
pub fn tiles_svg(arguments: &str) -> Result<String> {
    let (board, setting): (Given, Setting) = read(arguments)?;
    let (board, goal) = setting.boards(&board)?;
    Ok(json!(board.svg(&goal)).to_string())
}

#[wasm_bindgen(js_name = tilesSolve)]
pub fn tiles_solve(arguments: &str) -> Result<String> {
    let (board, setting, request): (Given, Setting, Request) = read(arguments)?;
    let (board, goal) = setting.boards(&board)?;
    // It is taken out while it works, since `onProgress` may call this again.
    let mut solver = SOLVER.take().unwrap_or_else(|| TileSolver::new(None));
    let outcome = solver.solve(&board, &Request { goal: Some(goal.to_string()), ..request }, &progress::control());
    SOLVER.set(Some(solver));
    Ok(serde_json::to_string(&outcome?).expect("an outcome is plain data"))
}
