//! `puzzlebase cube solve`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use puzzlebase::{
    Error, ErrorKind, Progress, Result,
    build::Builder,
    catalog::{Entry, TableFile},
    cube::{Cube, Form, Metric, Turn},
    input::Puzzle,
    solve::{Optimal, Options, Outcome, TableChoice, TwoPhase},
};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{
    context::Context,
    interrupt::Interrupt,
    origin::Origin,
    records::{Answers, State, StateArgs},
    units,
};

/// Find a shortest solution, or with --fast a short one at once
///
/// The cube is taken as it is held: the centres name the colours. A search that is stopped early, by a
/// limit or by Ctrl-C, gives the bound that it has proved and the best solution known.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  puzzlebase cube solve \"R U R' U' F2 D L' B2 U2 R\"
  puzzlebase cube solve --fast --input scrambles.txt
  puzzlebase cube solve --table cube-corners --table cube-edges7a --table cube-edges7b \"[R, U]3\"")]
pub struct Solve {
    #[command(flatten)]
    states: StateArgs,
    /// A table to search with; repeat it for several [default: the strongest that is built]
    ///
    /// There may be up to 16. One is refused if its moves lack some of the search's turns, if it counts quarter turns
    /// in a search of half turns, or if trial lookups contradict their neighbours. A few false entries under valid
    /// checksums can pass that trial and cost optimality; `verify --deep` looks for those. In slice turns the default
    /// also reads cube-flips-stm (35 MB), for cubes such as the superflip.
    #[arg(long, value_name = "TABLE")]
    table: Vec<PathBuf>,
    /// Use the two-phase solver: at most 21 moves, in milliseconds
    #[arg(long, conflicts_with_all = ["table", "all"])]
    fast: bool,
    /// How moves are counted: htm; qtm, where a half turn costs 2; or stm, where a slice turn costs 1 [default: that of every --table, else htm]
    #[arg(long)]
    metric: Option<Metric>,
    /// Aim at this cube, and not at the solved one
    #[arg(long, value_name = "STATE", value_parser = |text: &str| Cube::parse(text, None).map(|_| text.to_owned()))]
    to: Option<String>,
    /// Give every shortest solution
    #[arg(long)]
    all: bool,
    /// Look only for solutions of at most this many moves; --fast searches until it has one
    #[arg(long, value_name = "MOVES")]
    max_depth: Option<u8>,
    /// Stop each cube after this long (30, 0.5s, 200ms, 5m, 1h); --fast spends it on a shorter solution
    #[arg(long, value_name = "SECONDS", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,
}

/// Opens the tables that the library chooses to solve with, after naming them and any stronger ones that would fit.
pub fn strongest_tables(context: &Context, metric: Metric) -> Result<Vec<TableFile>> {
    let builder = Builder::new();
    let bytes = |entry: &Entry| Ok(builder.estimate(entry)?.bytes);
    let choice = TableChoice::new(&context.catalog()?, metric, builder.allowed_memory(), bytes)?;
    let names = |tables: &[Entry], between| tables.iter().map(Entry::name).collect::<Vec<_>>().join(between);
    let mut notice = format!("Solving with {}.", names(&choice.tables, ", "));
    if !choice.stronger.is_empty() {
        let size = units::size(choice.stronger.iter().map(bytes).sum::<Result<u128>>()?);
        let better = names(&choice.stronger, " ");
        notice += &format!(" {better} ({size}) is stronger and would fit this machine: `puzzlebase build {better}`.");
    }
    context.notice(notice);
    choice.tables.iter().map(|entry| context.checked_file(entry.name())).collect()
}

enum Solver {
    Optimal(Optimal),
    Fast(TwoPhase),
}

/// A cube of a batch that was read without fault.
struct Task {
    /// Its place in the batch.
    index: usize,
    origin: Origin,
    cube: Cube,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<()> {
        // The solver is opened for the first valid cube, so that a mistyped one is reported without a wait for tables.
        let mut ready = None;
        self.states.batches(context, Puzzle::Cube, |batch: &[State<Form>], answers| {
            let mut cubes = Vec::new();
            for (index, state) in batch.iter().enumerate() {
                let parsed = match &self.to {
                    Some(target) => Cube::parse_towards(&state.text, state.form, target),
                    None => Cube::parse(&state.text, state.form),
                };
                match parsed {
                    Ok(cube) => cubes.push(Task { index, origin: state.origin, cube }),
                    Err(error) => answers.put(index, Err(error))?,
                }
            }
            if ready.is_none() && !cubes.is_empty() {
                ready = Some(self.solver(context)?);
            }
            let Some((solver, metric)) = &ready else { return Ok(()) };
            self.solve_batch(context, solver, *metric, &cubes, answers)
        })
    }

    fn solver(&self, context: &Context) -> Result<(Solver, Metric)> {
        let two_phase = TwoPhase::new(context.catalog().ok());
        if self.fast && self.metric == Some(Metric::Stm) {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                "--fast makes no slice turns; leave it out, or use --metric htm",
            ));
        }
        if self.fast {
            return Ok((Solver::Fast(two_phase), self.metric.unwrap_or_default()));
        }
        let named = self.table.iter().map(|table| context.checked_file(table)).collect::<Result<Vec<TableFile>>>()?;
        let metric = self.metric.map_or_else(|| Optimal::metric_of(&named), Ok)?;
        let tables = if named.is_empty() { strongest_tables(context, metric)? } else { named };
        Ok((Solver::Optimal(Optimal::open(&tables, metric)?.with_fallback(two_phase)), metric))
    }

    /// Each thread takes the next cube. One that finds none left helps with the searches that are running.
    fn solve_batch(
        &self,
        context: &Context,
        solver: &Solver,
        metric: Metric,
        cubes: &[Task],
        answers: &Answers,
    ) -> Result<()> {
        let interrupt = Interrupt::catch();
        if let Solver::Fast(solver) = solver {
            solver.prepare(cubes.len(), &context.bar("tables").follow(interrupt.control()))?;
        }
        let next = AtomicUsize::new(0);
        let mut options = Options::new().all(self.all).control(interrupt.control());
        if let Some(depth) = self.max_depth {
            options = options.max_depth(depth);
        }
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        // On a terminal, the answers to several cubes are their progress, and a bar would tear them.
        let wants_bar = (!self.fast || self.time_limit.is_some()) && (cubes.len() == 1 || !io::stdout().is_terminal());
        let shared_bar = (wants_bar && cubes.len() > 1).then(|| Arc::new(context.bar("solving")));
        let solve = |number: usize, cube: &Cube| {
            let mut options = options.clone();
            if wants_bar {
                let bar = shared_bar.clone().unwrap_or_else(|| Arc::new(context.bar("solving")));
                let which =
                    if cubes.len() > 1 { format!("cube {} of {}, ", number + 1, cubes.len()) } else { String::new() };
                let show = move |now: Progress| bar.set(&format!("{which}{}", now.stage), now.done, now.total);
                options = options.control(interrupt.control().progress(show));
            }
            match solver {
                Solver::Optimal(solver) => solver.search(cube, &options),
                Solver::Fast(solver) => solver.search(cube, &options),
            }
        };
        let work = || loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(Task { index, origin, cube }) = cubes.get(number) else { return Ok(()) };
            let answer = solve(number, cube)
                .map(|outcome| origin.label(context, self.describe(&outcome, metric, context.out.is_json())));
            if let Err(error) = answers.put(*index, answer).and_then(|()| interrupt.check()) {
                next.store(cubes.len(), Ordering::Relaxed);
                return Err(error);
            }
        };
        (0..context.threads().min(cubes.len())).into_par_iter().with_max_len(1).try_for_each(|_| work())
    }

    fn describe(&self, outcome: &Outcome, metric: Metric, as_json: bool) -> String {
        let spelled = |solution: &[Turn]| metric.spell(solution).to_string();
        let length = outcome.solution().map(|solution| metric.length(solution));
        // The two-phase solver proves its bound in half turns, so in quarter turns it may fall short.
        let optimal = length == Some(outcome.lower_bound.into());
        let stopped = outcome.stopped.map(|stop| stop.to_string());
        if as_json {
            let mut record = json!({
                "solution": outcome.solution().map(spelled),
                "length": length,
                "optimal": optimal,
                "lower_bound": outcome.lower_bound,
                "metric": metric.to_string(),
                "stopped": stopped,
                "nodes": outcome.nodes,
                "lookups": outcome.lookups,
            });
            if self.all {
                record["solutions"] = outcome.solutions.iter().map(|solution| spelled(solution)).collect::<Value>();
            }
            return record.to_string();
        }
        // The customary notation: (18f*) is 18 face turns, proved optimal.
        let unit = match metric {
            Metric::Qtm => 'q',
            Metric::Stm => 's',
            _ => 'f',
        };
        let star = if optimal { "*" } else { "" };
        let note = format!("({}{unit}{star})", length.unwrap_or(0));
        let line = |solution: &Vec<Turn>| format!("{} {note}", spelled(solution)).trim_start().to_owned();
        let lines = outcome.solutions.iter().map(line).collect::<Vec<_>>().join("\n");
        let bound = format!("at least {} moves are needed", outcome.lower_bound);
        match (stopped, length) {
            (Some(why), None) => format!("no solution found ({why}); {bound}"),
            (Some(why), _) if !optimal => format!("{lines}  // not proved optimal ({why}); {bound}"),
            (Some(why), _) if self.all => format!("{lines}  // there may be more ({why})"),
            _ => lines,
        }
    }
}
