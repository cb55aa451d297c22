//! The arguments of `query` and `sample`, which every puzzle reads.

use std::{ops::RangeInclusive, path::PathBuf};

use clap::Args;
use puzzlebase::{
    Result,
    catalog::{self, Drawn, State},
};
use serde_json::{Value, json};

use crate::{context::Context, records::StateArgs, units::range};

/// Look states up in a table
///
/// A Pyraminx's solution turns the tips last, and its distance leaves them out. In a table of bounds, --best
/// and --solve find the exact distance by a short search; a state that is too far for that, or has no solution,
/// is a bad record.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase query klotski-steps 1A9BF0C00 --best
  puzzlebase query cube-cross \"R U F' D2\" --solve --neutral
  puzzlebase query cube-corners --input scrambles.csv --json")]
pub struct Query {
    /// A preset, or a recipe, definition or table file
    pub table: PathBuf,
    #[command(flatten)]
    pub states: StateArgs,
    /// Add the moves that lower the distance
    #[arg(long)]
    pub best: bool,
    /// Add a shortest way to the goal
    #[arg(long)]
    pub solve: bool,
    /// With --solve, give every shortest way, up to N of them (not Klotski)
    #[arg(long, value_name = "N", requires = "solve", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    pub limit: Option<usize>,
    /// Give the best over all ways of holding the puzzle, and which
    ///
    /// The moves are named as the puzzle is then held. The state cannot be a KPuzzle pattern, or of Klotski.
    #[arg(long)]
    pub neutral: bool,
    /// Skip the checksums, so that a damaged table gives wrong answers
    #[arg(long)]
    pub unchecked: bool,
}

/// Draw uniform random states, or list all at some distances
///
/// A scramble keeps to the recipe's moves and goal moves. In a table of face turns that reach every cube, the
/// pieces that it ignores are random too; only such a table takes --colour. Klotski has no scrambles. A table
/// of bounds takes no depth past its histogram.
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase sample cube-cross --depth 5..6 --colour white --count 10
  puzzlebase sample 2x2x2 --count 5 --seed 7
  puzzlebase sample klotski-steps --depth 100.. --count 3 --distinct
  puzzlebase sample pyraminx --depth 11 --all")]
pub struct Sample {
    /// A preset, or a recipe, definition or table file
    pub table: PathBuf,
    /// The distance, or a range such as 5..7 or 9.. [default: any]
    #[arg(long, value_name = "RANGE", value_parser = range::<u32>)]
    pub depth: Option<RangeInclusive<u32>>,
    /// How many states
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Draw no state twice
    #[arg(long)]
    distinct: bool,
    /// Measure with the best of these colours down: white, white,yellow or all
    #[arg(long, visible_alias = "color", value_parser = colours)]
    colour: Option<String>,
    /// Give every state at those distances instead, such as the antipodes
    #[arg(long, requires = "depth", conflicts_with_all = ["count", "seed", "colour"])]
    pub all: bool,
    /// The same seed draws the same states; `random` takes a fresh one, and says which
    #[arg(long, value_name = "S", default_value = "random", value_parser = seed)]
    seed: Seed,
    /// Print each state without finding a scramble, which is much quicker
    #[arg(long)]
    pub no_scramble: bool,
}

#[derive(Clone, Copy)]
pub struct Seed {
    pub number: u64,
    is_fresh: bool,
}

impl Seed {
    /// Tells the user a fresh one.
    pub fn announce(self, context: &Context) {
        if self.is_fresh {
            context.notice(format_args!("To draw these again, give --seed {}", self.number));
        }
    }

    /// The object, with the key `seed` if it is fresh.
    pub fn added_to(self, mut object: Value) -> Value {
        if self.is_fresh {
            object["seed"] = self.number.into();
        }
        object
    }
}

pub fn seed(text: &str) -> Result<Seed, &'static str> {
    let is_fresh = text.eq_ignore_ascii_case("random");
    let number = if is_fresh { Some(catalog::Sample::fresh_seed()) } else { text.parse().ok() };
    Ok(Seed { number: number.ok_or("give a whole number below 2^64, or `random`")?, is_fresh })
}

fn colours(text: &str) -> Result<String> {
    catalog::Sample::new(0).colour(text).map(|_| text.to_owned())
}

impl Sample {
    /// What the options ask for. It tells the user a fresh seed.
    pub fn request(&self, context: &Context) -> Result<catalog::Sample> {
        self.seed.announce(context);
        let mut request = catalog::Sample::new(self.count).seed(self.seed.number).distinct(self.distinct);
        if let Some(depths) = &self.depth {
            request = request.depths(depths.clone());
        }
        if let Some(colour) = &self.colour {
            request = request.colour(colour)?;
        }
        Ok(request)
    }

    /// The JSON of one state, whose text is `state`.
    pub fn record(&self, drawn: &Drawn<State>, state: &str, scramble: Option<&str>) -> Value {
        let mut object = json!({"state": state, "distance": drawn.distance.value()});
        if !self.all {
            object = self.seed.added_to(object);
        }
        if self.depth.is_none() {
            object["exact"] = drawn.distance.is_exact().into();
        }
        for (key, text) in [("scramble", scramble), ("rotation", drawn.rotation.as_deref()), ("colour", drawn.colour)] {
            if let Some(text) = text {
                object[key] = text.into();
            }
        }
        object
    }
}
