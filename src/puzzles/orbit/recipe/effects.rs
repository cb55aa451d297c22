//! What the compiler asks of a recipe's moves.

use rustc_hash::FxHashSet;

use super::{
    automorphisms::{self, Edge},
    moves::Move,
    parts::{PatternRecipe, Terms},
};
use crate::{
    orbit::{
        symmetry::{MAX_SYMMETRIES, Symmetry, signed, twist_sum},
        transformation::Transformation,
    },
    sort,
};

impl PatternRecipe {
    /// Whether each goal move and goal rotation is a move, so that the moves lead from any state to any other.
    pub(crate) fn is_connected(&self) -> bool {
        self.all_generators().all(|step| self.terms().moves.find(step).is_some())
    }

    /// Gives what a transformation does, as far as the pattern could ever show it.
    pub(crate) fn visible(&self) -> impl Fn(&Transformation) -> Transformation {
        let identity = self.definition().identity();
        let orbits = self.definition().orbits().iter().enumerate().filter(|&(orbit, _)| !self.ignores(orbit));
        let slots = orbits.flat_map(|(_, orbit)| {
            let shows_twists = self.terms().goal.0[orbit.slots()].iter().any(|piece| piece.modulus > 1);
            orbit.slots().map(move |slot| (slot, u8::from(shows_twists)))
        });
        let slots: Vec<_> = slots.collect();
        move |step| {
            let mut seen = identity.clone();
            for &(slot, shown) in &slots {
                seen.0[slot].source = step.0[slot].source;
                seen.0[slot].twist = step.0[slot].twist * shown;
            }
            seen
        }
    }

    /// The moves to search with: each different, and each of some use. The cheapest come first.
    pub(crate) fn steps(&self) -> Vec<&Move> {
        let moves = &self.terms().moves;
        let visible = self.visible();
        let mut steps: Vec<&Move> = moves.steps().map(|step| &moves.all()[step]).collect();
        sort::by_key(&mut steps, |step| step.cost);
        let mut seen = FxHashSet::from_iter([self.definition().identity()]);
        steps.retain(|step| seen.insert(visible(&step.effect)));
        steps
    }

    /// The symmetries that an index may use: those that keep the pattern, the goals and the moves. The identity is first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let mut kept = self.kept_symmetries();
        if kept.len() > MAX_SYMMETRIES {
            kept.retain(|symmetry| !symmetry.is_mirror());
        }
        kept
    }

    /// Whether its puzzle is built in, with all its rotations and mirrors.
    pub(crate) fn knows_its_symmetries(&self) -> bool {
        self.terms().dialect.is_some() || self.definition().mirror().is_some()
    }

    /// The puzzle's rotations, and then its mirrors where those are known.
    fn known_symmetries(&self) -> Vec<Symmetry> {
        if let Some(dialect) = self.terms().dialect {
            return dialect.symmetries().to_vec();
        }
        let holds = || self.definition().holds().iter().map(|(_, hold)| hold);
        let mut all: Vec<_> = holds().map(|hold| Symmetry::new(hold.clone(), false)).collect();
        if let Some(mirror) = self.definition().mirror() {
            all.extend(holds().map(|hold| Symmetry::new(mirror.transformation() * hold, true)));
        }
        all
    }

    /// The symmetries that change no distance, with mirrors where the puzzle's are known. An image may need its colours
    /// [named](Self::named) anew, which the second result says.
    pub(crate) fn class_symmetries(&self) -> (Vec<Symmetry>, bool) {
        let Terms { definition, goal, moves, goal_moves, .. } = self.terms();
        let all = self.known_symmetries();
        if definition.mirror().is_none() {
            return (self.kept_symmetries(), false);
        }
        let holds = || definition.holds().iter().map(|(_, hold)| hold);
        // The 2x2x2's `L` is `R` and a rotation, so on the whole puzzle every symmetry keeps `U R F`.
        let in_any_hold: FxHashSet<_> =
            moves.all().iter().flat_map(|step| holds().map(|hold| (&step.effect * hold, step.cost))).collect();
        let keeps_moves = |symmetry: &Symmetry| {
            moves.all().iter().all(|step| in_any_hold.contains(&(symmetry.image(&step.effect), step.cost)))
        };
        let has_one_naming = self.fixed_pieces().is_some_and(|fixed| fixed.rotations().is_empty());
        if goal == definition.solved() && goal_moves.is_empty() && has_one_naming && all.iter().all(keeps_moves) {
            return (all, true);
        }
        (self.kept_symmetries(), false)
    }

    /// All symmetries that keep the pattern, the goals and the moves. Unless the puzzle is built in, they are searched for.
    fn kept_symmetries(&self) -> Vec<Symmetry> {
        let visible = self.visible();
        let edges = self.edges();
        let all_edges = FxHashSet::from_iter(&edges);
        let mut kept = self.known_symmetries();
        kept.retain(|symmetry| {
            let image = |edge: &Edge| Edge { effect: visible(&symmetry.image(&edge.effect)), role: edge.role };
            edges.iter().all(|edge| all_edges.contains(&image(edge))) && self.keeps_pattern(symmetry)
        });
        if self.knows_its_symmetries() {
            return kept;
        }
        automorphisms::extend(kept, self.definition(), &edges, &visible, &|symmetry| self.keeps_pattern(symmetry))
    }

    /// The moves, the goal moves and the goal rotations as the pattern sees them, each once.
    fn edges(&self) -> Vec<Edge> {
        let Terms { moves, goal_moves, goal_rotations, .. } = self.terms();
        let visible = self.visible();
        let mut edges = Vec::new();
        for (list, moves) in [moves, goal_moves].into_iter().enumerate() {
            edges
                .extend(moves.all().iter().map(|step| Edge { effect: visible(&step.effect), role: (list, step.cost) }));
        }
        let rotations = goal_rotations.group(self.definition().identity(), MAX_SYMMETRIES).unwrap_or_default();
        edges.extend(rotations.iter().map(|(_, rotation)| Edge { effect: visible(rotation), role: (0, 0) }));
        let mut seen = FxHashSet::default();
        edges.retain(|edge| seen.insert(edge.clone()));
        edges
    }

    /// Whether states that look the same still do after the symmetry.
    fn keeps_pattern(&self, symmetry: &Symmetry) -> bool {
        let goal = &self.terms().goal.0;
        let becomes = |home: usize| {
            let (image, twist) = symmetry.renamed(home);
            let modulus = goal[home].modulus;
            let shift =
                [goal[image].orientation, twist, signed(goal[home].orientation, !symmetry.is_mirror(), modulus)];
            (goal[image].modulus == modulus).then(|| (goal[image].label, twist_sum(shift, modulus)))
        };
        self.definition().orbits().iter().all(|orbit| {
            let kind = |home: usize| (goal[home].label, goal[home].modulus);
            let first_alike = |home: usize| orbit.slots().find(|&other| kind(other) == kind(home)).unwrap_or(home);
            orbit.slots().all(|home| becomes(home).is_some() && becomes(home) == becomes(first_alike(home)))
        })
    }
}
