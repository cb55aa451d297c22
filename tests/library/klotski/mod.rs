//! Klotski: codes, moves, input forms and the three kinds of table.

mod codes;
mod forms;
mod goals;
mod moves;
pub mod naive;
#[cfg_attr(not(feature = "build"), allow(dead_code))]
mod published;
mod recipes;

#[cfg(feature = "build")]
mod distances;
#[cfg(feature = "build")]
mod erased;
#[cfg(feature = "build")]
mod groups;
#[cfg(feature = "build")]
mod hostile;
#[cfg(feature = "build")]
mod tables;

use std::sync::LazyLock;

use proptest::prelude::*;
use puzzlebase::klotski::{CommonCode, Index, LAYOUTS, ShortCode};
use sha2::{Digest, Sha256};

static INDEX: LazyLock<Index> = LazyLock::new(Index::in_memory);

fn any_layout() -> impl Strategy<Value = CommonCode> {
    (0..LAYOUTS).prop_map(|rank| INDEX.unrank(ShortCode::new(rank).unwrap()))
}

fn code(text: &str) -> CommonCode {
    text.parse().unwrap()
}

fn sha256<const N: usize>(mut items: impl Iterator<Item = [u8; N]>) -> String {
    let mut hash = Sha256::new();
    loop {
        let run: Vec<_> = items.by_ref().take(1 << 14).collect();
        if run.is_empty() {
            return format!("{:x}", hash.finalize());
        }
        hash.update(run.as_flattened());
    }
}
