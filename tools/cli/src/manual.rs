//! `completions` and `man`, both made from the definitions that `--help` shows.

use std::{fs, path::PathBuf, sync::LazyLock};

use clap::{Args, builder::PossibleValuesParser};
use clap_complete::Shell;
use puzzlebase::{Error, Result, catalog};

use crate::context::Context;

/// Print the completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:
  puzzlebase completions bash > ~/.local/share/bash-completion/completions/puzzlebase")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context, command: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut offer_presets(command), "puzzlebase", &mut script);
        context.out.bytes(&script)
    }
}

/// Makes every TABLE argument complete to the presets.
fn offer_presets(command: clap::Command) -> clap::Command {
    static PRESETS: LazyLock<Vec<String>> = LazyLock::new(catalog::presets);
    let offer = |argument: clap::Arg| match argument.get_id().as_str() {
        "table" | "tables" => argument.value_parser(PossibleValuesParser::new(PRESETS.iter().map(String::as_str))),
        _ => argument,
    };
    command.mut_args(offer).mut_subcommands(offer_presets)
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Examples:
  puzzlebase man | man -l -
  puzzlebase man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write a page for every subcommand into this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, context: &Context, command: clap::Command) -> Result<()> {
        if let Some(dir) = &self.out {
            let written = fs::create_dir_all(dir).and_then(|()| clap_mangen::generate_to(command, dir));
            return written.map_err(|cause| Error::io("write the manual in", dir, cause));
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page).expect("writing to memory cannot fail");
        context.out.bytes(&page)
    }
}
