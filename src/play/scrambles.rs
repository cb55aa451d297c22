//! Scrambles of uniform states.

use std::fmt;

use serde::Deserialize;

use super::{lookalikes::Lookalikes, tables};
use crate::{
    Control, Error, ErrorKind, Recipe, Result, Space,
    catalog::{Catalog, Entry},
    cube::{Sequence, Turn, definition::to_cube},
    orbit::{
        self, PatternRecipe, Transformation,
        holding::{FixedPieces, Frame},
        recipe::{free::FreeMoves, states::tells_apart},
    },
    random::Random,
    solve::TwoPhase,
    sys::pool,
    text::invalid,
};

/// The fewest moves that a state must need, from the WCA's regulation 4b3. A Pyraminx's tips count, as they do in TNoodle.
const LEAST_DISTANCES: [(&str, u16); 3] = [("2x2x2", 4), ("pyraminx", 6), ("skewb", 7)];
const LEAST_CUBE_DISTANCE: usize = 2;
/// TNoodle gives each scramble of those three so many moves, besides the tips, so that its length gives nothing away.
const PADDED_LENGTH: u16 = 11;
/// Draws in a row that may fail. Only where the puzzle lacks the states that are asked for do so many.
const PATIENCE: usize = 10_000;

/// Which scrambles to make, besides the goal that is given. It deserialises as a [`search::Request`](crate::search::Request) does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScrambleRequest {
    /// The given goal sees each state as this one, and not as solved. With no goal, it is the whole state.
    pub case: Option<String>,
    /// Moves that are free before the case's algorithm, such as `"U"`. Each state then needs random ones.
    pub before: Option<String>,
    /// The same for moves that are free after it.
    pub after: Option<String>,
}

/// Makes random-state scrambles of a whole puzzle: the cube, or any permutation puzzle whose table fits.
///
/// The cube, the 2x2x2, the Pyraminx and the Skewb get them by the WCA's rules. With a goal or a case given, no state is too easy.
///
/// ```
/// use puzzlebase::{Control, catalog::Catalog, play::{ScrambleRequest, Scrambles}};
///
/// let skewb = Catalog::new("").resolve("skewb")?;
/// let scrambles = Scrambles::new(&skewb, None, &ScrambleRequest::default(), None, &Control::new())?;
/// for scramble in scrambles.draw(7, 0..5, &Control::new())? {
///     assert_eq!(scramble.split(' ').count(), 11);
/// }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
pub struct Scrambles {
    recipe: PatternRecipe,
    states: Lookalikes,
    case: Transformation,
    before: FreeMoves,
    after: FreeMoves,
    /// Whether the states that the WCA finds too easy are left out.
    skips_easy: bool,
    maker: Maker,
}

/// What finds the moves for a state.
enum Maker {
    Cube(TwoPhase),
    /// With the least distance, if the WCA has the puzzle.
    Table(orbit::Table, Option<u16>),
}

impl Scrambles {
    /// The states are uniform among those in which `given` holds. `control` watches over the building of the puzzle's table.
    pub fn new(
        puzzle: &Entry,
        given: Option<&Entry>,
        request: &ScrambleRequest,
        folder: Option<Catalog>,
        control: &Control,
    ) -> Result<Self> {
        let recipe = whole_puzzle(puzzle)?;
        let given = given.or(request.case.as_ref().map(|_| puzzle));
        if given.is_none() && (request.before.is_some() || request.after.is_some()) {
            return Err(invalid(
                "free moves change nothing in a uniform state; give a case or a goal, or leave them out",
            ));
        }
        let states = Lookalikes::new(puzzle, given)?;
        let case = match request.case.as_ref().zip(given) {
            Some((case, given)) => read_case(case, given, recipe).map_err(|error| error.prefixed("the case"))?,
            None => recipe.definition().identity(),
        };
        let before = FreeMoves::read(recipe, &["before"], &request.before)?;
        let after = FreeMoves::read(recipe, &["after"], &request.after)?;
        let maker = if puzzle.recipe().turns() == Turn::ALL {
            Maker::Cube(TwoPhase::new(folder))
        } else {
            let rule = LEAST_DISTANCES.iter().find(|(name, _)| Recipe::preset(name).as_ref() == Some(puzzle.recipe()));
            Maker::Table(table(puzzle, folder.as_ref(), control)?, rule.map(|&(_, least)| least))
        };
        Ok(Self { recipe: recipe.clone(), states, case, before, after, skips_easy: given.is_none(), maker })
    }

    /// The scrambles with these `numbers` in the endless list that a seed gives, on every core. The list is the same on every machine.
    pub fn draw(&self, seed: u64, numbers: std::ops::Range<usize>, control: &Control) -> Result<Vec<String>> {
        if let Maker::Cube(solver) = &self.maker {
            solver.prepare(numbers.len(), control)?;
        }
        let (first, count) = (numbers.start, numbers.len() as u64);
        pool::map(numbers, |number| {
            control.advance("scrambles", (number - first) as u64, count)?;
            let mut random = Random::stream(seed, number);
            for _ in 0..PATIENCE {
                if let Some(scramble) = self.try_one(&mut random)? {
                    return Ok(scramble);
                }
            }
            Err(invalid("the puzzle's moves make no such state; check the case, and the goal that is given"))
        })
    }

    fn try_one(&self, random: &mut Random) -> Result<Option<String>> {
        let goal = random.pick(self.states.goals());
        let [(_, before), (_, after)] = [&self.before, &self.after].map(|free| random.pick(&free.group));
        let Some(state) = self.states.draw(&(&(&(goal * after) * &self.case) * before), random)? else {
            return Ok(None);
        };
        match &self.maker {
            Maker::Cube(solver) => {
                let turns = solver.scramble(&to_cube(&state))?;
                let is_too_easy = self.skips_easy && turns.len() < LEAST_CUBE_DISTANCE;
                Ok((!is_too_easy).then(|| Sequence::from(&turns[..]).to_string()))
            }
            Maker::Table(table, None) => shortest_scramble(table, &state).map(Some),
            Maker::Table(table, Some(least)) => {
                let tips = self.random_tips(random);
                if self.skips_easy && usize::from(table.lookup(&state)?.to_number()) + tips.len() < usize::from(*least)
                {
                    return Ok(None);
                }
                // What solves a state's inverse makes the state.
                let mut path = Vec::new();
                if !extend_to_solution(table, &state.inverse(), &mut path, random)? {
                    return Err(Error::false_distances(&[table.info().name()]));
                }
                Ok(Some([vec![table.spell(&path)], tips].concat().join(" ")))
            }
        }
    }

    /// A turn for each tip that gets one.
    fn random_tips(&self, random: &mut Random) -> Vec<String> {
        let mut tips: Vec<_> = self.recipe.definition().tip_moves().collect();
        crate::sort::by_key(&mut tips, |&(_, slot)| slot);
        let turn = |(name, _)| random.pick(&[None, Some(""), Some("'")]).map(|amount| format!("{name}{amount}"));
        tips.into_iter().filter_map(turn).collect()
    }
}

/// Its recipe, unless that ignores something that its moves change. A scramble would then not be of a uniform state.
fn whole_puzzle(puzzle: &Entry) -> Result<&PatternRecipe> {
    let refused = |why: &str| Error::new(ErrorKind::WrongTable, format!("{} {why}", puzzle.name()));
    let recipe = puzzle.recipe().of_orbits();
    let recipe = recipe
        .map_err(|_| refused("is no permutation puzzle, so it has no scrambles; pick levels of it, or sample it"))?;
    let terms = recipe.terms();
    let is_shown = |orbit: &orbit::Orbit| {
        let is_still = terms.moves.generators().all(|step| !orbit.slots().any(|slot| step.changes(slot)));
        is_still || tells_apart(&terms.goal.0[orbit.slots()], &terms.definition.solved().0[orbit.slots()])
    };
    if !terms.definition.orbits().iter().all(is_shown) {
        return Err(refused("is only a part of a puzzle; name the whole puzzle, with this as the goal that is given"));
    }
    Ok(recipe)
}

fn table(puzzle: &Entry, folder: Option<&Catalog>, control: &Control) -> Result<orbit::Table> {
    let file = tables::file(puzzle, folder, control).map_err(|error| match error.kind() {
        ErrorKind::TooLarge => {
            let why = "has too many states for a table, which its scrambles need; name a recipe with fewer moves";
            Error::new(ErrorKind::TooLarge, format!("{} {why}", puzzle.name()))
        }
        _ => error,
    });
    file?.try_into()
}

/// The case, with its colours named by the pieces that the puzzle's moves leave alone.
fn read_case(text: &str, given: &Entry, puzzle: &PatternRecipe) -> Result<Transformation> {
    let position = given.recipe().of_orbits()?.read_position(text, None)?;
    let definition = puzzle.definition();
    let fixed = FixedPieces::new(definition, definition.solved(), &Vec::from_iter(puzzle.all_generators()));
    Ok(match Frame::new(definition).named_by(&fixed, &position.state) {
        Some(frame) if position.is_whole => frame.seen(&position.state),
        _ => position.state,
    })
}

fn shortest_scramble(table: &orbit::Table, state: &Transformation) -> Result<String> {
    let solution = table.solution(state)?.ok_or_else(|| invalid("the puzzle's moves do not solve this state"))?;
    Ok(table.space().group().expect("a permutation puzzle is a group").retrace(state, &solution).1)
}

/// Adds random moves to `path` until it has the padded length and has solved `state`, if that can be done. None merges with the one before.
fn extend_to_solution(
    table: &orbit::Table,
    state: &Transformation,
    path: &mut Vec<usize>,
    random: &mut Random,
) -> Result<bool> {
    let left = PADDED_LENGTH - path.len() as u16;
    let is_in_reach = table.lookup(state)?.to_number() <= left;
    if !is_in_reach || left == 0 {
        return Ok(is_in_reach);
    }
    let mut steps: Vec<usize> =
        (0..table.moves().len()).filter(|&step| path.last().is_none_or(|&last| table.may_follow(step, last))).collect();
    random.shuffle(&mut steps);
    for step in steps {
        path.push(step);
        if extend_to_solution(table, &(state * table.effect(step)), path, random)? {
            return Ok(true);
        }
        path.pop();
    }
    Ok(false)
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambles").finish_non_exhaustive()
    }
}
