//! The boards of one shape, as one table ranks them.

use std::{fmt, sync::Arc};

use crate::{
    Control, Result,
    simd::Kernel,
    space::{
        distance::Distance,
        downhill::{BitReader, Downhill, is_marked},
        encoding::{Encoding, Location},
        states::Space,
    },
    store::Container,
    sys::Buffer,
    table::{notation::Notation, open, stored::Stored},
    text::invalid,
    tiles::{
        board::{Board, DIRECTIONS},
        index::{Index, Place},
        recipe::Terms,
        sweep::{Paint, Sweep},
    },
};

pub(crate) const SCHEME: (&str, u32) = ("tiles-rows", 1);
/// The one section.
pub(crate) const ENTRIES: usize = 0;

/// A table of sliding tiles.
pub type Table = open::Table<Boards>;

/// The [`Space`] of a [`tiles::Table`](Table).
///
/// In an additive table a move is that of one of its tiles, and the blank first goes wherever it must, at no cost. The other tiles of
/// the board that this makes are then in no particular order.
pub struct Boards {
    pub(crate) index: Arc<Index>,
    names: Vec<String>,
}

/// A move of one tile, which pushes any that lie between it and the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Its number.
    pub tile: u8,
    /// Where the tile goes: `U`, `D`, `L` or `R`.
    pub direction: char,
}

/// `terms` are those that the file holds.
pub(crate) fn open(terms: &Terms, file: Container) -> Result<Table> {
    let encoding = terms.encoding();
    if file.info().scheme() != SCHEME {
        return Err(file.unknown_scheme());
    }
    if file.info().encoding() != encoding.name() {
        return Err(file.unknown_encoding());
    }
    let misfit = || file.damaged("its sections do not fit its recipe");
    // The first test needs no index, which may take a while to make.
    if file.section_count() != 1 || 8.0 * (file.section_len(ENTRIES) as f64) < terms.arrangements() {
        return Err(misfit());
    }
    let index = Arc::new(Index::new(terms).map_err(|_| misfit())?);
    if file.section_len(ENTRIES) != encoding.bytes(index.ranks()) {
        return Err(misfit());
    }
    let mut stored = Stored::new(file, ENTRIES, encoding, 0..0)?;
    let names = if terms.is_additive() {
        stored.downhill = Some(index.clone());
        terms.tiles.iter().flat_map(|tile| DIRECTIONS.map(|direction| format!("{tile}{direction}"))).collect()
    } else {
        (1..terms.grid().cells()).map(|tile| tile.to_string()).collect()
    };
    Ok(Table::new(Arc::new(Boards { index, names }), stored))
}

impl Boards {
    /// The board that its distances lead to.
    pub fn goal(&self) -> Board {
        self.index.terms.goal
    }

    /// The tiles that it follows.
    pub fn tiles(&self) -> &[u8] {
        &self.index.terms.tiles
    }

    /// Whether only the moves of its own tiles count, so that its distances add up with those of other tiles.
    pub fn is_additive(&self) -> bool {
        self.index.terms.is_additive()
    }

    fn each_additive_move(&self, board: &Board, mut visit: impl FnMut(Slide, Board)) {
        let blank = board.blank();
        for (from, to) in self.index.slides(self.index.place_of(board).set, blank) {
            let mut moved = *board;
            moved.tiles.swap(blank, to);
            moved.tiles.swap(to, from);
            let is_vertical = from.abs_diff(to) > 1;
            let direction = DIRECTIONS[match (from < to, is_vertical) {
                (true, true) => 0,
                (true, false) => 1,
                (false, false) => 2,
                (false, true) => 3,
            }];
            // Where the table sees parity, the blank has gone by a real move, if any.
            let real = if self.index.sees_parity() { None } else { self.index.made_solvable(moved) };
            visit(Slide { tile: board.tiles[from], direction }, real.unwrap_or(moved));
        }
    }
}

impl Space for Boards {
    type State = Board;
    type Move = Slide;

    fn identity(&self) -> String {
        self.index.terms.to_string()
    }

    fn len(&self) -> u64 {
        self.index.ranks()
    }

    fn rank(&self, board: &Board) -> Option<u64> {
        self.index.rank(board)
    }

    fn unrank(&self, rank: u64) -> Option<Board> {
        self.index.board(rank)
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.rank(board) == Some(self.index.goal >> self.index.dropped_bits())
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Slide, Board)) {
        if self.is_additive() {
            return self.each_additive_move(board, visit);
        }
        board.each_move(self.index.terms.metric, |tile, direction, next| {
            visit(Slide { tile, direction: DIRECTIONS[direction] }, next);
        });
    }

    fn predecessors(&self, board: &Board, visit: impl FnMut(Slide, Board)) {
        self.successors(board, visit);
    }

    fn goals(&self) -> impl Iterator<Item = Board> {
        [self.goal()].into_iter()
    }

    fn check(&self, board: &Board) -> Result<()> {
        let goal = self.goal();
        if board.grid == goal.grid {
            return Ok(());
        }
        let [given, own] = [board, &goal].map(|board| format!("{}x{}", board.width(), board.height()));
        Err(invalid(format!("this board is {given}, and those of the table are {own}")))
    }

    fn describe(&self, board: &Board) -> String {
        board.to_string()
    }

    #[expect(private_interfaces, reason = "as for the trait")]
    fn locate_many(&self, boards: &[Board], encoding: Encoding, locations: &mut [Location]) {
        Kernel::active().compiled(
            #[inline(always)]
            || {
                for (board, location) in boards.iter().zip(locations) {
                    *location = encoding.locate_any(self.index.rank(board));
                }
            },
        );
    }

    fn is_proved_by_a_sample(&self) -> bool {
        true
    }
}

impl Index {
    /// Walks down an additive table from the state of this number, and gives the steps to the goal. `None` if the walk ends elsewhere,
    /// or takes over `most`.
    #[inline(always)]
    fn walk_down<E>(
        &self,
        (mut place, mut blank): (Place, usize),
        most: u16,
        bit: impl Fn(u64) -> Result<bool, E>,
    ) -> Result<Option<u16>, E> {
        let is_odd = |number: u64| number >= self.number_in(self.rows.first_odd, Default::default());
        let mut number = self.number(place, blank);
        // The distance, but for a multiple of 4.
        let mut residue = 2 * usize::from(bit(number)?) + usize::from(is_odd(number) != is_odd(self.goal));
        'walk: for steps in 0..=most {
            if number == self.goal {
                return Ok(Some(steps));
            }
            residue = (residue + 3) % 4;
            for (from, to) in self.slides(place.set, blank) {
                let next = self.after(place, from, to);
                number = self.number(next, from);
                if bit(number)? == is_marked(residue) {
                    place = next;
                    blank = from;
                    continue 'walk;
                }
            }
            break;
        }
        Ok(None)
    }
}

impl Downhill for Index {
    fn distance(&self, rank: u64, most: u16, bit: BitReader) -> Result<Option<Distance>> {
        let is_state = !self.sees_parity() || self.board(rank).is_some();
        let Some(start) = self.split(rank).filter(|_| is_state) else { return Ok(Some(Distance::Unsolvable)) };
        let steps = Kernel::active().compiled(
            #[inline(always)]
            || self.walk_down(start, most, bit),
        );
        Ok(steps?.map(Distance::Exact))
    }

    fn marks(&self, passes: &(dyn Fn(usize) -> bool + Sync)) -> Result<(Buffer, Vec<u64>)> {
        Sweep::new(self, Paint::Marks(passes), &Buffer::zeroed)?.finish(&Control::default())
    }
}

impl Notation for Boards {
    type Position = Board;

    fn state<'a>(&self, board: &'a Board) -> &'a Board {
        board
    }

    fn position(&self, board: Board, _: bool) -> Board {
        board
    }

    fn check_form(&self, form: &str) -> Result<()> {
        Board::check_form(form)
    }

    fn parse(&self, text: &str, form: Option<&str>) -> Result<Board> {
        form.map_or(Ok(()), |form| self.check_form(form))?;
        self.goal().of_same_shape(text)
    }

    fn write(&self, board: &Board) -> String {
        board.in_one_row()
    }

    fn move_names(&self) -> &[String] {
        &self.names
    }

    fn move_number(&self, slide: &Slide) -> usize {
        if !self.is_additive() {
            return usize::from(slide.tile) - 1;
        }
        let label = self.tiles().partition_point(|&tile| tile < slide.tile);
        DIRECTIONS.len() * label
            + DIRECTIONS.iter().position(|&direction| direction == slide.direction).unwrap_or_default()
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Boards").field(&self.index.terms).finish()
    }
}
