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
    ends: Ends,
    /// Whether the near cube is the inverse of the position.
    inverted: bool,
    task: u32,
    /// The step that was made when `i + 1` were left.
    path: [u8; LONGEST],
}

/// What is known of the two ends of the solution that is left.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Ends {
    /// The steps that may come next.
    allowed: [TurnSet; 2],
    /// The probes whose bound for the cube at the other end is at most 1 short of `left`.
    close: [ProbeSet; 2],
    left: u8,
    /// For a child: its last step, and its parent's place in the round.
    step: u8,
    parent: u16,
}

/// One thread's searches, and what they have found.
pub(super) struct Frontier<'a> {
    plan: &'a Plan,
    depth: u8,
    stack: Vec<Node>,
    survivors: Vec<Node>,
    children: Box<[Ends; ROUND]>,
    asked: Box<[Ends; ROUND]>,
    cubes: Box<[Cube; ROUND]>,
    locations: Box<[Location; ROUND]>,
    pub solutions: Vec<Vec<Turn>>,
    /// For each task, how much of its tree survived.
    pub promise: Vec<u32>,
    pub nodes: u64,
    pub lookups: u64,
}

impl<'a> Frontier<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            depth: 0,
            stack: Vec::new(),
            survivors: Vec::new(),
            children: Box::new([Ends::default(); ROUND]),
            asked: Box::new([Ends::default(); ROUND]),
            cubes: Box::new([Cube::SOLVED; ROUND]),
            locations: Box::new([plan.probes[0].table.locate(&Cube::SOLVED); ROUND]),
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
        let plan = self.plan;
        self.depth = depth;
        self.stack.clear();
        self.solutions.clear();
        self.promise = vec![0; prefixes.len()];
        for (task, prefix) in prefixes.enumerate().rev() {
            let (cube, mut path) = (cube.after(prefix), [0; LONGEST]);
            path[..depth.into()].iter_mut().rev().zip(prefix).for_each(|(step, &turn)| *step = turn as u8);
            let any = turns::steps(plan.metric);
            let first = prefix.last().map_or(any, |last| plan.follows[0][last.index()]);
            // Until it has had its lookups, a root is a node whose only child is itself.
            let left = depth - prefix.len() as u8 + 1;
            let ends = Ends { allowed: [first | 1 << STILL, any], left, ..Ends::default() };
            let cubes = [cube, cube.inverse()].map(|cube| plan.axes.map(|rotation| cube.rotated(rotation)));
            self.stack.push(Node { cubes, ends, inverted: false, task: task as u32, path });
        }
    }

    /// Advances the searches by one round. False once they have all ended.
    pub fn advance(&mut self) -> bool {
        let (mut count, parents) = self.list_children();
        self.nodes += count as u64;
        // The far cube is relabelled by a step rather than turned, so its bounds are the likelier to leap.
        for (at, probe) in self.plan.probes.iter().enumerate() {
            count = self.ask::<FAR>(probe, 1 << at, count);
        }
        for (at, probe) in self.plan.probes.iter().enumerate().filter(|(_, probe)| probe.reads_inverse) {
            count = self.ask::<NEAR>(probe, 1 << at, count);
        }
        self.grow(count);
        self.stack.truncate(self.stack.len() - parents);
        self.stack.append(&mut self.survivors);
        !self.stack.is_empty()
    }

    /// Fills `children` from the top of the stack. Gives their number and that of their parents.
    fn list_children(&mut self) -> (usize, usize) {
        let (plan, mut count, mut parents) = (self.plan, 0, 0);
        for node in self.stack.iter().rev() {
            if count + Turn::ALL.len() > ROUND || parents == ROUND {
                break;
            }
            let Ends { allowed: [near, far], close, left, .. } = node.ends;
            let child = |step: usize, near| Ends {
                allowed: [near, far],
                close: [0; 2],
                left: left - 1,
                step: step as u8,
                parent: parents as u16,
            };
            if near >> STILL != 0 {
                self.children[count] = child(STILL, near ^ 1 << STILL);
                count += 1;
            } else if left == 1 {
                self.solutions.extend(node.finish(plan, self.depth));
            } else {
                let follows = &plan.follows[usize::from(node.inverted)];
                for step in turns::members(near) {
                    let now_tight = close[NEAR] & plan.free_for[step % STEPS];
                    self.children[count % ROUND] = child(step, follows[step % STEPS] & !plan.free_turns(now_tight));
                    count += 1;
                }
            }
            parents += 1;
        }
        (count, parents)
    }

    /// Looks up the cube at one `END` of the first `count` children, and keeps those that may still be solved in time.
    fn ask<const END: usize>(&mut self, probe: &Probe, bit: ProbeSet, count: usize) -> usize {
        let (children, asked) = (&mut *self.children, &mut *self.asked);
        let (mut kept, mut asking) = (0, 0);
        for at in 0..count {
            let child = children[at % ROUND];
            let inherits = END == FAR && probe.free >> (usize::from(child.step) % STEPS) & 1 != 0;
            (children[kept % ROUND], asked[asking % ROUND]) = (child, child);
            kept += usize::from(inherits);
            asking += usize::from(!inherits);
        }
        let (asked, cubes, locations) = (&asked[..asking], &mut self.cubes[..asking], &mut self.locations[..asking]);
        let (plan, stack) = (self.plan, &self.stack[..]);
        Cube::multiply_many(asked.iter().map(|child| factors(plan, stack, child, END, probe.axis)), cubes);
        probe.table.locate_many(cubes, locations);
        for (&child, &location) in asked.iter().zip(&*locations) {
            let (mut child, bound) = (child, probe.table.lower_bound(location));
            child.allowed[1 - END] &= !(probe.free * u32::from(bound >= child.left));
            child.close[1 - END] |= bit * u16::from(bound >= child.left - 1);
            children[kept % ROUND] = child;
            kept += usize::from((bound <= child.left) & (child.allowed[1 - END] != 0));
        }
        self.lookups += asking as u64;
        kept
    }

    /// Makes nodes of the first `count` children, each facing the end that has the fewer steps to try.
    fn grow(&mut self, count: usize) {
        let (plan, stack) = (self.plan, &self.stack[..]);
        for child in self.children[..count].iter().rev() {
            let mut node = *parent(stack, child);
            let [near, far] = child.allowed;
            let flips = far.count_ones() < near.count_ones();
            if usize::from(child.step) != STILL {
                node.path[usize::from(child.left)] = child.step | (ON_INVERSE * u8::from(node.inverted));
            }
            let (near, far) = (usize::from(flips), usize::from(!flips));
            for (from, to) in [(NEAR, near), (FAR, far)] {
                Cube::multiply_many((0..3).map(|axis| factors(plan, stack, child, from, axis)), &mut node.cubes[to]);
                (node.ends.allowed[to], node.ends.close[to]) = (child.allowed[from], child.close[from]);
            }
            node.ends.left = child.left;
            node.inverted ^= flips;
            let promise = &mut self.promise[node.task as usize];
            *promise = promise.saturating_add(1);
            self.survivors.push(node);
        }
    }
}

#[inline(always)]
fn parent<'a>(stack: &'a [Node], child: &Ends) -> &'a Node {
    &stack[stack.len() - 1 - usize::from(child.parent)]
}

/// The two cubes whose product is a child's cube at one `end`, on one `axis`.
#[inline(always)]
fn factors<'a>(plan: &'a Plan, stack: &'a [Node], child: &Ends, end: usize, axis: usize) -> (&'a Cube, &'a Cube) {
    let (cube, step) = (&parent(stack, child).cubes[end][axis], usize::from(child.step) % STEPS);
    if end == NEAR { (cube, &plan.turns[axis][step]) } else { (&plan.undoings[axis][step], cube) }
}

impl Node {
    /// The whole solution, if one step solves this node. That step is at both ends, so both must allow it.
    fn finish(&self, plan: &Plan, depth: u8) -> Option<Vec<Turn>> {
        let [near, far] = self.ends.allowed;
        let last = turns::members(near).find(|&step| self.cubes[FAR][0] == plan.turns[0][step])?;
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
