//! The cube's stickers, pieces, moves and text forms.

mod group;

use proptest::{prelude::*, test_runner::RngSeed};
use puzzlebase::cube::{Move, Turn};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(54), failure_persistence: None, ..ProptestConfig::default() }
}

fn any_turns() -> impl Strategy<Value = Vec<Turn>> {
    prop::collection::vec(prop::sample::select(&Turn::ALL[..]), 0..30)
}

fn any_moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..30)
}
