//! What games, trainers and benchmarks ask of a goal.
//!
//! | Job | Call |
//! |---|---|
//! | Say how good an attempt is | [`Scorer`] |
//! | Scramble a puzzle, for a competitor or a trainer | [`Scrambles`] |
//! | List the cases of a set of algorithms | [`cases`] |
//! | Pick the levels of a game | [`levels`] |
//!
//! Each takes its goals as [`search::goal`](crate::search::goal) gives them, and gets whatever tables it needs. With a folder it keeps
//! them there, and with `None` in memory.

mod cases;
mod levels;
mod lookalikes;
mod score;
mod scrambles;
mod tables;

pub use cases::{CaseRequest, cases};
pub use levels::{Level, LevelRequest, levels};
pub use score::{Score, ScoreRequest, Scorer};
pub use scrambles::{ScrambleRequest, Scrambles};
