//! Parts of a goal: patterns that follow only some of its pieces, and so are never further away.

use super::super::kinds;
use crate::{
    Result, catalog,
    orbit::{
        Definition, Recipe, Transformation,
        compile::{count, region::Circuits},
        pattern::{Pattern, Piece},
        recipe::{
            draft::Draft,
            moves::{Move, Moves},
        },
        symmetry::{Symmetry, twist_sum},
    },
};

/// Each further table of one size cuts the search by less than the last did, and past these by less than it costs.
const MOST_PARTS: usize = 3;
/// The same for the images of one table, which cost only their lookups.
const MOST_IMAGES: usize = 4;

/// Alike pieces that some move disturbs.
struct AlikePieces {
    orbit: usize,
    homes: Vec<usize>,
}

/// A goal, taken apart.
pub(super) struct Pieces {
    recipe: Recipe,
    kinds: Vec<AlikePieces>,
    /// For each orbit, with the goal moves.
    circuits: Vec<Circuits>,
    symmetries: Vec<Symmetry>,
}

#[derive(Clone)]
pub(super) struct Part {
    /// For each kind.
    followed: Vec<bool>,
    /// About how many states it has.
    pub(super) states: f64,
    /// Symmetries of the goal under which it follows different pieces. The identity is first.
    pub(super) images: Vec<Symmetry>,
}

impl Pieces {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let (goal, orbits, mut all) = (&recipe.terms().goal, recipe.definition().orbits(), Vec::new());
        let circuits = orbits.iter().map(|orbit| {
            Circuits::new(&orbit.slots().map(|slot| slot as u16).collect::<Vec<_>>(), recipe.all_generators())
        });
        for (place, orbit) in orbits.iter().enumerate().filter(|&(place, _)| !recipe.ignores(place)) {
            let is_disturbed = |&home: &usize| {
                recipe.all_generators().any(|step| {
                    step.0[home].twist % goal.0[home].modulus > 0 || usize::from(step.0[home].source) != home
                })
            };
            let mut kinds = kinds::kinds(goal, orbit);
            kinds.retain(|homes| homes.iter().any(is_disturbed));
            // The commonest kind that shows no orientation costs nothing to leave out.
            kinds.sort_by_key(|homes| if goal.0[homes[0]].modulus == 1 { homes.len() } else { 0 });
            all.extend(kinds.into_iter().map(|homes| AlikePieces { orbit: place, homes }));
        }
        Self { recipe: recipe.clone(), kinds: all, circuits: circuits.collect(), symmetries: recipe.symmetries() }
    }

    /// The states of an orbit, if the moves mix each circuit of its slots freely.
    fn arrangements(&self, orbit: usize, followed: &[bool]) -> f64 {
        let (goal, circuits) = (&self.recipe.terms().goal, &self.circuits[orbit]);
        let slots = self.recipe.definition().orbits()[orbit].slots();
        let mut free = vec![0.0; slots.len()];
        circuits.firsts.iter().for_each(|&first| free[first] += 1.0);
        let (mut states, mut twists) = (1.0, Vec::new());
        for (kind, _) in self.kinds.iter().zip(followed).filter(|&(kind, &is)| is && kind.orbit == orbit) {
            let mut copies = vec![0.0; slots.len()];
            for &home in &kind.homes {
                let (first, step) = (circuits.firsts[home - slots.start], circuits.steps[home - slots.start]);
                copies[first] += 1.0;
                states *= free[first] / copies[first];
                free[first] -= 1.0;
                let modulus = goal.0[home].modulus;
                twists.extend(
                    (1..=modulus)
                        .find(|&times| twist_sum(vec![step; times.into()], modulus) == 0)
                        .filter(|&ways| ways > 1),
                );
            }
        }
        let orientations = self.recipe.definition().orbits()[orbit].orientations();
        let keeps_sum =
            |step: &Transformation| twist_sum(step.0[slots.clone()].iter().map(|it| it.twist), orientations) == 0;
        let twisting = circuits.steps.iter().filter(|&&step| step < orientations).count();
        let last_is_forced = twists.len() == twisting && self.recipe.all_generators().all(keeps_sum);
        twists.sort_unstable();
        twists.into_iter().skip(last_is_forced.into()).fold(states, |states, ways| states * f64::from(ways))
    }

    fn states(&self, followed: &[bool]) -> f64 {
        (0..self.circuits.len()).map(|orbit| self.arrangements(orbit, followed)).product()
    }

    pub(super) fn whole(&self) -> Part {
        let followed = vec![true; self.kinds.len()];
        let counted = Some(count::states(&self.recipe).states).filter(|&states| states < u128::MAX);
        let states = self.states(&followed).min(counted.map_or(f64::MAX, |states| states as f64));
        Part { followed, states, images: vec![Symmetry::new(self.recipe.definition().identity(), false)] }
    }

    /// A few parts of at most `most` states each, which with their images follow as many pieces as they can.
    pub(super) fn parts(&self, most: f64) -> Vec<Part> {
        let (mut parts, mut uses) = (Vec::<Part>::new(), vec![0usize; self.kinds.len()]);
        while parts.len() < MOST_PARTS {
            let unused: Vec<bool> = uses.iter().map(|&uses| uses == 0).collect();
            let worth: Vec<f64> = (0..self.circuits.len()).map(|orbit| self.arrangements(orbit, &unused)).collect();
            // Each orbit should have a part before any has two, or a state could hide from them all in it.
            let is_fresh =
                |orbit: usize| self.kinds.iter().zip(&unused).all(|(kind, &unused)| kind.orbit != orbit || unused);
            let mut orbits: Vec<usize> = (0..worth.len()).collect();
            orbits.sort_by(|&a, &b| is_fresh(b).cmp(&is_fresh(a)).then(worth[b].total_cmp(&worth[a])));
            let mut order: Vec<usize> = (0..self.kinds.len()).collect();
            order.sort_by_key(|&kind| (orbits.iter().position(|&orbit| orbit == self.kinds[kind].orbit), uses[kind]));
            let (mut followed, mut states) = (vec![false; self.kinds.len()], 1.0);
            for kind in order {
                followed[kind] = true;
                let more = self.states(&followed);
                if more <= most { states = more } else { followed[kind] = false }
            }
            let news =
                |followed: &[bool]| followed.iter().zip(&unused).map(|(&is, &unused)| is && unused).collect::<Vec<_>>();
            if self.states(&news(&followed)) < 2.0 {
                break;
            }
            let images = self.images(&followed, &mut uses);
            parts.push(Part { followed, states, images });
        }
        parts
    }

    /// Chooses the images that follow the least used kinds, and counts those uses.
    fn images(&self, followed: &[bool], uses: &mut [usize]) -> Vec<Symmetry> {
        let mut homes = vec![false; self.recipe.terms().goal.0.len()];
        self.kinds.iter().zip(followed).for_each(|(kind, &is)| kind.homes.iter().for_each(|&home| homes[home] = is));
        let seen = |symmetry: &Symmetry| {
            self.kinds.iter().map(|kind| homes[symmetry.renamed(kind.homes[0]).0]).collect::<Vec<_>>()
        };
        let (mut left, mut chosen): (Vec<_>, _) =
            (self.symmetries.iter().map(|it| (it, seen(it))).collect(), Vec::new());
        while chosen.len() < MOST_IMAGES {
            let used =
                |seen: &[bool]| seen.iter().zip(&*uses).filter(|&(&is, _)| is).map(|(_, uses)| uses).sum::<usize>();
            let best = left.iter().min_by_key(|(_, seen)| if chosen.is_empty() { 0 } else { used(seen) });
            let Some((symmetry, seen)) = best.cloned() else { break };
            seen.iter().zip(&mut *uses).for_each(|(&is, uses)| *uses += usize::from(is));
            left.retain(|(_, other)| *other != seen);
            chosen.push(symmetry.clone());
        }
        chosen
    }

    /// Says how many pieces of each orbit it follows: `part-8-corners-2-edges`.
    pub(super) fn name(&self, part: &Part) -> String {
        let mut name = "part".to_owned();
        for (place, orbit) in self.recipe.definition().orbits().iter().enumerate() {
            let own = self.kinds.iter().zip(&part.followed).filter(|&(kind, &is)| is && kind.orbit == place);
            let pieces: usize = own.map(|(kind, _)| kind.homes.len()).sum();
            if pieces > 0 && name.len() < 50 {
                let word = orbit.name().chars().filter(char::is_ascii_alphanumeric).take(30);
                name += &format!("-{pieces}-{}", word.collect::<String>().to_ascii_lowercase());
            }
        }
        name
    }

    /// That of a puzzle of its own, which has the same slots, and only these moves and the rotations.
    pub(super) fn recipe(&self, part: &Part) -> Result<catalog::Recipe> {
        let (terms, definition) = (self.recipe.terms(), self.recipe.definition());
        let mut pattern = Pattern(vec![Piece { label: u16::MAX, ..Piece::BLANK }; terms.goal.0.len()]);
        let goal = kinds::canonical(definition, &terms.goal);
        for (kind, _) in self.kinds.iter().zip(&part.followed).filter(|&(_, &is)| is) {
            kind.homes.iter().for_each(|&home| pattern.0[home] = goal.0[home]);
        }
        let mut named: Vec<(String, Transformation)> =
            definition.rotations().map(|(name, step)| (name.to_owned(), step.clone())).collect();
        let mut names = |moves: &Moves| {
            let mut name = |base: &Move| {
                if let Some((name, _)) = named.iter().find(|(_, known)| *known == base.effect) {
                    return name.clone();
                }
                let is_new = named.iter().all(|(name, _)| *name != base.name);
                let is_plain = is_new && base.name.chars().all(|letter| letter.is_ascii_alphabetic());
                named.push((
                    if is_plain { base.name.clone() } else { format!("move_{}_", named.len()) },
                    base.effect.clone(),
                ));
                named[named.len() - 1].0.clone()
            };
            moves.bases().map(&mut name).collect::<Vec<_>>()
        };
        let moves = names(&terms.moves);
        let goal_moves = names(&terms.goal_moves);
        let goal_rotations = names(&terms.goal_rotations);
        let orbits: Vec<_> =
            definition.orbits().iter().map(|orbit| (orbit.name(), orbit.pieces(), orbit.orientations())).collect();
        let puzzle = Definition::new(&orbits, &[], kinds::canonical(definition, &pattern), named, Vec::new());
        let draft = Draft {
            metric: if terms.moves.counts_steps() { "qtm" } else { "htm" }.to_owned(),
            moves: Some(moves),
            goal_moves,
            goal_rotations: Some(goal_rotations),
            ..Draft::new(puzzle)
        };
        Recipe::of_definition(draft).map(catalog::Recipe::new)
    }
}
