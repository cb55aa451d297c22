//! Boards, moves and pictures, for people and as JSON.

use std::{fs, path::PathBuf, sync::LazyLock};

use clap::Args;
use puzzlebase::{
    Error, ErrorKind, Result,
    klotski::{CommonCode, Lettered, Metric, Move, NamedLayout, Solution},
};
use serde_json::{Value, json};

use crate::context::Context;

/// One result, in the form that was asked for.
pub fn either(context: &Context, json: impl FnOnce() -> Value, text: impl FnOnce() -> String) -> Result<String> {
    Ok(if context.out.is_json() { json().to_string() } else { text() })
}

/// The board on five lines, in colour if the output takes it.
pub fn board(context: &Context, board: Lettered) -> String {
    if context.out.is_colour() { board.coloured() } else { board.to_string() }
}

/// Such as `81 steps`.
pub fn length(moves: usize, metric: Metric) -> String {
    let unit = match metric {
        Metric::Steps => "step",
        Metric::Cells => "cell",
        _ => "straight move",
    };
    format!("{moves} {unit}{}", if moves == 1 { "" } else { "s" })
}

pub fn name(layout: CommonCode) -> Option<NamedLayout> {
    static NAMED: LazyLock<Vec<NamedLayout>> = LazyLock::new(|| NamedLayout::all().collect());
    NAMED.iter().copied().find(|named| named.layout == layout)
}

pub fn move_json(before: Lettered, slide: Move) -> Result<Value> {
    let route: Vec<_> = slide.route().iter().map(ToString::to_string).collect();
    Ok(json!({
        "block": before.letter(slide.from()),
        "shape": slide.from().shape().to_string(),
        "from": slide.from().cell(),
        "to": slide.to().cell(),
        "route": route,
        "common_code": before.board().apply(slide)?.code().to_string(),
    }))
}

/// Adds `labels`, by letter, if the user gave the blocks any of their own.
pub fn with_labels(mut json: Value, start: Lettered) -> Value {
    let pairs = || start.board().blocks().map(|block| (start.letter(block).to_string(), start.label(block)));
    if pairs().any(|(letter, label)| letter != label) {
        json["labels"] = pairs().collect();
    }
    json
}

/// Moves of one board as JSON.
pub fn choices_json(before: Lettered, moves: &[Move]) -> Result<Value> {
    moves.iter().map(|&slide| move_json(before, slide)).collect()
}

/// The board, then each of its `moves` with the layout that it leads to.
pub fn choices(context: &Context, before: Lettered, moves: &[Move]) -> Result<String> {
    let mut text = board(context, before);
    for &slide in moves {
        text += &format!("\n{}  {}", before.board().apply(slide)?.code(), before.describe(slide));
    }
    Ok(text + "\n")
}

/// The keys `distance`, `path` and `moves`, which are null where there is no solution.
pub fn solution_json(solution: Option<&Solution>) -> Result<Value> {
    let Some(solution) = solution else { return Ok(json!({"distance": null, "path": null, "moves": null})) };
    let path: Vec<_> = solution.path().iter().map(ToString::to_string).collect();
    let moves = solution.boards().zip(solution.moves()).map(|(before, &slide)| move_json(before, slide));
    Ok(json!({"distance": solution.len(), "path": path, "moves": moves.collect::<Result<Value>>()?}))
}

/// The first board and the numbered moves; with `every_board`, the board after each too.
pub fn solution(context: &Context, solution: &Solution, every_board: bool) -> String {
    let boards: Vec<_> = solution.boards().collect();
    let mut text = board(context, boards[0]) + "\n";
    for (number, (pair, &slide)) in (1..).zip(boards.windows(2).zip(solution.moves())) {
        if number == 1 || every_board {
            text.push('\n');
        }
        text += &format!("{number:>3}. {}\n", pair[0].describe(slide));
        if every_board {
            text += &(board(context, pair[1]) + "\n");
        }
    }
    text
}

#[derive(Args)]
pub struct Picture {
    /// Also draw it into this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The picture's title
    #[arg(long, value_name = "TEXT", requires = "svg")]
    title: Option<String>,
    #[arg(skip)]
    drawn: bool,
}

impl Picture {
    /// Writes what `draw` makes of the title, if a picture was asked for.
    pub fn save(&mut self, default_title: impl FnOnce() -> String, draw: impl FnOnce(&str) -> String) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        if self.drawn {
            let message = format!("{} already holds the first layout; give --svg one layout at a time", path.display());
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        self.drawn = true;
        let svg = draw(&self.title.take().unwrap_or_else(default_title));
        fs::write(path, svg).map_err(|cause| Error::io("write", path, cause))
    }
}
