//! A pattern, the moves that count, and how its table is kept.

use std::{
    collections::HashSet,
    fmt,
    sync::{Arc, OnceLock},
};

use super::{
    geometry::Kind,
    pieces::{Look, Pattern},
};
use crate::cube::{Cube, Face, Metric, Turn};

/// The most goals that `goal_moves` may reach.
pub(crate) const MAX_GOALS: usize = 1 << 21;

/// What a cube table holds. It is parsed from TOML, and displays in a canonical form, so that two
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
    pub(super) metric: Metric,
    pub(super) turns: Vec<Turn>,
    pub(crate) goal_turns: Vec<Turn>,
    pub(crate) pattern: Pattern,
    /// The facelets shown, kept only for a pattern that lists cannot describe.
    pub(super) mask: Option<[bool; 54]>,
    pub(super) base: Option<u8>,
    /// `None` leaves the choice to the compiler.
    pub(crate) symmetry: Option<bool>,
    pub(super) goals: Arc<OnceLock<Goals>>,
}

/// The goal states, cut off just past [`MAX_GOALS`].
pub(crate) struct Goals {
    /// One cube in each.
    pub(crate) cubes: Vec<Cube>,
    looks: HashSet<Look>,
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
        self.base
    }

    /// Whether the cube is at distance 0.
    pub fn is_goal(&self, cube: &Cube) -> bool {
        self.goals().looks.contains(&self.pattern.look(cube))
    }

    /// Whether every goal is still a goal after this turn.
    pub fn keeps_goal(&self, turn: Turn) -> bool {
        self.goal_turns.contains(&turn) || self.goals().cubes.iter().all(|goal| self.is_goal(&goal.turned(turn)))
    }

    /// Any five faces can imitate the sixth.
    pub(crate) fn reaches_every_cube(&self) -> bool {
        self.turns.iter().filter(|turn| turn.quarters() == 1).count() >= 5
    }

    pub(crate) fn goals(&self) -> &Goals {
        self.goals.get_or_init(|| {
            let (mut cubes, mut looks) = (vec![Cube::SOLVED], HashSet::from([self.pattern.look(&Cube::SOLVED)]));
            let mut expanded = 0;
            while expanded < cubes.len() && cubes.len() <= MAX_GOALS {
                let goal = cubes[expanded];
                let neighbours = self.goal_turns.iter().map(|&turn| goal.turned(turn));
                cubes.extend(neighbours.filter(|cube| looks.insert(self.pattern.look(cube))));
                expanded += 1;
            }
            Goals { cubes, looks }
        })
    }

    fn write_lists(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut solved, mut placed, mut grouped, mut oriented) = (vec![], vec![], vec![], vec![]);
        for kind in Kind::ALL {
            let names = |pieces: &[usize]| match pieces.len() == kind.slots() {
                true => vec![kind.plural()],
                false => pieces.iter().map(|&piece| kind.names()[piece]).collect(),
            };
            let classes = self.pattern.classes(kind);
            let is_oriented = |class: &[usize]| self.pattern.pieces(kind)[class[0]].oriented;
            let those = |single: bool, oriented: bool| {
                let chosen = classes.iter().filter(|c| (c.len() == 1) == single && is_oriented(c) == oriented);
                let mut pieces: Vec<usize> = chosen.flatten().copied().collect();
                pieces.sort_unstable();
                names(&pieces)
            };
            solved.extend(those(true, true));
            placed.extend(those(true, false));
            oriented.extend(those(false, true));
            let groups = || classes.iter().filter(|class| class.len() > 1);
            let unnamed = groups().max_by_key(|class| (!is_oriented(class), class.len()));
            grouped.extend(groups().filter(|&class| Some(class) != unnamed).map(|class| names(class)));
        }
        write_list(f, "solved", &solved)?;
        write_list(f, "placed", &placed)?;
        write_list(f, "grouped", &grouped)?;
        write_list(f, "oriented", &oriented)
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, key: &str, items: &[impl fmt::Debug]) -> fmt::Result {
    if items.is_empty() { Ok(()) } else { writeln!(f, "{key} = {items:?}") }
}

/// A face for all three of its turns, else its half turn.
fn turn_names(turns: &[Turn]) -> Vec<String> {
    let name = |turns: &[Turn]| if turns.len() == 1 { turns[0].to_string() } else { turns[0].face().to_string() };
    turns.chunk_by(|a, b| a.face() == b.face()).map(name).collect()
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "puzzle = \"cube\"\nmetric = \"{}\"", self.metric)?;
        if self.turns != Turn::ALL {
            write_list(f, "moves", &turn_names(&self.turns))?;
        }
        match &self.mask {
            None => self.write_lists(f)?,
            Some(shown) => {
                let letter =
                    |(sticker, &shown): (usize, &bool)| if shown { Face::ALL[sticker / 9].letter() } else { '.' };
                writeln!(f, "mask = \"{}\"", shown.iter().enumerate().map(letter).collect::<String>())?;
            }
        }
        write_list(f, "goal_moves", &turn_names(&self.goal_turns))?;
        self.base.map_or(Ok(()), |base| writeln!(f, "base = {base}"))?;
        self.symmetry.map_or(Ok(()), |symmetry| writeln!(f, "symmetry = {symmetry}"))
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
