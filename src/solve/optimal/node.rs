//! A position in the search, which grows a solution from both its ends.

use std::hint::select_unpredictable;

use super::step::{self, Step, StepSet};
use crate::{
    cube::{Cube, Turn},
    solve::turns,
};

/// The end of the solution at which the next step is made, and the other one. A step at the back is made on
/// the inverse cube. The *near cube* is the one that the next step turns, and the *far cube* is its inverse.
pub(super) const NEAR: usize = 0;
pub(super) const FAR: usize = 1;

pub(super) const STEP_BITS: usize = 5;
/// The steps, rounded up so that an index needs a mask rather than a check.
pub(super) const STEPS: usize = 1 << STEP_BITS;
/// The most moves that any cube needs, in quarter turns. A node has made fewer.
pub(super) const LONGEST: usize = 26;

/// All of a position but its cubes.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The steps so far, as indices of [`STEP_BITS`] each, with the latest in the lowest bits.
    steps: u128,
    /// A leading 1, then a bit for each step that says whether it was made on the inverse, and last one for the next step.
    ends: u32,
    /// The steps that may be made at each end.
    pub allowed: [StepSet; 2],
    /// The probes whose bound for the far cube is at most 1 short of the moves left.
    pub close: u32,
    /// The number of the task that it descends from.
    pub task: u32,
}

impl Node {
    pub fn root(steps: StepSet) -> Self {
        Self { steps: 0, ends: 0b10, allowed: [steps; 2], close: 0, task: 0 }
    }

    /// How many steps have been made.
    pub fn len(&self) -> usize {
        self.ends.ilog2() as usize - 1
    }

    /// Whether the near cube is the inverse of the position.
    #[inline(always)]
    pub fn is_inverted(&self) -> bool {
        self.ends & 1 == 1
    }

    /// After one more step at the near end, with `allowed` to follow it.
    pub fn then(&self, step: usize, allowed: StepSet) -> Self {
        self.child(step, [allowed, self.allowed[FAR]], [0; 2], false)
    }

    /// After one more step, given what holds at each end. If it `flips`, it goes on from the far one.
    #[inline(always)]
    pub fn child(&self, step: usize, allowed: [StepSet; 2], close: [u32; 2], flips: bool) -> Self {
        let pick = |[near, far]: [u32; 2], end: usize| select_unpredictable(flips == (end == FAR), near, far);
        Self {
            steps: self.steps << STEP_BITS | step as u128,
            ends: self.ends << 1 | u32::from(self.is_inverted() != flips),
            allowed: [pick(allowed, NEAR), pick(allowed, FAR)],
            close: pick(close, NEAR),
            task: self.task,
        }
    }

    #[inline(always)]
    pub fn with_near(&self, allowed: StepSet) -> Self {
        Self { allowed: [allowed, self.allowed[FAR]], ..*self }
    }

    /// The same position, from the other end.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        Self { allowed: [self.allowed[FAR], self.allowed[NEAR]], close: 0, ends: self.ends ^ 1, ..*self }
    }

    /// The same position with no step ruled out, for a search of another depth.
    pub fn reopened(&self, steps: StepSet) -> Self {
        Self { allowed: [steps; 2], close: 0, ..*self }
    }

    /// The steps from the first on, each as it stands in the solution, and whether that is at its back.
    fn made(&self) -> impl DoubleEndedIterator<Item = (Step, bool)> {
        (0..self.len()).rev().map(|age| {
            let step = Step::from_index((self.steps >> (STEP_BITS * age)) as usize % STEPS).expect("it was made");
            let is_at_back = self.ends >> (age + 1) & 1 == 1;
            (if is_at_back { step.inverse() } else { step }, is_at_back)
        })
    }

    /// The near cube and the far one, in a search of `cube`.
    pub fn cubes(&self, cube: &Cube) -> [Cube; 2] {
        let mut position = *cube;
        for (step, is_at_back) in self.made() {
            position = if is_at_back { step.cube() * position } else { position * step.cube() };
        }
        if self.is_inverted() { [position.inverse(), position] } else { [position, position.inverse()] }
    }

    /// The whole solution, if one more step solves the near cube: that is, if the `far` cube is a single step.
    /// That step joins the front of the solution to its back, so both ends must allow it.
    pub fn finish(&self, far: &Cube) -> Option<Vec<Turn>> {
        let mut steps = step::members(self.allowed[NEAR]);
        let last = steps.find(|&last| *far == last.cube() && self.allowed[FAR] >> last.inverse().index() & 1 == 1)?;
        let half = |back: bool| self.made().filter(move |&(_, is_at_back)| is_at_back == back).map(|(step, _)| step);
        let last = if self.is_inverted() { last.inverse() } else { last };
        let front = half(false);
        let back = half(true).rev();
        let solution: Vec<Turn> = front.chain([last]).chain(back).flat_map(Step::turns).collect();
        Some(turns::tidied(&solution))
    }
}
