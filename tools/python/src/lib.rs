//! The compiled part of the Python package. Its doc comments are Python's docstrings, and
//! `puzzlebase/_native.pyi` gives its types.

mod arrays;
mod batches;
mod catalog;
mod convert;
mod cube;
mod errors;
mod files;
mod klotski;
mod plan;
mod play;
mod ranges;
mod search;
mod solvers;
mod table;
mod tiles;
mod twisty;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        catalog::{Entry, presets},
        convert::{codes_to_grids, faces_to_stickers, grids_to_codes, layouts, stickers_to_faces},
        cube::{Cube, invert},
        files::Records,
        klotski::{
            CommonCode, KlotskiSolution, RawCode, ShortCode, Slide, solve_layout, unpickle_slide, unpickle_solution,
        },
        plan::Plan,
        play::{Judge, draw_scrambles, list_cases, pick_levels},
        search::Searcher,
        solvers::{OptimalSolver, TwoPhaseSolver},
        table::{Table, fresh_seed, reopen},
        tiles::TileSearcher,
    };

    /// Runs the command line, and gives its exit status.
    #[pyo3::pyfunction]
    fn run_command(words: Vec<std::ffi::OsString>) -> u8 {
        puzzlebase_cli::run(words)
    }

    #[pymodule_export]
    const NO_LAYOUT: u64 = puzzlebase::arrays::NO_LAYOUT;

    #[pymodule_export]
    const NO_MOVE: u16 = puzzlebase::arrays::NO_MOVE;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
