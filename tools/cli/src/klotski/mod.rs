//! `klotski ...`, and what `query` does with a Klotski table.

mod goal;
mod list;
mod lookup;
mod print;
mod reader;
mod show;
mod solve;

use clap::Subcommand;
use puzzlebase::Result;

pub use list::Selection;
pub use lookup::query;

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
