//! Each pruning rule by itself. `tests/library/solve` compares whole lists of solutions with a plain search.

use super::{
    node::{FAR, NEAR, Node, STEPS},
    rules::{Marks, Round, Rules, TIGHT_GRADE, TOP_GRADE, Traits},
    step::{self, Step},
};
use crate::{
    cube::{Metric, Turn},
    solve::turns::{self, TurnSet},
};

fn set(text: &str) -> TurnSet {
    let named = |turn: Turn| text.split(' ').any(|name| name == turn.to_string());
    turns::set_of(named)
}

fn rules(metric: Metric, free: &[&str]) -> Rules {
    Rules::new(metric, free.iter().map(|free| Traits { free: set(free), reads_inverse: true, greatest: 12 }).collect())
}

fn steps(metric: Metric) -> TurnSet {
    step::set_of(|step| step.is_in(metric))
}

const HALVES: &str = "U2 R2 F2 D2 L2 B2";
const AXES: [&str; 3] = ["U U2 U' D D2 D'", "R R2 R' L L2 L'", "F F2 F' B B2 B'"];

/// The children that are ruled out, tight and close, when the bound of R is `over` the moves that it has left.
fn proved(rules: &Rules, end: usize, defers: bool, over: i8) -> [TurnSet; 3] {
    let round = Round { end, probe: 0, shift: 0, among: 0, twins: 0 };
    let grade = TIGHT_GRADE.saturating_add_signed(over);
    let marks = rules.proofs(round, defers)[usize::from(grade.min(TOP_GRADE)) * STEPS + Turn::R.index()];
    [marks.ruled_out, marks.tight, marks.close].map(|set| set & turns::set_of(|_| true))
}

#[test]
fn a_bound_is_tight_only_when_it_is_all_the_moves_left() {
    let rules = rules(Metric::Htm, &["U2"]);
    assert_eq!(
        [-2, -1, 0].map(|over| proved(&rules, NEAR, false, over)),
        [[0; 3], [0, 0, set("R")], [0, set("R"), set("R")]]
    );
}

#[test]
fn quarter_turns_share_a_far_bound_only_where_their_half_turn_is_free() {
    let asked = |rules: &Rules| {
        rules.rounds[11][0].iter().filter(|round| round.end == FAR).fold(0, |all, round| all | round.among)
    };
    let shared = rules(Metric::Htm, &[HALVES]);
    let apart = rules(Metric::Htm, &["U2"]);
    assert_eq!(asked(&shared), set("U R F D L B"));
    assert_eq!(asked(&apart), turns::set_of(|_| true) & !set("U2 U'"));
    assert_eq!([&shared, &apart].map(|rules| proved(rules, FAR, false, 1)[0]), [set("R R'"), set("R")]);
    assert_eq!(proved(&shared, NEAR, false, 1)[0], set("R"));
}

#[test]
fn siblings_are_ruled_out_by_their_distance_in_the_metric() {
    let out = |metric, over| proved(&rules(metric, &["U2"]), NEAR, false, over)[0] & steps(metric);
    assert_eq!([1, 2, 3].map(|over| out(Metric::Htm, over)), [set("R"), set("R R2 R'"), steps(Metric::Htm)]);
    assert_eq!([1, 2, 3].map(|over| out(Metric::Qtm, over)), [set("R"), set("R"), steps(Metric::Qtm)]);
}

#[test]
fn a_child_is_cornered_only_if_every_turn_that_may_follow_is_barred() {
    for (metric, tight) in
        [Metric::Htm, Metric::Qtm].into_iter().flat_map(|metric| (0..8).map(move |tight| (metric, tight)))
    {
        let rules = rules(metric, &AXES);
        let barred = (0..3).filter(|probe| tight >> probe & 1 == 1).fold(0, |all, probe| all | set(AXES[probe]));
        for node in [Node::root(rules.steps), Node::root(rules.steps).flipped()] {
            let marks = (0..3).map(|probe| Marks::tight(0o777_777 * (tight >> probe & 1)));
            let stuck =
                turns::set_of(|step| rules.follows[usize::from(node.is_inverted())][step.index()] & !barred == 0);
            assert_eq!(rules.cornered(&node, marks), stuck & rules.steps, "{metric} {tight}");
        }
    }
}

#[test]
fn only_turns_that_are_free_for_every_probe_are_deferred_and_they_cost_one_move() {
    assert_eq!(rules(Metric::Htm, &AXES).deferred, 0);
    assert_eq!(rules(Metric::Qtm, &[HALVES]).deferred, 0);
    let rules = rules(Metric::Htm, &[HALVES, AXES[0]]);
    let share = rules.deferred_share(&Node::root(rules.steps)).unwrap();
    assert!(rules.defers(&share) && share.is_inverted() && rules.deferred_share(&share).is_none());
    assert_eq!(share.allowed, [rules.steps, set("U2 D2")]);
    assert_eq!([-1, 0, 1].map(|over| proved(&rules, NEAR, true, over)[0]), [0, set("R"), set("R R2 R'")]);
    assert_eq!(proved(&rules, FAR, true, 0)[0], 0);
}

#[test]
fn in_slice_turns_each_move_on_one_axis_has_one_spelling() {
    let on_axis = Step::all().filter(|step| step.axis() == 0);
    let mut cubes: Vec<_> = on_axis.clone().map(Step::cube).collect();
    for first in on_axis.clone() {
        let seconds = on_axis.clone().filter(|second| second.may_follow(first, Metric::Stm));
        cubes.extend(seconds.map(|second| first.cube() * second.cube()));
    }
    assert_eq!(cubes.len(), 4 * 4 - 1);
    assert!((0..cubes.len()).all(|place| !cubes[..place].contains(&cubes[place])));
    // R is one slice from L, since R' L is one.
    let ruled_out = rules(Metric::Stm, &["U2"])
        .proofs(Round { end: NEAR, probe: 0, shift: 0, among: 0, twins: 0 }, false)
        [usize::from(TIGHT_GRADE + 2) * STEPS + Turn::R.index()]
    .ruled_out;
    let slice = Step::of(&[Turn::R, Turn::LPrime]);
    assert_eq!(ruled_out, set("R R2 R' L") | step::set_of(|step| step == slice));
}
