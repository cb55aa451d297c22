//! Making moves that are written down, and what else a game asks of a board with no table.

use super::{
    board::{Board, DIRECTIONS, Metric},
    grid::set_of,
    recipe::Terms,
};
use crate::{
    Result,
    notation::Attempt,
    text::{invalid, plain, printable},
};

impl Board {
    /// The board after each of these tiles has [moved](Self::after) in turn. Their numbers are parted by spaces or commas, and `//`
    /// starts a comment. A number may have the tile's direction after it: `5U`.
    pub fn play(&self, moves: &str) -> Result<Self> {
        let every_tile = Terms { goal: *self, tiles: Vec::new(), metric: Metric::Multi };
        let attempt = every_tile.attempt(*self, moves);
        let number = attempt.made + 1;
        attempt.end().map_err(|error| error.prefixed(format_args!("move {number}")))
    }
}

impl Terms {
    /// Makes the moves as far as they are legal, and counts them as its table does.
    pub(crate) fn attempt(&self, start: Board, moves: &str) -> Attempt<Board> {
        let text = plain::letters(moves);
        let lines =
            text.lines().map(|line| plain::after_number(line).unwrap_or(line).split("//").next().unwrap_or_default());
        let words = lines.flat_map(|line| line.split(|sign: char| sign.is_whitespace() || ",;[]'\"".contains(sign)));
        let mut words = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
        let mut last_direction = None;
        Attempt::new(start, |board| {
            let made = read_move(words.next()?).and_then(|(tile, direction)| {
                let (direction, after) = self.moved(board, tile, direction)?;
                // The solver lists each of the tiles that move together.
                let is_free = match self.metric {
                    Metric::Multi => last_direction.replace(direction) == Some(direction),
                    Metric::Single => !self.tiles.contains(&tile),
                };
                Ok((after, usize::from(!is_free)))
            });
            Some(made)
        })
    }

    /// The direction that the tile takes, and the board after that.
    fn moved(&self, board: &Board, tile: u8, wanted: Option<usize>) -> Result<(usize, Board)> {
        let board = wanted.and_then(|direction| self.with_blank_before(board, tile, direction)).unwrap_or(*board);
        let mut found = None;
        board.each_move(self.metric, |own, direction, after| {
            if own == tile && wanted.is_none_or(|wanted| wanted == direction) {
                found = Some((direction, after));
            }
        });
        let place = if self.metric == Metric::Single { "beside the blank" } else { "in the blank's row or column" };
        let way = if wanted.is_some() { " that way" } else { "" };
        found.ok_or_else(|| invalid(format!("tile {tile} cannot move{way}; name one {place}")))
    }

    /// In an additive table, the blank goes by itself to where a tile is to move, if the table's tiles let it through.
    fn with_blank_before(&self, board: &Board, tile: u8, direction: usize) -> Option<Board> {
        if !self.is_additive() || !self.tiles.contains(&tile) {
            return None;
        }
        let cells = board.cells().map(usize::from);
        // The rays lead the other way from the directions.
        let target = board.grid.rays(cells[usize::from(tile)]).into_iter().rev().nth(direction)?.next()?;
        let open = !set_of(self.tiles.iter().map(|&tile| cells[usize::from(tile)]));
        let mut moved = *board;
        moved.tiles.swap(board.blank(), target);
        (board.grid.region(open, board.blank()) >> target & 1 == 1).then_some(moved)
    }

    /// Whether it follows every tile.
    #[cfg(feature = "build")]
    pub(crate) fn is_whole(&self) -> bool {
        self.ignored() == 0
    }

    /// What has the solver find its distances.
    #[cfg(feature = "build")]
    pub(crate) fn request(&self) -> super::solver::request::Request {
        super::solver::request::Request { goal: Some(self.goal.goal_name()), metric: self.metric, ..Default::default() }
    }

    /// The boards that are one move away.
    #[cfg(feature = "build")]
    pub(crate) fn neighbours(&self, board: &Board) -> Vec<Board> {
        let mut neighbours = Vec::new();
        board.each_move(self.metric, |_, _, after| neighbours.push(after));
        neighbours
    }

    /// The one board that stands for a board and its mirror images.
    #[cfg(feature = "build")]
    pub(crate) fn least_image(&self, board: &Board) -> Board {
        board.images(self.goal).map(|(image, ..)| image).min_by_key(|image| image.tiles).unwrap_or(*board)
    }
}

/// The tile of `5` or `5U`, and the place among the [`DIRECTIONS`] of any letter.
fn read_move(word: &str) -> Result<(u8, Option<usize>)> {
    let direction = DIRECTIONS.iter().position(|&letter| word.ends_with([letter, letter.to_ascii_lowercase()]));
    let tile = word[..word.len() - usize::from(direction.is_some())].parse();
    Ok((tile.map_err(|_| invalid(format!("`{}` is no tile; write its number", printable(word))))?, direction))
}
