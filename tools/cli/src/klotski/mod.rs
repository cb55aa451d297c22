//! `klotski ...`, and what `query` and `sample` do with a Klotski table.

mod list;
mod lookup;
mod print;
mod reader;
mod show;
mod solve;

use clap::{Args, Subcommand};
use puzzlebase::{
    Result,
    klotski::{Distances, Metric},
};

pub use list::{Selection, range};
pub use lookup::{query, sample};

use crate::context::Context;

#[derive(Subcommand)]
pub enum Command {
    Show(show::Show),
    List(list::List),
    Solve(solve::Solve),
    Moves(show::Moves),
    Furthest(solve::Furthest),
    Connected(solve::Connected),
    Groups(list::ListGroups),
    Names(list::Names),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Show(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Moves(command) => command.run(context),
            Self::Furthest(command) => command.run(context),
            Self::Connected(command) => command.run(context),
            Self::Groups(command) => command.run(context),
            Self::Names(command) => command.run(context),
        }
    }
}

#[derive(Args)]
struct Counting {
    /// What counts as one move: steps (any way), straight (in a line) or cells (one cell)
    #[arg(long, default_value = "steps")]
    metric: Metric,
}

/// Which table of distances to use.
#[derive(Args)]
struct Goal {
    #[command(flatten)]
    counting: Counting,
    /// A table of distances with its own metric and goal, in place of the preset
    #[arg(long, value_name = "TABLE", conflicts_with = "metric")]
    table: Option<String>,
}

impl Goal {
    fn open(&self, context: &Context) -> Result<Distances> {
        context.open_checked(self.table.clone().unwrap_or_else(|| format!("klotski-{}", self.counting.metric)))
    }
}
