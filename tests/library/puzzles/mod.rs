//! Tables of any permutation puzzle, against published counts and a plain search.

mod case;
mod compare;
mod invent;
mod plain;
mod planning;
mod published;
mod random;
mod slices;
mod symmetry;

use puzzlebase::catalog::AnyTable;

use crate::common::{dice, tables::in_memory};

fn built(recipe: &str) -> AnyTable {
    in_memory(recipe)
}
