//! The `puzzlebase` command.

fn main() {}
