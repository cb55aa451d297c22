//! A board as a player has it: labels that follow their blocks from move to move, and a goal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Block, Board, Move, Place, cells::bits, labels::Labels};
use crate::Result;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A board with a letter on each block, or a user's own label, and the places where its 2x2 should go.
/// In a [`Solution`](super::Solution) a block keeps its letter and its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lettered {
    board: Board,
    letters: [u8; 20],
    /// In the order of the letters.
    labels: Option<Labels>,
    goal_places: u16,
}

impl Lettered {
    /// Letters the blocks from `A`, in order of top-left cell. The goal is [`Place::EXIT`].
    pub fn new(board: Board) -> Self {
        let mut lettered = Self { board, letters: [b'.'; 20], labels: None, goal_places: Place::mask([Place::EXIT]) };
        for (block, letter) in board.blocks().zip(b'A'..) {
            lettered.paint(block, letter);
        }
        lettered
    }

    /// With the label of each block, if all have one and they tell the blocks apart.
    pub(crate) fn labelled<'a>(board: Board, label: impl Fn(Block) -> Option<&'a str>) -> Self {
        let given: Option<Vec<_>> = board.blocks().map(|block| Some((block, label(block)?))).collect();
        Self { labels: given.and_then(|given| Labels::new(&given)), ..Self::new(board) }
    }

    /// The same board with another goal. With no places, it keeps the one that it has.
    #[must_use]
    pub fn with_goal_places(self, places: impl IntoIterator<Item = Place>) -> Self {
        let places = Place::mask(places);
        Self { goal_places: if places == 0 { self.goal_places } else { places }, ..self }
    }

    /// The places where [`solve`](crate::klotski::solve) may bring the 2x2, and a picture has exits.
    pub fn goal_places(self) -> impl Iterator<Item = Place> {
        Place::among(self.goal_places)
    }

    /// The board without its letters.
    pub fn board(self) -> Board {
        self.board
    }

    /// The letter on the top-left cell of `block`; `.` if that cell is empty.
    pub fn letter(self, block: Block) -> char {
        self.letters[usize::from(block.cell)].into()
    }

    /// The user's own label for `block`, or else its letter.
    pub fn label(&self, block: Block) -> &str {
        self.label_at(block.cell.into())
    }

    fn label_at(&self, cell: usize) -> &str {
        let Some(block) = self.letters[cell].checked_sub(b'A').map(usize::from) else { return "." };
        self.labels.as_ref().map_or(LETTERS.get(block..=block).unwrap_or("?"), |labels| labels.get(block))
    }

    /// A move of this board as [`play`](Self::play) reads it, such as `G down 2, left`.
    pub fn describe(self, slide: Move) -> String {
        format!("{} {}", self.label(slide.from()), slide.directions())
    }

    /// The board after `slide`, as [`Board::apply`] gives it.
    pub fn apply(self, slide: Move) -> Result<Self> {
        self.board.apply(slide).map(|_| self.after(slide))
    }

    /// Its labels on one line, which [`parse`](Self::parse) reads back with each still on its block.
    pub fn grid(&self) -> String {
        self.to_string()
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join(" / ")
    }

    /// With letters in place of the user's labels.
    pub(super) fn unlabelled(self) -> Self {
        Self { labels: None, ..self }
    }

    /// With the labels of an earlier position.
    pub(super) fn labelled_as(self, earlier: Self) -> Self {
        Self { labels: earlier.labels, ..self }
    }

    /// As it displays, with each block on a colour of a terminal. A copy of it still reads back.
    #[doc(hidden)]
    pub fn coloured(&self) -> String {
        const BACKGROUNDS: [u8; 16] = [110, 174, 150, 222, 182, 116, 216, 146, 186, 153, 218, 115, 180, 189, 144, 250];
        let paint = |cell: usize, label: String| match self.letters[cell] {
            b'.' => label,
            letter => format!("\x1b[30;48;5;{}m{label}\x1b[0m", BACKGROUNDS[usize::from(letter) % BACKGROUNDS.len()]),
        };
        self.rows(paint).join("\n")
    }

    /// `paint` gets each cell with its label, padded to one width.
    fn rows(&self, paint: impl Fn(usize, String) -> String) -> [String; 5] {
        let widest = (0..20).map(|cell| self.label_at(cell).width()).max().unwrap_or(0);
        let padded = |label: &str| label.to_owned() + &" ".repeat(widest + 1 - label.width());
        std::array::from_fn(|row| (4 * row..4 * row + 4).map(|cell| paint(cell, padded(self.label_at(cell)))).collect())
    }

    pub(crate) fn after(mut self, slide: Move) -> Self {
        let letter = self.letters[usize::from(slide.from().cell)];
        self.paint(slide.from(), b'.');
        self.paint(slide.to(), letter);
        Self { board: self.board.after(slide), ..self }
    }

    fn paint(&mut self, block: Block, letter: u8) {
        bits(block.cells()).for_each(|cell| self.letters[cell as usize] = letter);
    }
}

/// Five lines of four labels.
impl fmt::Display for Lettered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows(|_, label| label).each_ref().map(|row| row.trim_end()).join("\n"))
    }
}

/// Five lines, with the blocks lettered in order of top-left cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Lettered::new(*self).fmt(f)
    }
}
