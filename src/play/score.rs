//! How good an attempt is.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::tables;
use crate::{
    Control, Error, ErrorKind, Result, Stop,
    catalog::{Catalog, Entry},
    klotski::{self, Lettered},
    notation::Attempt,
    orbit::{PatternRecipe, position::Position},
    search::{self, Search},
    solve::TileSolver,
    text::duration,
    tiles::{self, Board},
};

/// How to score. It deserialises as a [`search::Request`] does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreRequest {
    /// The form in which the state is written, if that is not to be guessed.
    pub form: Option<String>,
    /// Gives up the search for each of the two distances after this many seconds.
    #[serde(alias = "timeLimit")]
    pub time_limit: Option<f64>,
}

/// What came of an attempt. It serialises as the object that the command prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Whether every word is a move that can be made.
    pub legal: bool,
    /// The number, from 1, of the first that is not, with any repeats written out. No later move is made.
    pub first_illegal: Option<usize>,
    /// What is wrong with that move.
    pub reason: Option<String>,
    /// Whether the attempt is legal, and ends at the goal.
    pub solved: bool,
    /// What the moves that were made cost.
    pub length: usize,
    /// The length of a shortest solution; `None` if there is none, or the search was `stopped`.
    pub optimal: Option<usize>,
    /// The same after the moves that were made.
    pub remaining: Option<usize>,
    /// Why a distance is not known, if one is not: `time-limit`, `interrupted` or `undecided`.
    pub stopped: Option<String>,
    /// In Klotski and sliding tiles, the board after those moves, to go on from. Each block keeps its letter.
    pub state: Option<String>,
}

/// A distance, with `None` for an unsolvable state; or why it is not known.
type Measured = std::result::Result<Option<usize>, Stop>;

/// Scores attempts at one goal. It keeps its tables, so ask one scorer about many attempts.
///
/// The goal's table is used if it is built. Otherwise the distances come from a search, so the goal may be the whole cube or the 15-puzzle.
///
/// ```
/// use puzzlebase::{Control, catalog::Catalog, play::{ScoreRequest, Scorer}};
///
/// let mut scorer = Scorer::new(&Catalog::new("").resolve("klotski-steps")?, None, &Control::new())?;
/// let score = scorer.score("classic", "G down, B down", &ScoreRequest::default(), &Control::new())?;
/// assert_eq!((score.first_illegal, score.length, score.optimal), (Some(2), 1, Some(81)));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub struct Scorer(Judge);

enum Judge {
    Permutations(PatternRecipe, Box<Search>),
    Klotski(klotski::Terms, klotski::Metric, Option<klotski::Distances>),
    Tiles(tiles::Terms, TileMeasure),
}

enum TileMeasure {
    Table(tiles::Table),
    Solver(TileSolver),
}

impl Scorer {
    /// `control` watches over the building of a table, which only a goal of some sliding tiles needs.
    pub fn new(goal: &Entry, folder: Option<Catalog>, control: &Control) -> Result<Self> {
        let recipe = goal.recipe();
        let is_built = tables::is_built(goal, folder.as_ref());
        if let Some(recipe) = recipe.downcast::<PatternRecipe>() {
            let search = Search::new(std::slice::from_ref(goal), folder, &search::Request::default())?;
            return Ok(Self(Judge::Permutations(recipe.clone(), Box::new(search))));
        }
        if let Some(terms) = recipe.downcast::<tiles::Terms>() {
            let measure = if terms.is_whole() && !is_built {
                TileMeasure::Solver(TileSolver::new(folder))
            } else {
                TileMeasure::Table(tables::file(goal, folder.as_ref(), control)?.try_into()?)
            };
            return Ok(Self(Judge::Tiles(terms.clone(), measure)));
        }
        if let Some(terms) = recipe.downcast::<klotski::Terms>()
            && let Some(metric) = terms.metric()
        {
            return Ok(Self(Judge::Klotski(terms.clone(), metric, is_built.then(|| goal.open()).transpose()?)));
        }
        let message = format!("{} has no moves to read; name a goal such as klotski-steps or cube", goal.name());
        Err(Error::new(ErrorKind::WrongTable, message))
    }

    /// Makes `moves` on `state`, as far as they are legal. A bad attempt is an answer, and only a bad state is an error.
    pub fn score(&mut self, state: &str, moves: &str, request: &ScoreRequest, control: &Control) -> Result<Score> {
        let ScoreRequest { ref form, time_limit } = *request;
        let form = form.as_deref();
        time_limit.map(duration).transpose()?;
        match &mut self.0 {
            Judge::Permutations(recipe, search) => {
                let start = recipe.read_position(state, form)?;
                let attempt = recipe.attempt(start.clone(), moves);
                let has_turned_tips = recipe.is_whole_puzzle() && attempt.state.tips.count() > 0;
                let score = judged(&start, attempt, &mut |position| searched(search, position, time_limit, control))?;
                Ok(Score { solved: score.solved && !has_turned_tips, ..score })
            }
            Judge::Klotski(terms, metric, table) => {
                let start = Lettered::parse(state, form.map(str::parse).transpose()?)?;
                let attempt = start.attempt(moves, *metric);
                let state = Some(attempt.state.grid());
                let mut measure = |position: &Lettered| {
                    let board = position.board();
                    Ok(Ok(match table {
                        Some(table) => table.lookup(board.code())?.map(usize::from),
                        None => {
                            klotski::path_to_goal(board, *metric, &|board| terms.is_goal(board)).map(|path| path.len())
                        }
                    }))
                };
                Ok(Score { state, ..judged(&start, attempt, &mut measure)? })
            }
            Judge::Tiles(terms, measure) => {
                form.map_or(Ok(()), Board::check_form)?;
                let start = terms.goal.of_same_shape(state)?;
                let attempt = terms.attempt(start, moves);
                let state = Some(attempt.state.to_string());
                let mut measure = |board: &Board| match measure {
                    TileMeasure::Table(table) => Ok(Ok(table.lookup(board)?.value().map(usize::from))),
                    TileMeasure::Solver(solver) => {
                        let outcome =
                            solver.solve(board, &tiles::Request { time_limit, ..terms.request() }, control)?;
                        let is_known = outcome.optimal || outcome.length.is_none();
                        Ok(if is_known { Ok(outcome.length) } else { Err(outcome.stopped.unwrap_or(Stop::Undecided)) })
                    }
                };
                Ok(Score { state, ..judged(&start, attempt, &mut measure)? })
            }
        }
    }
}

fn judged<State: PartialEq>(
    start: &State,
    attempt: Attempt<State>,
    measure: &mut dyn FnMut(&State) -> Result<Measured>,
) -> Result<Score> {
    let optimal = measure(start)?;
    let remaining = if attempt.state == *start { optimal } else { measure(&attempt.state)? };
    let legal = attempt.fault.is_none();
    Ok(Score {
        legal,
        first_illegal: (!legal).then_some(attempt.made + 1),
        reason: attempt.fault.map(|fault| fault.to_string()),
        solved: legal && remaining == Ok(Some(0)),
        length: attempt.length,
        optimal: optimal.unwrap_or_default(),
        remaining: remaining.unwrap_or_default(),
        stopped: optimal.and(remaining).err().map(|stop| stop.to_string()),
        state: None,
    })
}

fn searched(search: &mut Search, position: &Position, time_limit: Option<f64>, control: &Control) -> Result<Measured> {
    let mut outcome = search.measure(position, &search::Request { time_limit, ..Default::default() }, control)?;
    if outcome.stopped == Some(Stop::TimeLimit) && outcome.lower_bound == 0 {
        // No limit is so short that a solved puzzle should pass for an unsolved one.
        let at_goal =
            search.measure(position, &search::Request { max_length: Some(0), ..Default::default() }, control)?;
        outcome.length = at_goal.length;
    }
    Ok(match outcome.length {
        None if outcome.unreachable.is_none() => Err(outcome.stopped.unwrap_or(Stop::Undecided)),
        length => Ok(length),
    })
}

impl fmt::Debug for Scorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").finish_non_exhaustive()
    }
}
