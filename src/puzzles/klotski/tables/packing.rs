//! Layouts as rows of an array: one CommonCode each.

use bytemuck::pod_read_unaligned;

use super::layouts::Layouts;
use crate::{
    Result,
    klotski::{Board, CommonCode, Move},
    random::Random,
    space::{
        encoding::{Encoding, Location},
        states::Space,
    },
    table::rows::{NO_LAYOUT, Packing, RowShape},
    text::invalid,
};

/// `None` for [`NO_LAYOUT`].
pub(crate) fn board_of_row(code: u64) -> Result<Option<Board>> {
    if code == NO_LAYOUT { Ok(None) } else { Ok(Some(CommonCode::try_from(code)?.board())) }
}

impl Packing for Layouts {
    fn row_shape(&self) -> RowShape {
        RowShape { dimensions: Vec::new(), number_bytes: size_of::<u64>(), is_quick: true }
    }

    #[inline]
    fn read_row(&self, row: &[u8]) -> Result<Option<Board>> {
        board_of_row(pod_read_unaligned(row))
    }

    #[inline]
    fn write_row(&self, board: &Board, row: &mut [u8]) -> Result<()> {
        row.copy_from_slice(&board.code().get().to_ne_bytes());
        Ok(())
    }

    fn symmetries(&self) -> Vec<bool> {
        // Both mirrors together are a half turn.
        [0].iter().chain(self.images()).map(|symmetry| symmetry.count_ones() == 1).collect()
    }

    fn class_id(&self, board: &Board) -> u64 {
        self.images().iter().map(|&symmetry| board.image(symmetry).code()).fold(board.code(), Ord::min).get()
    }

    /// What the layout before had one move away, itself included, is no progress.
    fn random_walk(&self, mut board: Board, random: &mut Random) -> impl Iterator<Item = (Move, Board)> {
        let mut passed = vec![board];
        let mut legal = Vec::new();
        let mut fresh = Vec::new();
        std::iter::from_fn(move || {
            legal.clear();
            self.successors(&board, |slide, after| legal.push((slide, after)));
            fresh.clear();
            fresh.extend(legal.iter().filter(|(_, after)| !passed.contains(after)));
            let choices = if fresh.is_empty() { &legal } else { &fresh };
            let &(slide, after) = choices.get(random.below(choices.len().max(1) as u64) as usize)?;
            passed.clear();
            passed.extend(legal.iter().map(|&(_, sibling)| sibling).chain([board]));
            board = after;
            Some((slide, after))
        })
    }

    /// Ranking a code checks it too, with no board made.
    fn locate_rows(&self, rows: &[u8], encoding: Encoding, locations: &mut [Location]) -> Result<()> {
        for (&row, location) in rows.as_chunks().0.iter().zip(locations) {
            let code = u64::from_ne_bytes(row);
            *location = match self.automaton.checked_rank(code) {
                Some(rank) => encoding.locate(rank.0.into()),
                None if board_of_row(code)?.is_none() => Location::NOWHERE,
                None => return Err(invalid("the table's rank automaton refuses this layout; verify the table")),
            };
        }
        Ok(())
    }
}
