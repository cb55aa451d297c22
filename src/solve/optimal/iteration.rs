//! One iteration of IDA*, which looks for the solutions of one length, shared out among threads.
//!
//! A deep iteration is cut into *tasks*, one for each opening of a few moves, and the tasks are grouped into *parts*.
//! A part is searched by one thread, always in the same order, and the answer is that of the first part that has one.
//! So it does not depend on how many threads there are.
//!
//! A *near miss* is a node that survived although the tables could well have pruned it. Many solutions pass through a
//! near miss of the iteration before, so those are searched first, as *guesses*.

use super::{
    frontier::{Frontier, NearMiss},
    node::Node,
    plan::ProbePlan,
    tasks,
};
use crate::{
    Result, Stop,
    cube::{Cube, Turn},
    solve::{options::Options, symmetry::Symmetry},
    sort,
    sys::{lock, pool},
};
use std::{
    cmp::Reverse,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

/// An iteration is cut up if the one before had this many nodes.
const WORTH_CUTTING: u64 = 20_000;
/// A part has the tasks that had about this many nodes in the iteration before.
const NODES_BEFORE_IN_PART: u64 = 10_000;
/// One near miss is kept for this many nodes searched. The guesses make an iteration about 3% longer.
const NODES_TO_A_GUESS: u64 = 256;
const MOST_GUESSES: usize = 1 << 20;
const GUESSES_IN_PART: usize = 2048;

/// Ordered by part first, so that the least does not depend on which thread was fastest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Solution {
    part: usize,
    turns: Vec<Turn>,
}

/// A near miss that the next iteration will try, and the number of the part that found it.
#[derive(Clone, Copy)]
struct Guess {
    near_miss: NearMiss,
    part: usize,
}

/// What one iteration found.
#[derive(Default)]
pub(super) struct Findings {
    solutions: Vec<Solution>,
    pub stopped: Option<Stop>,
    pub nodes: u64,
    pub lookups: u64,
    /// For each task, how much of its tree survived.
    promise: Vec<u32>,
    guesses: Vec<Guess>,
    parts_done: usize,
}

impl Findings {
    pub fn has_solution(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The least solution of the earliest part that has one.
    pub fn first_solution(self) -> Option<Vec<Turn>> {
        self.solutions.into_iter().min().map(|solution| solution.turns)
    }

    /// Every solution, sorted. The search left out those that the cube's `symmetries` make of others.
    pub fn all_solutions(&self, symmetries: &[Symmetry]) -> Vec<Vec<Turn>> {
        let mut all = Vec::new();
        for solution in &self.solutions {
            all.extend(symmetries.iter().map(|symmetry| symmetry.image(&solution.turns)));
        }
        sort::ascending(&mut all);
        all.dedup();
        all
    }
}

pub(super) struct Iteration<'a> {
    pub plan: &'a ProbePlan,
    pub cube: &'a Cube,
    pub symmetries: &'a [Symmetry],
    pub depth: u8,
    pub options: &'a Options,
}

/// What the threads of one iteration share.
struct Work<'a> {
    parts: Vec<&'a [Node]>,
    /// How many parts, at the start, hold guesses. They only repeat some of the others' work.
    guessed_parts: usize,
    next: AtomicUsize,
    /// Parts from this one on need not be searched.
    end: AtomicUsize,
    findings: Mutex<Findings>,
}

impl Iteration<'_> {
    /// Searches this iteration, given the findings of the one `before`.
    pub fn search(&self, before: &Findings) -> Result<Findings> {
        let tasks = self.tasks(before);
        let guesses = self.guesses(before);
        let part_size = (tasks.len() as u64 * NODES_BEFORE_IN_PART / before.nodes.max(1)).max(1) as usize;
        let parts: Vec<&[Node]> = guesses.chunks(GUESSES_IN_PART).chain(tasks.chunks(part_size)).collect();
        self.options.report(self.depth, 0, parts.len());
        let work = Work {
            guessed_parts: guesses.len().div_ceil(GUESSES_IN_PART),
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(parts.len()),
            findings: Mutex::new(Findings { promise: vec![0; tasks.len()], ..Findings::default() }),
            parts,
        };
        pool::on_threads(work.parts.len(), || self.take_parts(&work))?;
        Ok(std::mem::take(&mut lock(&work.findings)))
    }

    /// The roots of the tasks, numbered as they were cut and then sorted with the most promising first.
    fn tasks(&self, before: &Findings) -> Vec<Node> {
        let rules = &self.plan.rules;
        let mut tasks = if before.nodes >= WORTH_CUTTING && self.depth >= tasks::SHALLOWEST {
            tasks::tasks(rules, self.plan.metric, self.symmetries, self.depth)
        } else {
            vec![Node::root(rules.steps)]
        };
        for (number, task) in (0..).zip(&mut tasks) {
            task.task = number;
        }
        if before.promise.len() == tasks.len() {
            // Where much survived one move short, a solution is likeliest.
            sort::by_key(&mut tasks, |task| Reverse(before.promise[task.task as usize]));
        }
        tasks
    }

    /// The near misses of the iteration `before`, the nearest first. A search for all solutions gains nothing by them.
    fn guesses(&self, before: &Findings) -> Vec<Node> {
        if self.options.all {
            return Vec::new();
        }
        let mut guesses = before.guesses.clone();
        sort::by_key(&mut guesses, |guess| (guess.near_miss.bound_limit, guess.part));
        guesses.iter().map(|guess| guess.near_miss.node.reopened(self.plan.rules.steps)).collect()
    }

    /// One thread's loop: it searches the next part that no one has taken, until none is needed.
    fn take_parts(&self, work: &Work) {
        let mut frontier = Frontier::new(self.plan);
        loop {
            let number = work.next.fetch_add(1, Relaxed);
            if number >= work.end.load(Relaxed) {
                return;
            }
            let stopped = self.search_part(&mut frontier, number, work);
            if stopped.is_some() {
                work.end.fetch_min(0, Relaxed);
            } else if self.is_answered(&frontier) {
                work.end.fetch_min(number, Relaxed);
            }
            self.hand_in(&mut frontier, number, stopped, work);
        }
    }

    fn is_answered(&self, frontier: &Frontier) -> bool {
        !frontier.solutions.is_empty() && !self.options.all
    }

    /// Moves what `frontier` found in one `part` to the shared findings.
    fn hand_in(&self, frontier: &mut Frontier, part: usize, stopped: Option<Stop>, work: &Work) {
        frontier.near_misses.sort_by_key(|near_miss| near_miss.bound_limit);
        let kept = ((frontier.nodes / NODES_TO_A_GUESS) as usize).min(MOST_GUESSES / work.parts.len());
        let mut findings = lock(&work.findings);
        findings.solutions.extend(frontier.solutions.drain(..).map(|turns| Solution { part, turns }));
        findings.stopped = findings.stopped.or(stopped);
        findings.nodes += std::mem::take(&mut frontier.nodes);
        findings.lookups += std::mem::take(&mut frontier.lookups);
        if part >= work.guessed_parts {
            let near_misses = frontier.near_misses.iter().take(kept);
            findings.guesses.extend(near_misses.map(|&near_miss| Guess { near_miss, part }));
            for (task, &promise) in work.parts[part].iter().zip(&frontier.promise) {
                findings.promise[task.task as usize] = promise;
            }
        }
        findings.parts_done += 1;
        self.options.report(self.depth, findings.parts_done, work.parts.len());
    }

    /// Leaves what it finds in `frontier`. Returns why it stopped, if a limit or the caller stopped it.
    fn search_part(&self, frontier: &mut Frontier, number: usize, work: &Work) -> Option<Stop> {
        frontier.start(self.cube, work.parts[number].iter().copied(), self.depth);
        while number < work.end.load(Relaxed) {
            if let Some(stop) = self.options.control.stop() {
                return Some(stop);
            }
            if !frontier.advance() || self.is_answered(frontier) {
                break;
            }
        }
        None
    }
}
