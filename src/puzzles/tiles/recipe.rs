//! What a table of sliding tiles holds.

use std::fmt;

use super::{
    board::{BLANK, BLANK_LAST, Board, Metric},
    grid::Grid,
};
use crate::{
    Result,
    keys::{Keys, Value},
    sort,
};

pub(super) const PUZZLE: &str = "tiles";
/// The squares that have a name, with their sides.
pub(super) const NAMED: [(&str, usize); 4] = [("8-puzzle", 3), ("15-puzzle", 4), ("24-puzzle", 5), ("35-puzzle", 6)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) goal: Board,
    /// Those that it follows, in ascending order. A tile's place here is its *label*.
    pub(super) tiles: Vec<u8>,
    pub(crate) metric: Metric,
}

impl Terms {
    /// `puzzle` is the value of that key.
    pub(super) fn read(keys: &Keys, puzzle: Value) -> Result<Self> {
        keys.allow_only(&["puzzle", "name", "width", "height", "goal", "tiles", "metric"])?;
        let name = puzzle.text()?;
        let named_side = NAMED.iter().find(|(named, _)| *named == name).map(|&(_, side)| side);
        let side = |key: &str| match (keys.get(key), named_side) {
            (Some(value), None) => Ok(usize::try_from(value.number()?).unwrap_or(usize::MAX)),
            (Some(value), Some(_)) => Err(value.fault(format!("the {name} has its size; write puzzle = \"{PUZZLE}\""))),
            (None, Some(side)) => Ok(side),
            (None, None) => Err(puzzle.fault(format!("the key `{key}` is missing; give the board's width and height"))),
        };
        let grid = Grid::new(side("width")?, side("height")?)
            .map_err(|error| keys.get("width").unwrap_or(puzzle).fault(error))?;
        let any_board = Board::in_order(grid, 0);
        let goal = match keys.get("goal") {
            Some(value) => {
                let text = if value.is_list() { value.json()?.to_string() } else { value.text()?.to_owned() };
                any_board.goal(&text).map_err(|error| value.fault(error))?
            }
            None => any_board.goal(BLANK_LAST)?,
        };
        let metric = match keys.get("metric") {
            Some(value) => value.text()?.parse().map_err(|error| value.fault(error))?,
            None => Metric::Single,
        };
        let tiles = match keys.get("tiles") {
            Some(list) => read_tiles(list, grid)?,
            None => (1..grid.cells() as u8).collect(),
        };
        Ok(Self { goal, tiles, metric })
    }

    pub(super) fn grid(&self) -> Grid {
        self.goal.grid
    }

    /// How many tiles it ignores.
    pub(super) fn ignored(&self) -> usize {
        self.grid().cells() - 1 - self.tiles.len()
    }

    /// Whether only the moves of its own tiles count, so that it adds up with a table of others.
    pub(super) fn is_additive(&self) -> bool {
        self.metric == Metric::Single && self.ignored() > 0
    }
}

fn read_tiles(list: Value, grid: Grid) -> Result<Vec<u8>> {
    let mut tiles = Vec::new();
    for item in list.items() {
        let tile = u8::try_from(item.number()?).unwrap_or(u8::MAX);
        if tile == BLANK || usize::from(tile) >= grid.cells() {
            return Err(
                item.fault(format!("the tiles go from 1 to {}; the blank is always followed", grid.cells() - 1))
            );
        }
        if tiles.contains(&tile) {
            return Err(item.fault(format!("tile {tile} is there twice; name it once")));
        }
        tiles.push(tile);
    }
    if tiles.is_empty() {
        return Err(list.fault("the list is empty; name some tiles, or leave the key out for all"));
    }
    sort::ascending(&mut tiles);
    Ok(tiles)
}

/// The canonical text. A table's file is named after it, so it must stay as it is.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { width, height, .. } = self.grid();
        writeln!(f, "puzzle = \"{PUZZLE}\"\nwidth = {width}\nheight = {height}\ngoal = \"{}\"", self.goal.goal_name())?;
        if self.ignored() > 0 {
            writeln!(f, "tiles = {:?}", self.tiles)?;
        }
        writeln!(f, "metric = \"{}\"", self.metric)
    }
}
