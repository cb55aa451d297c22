//! The `puzzlebase` command, as a function for its executable and for the Python package.

mod build;
mod chart;
mod context;
mod count;
mod cube;
mod export;
mod inspect;
mod interrupt;
mod klotski;
mod manual;
mod origin;
mod output;
mod pack;
mod play;
mod progress;
mod query;
mod questions;
mod records;
mod remedy;
mod search;
mod tiles;
mod units;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use puzzlebase::Result;

use context::{Context, Options};

/// Precomputed puzzle state spaces: Klotski, sliding tiles, the Rubik's cube and any other permutation puzzle
#[derive(Parser)]
#[command(name = "puzzlebase", version, max_term_width = 100)]
#[command(after_help = "Examples:
  puzzlebase build
  puzzlebase klotski solve classic
  puzzlebase query cube-corners \"R U R' U'\"")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Count(count::Count),
    List(inspect::List),
    Info(inspect::Show),
    Verify(inspect::Verify),
    Query(questions::Query),
    Sample(questions::Sample),
    Search(Box<search::Search>),
    Score(play::Score),
    Scramble(play::Scramble),
    Cases(play::Cases),
    Levels(play::Levels),
    /// Draw, list and solve Klotski layouts
    #[command(subcommand, after_help = "Example:\n  puzzlebase klotski solve classic")]
    Klotski(klotski::Command),
    #[command(subcommand)]
    Cube(cube::Command),
    #[command(subcommand)]
    Tiles(tiles::Command),
    Pack(pack::Pack),
    Unpack(pack::Unpack),
    Export(export::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Build(command) => command.run(context),
            Self::Count(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Info(command) => command.run(context),
            Self::Verify(command) => command.run(context),
            Self::Query(command) => query::query(context, &command),
            Self::Sample(command) => query::sample(context, &command),
            Self::Search(command) => command.run(context),
            Self::Score(command) => command.run(context),
            Self::Scramble(command) => command.run(context),
            Self::Cases(command) => command.run(context),
            Self::Levels(command) => command.run(context),
            Self::Klotski(command) => command.run(context),
            Self::Cube(command) => command.run(context),
            Self::Tiles(command) => command.run(context),
            Self::Pack(command) => command.run(context),
            Self::Unpack(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Completions(command) => command.run(context, Cli::command()),
            Self::Man(command) => command.run(context, Cli::command()),
        }
    }
}

/// Runs a command line, whose first word is the program's name, and gives its exit status. It may end the process itself.
#[doc(hidden)]
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, options } = Cli::parse_from(words);
    let context = Context::new(options);
    let outcome = puzzlebase::with_threads(context.threads(), || command.run(&context));
    let flushed = context.out.flush();
    if let Err(error) = outcome.and(flushed)
        && !context.out.is_closed()
    {
        context.complain(error);
    }
    if interrupt::happened() { interrupt::EXIT_STATUS } else { context.has_failed().into() }
}
