//! What the rows of one shard have pulled so far, while the level before streams past.

use std::{ops::Range, sync::Mutex};

use super::{
    graph::Reorder,
    step::{Stepper, Union},
    tile::{Cell, Tile, longest_list},
};
use crate::{simd::transpose::Matrix, sys::lock};

/// What one row is going to pull.
#[derive(Clone, Copy, Default)]
pub(super) struct Need {
    cells: usize,
    /// Whether some are in a matrix, which only a transposed union can take.
    has_matrix: bool,
}

impl Need {
    /// Adds a tile of so many states, and of this size.
    pub(super) fn add(&mut self, cells: usize, matrix: Matrix) {
        self.cells = self.cells.saturating_add(cells);
        self.has_matrix |= cells > longest_list(matrix);
    }
}

/// What one row has pulled.
pub(super) enum Gathered<'a> {
    /// A union whose memory is touched only once something is added.
    Unused {
        space: &'a mut [u8],
        transposed: bool,
    },
    Union(Union<'a>),
    /// So few states that a list is quicker. Some may be there twice.
    List(Vec<Cell>),
}

pub(super) struct Unions<'a> {
    pub(super) matrix: Matrix,
    first_row: usize,
    rows: Vec<Mutex<Gathered<'a>>>,
}

impl<'a> Unions<'a> {
    /// `space` has room for a transposed tile for each row. Only a row that `may_list` does without.
    pub(super) fn new(
        matrix: Matrix,
        rows: Range<usize>,
        needs: &[Need],
        may_list: impl Fn(usize) -> bool,
        space: &'a mut [u8],
    ) -> Self {
        let mut spaces = space.chunks_exact_mut(matrix.transposed_bytes());
        let start = |(row, need): (usize, &Need)| {
            Mutex::new(if need.cells <= longest_list(matrix) && may_list(row) {
                Gathered::List(Vec::with_capacity(need.cells))
            } else {
                Gathered::Unused { space: spaces.next().unwrap_or_default(), transposed: need.has_matrix }
            })
        };
        Self { matrix, first_row: rows.start, rows: rows.zip(needs).map(start).collect() }
    }

    /// Lets `add` work on the union of a row that has no list.
    pub(super) fn edit(&self, row: usize, add: impl FnOnce(&mut Union<'a>)) {
        if let Gathered::Union(union) = self.started(&mut lock(&self.rows[row - self.first_row])) {
            add(union);
        }
    }

    /// Adds the states of `row` that `step` takes into `source`.
    pub(super) fn pull(&self, stepper: &mut Stepper, moves: &dyn Reorder, row: usize, step: usize, source: Tile) {
        match self.started(&mut lock(&self.rows[row - self.first_row])) {
            Gathered::Union(union) => stepper.pull(moves, union, row, step, source, &[]),
            Gathered::List(list) => stepper.pull_list(moves, list, row, step, source.list().unwrap_or_default()),
            Gathered::Unused { .. } => unreachable!("it has been started"),
        }
    }

    fn started<'g>(&self, gathered: &'g mut Gathered<'a>) -> &'g mut Gathered<'a> {
        if let Gathered::Unused { space, transposed } = gathered {
            *gathered = Gathered::Union(Union::new(self.matrix, std::mem::take(space), *transposed));
        }
        gathered
    }

    pub(super) fn take(&self, row: usize) -> Gathered<'a> {
        std::mem::replace(&mut *lock(&self.rows[row - self.first_row]), Gathered::List(Vec::new()))
    }
}
