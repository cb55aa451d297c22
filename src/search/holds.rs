//! The ways of holding a puzzle that a goal tells apart, and what people call them.

use super::{
    aim::Aim,
    kinds,
    rules::{Case, Free, Rules},
};
use crate::{
    Result,
    cube::{self, Face, colours},
    orbit::{Transformation, definition::Hold, holding::Frame},
    text::invalid,
};

/// The axes of the first three faces.
const AXES: [&str; 3] = ["U/D", "R/L", "F/B"];

/// Which ways are wanted. A set has a bit for each face or axis.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Holds {
    #[default]
    AsHeld,
    Colours(u8),
    Axes(u8),
}

impl Holds {
    const ALL: Self = Self::Colours(0b11_1111);

    pub(super) fn colours(text: &str) -> Result<Self> {
        colours::read(text).map(Self::Colours)
    }

    pub(super) fn axes(text: &str) -> Result<Self> {
        let names = ["ud", "rl", "fb"];
        let find = |word: &str| {
            let word = word.replace(['/', '-'], "");
            names.iter().position(|name| *name == word || name.chars().rev().eq(word.chars()))
        };
        colours::read_set(text, "an axis", &names, find).map(Self::Axes)
    }

    /// Whether a solution starts by turning the puzzle into each of these holds. Otherwise only the goal is turned,
    /// which is how cubers write an axis, and all that `keeps_names`: moves on the inverse, and the steps of a chain.
    pub(super) fn rotates(self, rules: &Rules, keeps_names: bool) -> bool {
        let is_alike_after = |(_, hold): &Hold| rules.moves.conjugate(hold).is_like(&rules.moves);
        // `R,U,F` reach other pieces once the cube is turned.
        let need_turning = || !rules.turn_with_goal && !rules.definition().holds().iter().all(is_alike_after);
        match self {
            Self::AsHeld => false,
            Self::Colours(_) if !rules.is_cube() || !keeps_names => true,
            _ => need_turning(),
        }
    }

    /// Refuses to drop colours for axes unseen, or axes for colours.
    pub(super) fn changed_to(self, new: Self) -> Result<Self> {
        match (self, new) {
            (Self::Colours(_), Self::Axes(_)) | (Self::Axes(_), Self::Colours(_)) => {
                Err(invalid("colours and axes both say how to hold the cube; give one of them"))
            }
            _ => Ok(new),
        }
    }
}

/// What the rotations of a puzzle mean to one goal.
pub(super) struct Compass {
    /// Those that leave the goal as it is.
    keeping_goal: Vec<Transformation>,
    /// Those of them that also leave the moves as they are.
    keeping_moves: Vec<Transformation>,
    /// Whether the pattern is the same however it is held.
    pub(super) is_colourless: bool,
    /// The one axis of a cube that all of those that keep the goal keep.
    axis: Option<usize>,
}

impl Compass {
    /// `aim` is that of the goal as it was given.
    pub(super) fn new(rules: &Rules, aim: &Aim) -> Self {
        let (definition, setting) = (rules.definition(), &aim.setting);
        let holds = definition.holds().iter().map(|(_, hold)| hold);
        let mut keeping_goal: Vec<_> =
            holds.filter(|hold| kinds::survives(definition, &setting.pattern, hold)).cloned().collect();
        let is_colourless = keeping_goal.len() == definition.holds().len();

        let goals = rules.recipe.goals();
        let is_goal = |state: &Transformation| goals.find(rules.recipe.fingerprint(state)).is_some();
        let fixed = rules.fixed_pieces(&Vec::from_iter(aim.recipe.all_generators()));
        keeping_goal.retain(|hold| {
            setting.goal_moves.generators().all(|step| is_goal(&step.conjugate(hold)))
                && (!rules.turn_with_goal || rules.moves.conjugate(hold).is_like(&rules.moves))
                && (is_colourless || fixed.as_ref().is_none_or(|fixed| fixed.are_kept_by(hold)))
        });

        let keeps_free = |free: &[Free], hold: &Transformation| {
            free.iter().map(|(_, step)| step.conjugate(hold)).all(|image| free.iter().any(|(_, step)| *step == image))
        };
        let mut keeping_moves = keeping_goal.clone();
        keeping_moves.retain(|hold| {
            rules.moves.conjugate(hold).is_like(&rules.moves)
                && keeps_free(&rules.before.group, hold)
                && keeps_free(&rules.after.group, hold)
        });

        let is_kept =
            |&axis: &usize| keeping_goal.iter().all(|hold| cube::colour(hold, Face::ALL[axis]).index() % 3 == axis);
        let axes: Vec<usize> = if rules.is_cube() { (0..3).filter(is_kept).collect() } else { Vec::new() };
        let axis = if let [axis] = axes[..] { Some(axis) } else { None };
        Self { keeping_goal, keeping_moves, is_colourless, axis }
    }

    /// The ways that are wanted, but only the first of those that are alike. `rotates` says whether a solution starts by
    /// turning the puzzle that way; otherwise only the goal is turned.
    pub(super) fn choose(&self, rules: &Rules, wanted: Holds, case: &Case, rotates: bool) -> Result<Vec<Hold>> {
        let holds = rules.definition().holds();
        match wanted {
            Holds::AsHeld => return Ok(vec![holds[0].clone()]),
            _ if case.target.is_some() => {
                return Err(invalid("a state to aim at is held in one way; choose no others"));
            }
            _ if !case.position.is_whole => {
                return Err(invalid(
                    "a pattern does not show every piece, so it cannot be held another way; give moves",
                ));
            }
            _ if !rules.is_cube() && wanted != Holds::ALL => {
                return Err(invalid("only the cube has names for its colours and axes; ask for all colours"));
            }
            _ => {}
        }
        let down = |hold: &Transformation| {
            let frame = Frame::new(rules.definition()).turned(hold);
            let named = rules.fixed_pieces(&[]).and_then(|centres| frame.named_by(&centres, &case.position.state));
            colour(&named.unwrap_or(frame), Face::D, case)
        };
        let is_wanted = |(_, hold): &&Hold| match wanted {
            Holds::Colours(set) if wanted != Holds::ALL => set >> down(hold) & 1 == 1,
            Holds::Axes(set) => set >> self.axis_of(hold) & 1 == 1,
            _ => true,
        };
        let mut wanted: Vec<_> = holds.iter().filter(is_wanted).collect();
        // Cubers turn white down by `z2`, which leaves green in front.
        let turns_front = |hold| rules.is_cube() && cube::colour(hold, Face::F) != Face::F;
        wanted.sort_by_key(|(name, hold)| (name.split_whitespace().count(), turns_front(hold)));
        Ok(self.distinct(wanted, rotates))
    }

    pub(super) fn distinct<'a>(&self, holds: impl IntoIterator<Item = &'a Hold>, rotates: bool) -> Vec<Hold> {
        let idle = if rotates { &self.keeping_moves } else { &self.keeping_goal };
        let mut distinct = Vec::<Hold>::new();
        for hold in holds {
            let undone = hold.1.inverse();
            if distinct.iter().all(|(_, known)| !idle.contains(&(&undone * known))) {
                distinct.push(hold.clone());
            }
        }
        distinct
    }

    /// The axis that is brought to the goal's.
    fn axis_of(&self, hold: &Transformation) -> usize {
        cube::colour(hold, Face::ALL[self.axis.unwrap_or(0)]).index() % 3
    }

    /// `rotation` is what a solution starts with, and `frame` how the goal then sees the puzzle.
    pub(super) fn label(&self, rules: &Rules, (name, rotation): &Hold, frame: &Frame, case: &Case) -> String {
        let after = if name.is_empty() { String::new() } else { format!("after {name}") };
        if !rules.is_cube() || case.target.is_some() || self.is_colourless && frame.hold.is_identity() {
            return after;
        }
        let name = |face: Face| colours::NAMES[colour(frame, face, case)];
        let corners = &rules.definition().orbits()[1];
        let mut lone = kinds::kinds(&rules.recipe.terms().goal, corners).into_iter().filter(|homes| homes.len() == 1);
        let lone = lone.next().filter(|_| lone.next().is_none()).map(|homes| homes[0] - corners.slots().start);
        let sides = [[Face::F, Face::R], [Face::F, Face::L], [Face::B, Face::L], [Face::B, Face::R]];
        let label = match (self.keeping_goal.len(), self.axis, lone) {
            (8, Some(_), _) => AXES[self.axis_of(&(rotation * &frame.hold))].to_owned(),
            (4, Some(0), _) => format!("{} down", name(Face::D)),
            (.., Some(corner @ 4..)) => {
                format!("{} down, {} corner", name(Face::D), sides[corner - 4].map(name).join("-"))
            }
            _ => format!("{} down, {} front", name(Face::D), name(Face::F)),
        };
        // Holds that the goal sees alike differ in what the moves reach.
        let is_shared = self.keeping_moves.len() < self.keeping_goal.len() && !after.is_empty();
        if is_shared { format!("{label}, {after}") } else { label }
    }
}

/// The place among [`colours::NAMES`] of the colour that counts as this face's in a frame.
fn colour(frame: &Frame, face: Face, case: &Case) -> usize {
    case.paints[cube::colour(&frame.colours.inverse(), face).index()].index()
}
