//! Breadth-first search with a bit for each state, a line of them at a time.
//!
//! A move carries a whole line onto another. A sideways one keeps its order, and is a plain OR. One up or down reorders its words, and
//! for some of those their bits. Each line [pulls](pull) from its [`neighbours`], and has one writer.
//!
//! A single move changes the colour of one filled cell. So the rows fall into two halves, and each level reads one and writes the
//! other, in place. A move of several tiles does not, so such a search reads a copy.

mod level;
mod neighbours;
mod paint;
mod pull;

use std::sync::atomic::AtomicBool;

pub(super) use self::paint::Paint;
use self::{
    level::{Level, Lines, Progress, goal_line},
    pull::Pulls,
};
use super::{
    board::Metric,
    index::{Index, orders::WORD_BYTES},
};
use crate::{
    Error, ErrorKind, Result,
    control::{Control, Stage},
    sys::Buffer,
};

/// What a search holds for each line besides its states.
#[cfg(feature = "build")]
pub(super) const BOOKKEEPING_BYTES: u64 = 2 * size_of::<Progress>() as u64 + 2;

pub(super) struct Sweep<'a> {
    index: &'a Index,
    paint: Paint<'a>,
    pulls: Pulls,
    /// A bit for each number.
    seen: Buffer,
    painted: Buffer,
    seen_before: Buffer,
    progress: Vec<Progress>,
    /// For the even depths and for the odd, whether each line has a neighbour that has just grown.
    is_due: [Vec<AtomicBool>; 2],
    pub(super) histogram: Vec<u64>,
    /// The first ranks at the latest depth that has any, and how many of those are wanted.
    pub(super) latest_ranks: Vec<u64>,
    pub(super) wanted_ranks: usize,
}

impl<'a> Sweep<'a> {
    /// `allocate` gives each of the [`buffers`](Paint::buffers), zeroed.
    pub(super) fn new(index: &'a Index, paint: Paint<'a>, allocate: &dyn Fn(usize) -> Result<Buffer>) -> Result<Self> {
        let too_large =
            || Error::new(ErrorKind::TooLarge, "this table is too large for this machine; name fewer tiles");
        let [seen, painted, seen_before] =
            paint.buffers(index).map(|bytes| allocate(bytes.try_into().map_err(|_| too_large())?));
        let lines = index.lines() as usize;
        let in_line = (index.orders.words * index.orders.bits) >> index.dropped_bits();
        Ok(Self {
            index,
            paint,
            pulls: Pulls::new(&index.orders),
            seen: seen?,
            painted: painted?,
            seen_before: seen_before?,
            progress: vec![Progress { pulled_at: 0, missing: in_line as u16 }; lines],
            is_due: [0, 1].map(|_| (0..lines).map(|_| AtomicBool::new(false)).collect()),
            histogram: Vec::new(),
            latest_ranks: Vec::new(),
            wanted_ranks: 0,
        })
    }

    /// Searches every depth. Gives what has been painted, and the number of states at each.
    pub(super) fn finish(mut self, control: &Control) -> Result<(Buffer, Vec<u64>)> {
        while self.advance(control)? > 0 {}
        self.histogram.pop();
        Ok((self.painted, self.histogram))
    }

    /// Searches the next depth, and gives its number of states.
    pub(super) fn advance(&mut self, control: &Control) -> Result<u64> {
        let index = self.index;
        let depth = self.histogram.len();
        let line_bytes = index.orders.words * WORD_BYTES;
        let so_far: u64 = self.histogram.iter().sum();
        let progress_before = if index.terms.metric == Metric::Multi { self.progress.clone() } else { Vec::new() };
        let (sources, written) = if index.terms.metric == Metric::Multi {
            self.seen_before.copy_from_slice(&self.seen);
            let sources = Lines { first: 0, seen: &self.seen_before[..], progress: &progress_before[..] };
            (sources, Lines { first: 0, seen: &mut self.seen[..], progress: &mut self.progress[..] })
        } else {
            let first_odd = index.rows.first_odd * index.orders.lines;
            let (even_seen, odd_seen) = self.seen.split_at_mut(first_odd * line_bytes);
            let (even_progress, odd_progress) = self.progress.split_at_mut(first_odd);
            let even = Lines { first: 0, seen: even_seen, progress: even_progress };
            let odd = Lines { first: first_odd, seen: odd_seen, progress: odd_progress };
            let goal_is_odd = goal_line(index) >= first_odd;
            let (read, written) = if goal_is_odd == (depth % 2 == 1) { (odd, even) } else { (even, odd) };
            (Lines { first: read.first, seen: &*read.seen, progress: &*read.progress }, written)
        };
        let level = Level {
            index,
            paint: self.paint,
            pulls: &self.pulls,
            depth,
            line_bytes,
            sources,
            is_due: &self.is_due[depth % 2],
            is_due_next: &self.is_due[1 - depth % 2],
            wanted_ranks: self.wanted_ranks,
        };
        let painted = &mut self.painted[written.first * self.paint.line_bytes(index)..];
        let report = |found| control.report(Stage::Depth(depth), so_far + found, index.ranks());
        let (states, ranks) = level.search(written, painted, report)?;
        if states > 0 {
            self.latest_ranks = ranks;
        }
        self.histogram.push(states);
        let deepest = if matches!(self.paint, Paint::Depths) { u8::MAX.into() } else { usize::from(u16::MAX) } - 1;
        if states > 0 && depth > deepest {
            let message = format!("distances pass {deepest}, the most that such a table holds; name fewer tiles");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(states)
    }
}
