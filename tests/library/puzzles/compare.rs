//! All that a table must have in common with the plain search of its recipe.

use puzzlebase::{
    build::Estimate,
    catalog::{AnyTable, Question, Sample, State},
    orbit::Distance,
};

use super::{
    case::{Case, Named},
    dice::Dice,
    plain::{Levels, Look, Move, after},
};

/// Of a level with more states, this many are looked up.
const LOOKUPS: usize = 60;
/// A level with more states is not listed.
const LONGEST_LIST: usize = 1500;

pub struct Comparison<'a> {
    pub case: &'a Case,
    pub levels: &'a Levels,
    pub table: &'a AnyTable,
}

/// The words of a text, with each bracket kept whole.
fn words(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ' ' && depth == 0
    };
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

/// The power of one of these moves that `word` is, and its fewest steps.
fn power(word: &str, moves: &[Named]) -> Option<(Move, usize)> {
    let of_move = |(name, step): &Named| {
        let amount = word.strip_prefix(name).or_else(|| word.strip_prefix(&format!("({name})")))?;
        let digits = amount.trim_end_matches('\'');
        let count = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        let power = step.powers().get(count - 1)?.clone();
        Some((if digits == amount { power } else { power.inverse() }, count))
    };
    moves.iter().filter_map(of_move).min_by_key(|&(_, count)| count)
}

impl Comparison<'_> {
    pub fn run(&self, estimate: &Estimate, dice: &mut Dice) {
        let counts = self.levels.counts();
        let searched = self
            .case
            .base
            .map_or(counts.len(), |base| counts.len().min(base + 3 - usize::from(self.case.fold.is_some())));
        assert_eq!(self.table.info().histogram(), &counts[..searched]);
        self.forecast(estimate);
        self.patterns(dice);
        self.sequences(dice);
        self.strangers(dice);
        for depth in [0, dice.below(searched), searched - 1] {
            self.samples(depth);
            self.list(depth);
        }
        assert!(self.table.states_at(searched as u32..=searched as u32).is_err());
    }

    fn forecast(&self, estimate: &Estimate) {
        let states = self.levels.distances.len() as u128;
        assert!(estimate.bytes >= self.table.info().bytes().into(), "{estimate:?}");
        assert!(estimate.states == states || estimate.states > states && !estimate.states_are_exact, "{estimate:?}");
    }

    fn look(&self, state: &State) -> Look {
        self.case.read_state(&self.table.write(state).unwrap())
    }

    /// Reads `text`, which must be `look`, and checks its distance.
    fn lookup(&self, text: &str, look: &Look) -> State {
        let state = self.table.parse(text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        let (found, truth) = (self.table.lookup(&state).unwrap(), self.levels.distances.get(look).copied());
        let is_right = match (found, self.case.base) {
            (Distance::AtLeast(least), Some(_)) if self.case.fold.is_some() => {
                truth.is_none_or(|truth| truth >= least.into())
            }
            (Distance::AtLeast(least), Some(base)) => match truth.unwrap_or(usize::MAX) {
                near if near <= base => usize::from(least) <= near,
                far => far > base + 2 && usize::from(least) == base + 3,
            },
            _ => found.is_exact() && found.value().map(usize::from) == truth,
        };
        assert!(is_right, "{text} is at {truth:?}, not {found}");
        state
    }

    fn patterns(&self, dice: &mut Dice) {
        for (depth, level) in self.levels.states.iter().enumerate() {
            for look in dice.shuffled(level).into_iter().take(LOOKUPS) {
                assert_eq!(self.look(&self.lookup(&self.case.write_state(look), look)), *look);
            }
            // Beyond its bounds a table has to search, and may give up.
            if self.case.base.is_none_or(|base| depth <= base + if self.case.fold.is_some() { 1 } else { 3 }) {
                self.solutions(&dice.pick(level), depth);
            }
        }
    }

    /// Any of the definition's moves, so that some states are out of the recipe's reach.
    fn sequences(&self, dice: &mut Dice) {
        let (mut text, mut look) = (String::new(), self.case.goal.clone());
        for _ in 0..30 {
            let (name, step) = dice.pick(&self.case.defined);
            (text, look) = (format!("{text} {name}"), after(&look, &step));
            self.lookup(&text, &look);
        }
    }

    /// States in which a few pieces were swapped or twisted by hand.
    fn strangers(&self, dice: &mut Dice) {
        let orbits: Vec<_> = self.case.orbits().map(|(_, slots, _)| slots).collect();
        for _ in 0..60 {
            let level = &self.levels.states[dice.below(self.levels.states.len())];
            let mut look = dice.pick(level);
            for _ in 0..=dice.below(3) {
                let pieces = &mut look[dice.pick(&orbits)];
                let [a, b] = [0; 2].map(|_| dice.below(pieces.len()));
                match dice.one_in(2) {
                    true => pieces.swap(a, b),
                    false => pieces[a].orientation = dice.below(pieces[a].modulus.into()) as u8,
                }
            }
            self.lookup(&self.case.write_state(&look), &look);
        }
    }

    /// A word that must be one of the recipe's moves, and its cost.
    fn step(&self, word: &str) -> (Move, usize) {
        let (step, count) = power(word, &self.case.moves).unwrap_or_else(|| panic!("{word} is not among the moves"));
        (step, if self.case.counts_steps { count } else { 1 })
    }

    fn solutions(&self, look: &Look, depth: usize) {
        let state = self.lookup(&self.case.write_state(look), look);
        let answer = self.table.answer(&state, Question::new().solutions(2).best(true)).unwrap();
        assert_eq!(answer.distance, Distance::Exact(depth as u16));
        let solutions = answer.solutions.unwrap();
        assert!(!solutions.is_empty());
        for solution in solutions {
            let steps = words(&solution).into_iter().map(|word| self.step(word));
            let (end, cost) =
                steps.fold((look.clone(), 0), |(look, sum), (step, cost)| (after(&look, &step), sum + cost));
            assert_eq!((self.levels.distances[&end], cost), (0, depth), "{solution}");
        }
        let best = answer.best.unwrap();
        for name in self.table.moves().unwrap() {
            let (step, cost) = self.step(name);
            let is_best = self.levels.distances[&after(look, &step)] + cost == depth;
            assert_eq!(best.iter().any(|best| best == name), is_best, "{name} in {best:?}");
        }
    }

    fn samples(&self, depth: usize) {
        let sample = Sample::new(3).depths(depth as u32..=depth as u32).seed(1);
        for state in self.table.sample(&sample).unwrap().map(|drawn| drawn.unwrap().state) {
            let look = self.look(&state);
            assert_eq!(self.levels.distances.get(&look), Some(&depth));
            self.lookup(&self.table.write(&state).unwrap(), &look);

            let (made, scramble) = self.table.scramble(&state).unwrap().unwrap();
            assert_eq!(
                [&made, &self.lookup(&scramble, &look)].map(|state| self.look(state)),
                [look.clone(), look.clone()]
            );
            // Undone by `depth` of the recipe's moves and then by goal moves, it is the solved puzzle.
            let (mut undone, mut cost) = (look, 0);
            for word in words(&scramble).into_iter().rev() {
                let (step, more) =
                    if cost < depth { self.step(word) } else { (power(word, &self.case.goal_moves).unwrap().0, 0) };
                (undone, cost) = (after(&undone, &step.inverse()), cost + more);
            }
            assert_eq!((&undone, cost), (&self.case.goal, depth), "{scramble}");
        }
    }

    fn list(&self, depth: usize) {
        let mut level = self.levels.states[depth].clone();
        if level.len() <= LONGEST_LIST {
            let mut listed: Vec<_> = self
                .table
                .states_at(depth as u32..=depth as u32)
                .unwrap()
                .map(|it| self.look(&it.unwrap().0))
                .collect();
            level.sort();
            listed.sort();
            assert!(listed == level, "depth {depth} lists {} states of {}", listed.len(), level.len());
        }
    }
}
