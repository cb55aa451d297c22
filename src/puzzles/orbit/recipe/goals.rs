//! The states at distance 0.

use std::{collections::hash_map::Entry, ops::Range};

use rustc_hash::FxHashMap;

use crate::{Result, control::Control, space::group::Fingerprint};

/// The most goals that `goal_moves` may reach.
pub(crate) const MAX_GOALS: usize = 1 << 21;

/// What the goal moves reach from solved, and then the goal rotations from there, cut off just past [`MAX_GOALS`].
pub(crate) struct Goals<S> {
    /// One state for each fingerprint, the solved one first.
    pub(crate) states: Vec<S>,
    /// For each of those but the first, the earlier goal and the goal move that made it.
    origins: Vec<(u32, u16)>,
    places: FxHashMap<Fingerprint, u32>,
}

impl<S> Goals<S> {
    /// Each of the `stages` has some moves, by their numbers, which are made on all the goals so far.
    pub(crate) fn new(
        solved: S,
        stages: &[Range<usize>],
        moved: impl Fn(&S, usize) -> S,
        fingerprint: impl Fn(&S) -> Fingerprint,
        control: &Control,
    ) -> Result<Self> {
        let places = FxHashMap::from_iter([(fingerprint(&solved), 0)]);
        let mut goals = Self { states: vec![solved], origins: Vec::new(), places };
        for steps in stages {
            let mut expanded = 0;
            while expanded < goals.states.len() && goals.states.len() <= MAX_GOALS {
                control.check()?;
                for step in steps.clone() {
                    let next = moved(&goals.states[expanded], step);
                    if let Entry::Vacant(place) = goals.places.entry(fingerprint(&next)) {
                        place.insert(goals.states.len() as u32);
                        goals.states.push(next);
                        goals.origins.push((expanded as u32, step as u16));
                    }
                }
                expanded += 1;
            }
        }
        Ok(goals)
    }

    /// The place among the states of the goal with this fingerprint.
    pub(crate) fn find(&self, fingerprint: Fingerprint) -> Option<usize> {
        self.places.get(&fingerprint).map(|&place| place as usize)
    }

    /// The goal moves that make a goal from the solved state.
    pub(crate) fn path_to(&self, mut place: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(&(earlier, step)) = place.checked_sub(1).and_then(|origin| self.origins.get(origin)) {
            path.push(step.into());
            place = earlier as usize;
        }
        path.reverse();
        path
    }
}
