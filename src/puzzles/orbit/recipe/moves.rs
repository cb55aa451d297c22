//! The moves that a recipe counts.

use std::{ops::Range, sync::OnceLock};

use super::metric::Powers;
use crate::{Result, orbit::transformation::Transformation};

/// The most moves in a recipe, with each power counted.
pub(crate) const MAX_MOVES: usize = 1024;
/// The most times that a move may have to be made to bring the puzzle back.
pub(crate) const MAX_ORDER: usize = 500;

/// Reads one move in a puzzle's notation.
pub(crate) type Effect<'a> = &'a dyn Fn(&str) -> Result<Transformation>;

/// One power of a named move.
#[derive(Clone)]
pub(crate) struct Move {
    pub(crate) name: String,
    pub(crate) effect: Transformation,
    pub(crate) cost: u8,
}

/// Moves in *families*, each of which is all the powers of one named move, in ascending order. Where the metric leaves the
/// powers out, a family is just that move, which may then be made again and again.
#[derive(Clone, Default)]
pub(crate) struct Moves {
    all: Vec<Move>,
    /// For each move, its family.
    families: Vec<usize>,
    /// For each family, its first move.
    firsts: Vec<usize>,
    /// For each family.
    relations: OnceLock<Vec<Relations>>,
    /// For each move.
    reverses: OnceLock<Vec<Reverse>>,
}

/// How one family stands to the others.
#[derive(Clone, Copy)]
struct Relations {
    commuting: Barred,
    /// Those that need not follow it if they commute with it: the earlier ones, and the one that undoes it or merges with it.
    needless: Barred,
}

/// What undoes a move.
#[derive(Clone)]
struct Reverse {
    effect: Transformation,
    /// The move that does that, if there is one.
    step: Option<usize>,
}

/// The families that may not come next in a path.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Barred(u128);

impl Barred {
    pub(crate) const NONE: Self = Self(0);
    /// Later families are never barred, so their moves would be listed in every order.
    pub(crate) const FAMILIES: usize = 128;

    fn of(families: impl Iterator<Item = usize>) -> Self {
        Self(families.filter(|&family| family < Self::FAMILIES).fold(0, |bits, family| bits | 1 << family))
    }

    #[inline]
    fn has(self, family: usize) -> bool {
        family < Self::FAMILIES && self.0 >> family & 1 == 1
    }
}

impl Moves {
    pub(crate) fn push_family(&mut self, powers: impl IntoIterator<Item = Move>) {
        let first = self.all.len();
        self.all.extend(powers);
        self.families.resize(self.all.len(), self.firsts.len());
        if first < self.all.len() {
            self.firsts.push(first);
        }
    }

    /// Adds a move and what the metric has of its powers, unless it is there already. The error gives the limit that it passes.
    pub(crate) fn push_powers(&mut self, name: &str, step: &Transformation, metric: Powers) -> Result<(), String> {
        if self.all.iter().any(|known| known.cost == 1 && known.effect == *step) {
            return Ok(());
        }
        let most = if metric == Powers::LeftOut { 1 } else { MAX_ORDER };
        let powers = std::iter::successors(Some(step.clone()), |power| Some(power * step));
        let powers: Vec<_> = powers.take_while(|power| !power.is_identity()).take(most).collect();
        let order = powers.len() + 1;
        if order > MAX_ORDER {
            return Err(format!("`{name}` must be made over {MAX_ORDER} times to come back, which is the limit"));
        }
        if self.all.len() + powers.len() > MAX_MOVES {
            return Err(format!("with `{name}` the moves and their powers pass the limit of {MAX_MOVES}"));
        }
        self.push_family((1..).zip(powers).map(|(power, effect)| {
            let steps = usize::min(power, order - power);
            let cost = if metric == Powers::CostSteps { steps as u8 } else { 1 };
            Move { name: spelled(name, steps, steps < power), effect, cost }
        }));
        Ok(())
    }

    pub(crate) fn all(&self) -> &[Move] {
        &self.all
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The move that each family is the powers of.
    pub(crate) fn bases(&self) -> impl Iterator<Item = &Move> {
        self.firsts.iter().map(|&first| &self.all[first])
    }

    pub(crate) fn base_names(&self) -> Vec<String> {
        self.bases().map(|base| base.name.clone()).collect()
    }

    /// One move of each family. They reach what all the moves reach.
    pub(crate) fn generators(&self) -> impl Iterator<Item = &Transformation> {
        self.firsts.iter().map(|&first| &self.all[first].effect)
    }

    pub(crate) fn families(&self) -> impl Iterator<Item = &[Move]> {
        self.firsts.iter().map(|&first| &self.all[self.family(first)])
    }

    /// The powers of the same move.
    pub(crate) fn family(&self, step: usize) -> Range<usize> {
        let family = self.families[step];
        self.firsts[family]..self.firsts.get(family + 1).copied().unwrap_or(self.all.len())
    }

    /// Whether the move's family has all its powers.
    pub(crate) fn has_powers_of(&self, step: usize) -> bool {
        let family = self.family(step);
        (&self.all[family.end - 1].effect * &self.all[family.start].effect).is_identity()
    }

    /// The moves that `choose` makes of each family. They must be one move, or all the powers of the first.
    pub(crate) fn with_families(&self, mut choose: impl FnMut(&[Move]) -> Vec<Move>) -> Self {
        let mut chosen = Self::default();
        for family in self.families() {
            chosen.push_family(choose(family));
        }
        chosen
    }

    pub(crate) fn find(&self, effect: &Transformation) -> Option<usize> {
        self.all.iter().position(|known| known.effect == *effect)
    }

    /// The move that undoes this one, if there is one.
    pub(crate) fn inverse(&self, step: usize) -> Option<usize> {
        self.reverses()[step].step
    }

    /// What undoes this move, whether or not that is a move.
    pub(crate) fn undoing(&self, step: usize) -> &Transformation {
        &self.reverses()[step].effect
    }

    /// How the notation writes that.
    pub(crate) fn undoing_name(&self, step: usize) -> String {
        self.inverse(step)
            .map_or_else(|| spelled(&self.all[step].name, 1, true), |inverse| self.all[inverse].name.clone())
    }

    /// Whether each move can be undone at the same cost.
    pub(crate) fn is_reversible(&self) -> bool {
        let cost = |step: usize| self.all[step].cost;
        (0..self.all.len()).all(|step| self.inverse(step).is_some_and(|inverse| cost(inverse) == cost(step)))
    }

    fn reverses(&self) -> &[Reverse] {
        let reverse = |(step, made): (usize, &Move)| {
            let effect = made.effect.inverse();
            let family = self.family(step);
            let inverse =
                if self.has_powers_of(step) { Some(family.start + family.end - 1 - step) } else { self.find(&effect) };
            Reverse { effect, step: inverse }
        };
        self.reverses.get_or_init(|| self.all.iter().enumerate().map(reverse).collect())
    }

    /// Each move that is not barred, with its cost.
    #[inline]
    pub(crate) fn allowed(&self, barred: Barred) -> impl Iterator<Item = (usize, u8)> {
        let open =
            self.all.iter().zip(&self.families).enumerate().filter(move |(_, (_, family))| !barred.has(**family));
        open.map(|(step, (known, _))| (step, known.cost))
    }

    /// Powers of one move merge, and a move never follows a later one if it could be brought before that.
    #[inline]
    pub(crate) fn barred_after(&self, barred: Barred, step: usize) -> Barred {
        let Relations { commuting, needless } = self.relations()[self.families[step]];
        Barred(commuting.0 & (barred.0 | needless.0))
    }

    /// Whether `step` is not barred after `last` alone.
    #[inline]
    pub(crate) fn may_follow(&self, step: usize, last: usize) -> bool {
        self.is_allowed(step, self.barred_after(Barred::NONE, last))
    }

    #[inline]
    pub(crate) fn is_allowed(&self, step: usize, barred: Barred) -> bool {
        !barred.has(self.families[step])
    }

    #[inline]
    fn relations(&self) -> &[Relations] {
        let of_family = |(family, &first): (usize, &usize)| {
            let own = &self.all[first].effect;
            let others = self.generators().take(Barred::FAMILIES).enumerate();
            let commuting = others.filter(|&(_, other)| own * other == other * own).map(|(other, _)| other);
            let undoing = self.inverse(first).map(|inverse| self.families[inverse]);
            Relations { commuting: Barred::of(commuting), needless: Barred::of((0..family).chain(undoing)) }
        };
        self.relations.get_or_init(|| self.firsts.iter().enumerate().map(of_family).collect())
    }

    /// Every state that these moves make, with a shortest path to it, the identity first. `None` if they are over `most`.
    pub(crate) fn group(&self, identity: Transformation, most: usize) -> Option<Vec<(String, Transformation)>> {
        let mut group = vec![(String::new(), identity)];
        let mut expanded = 0;
        while expanded < group.len() && group.len() <= most {
            for step in &self.all {
                let member = &group[expanded].1 * &step.effect;
                if group.iter().all(|(_, known)| *known != member) {
                    group.push((format!("{} {}", group[expanded].0, step.name).trim_start().to_owned(), member));
                }
            }
            expanded += 1;
        }
        (group.len() <= most).then_some(group)
    }

    #[cfg(feature = "build")]
    pub(crate) fn length(&self, steps: &[usize]) -> usize {
        steps.iter().map(|&step| usize::from(self.all[step].cost)).sum()
    }

    #[cfg(feature = "build")]
    pub(crate) fn spell(&self, steps: &[usize]) -> String {
        steps.iter().map(|&step| self.all[step].name.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// What only a build or a search for any goal asks.
#[cfg(feature = "build")]
impl Moves {
    /// The places of the moves that no two other powers make as cheaply. They are all that a breadth-first search needs.
    pub(crate) fn steps(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&step| {
            let family = self.family(step);
            let order = family.len() + 1;
            let cost = |power: usize| usize::from(self.all[family.start + power - 1].cost);
            let own = step - family.start + 1;
            (1..order).all(|first| first == own || cost(first) + cost((order + own - first) % order) > cost(own))
        })
    }

    /// The most that it costs to make one of the [`steps`](Self::steps) and come back, or a bound above that.
    pub(crate) fn longest_round_trip(&self) -> usize {
        let round_trip = |step: usize| {
            let Move { effect, cost, .. } = &self.all[step];
            if let Some(inverse) = self.inverse(step) {
                return usize::from(*cost) + usize::from(self.all[inverse].cost);
            }
            let powers = std::iter::successors(Some(effect.clone()), |power| Some(power * effect));
            let order = powers.take(MAX_ORDER).position(|power| power.is_identity());
            order.map_or(usize::MAX, |last| (last + 1) * usize::from(*cost))
        };
        self.steps().map(round_trip).fold(2, usize::max)
    }

    /// Whether every move comes with all its powers.
    pub(crate) fn has_all_powers(&self) -> bool {
        self.firsts.iter().all(|&first| self.has_powers_of(first))
    }

    /// The same moves under the same names, as they act once the puzzle has been turned by `rotation`.
    pub(crate) fn conjugate(&self, rotation: &Transformation) -> Self {
        if rotation.is_identity() {
            return self.clone();
        }
        let conjugate =
            |step: &Move| Move { effect: step.effect.conjugate(rotation), name: step.name.clone(), cost: step.cost };
        self.with_families(|family| family.iter().map(conjugate).collect())
    }

    /// Without a family that is all among the powers of a longer one, as `R2` is beside `R`.
    pub(crate) fn without_repeats(&self) -> Self {
        let has = |family: &[Move], step: &Move| {
            family.iter().any(|power| power.effect == step.effect && power.cost <= step.cost)
        };
        let is_repeat = |family: &[Move]| {
            self.families().any(|other| other.len() > family.len() && family.iter().all(|step| has(other, step)))
        };
        self.with_families(|family| if is_repeat(family) { Vec::new() } else { family.to_vec() })
    }

    /// The place of the move that does what `step` does, at its cost.
    pub(crate) fn place_of(&self, step: &Move) -> Option<usize> {
        self.all.iter().position(|known| known.cost == step.cost && known.effect == step.effect)
    }

    /// Whether both do the same at the same costs, whatever their names and order.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_within = |some: &Self, all: &Self| some.all.iter().all(|step| all.place_of(step).is_some());
        is_within(self, other) && is_within(other, self)
    }

    pub(crate) fn all_cost_one(&self) -> bool {
        self.all.iter().all(|step| step.cost == 1)
    }

    pub(crate) fn commute(&self, a: usize, b: usize) -> bool {
        self.relations()[self.families[a]].commuting.has(self.families[b])
    }

    /// `state`, and then these moves.
    pub(crate) fn after(&self, state: &Transformation, steps: &[usize]) -> Transformation {
        let mut state = state.clone();
        let mut next = state.clone();
        for &step in steps {
            next.set_to_product(&state, &self.all[step].effect);
            std::mem::swap(&mut state, &mut next);
        }
        state
    }

    /// Adds a move to a path, merging it with its inverse or a power of itself if only moves that commute with it lie between.
    pub(crate) fn append(&self, path: &mut Vec<usize>, step: usize) {
        let family = self.family(step);
        let mut reached = path.iter().enumerate().rev().take_while(|&(_, &other)| self.commute(step, other));
        if !self.has_powers_of(step) {
            return match reached.find(|&(_, &other)| Some(other) == self.inverse(step)) {
                Some((place, _)) => drop(path.remove(place)),
                None => path.push(step),
            };
        }
        let Some((place, &other)) = reached.find(|(_, other)| family.contains(other)) else { return path.push(step) };
        let power_of = |step: usize| step - family.start + 1;
        let order = family.len() + 1;
        match (power_of(step) + power_of(other)) % order {
            0 => drop(path.remove(place)),
            power => path[place] = family.start + power - 1,
        }
    }

    /// For each length from 0 to `longest`, the number of paths.
    pub(crate) fn path_counts(&self, longest: usize) -> Vec<f64> {
        /// The most sets of barred families that are followed at one length. Past it the count is too low, but quick.
        const MOST_SETS: usize = 1 << 12;
        let mut by_length = vec![std::collections::BTreeMap::<u128, f64>::new(); longest + 1];
        by_length[0].insert(0, 1.0);
        for length in 0..longest {
            for (barred, paths) in by_length[length].clone().into_iter().take(MOST_SETS) {
                for (step, cost) in self.allowed(Barred(barred)) {
                    if let Some(longer) = by_length.get_mut(length + usize::from(cost)) {
                        *longer.entry(self.barred_after(Barred(barred), step).0).or_default() += paths;
                    }
                }
            }
        }
        by_length.iter().map(|counts| counts.values().sum()).collect()
    }
}

fn spelled(name: &str, steps: usize, inverted: bool) -> String {
    let prime = if inverted { "'" } else { "" };
    // A count straight after `R2` or `R++` would read as part of the name.
    let takes_count = name.ends_with(|last: char| last.is_alphabetic() || "_)]".contains(last));
    match steps {
        1 if !inverted || !name.ends_with('\'') => format!("{name}{prime}"),
        1 => format!("({name})'"),
        _ if takes_count => format!("{name}{steps}{prime}"),
        _ => format!("({name}){steps}{prime}"),
    }
}
