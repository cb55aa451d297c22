//! Cuts one depth of the search into tasks, leaving out those that a symmetry of the cube makes of others.

use super::{
    node::{FAR, NEAR, Node},
    rules::Rules,
    step::{self, Step, StepSet},
};
use crate::{
    cube::{Face, Metric, Turn},
    solve::symmetry::Symmetry,
};

/// A task has made at least this many steps, and makes its next on one layer.
const STEPS_MADE: usize = 3;
/// The three turns of the first face. Each later layer has the next three bits.
const FACE_TURNS: StepSet = 0b111;
/// The least depth that can be cut.
pub(super) const SHALLOWEST: u8 = STEPS_MADE as u8 + 2;

struct Cutter<'a> {
    rules: &'a Rules,
    metric: Metric,
    depth: usize,
    /// Every *run*: turns of one or both faces of an axis. A symmetry maps a run to a run. It may reverse the fixed order
    /// of the two faces, so single turns would not do.
    runs: Vec<Vec<Turn>>,
    tasks: Vec<Node>,
}

/// What a symmetry does to a solution.
struct Action {
    /// For each run, the index of its image.
    runs: Vec<usize>,
    /// Whether it exchanges the two ends.
    inverts: bool,
}

impl Action {
    fn new(symmetry: &Symmetry, runs: &[Vec<Turn>]) -> Self {
        let image = |run: &Vec<Turn>| {
            let image = symmetry.renamed(run);
            runs.iter().position(|other| *other == image).expect("a run becomes a run")
        };
        Self { runs: runs.iter().map(image).collect(), inverts: symmetry.inverts }
    }

    /// What becomes of the runs at the front and at the back.
    fn image(&self, ends: [Option<usize>; 2]) -> [Option<usize>; 2] {
        let [front, back] = ends.map(|run| run.map(|run| self.runs[run]));
        if self.inverts { [back, front] } else { [front, back] }
    }
}

fn all_runs() -> Vec<Vec<Turn>> {
    let mut runs = Vec::new();
    for &face in &Face::ALL[..3] {
        // Two digits in base 4, not both 0: the quarter turns of the opposite face, and of this one.
        for quarters in 1..16 {
            let both = [Turn::new(face, quarters % 4), Turn::new(face.opposite(), quarters / 4)];
            runs.push(both.into_iter().flatten().collect());
        }
    }
    runs
}

/// The roots of the tasks. Some image of each solution of length `depth` goes through exactly one of them.
pub(super) fn tasks(rules: &Rules, metric: Metric, symmetries: &[Symmetry], depth: u8) -> Vec<Node> {
    let runs = all_runs();
    let actions: Vec<Action> = symmetries.iter().map(|symmetry| Action::new(symmetry, &runs)).collect();
    let mut cutter = Cutter { rules, metric, depth: depth.into(), runs, tasks: Vec::new() };
    cutter.reduce(Node::root(rules.steps), &actions.iter().collect::<Vec<_>>());
    cutter.tasks
}

impl Cutter<'_> {
    /// Extends `node` by runs, but only by the least of those that the symmetries in `group` exchange.
    /// A symmetry that inverts maps the front to the back, so with one of those a run is made at each end.
    fn reduce(&mut self, node: Node, group: &[&Action]) {
        let at_both_ends = group.iter().any(|action| action.inverts);
        let longest_run = self.runs.iter().map(|run| self.metric.length(run)).fold(0, usize::max);
        let most_added = if at_both_ends { 2 * longest_run } else { longest_run };
        if group.len() == 1 || node.len() > STEPS_MADE || node.len() + most_added + 2 > self.depth {
            return self.split(node);
        }
        let fronts = self.runs_at(&node, NEAR);
        let backs = if at_both_ends { self.runs_at(&node, FAR) } else { vec![None] };
        for &front in &fronts {
            for &back in &backs {
                let ends = [front, back];
                if group.iter().any(|action| action.image(ends) < ends) {
                    continue;
                }
                let stabiliser: Vec<&Action> =
                    group.iter().copied().filter(|action| action.image(ends) == ends).collect();
                let mut extended = node;
                for run in ends {
                    if let Some(run) = run {
                        extended = self.after(extended, run);
                    }
                    extended = extended.flipped();
                }
                self.reduce(extended, &stabiliser);
            }
        }
    }

    /// The indices of the runs that may be made at one `end` of `node`.
    fn runs_at(&self, node: &Node, end: usize) -> Vec<Option<usize>> {
        let may_be_made = |&run: &usize| node.allowed[end] & axis_turns(self.runs[run][0]) != 0;
        (0..self.runs.len()).filter(may_be_made).map(Some).collect()
    }

    /// The node after a whole run, which no turn of that axis may follow.
    fn after(&self, mut node: Node, run: usize) -> Node {
        let allowed = self.rules.steps & !axis_turns(self.runs[run][0]);
        for step in self.metric.steps(&self.runs[run]).map(Step::of) {
            if step.is_in(self.metric) {
                node = node.then(step.index(), allowed);
            } else {
                // A half turn is two steps here. Its face's clockwise turn comes just before it.
                let quarter = step.index() - 1;
                node = node.then(quarter, allowed).then(quarter, allowed);
            }
        }
        node
    }

    /// Expands a node into tasks as the search would, but with no lookups.
    fn split(&mut self, mut node: Node) {
        if let Some(share) = self.rules.deferred_share(&node) {
            self.split(share);
            node.allowed[NEAR] &= !self.rules.deferred;
        }
        if node.len() >= STEPS_MADE {
            let on_layer = |first: Step| node.with_near(node.allowed[NEAR] & FACE_TURNS << first.index());
            self.tasks.extend(Step::all().step_by(3).map(on_layer).filter(|task| task.allowed[NEAR] != 0));
            return;
        }
        for step in step::members(node.allowed[NEAR]).map(Step::index) {
            self.split(node.then(step, self.rules.follows[usize::from(node.is_inverted())][step]));
        }
    }
}

/// The steps on the axis of `turn`.
fn axis_turns(turn: Turn) -> StepSet {
    /// Those of U, of D, and of the slice between them.
    const FIRST_AXIS: StepSet = 0o007_007_007;
    FIRST_AXIS << (3 * Step::of(&[turn]).axis())
}
