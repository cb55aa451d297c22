//! `klotski solve`, `klotski furthest` and `klotski connected`.

use std::num::NonZeroUsize;

use clap::Args;
use puzzlebase::{
    Result,
    klotski::{self, CommonCode, Distances, Form, Lettered, Place, Solution},
};
use serde_json::json;

use super::{
    goal::{Counting, Goal},
    print::{self, Picture},
    reader::Reader,
};
use crate::{context::Context, records::StateArgs};

/// Print a shortest solution
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase klotski solve classic
  puzzlebase klotski solve pennant
  puzzlebase klotski solve abbc/abbc/deef/dghf/i..j --goal bottom-left
  puzzlebase klotski solve 4FEA134 --metric cells --svg hardest.svg
  puzzlebase klotski solve classic --to 1ADEF8000 --boards")]
pub struct Solve {
    #[command(flatten)]
    states: StateArgs,
    #[command(flatten)]
    goal: Goal,
    /// Bring the 2x2 to one of these places, with no table [default: a name's own goal, else bottom]
    ///
    /// A place is top-left, top, top-right, bottom-left, bottom, bottom-right, or the 2x2's top-left cell.
    #[arg(long = "goal", value_name = "PLACE", value_delimiter = ',', conflicts_with_all = ["table", "to"])]
    places: Vec<Place>,
    /// Find a shortest way to this layout instead
    #[arg(long, value_name = "STATE", conflicts_with = "table")]
    to: Option<String>,
    /// Draw the board after every move
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    picture: Picture,
    /// How many boards the picture has in a row
    #[arg(long, value_name = "N", default_value_t = Solution::SVG_COLUMNS, requires = "svg")]
    columns: NonZeroUsize,
}

/// The most goal layouts of a table that the output spells out.
const LISTED_LAYOUTS: usize = 3;

/// What became of one layout.
struct Attempt {
    /// With the exits that its picture has.
    start: Lettered,
    goal: String,
    solution: Option<Solution>,
}

fn goal_name(places: impl Iterator<Item = Place>, layouts: &[CommonCode]) -> String {
    let mut names: Vec<_> = places.map(Place::name).collect();
    match layouts.len() {
        ..=LISTED_LAYOUTS => names.extend(layouts.iter().map(ToString::to_string)),
        count => names.push(format!("{count} layouts")),
    }
    names.join(",")
}

impl Solve {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let reader = Reader::new(context);
        // --from applies to the target too; if it cannot be read so, its form is guessed.
        let form = self.states.form().and_then(|name| name.parse().ok());
        let target = |to: &str| reader.layout(to, form).or_else(|_| reader.layout(to, None));
        let to = self.to.as_deref().map(target).transpose().map_err(|error| error.prefixed("--to"))?;
        // A table that was named is opened now, and the preset only once a layout needs it.
        let mut table = if self.goal.table.is_some() { Some(self.goal.open(context)?) } else { None };
        let metric = table.as_ref().map_or(self.goal.counting.metric, Distances::metric);

        let mut attempt = |start: Lettered| -> Result<Attempt> {
            let layout = start.board().code();
            let start = start.with_goal_places(self.places.iter().copied());
            if let Some(to) = to {
                let solution = klotski::shortest_path(layout, to, metric).map(|path| path.with_labels_of(start));
                return Ok(Attempt { start, goal: to.to_string(), solution });
            }
            let has_usual_goal = self.places.is_empty() && start.goal_places().eq([Place::EXIT]);
            if self.goal.table.is_none() && !has_usual_goal {
                let goal = goal_name(start.goal_places(), &[]);
                return Ok(Attempt { start, goal, solution: klotski::solve(start, metric) });
            }
            let table = match &table {
                Some(table) => table,
                None => table.insert(self.goal.open(context)?),
            };
            Ok(Attempt {
                start: start.with_goal_places(table.space().goal_places()),
                goal: goal_name(table.space().goal_places(), table.space().goal_layouts()),
                solution: table.solve(layout)?.map(|path| path.with_labels_of(start)),
            })
        };
        reader.each_lettered(&self.states, |start| {
            let Attempt { start, goal, solution } = attempt(start)?;
            let heading = || {
                let length = solution.as_ref().map_or("unsolvable".into(), |path| print::length(path.len(), metric));
                format!("{}: {length} (goal: {goal})", start.board().code())
            };
            let draw = |title: &str| {
                solution.as_ref().map_or_else(|| start.svg(title), |path| path.svg_in_columns(title, self.columns))
            };
            self.picture.save(heading, draw)?;
            if context.out.is_json() {
                let mut json = print::solution_json(solution.as_ref())?;
                json["goal"] = goal.into();
                return Ok(print::with_labels(json, start).to_string());
            }
            let moves = solution.as_ref().map(|path| format!("\n\n{}", print::solution(context, path, self.boards)));
            Ok(heading() + &moves.unwrap_or_default())
        })
    }
}

/// Find the layouts that take the most moves to reach from one
#[derive(Args)]
#[command(after_help = "Example:\n  puzzlebase klotski furthest classic")]
pub struct Furthest {
    #[command(flatten)]
    states: StateArgs,
    #[command(flatten)]
    counting: Counting,
}

impl Furthest {
    pub fn run(self, context: &Context) -> Result<()> {
        let metric = self.counting.metric;
        Reader::new(context).each(&self.states, |layout| {
            let (distance, layouts) = klotski::furthest(layout, metric);
            let layouts: Vec<_> = layouts.iter().map(ToString::to_string).collect();
            let length = print::length(distance.into(), metric);
            let text = || format!("{length} from {layout}:\n{}", layouts.join("\n"));
            print::either(context, || json!({"distance": distance, "layouts": layouts}), text)
        })
    }
}

/// Say whether two layouts reach each other
#[derive(Args)]
#[command(after_help = "Example:\n  puzzlebase klotski connected classic 1ADEF8000")]
pub struct Connected {
    /// The two layouts
    #[arg(value_name = "STATE", num_args = 2, required = true, action = clap::ArgAction::Set)]
    states: Vec<String>,
    /// The form of both, where it should not be guessed: common, short, grid, raw or rank
    #[arg(long, value_name = "FORM")]
    from: Option<Form>,
}

impl Connected {
    pub fn run(self, context: &Context) -> Result<()> {
        let reader = Reader::new(context);
        let first = reader.layout(&self.states[0], self.from)?;
        let second = reader.layout(&self.states[1], self.from)?;
        let groups = reader.groups()?;
        let one = groups.lookup(first)?.group();
        let other = groups.lookup(second)?.group();
        let text = || {
            if one == other {
                format!("yes: both are in group {one}")
            } else {
                format!("no: they are in groups {one} and {other}")
            }
        };
        context.out.record(|| json!({"connected": one == other, "groups": [one.to_string(), other.to_string()]}), text)
    }
}
