//! `puzzlebase tiles ...`

use std::{
    fs,
    io::{self, IsTerminal},
    path::PathBuf,
    sync::Mutex,
    time::Duration,
};

use puzzlebase::{
    Control, Error, ErrorKind, Result,
    input::Puzzle,
    solve::TileSolver,
    tiles::{Board, Metric, Outcome, Request},
};
use serde_json::json;

use crate::{
    context::Context,
    interrupt::Interrupt,
    progress::Bar,
    records::{StateArgs, wrong_form},
    units,
};

/// Show and solve boards of sliding tiles, such as the 15-puzzle
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  puzzlebase tiles solve \"8 6 7 / 2 5 4 / 3 _ 1\"")]
pub enum Command {
    Show(Show),
    Solve(Solve),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Show(command) => command.run(context),
            Self::Solve(command) => command.run(context),
        }
    }
}

#[derive(clap::Args)]
struct Boards {
    #[command(flatten)]
    states: StateArgs,
    /// The number of columns, for a flat list that is no square
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// blank-last, as toys have it; blank-first, as papers do; or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
}

impl Boards {
    /// Ends the command if `--from` was given.
    fn states(&self) -> &StateArgs {
        if let Some(Err(why)) = self.states.form().map(Board::check_form) {
            wrong_form(why);
        }
        &self.states
    }
}

/// Draw a board, and say whether it can be solved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  puzzlebase tiles show \"1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0\"
  puzzlebase tiles show \"4 1 2 / 5 _ 3\" --play \"5 4\" --svg board.svg")]
pub struct Show {
    #[command(flatten)]
    boards: Boards,
    /// First move these tiles, written as `solve` prints them
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    /// Also draw one board in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Show {
    fn run(self, context: &Context) -> Result<()> {
        let mut is_first = true;
        self.boards.states().each::<String>(context, Puzzle::Tiles, |state| {
            let board = Board::parse(&state.text, self.boards.width)?.play(self.play.as_deref().unwrap_or_default())?;
            let goal = board.goal(&self.boards.goal)?;
            if let Some(path) = &self.svg {
                if !is_first {
                    return Err(Error::new(ErrorKind::InvalidInput, "--svg draws one board; give one at a time"));
                }
                fs::write(path, board.svg(&goal)).map_err(|cause| Error::io("write", path, cause))?;
            }
            let gap = if std::mem::take(&mut is_first) { "" } else { "\n" };
            let obstacle = board.obstacle(&goal);
            if context.out.is_json() {
                let record = json!({
                    "board": board.to_string(),
                    "width": board.width(),
                    "height": board.height(),
                    "tiles": board.tiles(),
                    "goal": goal.goal_name(),
                    "solvable": obstacle.is_none(),
                    "reason": obstacle,
                });
                return Ok(record.to_string());
            }
            let verdict = match obstacle {
                Some(reason) => unsolvable(&goal.goal_name(), &reason),
                None if board == goal => format!("solved, for the goal {}", goal.goal_name()),
                None => format!("solvable, for the goal {}", goal.goal_name()),
            };
            Ok(format!("{gap}{}\n\n{verdict}", board.drawing()))
        })
    }
}

fn unsolvable(goal: &str, reason: &str) -> String {
    format!("unsolvable, for the goal {goal}: {reason}")
}

/// Find a shortest solution, or with --fast a good one at once
///
/// A solution lists the tiles in the order in which they move. The first use of a size of board builds its tables, in a few seconds;
/// `build --solver` makes stronger ones. A search that is stopped early, by a limit or by Ctrl-C, gives the bound that it has proved
/// and the best solution known.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  puzzlebase tiles solve \"8 6 7 / 2 5 4 / 3 _ 1\"
  puzzlebase tiles solve --goal blank-first --input boards.txt
  puzzlebase tiles solve --metric multi --time-limit 5 \"4 1 2 / 5 _ 3\"")]
pub struct Solve {
    #[command(flatten)]
    boards: Boards,
    /// How moves are counted: single; or multi, where tiles that move together count 1, and a board of over 16 cells is solved as with --fast
    #[arg(long, default_value_t)]
    metric: Metric,
    /// Give a good solution in a fraction of a second, and the bound proved
    #[arg(long)]
    fast: bool,
    /// Stop each board after this long (30, 0.5s, 200ms, 5m, 1h), building aside
    #[arg(long, value_name = "SECONDS", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,
}

impl Solve {
    fn run(self, context: &Context) -> Result<()> {
        let request = Request {
            goal: Some(self.boards.goal.clone()),
            metric: self.metric,
            fast: self.fast,
            time_limit: self.time_limit.map(|limit| limit.as_secs_f64()),
        };
        let mut solver = TileSolver::new(Some(context.catalog()?));
        self.boards.states().batches::<String>(context, Puzzle::Tiles, |batch, answers| {
            let mut places = Vec::new();
            let mut boards = Vec::new();
            for (place, state) in batch.iter().enumerate() {
                match Board::parse(&state.text, self.boards.width) {
                    Ok(board) => {
                        places.push(place);
                        boards.push(board);
                    }
                    Err(error) => answers.put(place, Err(error))?,
                }
            }
            let interrupt = Interrupt::catch();
            // On a terminal, the answers to several boards are their progress, and a bar would tear them.
            let control = with_bars(interrupt.control(), context.is_quiet(), !io::stdout().is_terminal());
            solver.solve_many(&boards, &request, &control, |number, outcome| {
                let text =
                    |outcome| if context.out.is_json() { json!(outcome).to_string() } else { describe(&outcome) };
                let place = places[number];
                answers.put(place, outcome.map(|outcome| batch[place].origin.label(context, text(outcome))))
            })?;
            interrupt.check()
        })
    }
}

/// Shows a bar for each table that is built, and then one for the search.
fn with_bars(control: Control, is_quiet: bool, counts_boards: bool) -> Control {
    let shown: Mutex<Option<(String, Bar)>> = Mutex::default();
    control.progress(move |now| {
        let Ok(mut shown) = shown.lock() else { return };
        shown.take_if(|(table, _)| table != now.table);
        if now.table.is_empty() && now.depth.is_none() && !counts_boards {
            return;
        }
        let title = if now.table.is_empty() { "solving" } else { now.table };
        let (_, bar) = shown.get_or_insert_with(|| (now.table.to_owned(), Bar::new(title, is_quiet)));
        bar.set(now.stage, now.done, now.total);
    })
}

fn describe(outcome: &Outcome) -> String {
    let Outcome { goal, moves: Some(moves), length: Some(length), lower_bound: Some(bound), .. } = outcome else {
        return unsolvable(&outcome.goal, outcome.reason.as_deref().unwrap_or_default());
    };
    let moves: String = moves.iter().map(|tile| format!("{tile} ")).collect();
    let kind = if outcome.metric == Metric::Multi { "multi-tile " } else { "" };
    let noun = if *length == 1 { "move" } else { "moves" };
    let proof = if outcome.optimal { "the fewest".to_owned() } else { format!("at least {bound} are needed") };
    format!("{moves}// {length} {kind}{noun} to the goal {goal}; {proof}")
}
