//! Seeded random generators, one-way and with costs, against the plain search.

use std::{collections::BTreeMap, ops::Range, panic};

use puzzlebase::{
    Control, Distance,
    build::{Builder, Count, Plan},
    catalog::{AnyTable, Catalog, Question, Sample},
    search::{Request, Search},
};
use serde_json::json;

use super::{
    count, entry,
    plain::{Levels, Points, after, inverse, powers, search, text},
};
use crate::common::dice::Dice;

struct Group {
    goal: Points,
    /// They are called `a`, `b` and so on.
    generators: Vec<Points>,
    metric: &'static str,
    /// For each generator, its own cost and that of its square.
    costs: Vec<[Option<usize>; 2]>,
}

fn name(generator: usize) -> char {
    char::from(b'a' + generator as u8)
}

impl Group {
    /// Half of them have a symmetry, which is hidden by the order of the points.
    fn invent(dice: &mut Dice, points: usize) -> Self {
        let order = dice.shuffled(0..points);
        let mut mirror: Points = (0..points).collect();
        order.chunks_exact(2).for_each(|pair| mirror.swap(pair[0], pair[1]));
        let is_symmetric = dice.one_in(2);
        let has_costs = dice.one_in(2);
        let kinds = dice.pick(&[points, points, 3, 4]);
        let mut goal = vec![0; points];
        for (place, &point) in order.iter().enumerate() {
            goal[point] = place % (kinds + kinds % 2);
        }
        let metric = dice.pick(&["listed", "listed", "htm", "qtm"]);
        let mut group = Self { goal, generators: Vec::new(), metric, costs: Vec::new() };
        for _ in 0..2 + dice.below(2) {
            let moved = &dice.shuffled(0..points)[..2 + dice.below(points - 1)];
            let mut step: Points = (0..points).collect();
            moved.iter().zip(dice.shuffled(moved)).for_each(|(&point, &source)| step[point] = source);
            let costs = [2, 3].map(|odds| (has_costs && dice.one_in(odds)).then(|| 1 + dice.below(4)));
            let image = after(&after(&mirror, &step), &mirror);
            for step in [Some(step), is_symmetric.then_some(image)].into_iter().flatten() {
                // A cost is that of what a move does, so no two generators may share a power.
                let is_new = group.generators.iter().flat_map(powers).all(|known| !powers(&step).contains(&known));
                if is_new && (2..=30).contains(&(powers(&step).len() + 1)) {
                    let has_square = metric != "listed" && powers(&step).len() > 1;
                    group.costs.push([costs[0], costs[1].filter(|_| has_square)]);
                    group.generators.push(step);
                }
            }
        }
        group
    }

    /// The powers of one generator that are moves, each with its cost.
    fn family(&self, generator: usize) -> Vec<(Points, usize)> {
        let all = powers(&self.generators[generator]);
        let [of_all, of_square] = self.costs[generator];
        let cost = |power: usize| {
            let by_metric = if self.metric == "qtm" { power.min(all.len() + 1 - power) } else { 1 };
            of_square.filter(|_| power == 2).or(of_all).unwrap_or(by_metric)
        };
        let count = if self.metric == "listed" { 1 } else { all.len() };
        (1..=count).map(|power| (all[power - 1].clone(), cost(power))).collect()
    }

    fn moves(&self) -> Vec<(Points, usize)> {
        (0..self.generators.len()).flat_map(|generator| self.family(generator)).collect()
    }

    fn recipe(&self, more: &str) -> String {
        let generators: BTreeMap<_, _> =
            self.generators.iter().enumerate().map(|(at, step)| (name(at), step)).collect();
        let mut costs = Vec::new();
        for (generator, own) in self.costs.iter().enumerate() {
            let given = ["", "2"].iter().zip(own).filter_map(|(amount, cost)| Some((amount, (*cost)?)));
            costs.extend(given.map(|(amount, cost)| format!("{}{amount} = {cost}", name(generator))));
        }
        let definition = json!({ "central_state": self.goal, "generators": generators });
        format!("puzzle = '''{definition}'''\nmetric = '{}'\ncosts = {{ {} }}\n{more}", self.metric, costs.join(", "))
    }

    /// The generator of a word such as `a2'`, and what the word does.
    fn word(&self, word: &str) -> (usize, Points) {
        let generator = usize::from(word.as_bytes()[0] - b'a');
        let power = &powers(&self.generators[generator])[word[1..].trim_end_matches('\'').parse().unwrap_or(1) - 1];
        (generator, if word.ends_with('\'') { inverse(power) } else { power.clone() })
    }

    fn words<'a>(&'a self, moves: &'a str) -> impl Iterator<Item = (usize, Points)> {
        moves.split([' ', '(', ')']).filter(|word| !word.is_empty()).map(|word| self.word(word))
    }

    /// What a solution costs. It must keep to the moves, and reach the goal.
    fn cost_of(&self, state: &Points, solution: &str) -> usize {
        let mut state = state.clone();
        let mut total = 0;
        for (generator, step) in self.words(solution) {
            total += self.family(generator).iter().find(|(own, _)| *own == step).expect(solution).1;
            state = after(&state, &step);
        }
        assert_eq!(state, self.goal, "{solution}");
        total
    }
}

fn check_counts(recipe: &str, levels: &Levels, dice: &mut Dice) {
    let counts = levels.counts();
    let mut wanted: Vec<String> = levels.states[counts.len() - 1].iter().map(text).collect();
    wanted.sort();
    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path()).entry_from_toml("test", recipe).unwrap();

    let plan = Plan::start_count(&Builder::new(), &entry, 3).unwrap();
    for depth in (0..).take_while(|&depth| plan.needs(depth).unwrap()) {
        (0..plan.shards()).for_each(|shard| plan.run(depth, shard).unwrap());
        assert_eq!(plan.states_at(depth).unwrap(), counts.get(depth).copied().unwrap_or(0));
    }
    let on_disk = plan.growth(&Count { max_depth: None, furthest: usize::MAX }).unwrap();
    for mut growth in [on_disk, count(&entry, None, usize::MAX)] {
        growth.furthest.sort();
        assert_eq!((&growth.histogram, growth.complete, &growth.furthest), (&counts, true, &wanted));
    }
    let last = dice.below(counts.len() - 1);
    let growth = count(&entry, Some(last), 1);
    assert_eq!((&growth.histogram[..], growth.complete, growth.furthest.len()), (&counts[..=last], false, 0));
}

/// Gives the text of the file.
fn check_table(group: &Group, recipe: &str, levels: &Levels, dice: &mut Dice) -> String {
    let file = Builder::new().build_in_memory("test", entry(recipe).recipe()).unwrap();
    assert_eq!(file.info().histogram(), levels.counts());
    let reopened = puzzlebase::catalog::TableFile::from_bytes(file.as_bytes()).unwrap();
    let table = AnyTable::try_from(reopened).unwrap();
    table.verify_deep().unwrap();
    for (depth, level) in levels.states.iter().enumerate().filter(|(_, level)| !level.is_empty()) {
        let state = dice.pick(level);
        let answer = table.answer(&table.parse(&text(&state), None).unwrap(), Question::new().solutions(2)).unwrap();
        assert_eq!(answer.distance, Distance::Exact(depth as u16));
        let solutions = answer.solutions.unwrap();
        assert!(!solutions.is_empty() && solutions.iter().all(|solution| group.cost_of(&state, solution) == depth));

        let sample = Sample::new(1).depths(depth as u32..=depth as u32).seed(1);
        let drawn = table.sample(&sample).unwrap().next().unwrap().unwrap().state;
        let (_, scramble) = table.scramble(&drawn).unwrap().unwrap();
        let made = group.words(&scramble).fold(group.goal.clone(), |state, (_, step)| after(&state, &step));
        assert_eq!((text(&made), levels.distances[&made]), (table.write(&drawn).unwrap(), depth), "{scramble}");
    }
    String::from_utf8_lossy(file.as_bytes()).into_owned()
}

fn check_searches(group: &Group, levels: &Levels, dice: &mut Dice) {
    let request = Request { memory: Some(48 << 20), limit: Some(3), slack: Some(0), ..Request::default() };
    let mut search = Search::new(&[entry(&group.recipe(""))], None, &request).unwrap();
    for (depth, level) in levels.states.iter().enumerate().filter(|(_, level)| !level.is_empty()).take(20) {
        let state = dice.pick(level);
        let outcome = search.run(&text(&state), &request, &Control::new()).unwrap();
        assert_eq!(outcome.length, Some(depth));
        assert!(outcome.solutions.iter().all(|solution| group.cost_of(&state, &solution.moves) == depth));
    }
}

/// Checks the first group of each seed that has so many points and `is_fit`. `SEEDS=1000..9000` tries other seeds.
fn each_group(
    seeds: Range<u64>,
    points: &[usize],
    is_fit: fn(&Levels) -> bool,
    mut check: impl FnMut(&Group, &Levels, &mut Dice),
) {
    let seeds = std::env::var("SEEDS").map_or(seeds, |range| {
        let (from, to) = range.split_once("..").expect("SEEDS is a range");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let fails = |&seed: &u64| {
        let dice = &mut Dice(seed);
        let (group, levels) = loop {
            let points = dice.pick(points);
            let group = Group::invent(dice, points);
            let levels = search(&group.goal, &group.moves(), 6000);
            if is_fit(&levels) {
                break (group, levels);
            }
        };
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| check(&group, &levels, dice)));
        outcome.inspect_err(|_| eprintln!("That was seed {seed}:\n{}", group.recipe(""))).is_err()
    };
    let failed: Vec<u64> = seeds.filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

#[test]
fn counts_tables_and_searches_match_the_plain_search() {
    let mut files = Vec::new();
    let is_fit = |levels: &Levels| levels.are_all && levels.distances.len() >= 100 && levels.states.len() < 100;
    each_group(0..60, &[6, 7, 7, 8, 9, 10], is_fit, |group, levels, dice| {
        for symmetry in [false, true] {
            let recipe = group.recipe(&format!("symmetry = {symmetry}"));
            check_counts(&recipe, levels, dice);
            files.push(check_table(group, &recipe, levels, dice));
        }
        check_searches(group, levels, dice);
    });
    for rule in ["metric = \"listed\"", "costs = "] {
        for layout in [r#""style":"tiled""#, r#""symmetries":[{"#] {
            assert!(
                files.iter().any(|file| file.contains(rule) && file.contains(layout)),
                "none has {rule} and {layout}"
            );
        }
    }
}

#[test]
fn the_first_depths_of_vast_groups_match_the_plain_search() {
    each_group(
        0..30,
        &[18, 30, 70],
        |levels| !levels.are_all && levels.distances.keys().next().unwrap().iter().max() > Some(&10),
        |group, levels, dice| {
            let growth = count(&entry(&group.recipe("")), Some(levels.states.len() - 1), 0);
            assert_eq!((growth.histogram, growth.complete), (levels.counts(), false));
            if dice.one_in(4) {
                check_searches(group, levels, dice);
            }
        },
    );
}

/// Many alike points make a flat table, which is searched state by state.
#[test]
fn patterns_with_no_tiles_match_the_plain_search() {
    for (metric, costs) in [("listed", [None; 2]), ("listed", [Some(3), None]), ("htm", [Some(2), Some(5)])] {
        let points = 18;
        let shift = (1..points).chain([0]).collect();
        let twirl = [1, 2, 0].into_iter().chain(3..points).collect();
        let goal = (0..points).map(|point| usize::from(point < 8)).collect();
        let group = Group { goal, generators: vec![shift, twirl], metric, costs: vec![[None; 2], costs] };
        let levels = search(&group.goal, &group.moves(), usize::MAX);
        check_counts(&group.recipe(""), &levels, &mut Dice(1));
        assert!(check_table(&group, &group.recipe(""), &levels, &mut Dice(1)).contains(r#""style":"flat""#));
    }
}
