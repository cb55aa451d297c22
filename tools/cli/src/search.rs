//! `puzzlebase search`

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use puzzlebase::{
    Control, Result, Stop,
    catalog::Info,
    search::{self, Goal, Line, Options, Outcome, Solution, Steps, Tables},
};
use serde_json::{Value, json};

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
    /// Count moves in htm, qtm or, on the cube, stm
    #[arg(long, help_heading = HOW)]
    metric: Option<String>,
    /// Moves that are free before the solution, such as U
    #[arg(long, value_name = "MOVES", help_heading = HOW)]
    before: Option<String>,
    /// Moves that are free after the solution
    #[arg(long, value_name = "MOVES", help_heading = HOW)]
    after: Option<String>,
    /// Aim at this state, and not at the solved one
    #[arg(long, value_name = "STATE", conflicts_with_all = ["colour", "axis"], help_heading = HOW)]
    to: Option<String>,
    /// Also search on the inverse; `--from niss` reads the parentheses back
    #[arg(long, conflicts_with_all = UNINVERTIBLE, help_heading = HOW)]
    inverse: bool,
    /// Also search on the inverse, and switch sides once
    #[arg(long, conflicts_with_all = UNINVERTIBLE, help_heading = HOW)]
    niss: bool,

    /// Hold the cube in each way that has these colours down: white, white,yellow or all
    #[arg(long, visible_alias = "color", value_parser = |text: &str| checked(text, Options::colour), help_heading = HELD)]
    colour: Option<String>,
    /// Put the goal on these axes, of ud, rl and fb [default: all]
    #[arg(long, num_args = 0..=1, default_missing_value = "all", conflicts_with = "colour", help_heading = HELD)]
    #[arg(value_parser = |text: &str| checked(text, Options::axis))]
    axis: Option<String>,
    /// Give only the best colours or axes, with ties
    #[arg(long, help_heading = HELD)]
    best: bool,

    /// Go on to this goal; repeat it for more steps
    #[arg(long, value_name = "GOAL", conflicts_with_all = UNINVERTIBLE, help_heading = STEPS)]
    then: Vec<PathBuf>,
    /// How many ways to go on from after each step
    #[arg(long, value_name = "N", default_value_t = 20, requires = "then", value_parser = at_least_one(), help_heading = STEPS)]
    keep: usize,

    /// Cap the memory of the tables: 512M, 2G [default: half of what is free, up to 4G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size, help_heading = CAPS)]
    memory: Option<u64>,
    /// Stop each state after this long: 30, 0.5s, 200ms, 5m, 1h
    #[arg(long, value_name = "SECONDS", value_parser = units::parse_duration, help_heading = CAPS)]
    time_limit: Option<Duration>,
}

type Change = fn(Goal, &str) -> Goal;

const WHICH: &str = "Which solutions [default: one shortest]";
const HOW: &str = "By which moves";
const HELD: &str = "Held how";
const STEPS: &str = "In steps";
const CAPS: &str = "Caps";
const UNINVERTIBLE: [&str; 3] = ["before", "after", "to"];

fn at_least_one() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..)
}

fn checked(text: &str, set: fn(Options, &str) -> Result<Options>) -> Result<String> {
    set(Options::new(), text).map(|_| text.to_owned())
}

/// A progress bar that is there only between solutions.
struct Commentary<'a> {
    context: &'a Context,
    bar: Arc<Mutex<Option<Bar>>>,
}

impl Commentary<'_> {
    fn follow(&self, control: Control) -> Control {
        let (bar, quiet) = (self.bar.clone(), self.context.is_quiet());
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

fn named<'a>(tables: impl Iterator<Item = &'a Info>) -> String {
    let tables: BTreeSet<_> = tables.map(|info| (info.name(), info.bytes(), info.digest())).collect();
    tables.iter().map(|(name, bytes, _)| format!("{name} ({})", units::size(*bytes))).collect::<Vec<_>>().join(", ")
}

impl Search {
    pub fn run(self, context: &Context) -> Result<()> {
        let catalog = context.catalog()?;
        let goal =
            |name: &PathBuf| Ok(self.metric.as_deref().into_iter().fold(Goal::resolve(&catalog, name)?, Goal::metric));
        let changes: [(_, Change); 4] = [
            (&self.moves, Goal::moves),
            (&self.before, Goal::before),
            (&self.after, Goal::after),
            (&self.to, Goal::to),
        ];
        let first = changes
            .into_iter()
            .fold(goal(&self.goal)?, |goal, (text, change)| text.as_deref().into_iter().fold(goal, change));
        let tables = self.memory.into_iter().fold(Tables::in_folder(catalog.clone()), Tables::memory);
        let commentary = Commentary { context, bar: Arc::default() };
        if self.then.is_empty() {
            let mut search = search::Search::new(&first, tables)?;
            return self.each(&commentary, self.reader(&search), |state, options| {
                (self.solutions(context, &mut search, state, options, &commentary), named(search.tables()))
            });
        }
        let goals = [Ok(first)].into_iter().chain(self.then.iter().map(goal)).collect::<Result<Vec<_>>>()?;
        let mut steps = Steps::new(&goals, tables)?;
        self.each(&commentary, self.reader(steps.first()), |state, options| {
            let found = steps.run(&state.text, state.form.as_deref(), self.keep, options);
            (found.map(|(lines, outcome)| self.lines(context, state, lines, &outcome)), named(steps.tables()))
        })
    }

    fn options(&self) -> Result<Options> {
        let mut options =
            Options::new().best(self.best).inverse(self.inverse).niss(self.niss).one_ending(self.one_ending);
        options = self.slack.into_iter().fold(options, Options::slack).all(self.all);
        options = self.max_length.into_iter().fold(options, Options::max_length);
        options = self.limit.into_iter().fold(options, Options::limit);
        options = self.time_limit.into_iter().fold(options, Options::time_limit);
        options = self.colour.as_deref().into_iter().try_fold(options, Options::colour)?;
        self.axis.as_deref().into_iter().try_fold(options, Options::axis)
    }

    /// The puzzle whose states are to be read.
    fn reader(&self, search: &search::Search) -> Subject {
        self.states.form().inspect(|form| search.check_form(form).unwrap_or_else(|why| wrong_form(why)));
        Subject(search.puzzle(), Some(search.definition().clone()))
    }

    /// Prints the answer to each state as soon as it is known. Ctrl-C ends the one in hand, and then the command.
    /// `answer` also names the tables that it used.
    fn each(
        &self,
        commentary: &Commentary,
        subject: Subject,
        mut answer: impl FnMut(&State<String>, &Options) -> (Result<String>, String),
    ) -> Result<()> {
        let (options, mut known_tables) = (self.options()?, String::new());
        self.states.batches(commentary.context, subject, |batch: &[State<String>], answers| {
            let interrupt = Interrupt::catch();
            let options = options.clone().control(commentary.follow(interrupt.control()));
            for (index, state) in batch.iter().enumerate() {
                let (text, tables) = answer(state, &options);
                commentary.clear();
                answers.put(index, text)?;
                if tables != known_tables {
                    commentary.context.notice(format_args!("Searched with {tables}."));
                    known_tables = tables;
                }
                interrupt.check()?;
            }
            Ok(())
        })
    }

    /// Says which of several states the lines that follow are for.
    fn heading(&self, state: &State<String>) -> Option<String> {
        let text = harmless(&state.text.split_whitespace().collect::<Vec<_>>().join(" "));
        let origin = state.origin.name().map(|name| name + ": ").unwrap_or_default();
        (!self.states.is_single()).then(|| format!("// {origin}{text}"))
    }

    /// For people, prints each solution as it is found, and gives the last line.
    fn solutions(
        &self,
        context: &Context,
        search: &mut search::Search,
        state: &State<String>,
        options: &Options,
        commentary: &Commentary,
    ) -> Result<String> {
        let (text, form) = (&state.text, state.form.as_deref());
        if context.out.is_json() {
            let (solutions, outcome) = search.run(text, form, options)?;
            let holds = outcome.holds.iter().map(|hold| {
                let own = solutions.iter().filter(|solution| solution.label == hold.label);
                json!({"label": hold.label, "length": hold.length, "unreachable": hold.unreachable,
                       "solutions": own.map(Solution::to_string).collect::<Value>()})
            });
            let mut record = record(solutions.iter().map(|it| (it.to_string(), it.length.into())), &outcome);
            if self.colour.is_some() || self.axis.is_some() {
                record["holds"] = holds.collect();
            }
            add_tips(&mut record, solutions.first().map(|solution| &*solution.tips));
            record["nodes"] = outcome.nodes.into();
            record["tables"] = search.tables().map(Info::name).collect();
            return Ok(state.origin.label(context, record.to_string()));
        }
        let (mut heading, mut count) = (self.heading(state), 0);
        let outcome = search.stream(text, form, options, |solution| {
            commentary.clear();
            count += 1;
            heading.take().map_or(Ok(()), |heading| context.out.line(heading))?;
            context.out.line(shown(&solution, solution.length.into()))?;
            context.out.flush()
        })?;
        let mut lines: Vec<String> = heading.into_iter().collect();
        if outcome.unreachable().is_none() {
            let mut labels = BTreeMap::<_, Vec<&str>>::new();
            for hold in &outcome.holds {
                let Some(why) = &hold.unreachable else { continue };
                labels.entry(why).or_default().push(if hold.label.is_empty() { "as held" } else { &hold.label });
            }
            lines.extend(labels.iter().map(|(why, labels)| format!("// {}: {why}", labels.join("; "))));
        }
        lines.push(summary(count, &outcome, || format!("no solution has fewer than {} moves", outcome.lower_bound)));
        Ok(lines.join("\n"))
    }

    fn lines(&self, context: &Context, state: &State<String>, mut lines: Vec<Line>, outcome: &Outcome) -> String {
        let names: Vec<_> =
            [&self.goal].into_iter().chain(&self.then).map(|goal| harmless(&goal.to_string_lossy())).collect();
        lines.truncate(self.limit.unwrap_or(1));
        let finished = || lines.iter().filter(|line| line.is_finished);
        if context.out.is_json() {
            let step = |(step, goal): (&Solution, &String)| json!({"goal": goal, "label": step.label, "rotation": step.rotation, "moves": step.moves, "length": step.length});
            let mut record = record(finished().map(|line| (line.to_string(), line.length)), outcome);
            record["steps"] =
                lines.iter().map(|line| line.steps.iter().zip(&names).map(step).collect::<Value>()).collect();
            add_tips(&mut record, finished().next().map(|line| &*line.tips));
            return state.origin.label(context, record.to_string());
        }
        let mut text: Vec<String> = self.heading(state).into_iter().collect();
        for line in &lines {
            for (step, name) in line.steps.iter().zip(&names) {
                let moves = format!("{} {}", step.rotation, step.moves);
                text.push(
                    format!("  {}  // {} {name} {}", moves.trim(), step.length, step.label).trim_end().to_owned(),
                );
            }
            text.push(format!("{line}  // {}{}", line.length, tips_note(tip_count(&line.tips))));
        }
        if finished().count() == 0 || outcome.stopped.is_some() {
            let step = lines.first().map_or(0, |line| line.steps.len()).min(names.len() - 1);
            text.push(summary(finished().count(), outcome, || format!("no way to {} was found", names[step])));
        }
        text.join("\n")
    }
}

/// The keys that every search has, from each solution's text and length.
fn record(solutions: impl Iterator<Item = (String, usize)>, outcome: &Outcome) -> Value {
    let (solutions, lengths): (Vec<_>, Vec<_>) = solutions.unzip();
    json!({
        "length": lengths.first(),
        "solutions": solutions,
        "lengths": lengths,
        "complete": outcome.stopped.is_none(),
        "stopped": outcome.stopped.map(|stop| stop.to_string()),
        "lower_bound": outcome.lower_bound,
        "unreachable": outcome.unreachable(),
    })
}

/// A line that reads back as moves. Free ones are in parentheses, as in a sheet of algorithms.
fn shown(solution: &Solution, length: usize) -> String {
    let free = |moves: &str| if moves.is_empty() { String::new() } else { format!("({moves})") };
    let parts = [
        solution.rotation.clone(),
        free(&solution.before),
        solution.moves.clone(),
        free(&solution.after),
        solution.tips.clone(),
    ];
    let moves = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    format!("{moves}  // {length}{} {}", tips_note(tip_count(&solution.tips)), solution.label).trim().to_owned()
}

fn tip_count(turns: &str) -> usize {
    turns.split_whitespace().count()
}

/// Says how many turns of tips end a solution, which its length leaves out.
fn add_tips(record: &mut Value, turns: Option<&str>) {
    turns.map(tip_count).filter(|&count| count > 0).into_iter().for_each(|count| record["tips"] = count.into());
}

fn summary(count: usize, outcome: &Outcome, none: impl FnOnce() -> String) -> String {
    let found = match (count, outcome.unreachable()) {
        (0, Some(why)) => format!("no solution: {why}"),
        (0, None) => none(),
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
