//! `puzzlebase search`

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use puzzlebase::{
    Control, Result, Stop,
    search::{self, Outcome, Request, Solution},
};

use crate::{
    context::Context,
    interrupt::Interrupt,
    output::harmless,
    progress::Bar,
    query::tips_note,
    records::{State, StateArgs, Subject, wrong_form},
    units,
};

/// Find ways to any goal by any moves, with tables made for the job
///
/// Solutions come shortest first. None reaches the goal before its last move, and moves that commute come
/// in one order only. For a well scrambled whole cube, `cube solve` is far quicker. A search that a limit or
/// Ctrl-C stops gives what it found and the bound that it proved.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  puzzlebase search cube-cross \"R U F' D2 L B\" --colour white --slack 1
  puzzlebase search cube \"R U R' U R U2 R'\" --moves R,U,F --before U --after U --all
  puzzlebase search cube-eo \"R U F' D2 L B\" --axis --niss --then cube-dr --then cube-htr --then cube
  puzzlebase search megaminx.tws \"R U2 F' R2\" --moves R,U,F")]
pub struct Search {
    /// `cube`, a preset, or a recipe, definition or table file; its table need not fit
    goal: PathBuf,
    #[command(flatten)]
    states: StateArgs,

    /// Give every shortest solution
    #[arg(long, help_heading = WHICH)]
    all: bool,
    /// Give every solution that is at most N moves longer than the shortest
    #[arg(long, value_name = "N", help_heading = WHICH)]
    slack: Option<u8>,
    /// Give every solution of at most N moves
    #[arg(long, value_name = "N", help_heading = WHICH)]
    max_length: Option<u8>,
    /// Give at most N solutions; by itself, the N shortest
    #[arg(long, value_name = "N", value_parser = at_least_one(), help_heading = WHICH)]
    limit: Option<usize>,
    /// List only one of solutions that differ in the power of a last move, as in F and F'
    #[arg(long, help_heading = WHICH)]
    one_ending: bool,

    /// Use these moves, such as R,U,F, each with its powers
    #[arg(long, help_heading = HOW)]
    moves: Option<String>,
    /// Count moves in htm, qtm, listed or, on the cube, stm
    #[arg(long, help_heading = HOW)]
    metric: Option<String>,
    /// What some moves cost, such as F=3,U2=2; a face's cost is that of all its turns
    #[arg(long, value_name = "COSTS", help_heading = HOW)]
    costs: Option<String>,
    /// Moves that are free before the solution, such as U
    #[arg(long, value_name = "MOVES", help_heading = HOW)]
    before: Option<String>,
    /// Moves that are free after the solution
    #[arg(long, value_name = "MOVES", help_heading = HOW)]
    after: Option<String>,
    /// Aim at this state, and not at the solved one
    ///
    /// It counts in any hold in which the solved one would.
    #[arg(long, value_name = "STATE", conflicts_with_all = ["colour", "axis"], help_heading = HOW)]
    to: Option<String>,
    /// Also search on the inverse; `--from niss` reads the parentheses back
    ///
    /// Those moves are named as the cube is held before the scramble. With --costs, each move must cost as much as
    /// the one that undoes it.
    #[arg(long, conflicts_with_all = UNINVERTIBLE, help_heading = HOW)]
    inverse: bool,
    /// Also search on the inverse, and switch sides once
    #[arg(long, conflicts_with_all = UNINVERTIBLE, help_heading = HOW)]
    niss: bool,

    /// Hold the cube in each way that has these colours down: white, white,yellow or all
    ///
    /// Stickers in the letters W, Y, G, B, R and O have their own colours. Any other puzzle takes only `all`.
    #[arg(long, visible_alias = "color", value_parser = colours, help_heading = HELD)]
    colour: Option<String>,
    /// Put the goal on these axes, of ud, rl and fb [default: all]
    ///
    /// It turns the goal with its own moves, and not the cube. With --moves, a solution keeps to those, and starts
    /// with a rotation where that helps.
    #[arg(long, num_args = 0..=1, default_missing_value = "all", conflicts_with = "colour", help_heading = HELD)]
    #[arg(value_parser = axes)]
    axis: Option<String>,
    /// Give only the best colours or axes, with ties
    #[arg(long, help_heading = HELD)]
    best: bool,

    /// Go on to this goal; repeat it for more steps
    ///
    /// Where it can, a step uses only the moves that keep the one before. --moves is for the first step, while --metric,
    /// --costs, --slack (here 1 by default) and --max-length are for each. The steps share the memory. A chain gives
    /// one solution, or up to --limit.
    #[arg(long, value_name = "GOAL", conflicts_with_all = UNINVERTIBLE, help_heading = STEPS)]
    then: Vec<PathBuf>,
    /// How many ways to go on from after each step
    #[arg(long, value_name = "N", default_value_t = Request::default().keep, requires = "then", value_parser = at_least_one(), help_heading = STEPS)]
    keep: usize,

    /// Cap the memory of the tables: 512M, 2G [default: half of what is free, up to 4G]
    ///
    /// The least is 48M.
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size, help_heading = CAPS)]
    memory: Option<u64>,
    /// Stop each state after this long: 30, 0.5s, 200ms, 5m, 1h
    #[arg(long, value_name = "SECONDS", value_parser = units::parse_duration, help_heading = CAPS)]
    time_limit: Option<Duration>,
}

const WHICH: &str = "Which solutions [default: one shortest]";
const HOW: &str = "By which moves";
const HELD: &str = "Held how";
const STEPS: &str = "In steps";
const CAPS: &str = "Caps";
const UNINVERTIBLE: [&str; 3] = ["before", "after", "to"];

fn at_least_one() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..)
}

fn colours(text: &str) -> Result<String> {
    Request { colour: Some(text.to_owned()), ..Request::default() }.check()?;
    Ok(text.to_owned())
}

fn axes(text: &str) -> Result<String> {
    Request { axis: Some(text.to_owned()), ..Request::default() }.check()?;
    Ok(text.to_owned())
}

/// A progress bar that is there only between solutions.
struct Commentary<'a> {
    context: &'a Context,
    bar: Arc<Mutex<Option<Bar>>>,
}

impl Commentary<'_> {
    fn follow(&self, control: Control) -> Control {
        let bar = self.bar.clone();
        let quiet = self.context.is_quiet();
        control.progress(move |now| {
            let mut bar = bar.lock().unwrap_or_else(PoisonError::into_inner);
            let stage = format!("{} {}", now.stage, now.table);
            bar.get_or_insert_with(|| Bar::new("searching", quiet)).set(stage.trim_end(), now.done, now.total);
        })
    }

    fn clear(&self) {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

/// Names the tables in use, each once, and any that did not fit.
fn tables_notice(search: &search::Search) -> String {
    let tables: BTreeSet<_> = search.tables().map(|info| (info.name(), info.bytes(), info.digest())).collect();
    let named: Vec<_> = tables.iter().map(|(name, bytes, _)| format!("{name} ({})", units::size(*bytes))).collect();
    let mut notice = format!("Searched with {}.", if named.is_empty() { "no table".into() } else { named.join(", ") });
    for name in search.passed_over() {
        notice += &format!(" {name} is built, but needs more memory than was allowed (--memory).");
    }
    notice
}

impl Search {
    /// Prints the answer to each state as soon as it is known. Ctrl-C ends the one in hand, and then the command.
    pub fn run(self, context: &Context) -> Result<()> {
        let catalog = context.catalog()?;
        let goals = self.goals().map(|name| search::goal(&catalog, name)).collect::<Result<Vec<_>>>()?;
        let mut request = self.request();
        let mut search = search::Search::new(&goals, Some(catalog), &request)?;
        if let Some(form) = self.states.form() {
            search.check_form(form).unwrap_or_else(|why| wrong_form(why));
        }
        let subject = Subject(search.puzzle(), Some(search.definition().clone()));
        let commentary = Commentary { context, bar: Arc::default() };
        let mut last_notice = tables_notice(&search);
        self.states.batches(context, subject, |batch: &[State<String>], answers| {
            let interrupt = Interrupt::catch();
            let control = commentary.follow(interrupt.control());
            for (index, state) in batch.iter().enumerate() {
                request.form.clone_from(&state.form);
                let text = self.answer(&mut search, state, &request, &control, &commentary);
                commentary.clear();
                answers.put(index, text)?;
                let notice = tables_notice(&search);
                if notice != last_notice {
                    context.notice(&notice);
                    last_notice = notice;
                }
                interrupt.check()?;
            }
            Ok(())
        })
    }

    fn goals(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.goal).chain(&self.then)
    }

    /// The goals as the user wrote them, which for a file is not the name of its table.
    fn goal_names(&self) -> Vec<String> {
        self.goals().map(|goal| harmless(&goal.to_string_lossy())).collect()
    }

    /// Its `form` is left to each state.
    fn request(&self) -> Request {
        Request {
            moves: self.moves.clone(),
            metric: self.metric.clone(),
            costs: self.costs.clone(),
            before: self.before.clone(),
            after: self.after.clone(),
            to: self.to.clone(),
            memory: self.memory,
            form: None,
            all: self.all,
            slack: self.slack,
            max_length: self.max_length,
            limit: self.limit,
            one_ending: self.one_ending,
            colour: self.colour.clone(),
            axis: self.axis.clone(),
            best: self.best,
            inverse: self.inverse,
            niss: self.niss,
            keep: self.keep,
            time_limit: self.time_limit.map(|limit| limit.as_secs_f64()),
        }
    }

    /// All that is left to print about a state.
    fn answer(
        &self,
        search: &mut search::Search,
        state: &State<String>,
        request: &Request,
        control: &Control,
        commentary: &Commentary,
    ) -> Result<String> {
        let context = commentary.context;
        if self.then.is_empty() && !context.out.is_json() {
            return self.print_as_found(search, state, request, control, commentary);
        }
        let mut outcome = search.run(&state.text, request, control)?;
        let names = self.goal_names();
        for solution in outcome.solutions.iter_mut().chain(&mut outcome.unfinished) {
            solution.goal.clone_from(&names[solution.steps.len().saturating_sub(1)]);
            for (step, name) in solution.steps.iter_mut().zip(&names) {
                step.goal.clone_from(name);
            }
        }
        if context.out.is_json() {
            let record = serde_json::to_string(&outcome).expect("an outcome is plain data");
            return Ok(state.origin.label(context, record));
        }
        let lines: Vec<_> = self.heading(state).into_iter().chain(chain_lines(&outcome, &names)).collect();
        Ok(lines.join("\n"))
    }

    /// Says which of several states the lines that follow are for.
    fn heading(&self, state: &State<String>) -> Option<String> {
        if self.states.is_single() {
            return None;
        }
        let text = harmless(&state.text.split_whitespace().collect::<Vec<_>>().join(" "));
        let origin = state.origin.name().map(|name| name + ": ").unwrap_or_default();
        Some(format!("// {origin}{text}"))
    }

    /// Prints each solution of a single goal as it is found, and gives the lines that end the list.
    fn print_as_found(
        &self,
        search: &mut search::Search,
        state: &State<String>,
        request: &Request,
        control: &Control,
        commentary: &Commentary,
    ) -> Result<String> {
        let out = &commentary.context.out;
        let mut heading = self.heading(state);
        let mut count = 0;
        let outcome = search.stream(&state.text, request, control, |solution| {
            commentary.clear();
            count += 1;
            if let Some(heading) = heading.take() {
                out.line(heading)?;
            }
            out.line(format!("{} {}", counted(&solution), solution.label).trim())?;
            out.flush()
        })?;
        let mut lines: Vec<String> = heading.into_iter().collect();
        if outcome.unreachable.is_none() {
            let mut labels = BTreeMap::<_, Vec<&str>>::new();
            for hold in &outcome.holds {
                let Some(why) = &hold.unreachable else { continue };
                labels.entry(why).or_default().push(if hold.label.is_empty() { "as held" } else { &hold.label });
            }
            lines.extend(labels.iter().map(|(why, labels)| format!("// {}: {why}", labels.join("; "))));
        }
        lines.push(summary(count, &outcome, &format!("no solution has fewer than {} moves", outcome.lower_bound)));
        Ok(lines.join("\n"))
    }
}

/// A line that reads back as moves, with their count in a comment.
fn counted(solution: &Solution) -> String {
    format!("{solution:#}  // {}{}", solution.length, tips_note(solution.tip_count()))
}

/// Each solution of a chain after its steps, and a summary if something is missing.
fn chain_lines(outcome: &Outcome, goal_names: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for solution in outcome.solutions.iter().chain(&outcome.unfinished) {
        for step in &solution.steps {
            lines.push(format!("  {} {} {}", counted(step), step.goal, step.label).trim_end().to_owned());
        }
        lines.push(counted(solution));
    }
    if outcome.solutions.is_empty() || outcome.stopped.is_some() {
        let steps_done = outcome.unfinished.first().map_or(0, |solution| solution.steps.len());
        let none = format!("no way to {} was found", goal_names[steps_done]);
        lines.push(summary(outcome.solutions.len(), outcome, &none));
    }
    lines
}

/// `none` is what to say if no solution was found, though one may exist.
fn summary(count: usize, outcome: &Outcome, none: &str) -> String {
    let found = match (count, &outcome.unreachable) {
        (0, Some(why)) => format!("no solution: {why}"),
        (0, None) => none.to_owned(),
        (1, _) => "1 solution".to_owned(),
        _ => format!("{} solutions", units::count(count as u64)),
    };
    let cut = match outcome.stopped {
        None => "",
        Some(Stop::Limit) => "; the list was cut by --limit",
        Some(Stop::TimeLimit) => "; stopped by --time-limit",
        Some(Stop::Undecided) => "; there may be none at all, so give --max-length or --time-limit to search on",
        Some(_) => "; interrupted",
    };
    format!("// {found}{cut}")
}
