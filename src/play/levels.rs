//! Levels for a game of Klotski or sliding tiles.

use std::{hash::Hash, ops::RangeInclusive};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::tables;
use crate::{
    Control, Error, ErrorKind, Result, Space, Table,
    catalog::{Catalog, Entry, Sample},
    klotski,
    random::Random,
    solve::TileSolver,
    sort,
    sys::pool,
    text::{invalid, span},
    tiles::{self, Board, Metric},
};

const MOST_LEVELS: usize = 100_000;
/// The boards within half of this from a level are listed.
const MOST_APART: u8 = 12;
/// After so many boards in a row that are too near a level, their depth counts as used up.
const DRAWS_A_DEPTH: usize = 64;
/// A board of up to so many cells has a table in a moment.
const MOST_CELLS_FOR_A_TABLE: usize = 10;
/// How often a walk is measured before its depth counts as out of reach.
const MEASURES_A_WALK: usize = 1000;

/// Which levels to pick.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelRequest {
    /// How many.
    pub count: usize,
    /// The distances of the easiest and the hardest. By default they go from 1 to the table's greatest. On a board of tiles with no table
    /// they go up to four times its cells, or 60, and to half of that in the metric `multi`.
    pub depths: Option<RangeInclusive<u32>>,
    /// The fewest moves from one level to another, or to its mirror image: from 1 to 12.
    pub apart: u8,
    /// The same seed picks the same levels.
    pub seed: u64,
}

impl LevelRequest {
    /// The default of [`apart`](Self::apart).
    pub const APART: u8 = 6;

    /// So many levels, with a fresh seed.
    pub fn new(count: usize) -> Self {
        Self { count, depths: None, apart: Self::APART, seed: Sample::fresh_seed() }
    }
}

/// A board to start a game from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// A CommonCode, or the numbers of the tiles.
    pub state: String,
    /// The length of its shortest solution.
    pub distance: u16,
}

/// Random boards whose distances rise as evenly as they can. It fails if there are too few that are far enough apart.
///
/// ```
/// use puzzlebase::{Control, catalog::Catalog, play::{LevelRequest, levels}};
///
/// let found = levels(&Catalog::new("").resolve("8-puzzle")?, None, &LevelRequest::new(4), &Control::new())?;
/// assert!(found.iter().map(|level| level.distance).eq([1, 11, 21, 31]));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub fn levels(goal: &Entry, folder: Option<Catalog>, request: &LevelRequest, control: &Control) -> Result<Vec<Level>> {
    if request.count > MOST_LEVELS {
        return Err(Error::new(ErrorKind::TooLarge, format!("there may be up to {MOST_LEVELS} levels; ask for fewer")));
    }
    if !(1..=MOST_APART).contains(&request.apart) {
        return Err(invalid(format!("`apart` goes from 1 to {MOST_APART}, and is {}", request.apart)));
    }
    let recipe = goal.recipe();
    let file = || tables::file(goal, folder.as_ref(), control);
    pool::with_threads(0, || {
        if let Some(metric) = recipe.downcast().and_then(klotski::Terms::metric) {
            let table: klotski::Distances = file()?.try_into()?;
            let game = Game {
                neighbours: &|board: &klotski::Board| {
                    board.moves(metric).into_iter().map(|slide| board.after(slide)).collect()
                },
                least_image: &|board| {
                    (0..4).map(|symmetry| board.image(symmetry).code()).min().expect("it has four").board()
                },
                write: &|board| board.code().to_string(),
            };
            return game.pick_from_table(&table, request, control);
        }
        let Some(terms) = recipe.downcast::<tiles::Terms>().filter(|terms| terms.is_whole()) else {
            let remedy = "name one such as klotski-steps or 15-puzzle, or sample it by depth";
            let message = format!("{} is not a game of Klotski or of all the tiles of a board; {remedy}", goal.name());
            return Err(Error::new(ErrorKind::WrongTable, message));
        };
        let game = Game {
            neighbours: &|board| terms.neighbours(board),
            least_image: &|board| terms.least_image(board),
            write: &Board::to_string,
        };
        let cells = terms.goal.tiles().len();
        if cells <= MOST_CELLS_FOR_A_TABLE || tables::is_built(goal, folder.as_ref()) {
            return game.pick_from_table(&tiles::Table::try_from(file()?)?, request, control);
        }
        let usual_deepest = (4 * cells).min(60) as u32 / if terms.metric == Metric::Multi { 2 } else { 1 };
        let depths = request.depths.clone().unwrap_or(1..=u32::MAX);
        let deepest = if *depths.end() > u16::MAX.into() { usual_deepest.max(*depths.start()) } else { *depths.end() };
        let depths = (1..=u8::MAX.into()).filter(|&depth| (*depths.start()..=deepest).contains(&u32::from(depth)));
        let mut solver = TileSolver::new(folder.clone());
        let mut draw = |depth, seed, accept: Accept<Board>| {
            let mut random = Random::new(seed);
            for _ in 0..DRAWS_A_DEPTH {
                match walk_to(depth, terms, &mut solver, &mut random, control)? {
                    Some(board) if !accept(&board) => {}
                    found => return Ok(found),
                }
            }
            Ok(None)
        };
        game.pick(depths.collect(), &mut draw, request, control)
    })
}

/// A board at this distance, by a random walk from the goal. A move adds at most 1, so as many as are still missing never go too far.
fn walk_to(
    depth: u16,
    terms: &tiles::Terms,
    solver: &mut TileSolver,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Board>> {
    let (mut before, mut board) = (terms.goal, terms.goal);
    for _ in 0..MEASURES_A_WALK {
        let outcome = solver.solve(&board, &terms.request(), &control.silent())?;
        control.check()?;
        let Some(distance) = outcome.length.filter(|_| outcome.optimal) else {
            return Err(invalid(
                "the solver proves no distance on so large a board in this metric; use the metric single",
            ));
        };
        if distance == usize::from(depth) {
            return Ok(Some(board));
        }
        for _ in distance..depth.into() {
            let mut onwards = terms.neighbours(&board);
            onwards.retain(|&next| next != before);
            before = std::mem::replace(&mut board, *random.pick(&onwards));
        }
    }
    Ok(None)
}

type Accept<'a, Board> = &'a dyn Fn(&Board) -> bool;
/// From a depth and a seed, a board at that depth that is accepted, if it finds one.
type Draw<'a, Board> = &'a mut dyn FnMut(u16, u64, Accept<Board>) -> Result<Option<Board>>;

struct Game<'a, Board> {
    neighbours: &'a dyn Fn(&Board) -> Vec<Board>,
    /// The same for a board and its mirror images.
    least_image: &'a dyn Fn(&Board) -> Board,
    write: &'a dyn Fn(&Board) -> String,
}

impl<Board: Copy + Eq + Hash> Game<'_, Board> {
    fn pick_from_table<S: Space<State = Board>>(
        &self,
        table: &Table<S>,
        request: &LevelRequest,
        control: &Control,
    ) -> Result<Vec<Level>> {
        let wanted = request.depths.clone().unwrap_or(1..=u32::MAX);
        let depths = (0..)
            .zip(table.info().histogram())
            .filter(|&(depth, &states)| states > 0 && wanted.contains(&u32::from(depth)));
        let mut draw = |depth: u16, seed, accept: Accept<Board>| {
            let sample = Sample::new(DRAWS_A_DEPTH).depths(depth.into()..=depth.into()).seed(seed);
            let mut boards = table.sample(&sample)?.map(|drawn| Ok(drawn?.state));
            boards.find(|board| board.as_ref().map_or(true, accept)).transpose()
        };
        self.pick(depths.map(|(depth, _)| depth).collect(), &mut draw, request, control)
    }

    /// In each round, spreads the levels that are missing over the depths that are not used up, and have the fewest so far.
    fn pick(
        &self,
        depths: Vec<u16>,
        draw: Draw<Board>,
        request: &LevelRequest,
        control: &Control,
    ) -> Result<Vec<Level>> {
        // Two boards are too near exactly if the boards round each, out to these many moves, have one in common.
        let [inner, outer] = [request.apart - 1, request.apart].map(|moves| moves / 2);
        let mut taken = FxHashSet::default();
        let mut random = Random::new(request.seed);
        let mut levels = Vec::new();
        let mut open: Vec<(u16, usize)> = depths.into_iter().map(|depth| (depth, 0)).collect();
        while levels.len() < request.count {
            let Some(fewest) = open.iter().map(|&(_, count)| count).min() else {
                let depths = span(&request.depths.clone().unwrap_or(1..=u32::MAX));
                let (found, apart) = (levels.len(), request.apart);
                let remedy = "ask for fewer, for more depths, or for fewer moves between them";
                return Err(invalid(format!(
                    "only {found} levels were found at depth {depths} that are {apart} moves apart; {remedy}"
                )));
            };
            let emptiest: Vec<usize> = (0..open.len()).filter(|&place| open[place].1 == fewest).collect();
            // The hardest first, since those are the rarest.
            for chosen in spread(request.count - levels.len(), emptiest.len()).rev() {
                control.advance("levels", levels.len() as u64, request.count as u64)?;
                let (distance, count) = &mut open[emptiest[chosen]];
                let is_far = |board: &Board| self.around(board, inner).is_disjoint(&taken);
                if let Some(board) = draw(*distance, random.next_u64(), &is_far)? {
                    taken.extend(self.around(&board, outer));
                    levels.push(Level { state: (self.write)(&board), distance: *distance });
                    *count += 1;
                } else {
                    open.remove(emptiest[chosen]);
                }
            }
        }
        sort::by_key(&mut levels, |level| level.distance);
        Ok(levels)
    }

    /// The least images of the boards within so many moves.
    fn around(&self, board: &Board, moves: u8) -> FxHashSet<Board> {
        let mut level = vec![(self.least_image)(board)];
        let mut seen = FxHashSet::from_iter(level.clone());
        for _ in 0..moves {
            let next = level.iter().flat_map(self.neighbours).map(|next| (self.least_image)(&next));
            level = next.filter(|&next| seen.insert(next)).collect();
        }
        seen
    }
}

/// Up to `count` different numbers below `places`, evenly from the first to the last. A single one is the last.
fn spread(count: usize, places: usize) -> impl DoubleEndedIterator<Item = usize> {
    let gaps = count.min(places) - 1;
    (0..=gaps).map(move |gap| ((places - 1) * gap + gaps / 2).checked_div(gaps).unwrap_or(places - 1))
}
