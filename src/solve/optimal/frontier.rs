//! The inner loop: many depth-first searches that advance together.
//!
//! The open nodes of all the searches share one stack. A round takes dozens from its top and lists
//! their children. Then it asks one probe about all the children, drops those that are too far, and
//! asks the next probe about the rest. So every lookup is prefetched long before it is read, no branch
//! depends on a table's answer, and a child is multiplied out in full only if it survives.

use super::plan::{Plan, Probe, ProbeSet, STEPS, STILL};
use crate::{
    cube::{Cube, Location, Turn},
    solve::turns::{self, TurnSet},
};
use std::array;

/// The children of one round. Their cubes and cache lines should fit in the first-level cache.
const ROUND: usize = 256;
/// The most moves that any cube needs, in quarter turns.
const LONGEST: usize = 26;
/// Marks a step of the path that was made on the inverse.
const ON_INVERSE: u8 = 0x80;

/// The end of the solution at which the last step was made, and the other one.
const NEAR: usize = 0;
const FAR: usize = 1;

/// A position whose children are still to be tried. Its next step is made at the near end.
#[derive(Clone, Copy)]
struct Node {
    /// The cube that the next step turns, and its inverse, each on three axes.
    cubes: [[Cube; 3]; 2],
    /// The steps that may be made at each end.
    allowed: [TurnSet; 2],
    /// The probes whose bound for the far cube is at most 1 short of `left`.
    close: ProbeSet,
    left: u8,
    /// Whether the near cube is the inverse of the position.
    inverted: bool,
    task: u32,
    /// The step that was made when `i + 1` were left.
    path: [u8; LONGEST],
}

/// A step from a node, and what its lookups have shown so far.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Child {
    allowed: [TurnSet; 2],
    /// For each end, the probes whose bound for the cube at the other end is at most 1 short of `left`.
    close: [ProbeSet; 2],
    left: u8,
    step: u8,
    /// Counted from the top of the stack.
    parent: u8,
}

/// One bit for each child of a round.
type Children = [u64; ROUND / 64];

/// One thread's searches, and what they have found.
pub(super) struct Frontier<'a> {
    plan: &'a Plan,
    depth: u8,
    /// The steps that are left after a task's prefix.
    root_left: u8,
    stack: Vec<Node>,
    survivors: Vec<Node>,
    children: Box<[Child; ROUND]>,
    alive: Children,
    /// The children that one probe is asked about, their cubes and their entries.
    asked: Box<[u8; ROUND]>,
    cubes: Box<[Cube; ROUND]>,
    locations: Box<[Location; ROUND]>,
    pub solutions: Vec<Vec<Turn>>,
    /// For each task, how much of its tree survived. A deeper node counts for more.
    pub promise: Vec<u32>,
    pub nodes: u64,
    pub lookups: u64,
}

impl<'a> Frontier<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            depth: 0,
            root_left: 0,
            stack: Vec::new(),
            survivors: Vec::new(),
            children: Box::new([Child::default(); ROUND]),
            alive: Children::default(),
            asked: Box::new([0; ROUND]),
            cubes: Box::new([Cube::SOLVED; ROUND]),
            locations: Box::new([Location::default(); ROUND]),
            solutions: Vec::new(),
            promise: Vec::new(),
            nodes: 0,
            lookups: 0,
        }
    }

    /// Starts one search for each of `prefixes`, for the solutions of length `depth` that begin with it.
    pub fn start<'p>(
        &mut self,
        cube: &Cube,
        prefixes: impl DoubleEndedIterator<Item = &'p [Turn]> + ExactSizeIterator,
        depth: u8,
    ) {
        let (plan, any) = (self.plan, turns::steps(self.plan.metric));
        self.depth = depth;
        self.stack.clear();
        self.solutions.clear();
        self.promise = vec![0; prefixes.len()];
        let cubes = [*cube, cube.inverse()].map(|cube| plan.axes.map(|rotation| cube.rotated(rotation)));
        for (task, prefix) in prefixes.enumerate().rev() {
            // Until it has had its lookups, a root is a node whose only child is itself.
            let first = prefix.last().map_or(any, |last| plan.follows[0][last.index()]);
            self.root_left = depth - prefix.len() as u8;
            let (allowed, left) = ([first | 1 << STILL, any], self.root_left + 1);
            let mut root =
                Node { cubes, allowed, close: 0, left, inverted: false, task: task as u32, path: [0; LONGEST] };
            for (left, &turn) in (0..usize::from(depth)).rev().zip(prefix) {
                let before = root.cubes;
                Cube::multiply_many(
                    (0..6).map(|at| factors(plan, &before, turn.index(), at / 3, at % 3)),
                    root.cubes.as_flattened_mut(),
                );
                root.path[left] = turn as u8;
            }
            self.stack.push(root);
        }
    }

    /// Advances the searches by one round. False once they have all ended.
    pub fn advance(&mut self) -> bool {
        let (count, parents) = self.list_children();
        self.nodes += count as u64;
        self.alive = array::from_fn(|word| u64::MAX.unbounded_shr((word * 64 + 64).saturating_sub(count) as u32));
        // The far cube is relabelled by a step rather than turned, so its bounds are the likelier to leap.
        for (at, probe) in self.plan.probes.iter().enumerate() {
            self.ask::<FAR>(probe, 1 << at);
        }
        for (at, probe) in self.plan.probes.iter().enumerate().filter(|(_, probe)| probe.reads_inverse) {
            self.ask::<NEAR>(probe, 1 << at);
        }
        self.grow();
        self.stack.truncate(self.stack.len() - parents);
        self.stack.append(&mut self.survivors);
        !self.stack.is_empty()
    }

    /// Fills `children` from the top of the stack. Gives their number and that of their parents.
    fn list_children(&mut self) -> (usize, usize) {
        let (plan, children, mut count, mut parents) = (self.plan, &mut *self.children, 0, 0);
        for (parent, node) in (0..=u8::MAX).zip(self.stack.iter().rev()) {
            if count + Turn::ALL.len() > ROUND {
                break;
            }
            let ([near, far], left) = (node.allowed, node.left - 1);
            let child =
                |step: usize, near| Child { allowed: [near, far], close: [0; 2], left, step: step as u8, parent };
            if near >> STILL != 0 {
                children[count] = child(STILL, near ^ 1 << STILL);
                count += 1;
            } else if left == 0 {
                self.solutions.extend(node.finish(plan, self.depth));
            } else {
                let follows = &plan.follows[usize::from(node.inverted)];
                for step in turns::members(near.into()) {
                    let now_tight = node.close & plan.free_for[step % STEPS];
                    children[count % ROUND] = child(step, follows[step % STEPS] & !plan.free_turns(now_tight));
                    count += 1;
                }
            }
            parents += 1;
        }
        (count, parents)
    }

    /// Lists in `asked` the living children whose step is not one of `except`, and gives their number.
    fn list_living(&mut self, except: TurnSet) -> usize {
        let (children, asked, mut count) = (&*self.children, &mut *self.asked, 0);
        for (word, &alive) in self.alive.iter().enumerate() {
            let is_excepted =
                |bit: usize| u64::from(except >> (usize::from(children[(word * 64 + bit) % ROUND].step) % STEPS) & 1);
            let excepted =
                if except == 0 { 0 } else { turns::members(alive).fold(0, |set, bit| set | is_excepted(bit) << bit) };
            for bit in turns::members(alive ^ excepted) {
                asked[count % ROUND] = (word * 64 + bit) as u8;
                count += 1;
            }
        }
        count
    }

    /// Looks up the cube at one `END` of the living children, and kills those that cannot be solved in time.
    fn ask<const END: usize>(&mut self, probe: &Probe, probe_bit: ProbeSet) {
        let count = self.list_living(if END == FAR { probe.free } else { 0 });
        let (asked, cubes, locations) = (&self.asked[..count], &mut self.cubes[..count], &mut self.locations[..count]);
        let (plan, stack, children) = (self.plan, &self.stack[..], &mut *self.children);
        let pairs = asked.iter().map(|&at| &children[usize::from(at)]);
        Cube::multiply_many(
            pairs.map(|child| factors(plan, &child.parent(stack).cubes, child.step.into(), END, probe.axis)),
            cubes,
        );
        probe.table.locate_many(cubes, locations);
        // Reading all first keeps the stores below from holding up the reads.
        let mut bounds = [0; ROUND];
        for (bound, &location) in bounds.iter_mut().zip(&*locations) {
            *bound = probe.table.lower_bound(location);
        }
        for (&at, &bound) in asked.iter().zip(&bounds) {
            let child = &mut children[usize::from(at)];
            let (left, allowed) = (child.left, child.allowed[1 - END] & !(probe.free * u32::from(bound >= child.left)));
            child.allowed[1 - END] = allowed;
            child.close[1 - END] |= probe_bit * u16::from(bound >= left - 1);
            self.alive[usize::from(at) / 64] ^= u64::from((bound > left) | (allowed == 0)) << (at % 64);
        }
        self.lookups += count as u64;
    }

    /// Makes nodes of the living children, each facing the end that has the fewer steps to try.
    fn grow(&mut self) {
        let count = self.list_living(0);
        let (plan, stack) = (self.plan, &self.stack[..]);
        for child in self.asked[..count].iter().rev().map(|&at| &self.children[usize::from(at)]) {
            let parent = child.parent(stack);
            let near = usize::from(child.allowed[FAR].count_ones() < child.allowed[NEAR].count_ones());
            self.survivors.push(Node {
                allowed: [child.allowed[near], child.allowed[1 - near]],
                close: child.close[near],
                left: child.left,
                inverted: parent.inverted ^ (near == FAR),
                ..*parent
            });
            let node = self.survivors.last_mut().expect("it has just been pushed");
            for end in [NEAR, FAR] {
                let pairs = (0..3).map(|axis| factors(plan, &parent.cubes, child.step.into(), end, axis));
                Cube::multiply_many(pairs, &mut node.cubes[end ^ near]);
            }
            if usize::from(child.step) != STILL {
                node.path[usize::from(child.left)] = child.step | (ON_INVERSE * u8::from(parent.inverted));
            }
            let promise = &mut self.promise[node.task as usize];
            *promise = promise.saturating_add(1 << (2 * (self.root_left - child.left).min(3)));
        }
    }
}

impl Child {
    #[inline(always)]
    fn parent<'a>(&self, stack: &'a [Node]) -> &'a Node {
        &stack[stack.len() - 1 - usize::from(self.parent)]
    }
}

/// The two cubes whose product is the cube at one `end` after `step`, on one `axis`.
#[inline(always)]
fn factors<'a>(
    plan: &'a Plan,
    cubes: &'a [[Cube; 3]; 2],
    step: usize,
    end: usize,
    axis: usize,
) -> (&'a Cube, &'a Cube) {
    let (cube, step) = (&cubes[end][axis], step % STEPS);
    if end == NEAR { (cube, &plan.turns[axis][step]) } else { (&plan.undoings[axis][step], cube) }
}

impl Node {
    /// The whole solution, if one step solves this node. That step is at both ends, so both must allow it.
    fn finish(&self, plan: &Plan, depth: u8) -> Option<Vec<Turn>> {
        let [near, far] = self.allowed;
        let last = turns::members(near.into()).find(|&step| self.cubes[FAR][0] == plan.turns[0][step])?;
        let mut path = self.path;
        path[0] = last as u8 | (ON_INVERSE * u8::from(self.inverted));
        let made_on = |end: u8| {
            let steps = path[..depth.into()].iter().rev().filter(move |&&step| step & ON_INVERSE == end);
            steps.map(|&step| Turn::ALL[usize::from(step & !ON_INVERSE)]).collect::<Vec<_>>()
        };
        let solution = made_on(0).into_iter().chain(turns::inverse(&made_on(ON_INVERSE))).collect::<Vec<_>>();
        (far >> Turn::ALL[last].inverse().index() & 1 != 0).then(|| turns::tidied(&solution))
    }
}
