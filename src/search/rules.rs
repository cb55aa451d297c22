//! A [`Goal`] once it has been read, with its moves as a person makes them.

use super::{goal::Goal, kinds, setting::Setting};
use crate::{
    Error, ErrorKind, Result,
    catalog::Entry,
    cube::{self, Face},
    orbit::{
        Definition, PatternRecipe, Transformation,
        holding::{self, FixedPieces, Frame},
        position::Position,
        recipe::{
            costs::Costs,
            free::FreeMoves,
            moves::{Barred, Move, Moves},
            parts::Terms,
            storage::Storage,
        },
    },
    text::invalid,
};

#[derive(Clone)]
pub(super) struct Rules {
    /// The goal as it was given.
    pub(super) given: Entry,
    /// Its recipe with the search's moves, metric and costs.
    pub(super) recipe: PatternRecipe,
    /// Those of the recipe, each once.
    pub(super) moves: Moves,
    /// Whether they belong to the goal, and turn with it: `cube-htr` on another axis has its quarter turns there. Moves
    /// that the user names or gives costs stay where they are in space.
    pub(super) turn_with_goal: bool,
    /// All that a solution may have: the `moves`, and what they become if they turn.
    pub(super) alphabet: Moves,
    pub(super) before: FreeMoves,
    pub(super) after: FreeMoves,
    /// The text of the state to aim at.
    pub(super) target: Option<String>,
    /// Whether the goal is one of the cube in face turns. Its centres name the colours, whatever the moves.
    is_face_turns: bool,
    /// Whether the goal's rotations follow from the moves, and are not set by its recipe.
    has_default_rotations: bool,
}

/// A state that is to be solved.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) position: Position,
    pub(super) target: Option<Transformation>,
    /// For each face of a cube, the face whose usual colour its stickers have.
    pub(super) paints: [Face; 6],
}

impl Case {
    /// With the usual colours, and no state to aim at.
    pub(super) fn of(position: Position) -> Self {
        Self { position, target: None, paints: Face::ALL }
    }
}

/// A case as the goal sees it in one frame.
pub(super) struct Framed {
    pub(super) frame: Frame,
    pub(super) state: Transformation,
    pub(super) normal: Setting,
    /// The moves on the inverse, if there are to be any.
    pub(super) premoves: Option<Moves>,
}

pub(super) fn refused(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidRecipe, message)
}

/// The goal's recipe with the goal's moves, metric and costs, and without the keys that suit only its own table.
fn with_moves(goal: &Goal, given: &PatternRecipe, has_default_rotations: bool) -> Result<PatternRecipe> {
    if goal.moves.is_none() && goal.metric.is_none() && goal.costs.is_none() {
        return Ok(given.clone());
    }
    let costs =
        goal.costs.as_deref().map(Costs::parse).transpose().map_err(|why| refused(format!("`costs`: {why}")))?;
    given.changed(|draft| {
        if let Some(moves) = &goal.moves {
            draft.moves = Some(vec![moves.clone()]);
        }
        if let Some(metric) = &goal.metric {
            draft.metric.clone_from(metric);
        }
        if let Some(costs) = costs {
            draft.costs = costs;
        }
        if has_default_rotations {
            draft.goal_rotations = None;
        }
        draft.storage = Storage::default();
    })
}

/// The name of the definition's move that does this, or of its inverse or its square.
pub(super) fn plain_name(definition: &Definition, effect: &Transformation) -> Option<String> {
    definition.named_moves().find_map(|(name, step)| {
        let powers = [("", step.clone()), ("'", step.inverse()), ("2", step * step)];
        powers.into_iter().find(|(_, power)| power == effect).map(|(amount, _)| format!("{name}{amount}"))
    })
}

/// The moves, and then their images under each rotation.
fn in_every_hold(definition: &Definition, moves: &Moves) -> Moves {
    let mut all = moves.clone();
    for (rotation, hold) in definition.holds() {
        let back = definition.holds().iter().find(|(_, other)| *other == hold.inverse()).map_or("", |(name, _)| name);
        let named = |step: &Move| {
            let name =
                plain_name(definition, &step.effect).unwrap_or_else(|| format!("({back} {} {rotation})", step.name));
            Move { name, ..step.clone() }
        };
        for family in moves.conjugate(hold).families() {
            if family.iter().any(|step| all.place_of(step).is_none()) {
                all.push_family(family.iter().map(named));
            }
        }
    }
    all
}

impl Rules {
    pub(super) fn new(goal: &Goal) -> Result<Self> {
        let given = goal.entry.recipe().of_orbits()?;
        let Terms { definition, goal: pattern, moves, goal_moves, goal_rotations, .. } = given.terms();
        let default_rotations =
            holding::goal_rotations(definition, pattern, goal_moves, &Vec::from_iter(moves.generators()));
        let has_default_rotations = goal_rotations.is_like(&default_rotations);
        let recipe = with_moves(goal, given, has_default_rotations)?;
        if recipe.terms().moves.bases().count() > Barred::FAMILIES {
            return Err(refused(format!(
                "a search takes up to {} moves with their powers; name fewer",
                Barred::FAMILIES
            )));
        }
        if let Some(target) = &goal.to {
            recipe.read_position(target, None).map_err(|error| error.prefixed("the state to aim at"))?;
        }
        let moves = recipe.terms().moves.without_repeats();
        let turn_with_goal =
            recipe.terms().dialect.is_some() && goal.moves.is_none() && recipe.terms().draft.costs.is_empty();
        Ok(Self {
            given: goal.entry.clone(),
            alphabet: if turn_with_goal { in_every_hold(definition, &moves) } else { moves.clone() },
            moves,
            turn_with_goal,
            before: FreeMoves::read(&recipe, &["before"], &goal.before)?,
            after: FreeMoves::read(&recipe, &["after"], &goal.after)?,
            target: goal.to.clone(),
            is_face_turns: given.terms().has_fast_states(),
            has_default_rotations,
            recipe,
        })
    }

    pub(super) fn definition(&self) -> &Definition {
        self.recipe.definition()
    }

    pub(super) fn is_cube(&self) -> bool {
        self.recipe.terms().dialect.is_some()
    }

    pub(super) fn has_free_moves(&self) -> bool {
        !self.before.moves.is_empty() || !self.after.moves.is_empty()
    }

    pub(super) fn read(&self, text: &str, form: Option<&str>) -> Result<Case> {
        let position = self.recipe.read_position(text, form)?;
        let cube_form = form.and_then(|form| form.parse().ok());
        let paints = if self.is_cube() { cube::parse::centre_colours(text, cube_form) } else { None };
        let mut case = Case { position, target: None, paints: paints.unwrap_or(Face::ALL) };
        let Some(target_text) = &self.target else { return Ok(case) };
        let mut target = self.recipe.read_position(target_text, None)?;
        if self.is_cube() && target.is_whole {
            target.state = cube::definition::of_faces(cube::parse::target_beside(target_text, text, cube_form)?)?;
        }
        // Each tip must come to be as it is on the same piece of the target.
        let wanted = target.tips.after(&target.state.inverse()).after(&case.position.state);
        case.position.tips = case.position.tips.clone().relative_to(&wanted);
        Ok(Case { target: Some(target.state), ..case })
    }

    /// The pieces that name the colours under these moves, which include the goal's own; `None` if none ever do.
    pub(super) fn fixed_pieces(&self, moves: &[&Transformation]) -> Option<FixedPieces> {
        let Terms { definition, goal, .. } = self.recipe.terms();
        if self.is_face_turns {
            return Some(FixedPieces::new(definition, goal, &[]));
        }
        definition.counts_in_any_hold(goal).then(|| FixedPieces::new(definition, goal, moves))
    }

    /// The rotations after which the goal must count, since these moves may make them.
    fn goal_rotations(&self, moves: &[&Transformation]) -> Moves {
        let Terms { definition, goal, goal_moves, goal_rotations, .. } = self.recipe.terms();
        if self.is_face_turns {
            FixedPieces::new(definition, goal, moves).rotations()
        } else if self.has_default_rotations {
            holding::goal_rotations(definition, goal, goal_moves, moves)
        } else {
            goal_rotations.clone()
        }
    }

    /// The search for the goal as it is, with no state to aim at.
    pub(super) fn plain_setting(&self) -> Setting {
        let case = Case::of(Position::whole(self.definition().identity()));
        self.framed(&case, Frame::new(self.definition()), false, &Moves::clone).expect("it is solved").normal
    }

    /// Looks at a case in `frame`, with the colours that its fixed pieces name. `allowed` picks among the moves as
    /// they are seen there.
    pub(super) fn framed(
        &self,
        case: &Case,
        mut frame: Frame,
        has_inverse: bool,
        allowed: &dyn Fn(&Moves) -> Moves,
    ) -> Result<Framed> {
        let Terms { definition, goal_moves, .. } = self.recipe.terms();
        if has_inverse && !self.moves.is_reversible() {
            let why = "moves on the inverse are undone in the end, and some of these cannot be undone at the same cost";
            return Err(invalid(format!("{why}; search on the state alone")));
        }
        let position = &case.position;
        let seen_after = |rotation: &Transformation| {
            if self.turn_with_goal { allowed(&self.moves) } else { allowed(&self.moves.conjugate(rotation)) }
        };
        let moves = seen_after(&frame.hold);
        let before = self.before.moves.conjugate(&frame.hold);
        let after = self.after.moves.conjugate(&frame.hold);
        let mut used: Vec<_> = [&moves, &before, &after, goal_moves].into_iter().flat_map(Moves::generators).collect();
        let mut rotations = self.goal_rotations(&used);

        let all: Vec<_> = used.iter().copied().chain(rotations.generators()).collect();
        let fixed = self.fixed_pieces(&all);
        let mut is_astray = false;
        if position.is_whole
            && let Some(fixed) = &fixed
        {
            match frame.named_by(fixed, &position.state) {
                Some(named) => frame = named,
                // No hold of the puzzle has its fixed pieces where this state has them.
                None => is_astray = true,
            }
        }
        if is_astray && self.is_face_turns {
            return Err(invalid("no way of holding a cube shows these centres; check them"));
        }
        let mut state = frame.seen(&position.state);

        // Moves on the inverse come before the scramble, so it is the colours that say which pieces they move.
        let premoves = has_inverse.then(|| seen_after(&frame.colours.inverse()));
        if let Some(premoves) = &premoves {
            used.extend(premoves.generators());
            // They may bring home pieces that the other moves never could, in any hold.
            let may_end_in_any_hold = is_astray && self.has_default_rotations;
            rotations =
                if may_end_in_any_hold { holding::all_rotations(definition) } else { self.goal_rotations(&used) };
        }

        // A goal is solved against the pieces that name its colours, so they are part of it once they can move.
        let mut pattern = self.recipe.terms().goal.clone();
        let can_move = !rotations.is_empty() && (self.is_face_turns || has_inverse);
        if can_move
            && !is_astray
            && let Some(fixed) = &fixed
        {
            fixed.show_in(&mut pattern);
        }
        if let Some(target) = &case.target {
            let mut target = frame.seen(target);
            if position.is_whole
                && let Some(fixed) = &fixed
                && let Some(held) = fixed.held_like(&target, &state)
            {
                target = held;
            }
            if !kinds::survives(definition, &pattern, &target) {
                pattern = pattern.after(&target);
            }
            state = &target.inverse() * &state;
        }
        let normal = Setting { pattern, moves, goal_moves: goal_moves.clone(), after, rotations };
        Ok(Framed { frame, state, normal, premoves })
    }
}
