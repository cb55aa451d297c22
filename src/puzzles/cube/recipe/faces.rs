//! A recipe of face turns, whose states are [`Cube`]s.

use std::{
    fmt,
    str::FromStr,
    sync::{Arc, OnceLock},
};

use super::pieces::{Pieces, check_keys, named_centre};
use crate::{
    Error, ErrorKind, Result,
    control::Control,
    cube::{Cube, Face, Metric, Turn, definition},
    keys::{Keys, Value},
    orbit::{
        self,
        recipe::{
            goals::Goals,
            moves::{Move, Moves},
            parse::{list_line, move_names},
            parts::Terms,
            pieces::words,
            storage::Storage,
        },
    },
    text::printable,
};

/// What a table of the cube in face turns holds. It is parsed from TOML, and displays in a canonical form, so that two
/// recipes for one pattern are equal.
///
/// ```
/// use puzzlebase::cube::{Cube, Recipe, Turn};
///
/// let recipe: Recipe = r#"
///     puzzle = "cube"
///     solved = ["FD", "RD", "BD", "LD"]
/// "#.parse()?;
/// assert_eq!(Some(&recipe), Recipe::preset("cube-cross").as_ref());
/// assert!(recipe.is_goal(&Cube::from(Turn::U)));
/// assert!(!recipe.is_goal(&Cube::from(Turn::F)));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Recipe {
    metric: Metric,
    turns: Vec<Turn>,
    goal_turns: Vec<Turn>,
    pub(crate) pieces: Pieces,
    pub(crate) storage: Storage,
    goals: Arc<OnceLock<Goals<Cube>>>,
    general: Arc<OnceLock<orbit::Recipe>>,
}

impl Recipe {
    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The turns that distances are measured in, in the order of [`Turn::ALL`].
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// For a table of two-bit bounds, its base: it holds distances `base + 1` and `base + 2`
    /// exactly, and lower bounds for the rest.
    pub fn base(&self) -> Option<u8> {
        self.storage.base
    }

    /// How many times a table of bounds is halved. Each entry is then the least of those it covers.
    pub fn fold(&self) -> u8 {
        self.storage.fold.unwrap_or(0)
    }

    /// Whether the cube is at distance 0.
    pub fn is_goal(&self, cube: &Cube) -> bool {
        self.goals().find(self.pieces.pattern.fingerprint(cube)).is_some()
    }

    /// Whether every goal is still a goal after this turn.
    pub fn keeps_goal(&self, turn: Turn) -> bool {
        self.goal_turns.contains(&turn) || self.goals().states.iter().all(|goal| self.is_goal(&goal.turned(turn)))
    }

    /// Any five faces can imitate the sixth.
    pub(crate) fn reaches_every_cube(&self) -> bool {
        self.turns.iter().filter(|turn| turn.quarters() == 1).count() >= 5
    }

    pub(crate) fn goals(&self) -> &Goals<Cube> {
        self.goals.get_or_init(|| {
            let moved = |goal: &Cube, step: usize| goal.turned(self.goal_turns[step]);
            let look = |goal: &Cube| self.pieces.pattern.fingerprint(goal);
            let steps = 0..self.goal_turns.len();
            let goals = Goals::new(Cube::SOLVED, &[steps], moved, look, &Control::default());
            goals.expect("nothing stops the search")
        })
    }

    /// The same recipe as that of any puzzle. Its moves are these turns, in their order.
    pub(crate) fn general(&self) -> &orbit::Recipe {
        let moves = |turns: &[Turn]| {
            let step = |&turn: &Turn| Move {
                name: turn.to_string(),
                effect: definition::of_cube(&turn.into()),
                cost: self.metric.cost(turn),
            };
            let mut moves = Moves::default();
            turns.chunk_by(|a, b| a.face() == b.face()).for_each(|powers| moves.push_family(powers.iter().map(step)));
            moves
        };
        self.general.get_or_init(|| {
            orbit::Recipe::new(Terms {
                text: self.to_string(),
                definition: definition::definition(),
                dialect: Some(&definition::CubeDialect),
                goal: self.pieces.pattern.goal(),
                moves: moves(&self.turns),
                listed_moves: Vec::new(),
                goal_moves: moves(&self.goal_turns),
                goal_rotations: Moves::default(),
                storage: self.storage,
            })
        })
    }

    pub(crate) fn from_keys(keys: &Keys) -> Result<Self> {
        check_keys(keys)?;
        let missing = || Error::new(ErrorKind::InvalidRecipe, "`puzzle` is missing; add puzzle = \"cube\"");
        let puzzle = keys.get("puzzle").ok_or_else(missing)?;
        if puzzle.text()? != "cube" {
            return Err(puzzle.fault("this is not a cube recipe; write puzzle = \"cube\""));
        }
        if let Some(centre) = named_centre(keys) {
            return Err(centre.fault(format!("it names a centre; {NOT_FACES}")));
        }
        let turns = keys.get("moves").map_or(Ok(Turn::ALL.to_vec()), read_turns)?;
        if let Some(moves) = keys.get("moves").filter(|_| turns.is_empty()) {
            return Err(moves.fault("the list is empty; name some faces, or leave the key out for all six"));
        }
        let goal_turns = keys.get("goal_moves").map_or(Ok(Vec::new()), read_turns)?;
        if let Some(value) = keys.get("goal_moves").filter(|_| turns.iter().all(|turn| goal_turns.contains(turn))) {
            return Err(value.fault("it includes every move, so every state would be a goal; name fewer moves"));
        }
        Ok(Self {
            pieces: Pieces::read(keys, puzzle, false)?,
            metric: keys.get("metric").map_or(Ok(Metric::Htm), read_metric)?,
            turns,
            goal_turns,
            storage: Storage::read(keys)?,
            goals: Arc::default(),
            general: Arc::default(),
        })
    }
}

const NOT_FACES: &str = "this type holds recipes of face turns alone, so read it as a recipe of any puzzle";

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_keys(&Keys::parse(text)?)
    }
}

pub(super) fn read_metric(value: Value) -> Result<Metric> {
    let text = value.text()?;
    let unknown = |_| value.fault(format!("unknown metric `{}`; use \"htm\", \"qtm\" or \"stm\"", printable(text)));
    if text.eq_ignore_ascii_case("stm") {
        Err(value.fault(format!("slices move; {NOT_FACES}")))
    } else {
        text.parse().map_err(unknown)
    }
}

/// The turns that a word such as `R` or `R2` allows.
pub(super) fn turns_of(word: &str) -> Option<Vec<Turn>> {
    let mut letters = word.chars();
    let face = letters.next().filter(char::is_ascii_uppercase).and_then(Face::from_letter)?;
    match letters.as_str() {
        "" | "'" | "’" => (1..=3).map(|quarters| Turn::new(face, quarters)).collect(),
        "2" => Some(vec![Turn::new(face, 2)?]),
        _ => None,
    }
}

fn read_turns(list: Value) -> Result<Vec<Turn>> {
    list.items().into_iter().try_for_each(|item| move_names(item).map(drop))?;
    let mut turns = Vec::new();
    for (item, word) in words(list)? {
        let other = || item.fault(format!("`{}` is not a face move; {NOT_FACES}", printable(word)));
        turns.extend(turns_of(word).ok_or_else(other)?);
    }
    turns.sort_unstable();
    turns.dedup();
    Ok(turns)
}

/// A face for all three of its turns, else its half turn.
fn turn_names(turns: &[Turn]) -> Vec<String> {
    let name = |turns: &[Turn]| if turns.len() == 1 { turns[0].to_string() } else { turns[0].face().to_string() };
    turns.chunk_by(|a, b| a.face() == b.face()).map(name).collect()
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = list_line("moves", &turn_names(if self.turns == Turn::ALL { &[] } else { &self.turns }));
        let (pieces, goal_moves) = (self.pieces.text(), list_line("goal_moves", &turn_names(&self.goal_turns)));
        write!(f, "puzzle = \"cube\"\nmetric = \"{}\"\n{moves}{pieces}{goal_moves}{}", self.metric, self.storage.text())
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recipe").field(&self.to_string()).finish()
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Recipe {}
