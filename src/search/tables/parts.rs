//! Parts of a goal: patterns that follow only some of its pieces, and so are never further away.

use super::super::kinds;
use crate::{
    Result, catalog,
    orbit::{
        Definition, PatternRecipe, Transformation,
        compile::{count, region::Circuits},
        pattern::{Pattern, Piece},
        recipe::{
            costs::Costs,
            draft::Draft,
            metric::Powers,
            moves::{Move, Moves},
        },
        symmetry::{Symmetry, twist_sum},
    },
    sort,
};

/// Each further table of one size cuts the search by less than the last did, and past these by less than it costs.
const MOST_PARTS: usize = 3;
/// The same for the images of one table, which cost only their lookups.
const MOST_IMAGES: usize = 4;
/// A part's name mentions no more orbits once it is this long.
const FULL_NAME: usize = 50;
/// The most letters of an orbit's name in a part's.
const LONGEST_WORD: usize = 30;

/// Alike pieces that some move disturbs.
struct AlikePieces {
    orbit: usize,
    homes: Vec<usize>,
}

/// A goal, taken apart.
pub(super) struct Pieces {
    recipe: PatternRecipe,
    kinds: Vec<AlikePieces>,
    /// For each orbit, with the goal moves.
    circuits: Vec<Circuits>,
    symmetries: Vec<Symmetry>,
}

#[derive(Clone)]
pub(super) struct Part {
    /// For each kind, whether the part tells its pieces from the others.
    followed: Vec<bool>,
    /// About how many states it has.
    pub(super) states: f64,
    /// Symmetries of the goal under which it follows different pieces. The identity is first.
    pub(super) images: Vec<Symmetry>,
}

/// A part, as a symmetry shows it.
#[derive(Clone)]
struct Image<'a> {
    symmetry: &'a Symmetry,
    /// For each kind.
    followed: Vec<bool>,
}

impl Image<'_> {
    /// How often the kinds that it follows are followed already.
    fn overlap(&self, uses: &[usize]) -> usize {
        (0..uses.len()).filter(|&kind| self.followed[kind]).map(|kind| uses[kind]).sum()
    }
}

impl Pieces {
    pub(super) fn new(recipe: &PatternRecipe) -> Self {
        let goal = &recipe.terms().goal;
        let is_disturbed = |&home: &usize| {
            recipe.all_generators().any(|step| {
                let arrival = step.0[home];
                arrival.twist % goal.0[home].modulus > 0 || usize::from(arrival.source) != home
            })
        };
        let mut all_kinds = Vec::new();
        let mut circuits = Vec::new();
        for (place, orbit) in recipe.definition().orbits().iter().enumerate() {
            let slots: Vec<u16> = orbit.slots().map(|slot| slot as u16).collect();
            circuits.push(Circuits::new(&slots, recipe.all_generators()));
            if recipe.ignores(place) {
                continue;
            }
            let mut kinds = kinds::kinds(goal, orbit);
            kinds.retain(|homes| homes.iter().any(is_disturbed));
            // The commonest kind that shows no orientation costs nothing to leave out.
            sort::by_key(&mut kinds, |homes| if goal.0[homes[0]].modulus == 1 { homes.len() } else { 0 });
            all_kinds.extend(kinds.into_iter().map(|homes| AlikePieces { orbit: place, homes }));
        }
        Self { recipe: recipe.clone(), kinds: all_kinds, circuits, symmetries: recipe.symmetries() }
    }

    fn followed_kinds<'a>(&'a self, followed: &'a [bool]) -> impl Iterator<Item = &'a AlikePieces> {
        self.kinds.iter().zip(followed).filter(|&(_, &is_followed)| is_followed).map(|(kind, _)| kind)
    }

    /// The states of an orbit, if the moves mix each circuit of its slots freely.
    fn arrangements(&self, orbit: usize, followed: &[bool]) -> f64 {
        let goal = &self.recipe.terms().goal;
        let circuits = &self.circuits[orbit];
        let slots = self.recipe.definition().orbits()[orbit].slots();
        // The empty slots of each circuit, which goes by the place of its first slot.
        let mut free = vec![0.0; slots.len()];
        for &circuit in &circuits.firsts {
            free[circuit] += 1.0;
        }
        let mut states = 1.0;
        // For each piece that can show several orientations in one slot, how many.
        let mut orientation_counts = Vec::new();
        for kind in self.followed_kinds(followed).filter(|kind| kind.orbit == orbit) {
            let mut copies = vec![0.0; slots.len()];
            for &home in &kind.homes {
                let circuit = circuits.firsts[home - slots.start];
                copies[circuit] += 1.0;
                states *= free[circuit] / copies[circuit];
                free[circuit] -= 1.0;

                let step = circuits.steps[home - slots.start];
                let modulus = goal.0[home].modulus;
                let period = (1..=modulus).find(|&times| twist_sum(vec![step; times.into()], modulus) == 0);
                if let Some(count @ 2..) = period {
                    orientation_counts.push(count);
                }
            }
        }
        let last_is_forced = self.forces_last_orientation(orbit, orientation_counts.len());
        sort::ascending(&mut orientation_counts);
        for count in orientation_counts.into_iter().skip(last_is_forced.into()) {
            states *= f64::from(count);
        }
        states
    }

    /// Whether `oriented` pieces are all of the orbit's that can twist, and every move keeps the sum of their twists.
    fn forces_last_orientation(&self, orbit: usize, oriented: usize) -> bool {
        let circuits = &self.circuits[orbit];
        let orbit = &self.recipe.definition().orbits()[orbit];
        let orientations = orbit.orientations();
        let keeps_sum = |step: &Transformation| {
            twist_sum(step.0[orbit.slots()].iter().map(|arrival| arrival.twist), orientations) == 0
        };
        let twisting = circuits.steps.iter().filter(|&&step| step < orientations).count();
        oriented == twisting && self.recipe.all_generators().all(keeps_sum)
    }

    fn states(&self, followed: &[bool]) -> f64 {
        (0..self.circuits.len()).map(|orbit| self.arrangements(orbit, followed)).product()
    }

    pub(super) fn whole(&self) -> Part {
        let followed = vec![true; self.kinds.len()];
        let counted = count::states(&self.recipe).states;
        let bound = if counted < u128::MAX { counted as f64 } else { f64::MAX };
        let states = self.states(&followed).min(bound);
        Part { followed, states, images: vec![Symmetry::new(self.recipe.definition().identity(), false)] }
    }

    /// A few parts of at most `most` states each, which with their images follow as many pieces as they can.
    pub(super) fn parts(&self, most: f64) -> Vec<Part> {
        let mut parts = Vec::new();
        // For each kind, how many of the images so far follow it.
        let mut uses = vec![0; self.kinds.len()];
        while parts.len() < MOST_PARTS {
            let mut followed = vec![false; self.kinds.len()];
            let mut states = 1.0;
            for kind in self.kinds_by_need(&uses) {
                followed[kind] = true;
                let with_kind = self.states(&followed);
                if with_kind <= most {
                    states = with_kind;
                } else {
                    followed[kind] = false;
                }
            }
            let newly_followed: Vec<bool> = (0..uses.len()).map(|kind| followed[kind] && uses[kind] == 0).collect();
            if self.states(&newly_followed) < 2.0 {
                break;
            }
            let images = self.images(&followed, &mut uses);
            parts.push(Part { followed, states, images });
        }
        parts
    }

    /// The order in which the next part takes the kinds: orbit by orbit, and in each the least used first.
    fn kinds_by_need(&self, uses: &[usize]) -> Vec<usize> {
        let unused: Vec<bool> = uses.iter().map(|&uses| uses == 0).collect();
        let worth: Vec<f64> = (0..self.circuits.len()).map(|orbit| self.arrangements(orbit, &unused)).collect();
        // Each orbit should have a part before any has two, or a state could hide from them all in it.
        let is_fresh =
            |orbit: usize| self.kinds.iter().zip(&unused).all(|(kind, &unused)| kind.orbit != orbit || unused);
        let mut orbits: Vec<usize> = (0..worth.len()).collect();
        sort::by(&mut orbits, |&a, &b| is_fresh(b).cmp(&is_fresh(a)).then(worth[b].total_cmp(&worth[a])));
        let mut order: Vec<usize> = (0..self.kinds.len()).collect();
        sort::by_key(&mut order, |&kind| {
            (orbits.iter().position(|&orbit| orbit == self.kinds[kind].orbit), uses[kind])
        });
        order
    }

    /// Chooses the images that follow the least used kinds, and counts those uses.
    fn images(&self, followed: &[bool], uses: &mut [usize]) -> Vec<Symmetry> {
        let mut is_followed_home = vec![false; self.recipe.terms().goal.0.len()];
        for kind in self.followed_kinds(followed) {
            for &home in &kind.homes {
                is_followed_home[home] = true;
            }
        }
        let mut left = Vec::new();
        for symmetry in &self.symmetries {
            let followed = self.kinds.iter().map(|kind| is_followed_home[symmetry.renamed(kind.homes[0]).0]).collect();
            left.push(Image { symmetry, followed });
        }
        let mut chosen = Vec::new();
        while chosen.len() < MOST_IMAGES {
            let best =
                if chosen.is_empty() { left.first() } else { left.iter().min_by_key(|image| image.overlap(uses)) };
            let Some(best) = best.cloned() else { break };
            for (uses, &is_followed) in uses.iter_mut().zip(&best.followed) {
                *uses += usize::from(is_followed);
            }
            left.retain(|other| other.followed != best.followed);
            chosen.push(best.symmetry.clone());
        }
        chosen
    }

    /// Says how many pieces of each orbit it follows: `part-8-corners-2-edges`.
    pub(super) fn name(&self, part: &Part) -> String {
        let mut name = "part".to_owned();
        for (place, orbit) in self.recipe.definition().orbits().iter().enumerate() {
            let own = self.followed_kinds(&part.followed).filter(|kind| kind.orbit == place);
            let pieces: usize = own.map(|kind| kind.homes.len()).sum();
            if pieces > 0 && name.len() < FULL_NAME {
                let word = orbit.name().chars().filter(char::is_ascii_alphanumeric).take(LONGEST_WORD);
                name += &format!("-{pieces}-{}", word.collect::<String>().to_ascii_lowercase());
            }
        }
        name
    }

    /// The part's recipe. It is for a puzzle of its own, which has the same slots, and only these moves and the rotations.
    pub(super) fn recipe(&self, part: &Part) -> Result<catalog::Recipe> {
        let terms = self.recipe.terms();
        let definition = self.recipe.definition();
        let mut pattern = Pattern(vec![Piece { label: u16::MAX, ..Piece::BLANK }; terms.goal.0.len()]);
        let goal = kinds::canonical(definition, &terms.goal);
        for kind in self.followed_kinds(&part.followed) {
            for &home in &kind.homes {
                pattern.0[home] = goal.0[home];
            }
        }
        let mut named: Vec<(String, Transformation)> =
            definition.rotations().map(|(name, step)| (name.to_owned(), step.clone())).collect();
        let mut names = |moves: &Moves| moves.bases().map(|base| define(&mut named, base)).collect::<Vec<_>>();
        let moves = names(&terms.moves);
        let goal_moves = names(&terms.goal_moves);
        let goal_rotations = names(&terms.goal_rotations);
        let orbits: Vec<_> =
            definition.orbits().iter().map(|orbit| (orbit.name(), orbit.pieces(), orbit.orientations())).collect();
        let puzzle = Definition::new(&orbits, &[], kinds::canonical(definition, &pattern), named, Vec::new());
        let powers = match &terms.moves {
            moves if !moves.has_all_powers() => Powers::LeftOut,
            moves if moves.all_cost_one() => Powers::CostOne,
            _ => Powers::CostSteps,
        };
        let draft = Draft {
            metric: powers.metric().to_owned(),
            moves: Some(moves),
            goal_moves,
            goal_rotations: Some(goal_rotations),
            ..Draft::new(puzzle)
        };
        let by_metric = PatternRecipe::of_definition(draft)?;
        let cost = |step: &Move| {
            let alike = terms.moves.all().iter().filter(|own| own.effect == step.effect);
            alike.map(|own| own.cost).min().unwrap_or(step.cost)
        };
        let differs = |family: &&[Move]| family.iter().any(|step| cost(step) != step.cost);
        let costed = by_metric.terms().moves.families().filter(differs).flatten();
        let costs = Costs(costed.map(|step| (step.name.clone(), cost(step))).collect());
        let recipe =
            if costs.is_empty() { by_metric.clone() } else { by_metric.changed(|draft| draft.costs = costs)? };
        Ok(catalog::Recipe::new(recipe))
    }
}

/// The name that `named` has for this move's effect. If there is none, one is added.
fn define(named: &mut Vec<(String, Transformation)>, base: &Move) -> String {
    if let Some((name, _)) = named.iter().find(|(_, known)| *known == base.effect) {
        return name.clone();
    }
    let is_new = named.iter().all(|(name, _)| *name != base.name);
    let is_plain = base.name.chars().all(|letter| letter.is_ascii_alphabetic());
    let name = if is_new && is_plain { base.name.clone() } else { format!("move_{}_", named.len()) };
    named.push((name.clone(), base.effect.clone()));
    name
}
