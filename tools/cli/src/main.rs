//! The `puzzlebase` command.

fn main() -> std::process::ExitCode {
    puzzlebase_cli::run(std::env::args_os()).into()
}
