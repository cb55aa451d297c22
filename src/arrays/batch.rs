//! A table's answers for whole arrays.

use std::{fmt, sync::Arc};

use bytemuck::{cast_slice, cast_slice_mut};

use super::{
    chunks::{count_rows, in_chunks},
    convert::Representation,
    picture::Picture,
};
use crate::{
    Control, Result,
    catalog::{AnyTable, Sample, State},
    random::Random,
    space::distance::Distance,
    sys::pool,
    table::rows::{RowShape, Rows},
    text::invalid,
};

/// Rows in one task, where each is a read.
const READ_ROWS: usize = 1 << 15;
/// Where a packed block should serve many.
const ZSTD_ROWS: usize = 1 << 19;
/// Where each takes about a microsecond.
const WORKED_ROWS: usize = 1 << 10;
/// Where each is a search.
const SEARCHED_ROWS: usize = 4;

mod sealed {
    pub trait Sealed: bytemuck::Pod + Send + Sync {
        fn saturating_from(value: u16) -> Self;
    }
}

/// What arrays hold: `u8`, `u16`, `u32` or `u64`.
pub trait Number: sealed::Sealed {}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {}
        impl sealed::Sealed for $number {
            #[inline]
            fn saturating_from(value: u16) -> Self {
                if value == u16::MAX { Self::MAX } else { u64::from(value).min(Self::MAX as u64) as Self }
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64);

/// A table of distances that takes and gives [arrays](super). A call writes into `out`, which must have just the
/// room that it needs, and an error names the row at fault.
#[derive(Clone)]
pub struct Arrays {
    table: AnyTable,
    rows: Arc<dyn Rows>,
    shape: RowShape,
    control: Control,
}

impl Arrays {
    /// Fails for a table that holds no distances.
    pub fn new(table: &AnyTable) -> Result<Self> {
        let rows = table.opened.rows.clone().ok_or_else(|| table.cannot_be_asked())?;
        Ok(Self { table: table.clone(), shape: rows.shape(), rows, control: Control::default() })
    }

    /// Its calls stop when `control` says so.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// That of one row.
    pub fn shape(&self) -> &[usize] {
        &self.shape.dimensions
    }

    /// The table's [`moves`](AnyTable::moves), which are in the order of their columns.
    pub fn moves(&self) -> &[String] {
        self.table.moves().unwrap_or_default()
    }

    /// Fills `out` with the states that [`AnyTable::sample`] draws. The sample may have no `colour`.
    pub fn sample<N: Number>(&self, sample: &Sample, out: &mut [N]) -> Result<()> {
        count_rows(sample.count, 1, out.len(), self.width::<N>()?)?;
        self.rows.sample(sample, &self.control, cast_slice_mut(out))
    }

    /// The rows of states that the table has read or given.
    pub fn rows_of<N: Number>(&self, states: &[State], out: &mut [N]) -> Result<()> {
        let width = self.width::<N>()?;
        in_chunks((states, 1), (out, width), (WORKED_ROWS, &self.control), |states, out| {
            states
                .iter()
                .zip(out.chunks_mut(width))
                .try_for_each(|(state, row)| self.rows.write(state, cast_slice_mut(row)))
        })
    }

    /// The state that one row holds, for the table's own calls.
    pub fn state_of<N: Number>(&self, row: &[N]) -> Result<State> {
        count_rows(row.len(), self.width::<N>()?, 1, 1)?;
        self.rows
            .read(cast_slice(row))?
            .ok_or_else(|| invalid("this row stands for no state, as after an illegal move"))
    }

    /// Each distance. One that does not fit `D`, and so that of an unsolvable state, has all bits set.
    ///
    /// It fails on a state that the table only bounds.
    pub fn distances<N: Number, D: Number>(&self, states: &[N], out: &mut [D]) -> Result<()> {
        if !self.has_bounds() {
            return self.lower_bounds(states, out);
        }
        self.looked_up(states, out, |distance| distance.exact().map(|_| number(distance)))
    }

    /// The same, with a lower bound where the table has no more.
    pub fn lower_bounds<N: Number, D: Number>(&self, states: &[N], out: &mut [D]) -> Result<()> {
        self.looked_up(states, out, |distance| Ok(number(distance)))
    }

    /// The same, with a search for each state that the table only bounds. It fails where that would take long.
    pub fn resolved_distances<N: Number, D: Number>(&self, states: &[N], out: &mut [D]) -> Result<()> {
        if !self.has_bounds() {
            return self.lower_bounds(states, out);
        }
        self.each(states, (out, 1), SEARCHED_ROWS, |rows, out| {
            let distances = &mut [Distance::Unsolvable; SEARCHED_ROWS][..out.len()];
            self.rows.resolve(rows, distances)?;
            out.iter_mut().zip(distances).for_each(|(out, distance)| *out = number(*distance));
            Ok(())
        })
    }

    /// False where the table has only a lower bound.
    pub fn is_exact<N: Number>(&self, states: &[N], out: &mut [bool]) -> Result<()> {
        self.looked_up(states, out, |distance| Ok(distance.is_exact()))
    }

    /// For each state, its row after each move. For Klotski that is [`NO_LAYOUT`](super::NO_LAYOUT) where the move is illegal.
    pub fn children<N: Number>(&self, states: &[N], out: &mut [N]) -> Result<()> {
        let answers = self.moves().len() * self.width::<N>()?;
        self.each(states, (out, answers), WORKED_ROWS, |rows, out| self.rows.children(rows, cast_slice_mut(out)))
    }

    /// Each state after one move of its own, which is a place among the [`moves`](Self::moves) or [`NO_MOVE`](super::NO_MOVE). An illegal
    /// move is an error.
    pub fn step<N: Number>(&self, states: &[N], moves: &[u16], out: &mut [N]) -> Result<()> {
        let width = self.width::<N>()?;
        count_rows(states.len(), width, moves.len(), 1)?;
        let pairs: Vec<(&[N], u16)> = states.chunks(width).zip(moves.iter().copied()).collect();
        in_chunks((&pairs, 1), (out, width), (WORKED_ROWS, &self.control), |pairs, out| {
            let mut rows = pairs.iter().zip(out.chunks_mut(width));
            rows.try_for_each(|(&(row, number), out)| self.rows.step(cast_slice(row), number, cast_slice_mut(out)))
        })
    }

    /// For each state and move, whether that is possible.
    pub fn legal_moves<N: Number>(&self, states: &[N], out: &mut [bool]) -> Result<()> {
        self.each(states, (out, self.moves().len()), WORKED_ROWS, |rows, out| self.rows.legal_moves(rows, out))
    }

    /// How [`stickers`](Self::stickers) shows a state.
    pub fn picture(&self) -> Result<Picture> {
        Picture::of(self.table.recipe())
    }

    /// What each sticker or cell of each state shows, as the [`picture`](Self::picture) has them.
    pub fn stickers<N: Number>(&self, states: &[N], shown: Representation, out: &mut [u8]) -> Result<()> {
        let picture = self.picture()?;
        let width = self.width::<N>()? * size_of::<N>();
        let places: usize = picture.shape().iter().product();
        let answers = places * shown.width(picture.kinds());
        self.each(states, (out, answers), WORKED_ROWS, |rows, out| {
            let mut numbers = vec![0; places];
            for (row, out) in rows.chunks(width).zip(out.chunks_mut(answers)) {
                numbers.fill(0);
                if self.rows.read(row)?.is_some() {
                    picture.draw(row, &mut numbers)?;
                }
                shown.write(&numbers, out);
            }
            Ok(())
        })
    }

    /// For each state and move, whether that begins a shortest solution. A table of bounds searches, as above.
    pub fn best_moves<N: Number>(&self, states: &[N], out: &mut [bool]) -> Result<()> {
        let chunk = if self.has_bounds() { SEARCHED_ROWS } else { self.read_rows() / 32 };
        self.each(states, (out, self.moves().len()), chunk, |rows, out| self.rows.best_moves(rows, out))
    }

    /// Numbers below 2^63 that are equal exactly for states that the pattern and its [symmetries](Self::symmetries) cannot tell apart.
    ///
    /// The numbers belong to this table. A state that has no entry in it, and so no solution, gets a hash.
    pub fn class_ids<N: Number>(&self, states: &[N], out: &mut [u64]) -> Result<()> {
        self.each(states, (out, 1), WORKED_ROWS, |rows, out| self.rows.class_ids(rows, out))
    }

    /// How many rotations and mirrors keep the goal and the moves. Leaving the puzzle as it is counts as one.
    pub fn symmetries(&self) -> usize {
        self.rows.symmetries().len()
    }

    /// How many of those are mirrors. The built-in puzzles know theirs; a definition of your own has only its rotations.
    pub fn mirrors(&self) -> usize {
        self.rows.symmetries().into_iter().filter(|&is_mirror| is_mirror).count()
    }

    /// A random walk from each of `starts`. `moves` gets the columns of as many moves as it has room for, and `states` the
    /// row after each.
    ///
    /// Each move costs 1, and neither undoes an earlier one nor merges with it, as the last of `R L R` would, unless
    /// there is no other. A layout that has no move stays as it is, with [`NO_MOVE`](super::NO_MOVE) for its moves.
    pub fn walks<N: Number>(&self, starts: &[N], seed: u64, moves: &mut [u16], states: &mut [N]) -> Result<()> {
        let width = self.width::<N>()?;
        let length = moves.len() / (starts.len() / width).max(1);
        count_rows(starts.len(), width, moves.len(), length)?;
        count_rows(starts.len(), width, states.len(), length * width)?;
        let chunk = (WORKED_ROWS / length.max(1)).max(1);
        let room = moves.chunks_mut(chunk * length.max(1)).zip(states.chunks_mut(chunk * length.max(1) * width));
        pool::map(room.zip((0..).step_by(chunk)), |((moves, states), first)| {
            self.control.check()?;
            for ((moves, states), row) in moves.chunks_mut(length).zip(states.chunks_mut(length * width)).zip(first..) {
                let (start, mut random) = (cast_slice(&starts[row * width..][..width]), Random::stream(seed, row));
                let walked = self.rows.walk(start, &mut random, moves, cast_slice_mut(states));
                walked.map_err(|error| error.prefixed(format_args!("row {row}")))?;
            }
            Ok(())
        })
        .map(drop)
    }

    /// The numbers in a row, if they are of this type.
    fn width<N>(&self) -> Result<usize> {
        if size_of::<N>() != self.shape.number_bytes {
            return Err(invalid(format!("the states of this table are arrays of u{}", 8 * self.shape.number_bytes)));
        }
        Ok(self.shape.dimensions.iter().product())
    }

    fn has_bounds(&self) -> bool {
        self.table.recipe().base().is_some()
    }

    /// The rows in one task of lookups.
    fn read_rows(&self) -> usize {
        if self.table.info().is_zstd() {
            ZSTD_ROWS
        } else if self.shape.is_quick {
            READ_ROWS
        } else {
            WORKED_ROWS
        }
    }

    fn each<N: Number, A: Send>(
        &self,
        states: &[N],
        out: (&mut [A], usize),
        chunk: usize,
        work: impl Fn(&[u8], &mut [A]) -> Result<()> + Sync,
    ) -> Result<()> {
        in_chunks((states, self.width::<N>()?), out, (chunk, &self.control), |rows, out| work(cast_slice(rows), out))
    }

    /// Gives `out` what `answer` makes of each state's distance.
    fn looked_up<N: Number, A: Send>(
        &self,
        states: &[N],
        out: &mut [A],
        answer: impl Fn(Distance) -> Result<A> + Sync,
    ) -> Result<()> {
        self.each(states, (out, 1), self.read_rows(), |rows, out| {
            let mut distances = vec![Distance::Unsolvable; out.len()];
            self.rows.lookup(rows, &mut distances)?;
            for (out, distance) in out.iter_mut().zip(distances) {
                *out = answer(distance)?;
            }
            Ok(())
        })
    }
}

#[inline]
fn number<D: Number>(distance: Distance) -> D {
    D::saturating_from(distance.to_number())
}

impl fmt::Debug for Arrays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Arrays").field(&self.table).finish()
    }
}
