//! The lines that one move leads to from a line.

use std::ops::Range;

use crate::tiles::{
    board::Metric,
    index::{Index, orders::Hop, slide},
};

pub(super) struct Neighbour {
    pub(super) line: usize,
    /// Those that reorder the line on the way, as places in [`Neighbours::hops`].
    pub(super) hops: Range<usize>,
}

/// Those of some lines, laid end to end.
#[derive(Default)]
pub(super) struct Neighbours {
    pub(super) all: Vec<Neighbour>,
    pub(super) hops: Vec<Hop>,
}

impl Neighbours {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.hops.clear();
    }

    /// Adds those of one line.
    #[inline(always)]
    pub(super) fn add(&mut self, index: &Index, line: usize) {
        let lines = index.orders.lines;
        let (row, own) = if lines == 1 { (line, 0) } else { (line / lines, (line % lines) as u32) };
        let (set, blank) = index.rows.cells(row);
        let line_of = |set, blank, line: u32| index.rows.row_of(set, blank) * lines + line as usize;
        if index.terms.metric == Metric::Single {
            for (from, to) in index.slides(set, blank) {
                let first_hop = self.hops.len();
                let (set, hop) = slide(set, from, to);
                let line = self.hop(index, own, hop);
                self.all.push(Neighbour { line: line_of(set, from, line), hops: first_hop..self.hops.len() });
            }
            return;
        }
        for ray in index.grid().rays(blank) {
            let first_hop = self.hops.len();
            let (mut set, mut blank, mut line) = (set, blank, own);
            for cell in ray {
                if set >> cell & 1 == 1 {
                    let (moved, hop) = slide(set, cell, blank);
                    set = moved;
                    line = self.hop(index, line, hop);
                }
                blank = cell;
                self.all.push(Neighbour { line: line_of(set, blank, line), hops: first_hop..self.hops.len() });
            }
        }
    }

    /// Gives the row's line after a hop, and notes what that does within the line.
    #[inline(always)]
    fn hop(&mut self, index: &Index, line: u32, hop: Hop) -> u32 {
        let (line, within) = index.orders.line_after(line, hop);
        if within.from != within.to {
            self.hops.push(within);
        }
        line
    }
}
