//! Sharing the rows of arrays among threads.

use crate::{ErrorKind, Result, control::Control, sys::pool, text::invalid};

/// How many rows of `width` there are, if `out` has room for `answers` to each.
pub(super) fn count_rows(items: usize, width: usize, out: usize, answers: usize) -> Result<usize> {
    let rows = items / width;
    if !items.is_multiple_of(width) {
        return Err(invalid(format!("a state is {width} numbers, and this array has {items}")));
    }
    if rows.checked_mul(answers) != Some(out) {
        return Err(invalid(format!("{rows} states need room for {answers} numbers each, not {out} in all")));
    }
    Ok(rows)
}

/// Calls `work` with each `chunk` rows and the room for their answers. Bad input is tried again
/// row by row, to say which is at fault.
pub(super) fn in_chunks<I: Sync, A: Send>(
    (items, width): (&[I], usize),
    (out, answers): (&mut [A], usize),
    (chunk, control): (usize, &Control),
    work: impl Fn(&[I], &mut [A]) -> Result<()> + Sync,
) -> Result<()> {
    count_rows(items.len(), width, out.len(), answers)?;
    let chunks = items.chunks(chunk * width).zip(out.chunks_mut(chunk * answers.max(1))).zip((0..).step_by(chunk));
    let answer = |((items, out), first): ((&[I], &mut [A]), usize)| {
        control.check()?;
        work(items, out).or_else(|error| {
            if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::WrongTable) {
                for ((item, out), row) in items.chunks(width).zip(out.chunks_mut(answers)).zip(first..) {
                    work(item, out).map_err(|error| error.prefixed(format_args!("row {row}")))?;
                }
            }
            Err(error)
        })
    };
    pool::map(chunks, answer).map(drop)
}
