//! `klotski show` and `klotski moves`, which need no table.

use clap::Args;
use puzzlebase::{Result, klotski::RawCode};
use serde_json::json;

use super::{
    goal::Counting,
    print::{self, Picture},
    reader::Reader,
};
use crate::{context::Context, records::StateArgs};

/// Draw a layout and give every code of it
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase klotski show 1A9BF0C 4WVE1 classic
  puzzlebase klotski show abbc/abbc/deef/dghf/i..j --svg classic.svg
  puzzlebase klotski show classic --play \"I right 2; D down\"")]
pub struct Show {
    #[command(flatten)]
    states: StateArgs,
    /// First make these moves, written as `solve` prints them, or by cells: 13-17, 13D
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    #[command(flatten)]
    picture: Picture,
}

impl Show {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let reader = Reader::new(context);
        reader.each_lettered(&self.states, |start| {
            let lettered = start.play(self.play.as_deref().unwrap_or_default())?;
            let board = lettered.board();
            let layout = board.code();
            self.picture.save(|| layout.to_string(), |title| lettered.svg(title))?;

            let rank = reader.index.rank(layout);
            let raw = RawCode::from(board);
            let grid = board.grid();
            let across = layout.mirror_horizontal();
            let down = layout.mirror_vertical();
            let name = print::name(layout);
            let json = || {
                json!({
                    "common_code": layout.to_string(),
                    "short_code": rank.to_string(),
                    "rank": rank.get(),
                    "raw_code": raw.to_string(),
                    "grid": grid,
                    "letters": lettered.grid(),
                    "mirror_horizontal": across.to_string(),
                    "mirror_vertical": down.to_string(),
                    "name": name.map(|name| name.pinyin),
                })
            };
            let text = || {
                let name = name.map(|name| format!("name               {} ({})\n", name.chinese, name.pinyin));
                format!(
                    "{}\n\n{}CommonCode         {layout}\nShortCode          {rank}\nrank               {}\n\
                     RawCode            {raw}\ngrid               {grid}\nhorizontal mirror  {across}\n\
                     vertical mirror    {down}\n",
                    print::board(context, lettered),
                    name.unwrap_or_default(),
                    rank.get(),
                )
            };
            print::either(context, json, text)
        })
    }
}

/// List the legal moves of a layout, and where each leads
#[derive(Args)]
#[command(after_help = "Example:\n  puzzlebase klotski moves classic --metric cells")]
pub struct Moves {
    #[command(flatten)]
    states: StateArgs,
    #[command(flatten)]
    counting: Counting,
}

impl Moves {
    pub fn run(self, context: &Context) -> Result<()> {
        Reader::new(context).each_lettered(&self.states, |start| {
            let layout = start.board().code();
            let moves = start.board().moves(self.counting.metric);
            if !context.out.is_json() {
                return print::choices(context, start, &moves);
            }
            let json = json!({"common_code": layout.to_string(), "moves": print::choices_json(start, &moves)?});
            Ok(print::with_labels(json, start).to_string())
        })
    }
}
