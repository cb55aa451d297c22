//! One depth of the iterative deepening, shared out among threads.
//!
//! A deep level is cut into tasks, one for each way to begin, and the tasks into parts. A part is searched
//! by one thread, always in the same way, and the answer is that of the first part that has one. So it does
//! not depend on how many threads there are.

use super::{frontier::Frontier, node::Node, plan::Plan, tasks};
use crate::{
    Result, Stop,
    cube::{Cube, Turn},
    solve::{options::Options, symmetry::Symmetry},
    sys::{lock, pool},
};
use std::{
    cmp::Reverse,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

/// A level is cut up if the one before had this many nodes.
const WORTH_CUTTING: u64 = 20_000;
/// A part has the tasks that had about this many nodes in the level before.
const NODES_BEFORE_IN_PART: u64 = 10_000;
/// A near miss is kept for so many nodes, and at most so many in all. They make a level about 3% longer.
const NODES_TO_A_GUESS: u64 = 256;
const MOST_GUESSES: usize = 1 << 20;
const GUESSES_IN_PART: usize = 2048;

/// What one level found.
#[derive(Default)]
pub(super) struct Findings {
    /// Each with the number of its part.
    pub solutions: Vec<(usize, Vec<Turn>)>,
    pub stopped: Option<Stop>,
    pub nodes: u64,
    pub lookups: u64,
    /// For each task, how much of its tree survived.
    promise: Vec<u32>,
    /// Each with the moves that its bounds were held to, and the number of its part.
    near_misses: Vec<([usize; 2], Node)>,
    parts_done: usize,
}

pub(super) struct Level<'a> {
    pub plan: &'a Plan,
    pub cube: &'a Cube,
    pub symmetries: &'a [Symmetry],
    pub depth: u8,
    pub options: &'a Options,
}

/// What the threads of one level share.
struct Work<'a> {
    parts: Vec<&'a [Node]>,
    /// So many come first, and only repeat some of the others' work.
    guessed_parts: usize,
    next: AtomicUsize,
    /// Parts from this one on need not be searched.
    end: AtomicUsize,
    findings: Mutex<Findings>,
}

impl Level<'_> {
    /// Searches this level, given the findings of the one `before`.
    pub fn search(&self, before: &Findings) -> Result<Findings> {
        let (rules, is_cut) = (&self.plan.rules, before.nodes >= WORTH_CUTTING && self.depth >= tasks::SHALLOWEST);
        let mut tasks = match is_cut {
            true => tasks::tasks(rules, self.plan.metric, self.symmetries, self.depth),
            false => vec![Node::root(rules.steps)],
        };
        (0..).zip(&mut tasks).for_each(|(number, task)| task.task = number);
        if before.promise.len() == tasks.len() {
            // Where much survived one move short, a solution is likeliest.
            tasks.sort_by_key(|task| Reverse(before.promise[task.task as usize]));
        }
        let part_size = (tasks.len() as u64 * NODES_BEFORE_IN_PART / before.nodes.max(1)).max(1) as usize;
        // Many solutions pass through a near miss of the level before, and those are soon tried.
        let mut near_misses = if self.options.all { Vec::new() } else { before.near_misses.clone() };
        near_misses.sort_by_key(|&(rank, _)| rank);
        let guesses: Vec<Node> = near_misses.iter().map(|(_, node)| node.reopened(rules.steps)).collect();
        let parts: Vec<&[Node]> = guesses.chunks(GUESSES_IN_PART).chain(tasks.chunks(part_size)).collect();
        let guessed_parts = guesses.len().div_ceil(GUESSES_IN_PART);
        self.options.report(self.depth, 0, parts.len());
        let findings = Mutex::new(Findings { promise: vec![0; tasks.len()], ..Findings::default() });
        let work =
            Work { next: AtomicUsize::new(0), end: AtomicUsize::new(parts.len()), parts, guessed_parts, findings };
        pool::on_threads(work.parts.len(), || self.take_parts(&work))?;
        Ok(std::mem::take(&mut lock(&work.findings)))
    }

    fn take_parts(&self, work: &Work) {
        let mut frontier = Frontier::new(self.plan);
        loop {
            let number = work.next.fetch_add(1, Relaxed);
            if number >= work.end.load(Relaxed) {
                return;
            }
            let stopped = self.search_part(&mut frontier, number, work);
            if stopped.is_some() || !frontier.solutions.is_empty() && !self.options.all {
                work.end.fetch_min(if stopped.is_some() { 0 } else { number }, Relaxed);
            }
            frontier.near_misses.sort_by_key(|&(strictness, _)| strictness);
            let kept = ((frontier.nodes / NODES_TO_A_GUESS) as usize).min(MOST_GUESSES / work.parts.len());
            let mut findings = lock(&work.findings);
            findings.solutions.extend(frontier.solutions.drain(..).map(|solution| (number, solution)));
            findings.stopped = findings.stopped.or(stopped);
            findings.nodes += std::mem::take(&mut frontier.nodes);
            findings.lookups += std::mem::take(&mut frontier.lookups);
            if number >= work.guessed_parts {
                let near_misses = frontier.near_misses.iter().take(kept);
                findings.near_misses.extend(near_misses.map(|&(strictness, node)| ([strictness, number], node)));
                for (task, &promise) in work.parts[number].iter().zip(&frontier.promise) {
                    findings.promise[task.task as usize] = promise;
                }
            }
            findings.parts_done += 1;
            self.options.report(self.depth, findings.parts_done, work.parts.len());
        }
    }

    fn search_part(&self, frontier: &mut Frontier, number: usize, work: &Work) -> Option<Stop> {
        frontier.start(self.cube, work.parts[number].iter().copied(), self.depth);
        while number < work.end.load(Relaxed) {
            if let Some(stop) = self.options.control.stop() {
                return Some(stop);
            }
            if !frontier.advance() || !frontier.solutions.is_empty() && !self.options.all {
                break;
            }
        }
        None
    }
}
