//! Boards as rows of an array: the number in each cell.

use super::space::{Boards, Slide};
use crate::{
    Result,
    random::Random,
    space::states::Space,
    table::rows::{Packing, RowShape, class_id_of_bytes},
    tiles::{
        board::{Board, Metric},
        grid::image_of,
    },
};

impl Boards {
    /// The board under each symmetry that keeps the goal's blank and the cells of the table's tiles, and whether that is a mirror.
    fn images(&self, board: &Board) -> impl Iterator<Item = (Board, bool)> {
        let set = self.index.place_of(&self.goal()).set;
        let kept = board.images(self.goal()).filter(move |(_, cells, _)| image_of(set, cells) == set);
        kept.map(|(image, _, is_mirror)| (image, is_mirror))
    }
}

impl Packing for Boards {
    fn row_shape(&self) -> RowShape {
        RowShape { dimensions: vec![self.goal().tiles().len()], number_bytes: 1, is_quick: false }
    }

    fn read_row(&self, row: &[u8]) -> Result<Option<Board>> {
        if row.iter().all(|&byte| byte == u8::MAX) {
            return Ok(None);
        }
        Board::new(self.goal().width(), row).map(Some)
    }

    fn write_row(&self, board: &Board, row: &mut [u8]) -> Result<()> {
        row.copy_from_slice(board.tiles());
        Ok(())
    }

    fn symmetries(&self) -> Vec<bool> {
        self.images(&self.goal()).map(|(_, is_mirror)| is_mirror).collect()
    }

    fn class_id(&self, board: &Board) -> u64 {
        let id = |image: Board| self.rank(&image).unwrap_or_else(|| class_id_of_bytes(image.tiles()));
        self.images(board).map(|(image, _)| id(image)).min().unwrap_or_default()
    }

    fn random_walk(&self, mut board: Board, random: &mut Random) -> impl Iterator<Item = (Slide, Board)> {
        let is_multi = self.index.terms.metric == Metric::Multi;
        let mut last = None::<Slide>;
        let mut choices = Vec::new();
        std::iter::from_fn(move || {
            let is_vertical = |slide: Slide| "UD".contains(slide.direction);
            let doubles_back = |slide: Slide| {
                last.is_some_and(|last| {
                    is_vertical(last) == is_vertical(slide)
                        && (is_multi || last.tile == slide.tile && last.direction != slide.direction)
                })
            };
            choices.clear();
            self.successors(&board, |slide, next| choices.push((slide, next)));
            if choices.iter().any(|&(slide, _)| !doubles_back(slide)) {
                choices.retain(|&(slide, _)| !doubles_back(slide));
            }
            let chosen = choices[random.below(choices.len() as u64) as usize];
            last = Some(chosen.0);
            board = chosen.1;
            Some(chosen)
        })
    }
}
