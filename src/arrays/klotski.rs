//! Arrays of Klotski layouts.

use bytemuck::{cast_slice, cast_slice_mut};

use super::rows::{NONE, Rows};
use crate::{
    Result,
    catalog::Sample,
    klotski::{Board, CommonCode, Direction, Distances, Metric, Move},
    monitor::Monitor,
    random::Random,
    sys::pool,
};

const CELLS: usize = 20;
/// Layouts that one task finds by their places.
const DRAWS_A_TASK: usize = 1 << 12;

pub(super) struct Layouts {
    table: Distances,
    names: Vec<String>,
    /// By the top-left cells before and after a move.
    columns: [[u16; CELLS]; CELLS],
    symmetries: Vec<u8>,
}

impl Layouts {
    pub(super) fn new(table: &Distances) -> Self {
        let (mut names, mut columns) = (Vec::new(), [[0; CELLS]; CELLS]);
        for (from, columns) in columns.iter_mut().enumerate() {
            let mut add = |to: usize, name: String| {
                columns.get_mut(to).into_iter().for_each(|column| *column = names.len() as u16);
                names.push(name);
            };
            if table.metric() == Metric::Cells {
                for (way, letter) in Direction::ALL.into_iter().zip(['U', 'D', 'L', 'R']) {
                    add(way.shift(1 << from).trailing_zeros() as usize, format!("{from}{letter}"));
                }
                continue;
            }
            let is_in_reach = |to: &usize| table.metric() == Metric::Steps || to / 4 == from / 4 || to % 4 == from % 4;
            (0..CELLS).filter(|&to| to != from).filter(is_in_reach).for_each(|to| add(to, format!("{from}-{to}")));
        }
        Self { table: table.clone(), names, columns, symmetries: table.recipe().symmetries() }
    }

    /// Calls `visit` with the column of each legal move, and the board after it.
    #[inline]
    fn each_child(&self, board: Board, mut visit: impl FnMut(usize, Board)) {
        let column = |slide: Move| self.columns[usize::from(slide.from().cell())][usize::from(slide.to().cell())];
        board.each_move(self.table.metric(), |slide, after| visit(column(slide).into(), after));
    }
}

fn boards(rows: &[u8]) -> impl Iterator<Item = Result<Board>> {
    cast_slice::<_, u64>(rows).iter().map(|&code| CommonCode::try_from(code).map(CommonCode::board))
}

impl Rows for Layouts {
    fn moves(&self) -> Vec<String> {
        self.names.clone()
    }

    fn distances(&self, rows: &[u8], _: bool, out: &mut [u16]) -> Result<()> {
        let outcome = self.table.lookup_values(cast_slice(rows), out);
        // Without the item's number in this chunk.
        outcome.map_err(|error| boards(rows).find_map(Result::err).unwrap_or(error))
    }

    fn is_exact(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        out.fill(true);
        boards(rows).try_for_each(|board| board.map(drop))
    }

    fn children(&self, rows: &[u8], out: &mut [u8]) -> Result<()> {
        for (board, out) in boards(rows).zip(cast_slice_mut::<_, u64>(out).chunks_mut(self.names.len())) {
            out.fill(0);
            self.each_child(board?, |column, after| out[column] = after.code().get());
        }
        Ok(())
    }

    fn best_moves(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        let (moves, mut children, mut places) = (self.names.len(), Vec::new(), Vec::new());
        let mut own = vec![0; out.len() / moves];
        self.distances(rows, false, &mut own)?;
        for (row, board) in boards(rows).enumerate().filter(|&(row, _)| ![0, NONE].contains(&own[row])) {
            self.each_child(board?, |column, after| {
                children.push(after.code().get());
                places.push((row, column));
            });
        }
        let mut theirs = vec![0; children.len()];
        self.table.lookup_values(&children, &mut theirs)?;
        out.fill(false);
        for ((row, column), distance) in places.into_iter().zip(theirs) {
            out[row * moves + column] = distance < own[row];
        }
        Ok(())
    }

    fn class_ids(&self, rows: &[u8], out: &mut [u64]) -> Result<()> {
        for (board, out) in boards(rows).zip(out) {
            let board = board?;
            *out =
                self.symmetries.iter().map(|&symmetry| board.image(symmetry).code()).fold(board.code(), Ord::min).get();
        }
        Ok(())
    }

    fn walk(&self, start: &[u8], random: &mut Random, moves: &mut [u16], rows: &mut [u8]) -> Result<()> {
        let mut board = CommonCode::try_from(bytemuck::pod_read_unaligned::<u64>(start))?.board();
        let (mut before, mut legal, mut merged) = (board, Vec::new(), Vec::new());
        for (step, row) in moves.iter_mut().zip(cast_slice_mut::<_, u64>(rows)) {
            // What the layout before had one move away, itself included, is no progress.
            merged.clear();
            merged.extend(legal.drain(..).map(|(_, sibling)| sibling).chain([before]));
            self.each_child(board, |column, after| legal.push((column as u16, after)));
            let fresh: Vec<_> = legal.iter().copied().filter(|(_, after)| !merged.contains(after)).collect();
            let choices = if fresh.is_empty() { &legal } else { &fresh };
            let chosen = choices.get(random.below(choices.len().max(1) as u64) as usize);
            (before, (*step, board)) = (board, chosen.copied().unwrap_or((NONE, board)));
            *row = board.code().get();
        }
        Ok(())
    }

    fn sample(&self, sample: &Sample, monitor: &Monitor, out: &mut [u8]) -> Result<()> {
        let (pool, codes) = (sample.pool(&self.table)?, cast_slice_mut::<_, u64>(out));
        codes.iter_mut().zip(pool.places(sample.seed, sample.distinct)).for_each(|(code, place)| *code = place);
        let find = |codes: &mut [u64]| {
            codes.iter_mut().for_each(|code| *code = pool.layout(*code).0.get());
            monitor.check()
        };
        pool::map(codes.chunks_mut(DRAWS_A_TASK), find).map(drop)
    }
}
