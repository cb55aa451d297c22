//! A board, its moves and its goals.

use std::{fmt, str::FromStr};

use super::grid::{Cells, Grid, MAX_CELLS};
use crate::{
    Error, Result, rank,
    text::{invalid, printable},
};

pub(super) const BLANK: u8 = 0;
/// The directions in which a tile moves, when the blank goes along each of its [rays](Grid::rays).
pub(super) const DIRECTIONS: [char; 4] = ['D', 'R', 'L', 'U'];
pub(super) const BLANK_LAST: &str = "blank-last";
pub(super) const BLANK_FIRST: &str = "blank-first";

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// One tile moves by one cell.
    #[default]
    Single,
    /// Any tiles of the blank's row or column move together by one cell, as speed-solvers count.
    Multi,
}

impl Metric {
    /// The lengths of a board's solutions differ by multiples of this. Each single move changes the colour of the blank's cell.
    #[cfg(feature = "build")]
    pub(super) fn length_step(self) -> u16 {
        if self == Self::Single { 2 } else { 1 }
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "single" | "stm" => Ok(Self::Single),
            "multi" | "mtm" => Ok(Self::Multi),
            _ => Err(invalid(format!("unknown metric `{}`; use \"single\" or \"multi\"", printable(name)))),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Single { "single" } else { "multi" })
    }
}

/// Numbered tiles and one blank, which is 0. Each number is there once.
///
/// It displays as its numbers row by row, with `/` between the rows unless it is square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) grid: Grid,
    pub(super) tiles: Cells,
}

/// Fails unless these are the numbers from 0 on, in some order.
pub(super) fn check_tiles(tiles: &[usize]) -> Result<()> {
    let times = |tile: usize| tiles.iter().filter(|&&other| other == tile).count();
    let Some(missing) = (0..tiles.len()).find(|&tile| times(tile) == 0) else { return Ok(()) };
    let name = |tile: usize| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    let extra = tiles.iter().copied().find(|&tile| tile >= tiles.len() || times(tile) > 1).unwrap_or_default();
    let fault = if extra >= tiles.len() { "is too high" } else { "is repeated" };
    let remedy = format!("a board of {} cells has the tiles 1 to {}, and a blank", tiles.len(), tiles.len() - 1);
    Err(invalid(format!("{} {fault}, and {} is missing; {remedy}", name(extra), name(missing))))
}

impl Board {
    /// From its numbers, row by row.
    pub fn new(width: usize, tiles: &[u8]) -> Result<Self> {
        if width == 0 || !tiles.len().is_multiple_of(width) {
            return Err(invalid(format!("{} numbers make no rows of {width}; check them, and the width", tiles.len())));
        }
        let mut board = Self { grid: Grid::new(width, tiles.len() / width)?, tiles: [BLANK; MAX_CELLS] };
        if tiles.iter().fold(0u64, |set, &tile| set | 1 << tile.min(63)) != board.grid.all {
            check_tiles(&Vec::from_iter(tiles.iter().map(|&tile| usize::from(tile))))?;
        }
        board.tiles[..tiles.len()].copy_from_slice(tiles);
        Ok(board)
    }

    /// The tiles in order, round a blank in this cell.
    pub(super) fn in_order(grid: Grid, blank: usize) -> Self {
        let mut tiles = [BLANK; MAX_CELLS];
        for cell in (0..grid.cells()).filter(|&cell| cell != blank) {
            tiles[cell] = cell as u8 + u8::from(cell < blank);
        }
        Self { grid, tiles }
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.grid.height
    }

    /// The number in each cell, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.grid.cells()]
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == BLANK).unwrap_or_default()
    }

    /// The cell of each number.
    #[inline]
    pub(super) fn cells(&self) -> Cells {
        let mut cells = [0; MAX_CELLS];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// The board after this tile has moved one cell towards the blank, with any that lie between.
    pub fn after(&self, tile: u8) -> Result<Self> {
        let blank = self.blank();
        match self.grid.rays(blank).into_iter().flatten().find(|&cell| self.tiles[cell] == tile) {
            Some(cell) => Ok(self.with_blank_at(cell)),
            None => Err(invalid(format!("tile {tile} cannot move; name one in the blank's row or column"))),
        }
    }

    /// It under each symmetry that keeps the goal's blank, with its tiles renamed so that the goal stays as it is. Each comes with the
    /// symmetry, as [`Grid::symmetries`] gives it.
    #[cfg(feature = "build")]
    pub(super) fn images(self, goal: Self) -> impl Iterator<Item = (Self, Cells, bool)> {
        let (homes, blank) = (goal.cells(), goal.blank());
        let kept = goal.grid.symmetries().filter(move |(images, _)| usize::from(images[blank]) == blank);
        kept.map(move |(images, is_mirror)| {
            let mut image = self;
            for (&tile, &cell) in self.tiles().iter().zip(&images) {
                image.tiles[usize::from(cell)] = goal.tiles[usize::from(images[usize::from(homes[usize::from(tile)])])];
            }
            (image, images, is_mirror)
        })
    }

    /// Each move in this metric, as its tile and its place among the [`DIRECTIONS`], with the board after it.
    #[inline]
    pub(super) fn each_move(&self, metric: Metric, mut visit: impl FnMut(u8, usize, Self)) {
        let reach = if metric == Metric::Single { 1 } else { usize::MAX };
        for (direction, ray) in self.grid.rays(self.blank()).into_iter().enumerate() {
            for cell in ray.take(reach) {
                visit(self.tiles[cell], direction, self.with_blank_at(cell));
            }
        }
    }

    /// `target` is in the blank's row or column.
    #[inline]
    pub(super) fn with_blank_at(mut self, target: usize) -> Self {
        let mut blank = self.blank();
        for cell in self.grid.between(blank, target) {
            self.tiles.swap(blank, cell);
            blank = cell;
        }
        self
    }

    /// Each move swaps the blank with a tile, and takes it to a cell of the other colour. So no move changes this.
    #[inline]
    pub(super) fn parity(&self) -> bool {
        rank::is_odd(self.tiles()) != self.grid.is_dark(self.blank())
    }

    /// Whether moves lead from this board to the other.
    pub fn reaches(&self, goal: &Self) -> bool {
        self.grid == goal.grid && self.parity() == goal.parity()
    }

    /// Why no moves lead from this board to a goal of its shape, if none do. It names a usual goal that can be reached.
    pub fn obstacle(&self, goal: &Self) -> Option<String> {
        if self.reaches(goal) {
            return None;
        }
        let cause = "two tiles would have to change places, and no moves do that";
        Some(match self.usual_goals().into_iter().find(|(_, other)| self.reaches(other)) {
            Some((other, _)) => format!("{cause}; it can reach the goal {other}"),
            None => cause.to_owned(),
        })
    }

    /// The usual goals of its shape, by name.
    pub(super) fn usual_goals(&self) -> [(&'static str, Self); 2] {
        [(BLANK_LAST, self.grid.cells() - 1), (BLANK_FIRST, 0)]
            .map(|(name, blank)| (name, Self::in_order(self.grid, blank)))
    }

    /// What it is called as a goal: `blank-last`, `blank-first`, or else its numbers.
    pub fn goal_name(&self) -> String {
        let usual = self.usual_goals().into_iter().find(|(_, goal)| goal == self);
        usual.map_or_else(|| self.in_one_row(), |(name, _)| name.to_owned())
    }

    pub(super) fn in_one_row(&self) -> String {
        spaced(self.tiles())
    }
}

pub(super) fn spaced(tiles: &[u8]) -> String {
    tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self.tiles().chunks(self.width()).map(spaced).collect();
        f.write_str(&rows.join(if self.width() == self.height() { " " } else { " / " }))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
