//! Follows many moves through the views at once. Each needs two reads of memory, and waits for neither: the others are worked on meanwhile.

use super::{guide::Lens, node::Cursor};
use crate::{
    simd::prefetch,
    space::downhill::is_marked,
    tiles::index::{rows::SetEntry, slide},
};

/// One move, as one view sees it.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Probe {
    /// The blank's cells before and after.
    pub(super) cells: [u8; 2],
    /// Whose move it is.
    pub(super) child: u16,
    /// The place of the first cursor of the node that it starts from.
    pub(super) cursors: u16,
    pub(super) view: u16,
}

/// What a probe finds.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) cursor: Cursor,
    /// What the move costs the slack: nothing if it brings the goal nearer, and 2 if it leads away.
    pub(super) lost: u8,
    /// What is found on the way: what the rows say of the set, the byte that has the entry, and its bit in that.
    set: &'a SetEntry,
    byte: &'a u8,
    bit: u8,
}

impl Default for Step<'_> {
    fn default() -> Self {
        Self { cursor: Cursor::default(), lost: 0, set: &[0; 8], byte: &0, bit: 0 }
    }
}

/// Fills in a step for each probe.
#[inline(always)]
pub(super) fn run<'a, const MULTI: bool>(
    lenses: &[Lens<'a>],
    probes: &[Probe],
    cursors: &[Cursor],
    steps: &mut [Step<'a>],
) {
    for (probe, step) in probes.iter().zip(&mut *steps) {
        let lens = &lenses[usize::from(probe.view)];
        let before = cursors[usize::from(probe.cursors) + usize::from(probe.view)];
        step.cursor = moved::<MULTI>(lens, before, lens.image(probe.cells[0]), lens.image(probe.cells[1]));
        step.set = lens.rows.set_entry(step.cursor.set());
    }
    // A processor looks only so many instructions ahead. In a loop of their own, the most requests are under way at once.
    for step in &*steps {
        prefetch(step.set, 0);
    }
    for (probe, step) in probes.iter().zip(&mut *steps) {
        let lens = &lenses[usize::from(probe.view)];
        let blank = lens.image(probe.cells[1]);
        let row = if MULTI { lens.rows.row_of_cell(step.set, blank) } else { lens.rows.row_of_region(step.set, blank) };
        let rank = row as u64 * lens.orders as u64 + u64::from(step.cursor.order());
        step.byte = &lens.entries[if MULTI { rank } else { rank / 8 } as usize];
        step.bit = (rank % 8) as u8;
    }
    for step in &*steps {
        prefetch(std::slice::from_ref(step.byte), 0);
    }
    for step in steps {
        let before = step.cursor.distance();
        step.lost = if MULTI {
            step.byte.saturating_add(1).saturating_sub(before)
        } else {
            2 * u8::from((step.byte >> step.bit & 1 == 1) == is_marked(usize::from(before) + 1))
        };
        step.cursor = step.cursor.farther_by(step.lost.wrapping_sub(1));
    }
}

/// The cursor after the blank has gone from one cell to the other, with its old distance. A single move is of one of the view's own tiles.
#[inline(always)]
fn moved<const MULTI: bool>(lens: &Lens, mut cursor: Cursor, mut blank: usize, target: usize) -> Cursor {
    if !MULTI {
        return slid(lens, cursor, target, blank);
    }
    for cell in lens.rows.grid().between(blank, target) {
        if cursor.set() >> cell & 1 == 1 {
            cursor = slid(lens, cursor, cell, blank);
        }
        blank = cell;
    }
    cursor
}

#[inline(always)]
fn slid(lens: &Lens, cursor: Cursor, from: usize, to: usize) -> Cursor {
    let (set, hop) = slide(cursor.set(), from, to);
    Cursor::new(set, lens.order_after(cursor.order(), hop), cursor.distance())
}
