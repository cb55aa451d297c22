//! The ways of holding a puzzle that a goal tells apart, and what people call them.

use std::sync::OnceLock;

use super::{
    aim::Aim,
    kinds,
    rules::{Case, Rules},
};
use crate::{
    Result,
    cube::{self, Face, colours},
    orbit::recipe::free::Free,
    orbit::{
        Transformation,
        definition::Hold,
        holding::{FixedPieces, Frame},
    },
    sort,
    text::invalid,
};

/// The axes of the first three faces. A face and its opposite are three apart.
const AXES: [&str; 3] = ["U/D", "R/L", "F/B"];
const UP_DOWN: usize = 0;
/// How many rotations of a cube keep an axis, and how many keep a face.
const KEEPING_AN_AXIS: usize = 8;
const KEEPING_A_FACE: usize = 4;
/// The index of the corners among a cube's orbits.
const CORNERS: usize = 1;
/// The side faces of the corners of the D layer, which are the last four.
const DOWN_CORNERS: [[Face; 2]; 4] = [[Face::F, Face::R], [Face::F, Face::L], [Face::B, Face::L], [Face::B, Face::R]];

/// Which ways of holding the puzzle are wanted. A set has a bit for each face or axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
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
}

/// Rotations that change nothing of interest. Two holds that differ by one of them are *alike*.
struct Stabiliser {
    rotations: Vec<Transformation>,
    /// For each two of the puzzle's holds, whether they are alike.
    alike: OnceLock<Vec<Vec<bool>>>,
}

impl Stabiliser {
    fn new(rotations: Vec<Transformation>) -> Self {
        Self { rotations, alike: OnceLock::new() }
    }

    /// The holds with these indices, but only the first of those that are alike.
    fn distinct(&self, holds: &[Hold], indices: &[usize]) -> Vec<Hold> {
        let alike = self.alike.get_or_init(|| {
            let row = |(_, hold): &Hold| {
                let undone = hold.inverse();
                holds.iter().map(|(_, other)| self.rotations.contains(&(&undone * other))).collect()
            };
            holds.iter().map(row).collect()
        });
        let mut distinct = Vec::<usize>::new();
        for &index in indices {
            if !distinct.iter().any(|&known| alike[index][known]) {
                distinct.push(index);
            }
        }
        distinct.into_iter().map(|index| holds[index].clone()).collect()
    }
}

/// What the rotations of a puzzle mean to one goal. All that no state affects is worked out once.
pub(super) struct GoalSymmetry {
    /// The rotations that leave the goal as it is.
    keeping_goal: Stabiliser,
    /// Those of them that also leave the moves as they are.
    keeping_moves: Stabiliser,
    /// Whether the pattern is the same however it is held.
    is_colourless: bool,
    /// Whether the moves reach other pieces once the puzzle is turned, as `R,U,F` do.
    moves_depend_on_hold: bool,
    /// The indices of all holds, with those that people would rather turn to first.
    preferred: Vec<usize>,
    /// The pieces that name a cube's colours.
    centres: Option<FixedPieces>,
    /// The axis of a cube that the goal lies on, if it has just one.
    axis: Option<usize>,
    /// The side faces of the only corner that a cube's goal tells from all others, if that is in the D layer.
    lone_corner: Option<[Face; 2]>,
}

impl GoalSymmetry {
    /// `aim` is that of the goal as it was given.
    pub(super) fn new(rules: &Rules, aim: &Aim) -> Self {
        let definition = rules.definition();
        let holds = definition.holds();
        let keeps_moves = |hold: &Transformation| rules.moves.conjugate(hold).is_like(&rules.moves);

        let mut keeping_goal: Vec<_> = holds.iter().map(|(_, hold)| hold.clone()).collect();
        keeping_goal.retain(|hold| kinds::survives(definition, &aim.setting.pattern, hold));
        let is_colourless = keeping_goal.len() == holds.len();

        let is_goal = |state: &Transformation| aim.finish(state).is_some_and(|finish| finish.after.is_identity());
        let fixed = rules.fixed_pieces(&Vec::from_iter(aim.recipe.all_generators()));
        keeping_goal.retain(|hold| {
            aim.setting.goal_moves.generators().all(|step| is_goal(&step.conjugate(hold)))
                && (!rules.turn_with_goal || keeps_moves(hold))
                && (is_colourless || fixed.as_ref().is_none_or(|fixed| fixed.are_kept_by(hold)))
        });

        let keeps_free = |free: &[Free], hold: &Transformation| {
            free.iter().map(|(_, step)| step.conjugate(hold)).all(|image| free.iter().any(|(_, step)| *step == image))
        };
        let mut keeping_moves = keeping_goal.clone();
        keeping_moves.retain(|hold| {
            keeps_moves(hold) && keeps_free(&rules.before.group, hold) && keeps_free(&rules.after.group, hold)
        });

        let is_cube = rules.is_cube();
        let mut preferred: Vec<usize> = (0..holds.len()).collect();
        sort::by_key(&mut preferred, |&index| {
            let (name, hold) = &holds[index];
            // Cubers turn white down by `z2`, which leaves green in front.
            let turns_front = is_cube && cube::colour(hold, Face::F) != Face::F;
            (name.split_whitespace().count(), turns_front)
        });
        Self {
            is_colourless,
            moves_depend_on_hold: !rules.turn_with_goal && !holds.iter().all(|(_, hold)| keeps_moves(hold)),
            preferred,
            centres: if is_cube { rules.fixed_pieces(&[]) } else { None },
            axis: if is_cube { only_axis_kept(&keeping_goal) } else { None },
            lone_corner: if is_cube { lone_corner(rules) } else { None },
            keeping_goal: Stabiliser::new(keeping_goal),
            keeping_moves: Stabiliser::new(keeping_moves),
        }
    }

    /// Whether a solution starts by turning the puzzle into each wanted hold. Otherwise only the goal is turned. That is
    /// how cubers write an axis, and also a colour where the solution `keeps_names`: on the inverse, and in a chain.
    pub(super) fn rotates(&self, rules: &Rules, wanted: Holds, keeps_names: bool) -> bool {
        match wanted {
            Holds::AsHeld => false,
            Holds::Colours(_) if !rules.is_cube() || !keeps_names => true,
            _ => self.moves_depend_on_hold,
        }
    }

    /// The holds that are wanted, but only the first of those that are alike. `rotates` is as [`Self::rotates`] says.
    pub(super) fn choose(&self, rules: &Rules, wanted: Holds, case: &Case, rotates: bool) -> Result<Vec<Hold>> {
        let holds = rules.definition().holds();
        if wanted == Holds::AsHeld {
            return Ok(vec![holds[0].clone()]);
        }
        if case.target.is_some() {
            return Err(invalid("a state to aim at is held in one way; choose no others"));
        }
        if !case.position.is_whole {
            return Err(invalid("a pattern does not show every piece, so it cannot be held another way; give moves"));
        }
        if !rules.is_cube() && wanted != Holds::ALL {
            return Err(invalid("only the cube has names for its colours and axes; ask for all colours"));
        }
        let mut indices = self.preferred.clone();
        match wanted {
            Holds::Colours(set) if wanted != Holds::ALL => {
                let frame = self.named_by_centres(rules, case);
                indices.retain(|&index| has(set, colour(&frame.turned(&holds[index].1), Face::D, case)));
            }
            Holds::Axes(set) => indices.retain(|&index| has(set, self.axis_of(&holds[index].1))),
            _ => {}
        }
        Ok(self.distinct(rules, &indices, rotates))
    }

    /// The holds with these indices, but only the first of those that give the same solutions.
    pub(super) fn distinct(&self, rules: &Rules, indices: &[usize], rotates: bool) -> Vec<Hold> {
        let stabiliser = if rotates { &self.keeping_moves } else { &self.keeping_goal };
        stabiliser.distinct(rules.definition().holds(), indices)
    }

    /// The frame of a cube as it is held, with the colours that its centres name.
    fn named_by_centres(&self, rules: &Rules, case: &Case) -> Frame {
        let frame = Frame::new(rules.definition());
        self.centres.as_ref().and_then(|centres| frame.named_by(centres, &case.position.state)).unwrap_or(frame)
    }

    /// The axis that this hold brings to the goal's.
    fn axis_of(&self, hold: &Transformation) -> usize {
        axis_brought_to(self.axis.unwrap_or(UP_DOWN), hold)
    }

    /// `rotation` is what a solution starts with, and `frame` how the goal then sees the puzzle.
    pub(super) fn label(&self, rules: &Rules, (name, rotation): &Hold, frame: &Frame, case: &Case) -> String {
        let after = if name.is_empty() { String::new() } else { format!("after {name}") };
        if !rules.is_cube() || case.target.is_some() || self.is_colourless && frame.hold.is_identity() {
            return after;
        }
        let colour_of = |face: Face| colours::NAMES[colour(frame, face, case)];
        let goal_symmetries = self.keeping_goal.rotations.len();
        let label = if goal_symmetries == KEEPING_AN_AXIS && self.axis.is_some() {
            AXES[self.axis_of(&(rotation * &frame.hold))].to_owned()
        } else if goal_symmetries == KEEPING_A_FACE && self.axis == Some(UP_DOWN) {
            format!("{} down", colour_of(Face::D))
        } else if let Some(sides) = self.lone_corner {
            format!("{} down, {} corner", colour_of(Face::D), sides.map(colour_of).join("-"))
        } else {
            format!("{} down, {} front", colour_of(Face::D), colour_of(Face::F))
        };
        // Holds that the goal sees alike differ in what the moves reach.
        let is_shared = self.keeping_moves.rotations.len() < goal_symmetries && !after.is_empty();
        if is_shared { format!("{label}, {after}") } else { label }
    }
}

fn has(set: u8, member: usize) -> bool {
    set >> member & 1 == 1
}

/// The axis of a cube that `rotation` brings to `axis`.
fn axis_brought_to(axis: usize, rotation: &Transformation) -> usize {
    cube::colour(rotation, Face::ALL[axis]).index() % AXES.len()
}

/// The axis of a cube that all these rotations keep, if there is just one.
fn only_axis_kept(rotations: &[Transformation]) -> Option<usize> {
    let is_kept = |&axis: &usize| rotations.iter().all(|rotation| axis_brought_to(axis, rotation) == axis);
    let kept: Vec<usize> = (0..AXES.len()).filter(is_kept).collect();
    if let [axis] = kept[..] { Some(axis) } else { None }
}

fn lone_corner(rules: &Rules) -> Option<[Face; 2]> {
    let corners = &rules.definition().orbits()[CORNERS];
    let mut lone = kinds::kinds(&rules.recipe.terms().goal, corners);
    lone.retain(|homes| homes.len() == 1);
    let [homes] = &lone[..] else { return None };
    let first_down = corners.slots().end - DOWN_CORNERS.len();
    homes[0].checked_sub(first_down).map(|corner| DOWN_CORNERS[corner])
}

/// The index among [`colours::NAMES`] of the colour that counts as this face's in a frame.
fn colour(frame: &Frame, face: Face, case: &Case) -> usize {
    case.paints[cube::colour(&frame.colours.inverse(), face).index()].index()
}
