//! Lookups in the table of any permutation puzzle or of sliding tiles, with states and moves as text.

use std::{ffi::c_char, mem::MaybeUninit};

use puzzlebase::{
    Result,
    catalog::{AnyTable, Puzzle, Question, State},
    orbit::Distance,
};

use crate::{
    distance::PzbDistance,
    pointers::{fill, items, required, room, text},
    status::{PzbStatus, guarded},
    table::PzbTable,
};

/// A state that has been read takes far more memory than its answer, so only this many are held.
const STATES_AT_ONCE: usize = 1 << 14;

fn twisty(table: Option<&PzbTable>) -> Result<&AnyTable> {
    let table = required(table, "table")?;
    match table.table.puzzle() {
        Puzzle::Klotski | Puzzle::Custom => Err(table.is_not("a table of a permutation puzzle, or of sliding tiles")),
        _ => Ok(&table.table),
    }
}

/// Looks up what `read` makes of each state. Its error is told which state that was.
pub(crate) fn lookup_each<S>(
    table: &AnyTable,
    states: &[S],
    read: impl Fn(&S) -> Result<State>,
    out: &mut [MaybeUninit<PzbDistance>],
) -> Result<()> {
    let mut states = states
        .iter()
        .enumerate()
        .map(|(index, state)| read(state).map_err(|error| error.prefixed(format_args!("state {index}"))));
    for out in out.chunks_mut(STATES_AT_ONCE) {
        let mut distances = vec![Distance::Unsolvable; out.len()];
        table.lookup_many(&states.by_ref().take(out.len()).collect::<Result<Vec<_>>>()?, &mut distances)?;
        for (out, distance) in out.iter_mut().zip(distances) {
            out.write(distance.into());
        }
    }
    Ok(())
}

/// Looks a state up in the table of any permutation puzzle, the cube included. `state` is moves, a KPuzzle pattern
/// or any other form that the command takes for that table. "" is the solved puzzle. A table of sliding tiles takes a board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_twisty_lookup(
    table: Option<&PzbTable>,
    state: *const c_char,
    out: Option<&mut MaybeUninit<PzbDistance>>,
) -> PzbStatus {
    guarded(|| {
        let table = twisty(table)?;
        // SAFETY: the header's rule for pointers.
        let state = unsafe { text(state, "state") }?;
        required(out, "out")?.write(table.lookup(&table.parse(state, None)?)?.into());
        Ok(())
    })
}

/// Looks `count` states up, with their cache misses overlapped. After a failure `out` means nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_twisty_lookup_many(
    table: Option<&PzbTable>,
    states: *const *const c_char,
    count: usize,
    out: *mut PzbDistance,
) -> PzbStatus {
    guarded(|| {
        let table = twisty(table)?;
        // SAFETY: the header's rule for pointers.
        let (states, out) = unsafe { (items(states, count, "states")?, room(out, count, "out")?) };
        // SAFETY: that rule holds for the pointers in the list too.
        lookup_each(table, states, |&state| table.parse(unsafe { text(state, "states") }?, None), out)
    })
}

/// Writes a shortest way from `state` to the table's goal into `moves`, which has room for `capacity` bytes, and its
/// exact length into `out`. Where there is no way, these are "" and PZB_UNSOLVABLE. If the text and its NUL do not fit,
/// the status is PZB_TOO_LARGE; after any failure `moves` is "", if it has room for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_twisty_solve(
    table: Option<&PzbTable>,
    state: *const c_char,
    moves: *mut c_char,
    capacity: usize,
    out: Option<&mut MaybeUninit<PzbDistance>>,
) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let moves = unsafe { room(moves.cast::<u8>(), capacity, "moves") }?;
        if let Some(first) = moves.first_mut() {
            first.write(0);
        }
        let table = twisty(table)?;
        // SAFETY: the header's rule for pointers.
        let state = unsafe { text(state, "state") }?;
        let out = required(out, "out")?;
        let answer = table.answer(&table.parse(state, None)?, Question::new().solutions(1))?;
        let solution = answer.solutions.into_iter().flatten().next().unwrap_or_default() + "\0";
        fill(moves, solution.into_bytes(), "the solution", "bytes")?;
        out.write(answer.distance.into());
        Ok(())
    })
}
