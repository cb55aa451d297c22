//! Whether some moves can reach a goal at all, and why not.

use std::sync::OnceLock;

use super::{
    aim::Aim,
    kinds,
    placer::{MOST_WORK, Placer},
};
use crate::{
    orbit::{
        Orbit, PatternRecipe, Transformation,
        compile::region::Circuits,
        pattern::{Pattern, Piece},
        recipe::moves::Moves,
        symmetry::twist_sum,
    },
    sort,
};

/// The part of a pattern that a question is about. An orbit is given by its index.
#[derive(Clone, Copy)]
enum Projection {
    Whole,
    /// Where the pieces of one orbit are, whatever their orientations.
    Permutation(usize),
    /// The pieces of one orbit with their orientations.
    Orbit(usize),
}

impl Projection {
    /// How many there are for a puzzle with so many orbits.
    fn count(orbits: usize) -> usize {
        1 + 2 * orbits
    }

    fn index(self) -> usize {
        match self {
            Self::Whole => 0,
            Self::Permutation(orbit) => 2 * orbit + 1,
            Self::Orbit(orbit) => 2 * orbit + 2,
        }
    }

    /// The pattern with all else blank.
    fn of(self, orbits: &[Orbit], pattern: &Pattern) -> Pattern {
        let seen = |(slot, &piece): (usize, &Piece)| match self {
            Self::Orbit(orbit) | Self::Permutation(orbit) if !orbits[orbit].slots().contains(&slot) => Piece::BLANK,
            Self::Permutation(_) => Piece { label: piece.label, ..Piece::BLANK },
            _ => piece,
        };
        Pattern(pattern.0.iter().enumerate().map(seen).collect())
    }
}

/// Tells which states some moves can take to a goal.
pub(super) struct Reach {
    recipe: PatternRecipe,
    generators: Vec<Transformation>,
    /// The pattern of each goal.
    goals: Vec<Pattern>,
    /// Whether the generators include the goal moves, and so may solve what the moves cannot.
    only_rules_out: bool,
    /// For each orbit.
    circuits: Vec<Circuits>,
    /// For each [`Projection`], made when it is first needed.
    groups: Vec<OnceLock<Option<Placer>>>,
}

impl Reach {
    pub(super) fn new(aim: &Aim) -> Self {
        Self::by(aim, aim.moves().generators().cloned().collect())
    }

    /// For moves on both sides of a state, this only rules out: what they solve lies in the group that they make
    /// together with the goals, though not all of that is solved.
    pub(super) fn on_both_sides(aim: &Aim, premoves: &Moves) -> Self {
        let moves = aim.recipe.all_generators().chain(premoves.generators()).cloned();
        Self::by(aim, moves.chain(kinds::unseen_changes(aim.recipe.definition(), &aim.setting.pattern)).collect())
    }

    fn by(aim: &Aim, mut generators: Vec<Transformation>) -> Self {
        let terms = aim.recipe.terms();
        let orbits = aim.recipe.definition().orbits();
        // Where the moves lead from one goal to every other, any of them will do.
        let ends = if aim.recipe.is_connected() { None } else { aim.ends() };
        let only_rules_out = ends.is_none() && !aim.recipe.is_connected();
        if only_rules_out {
            generators.extend(aim.recipe.all_generators().cloned());
        }
        let slots = |orbit: &Orbit| orbit.slots().map(|slot| slot as u16).collect::<Vec<_>>();
        Self {
            goals: ends
                .map_or_else(|| vec![terms.goal.clone()], |ends| ends.map(|end| terms.goal.after(end)).collect()),
            only_rules_out,
            circuits: orbits.iter().map(|orbit| Circuits::new(&slots(orbit), generators.iter())).collect(),
            groups: (0..Projection::count(orbits.len())).map(|_| OnceLock::new()).collect(),
            recipe: aim.recipe.clone(),
            generators,
        }
    }

    /// Whether the moves take the state to a goal. `None` if that is too hard to tell.
    pub(super) fn reaches(&self, state: &Transformation) -> Option<bool> {
        let shown = self.recipe.terms().goal.after(state);
        let verdict = self.decide(&shown, Projection::Whole);
        if verdict.is_none() && self.blame(&shown).is_some() {
            return Some(false);
        }
        if self.only_rules_out && verdict == Some(true) { None } else { verdict }
    }

    /// Why a state that cannot reach a goal cannot.
    pub(super) fn reason(&self, state: &Transformation) -> String {
        if let Some(fault) = self.blame(&self.recipe.terms().goal.after(state)) {
            return fault;
        }
        let was_too_large = |group: &OnceLock<Option<Placer>>| matches!(group.get(), Some(None));
        if self.groups.iter().any(was_too_large) {
            "these moves do not lead to the goal".to_owned()
        } else {
            "these moves can solve each kind of piece, but not all of them together".to_owned()
        }
    }

    fn orbits(&self) -> &[Orbit] {
        self.recipe.definition().orbits()
    }

    /// What is wrong in the first orbit that cannot be solved even by itself.
    fn blame(&self, shown: &Pattern) -> Option<String> {
        let mut counted = (0..self.orbits().len()).filter(|&index| !self.recipe.ignores(index));
        counted.find_map(|index| self.fault_in_orbit(shown, index))
    }

    fn fault_in_orbit(&self, shown: &Pattern, index: usize) -> Option<String> {
        let orbit = &self.orbits()[index];
        let pieces = kinds::plural(orbit);
        let permutation = Projection::Permutation(index);
        let invariants = |pattern: &Pattern| self.invariants(&permutation.of(self.orbits(), pattern));
        let shown_invariants = invariants(shown);
        if self.goals.iter().all(|goal| invariants(goal) != shown_invariants) {
            return Some(format!("some {pieces} are where these moves cannot bring them home"));
        }
        if self.decide(shown, permutation) == Some(false) {
            return Some(format!("these moves cannot put the {pieces} in order"));
        }
        if self.decide(shown, Projection::Orbit(index)) != Some(false) {
            return None;
        }
        let verb = if orbit.orientations() == 2 { "flip" } else { "twist" };
        if self.circuits[index].steps.iter().all(|&step| step == orbit.orientations()) {
            Some(format!("the {pieces} are not oriented, and these moves {verb} none"))
        } else {
            Some(format!("the {pieces} are not oriented, and these moves cannot {verb} them as is needed"))
        }
    }

    /// Whether the moves can solve this part of a pattern. `None` if that is too hard to tell.
    fn decide(&self, shown: &Pattern, projection: Projection) -> Option<bool> {
        let shown = projection.of(self.orbits(), shown);
        let invariants = self.invariants(&shown);
        let mut work_left = MOST_WORK;
        for goal in &self.goals {
            let goal = projection.of(self.orbits(), goal);
            work_left = work_left.checked_sub(goal.0.len())?;
            if goal == shown {
                return Some(true);
            }
            if self.invariants(&goal) == invariants {
                let make_placer = || {
                    let pattern = projection.of(self.orbits(), &self.recipe.terms().goal);
                    Placer::new(self.recipe.definition(), &pattern, &Vec::from_iter(&self.generators))
                };
                let placer = self.groups[projection.index()].get_or_init(make_placer).as_ref()?;
                if placer.way(shown.clone(), &goal, &mut work_left)?.is_some() {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// What plainly no move changes: the pieces that go round each circuit of slots, and sums of twists.
    fn invariants(&self, pattern: &Pattern) -> Vec<(usize, Piece)> {
        let mut all = Vec::new();
        for (orbit, circuits) in self.orbits().iter().zip(&self.circuits) {
            let pieces = &pattern.0[orbit.slots()];
            let start = all.len();
            all.extend(pieces.iter().enumerate().map(|(slot, piece)| {
                let stays = circuits.steps[slot].is_multiple_of(piece.modulus);
                let orientation =
                    if stays { twist_sum([piece.orientation, circuits.twists[slot]], piece.modulus) } else { 0 };
                (circuits.firsts[slot], Piece { orientation, ..*piece })
            }));
            sort::ascending(&mut all[start..]);
            let modulus = pieces[0].modulus;
            let keeps_sum = |step: &Transformation| {
                twist_sum(step.0[orbit.slots()].iter().map(|arrival| arrival.twist), modulus) == 0
            };
            if pieces.iter().all(|piece| piece.modulus == modulus) && self.generators.iter().all(keeps_sum) {
                all.push((twist_sum(pieces.iter().map(|piece| piece.orientation), modulus).into(), Piece::BLANK));
            }
        }
        all
    }
}
