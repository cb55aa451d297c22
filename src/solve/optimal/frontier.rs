//! The inner loop: many depth-first searches that advance together.
//!
//! Open nodes wait in queues, one for each number of moves left, without and with a deferred turn. A few
//! hundred of one queue are expanded at once: each round of lookups asks about one child of every face of
//! them all. So hundreds of reads are in flight, no branch depends on a table's answer, and a child is
//! multiplied out in full only if it survives.

use super::{
    node::{FAR, LONGEST, NEAR, Node, STEP_BITS, STEPS},
    plan::ProbePlan,
    rules::{Marks, QUARTERS, Round, TIGHT_GRADE, TOP_GRADE},
    step::StepSet,
};
use crate::{
    cube::{Cube, Rotation, Turn},
    simd::Kernel,
};

/// The nodes that are expanded together.
const PARENTS: usize = 512;
/// The cubes that are looked up together. They should fit the first-level cache.
const LOOKUPS: usize = 512;

/// With a weak table nearly every node is a near miss, and they say little.
const MOST_NEAR_MISSES: usize = 1 << 15;
/// The bounds of a near miss are at least this far below the greatest that the strongest probe gives.
const NEAR_MISS_MARGIN: usize = 2;

/// The parent's index in the batch, shifted left by [`STEP_BITS`], and the step that is made.
type Child = u16;
/// Multiplying by this copies a [`Child`] into all four quarters of a `u64`.
const FOUR_CHILDREN: u64 = 0x0001_0001_0001_0001;

/// The steps in each subset of [`QUARTERS`], lowest first; what follows them is padding.
/// A set is indexed by its low byte ORed with its second, in which no two of these six steps share a bit.
static MEMBERS: [[Child; 8]; 256] = {
    let mut members = [[0; 8]; 256];
    let mut set = 0;
    while set < members.len() {
        let mut step = 0;
        let mut count = 0;
        while step < 18 {
            members[set][count] = step;
            count += set >> (step % 8) & 1;
            step += 3;
        }
        set += 1;
    }
    members
};

/// A node that survived where few do.
#[derive(Clone, Copy)]
pub(super) struct NearMiss {
    /// What its bounds could not exceed. The lower that is, the nearer it came to a solution.
    pub bound_limit: usize,
    pub node: Node,
}

/// A node of the batch, some of whose children are not ruled out.
#[derive(Clone, Copy)]
struct OpenParent {
    /// Its index in the batch.
    place: u32,
    /// The steps to those children.
    steps: StepSet,
}

#[derive(Default)]
struct Queue {
    nodes: Vec<Node>,
    /// On each axis, the nodes' cubes at each end.
    cubes: [[Vec<Cube>; 2]; 3],
}

/// One thread's searches, and what they have found.
pub(super) struct Frontier<'a> {
    plan: &'a ProbePlan,
    depth: usize,
    /// Indexed by [`queue_of`].
    queues: Vec<Queue>,
    open: Vec<OpenParent>,
    /// For each probe and end, and then for each parent.
    marks: Vec<[Vec<Marks>; 2]>,
    children: Vec<Child>,
    /// For each survivor, whether it goes on from its far end.
    flips: Vec<bool>,
    cubes: Vec<Cube>,
    pub solutions: Vec<Vec<Turn>>,
    /// For each task, how much of its tree survived. A deeper node counts for more.
    pub promise: Vec<u32>,
    pub near_misses: Vec<NearMiss>,
    pub nodes: u64,
    pub lookups: u64,
}

/// The index of the queue for nodes with `left` moves left. The one with a deferred turn comes first, so that each
/// queue feeds only earlier ones.
fn queue_of(left: usize, defers: bool) -> usize {
    2 * left + usize::from(!defers)
}

/// The two cubes whose product is the cube at one `end` of a child.
#[inline(always)]
fn factors<'a>(parents: &'a [Cube], steps: &'a [Cube; STEPS], end: usize, child: Child) -> (&'a Cube, &'a Cube) {
    let cube = &parents[usize::from(child) >> STEP_BITS];
    let step = &steps[usize::from(child) % STEPS];
    std::hint::select_unpredictable(end == NEAR, (cube, step), (step, cube))
}

/// Closes the steps that `closed` gives for each parent's place, and drops the parents that have none left.
#[inline(always)]
fn rule_out(open: &mut Vec<OpenParent>, closed: impl Fn(usize) -> StepSet) {
    let all = &mut open[..];
    let mut kept = 0;
    for listed in 0..all.len() {
        let OpenParent { place, steps } = all[listed];
        let steps = steps & !closed(place as usize);
        // Written in any case, and overwritten if it is not kept, so that nothing branches.
        all[kept] = OpenParent { place, steps };
        kept += usize::from(steps != 0);
    }
    open.truncate(kept);
}

impl<'a> Frontier<'a> {
    pub fn new(plan: &'a ProbePlan) -> Self {
        Self {
            plan,
            depth: 0,
            queues: std::iter::repeat_with(Queue::default).take(queue_of(LONGEST, false) + 1).collect(),
            open: Vec::new(),
            marks: vec![Default::default(); plan.probes.len()],
            children: Vec::new(),
            flips: Vec::new(),
            cubes: Vec::new(),
            solutions: Vec::new(),
            promise: Vec::new(),
            near_misses: Vec::new(),
            nodes: 0,
            lookups: 0,
        }
    }

    /// Starts one search from each of `roots`, for the solutions of `cube` that have the length `depth`.
    pub fn start(&mut self, cube: &Cube, roots: impl Iterator<Item = Node>, depth: u8) {
        self.depth = depth.into();
        self.queues.iter_mut().for_each(|queue| queue.truncate(0));
        self.solutions.clear();
        self.promise.clear();
        self.near_misses.clear();
        for (task, mut root) in (0..).zip(roots) {
            let queue = &mut self.queues[queue_of(self.depth - root.len(), self.plan.rules.defers(&root))];
            for (end, cube) in root.cubes(cube).into_iter().enumerate() {
                for (cubes, &axis) in queue.cubes.iter_mut().zip(&self.plan.axes) {
                    cubes[end].push(if axis == Rotation::NONE { cube } else { cube.rotated(axis) });
                }
            }
            root.task = task;
            queue.nodes.push(root);
            self.promise.push(0);
        }
    }

    /// Expands one batch: from the deepest queue that has a full one, or else from the shallowest, which feeds the
    /// others. Returns false if no node is left.
    pub fn advance(&mut self) -> bool {
        let full = self.queues.iter().position(|queue| queue.nodes.len() >= PARENTS);
        let Some(place) = full.or_else(|| self.queues.iter().rposition(|queue| !queue.nodes.is_empty())) else {
            return false;
        };
        let mut queue = std::mem::take(&mut self.queues[place]);
        let first = queue.nodes.len().saturating_sub(PARENTS);
        // The inverse of `queue_of`.
        let left = place / 2;
        let defers = place % 2 == 0;
        if left == 1 {
            let nodes = queue.nodes.iter().zip(&queue.cubes[0][FAR]).skip(first);
            self.solutions.extend(nodes.filter_map(|(node, far)| node.finish(far)));
        } else {
            Kernel::active().compiled(
                #[inline(always)]
                || self.expand(&queue, first, left, defers),
            );
        }
        queue.truncate(first);
        self.queues[place] = queue;
        true
    }

    /// Looks up the children of the nodes of `queue` from `first` on, and queues those that survive.
    #[inline(always)]
    fn expand(&mut self, queue: &Queue, first: usize, left: usize, defers: bool) {
        let rules = &self.plan.rules;
        let parents = &queue.nodes[first..];
        let wanted = if defers { rules.steps } else { !rules.deferred };
        let opened =
            |(place, parent): (usize, &Node)| OpenParent { place: place as u32, steps: parent.allowed[NEAR] & wanted };
        self.open.clear();
        self.open.extend(parents.iter().enumerate().map(opened));
        self.nodes += self.open.iter().map(|open| u64::from(open.steps.count_ones())).sum::<u64>();
        for (place, parent) in (first..).zip(parents) {
            if let Some(share) = rules.deferred_share(parent) {
                self.queues[queue_of(left, true)].push_flipped(share, queue, place, self.plan.axes.len());
            }
        }
        for (bit, (marks, probe)) in self.marks.iter_mut().zip(&rules.probes).enumerate() {
            // A free turn keeps the far bound and uses up a move, so a bound that was close becomes tight.
            let inherited = |parent: &Node| Marks::tight(probe.free * (parent.close >> bit & 1));
            marks.iter_mut().for_each(Vec::clear);
            marks[NEAR].resize(parents.len(), Marks::default());
            marks[FAR].extend(parents.iter().map(inherited));
        }
        for rounds in rules.rounds[left][usize::from(defers)].chunk_by(|a, b| a.end == b.end) {
            for &round in rounds {
                let axis = self.plan.probes[round.probe].axis;
                self.ask(&queue.cubes[axis][round.end][first..], round, left, defers);
            }
            if rounds[0].end == FAR && rules.can_corner() {
                let far_marks = |place: usize| self.marks.iter().map(move |marks| marks[FAR][place]);
                rule_out(&mut self.open, |place| rules.cornered(&parents[place], far_marks(place)));
            }
        }
        self.grow(queue, first, left - 1, defers);
    }

    /// Writes children into `children` from `count` on, and returns the new count. They are those that `wanted` makes
    /// of each parent's open steps, among [`QUARTERS`] shifted by `shift`.
    #[inline(always)]
    fn list(&mut self, mut count: usize, shift: u32, wanted: impl Fn(StepSet) -> StepSet) -> usize {
        // A parent adds at most one child a face, but a whole row of `MEMBERS` is written.
        let most = count + 6 * self.open.len() + 8;
        self.children.resize(self.children.len().max(most), 0);
        let children = &mut self.children[..];
        // All at once, from a table: a loop over the bits would be mispredicted.
        for open in &self.open {
            let steps = wanted(open.steps) >> shift & QUARTERS;
            let parent = u64::from(open.place << STEP_BITS | shift);
            let members: [u64; 2] = bytemuck::cast(MEMBERS[usize::from((steps | steps >> 8) as u8)]);
            let listed = members.map(|four| four + parent * FOUR_CHILDREN);
            children[count..count + 8].copy_from_slice(bytemuck::cast_slice(&listed));
            count += steps.count_ones() as usize;
        }
        count
    }

    /// Makes one round of lookups, and closes the children that cannot be solved in time.
    #[inline(always)]
    fn ask(&mut self, parents: &[Cube], round: Round, left: usize, defers: bool) {
        // An open twin asks for the clockwise turn of its face, which is two bits below it.
        let count = self.list(0, round.shift, |open| (open | (open & round.twins) >> 2) & round.among);
        let probe = &self.plan.probes[round.probe];
        let proofs = self.plan.rules.proofs(round, defers);
        let steps = &self.plan.factors[probe.axis][round.end];
        let marks = &mut self.marks[round.probe][round.end][..];
        self.cubes.resize(self.cubes.len().max(count.min(LOOKUPS)), Cube::SOLVED);
        let mut bounds = [0; LOOKUPS];
        // For each child, the index into `proofs` of its grade and step.
        let mut proved = [0; LOOKUPS];
        for children in self.children[..count].chunks(LOOKUPS) {
            let cubes = &mut self.cubes[..children.len()];
            let bounds = &mut bounds[..children.len()];
            // Two calls, so that each is compiled for its own end.
            match round.end {
                NEAR => Cube::multiply_many(children.iter().map(|&child| factors(parents, steps, NEAR, child)), cubes),
                _ => Cube::multiply_many(children.iter().map(|&child| factors(parents, steps, FAR, child)), cubes),
            }
            probe.table.lower_bounds(cubes, bounds);
            for ((proof, &bound), &child) in proved.iter_mut().zip(&*bounds).zip(children) {
                let grade = bound.saturating_add(TIGHT_GRADE).saturating_sub(left as u8 - 1).min(TOP_GRADE);
                *proof = grade << STEP_BITS | (child as u8 % STEPS as u8);
            }
            for (&child, &proof) in children.iter().zip(&proved) {
                marks[usize::from(child) >> STEP_BITS].add(&proofs[usize::from(proof)]);
            }
        }
        rule_out(&mut self.open, |place| marks[place].ruled_out);
        self.lookups += count as u64;
    }

    /// Queues the open children, which have `left` moves left, with their cubes.
    #[inline(always)]
    fn grow(&mut self, parents: &Queue, first: usize, left: usize, defers: bool) {
        let kept = self.push_nodes(&parents.nodes[first..], left, defers);
        self.note_near_misses(kept, left, defers);
        self.push_cubes(parents, first, kept, queue_of(left, defers));
    }

    /// Queues a node for each open child that has a step at both ends, facing the end that has the fewer to try.
    /// Returns how many there are, and leaves them at the start of `children` and `flips`.
    #[inline(always)]
    fn push_nodes(&mut self, parents: &[Node], left: usize, defers: bool) -> usize {
        let rules = &self.plan.rules;
        let mut count = 0;
        for &shift in &rules.shifts {
            count = self.list(count, shift, |open| open);
        }
        let queue = &mut self.queues[queue_of(left, defers)];
        self.flips.resize(self.flips.len().max(count), false);
        queue.nodes.reserve(count);
        let children = &mut self.children[..count];
        let all_flips = &mut self.flips[..count];
        // A survivor's promise grows fourfold with each of its fifth, sixth and seventh moves.
        let moves_made = self.depth - left + usize::from(defers);
        let weight = 1 << (2 * moves_made.saturating_sub(4).min(3));
        let mut kept = 0;
        for listed in 0..count {
            let child = children[listed];
            let place = usize::from(child) >> STEP_BITS;
            let step = usize::from(child) % STEPS;
            let parent = &parents[place];
            let mut allowed = [rules.follows[usize::from(parent.is_inverted())][step], parent.allowed[FAR]];
            let mut close = [0; 2];
            // A tight bound at one end bars the probe's free turns at the other.
            for (bit, (marks, probe)) in self.marks.iter().zip(&rules.probes).enumerate() {
                for end in [NEAR, FAR] {
                    let marks = &marks[1 - end][place];
                    allowed[end] &= !(probe.free * (marks.tight >> step & 1));
                    close[end] |= (marks.close >> step & 1) << bit;
                }
            }
            if allowed.contains(&0) {
                continue;
            }
            let flips = !defers & (allowed[FAR].count_ones() < allowed[NEAR].count_ones());
            queue.nodes.push(parent.child(step, allowed, close, flips));
            let promise = &mut self.promise[parent.task as usize];
            *promise = promise.saturating_add(weight);
            children[kept] = child;
            all_flips[kept] = flips;
            kept += 1;
        }
        kept
    }

    /// Keeps the last `count` nodes that were queued, if few survive with so few moves `left`.
    #[inline(always)]
    fn note_near_misses(&mut self, count: usize, left: usize, defers: bool) {
        let bound_limit = left - usize::from(defers);
        let is_rare = bound_limit + NEAR_MISS_MARGIN <= usize::from(self.plan.rules.probes[0].greatest);
        if is_rare && self.near_misses.len() < MOST_NEAR_MISSES {
            let nodes = &self.queues[queue_of(left, defers)].nodes;
            self.near_misses.extend(nodes[nodes.len() - count..].iter().map(|&node| NearMiss { bound_limit, node }));
        }
    }

    /// Multiplies out the cubes of the first `kept` of `children`, on every axis, into the queue of this index.
    #[inline(always)]
    fn push_cubes(&mut self, parents: &Queue, first: usize, kept: usize, queue: usize) {
        let plan = self.plan;
        let queue = &mut self.queues[queue];
        for axis in 0..plan.axes.len() {
            let cubes = parents.cubes[axis].each_ref().map(|cubes| &cubes[first..]);
            let steps = &plan.factors[axis];
            for (end, products) in queue.cubes[axis].iter_mut().enumerate() {
                let pairs = self.children.iter().zip(&self.flips).map(|(&child, &flips)| {
                    let end = end ^ usize::from(flips);
                    factors(cubes[end % 2], &steps[end % 2], end, child)
                });
                let known = products.len();
                products.resize(known + kept, Cube::SOLVED);
                Cube::multiply_many(pairs, &mut products[known..]);
            }
        }
    }
}

impl Queue {
    fn truncate(&mut self, length: usize) {
        self.nodes.truncate(length);
        self.cubes.as_flattened_mut().iter_mut().for_each(|cubes| cubes.truncate(length));
    }

    /// Adds `node`, whose cubes are those at `place` in `other` with the ends exchanged.
    #[inline(always)]
    fn push_flipped(&mut self, node: Node, other: &Self, place: usize, axes: usize) {
        self.nodes.push(node);
        for (own, other) in self.cubes.iter_mut().zip(&other.cubes).take(axes) {
            own[NEAR].push(other[FAR][place]);
            own[FAR].push(other[NEAR][place]);
        }
    }
}
