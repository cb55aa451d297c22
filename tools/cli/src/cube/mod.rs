//! `puzzlebase cube ...`

mod show;
mod solve;

use puzzlebase::Result;
pub use solve::strongest_tables;

use crate::context::Context;

/// Show and solve Rubik's cubes
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  puzzlebase cube show \"R U R' U'\"
  puzzlebase cube solve --fast \"R U R' U'\"")]
pub enum Command {
    Show(show::Show),
    Solve(solve::Solve),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Show(command) => command.run(context),
            Self::Solve(command) => command.run(context),
        }
    }
}
