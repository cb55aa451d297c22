//! The search as its user sees it: for one goal or a chain, with tables that suit the latest request.

use std::{fmt, time::Duration};

use super::{
    deepening::GoalSearch,
    goal::Goal,
    outcome::{Outcome, Solution},
    request::Request,
    rules::{Case, Rules},
    steps::Steps,
    tables::supply::Tables,
};
use crate::{
    Control, ErrorKind, Result,
    catalog::{Catalog, Entry, Info, Puzzle},
    orbit::{Definition, position::Position},
    sort,
    text::invalid,
};

/// Finds solutions for one goal, or for a *chain* of goals of one puzzle, such as EO, DR, HTR and the solved cube.
/// It keeps its tables, so ask one search about many states.
///
/// A chain goes on from the best few solutions of each step. A later step is tried in each hold in which it includes
/// the goal before it, and keeps to the moves that keep that goal wherever those are enough.
pub struct Search {
    goals: Vec<Entry>,
    folder: Option<Catalog>,
    /// The request that the rest was made for.
    request: Request,
    /// One for each goal.
    rules: Vec<Rules>,
    /// `None` until a run has had the time for it.
    prepared: Option<Prepared>,
}

/// A new search is prepared at once, so that a senseless goal is refused early. If that takes longer than this, as listing very
/// many goals can, it is left to the first run, which can be stopped.
const QUICK_PREPARATION: Duration = Duration::from_millis(50);

enum Prepared {
    Single(Box<GoalSearch>),
    Chain(Steps),
}

/// The rules of each goal.
fn read_goals(entries: &[Entry], request: &Request) -> Result<Vec<Rules>> {
    let goal = |entry| Goal { metric: request.metric.clone(), costs: request.costs.clone(), ..Goal::of(entry) };
    let mut goals: Vec<_> = entries.iter().map(goal).collect();
    let Some(first) = goals.first_mut() else {
        return Err(invalid("there is nothing to search for; give at least one goal"));
    };
    first.moves.clone_from(&request.moves);
    first.before.clone_from(&request.before);
    first.after.clone_from(&request.after);
    first.to.clone_from(&request.to);
    let rules = goals.iter().map(Rules::new).collect::<Result<Vec<_>>>()?;
    if rules.len() > 1 {
        Steps::check(&rules)?;
    }
    Ok(rules)
}

impl Prepared {
    fn new(goals: &[Rules], folder: Option<&Catalog>, request: &Request, control: &Control) -> Result<Self> {
        let tables = Tables::new(folder.cloned(), request.memory)?;
        Ok(match goals {
            [rules] => Self::Single(Box::new(GoalSearch::new(rules.clone(), tables, 1, control)?)),
            _ => Self::Chain(Steps::new(goals, tables, control)?),
        })
    }

    /// One for each goal.
    fn searches(&self) -> &[GoalSearch] {
        match self {
            Self::Single(search) => std::slice::from_ref(search),
            Self::Chain(steps) => steps.searches(),
        }
    }
}

impl Search {
    /// Checks the goals and the request. Tables are opened or built when a state calls for them.
    ///
    /// With a `folder`, a goal's own table is kept where its entry says, and all others in that folder, where later
    /// searches find them. With none, tables stay in memory for as long as the search lives.
    pub fn new(goals: &[Entry], folder: Option<Catalog>, request: &Request) -> Result<Self> {
        request.check()?;
        let rules = read_goals(goals, request)?;
        let briefly = Control::new().time_limit(QUICK_PREPARATION);
        let prepared = match Prepared::new(&rules, folder.as_ref(), request, &briefly) {
            Err(error) if error.kind() == ErrorKind::Cancelled => None,
            prepared => Some(prepared?),
        };
        Ok(Self { goals: goals.to_vec(), folder, request: request.clone(), rules, prepared })
    }

    /// Whether it would keep its tables for this request. It does while `moves`, `metric`, `before`, `after`, `to` and
    /// `memory` stay the same.
    pub fn is_prepared_for(&self, request: &Request) -> bool {
        self.request.shares_tables_with(request)
    }

    /// The rules of the first goal, which reads the states.
    fn rules(&self) -> &Rules {
        &self.rules[0]
    }

    fn searches(&self) -> &[GoalSearch] {
        self.prepared.as_ref().map_or(&[], Prepared::searches)
    }

    /// Whether its states are cubes, or those of a definition.
    #[doc(hidden)]
    pub fn puzzle(&self) -> Puzzle {
        self.rules().given.recipe().puzzle()
    }

    /// The puzzle's orbits and moves.
    pub fn definition(&self) -> &Definition {
        self.rules().definition()
    }

    /// Fails unless `form` names a way to write a state that the goal's table reads.
    #[doc(hidden)]
    pub fn check_form(&self, form: &str) -> Result<()> {
        self.rules().recipe.check_form(form)
    }

    /// The tables that it uses now.
    pub fn tables(&self) -> impl Iterator<Item = &Info> {
        self.searches().iter().flat_map(GoalSearch::tables)
    }

    /// The names of the tables that are built and would serve, but do not fit its memory.
    pub fn passed_over(&self) -> Vec<String> {
        let mut names: Vec<String> = self.searches().iter().flat_map(GoalSearch::passed_over).cloned().collect();
        sort::ascending(&mut names);
        names.dedup();
        names
    }

    /// The solutions of a state, and how the search ended. One that `control` stops gives what it has found.
    pub fn run(&mut self, state: &str, request: &Request, control: &Control) -> Result<Outcome> {
        let mut solutions = Vec::new();
        let outcome = self.stream(state, request, control, |solution| {
            solutions.push(solution);
            Ok(())
        })?;
        Ok(Outcome { solutions, ..outcome })
    }

    /// As [`run`](Self::run), but gives `found` each solution as soon as all before it are known, which in a chain is
    /// at the end. An error of `found` ends the search.
    pub fn stream(
        &mut self,
        state: &str,
        request: &Request,
        control: &Control,
        mut found: impl FnMut(Solution) -> Result<()> + Send,
    ) -> Result<Outcome> {
        self.stream_to(state, request, control, &mut found)
    }

    /// Not generic, so that it is compiled once.
    fn stream_to(
        &mut self,
        state: &str,
        request: &Request,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        request.check()?;
        if !self.is_prepared_for(request) {
            self.rules = read_goals(&self.goals, request)?;
            self.prepared = None;
            self.request = request.clone();
        }
        let case = self.rules().read(state, request.form.as_deref())?;
        self.run_case(&case, request, control, found)
    }

    /// How a search for one solution ends, from a state that has been read. The request must be one that it is prepared for.
    pub(crate) fn measure(&mut self, position: &Position, request: &Request, control: &Control) -> Result<Outcome> {
        self.run_case(&Case::of(position.clone()), request, control, &mut |_| Ok(()))
    }

    fn run_case(
        &mut self,
        case: &Case,
        request: &Request,
        control: &Control,
        found: &mut (dyn FnMut(Solution) -> Result<()> + Send),
    ) -> Result<Outcome> {
        let options = request.options()?;
        let mut control = control.clone();
        if let Some(limit) = options.time_limit {
            control = control.time_limit(limit);
        }
        let mut run = || {
            let prepared = match &mut self.prepared {
                Some(prepared) => prepared,
                none => none.insert(Prepared::new(&self.rules, self.folder.as_ref(), request, &control)?),
            };
            match prepared {
                Prepared::Single(search) => search.run(case, &options, &control, found),
                Prepared::Chain(steps) => steps.run(case, &options, &control, found),
            }
        };
        let mut outcome = Outcome::unless_stopped(run(), &control)?;
        outcome.is_chain = self.goals.len() > 1;
        outcome.passed_over = self.passed_over();
        outcome.tables = self.tables().map(|info| info.name().to_owned()).collect();
        Ok(outcome)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("goals", &self.goals.iter().map(Entry::name).collect::<Vec<_>>())
            .field("tables", &self.tables().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
