//! Which lookups the children of a node get, and what each answer proves.
//!
//! Call a turn *free* for a table if it and its inverse keep every goal a goal. All that follows needs only
//! lower bounds, never exact distances.
//!
//! 1. **Tight.** A solution that ends in a free turn has reached a goal before it. So if one cube's bound
//!    is all the moves that are left, no free turn can be made at the other end.
//! 2. **Shared.** A free turn at the near end leaves the far cube's bound true, so it needs no lookup. And
//!    where a half turn is free, the two quarter turns of its face have one far bound.
//! 3. **Siblings.** A child that is too far by more than its distance from a sibling rules that out too.
//! 4. **Cornered.** A child whose far bounds are tight for enough probes has no turn left to make.
//! 5. **Deferred.** Turns that are free for every probe are not made at once. The search goes on from the
//!    other end, where they all have the same bounds, and these must fall one short of the moves left.

use super::{
    node::{FAR, LONGEST, NEAR, Node, STEPS},
    step::{self, FIRST_SLICE, Step, StepSet},
};
use crate::{
    cube::{Metric, Turn},
    solve::turns,
};
use std::array;

/// The clockwise quarter turns of the faces.
pub(super) const QUARTERS: StepSet = 0o111111;
/// Shifted by these, they are the clockwise, anticlockwise and half turns of the faces, and then those of the slices.
const SHIFTS: [u32; 6] = [0, 2, 1, FIRST_SLICE as u32, FIRST_SLICE as u32 + 2, FIRST_SLICE as u32 + 1];
/// The half turns of all layers.
const HALVES: StepSet = 0o222222222;

/// The turns of U, R and F.
const HALF_OF_THE_FACES: StepSet = 0o777;

/// What the rules need to know of one probe.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub free: StepSet,
    /// False if a cube and its inverse always have the same entry.
    pub reads_inverse: bool,
    /// The greatest bound that it gives.
    pub greatest: u8,
}

/// What one probe has shown of a node's children at one end. It is aligned so that one instruction adds to all of it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Marks {
    pub ruled_out: StepSet,
    /// Those whose bound is tight.
    pub tight: StepSet,
    /// Those whose bound is at most 1 short.
    pub close: StepSet,
    _padding: StepSet,
}

impl Marks {
    #[inline(always)]
    pub fn tight(tight: StepSet) -> Self {
        Self { tight, ..Self::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        *self = Self {
            ruled_out: self.ruled_out | other.ruled_out,
            tight: self.tight | other.tight,
            close: self.close | other.close,
            _padding: self._padding | other._padding,
        };
    }
}

/// A bound's *grade* compares it with the moves that the child has left: 0 if it is 2 or more short of them,
/// [`TIGHT_GRADE`] if it equals them, and this if it is 3 or more over.
pub(super) const TOP_GRADE: u8 = 5;
pub(super) const TIGHT_GRADE: u8 = 2;
/// What a lookup proves, at `grade * STEPS + step`. There is room for 8 grades, so that any byte is an index.
pub(super) type Proofs = [Marks; 8 * STEPS];

/// One lookup for each of some faces, of those children that are not yet ruled out.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub end: usize,
    pub probe: usize,
    /// The steps that are asked about are among [`QUARTERS`] shifted by this.
    pub shift: u32,
    pub among: StepSet,
    /// The anticlockwise turns that take the answer of the clockwise one.
    pub twins: StepSet,
}

pub(super) struct Rules {
    pub probes: Vec<Traits>,
    pub steps: StepSet,
    /// Those of the [`SHIFTS`] that have any, ascending.
    pub shifts: Vec<u32>,
    pub deferred: StepSet,
    /// What may follow a step of the cube, and what may follow a step of its inverse.
    pub follows: [[StepSet; STEPS]; 2],
    /// For each number of moves left, without and with a deferred turn.
    pub rounds: [[Vec<Round>; 2]; LONGEST + 1],
    /// For each probe: at the near end, at the far end, and at the near end with a deferred turn.
    proofs: Vec<[Proofs; 3]>,
    /// On the cube, and on its inverse.
    cornering: [Cornering; 2],
}

/// Which children tight bounds can leave with no turn to make.
struct Cornering {
    /// The steps after which every turn is free for some probe.
    possible: StepSet,
    /// For each probe, the steps after which no turn is free for it, so that its bound need not be tight.
    needless: Vec<StepSet>,
}

impl Cornering {
    fn new(steps: StepSet, follows: &[StepSet; STEPS], probes: &[Traits]) -> Self {
        let ever_free = probes.iter().fold(0, |free, probe| free | probe.free);
        let leaves_none_of = |turns: StepSet| step::set_of(|last| follows[last.index()] & turns == 0) & steps;
        Self {
            possible: leaves_none_of(!ever_free),
            needless: probes.iter().map(|probe| leaves_none_of(probe.free)).collect(),
        }
    }
}

/// For each step, those that may follow it. Steps on the inverse stand undone and in reverse order in the solution.
fn followers(metric: Metric, is_inverted: bool) -> [StepSet; STEPS] {
    let may_follow = |last: Step, next: Step| {
        if is_inverted { last.inverse().may_follow(next.inverse(), metric) } else { next.may_follow(last, metric) }
    };
    let after = |last| step::set_of(|next| may_follow(last, next) && next.is_in(metric));
    array::from_fn(|step| Step::from_index(step).filter(|step| step.is_in(metric)).map_or(0, after))
}

impl Rules {
    pub fn new(metric: Metric, probes: Vec<Traits>) -> Self {
        let steps = step::set_of(|step| step.is_in(metric));
        let follows = [false, true].map(|is_inverted| followers(metric, is_inverted));
        let cornering = follows.each_ref().map(|follows| Cornering::new(steps, follows, &probes));
        let proofs = |probe: &Traits| {
            let near = proofs(metric, 0, 0);
            let far = proofs(metric, probe.twins(), 0);
            let near_with_deferred = proofs(metric, 0, 1);
            [near, far, near_with_deferred]
        };
        Self {
            steps,
            shifts: (0..STEPS as u32)
                .filter(|shift| SHIFTS.contains(shift) && steps & QUARTERS << shift != 0)
                .collect(),
            deferred: probes.iter().fold(steps, |free, probe| free & probe.free),
            follows,
            rounds: array::from_fn(|left| [false, true].map(|defers| rounds(&probes, steps, left as u8, defers))),
            proofs: probes.iter().map(proofs).collect(),
            cornering,
            probes,
        }
    }

    /// Whether the solution must end, at the far end, in a turn that is free for every probe.
    #[inline(always)]
    pub fn defers(&self, node: &Node) -> bool {
        node.allowed[FAR] & !self.deferred == 0
    }

    /// The share of a node's solutions that go on with a deferred turn, unless it has none. The node itself
    /// must then leave those turns out.
    #[inline(always)]
    pub fn deferred_share(&self, node: &Node) -> Option<Node> {
        let turns = node.allowed[NEAR] & self.deferred;
        (turns != 0 && !self.defers(node)).then(|| node.with_near(turns).flipped())
    }

    pub fn proofs(&self, round: Round, defers: bool) -> &Proofs {
        &self.proofs[round.probe][if round.end == NEAR && defers { 2 } else { round.end }]
    }

    /// The children that are cornered, given each probe's marks at the far end.
    #[inline(always)]
    pub fn cornered(&self, node: &Node, marks: impl Iterator<Item = Marks>) -> StepSet {
        let cornering = &self.cornering[usize::from(node.is_inverted())];
        let mut cornered = cornering.possible;
        for (marks, needless) in marks.zip(&cornering.needless) {
            cornered &= marks.tight | needless;
        }
        cornered
    }

    pub fn can_corner(&self) -> bool {
        self.cornering.iter().any(|cornering| cornering.possible != 0)
    }
}

impl Traits {
    /// The anticlockwise turns that share the far bound of the clockwise one, since their face's half turn is free.
    fn twins(&self) -> StepSet {
        let free_halves = self.free & HALVES;
        free_halves << 1 & !self.free
    }
}

/// The lookups for the children of a node with `left` moves left, in order.
///
/// The far cube is relabelled by a step rather than turned, so its bounds are the likelier to leap, and come
/// first. With a deferred turn the near ones are the stricter.
fn rounds(probes: &[Traits], steps: StepSet, left: u8, defers: bool) -> Vec<Round> {
    let mut rounds = Vec::new();
    for end in if defers { [NEAR, FAR] } else { [FAR, NEAR] } {
        for (probe, traits) in probes.iter().enumerate() {
            // The far end has had the same entry.
            if end == NEAR && !defers && !traits.reads_inverse {
                continue;
            }
            // By how much a child can be too far.
            let excess = i32::from(traits.greatest) + 1 - i32::from(left) + i32::from(defers && end == NEAR);
            if excess < 0 || excess == 0 && (defers || traits.free == 0) {
                continue;
            }
            let twins = if end == FAR { traits.twins() } else { 0 };
            let asked = if end == FAR { steps & !traits.free & !twins } else { steps };
            for shift in SHIFTS {
                // Where one answer can rule out all children, half the faces wait for the others'.
                let is_split = excess > 2 && rounds.is_empty();
                let groups: &[StepSet] = if is_split { &[HALF_OF_THE_FACES, !HALF_OF_THE_FACES] } else { &[!0] };
                for faces in groups {
                    let among = asked & faces & QUARTERS << shift;
                    if among != 0 {
                        rounds.push(Round { end, probe, shift, among, twins });
                    }
                }
            }
        }
    }
    rounds
}

/// How many moves apart the children that two steps make are.
fn sibling_distance(metric: Metric, a: Step, b: Step) -> u8 {
    let between: Vec<Turn> = a.inverse().turns().chain(b.turns()).collect();
    metric.length(&turns::tidied(&between)).min(2) as u8
}

/// The marks for each grade and step, where a child's bound must be `slack` short of the moves that it has left.
fn proofs(metric: Metric, twins: StepSet, slack: u8) -> Proofs {
    // For each step, the siblings that are less than 0, 1, 2 and 3 away.
    let within = |own: Step| {
        let distances: Vec<u8> = Step::all().map(|sibling| sibling_distance(metric, own, sibling)).collect();
        [0, 1, 2, 3].map(|excess| step::set_of(|sibling| distances[sibling.index()] < excess))
    };
    let within: Vec<[StepSet; 4]> = Step::all().map(within).collect();
    array::from_fn(|index| {
        let grade = (index / STEPS) as u8;
        let step = index % STEPS;
        let is_twin = |other: Step| other.index() == step + 2 && twins >> other.index() & 1 == 1;
        let answered = step::set_of(|other| other.index() == step || is_twin(other));
        let excess = usize::from((grade + slack).saturating_sub(TIGHT_GRADE)).min(3);
        Marks {
            ruled_out: step::members(answered).fold(0, |all, own| all | within[own.index()][excess]),
            tight: if grade >= TIGHT_GRADE { answered } else { 0 },
            close: if grade >= TIGHT_GRADE - 1 { answered } else { 0 },
            _padding: 0,
        }
    })
}
