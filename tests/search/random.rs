//! Seeded random puzzles and goals, against the plain enumeration.
//!
//! `SEEDS=1000..9000 cargo test --test search random` tries others.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    ops::Range,
    panic,
};

use puzzlebase::{
    ErrorKind,
    catalog::Catalog,
    search::{Request, Search, Solution},
};

use crate::{
    case::{Case, Named},
    dice::Dice,
    enumeration::{Enumeration, Way, effect, moves},
    invent,
    plain::{self, Look, Move, after},
    request, run, seeds,
};

const SEEDS: Range<u64> = 0..120;
/// The most sequences that are tried for one state, and the most states in a plain search.
const MOST_SEQUENCES: usize = 30_000;
const MOST_STATES: usize = 3000;

type Tally = BTreeMap<&'static str, usize>;

fn scramble(dice: &mut Dice, from: &[Named], length: usize) -> String {
    (0..length).map(|_| dice.pick(from).0).collect::<Vec<_>>().join(" ")
}

fn with_identity(step: &Move) -> Vec<Move> {
    [vec![step.identity()], step.powers()].concat()
}

/// A case with its search, and the same question put plainly.
struct Trial {
    case: Case,
    /// The fields that change the goal.
    request: Request,
    search: Search,
    plain: Enumeration,
    /// The goals before any free moves after the solution.
    strict: HashSet<Look>,
}

impl Trial {
    fn new(dice: &mut Dice, tally: &mut Tally) -> Option<Self> {
        let case = invent::case(dice)?;
        let goal = Catalog::new("").entry("test", case.recipe().parse().ok()?).unwrap();
        let [before, last] = [4, 4].map(|odds| dice.one_in(odds).then(|| dice.pick(&case.defined)));
        let to = dice.one_in(4).then(|| scramble(dice, &case.defined, 3));
        let start = after(&case.goal, &effect(to.as_deref().unwrap_or(""), &case.defined));
        let goal_steps: Vec<Move> = case.goal_moves.iter().map(|(_, step)| step.clone()).collect();
        let strict = Some(plain::search(vec![start], &goal_steps, MOST_STATES)).filter(|goals| goals.are_all)?;
        let strict: HashSet<Look> = strict.distances.into_keys().collect();
        let [befores, afters] = [&before, &last]
            .map(|free| free.as_ref().map_or(vec![case.defined[0].1.identity()], |(_, step)| with_identity(step)));
        let goals = strict.iter().flat_map(|goal| afters.iter().map(move |step| after(goal, step))).collect();
        let plain = Enumeration::new(&case, goals, befores)?;

        let request = Request {
            before: before.as_ref().map(|(name, _)| name.clone()),
            after: last.as_ref().map(|(name, _)| name.clone()),
            to: to.clone(),
            memory: Some(48 << 20),
            ..Request::default()
        };
        let search = match Search::new(&[goal], None, &request) {
            // Such as goal moves that make every state a goal.
            Err(error) if error.kind() == ErrorKind::InvalidRecipe => return None,
            search => search.unwrap(),
        };
        for (name, is) in [("before", before.is_some()), ("after", last.is_some()), ("to", to.is_some())] {
            *tally.entry(name).or_default() += usize::from(is);
        }
        Some(Self { case, request, search, plain, strict })
    }

    fn question(&self) -> String {
        format!("{} with {:?}", self.case.recipe(), self.request)
    }

    /// Makes each solution, and gives their least orders.
    fn applied(&self, state: &Look, solutions: &[Solution]) -> BTreeSet<Way> {
        assert!(solutions.is_sorted_by_key(|solution| solution.length));
        let least = |solution: &Solution| {
            let end = after(state, &effect(&solution.to_string(), &self.case.defined));
            assert!(self.strict.contains(&end), "{solution} does not reach the goal");
            let place = |effect: &Move| self.plain.steps.iter().position(|step| step.effect == *effect).unwrap();
            let way: Way = moves(&solution.moves, &self.case.defined).iter().map(place).collect();
            assert_eq!(self.plain.cost(&way), solution.length);
            self.plain.orders(&way).pop_first().unwrap()
        };
        let ways: BTreeSet<Way> = solutions.iter().map(least).collect();
        assert_eq!(ways.len(), solutions.len(), "a solution is listed twice");
        ways
    }

    fn compare_lists(&mut self, dice: &mut Dice, tally: &mut Tally) {
        let most = self.plain.affordable(MOST_SEQUENCES / self.plain.befores.len());
        let length = 1 + dice.below(most + 1);
        let from = if dice.one_in(4) { &self.case.defined } else { &self.case.moves };
        let text = scramble(dice, from, length);
        let state = after(&self.case.goal, &effect(&text, &self.case.defined));
        let text = if dice.one_in(3) { self.case.write_state(&state) } else { text };
        let all = self.plain.solutions(&state, most);
        let shortest = all.iter().map(|way| self.plain.cost(way)).min();
        *tally.entry("solutions").or_default() += all.len();
        for slack in [None, Some(0), Some(1)] {
            let request = Request { slack, max_length: Some(most as u8), ..self.request.clone() };
            let outcome = run(&mut self.search, &text, &request);
            let solutions = outcome.solutions;
            let longest = slack.zip(shortest).map_or(most, |(slack, shortest)| shortest + usize::from(slack));
            let wanted: BTreeSet<Way> = all.iter().filter(|way| self.plain.cost(way) <= longest).cloned().collect();
            assert_eq!(
                self.applied(&state, &solutions),
                wanted,
                "{text}, with slack {slack:?}, for {}",
                self.question()
            );
            assert_eq!((outcome.length, outcome.stopped), (shortest, None));
            if slack == Some(0) && shortest.is_some() {
                assert_eq!(run(&mut self.search, &text, &self.request).solutions, solutions[..1]);
            }
        }
    }

    /// Any arrangement of the pieces, of which the moves solve few.
    fn compare_reach(&mut self, dice: &mut Dice, tally: &mut Tally) {
        let steps: Vec<Move> = self.case.moves.iter().map(|(_, step)| step.clone()).collect();
        let solvable = plain::search(self.plain.goals.iter().cloned().collect(), &steps, MOST_STATES);
        for _ in (0..8).filter(|_| solvable.are_all) {
            let mut state = after(&self.case.goal, &effect(&scramble(dice, &self.case.defined, 9), &self.case.defined));
            let (_, slots, _) = dice.pick(&self.case.orbits().collect::<Vec<_>>());
            let [a, b] = [0; 2].map(|_| slots.start + dice.below(slots.len()));
            state.swap(a, b);
            state[a].orientation = (state[a].orientation + dice.below(2) as u8) % state[a].modulus;
            let is_solvable =
                self.plain.befores.iter().any(|step| solvable.distances.contains_key(&after(&state, step)));
            let text = self.case.write_state(&state);
            let outcome = run(&mut self.search, &text, &request!(max_length: 0; self.request));
            assert_eq!(outcome.unreachable.is_none(), is_solvable, "{text} for {}", self.question());
            *tally.entry(if is_solvable { "solvable" } else { "unsolvable" }).or_default() += 1;
        }
    }
}

#[test]
fn random_searches_match_the_plain_enumeration() {
    let mut tally = Tally::new();
    let run = |seed: u64, tally: &mut Tally| {
        let dice = &mut Dice(seed);
        let mut trial = std::iter::repeat_with(|| Trial::new(dice, tally)).flatten().next().unwrap();
        // First with no table open, and last with whatever the search has built by then.
        if seed.is_multiple_of(2) {
            trial.compare_reach(dice, tally);
        }
        (0..3).for_each(|_| trial.compare_lists(dice, tally));
        trial.compare_reach(dice, tally);
        let names: Vec<_> = trial.search.tables().map(|info| info.name()).collect();
        let kind = match names[..] {
            [] => "no table",
            ["test"] => "own table",
            _ => "parts",
        };
        *tally.entry(kind).or_default() += 1;
    };
    let fails = |&seed: &u64| panic::catch_unwind(panic::AssertUnwindSafe(|| run(seed, &mut tally))).is_err();
    let failed: Vec<u64> = seeds(SEEDS).filter(fails).collect();
    println!("{tally:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    for kind in ["before", "after", "to", "solutions", "solvable", "unsolvable", "no table", "own table", "parts"] {
        assert!(tally.get(kind).is_some_and(|&count| count >= 5), "too few cases have {kind}");
    }
}
