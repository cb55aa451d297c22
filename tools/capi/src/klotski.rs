//! Klotski layouts, which C holds as CommonCodes, and their lookups.

use std::{ffi::c_char, mem::MaybeUninit};

use puzzlebase::{
    Distance, Result,
    catalog::Puzzle,
    klotski::{CommonCode, Distances, Index, Lettered},
};

use crate::{
    PZB_UNSOLVABLE,
    pointers::{blame, items, required, room, text},
    status::{PzbStatus, guarded},
    table::PzbTable,
};

/// How many Klotski layouts there are. Their ranks start at 0.
pub const PZB_KLOTSKI_LAYOUTS: u32 = 29334498;

const _: () = assert!(PZB_KLOTSKI_LAYOUTS == puzzlebase::klotski::LAYOUTS);

fn index(table: Option<&PzbTable>) -> Result<&Index> {
    let table = required(table, "table")?;
    if table.table.puzzle() != Puzzle::Klotski {
        return Err(table.is_not("a Klotski table"));
    }
    Ok(table.table.downcast().unwrap_or_else(|| Index::shared()))
}

pub(crate) fn distances(table: Option<&PzbTable>) -> Result<&Distances> {
    let table = required(table, "table")?;
    table.table.downcast().ok_or_else(|| table.is_not("a table of Klotski distances"))
}

/// Reads a layout's CommonCode from any form that the command takes. Any Klotski table will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_parse(
    table: Option<&PzbTable>,
    state: *const c_char,
    out: Option<&mut MaybeUninit<u64>>,
) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let layout = index(table)?.parse(unsafe { text(state, "state") }?, None)?;
        required(out, "out")?.write(layout.get());
        Ok(())
    })
}

/// As pzb_klotski_parse, with no table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_read(state: *const c_char, out: Option<&mut MaybeUninit<u64>>) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let layout = Lettered::parse(unsafe { text(state, "state") }?, None)?;
        required(out, "out")?.write(layout.board().code().get());
        Ok(())
    })
}

/// The rank of a CommonCode, which is its ShortCode as a number. Any Klotski table will do.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_rank(
    table: Option<&PzbTable>,
    code: u64,
    out: Option<&mut MaybeUninit<u32>>,
) -> PzbStatus {
    guarded(|| {
        let index = index(table)?;
        let rank = match index.checked_rank(code) {
            Some(rank) => rank,
            // The conversion says what is wrong with the code.
            None => index.rank(CommonCode::try_from(code)?),
        };
        required(out, "out")?.write(rank.get());
        Ok(())
    })
}

/// The CommonCode of a rank. Any Klotski table will do.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_unrank(
    table: Option<&PzbTable>,
    rank: u32,
    out: Option<&mut MaybeUninit<u64>>,
) -> PzbStatus {
    guarded(|| {
        required(out, "out")?.write(index(table)?.unrank(rank.try_into()?).get());
        Ok(())
    })
}

/// The distance of a CommonCode from the goal, or PZB_UNSOLVABLE.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_lookup(
    table: Option<&PzbTable>,
    code: u64,
    out: Option<&mut MaybeUninit<u16>>,
) -> PzbStatus {
    guarded(|| {
        required(out, "out")?.write(distances(table)?.lookup(code.try_into()?)?.unwrap_or(PZB_UNSOLVABLE));
        Ok(())
    })
}

/// Looks `count` CommonCodes up, with their cache misses overlapped. After a failure `out` means nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_lookup_many(
    table: Option<&PzbTable>,
    codes: *const u64,
    count: usize,
    out: *mut u16,
) -> PzbStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (codes, out) = unsafe { (items(codes, count, "codes")?, room(out, count, "out")?) };
        let mut found = vec![Distance::Unsolvable; count];
        let outcome = distances(table)?.lookup_values(codes, &mut found);
        outcome.map_err(|error| blame(codes, |&code| CommonCode::try_from(code).err()).unwrap_or(error))?;
        for (out, distance) in out.iter_mut().zip(found) {
            out.write(distance.value().unwrap_or(PZB_UNSOLVABLE));
        }
        Ok(())
    })
}
