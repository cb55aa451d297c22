//! Builds a table of sliding tiles, or only counts its states.

use super::{
    board::{Metric, spaced},
    index::Index,
    recipe::Terms,
    sweep::{BOOKKEEPING_BYTES, Paint, Sweep},
    table::space::{ENTRIES, SCHEME},
};
use crate::{
    Error, ErrorKind, Result,
    control::Stage,
    job::{context::Job, estimate::Estimate, plan::Planned, tally::Tally},
    space::{downhill::is_marked, encoding::Encoding},
    store::{Container, Description, longest_file},
    sys::{Buffer, pool},
};

/// The program and its threads.
const FIXED_BYTES: u64 = 24 << 20;
/// For each state of the search, and besides for each byte of the file.
const SECONDS_A_NUMBER: f64 = 1.5e-9;
const SECONDS_A_BYTE: f64 = 4e-9;
/// A search whose buffers are in files takes about this much longer, as long as the system can cache those.
const DISK_SLOWDOWN: f64 = 3.0;
/// Bytes that are written at once.
const RUN_BYTES: usize = 1 << 20;

impl Terms {
    /// What the solver calls its table: `tiles-4x4-1-2-3`. The file's name has a hash of the rest.
    pub(crate) fn name(&self) -> String {
        let metric = if self.metric == Metric::Multi { "-multi" } else { "" };
        format!("tiles-{}x{}{metric}-{}", self.goal.width(), self.goal.height(), spaced(&self.tiles).replace(' ', "-"))
    }

    /// A bound below [`file_bytes`](Self::file_bytes), which needs no index.
    pub(crate) fn least_bytes(&self) -> f64 {
        self.arrangements() * if self.is_additive() { 1.0 / 8.0 } else { 1.0 }
    }

    pub(crate) fn file_bytes(&self) -> Result<u64> {
        Ok(Index::new(self)?.file_bytes())
    }
}

impl Index {
    fn file_bytes(&self) -> u64 {
        longest_file(self.entry_bytes(), 1, self.terms.to_string().len())
    }

    fn paint(&self) -> Paint<'static> {
        if self.terms.encoding() == Encoding::Halves { Paint::Marks(&is_marked) } else { Paint::Depths }
    }

    pub(super) fn entry_bytes(&self) -> u64 {
        self.terms.encoding().bytes(self.ranks())
    }

    /// What a search takes that may use `memory`. Its large buffers are in files if they do not fit.
    fn search_estimate(&self, paint: Paint, memory: u64) -> Estimate {
        let buffers = paint.buffers(self);
        let [_, painted, _] = buffers;
        let buffers: u64 = buffers.iter().sum();
        let writer = Job::writer_memory(memory.min(self.entry_bytes())).min(painted);
        let besides = FIXED_BYTES + writer + 2 * self.rows.bytes() as u64 + self.lines() * BOOKKEEPING_BYTES;
        let fits = besides + buffers <= memory;
        let memory = u128::from(if fits { besides + buffers } else { besides });
        let states = self.lines() * (self.orders.words * self.orders.bits) as u64;
        let seconds = self.numbers() as f64 * SECONDS_A_NUMBER + painted as f64 * SECONDS_A_BYTE;
        Estimate {
            states: (states >> u32::from(self.sees_parity())).into(),
            states_are_exact: true,
            memory,
            likely_memory: memory,
            work_bytes: if fits { 0 } else { buffers.into() },
            seconds: if fits { seconds } else { seconds * DISK_SLOWDOWN },
            ..Estimate::default()
        }
    }

    fn sweep<'a>(&'a self, paint: Paint<'a>, job: &Job) -> Result<Sweep<'a>> {
        if self.search_estimate(paint, job.memory()).work_bytes == 0 {
            return Sweep::new(self, paint, &Buffer::zeroed);
        }
        Sweep::new(self, paint, &|bytes| job.buffer_on_disk(bytes))
    }
}

impl Planned for Index {
    fn estimate(&self, memory: u64) -> Estimate {
        let bytes = self.file_bytes().into();
        Estimate { bytes, least_bytes: bytes, ..self.search_estimate(self.paint(), memory) }
    }

    fn build(self: Box<Self>, job: &Job) -> Result<Container> {
        let encoding = self.terms.encoding();
        let description = Description {
            name: job.name().to_owned(),
            recipe: self.terms.to_string(),
            scheme: SCHEME.0.to_owned(),
            scheme_version: SCHEME.1,
            encoding: encoding.name().to_owned(),
            parameters: Vec::new(),
        };
        let writer = job.within(self.entry_bytes()).create(description, &[self.entry_bytes()])?;
        let (mut painted, histogram) = self.sweep(self.paint(), job)?.finish(job.control())?;
        pool::map((0..).step_by(RUN_BYTES).zip(painted.chunks_mut(RUN_BYTES)), |(offset, run)| {
            job.control().report(Stage::Writing, offset, self.entry_bytes())?;
            if encoding == Encoding::Bytes {
                run.iter_mut().for_each(|flipped| *flipped = !*flipped);
            }
            writer.write_at(ENTRIES, offset, run)
        })?;
        drop(painted);
        writer.finish(&histogram)
    }
}

pub(super) fn count(index: &Index, job: &Job, tally: &mut Tally) -> Result<()> {
    let estimate = index.search_estimate(Paint::Nothing, job.memory());
    if let Some(why) = estimate.obstacle(job) {
        return Err(Error::new(ErrorKind::TooLarge, format!("cannot count {}: {why}", job.name())));
    }
    let mut sweep = index.sweep(Paint::Nothing, job)?;
    sweep.wanted_ranks = tally.request.furthest;
    if tally.run(1, Some(estimate.states), |_, _| sweep.advance(job.control()))?.is_some() {
        let boards = sweep.latest_ranks.iter().filter_map(|&rank| index.board(rank));
        tally.growth.furthest = boards.map(|board| board.in_one_row()).collect();
    }
    Ok(())
}
