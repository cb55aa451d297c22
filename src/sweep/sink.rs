//! Where the sweep's results go.

use super::tile::Tile;
use crate::{Result, simd::transpose::Matrix};

/// The states of one row, by their depths.
#[derive(Default)]
pub(crate) struct RowStates<'a> {
    /// Those before the `first_depth`, as [planes](super::planes). A search that stops early has none.
    pub(crate) planes: Vec<&'a [u8]>,
    pub(crate) first_depth: usize,
    /// Those at that depth and each later one, in the graph's matrix or a narrowed one.
    pub(crate) levels: Vec<(Tile<'a>, Matrix)>,
}

/// Takes the finished rows, from any thread and roughly in order.
pub(crate) trait Sink: Sync {
    /// What one thread keeps between calls.
    type Scratch: Default;
    /// Between two flushes rows are consecutive.
    fn put(&self, scratch: &mut Self::Scratch, row: usize, states: &RowStates);
    fn flush(&self, scratch: &mut Self::Scratch) -> Result<()>;
}
