//! Shortest solutions of Klotski layouts, with a table or without.

use std::{ffi::c_char, mem::MaybeUninit, num::NonZeroUsize, ptr};

use puzzlebase::{
    Result,
    klotski::{self, CommonCode, Lettered, Solution},
};

use crate::{
    klotski::distances,
    pointers::{fill, optional_text, required, room},
    slides::{PzbSlide, metric_named},
    status::{PzbStatus, guarded},
    table::PzbTable,
};

/// A shortest solution of a Klotski layout.
pub struct PzbKlotskiSolution {
    solution: Solution,
    slides: Vec<PzbSlide>,
}

fn give(
    out: Option<&mut MaybeUninit<Option<Box<PzbKlotskiSolution>>>>,
    solve: impl FnOnce() -> Result<Option<Solution>>,
) -> PzbStatus {
    guarded(|| {
        let out = required(out, "out")?.write(None);
        if let Some(solution) = solve()? {
            let slides = solution.boards().zip(solution.moves());
            let slides = slides.map(|(before, &slide)| PzbSlide::new(before.board(), slide)).collect::<Result<_>>()?;
            *out = Some(Box::new(PzbKlotskiSolution { solution, slides }));
        }
        Ok(())
    })
}

/// A shortest way from a CommonCode to the goal of a table of distances. `*out` is null if there is none, and on failure.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_solve(
    table: Option<&PzbTable>,
    code: u64,
    out: Option<&mut MaybeUninit<Option<Box<PzbKlotskiSolution>>>>,
) -> PzbStatus {
    give(out, || distances(table)?.solve(code.try_into()?))
}

/// The same with no table, in milliseconds. `goal` has places of the 2x2, such as "top" or "bottom-left,bottom-right";
/// null is "bottom". `metric` is as for pzb_klotski_moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_search(
    code: u64,
    goal: *const c_char,
    metric: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<PzbKlotskiSolution>>>>,
) -> PzbStatus {
    give(out, || {
        // SAFETY: the header's rule for pointers.
        let (goal, metric) = unsafe { (optional_text(goal, "goal")?, metric_named(metric)?) };
        let start = Lettered::new(CommonCode::try_from(code)?.board());
        let places = goal.map(klotski::Place::parse_list).transpose()?;
        Ok(klotski::solve(start.with_goal_places(places.into_iter().flatten()), metric))
    })
}

/// How many moves a solution takes; 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_solution_length(solution: Option<&PzbKlotskiSolution>) -> usize {
    solution.map_or(0, |solution| solution.slides.len())
}

/// Those moves in order, which last until the solution is freed; null if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_solution_moves(solution: Option<&PzbKlotskiSolution>) -> *const PzbSlide {
    match solution {
        Some(solution) if !solution.slides.is_empty() => solution.slides.as_ptr(),
        _ => ptr::null(),
    }
}

/// Draws every position of a solution as SVG, `columns` in a row; 0 is 12. It writes the text and its NUL into `svg`,
/// which has room for `capacity` bytes, and their length into `needed`. If they do not fit, it writes only that, and the
/// status is PZB_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pzb_klotski_solution_svg(
    solution: Option<&PzbKlotskiSolution>,
    columns: usize,
    svg: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> PzbStatus {
    guarded(|| {
        let needed = required(needed, "needed")?.write(0);
        let solution = &required(solution, "solution")?.solution;
        let text = solution.svg_in_columns("", NonZeroUsize::new(columns).unwrap_or(Solution::SVG_COLUMNS)) + "\0";
        *needed = text.len();
        // SAFETY: the header's rule for pointers.
        fill(unsafe { room(svg.cast::<u8>(), capacity, "svg") }?, text.into_bytes(), "the picture", "bytes")
    })
}

/// Frees a solution. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pzb_klotski_solution_free(solution: Option<Box<PzbKlotskiSolution>>) {
    drop(solution);
}
