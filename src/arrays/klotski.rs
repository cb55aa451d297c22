//! Arrays of Klotski layouts.

use bytemuck::{cast_slice, cast_slice_mut};

use super::rows::{Bounds, NO_LAYOUT, NONE, Rows, Symmetries};
use crate::{
    Result,
    catalog::Sample,
    control::Control,
    klotski::{Board, CommonCode, Direction, Distances, Metric, Move},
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

/// `None` for [`NO_LAYOUT`].
pub(super) fn board(code: u64) -> Result<Option<Board>> {
    (code != NO_LAYOUT).then(|| CommonCode::try_from(code).map(CommonCode::board)).transpose()
}

fn boards(rows: &[u8]) -> impl Iterator<Item = Result<Option<Board>>> {
    cast_slice::<_, u64>(rows).iter().copied().map(board)
}

impl Rows for Layouts {
    fn moves(&self) -> Vec<String> {
        self.names.clone()
    }

    fn symmetries(&self) -> Symmetries {
        // Both mirrors together are a half turn.
        Symmetries::count([0].iter().chain(&self.symmetries).map(|symmetry| symmetry.count_ones() == 1))
    }

    fn distances(&self, rows: &[u8], _: Bounds, out: &mut [u16]) -> Result<()> {
        // Without the item's number in this chunk.
        let unnumbered = |error| boards(rows).find_map(Result::err).unwrap_or(error);
        let codes: &[u64] = cast_slice(rows);
        if !codes.contains(&NO_LAYOUT) {
            return self.table.lookup_values(codes, out).map_err(unnumbered);
        }
        let layouts: Vec<u64> = codes.iter().copied().filter(|&code| code != NO_LAYOUT).collect();
        let mut distances = vec![0; layouts.len()];
        self.table.lookup_values(&layouts, &mut distances).map_err(unnumbered)?;
        out.fill(NONE);
        let places = out.iter_mut().zip(codes).filter(|&(_, &code)| code != NO_LAYOUT);
        places.zip(distances).for_each(|((out, _), distance)| *out = distance);
        Ok(())
    }

    fn is_exact(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        out.fill(true);
        boards(rows).try_for_each(|board| board.map(drop))
    }

    fn children(&self, rows: &[u8], out: &mut [u8]) -> Result<()> {
        for (board, out) in boards(rows).zip(cast_slice_mut::<_, u64>(out).chunks_mut(self.names.len())) {
            out.fill(NO_LAYOUT);
            let Some(board) = board? else { continue };
            self.each_child(board, |column, after| out[column] = after.code().get());
        }
        Ok(())
    }

    fn best_moves(&self, rows: &[u8], out: &mut [bool]) -> Result<()> {
        let (moves, mut children, mut places) = (self.names.len(), Vec::new(), Vec::new());
        let mut own = vec![0; out.len() / moves];
        self.distances(rows, Bounds::Keep, &mut own)?;
        for (row, board) in boards(rows).enumerate().filter(|&(row, _)| ![0, NONE].contains(&own[row])) {
            let Some(board) = board? else { continue };
            self.each_child(board, |column, after| {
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
            let least =
                |board: Board| self.symmetries.iter().map(|&it| board.image(it).code()).fold(board.code(), Ord::min);
            *out = board?.map_or(NO_LAYOUT, |board| least(board).get());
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

    fn sample(&self, sample: &Sample, control: &Control, out: &mut [u8]) -> Result<()> {
        let (pool, codes) = (sample.pool(&self.table)?, cast_slice_mut::<_, u64>(out));
        codes.iter_mut().zip(pool.places(sample.seed, sample.distinct)).for_each(|(code, place)| *code = place);
        let find = |codes: &mut [u64]| {
            codes.iter_mut().for_each(|code| *code = pool.layout(*code).0.get());
            control.check()
        };
        pool::map(codes.chunks_mut(DRAWS_A_TASK), find).map(drop)
    }
}
