//! The table file, the catalog and the builder, through the public API.

#[cfg(feature = "build")]
mod building;
mod catalog;
mod damage;
#[cfg(all(feature = "build", feature = "compress"))]
mod direct;
#[cfg(feature = "build")]
mod hostile;
#[cfg(feature = "build")]
mod lookups;
#[cfg(feature = "compress")]
mod packing;

use xxhash_rust::xxh3::xxh3_64;

use crate::common::{
    self,
    format::{self, Content},
};

/// Repeatable bytes with `bits` random bits each.
fn noise(len: usize, bits: u32) -> Vec<u8> {
    (0..len).map(|at| (xxh3_64(&(at ^ len << 32).to_le_bytes()) >> (64 - bits)) as u8).collect()
}

/// A table of no puzzle, with sections of these lengths.
fn made_up(lengths: &[usize]) -> Content {
    Content {
        name: "made-up".into(),
        recipe: "puzzle = \"none\"\n".into(),
        scheme: "rows".into(),
        encoding: "bytes".into(),
        parameters: vec![1, 2, 3],
        scheme_version: 7,
        sections: lengths.iter().map(|&len| noise(len, 3)).collect(),
        histogram: vec![1, 18, 243],
    }
}

/// The file of `content` in every form that this build can read.
fn forms(content: &Content) -> Vec<Vec<u8>> {
    common::forms(&format::write(content))
}
