//! A puzzle with a recipe: what it means, and its text in each format.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::plain::{BLANK, Levels, Look, Move, Piece, search};

pub type Named = (String, Move);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    KPuzzle,
    /// `.tws` with `Solved` and `Move`.
    Ksolve,
    /// `.tws` with `StartState` and `MoveTransformation`.
    StartState,
}

pub struct Case {
    pub format: Format,
    /// The definition's moves, rotations included.
    pub defined: Vec<Named>,
    pub solved: Look,
    /// The solved puzzle as the recipe sees it.
    pub goal: Look,
    pub moves: Vec<Named>,
    pub names_moves: bool,
    pub goal_moves: Vec<Named>,
    pub counts_steps: bool,
    pub base: Option<usize>,
    pub fold: Option<usize>,
    pub symmetry: Option<bool>,
}

fn row<T: ToString>(numbers: impl Iterator<Item = T>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

impl Case {
    /// Each orbit's name, slots and number of orientations.
    pub fn orbits(&self) -> impl Iterator<Item = (String, Range<usize>, u8)> {
        let (any, mut end) = (&self.defined[0].1, 0);
        any.arrivals.iter().enumerate().map(move |(number, orbit)| {
            end += orbit.len();
            (format!("SET{number}"), end - orbit.len()..end, any.orientations[number])
        })
    }

    /// `None` if there are more than `limit` states.
    pub fn search(&self, limit: usize) -> Option<Levels> {
        let goal_steps: Vec<Move> = self.goal_moves.iter().map(|(_, step)| step.clone()).collect();
        let goals = Some(search(vec![self.goal.clone()], &goal_steps, limit)).filter(|goals| goals.are_all)?;
        let steps =
            |(_, step): &Named| if self.counts_steps { vec![step.clone(), step.inverse()] } else { step.powers() };
        let steps: Vec<Move> = self.moves.iter().flat_map(steps).collect();
        Some(search(goals.states.concat(), &steps, limit)).filter(|levels| levels.are_all)
    }

    fn pattern(&self, look: &Look, lists: impl Fn(Range<usize>) -> bool) -> Value {
        let orbit = |(name, slots, orientations): (String, Range<usize>, u8)| {
            let list = |number: &dyn Fn(&Piece) -> u8| look[slots.clone()].iter().map(number).collect::<Vec<_>>();
            let lists = json!({
                "pieces": list(&|piece| piece.label),
                "orientation": list(&|piece| piece.orientation),
                "orientationMod": list(&|piece| piece.modulus % orientations),
            });
            (name, lists)
        };
        Value::Object(self.orbits().filter(|(_, slots, _)| lists(slots.clone())).map(orbit).collect())
    }

    pub fn write_state(&self, look: &Look) -> String {
        self.pattern(look, |_| true).to_string()
    }

    /// An orbit that the text leaves out must be one that the goal cannot tell apart.
    pub fn read_state(&self, text: &str) -> Look {
        let (pattern, mut look) = (serde_json::from_str::<Value>(text).unwrap(), self.goal.clone());
        for (name, slots, orientations) in self.orbits() {
            let Some(lists) = pattern.get(&name) else {
                assert!(look[slots.clone()].iter().all(|piece| piece.modulus == 1 && *piece == look[slots.start]));
                continue;
            };
            for (slot, piece) in look[slots].iter_mut().enumerate() {
                let [label, orientation, modulus] = ["pieces", "orientation", "orientationMod"]
                    .map(|key| lists.get(key).map_or(0, |list| list[slot].as_u64().unwrap() as u8));
                *piece = Piece { label, orientation, modulus: if modulus == 0 { orientations } else { modulus } };
            }
        }
        look
    }

    fn kpuzzle(&self) -> String {
        let orbit = |(name, slots, orientations): (String, Range<usize>, u8)| json!({ "orbitName": name, "numPieces": slots.len(), "numOrientations": orientations });
        let effect = |(name, step): &Named| {
            let changes = self.orbits().zip(&step.arrivals).map(|((name, ..), arrivals)| {
                let (sources, twists): (Vec<_>, Vec<_>) = arrivals.iter().copied().unzip();
                (name, json!({ "permutation": sources, "orientationDelta": twists }))
            });
            (name.clone(), Value::Object(changes.collect()))
        };
        let definition = json!({
            "orbits": self.orbits().map(orbit).collect::<Vec<_>>(),
            "defaultPattern": self.pattern(&self.solved, |_| true),
            "moves": self.defined.iter().map(effect).collect::<Map<_, _>>(),
        });
        definition.to_string()
    }

    fn tws(&self) -> String {
        let is_ksolve = self.format == Format::Ksolve;
        let [solved, block] = if is_ksolve { ["Solved", "Move"] } else { ["StartState", "MoveTransformation"] };
        let (first, mut text) = (usize::from(is_ksolve), String::from("Name invented\n"));
        for (name, slots, orientations) in self.orbits() {
            text += &format!("Set {name} {} {orientations}\n", slots.len());
        }
        text += &format!("{solved}\n");
        for (name, slots, orientations) in self.orbits() {
            let pieces = || self.solved[slots.clone()].iter();
            let shown = |it: &Piece| if it.modulus < orientations { "?".into() } else { it.orientation.to_string() };
            text +=
                &format!("{name}\n{}{}", row(pieces().map(|it| it.label as usize + first)), row(pieces().map(shown)));
        }
        for (name, step) in &self.defined {
            text += &format!("End\n{block} {name}\n");
            for ((name, ..), arrivals) in self.orbits().zip(&step.arrivals) {
                let mut twists = arrivals.clone();
                if is_ksolve {
                    // By the slot that the piece leaves.
                    twists.sort();
                }
                let sources = row(arrivals.iter().map(|(from, _)| from + first));
                text += &format!("{name}\n{sources}{}", row(twists.iter().map(|(_, twist)| twist)));
            }
        }
        text + "End\n"
    }

    pub fn recipe(&self) -> String {
        let definition = if self.format == Format::KPuzzle { self.kpuzzle() } else { self.tws() };
        let is_ignored = |slots: Range<usize>| self.goal[slots].iter().all(|&piece| piece == BLANK);
        let ignored: Vec<_> = self.orbits().filter(|orbit| is_ignored(orbit.1.clone())).map(|orbit| orbit.0).collect();
        let pattern = self
            .pattern(&self.goal, |slots| self.goal[slots.clone()] != self.solved[slots.clone()] && !is_ignored(slots));
        let names = |moves: &[Named]| json!(moves.iter().map(|(name, _)| name).collect::<Vec<_>>());
        let lines = [
            Some(format!("puzzle = '''{definition}'''")),
            self.counts_steps.then(|| "metric = 'qtm'".into()),
            self.names_moves.then(|| format!("moves = {}", names(&self.moves))),
            (!self.goal_moves.is_empty()).then(|| format!("goal_moves = {}", names(&self.goal_moves))),
            (!ignored.is_empty()).then(|| format!("ignore = {}", json!(ignored))),
            (pattern != json!({})).then(|| format!("pattern = '{pattern}'")),
            self.base.map(|base| format!("base = {base}")),
            self.fold.map(|fold| format!("fold = {fold}")),
            self.symmetry.map(|symmetry| format!("symmetry = {symmetry}")),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}
