//! The solver of sliding tiles, and its choice of tables.

use std::{collections::BTreeMap, fmt, ops::Range};

use crate::{
    Control, Recipe, Result,
    build::Builder,
    catalog::{Catalog, Entry},
    store::Size,
    sys::pool,
    text::{duration, invalid},
    tiles::{
        Board, Metric, Outcome, Request, Table, Terms,
        solver::{Solver, plan::Plan},
    },
};

/// Tables of up to this size in all take a few seconds to build, and are built unasked.
const UNASKED_BYTES: u64 = 256 << 20;
/// The same where they are kept in memory, and so are built again by each program.
const IN_MEMORY_BYTES: u64 = 8 << 20;

/// Finds shortest solutions of sliding-tile boards, by IDA* with additive tables.
///
/// It takes the strongest tables that are built, or builds some if that takes a few seconds. It searches on every core, or in the pool of
/// [`with_threads`](crate::with_threads); the answer is the same.
///
/// ```
/// use puzzlebase::{Control, solve::TileSolver, tiles::Request};
///
/// let mut solver = TileSolver::new(None);
/// let outcome = solver.solve(&"8 6 7 / 2 5 4 / 3 0 1".parse()?, &Request::default(), &Control::new())?;
/// assert_eq!((outcome.length, outcome.optimal), (Some(31), true));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub struct TileSolver {
    folder: Option<Catalog>,
    /// One for each kind of goal so far.
    ready: BTreeMap<Kind, Solver>,
}

/// What the tables for a goal depend on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    width: usize,
    height: usize,
    blank: usize,
    metric: Metric,
}

impl Kind {
    fn of(goal: &Board, metric: Metric) -> Self {
        Self { width: goal.width(), height: goal.height(), blank: goal.blank(), metric }
    }
}

impl TileSolver {
    /// One that keeps its tables in this folder, or else small ones in memory.
    pub fn new(folder: Option<Catalog>) -> Self {
        Self { folder, ready: BTreeMap::new() }
    }

    /// Solves one board. If `control` or the request's time limit stops the search, it gives the best solution so far. `control`
    /// also watches over any building, which fails if it is stopped.
    pub fn solve(&mut self, board: &Board, request: &Request, control: &Control) -> Result<Outcome> {
        pool::with_threads(0, || {
            self.prepare(board, request, control)?;
            self.solve_prepared(board, request, control)
        })
    }

    /// Solves several boards at once, which keeps every core busy even where each is easy. `answer` is given each board's place and its
    /// outcome, from any thread, as that comes; its error ends the work. A board whose shape is not the goal's is an error of its own.
    pub fn solve_many(
        &mut self,
        boards: &[Board],
        request: &Request,
        control: &Control,
        answer: impl Fn(usize, Result<Outcome>) -> Result<()> + Sync,
    ) -> Result<()> {
        pool::with_threads(0, || {
            boards.iter().try_for_each(|board| self.prepare(board, request, control))?;
            let own_control = if boards.len() == 1 { control.clone() } else { control.silent() };
            let solve = |(): &mut (), places: Range<usize>| {
                control.advance("boards", places.start as u64, boards.len() as u64)?;
                answer(places.start, self.solve_prepared(&boards[places.start], request, &own_control))
            };
            pool::in_order(0..boards.len(), 1, || Ok(()), solve)
        })
    }

    /// Opens or builds the tables that the board needs, if it needs any.
    fn prepare(&mut self, board: &Board, request: &Request, control: &Control) -> Result<()> {
        request.time_limit.map(duration).transpose()?;
        let Ok(goal) = request.goal_of(board) else { return Ok(()) };
        let kind = Kind::of(&goal, request.metric);
        if *board != goal && board.reaches(&goal) && !self.ready.contains_key(&kind) {
            let builder = Builder::new().control(control.clone());
            let plan = self.choose(Plan::all(&goal, request.metric), builder.allowed_memory())?;
            let tables: Vec<Table> =
                plan.tables.iter().map(|terms| self.table(terms, &builder)).collect::<Result<_>>()?;
            self.ready.insert(kind, Solver::new(plan, &tables)?);
        }
        Ok(())
    }

    fn solve_prepared(&self, board: &Board, request: &Request, control: &Control) -> Result<Outcome> {
        let goal = request.goal_of(board)?;
        if let Some(outcome) = Outcome::without_search(board, &goal, request.metric) {
            return Ok(outcome);
        }
        let mut control = control.clone();
        if let Some(seconds) = request.time_limit {
            control = control.time_limit(duration(seconds)?);
        }
        self.ready[&Kind::of(&goal, request.metric)].solve(board, &goal, request.fast, &control)
    }

    /// The strongest tables for this goal that take at most `size` bytes in all, built or not. Once they are built in the folder, a
    /// solver takes them. They serve every goal whose blank is in the same cell, or in a mirror image of it.
    pub fn tables_within(catalog: &Catalog, goal: &Board, metric: Metric, size: u64) -> Result<Vec<Entry>> {
        let plan = Plan::all(goal, metric).into_iter().rev().find(|plan| fits(plan, size));
        let none = || invalid(format!("no solver's tables are as small as {}; allow at least 1 MB", Size(size.into())));
        entries(catalog, &plan.ok_or_else(none)?)
    }

    /// The strongest that fits in memory, and is built or quick to build; or else the weakest.
    fn choose(&self, mut plans: Vec<Plan>, memory: u64) -> Result<Plan> {
        let unasked = if self.folder.is_some() { UNASKED_BYTES } else { IN_MEMORY_BYTES };
        loop {
            let plan = plans.pop().expect("every board has a plan");
            let built_bytes = self.folder.as_ref().map(|folder| built_bytes(folder, &plan)).transpose()?.flatten();
            if plans.is_empty()
                || built_bytes.map_or_else(|| fits(&plan, unasked.min(memory / 2)), |bytes| bytes <= memory)
            {
                return Ok(plan);
            }
        }
    }

    fn table(&self, terms: &Terms, builder: &Builder) -> Result<Table> {
        builder.in_folder_or_memory(self.folder.as_ref(), &terms.name(), Recipe::new(terms.clone()))?.try_into()
    }
}

fn entries(catalog: &Catalog, plan: &Plan) -> Result<Vec<Entry>> {
    plan.tables.iter().map(|terms| catalog.entry(&terms.name(), Recipe::new(terms.clone()))).collect()
}

/// The size of the plan's files, if all are there.
fn built_bytes(catalog: &Catalog, plan: &Plan) -> Result<Option<u64>> {
    Ok(entries(catalog, plan)?.iter().map(|entry| Some(entry.path().metadata().ok()?.len())).sum())
}

fn fits(plan: &Plan, size: u64) -> bool {
    // The first test needs no index, which may take a while to make.
    plan.tables.iter().map(Terms::least_bytes).sum::<f64>() <= size as f64
        && plan
            .tables
            .iter()
            .map(|terms| terms.file_bytes().ok())
            .sum::<Option<u64>>()
            .is_some_and(|bytes| bytes <= size)
}

impl fmt::Debug for TileSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileSolver").field("folder", &self.folder).finish_non_exhaustive()
    }
}
