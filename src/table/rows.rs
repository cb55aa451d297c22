//! A table's answers for states that are rows of an array. Rows are bytes here, and every call is on one chunk of them.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    notation::Notation,
    open::Table,
    request::Sample,
    sample::{Repeats, STREAM_STATES, Sampler},
    state::State,
};
use crate::{
    Control, Result,
    random::Random,
    space::{
        distance::Distance,
        encoding::{Encoding, Location},
    },
    sys::pool,
    text::invalid,
};

/// Every byte of a row that stands for no state, such as that after a move that is not possible.
const NO_STATE: u8 = u8::MAX;
/// The row of a Klotski layout that does not exist, such as that after an illegal move. It is unsolvable, has no moves, is a
/// class of its own, and is drawn as an empty board.
pub const NO_LAYOUT: u64 = u64::from_ne_bytes([NO_STATE; 8]);
/// Set in the id of a class that has no entry.
const HASHED_CLASS: u64 = 1 << 62;
/// In place of a move's number: the state stays as it is.
pub const NO_MOVE: u16 = u16::MAX;
/// Streams that are drawn before their states are compared with those so far.
const STREAMS_AT_ONCE: usize = 256;

/// The id of a class that has no entry, from bytes that stand for one of its states.
pub(crate) fn class_id_of_bytes(state: &[u8]) -> u64 {
    HASHED_CLASS | xxh3_64(state) >> 2
}

/// What the rows of a family are like.
#[derive(Clone)]
pub(crate) struct RowShape {
    pub(crate) dimensions: Vec<usize>,
    pub(crate) number_bytes: usize,
    /// Whether reading and ranking a row takes nanoseconds, and not a microsecond.
    pub(crate) is_quick: bool,
}

/// A family's states as rows.
pub(crate) trait Packing: Notation {
    fn row_shape(&self) -> RowShape;

    /// `None` for the row that stands for no state, in a family whose moves are not always possible.
    fn read_row(&self, row: &[u8]) -> Result<Option<Self::State>>;

    fn write_row(&self, state: &Self::State, row: &mut [u8]) -> Result<()>;

    /// For each symmetry that changes no distance, whether it is a mirror.
    fn symmetries(&self) -> Vec<bool>;

    /// A number below 2^63 that is equal exactly for the images of a state under those symmetries.
    fn class_id(&self, state: &Self::State) -> u64;

    /// Each step of a random walk that does not double back, with the state after it. It ends only if no move is possible.
    fn random_walk(&self, start: Self::State, random: &mut Random) -> impl Iterator<Item = (Self::Move, Self::State)>;

    /// Where the entry of each row lies.
    fn locate_rows(&self, rows: &[u8], encoding: Encoding, locations: &mut [Location]) -> Result<()> {
        let width = rows.len() / locations.len();
        for (row, location) in rows.chunks_exact(width).zip(locations) {
            *location = self.read_row(row)?.map_or(Location::NOWHERE, |state| self.locate(&state, encoding));
        }
        Ok(())
    }

    /// The state after the move that has this place among the [names](Notation::move_names), if that is possible.
    fn after(&self, state: &Self::State, number: usize) -> Option<Self::State> {
        let mut found = None;
        self.successors(state, |step, child| {
            if self.move_number(&step) == number {
                found = Some(child);
            }
        });
        found
    }

    /// The row after each of the [named](Notation::move_names) moves.
    fn write_children(&self, row: &[u8], children: &mut [u8]) -> Result<()> {
        children.fill(NO_STATE);
        let Some(state) = self.read_row(row)? else { return Ok(()) };
        let mut written = Ok(());
        self.successors(&state, |step, child| {
            let room = &mut children[self.move_number(&step) * row.len()..][..row.len()];
            if let Err(error) = self.write_row(&child, room) {
                written = Err(error);
            }
        });
        written
    }
}

/// The methods of [`Arrays`](crate::arrays::Arrays), which documents them. The slices of answers say how many rows there are.
pub(crate) trait Rows: Send + Sync {
    fn shape(&self) -> RowShape;
    fn symmetries(&self) -> Vec<bool>;
    fn write(&self, state: &State, row: &mut [u8]) -> Result<()>;
    fn read(&self, row: &[u8]) -> Result<Option<State>>;
    fn step(&self, row: &[u8], number: u16, after: &mut [u8]) -> Result<()>;
    fn legal_moves(&self, rows: &[u8], are_legal: &mut [bool]) -> Result<()>;
    fn lookup(&self, rows: &[u8], distances: &mut [Distance]) -> Result<()>;
    fn resolve(&self, rows: &[u8], distances: &mut [Distance]) -> Result<()>;
    fn children(&self, rows: &[u8], children: &mut [u8]) -> Result<()>;
    fn best_moves(&self, rows: &[u8], are_best: &mut [bool]) -> Result<()>;
    fn class_ids(&self, rows: &[u8], ids: &mut [u64]) -> Result<()>;
    /// One walk: its `moves`, and the row after each.
    fn walk(&self, start: &[u8], random: &mut Random, moves: &mut [u16], rows: &mut [u8]) -> Result<()>;
    /// The whole sample, on every core.
    fn sample(&self, request: &Sample, control: &Control, rows: &mut [u8]) -> Result<()>;
}

#[expect(private_bounds, reason = "so are its methods")]
impl<S: Packing> Table<S> {
    fn row_bytes(&self) -> usize {
        let shape = self.space().row_shape();
        shape.dimensions.iter().product::<usize>() * shape.number_bytes
    }

    fn read_rows<'a>(&'a self, rows: &'a [u8]) -> impl Iterator<Item = Result<Option<S::State>>> {
        rows.chunks_exact(self.row_bytes()).map(|row| self.space().read_row(row))
    }

    /// [`Rows::best_moves`] where the distances of the children settle it. `are_best` starts all false.
    fn best_moves_by_lookups(&self, rows: &[u8], are_best: &mut [bool]) -> Result<()> {
        let space = self.space();
        let moves = space.move_names().len();
        let mut own = vec![Distance::Unsolvable; are_best.len() / moves];
        Rows::lookup(self, rows, &mut own)?;

        let mut children = Vec::new();
        // For each child, its place in `are_best`, and the distance that it has if it is best.
        let mut wanted = Vec::new();
        for (row, (state, own)) in self.read_rows(rows).zip(own).enumerate() {
            let (Some(state), Some(distance @ 1..)) = (state?, own.value()) else { continue };
            space.successors(&state, |step, child| {
                if let Some(left) = distance.checked_sub(space.cost(&step).into()) {
                    children.push(child);
                    wanted.push((row * moves + space.move_number(&step), left));
                }
            });
        }
        let mut distances = vec![Distance::Unsolvable; children.len()];
        self.distances(&children, &mut distances)?;
        for ((place, left), distance) in wanted.into_iter().zip(distances) {
            are_best[place] = distance == Distance::Exact(left);
        }
        Ok(())
    }
}

impl<S: Packing> Rows for Table<S> {
    fn shape(&self) -> RowShape {
        self.space().row_shape()
    }

    fn symmetries(&self) -> Vec<bool> {
        self.space().symmetries()
    }

    fn write(&self, state: &State, row: &mut [u8]) -> Result<()> {
        self.space().write_row(self.state_in(state)?, row)
    }

    fn read(&self, row: &[u8]) -> Result<Option<State>> {
        Ok(self.space().read_row(row)?.map(|state| State::new(self.space().position(state, true))))
    }

    fn step(&self, row: &[u8], number: u16, after: &mut [u8]) -> Result<()> {
        let space = self.space();
        let state = space.read_row(row)?;
        if number == NO_MOVE {
            after.copy_from_slice(row);
            return Ok(());
        }
        let names = space.move_names();
        let name = names.get(usize::from(number));
        let name =
            name.ok_or_else(|| invalid(format!("there is no move {number}; they go from 0 to {}", names.len() - 1)))?;
        let moved = state.and_then(|state| space.after(&state, number.into()));
        space.write_row(
            &moved.ok_or_else(|| invalid(format!("move {number}, {name}, is not legal here; choose one that is")))?,
            after,
        )
    }

    fn legal_moves(&self, rows: &[u8], are_legal: &mut [bool]) -> Result<()> {
        let space = self.space();
        let is_group = space.group().is_some();
        are_legal.fill(is_group);
        for (state, are_legal) in self.read_rows(rows).zip(are_legal.chunks_mut(space.move_names().len())) {
            if let Some(state) = state?.filter(|_| !is_group) {
                space.successors(&state, |step, _| are_legal[space.move_number(&step)] = true);
            }
        }
        Ok(())
    }

    fn lookup(&self, rows: &[u8], distances: &mut [Distance]) -> Result<()> {
        let width = self.row_bytes();
        self.stored().read_many(distances, |first, locations| {
            let rows = &rows[first * width..][..locations.len() * width];
            self.space().locate_rows(rows, self.stored().encoding, locations)
        })
    }

    fn resolve(&self, rows: &[u8], distances: &mut [Distance]) -> Result<()> {
        for (state, distance) in self.read_rows(rows).zip(distances) {
            *distance = state?.map_or(Ok(Distance::Unsolvable), |state| Table::resolve(self, &state))?;
        }
        Ok(())
    }

    fn children(&self, rows: &[u8], children: &mut [u8]) -> Result<()> {
        let width = self.row_bytes();
        let mut families = rows.chunks(width).zip(children.chunks_mut(width * self.space().move_names().len()));
        families.try_for_each(|(row, children)| self.space().write_children(row, children))
    }

    fn best_moves(&self, rows: &[u8], are_best: &mut [bool]) -> Result<()> {
        are_best.fill(false);
        if self.stored().encoding.base().is_none() {
            return self.best_moves_by_lookups(rows, are_best);
        }
        for (state, are_best) in self.read_rows(rows).zip(are_best.chunks_mut(self.space().move_names().len())) {
            let Some(state) = state? else { continue };
            for step in Table::best_moves(self, &state)? {
                are_best[self.space().move_number(&step)] = true;
            }
        }
        Ok(())
    }

    fn class_ids(&self, rows: &[u8], ids: &mut [u64]) -> Result<()> {
        self.stored().check_maps()?;
        for (state, id) in self.read_rows(rows).zip(ids) {
            *id = state?.map_or(u64::MAX, |state| self.space().class_id(&state));
        }
        Ok(())
    }

    fn walk(&self, start: &[u8], random: &mut Random, moves: &mut [u16], rows: &mut [u8]) -> Result<()> {
        let space = self.space();
        let mut state =
            space.read_row(start)?.ok_or_else(|| invalid("this row stands for no state, so no walk starts from it"))?;
        let mut steps = space.random_walk(state.clone(), random);
        for (number, row) in moves.iter_mut().zip(rows.chunks_mut(start.len())) {
            *number = NO_MOVE;
            if let Some((step, next)) = steps.next() {
                *number = space.move_number(&step) as u16;
                state = next;
            }
            space.write_row(&state, row)?;
        }
        Ok(())
    }

    fn sample(&self, request: &Sample, control: &Control, rows: &mut [u8]) -> Result<()> {
        if request.colours.is_some() {
            return Err(invalid("an array holds no colours; ask for none"));
        }
        let width = self.row_bytes();
        let sampler = &Sampler::new(self, request)?;
        let stream = |number: usize| {
            let mut random = sampler.stream(number);
            (0..STREAM_STATES).map(move |_| control.check().and_then(|()| sampler.draw(&mut random)))
        };
        if !request.distinct {
            let fill = |(number, rows): (usize, &mut [u8])| {
                rows.chunks_mut(width)
                    .zip(stream(number))
                    .try_for_each(|(row, found)| self.space().write_row(&found?.state, row))
            };
            return pool::map(rows.chunks_mut(STREAM_STATES * width).enumerate(), fill).map(drop);
        }
        let mut rows = rows.chunks_mut(width);
        let mut repeats = Repeats::default();
        let mut streams_done = 0;
        while rows.len() > 0 {
            // Enough for the rows that are left, or where repeats abound, as many again as so far.
            let streams = rows.len().div_ceil(STREAM_STATES).max(streams_done).min(STREAMS_AT_ONCE);
            let drawn =
                pool::map(streams_done..streams_done + streams, |number| stream(number).collect::<Result<Vec<_>>>())?;
            streams_done += streams;
            for found in drawn.iter().flatten() {
                if rows.len() > 0
                    && repeats.is_new(sampler, found)?
                    && let Some(row) = rows.next()
                {
                    self.space().write_row(&found.state, row)?;
                }
            }
        }
        Ok(())
    }
}
