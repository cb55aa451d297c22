//! The moves of a Klotski layout.

use std::{ffi::c_char, mem::MaybeUninit};

use puzzlebase::{
    Result,
    klotski::{Board, CommonCode, Direction, Metric, Move},
};

use crate::{
    klotski::distances,
    pointers::{fill, optional_text, required, room},
    status::{PzbStatus, guarded},
    table::PzbTable,
};

/// Room for the moves of any Klotski layout. Eight singles have at most eight places each, and the 2x2 eleven.
pub const PZB_KLOTSKI_MAX_MOVES: usize = 80;

/// One move of one Klotski block. Cells are numbered from 0 to 19, row by row.
#[repr(C)]
pub struct PzbSlide {
    /// The CommonCode of the layout after the move.
    after: u64,
    /// The block's top-left cell before the move.
    from: u8,
    /// And after it.
    to: u8,
    /// The rows that the block covers.
    height: u8,
    /// The columns that it covers.
    width: u8,
    /// The way that it takes: 'U', 'D', 'L' or 'R' for each cell, and then NUL.
    route: [c_char; 20],
}

impl PzbSlide {
    pub(crate) fn new(before: Board, slide: Move) -> Result<Self> {
        let block = slide.from();
        let mut route = [0; 20];
        for (letter, direction) in route.iter_mut().zip(slide.route()) {
            *letter = match direction {
                Direction::Up => b'U',
                Direction::Down => b'D',
                Direction::Left => b'L',
                Direction::Right => b'R',
            } as c_char;
        }
        Ok(Self {
            after: before.apply(slide)?.code().get(),
            from: block.cell(),
            to: slide.to().cell(),
            height: block.shape().height(),
            width: block.shape().width(),
            route,
        })
    }
}

/// # Safety
/// The header's rule for pointers.
pub(crate) unsafe fn metric_named(name: *const c_char) -> Result<Metric> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(name, "metric") }?.map_or(Ok(Metric::default()), str::parse)
}

/// # Safety
/// The header's rule for pointers.
unsafe fn list(
    code: u64,
    moves: impl FnOnce(CommonCode) -> Result<Vec<Move>>,
    out: *mut PzbSlide,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PzbStatus {
    guarded(|| {
        let count = required(count, "count")?.write(0);
        let layout = CommonCode::try_from(code)?;
        let slides = moves(layout)?.into_iter().map(|slide| PzbSlide::new(layout.board(), slide));
        let slides = slides.collect::<Result<Vec<_>>>()?;
        debug_assert!(slides.len() <= PZB_KLOTSKI_MAX_MOVES);
        *count = slides.len();
        // SAFETY: the caller's promise.
        fill(unsafe { room(out, capacity, "out") }?, slides, "the list", "moves")
    })
}

/// Writes every legal move of a CommonCode into `out`, which has room for `capacity`, and their number into `count`.
/// If they do not fit, it writes only their number, and the status is PZB_TOO_LARGE. `metric` is "steps", "straight" or
/// "cells"; null is "steps".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_moves(
    code: u64,
    metric: *const c_char,
    out: *mut PzbSlide,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PzbStatus {
    // SAFETY: the header's rule for pointers.
    unsafe { list(code, |layout| Ok(layout.board().moves(metric_named(metric)?)), out, capacity, count) }
}

/// The same for the moves that lower the distance in a table: the hints. There are none at the goal, or where there is
/// no way to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_best_moves(
    table: Option<&PzbTable>,
    code: u64,
    out: *mut PzbSlide,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PzbStatus {
    // SAFETY: the header's rule for pointers.
    unsafe { list(code, |layout| distances(table)?.best_moves(&layout.board()), out, capacity, count) }
}
