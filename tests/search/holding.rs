//! Seeded scrambles with slices and rotations, under any combination of options. Each solution is made on plain
//! stickers, and the lengths are those of a plain search.
//!
//! `SEEDS=1000..9000 cargo test --test search holding` tries others.

use std::{collections::BTreeMap, panic};

use puzzlebase::{
    build::Builder,
    catalog::{AnyTable, Question},
    search::{Request, Search},
};

use crate::{
    dice::Dice,
    preset, recipe, request, run, seeds,
    solids::{Point, Shuffle, Solid, inverse, then},
};

/// The most sequences that the plain search tries.
const MOST_SEQUENCES: usize = 40_000;

const WHOLE_CUBE: &str = "puzzle = 'cube'\nsolved = ['edges', 'corners']";
const CROSS: &str = "puzzle = 'cube'\nsolved = ['DF', 'DR', 'DB', 'DL']";
const LAYER: &str = "pattern.CORNERS = { pieces = [0,0,0,0,4,5,6,7], orientationMod = [1,1,1,1,0,0,0,0] }";

struct Puzzle {
    recipe: String,
    solid: Solid,
    /// The goal's own moves first, and then others.
    moves: Vec<Vec<&'static str>>,
    /// What else a scramble may have.
    extras: Vec<&'static str>,
    /// The places that the goal looks at, where that is not all.
    part: Option<Vec<usize>>,
}

fn puzzles() -> Vec<Puzzle> {
    let puzzle =
        |recipe: &str, solid: Solid, moves: &[&'static str], extras: &'static str, part: Option<fn(Point) -> bool>| {
            Puzzle {
                recipe: recipe.to_owned(),
                moves: moves.iter().map(|moves| moves.split(' ').collect()).collect(),
                extras: extras.split(' ').collect(),
                part: part.map(|has| (0..solid.places.len()).filter(|&place| has(solid.places[place])).collect()),
                solid,
            }
        };
    let is_cross = |point: Point| {
        let zeros = point.iter().filter(|it| it.abs() < 0.1).count();
        zeros == 2 || zeros == 1 && point[1] < -0.5
    };
    let is_low = |point: Point| point[1] < -0.1;
    let cube = ["U R F D L B", "R U", "R U F", "M U", "R Rw U", "U D F E"];
    let (small, skewb) = (["U R F", "R L U", "D B", "R U"], ["R U L B", "D R", "R U", "D R L"]);
    let skewb_layer = format!("puzzle = 'skewb'\n{LAYER}\npattern.CENTERS = {{ pieces = [0,0,0,0,0,5] }}");
    vec![
        puzzle(WHOLE_CUBE, Solid::cube(3), &cube, "x y z M E S Rw", None),
        puzzle(CROSS, Solid::cube(3), &cube, "x y z M E S Fw", Some(is_cross)),
        puzzle("puzzle = '2x2x2'", Solid::cube(2), &small, "x y z L D", None),
        puzzle(&format!("puzzle = '2x2x2'\n{LAYER}"), Solid::cube(2), &small, "x y z L B", Some(is_low)),
        puzzle("puzzle = 'skewb'", Solid::skewb(), &skewb, "x y z D", None),
        puzzle(&skewb_layer, Solid::skewb(), &skewb, "x y z D", Some(is_low)),
        puzzle("puzzle = 'pyraminx'", Solid::pyraminx(), &["U L R B", "R U", "U L B"], "Uv Rv u l r b", None),
        puzzle(
            "puzzle = '4x4x4'",
            Solid::cube(4),
            &["U R F D L B Uw Rw Fw Dw Lw Bw", "R U", "Rw U L"],
            "x y z M",
            None,
        ),
    ]
}

impl Puzzle {
    /// Whether it has centres, which name its colours.
    fn is_cube(&self) -> bool {
        self.solid.places.len() == 54
    }

    /// The stickers that name the colours: a cube's centres, or else those that no move displaces.
    fn fixed(&self, flags: &Flags) -> Vec<usize> {
        let moves: Vec<_> =
            self.moves[0].iter().chain(&flags.moves).chain(&flags.before).map(|name| self.solid.made(name)).collect();
        let is_fixed = |&place: &usize| {
            if self.is_cube() {
                place % 9 == 4
            } else {
                self.part.is_some() && moves.iter().all(|step| step[place] == place)
            }
        };
        (0..self.solid.places.len()).filter(is_fixed).collect()
    }

    /// The first rotation that has the `fixed` stickers where `state` has them.
    fn hold_of(&self, state: &Shuffle, fixed: &[usize]) -> &Shuffle {
        self.solid.rotations.iter().find(|hold| fixed.iter().all(|&place| hold[place] == state[place])).unwrap()
    }

    /// The places of all stickers but a Pyraminx's tips.
    fn counted(&self) -> Vec<usize> {
        let has_tips = self.solid.rotations.len() == 12;
        (0..self.solid.places.len()).filter(|place| !has_tips || place % 3 > 0).collect()
    }
}

/// One question, as its flags put it.
#[derive(Clone, Debug)]
struct Flags {
    scramble: String,
    moves: Vec<&'static str>,
    has_own_moves: bool,
    metric: Option<&'static str>,
    before: Option<&'static str>,
    after: Option<&'static str>,
    to: Option<String>,
    colour: Option<&'static str>,
    axis: Option<&'static str>,
    inverse: bool,
    niss: bool,
}

impl Flags {
    fn draw(dice: &mut Dice, puzzle: &Puzzle) -> Self {
        let has_own_moves = dice.one_in(2);
        let mut moves = if has_own_moves { puzzle.moves[0].clone() } else { dice.pick(&puzzle.moves[1..]) };
        let metric = dice.pick(&[None, None, Some("qtm"), (puzzle.is_cube() && has_own_moves).then_some("stm")]);
        moves.extend(["M", "E", "S"].into_iter().filter(|_| metric == Some("stm")));
        let words = |dice: &mut Dice, most: usize| {
            let count = 1 + dice.below(most);
            let word = |_| {
                let from = if dice.one_in(3) { &puzzle.extras } else { &moves };
                format!("{}{}", dice.pick(from), dice.pick(&["", "'", "2"]))
            };
            (0..count).map(word).collect::<Vec<_>>().join(" ")
        };
        let (inverse, niss, is_whole) = (dice.one_in(5), dice.one_in(5), puzzle.part.is_none());
        let is_one_sided = !inverse && !niss;
        let to = (is_one_sided && is_whole && dice.one_in(3)).then(|| words(dice, 2));
        let start = to.clone().filter(|_| dice.one_in(2)).unwrap_or_default();
        let colours: &[_] = if puzzle.is_cube() { &["all", "white", "green,red"] } else { &["all"] };
        let colour = (to.is_none() && dice.one_in(3)).then(|| dice.pick(colours));
        let may_have_axis = to.is_none() && colour.is_none() && puzzle.is_cube();
        Self {
            scramble: format!("{start} {}", words(dice, 4)),
            before: (is_one_sided && dice.one_in(4)).then(|| dice.pick(&["U", "R", "y"])),
            after: (is_one_sided && is_whole && puzzle.is_cube() && dice.one_in(3)).then_some("U"),
            axis: (may_have_axis && dice.one_in(3))
                .then(|| dice.pick(if is_whole { &["all"] } else { &["all", "rl", "ud,fb"] })),
            moves,
            has_own_moves,
            metric,
            to,
            colour,
            inverse,
            niss,
        }
    }

    fn request(&self) -> Request {
        Request {
            moves: if self.has_own_moves { None } else { Some(self.moves.join(",")) },
            metric: self.metric.map(str::to_owned),
            before: self.before.map(str::to_owned),
            after: self.after.map(str::to_owned),
            to: self.to.clone(),
            ..self.holds_and_sides()
        }
    }

    /// The request that leaves the goal as it is.
    fn holds_and_sides(&self) -> Request {
        Request {
            colour: self.colour.map(str::to_owned),
            axis: self.axis.map(str::to_owned),
            inverse: self.inverse,
            niss: self.niss,
            ..Request::default()
        }
    }

    /// Each power of each move, with its cost.
    fn steps(&self, solid: &Solid) -> Vec<(Shuffle, usize)> {
        let powers = self.moves.iter().flat_map(|&name| (1..solid.order(name)).map(move |power| (name, power)));
        let cost =
            |name, power: usize| if self.metric == Some("qtm") { power.min(solid.order(name) - power) } else { 1 };
        powers.map(|(name, power)| (solid.made(&format!("{name} ").repeat(power)), cost(name, power))).collect()
    }
}

/// One way to go about a question: a first rotation, and the look that must then be reached, in any hold.
struct Attempt {
    rotation: Shuffle,
    /// Each a list of places with their colours.
    goals: Vec<Vec<(usize, usize)>>,
}

impl Attempt {
    fn all(puzzle: &Puzzle, flags: &Flags, has_tips: bool) -> Vec<Self> {
        let (solid, state) = (&puzzle.solid, puzzle.solid.made(&flags.scramble));
        let places = if has_tips { (0..state.len()).collect() } else { puzzle.counted() };
        let fixed = &puzzle.fixed(flags);
        // A part is solved against the stickers that name the colours.
        let places = puzzle.part.as_ref().map_or(places, |part| [&part[..], fixed].concat());
        let start = puzzle.hold_of(&state, fixed);
        let is_wanted = |hold: &&Shuffle| match (flags.colour, flags.axis) {
            (Some("all"), _) | (_, Some("all")) => true,
            (Some(colours), _) => {
                colours.contains(["white", "red", "green", "yellow", "orange", "blue"][start[hold[31]] / 9])
            }
            (_, Some(axes)) => axes.contains(["ud", "rl", "fb"][hold[31] / 9 % 3]),
            _ => **hold == solid.rotations[0],
        };
        let keeps_names = puzzle.is_cube() && (flags.inverse || flags.niss || flags.axis.is_some());
        let rotates = flags.colour.or(flags.axis).is_some() && !(keeps_names && flags.has_own_moves);
        let attempt = |hold: &Shuffle| {
            let rotation = if rotates { hold } else { &solid.rotations[0] };
            // It is held as the puzzle is when its solution starts, which is where a free last move is named.
            let target = solid.made(flags.to.as_deref().unwrap_or_default());
            let target = then(&target, &inverse(puzzle.hold_of(&target, fixed)));
            let target = then(&target, puzzle.hold_of(&then(&state, rotation), fixed));
            let seen = if rotates && !fixed.is_empty() { &solid.rotations[0] } else { hold };
            let undone = (0..4).map(|power| solid.made(&format!("{} ", flags.after.unwrap_or_default()).repeat(power)));
            let ends =
                undone.take(if flags.after.is_some() { 4 } else { 1 }).map(|free| then(&then(&target, &free), seen));
            let look =
                |end: &Shuffle, turn: &Shuffle| places.iter().map(|&at| (turn[at], solid.colours[end[at]])).collect();
            let goals = ends.flat_map(|end| solid.rotations.iter().map(move |turn| look(&end, turn))).collect();
            Self { rotation: rotation.clone(), goals }
        };
        solid.rotations.iter().filter(is_wanted).map(attempt).collect()
    }

    fn is_done(&self, solid: &Solid, state: &Shuffle) -> bool {
        self.goals.iter().any(|goal| goal.iter().all(|&(place, colour)| solid.colours[state[place]] == colour))
    }

    /// Whether some moves of just this cost reach the goal. Those on the inverse, if `may_premove`, come first.
    fn reaches(
        &self,
        solid: &Solid,
        steps: &[(Shuffle, usize)],
        state: &Shuffle,
        cost: usize,
        sides: [bool; 2],
        may_switch: bool,
    ) -> bool {
        let [may_move, may_premove] = sides;
        let goes_on = |(step, own): &(Shuffle, usize)| {
            may_premove && self.reaches(solid, steps, &then(step, state), cost - own, [may_switch, true], may_switch)
                || may_move && self.reaches(solid, steps, &then(state, step), cost - own, [true, false], may_switch)
        };
        if cost == 0 { self.is_done(solid, state) } else { steps.iter().filter(|step| step.1 <= cost).any(goes_on) }
    }
}

/// The puzzle after a scramble and a solution, whose moves in parentheses are made on the inverse.
fn made(solid: &Solid, scramble: &str, solution: &str) -> Shuffle {
    let side =
        |side: usize| solid.made(&solution.split(['(', ')']).skip(side).step_by(2).collect::<Vec<_>>().join(" "));
    then(&then(&inverse(&side(1)), &solid.made(scramble)), &side(0))
}

/// The length of a shortest solution, as the search and the plain one both give it.
fn compare(dice: &mut Dice, puzzle: &Puzzle, flags: &Flags) -> Option<usize> {
    let (solid, steps) = (&puzzle.solid, flags.steps(&puzzle.solid));
    let befores: Vec<_> =
        (0..4).map(|power| solid.made(&format!("{} ", flags.before.unwrap_or_default()).repeat(power))).collect();
    let (attempts, befores) =
        (Attempt::all(puzzle, flags, false), &befores[..if flags.before.is_some() { 4 } else { 1 }]);
    let most = (MOST_SEQUENCES / attempts.len() / befores.len()).ilog(steps.len()).min(5) as usize;
    let is_solved_in = |&cost: &usize| {
        attempts.iter().any(|attempt| {
            let state = then(&solid.made(&flags.scramble), &attempt.rotation);
            let sides = [true, flags.inverse || flags.niss];
            befores.iter().any(|free| attempt.reaches(solid, &steps, &then(&state, free), cost, sides, flags.niss))
        })
    };
    let shortest = (0..=most).find(is_solved_in);

    let request = Request {
        memory: Some(48 << 20),
        max_length: Some(most as u8),
        limit: Some(50),
        all: dice.one_in(2),
        best: dice.one_in(2),
        one_ending: dice.one_in(3),
        ..flags.request()
    };
    let mut search = Search::new(&[recipe(&puzzle.recipe)], None, &request).unwrap();
    let outcome = run(&mut search, &flags.scramble, &request);
    let solutions = outcome.solutions;
    assert_eq!(outcome.length, shortest, "{:?}", solutions.first().map(ToString::to_string));
    assert!(shortest.is_none() || outcome.unreachable.is_none());
    let strict = Attempt::all(puzzle, &Flags { after: None, ..flags.clone() }, true);
    for solution in &solutions {
        let end = made(solid, &flags.scramble, &solution.to_string());
        assert!(strict.iter().any(|attempt| attempt.is_done(solid, &end)), "{solution} does not reach the goal");
        let cost = |word: &str| steps.iter().find(|step| step.0 == solid.made(word)).expect("it is one of the moves").1;
        assert_eq!(solution.moves.replace(['(', ')'], "").split_whitespace().map(cost).sum::<usize>(), solution.length);
    }
    shortest
}

#[test]
fn any_options_give_shortest_solutions_that_work_on_stickers() {
    let (puzzles, mut tally) = (puzzles(), BTreeMap::<_, usize>::new());
    let fails = |&seed: &u64| {
        let (dice, puzzle) = (&mut Dice(seed), &puzzles[seed as usize % puzzles.len()]);
        let flags = Flags::draw(dice, puzzle);
        let Ok(length) = panic::catch_unwind(panic::AssertUnwindSafe(|| compare(dice, puzzle, &flags))) else {
            println!("seed {seed}: {:?} with {flags:?}", puzzle.recipe);
            return true;
        };
        let Flags { before, after, to, colour, axis, metric, inverse, niss, has_own_moves, .. } = &flags;
        let given = [before, after, colour, axis, metric].map(Option::is_some).into_iter().chain([
            to.is_some(),
            *inverse,
            *niss,
            !has_own_moves,
        ]);
        given
            .enumerate()
            .for_each(|(flag, is_given)| *tally.entry(flag).or_default() += usize::from(is_given && length > Some(0)));
        false
    };
    let failed: Vec<u64> = seeds(0..480).filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(tally.values().all(|&count| count >= 5), "too few solutions have some flag: {tally:?}");
}

#[test]
fn a_table_and_a_search_agree_and_its_solutions_work_on_stickers() {
    for (puzzle, moves) in
        puzzles()[1..7].iter().flat_map(|puzzle| puzzle.moves[..2].iter().map(move |moves| (puzzle, moves)))
    {
        let goal = recipe(&format!("moves = {moves:?}\n{}", puzzle.recipe));
        let table: AnyTable = Builder::new().build_in_memory("test", goal.recipe()).unwrap().try_into().unwrap();
        let mut search = Search::new(&[goal], None, &Request::default()).unwrap();
        for seed in 0..20 {
            let colour = (seed % 2 == 0).then_some("all");
            let drawn = Flags::draw(&mut Dice(seed), puzzle);
            let flags = Flags {
                moves: moves.clone(),
                colour,
                axis: None,
                before: None,
                after: None,
                to: None,
                inverse: false,
                niss: false,
                ..drawn
            };
            let question = Question::new().solutions(5).neutral(colour.is_some());
            let answer = table.answer(&table.parse(&flags.scramble, None).unwrap(), question).unwrap();
            let outcome = run(&mut search, &flags.scramble, &Request { best: true, ..flags.holds_and_sides() });
            assert_eq!(
                answer.distance.value().map(usize::from),
                outcome.length,
                "{} by {moves:?}: {flags:?}",
                puzzle.recipe
            );
            for solution in answer.solutions.unwrap() {
                let solution = format!("{} {solution}", answer.rotation.as_deref().unwrap_or_default());
                let end = made(&puzzle.solid, &flags.scramble, &solution);
                let is_done =
                    Attempt::all(puzzle, &flags, true).iter().any(|attempt| attempt.is_done(&puzzle.solid, &end));
                assert!(is_done, "{solution} for {} by {moves:?}: {flags:?}", puzzle.recipe);
            }
        }
    }
}

#[test]
fn chains_of_goals_end_at_the_solved_puzzle() {
    let puzzles = puzzles();
    let own = |place: usize| recipe(&puzzles[place].recipe);
    let chains = [
        (0, vec![preset("cube-roux-fb"), own(0)], request!()),
        (0, vec![preset("cube-eo"), own(0)], request!()),
        (0, vec![preset("cube-eo"), own(0)], request!(moves: "R,U,F")),
        (0, vec![preset("cube-htr"), own(0)], request!()),
        (0, vec![preset("cube-roux-fb"), preset("cube-roux-sb"), own(0)], request!(metric: "stm")),
        (0, vec![own(1), own(0)], request!(metric: "stm")),
        (2, vec![own(3), own(2)], request!()),
        (4, vec![own(5), own(4)], request!()),
        (6, vec![own(6), own(6)], request!(moves: "R,U,L")),
    ];
    for (place, goals, changes) in chains {
        let puzzle = &puzzles[place];
        let changes = request!(memory: 256 << 20, max_length: 5, slack: 0, keep: 2, limit: 2; changes);
        let mut steps = Search::new(&goals, None, &changes).unwrap();
        let mut finished = 0;
        for seed in 0..30 {
            let flags = Flags { after: None, to: None, ..Flags::draw(&mut Dice(seed), puzzle) };
            let Request { colour, axis, inverse, niss, .. } = flags.holds_and_sides();
            let request = Request { colour, axis, inverse, niss, ..changes.clone() };
            for line in run(&mut steps, &flags.scramble, &request).solutions {
                let end = made(&puzzle.solid, &flags.scramble, &line.to_string());
                assert!(
                    Attempt::all(puzzle, &flags, true)[0].is_done(&puzzle.solid, &end),
                    "{line} for {goals:?}: {flags:?}"
                );
                finished += 1;
            }
        }
        assert!(finished >= 5, "only {finished} lines of {goals:?} are finished");
    }
}
