//! `score`, `scramble`, `cases` and `levels`.

use std::{ops::RangeInclusive, path::PathBuf, time::Duration};

use clap::Args;
use puzzlebase::{
    Control, Result,
    catalog::Entry,
    play::{self, CaseRequest, LevelRequest, ScoreRequest, Scorer, ScrambleRequest, Scrambles},
    search,
};
use serde_json::json;

use crate::{
    context::Context,
    interrupt::Interrupt,
    output::harmless,
    questions::{Seed, seed},
    units,
};

/// Scrambles that are made before any is printed.
const SCRAMBLES_AT_ONCE: usize = 1024;

fn goal(context: &Context, name: &PathBuf) -> Result<Entry> {
    search::goal(&context.catalog()?, name)
}

/// Runs `work` with a progress bar, and stops it tidily on Ctrl-C.
fn watched<T>(context: &Context, title: &str, work: impl FnOnce(&Control) -> Result<T>) -> Result<T> {
    let interrupt = Interrupt::catch();
    work(&context.bar(title).follow(interrupt.control()))
}

/// Say how good an attempt is: whether it is legal and solves, and how far it is from the best
///
/// Each word of MOVES must be one move, so `RU` and `Sure` are illegal; groups such as `(R U)3` are
/// written out. A rotation is free, and the goal stays on the same pieces. The moves are made up to the
/// first illegal one. A bad attempt is an answer, with exit status 0.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase score cube \"R U F\" \"F' U' R'\"
  puzzlebase score klotski-steps classic \"G down, J left\"
  puzzlebase score 15-puzzle \"1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15\" \"13 14 15\"")]
pub struct Score {
    /// `cube`, a preset, or a recipe, definition or table file; its table need not fit
    goal: PathBuf,
    /// The state that the attempt starts from
    state: String,
    /// The attempt
    #[arg(allow_hyphen_values = true)]
    moves: String,
    /// The form of the state, where it should not be guessed
    #[arg(long, value_name = "FORM")]
    from: Option<String>,
    /// Give up the search for each distance after this long: 30, 0.5s, 200ms, 5m, 1h
    #[arg(long, value_name = "SECONDS", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,
}

impl Score {
    pub fn run(self, context: &Context) -> Result<()> {
        let request = ScoreRequest { form: self.from, time_limit: self.time_limit.map(|limit| limit.as_secs_f64()) };
        let goal = goal(context, &self.goal)?;
        let score = watched(context, "scoring", |control| {
            Scorer::new(&goal, Some(context.catalog()?), control)?.score(&self.state, &self.moves, &request, control)
        })?;
        context.out.record(|| json!(score), || harmless(&verdict(&score)))
    }
}

fn verdict(score: &play::Score) -> String {
    let distance = |distance: Option<usize>| match (distance, &score.stopped) {
        (Some(distance), _) => distance.to_string(),
        (None, Some(why)) => format!("not known ({why})"),
        (None, None) => "no solution".to_owned(),
    };
    let heading = match (score.first_illegal, &score.reason) {
        (Some(number), Some(reason)) => format!("move {number} is illegal: {reason}"),
        _ if score.solved => "solved".to_owned(),
        _ => "legal, but not solved".to_owned(),
    };
    let lines = [
        ("length", Some(score.length.to_string())),
        ("optimal", Some(distance(score.optimal))),
        ("remaining", Some(distance(score.remaining))),
        ("state", score.state.clone()),
    ];
    let lines = lines.into_iter().filter_map(|(name, value)| Some(format!("\n{name:<10} {}", value?)));
    heading + &lines.collect::<String>()
}

/// Print random-state scrambles, by the WCA's rules or for a trainer
///
/// The cube, the 2x2x2, the Pyraminx and the Skewb follow the WCA's rules. Any other whole puzzle whose
/// table fits gets shortest scrambles. With --given or --case, no state is left out as too easy.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase scramble cube --count 5
  puzzlebase scramble cube --given cube-f2l
  puzzlebase scramble cube --given cube-oll --case \"(R U R' U R U2 R')'\" --before U")]
pub struct Scramble {
    /// cube, 2x2x2, pyraminx, skewb, or the recipe or definition of another whole puzzle
    puzzle: PathBuf,
    /// How many scrambles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A goal that already holds, such as cube-cross
    #[arg(long, value_name = "GOAL")]
    given: Option<PathBuf>,
    /// The case that is left: the given goal sees this state, and all else is random
    #[arg(long, value_name = "STATE")]
    case: Option<String>,
    /// Moves that are free before the case's algorithm, such as U; each state then needs random ones
    #[arg(long, value_name = "MOVES")]
    before: Option<String>,
    /// The same for moves after it
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// The same seed gives the same scrambles; `random` takes a fresh one, and says which
    #[arg(long, value_name = "S", default_value = "random", value_parser = seed)]
    seed: Seed,
}

impl Scramble {
    pub fn run(self, context: &Context) -> Result<()> {
        let puzzle = goal(context, &self.puzzle)?;
        let given = self.given.as_ref().map(|given| goal(context, given)).transpose()?;
        let request = ScrambleRequest { case: self.case, before: self.before, after: self.after };
        let scrambles = watched(context, puzzle.name(), |control| {
            Scrambles::new(&puzzle, given.as_ref(), &request, Some(context.catalog()?), control)
        })?;
        self.seed.announce(context);
        for first in (0..self.count).step_by(SCRAMBLES_AT_ONCE) {
            let numbers = first..first + SCRAMBLES_AT_ONCE.min(self.count - first);
            for scramble in
                watched(context, "scrambling", |control| scrambles.draw(self.seed.number, numbers, control))?
            {
                context.out.record(|| self.seed.added_to(json!({"scramble": scramble})), || &scramble)?;
            }
        }
        Ok(())
    }
}

/// List one state for each case of a set of algorithms, as `search` reads them
///
/// The cases are what remains of GOAL once the given goal holds. States that GOAL cannot tell apart, or
/// that differ by free moves, are one case. The solved one is left out.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase cases cube-oll --given cube-f2l --before U
  puzzlebase cases 2x2x2 --given 2x2x2-layer --before U --after U
  puzzlebase cases cube --given cube-oll --before U --after U |
    puzzlebase search cube --input - --before U --after U --all")]
pub struct Cases {
    /// What the algorithms reach: `cube`, a preset, or a recipe or definition; its table need not fit
    goal: PathBuf,
    /// The goal that holds before them [default: none]
    #[arg(long, value_name = "GOAL")]
    given: Option<PathBuf>,
    /// Moves that are free before an algorithm, such as U
    #[arg(long, value_name = "MOVES")]
    before: Option<String>,
    /// Moves that are free after it
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
}

impl Cases {
    pub fn run(self, context: &Context) -> Result<()> {
        let aim = goal(context, &self.goal)?;
        let given = self.given.as_ref().map(|given| goal(context, given)).transpose()?;
        let request = CaseRequest { before: self.before, after: self.after };
        let cases = watched(context, "cases", |control| play::cases(&aim, given.as_ref(), &request, control))?;
        if cases.is_empty() {
            context.notice("No case remains: the goal holds wherever the given one does.");
        }
        cases.iter().try_for_each(|state| context.out.record(|| json!({"state": state}), || state))
    }
}

/// Pick levels of rising difficulty for Klotski or sliding tiles
///
/// No two are mirror images, or only a few moves from each other. Each line has a level and, after `//`,
/// the length of its shortest solution.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase levels klotski-steps --count 100
  puzzlebase levels 15-puzzle --count 20 --depth 10..50")]
pub struct Levels {
    /// A preset such as klotski-steps or 15-puzzle, or a recipe of one of those puzzles
    goal: PathBuf,
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The distances of the easiest and the hardest [default: from 1 to the table's greatest, or to 60 for the 15-puzzle]
    #[arg(long, value_name = "RANGE", value_parser = units::range::<u32>)]
    depth: Option<RangeInclusive<u32>>,
    /// The fewest moves from one level to another, or to its mirror image: 1 to 12
    #[arg(long, value_name = "MOVES", default_value_t = LevelRequest::APART)]
    apart: u8,
    /// The same seed picks the same levels; `random` takes a fresh one, and says which
    #[arg(long, value_name = "S", default_value = "random", value_parser = seed)]
    seed: Seed,
}

impl Levels {
    pub fn run(self, context: &Context) -> Result<()> {
        let goal = goal(context, &self.goal)?;
        let request = LevelRequest { count: self.count, depths: self.depth, apart: self.apart, seed: self.seed.number };
        let levels =
            watched(context, goal.name(), |control| play::levels(&goal, Some(context.catalog()?), &request, control))?;
        self.seed.announce(context);
        let print = |level: &play::Level| {
            context
                .out
                .record(|| self.seed.added_to(json!(level)), || format!("{}  // {}", level.state, level.distance))
        };
        levels.iter().try_for_each(print)
    }
}
