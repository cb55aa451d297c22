//! Letters that follow their blocks from move to move.

use std::fmt::{self, Write};

use super::{Block, Board, Move, board::bits};

/// A board with a letter on each block. In a [`Solution`](super::Solution) a block keeps its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lettered {
    board: Board,
    letters: [u8; 20],
}

impl Lettered {
    /// Letters the blocks from `A`, in order of top-left cell.
    pub fn new(board: Board) -> Self {
        let mut lettered = Self { board, letters: [b'.'; 20] };
        board.blocks().zip(b'A'..).for_each(|(block, letter)| lettered.paint(block, letter));
        lettered
    }

    /// The board without its letters.
    pub fn board(self) -> Board {
        self.board
    }

    /// The letter on the top-left cell of `block`; `.` if that cell is empty.
    pub fn letter(self, block: Block) -> char {
        self.letters[usize::from(block.cell)].into()
    }

    pub(super) fn after(mut self, slide: Move) -> Self {
        let letter = self.letters[usize::from(slide.from().cell)];
        self.paint(slide.from(), b'.');
        self.paint(slide.to(), letter);
        Self { board: self.board.after(slide), ..self }
    }

    fn paint(&mut self, block: Block, letter: u8) {
        bits(block.cells()).for_each(|cell| self.letters[cell as usize] = letter);
    }
}

/// Five lines of four letters.
impl fmt::Display for Lettered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &letter) in self.letters.iter().enumerate() {
            if cell > 0 {
                f.write_char(if cell % 4 == 0 { '\n' } else { ' ' })?;
            }
            f.write_char(letter.into())?;
        }
        Ok(())
    }
}
