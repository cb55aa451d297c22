//! A table's distance, followed from move to move.

use super::space::Boards;
use crate::{
    Result,
    space::{
        downhill::is_marked,
        encoding::{Encoding, bit_at},
    },
    table::resident::Resident,
    tiles::{board::Board, index::Place},
};

/// What a table says of one board, with all that it needs to [step](Resident::step) to the next.
///
/// An additive table holds one bit of each distance, so a lookup walks all the way to the goal. A step reads just that bit.
///
/// ```
/// # #[cfg(feature = "build")] {
/// use puzzlebase::{build::Builder, tiles::{Board, Table}};
///
/// let recipe = "puzzle = '8-puzzle'\ntiles = [5, 6, 8]".parse()?;
/// let table = Table::try_from(Builder::new().build_in_memory("corner", &recipe)?)?.resident()?;
/// let board: Board = "1 2 3 / 4 0 6 / 7 5 8".parse()?;
/// let parent = table.bound(&board)?.unwrap();
/// // Tile 5 moves up, from cell 7 to cell 4.
/// let child = table.step(parent, 7, 4);
/// assert_eq!((parent.distance(), child.distance()), (2, 1));
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    place: Place,
    distance: u16,
}

impl Bound {
    /// The table's distance.
    #[inline]
    pub fn distance(self) -> u16 {
        self.distance
    }
}

impl Resident<Boards> {
    /// That of a board, or `None` if the table says that it is unsolvable.
    pub fn bound(&self, board: &Board) -> Result<Option<Bound>> {
        let distance = super::space::Table::lookup(self, board)?.value();
        Ok(distance.map(|distance| Bound { place: self.space().index.place_of(board), distance }))
    }

    /// That of the board after a tile has moved from one cell to the blank beside it.
    ///
    /// # Panics
    ///
    /// It may, unless the `parent` is this table's, and the cells are such.
    #[inline]
    pub fn step(&self, parent: Bound, from: usize, to: usize) -> Bound {
        let index = &self.space().index;
        let is_followed = parent.place.set >> from & 1 == 1;
        let encoding = self.stored().encoding;
        if !is_followed && encoding == Encoding::Halves {
            return parent;
        }
        let place = if is_followed { index.after(parent.place, from, to) } else { parent.place };
        let number = index.number(place, from);
        let distance = match encoding {
            Encoding::Halves if bit_at(self.entries(), number) == is_marked(usize::from(parent.distance) + 1) => {
                parent.distance + 1
            }
            Encoding::Halves => parent.distance.saturating_sub(1),
            _ => self.at_rank(number >> index.dropped_bits()).to_number(),
        };
        Bound { place, distance }
    }
}
