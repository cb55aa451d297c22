//! The ways of one length, found on every thread and given in order.

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::space::{Field, Walker};
use crate::{
    ErrorKind, Result,
    control::Stage,
    orbit::{
        Transformation,
        descent::{Branch, Child, Descent, Tree},
    },
    sys::{lock, pool},
};

/// With this many tasks for each thread, the last one keeps the others waiting for little.
const TASKS_PER_THREAD: usize = 128;
/// A smaller task costs about as much to hand out as to do.
const LEAST_TASK_NODES: f64 = 250.0;
/// A level of fewer nodes takes about as long as waking threads.
const SHARED_FROM: f64 = 2e3;
/// The most results that wait for an earlier task before their threads wait too.
const MOST_WAITING: usize = 1 << 14;

pub(super) type Sink<'a, T> = dyn FnMut(T) -> ControlFlow<()> + Send + 'a;

/// Results on their way to a sink, in the order of their tasks.
struct Queue<'a, 's, T> {
    /// The first task that is not done.
    head: usize,
    done: Vec<bool>,
    waiting: Vec<Vec<T>>,
    waiting_count: usize,
    /// `None` once it has had enough.
    sink: Option<&'a mut Sink<'s, T>>,
}

impl<T> Queue<'_, '_, T> {
    fn put(&mut self, task: usize, result: T) {
        if task > self.head {
            self.waiting[task].push(result);
            self.waiting_count += 1;
        } else if self.sink.as_mut().is_some_and(|sink| sink(result).is_break()) {
            self.sink = None;
        }
    }

    fn finish(&mut self, task: usize) {
        self.done[task] = true;
        while self.done.get(self.head) == Some(&true) {
            self.head += 1;
            let waiting = self.waiting.get_mut(self.head).map(std::mem::take).unwrap_or_default();
            self.waiting_count -= waiting.len();
            waiting.into_iter().for_each(|result| self.put(self.head, result));
        }
    }
}

/// One length of one search.
pub(super) struct Level<'a> {
    pub(super) field: Field<'a>,
    pub(super) length: u8,
    /// About how many nodes it has.
    pub(super) expected: f64,
    pub(super) nodes: AtomicU64,
}

impl Level<'_> {
    /// Gives the sink what `judge` makes of each way that costs `cost`, from each of the `roots` in turn.
    /// Says whether that was done to the end; if it was not, the sink has had all that was found.
    pub(super) fn search<T: Send>(
        &self,
        roots: &[Transformation],
        cost: u8,
        judge: impl Fn(usize, &[usize]) -> Option<T> + Sync,
        sink: &mut Sink<T>,
    ) -> Result<bool> {
        let searched = self.tasks(roots, cost).and_then(|tasks| self.run(&tasks, judge, sink));
        match searched {
            Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
            _ => Ok(searched.is_ok() && !self.field.halted.load(Relaxed)),
        }
    }

    /// Whether the work is worth threads and reports.
    fn is_shared(&self) -> bool {
        self.expected >= SHARED_FROM
    }

    /// Branches that together hold all the ways, in order, each with its root.
    fn tasks(&self, roots: &[Transformation], cost: u8) -> Result<Vec<(usize, Branch<Transformation>)>> {
        let (moves, mut walker) = (self.field.aim.moves(), Walker::new(&self.field, |_| ()));
        let unmoved = |parent| Child { parent, step: moves.all().len() as u16, left: cost, bound: 0 };
        let mut near: Vec<Child> = (0..roots.len() as u32).map(unmoved).collect();
        walker.sift(roots, &mut near)?;
        let near = near.iter().map(|child| child.parent as usize);
        let mut tasks: Vec<_> = near.map(|root| (root, Branch::root(roots[root].clone(), cost))).collect();
        let most = if self.is_shared() { TASKS_PER_THREAD * pool::threads() } else { 0 };
        let wanted = most.min((self.expected / LEAST_TASK_NODES) as usize);
        while tasks.len() < wanted && tasks.iter().any(|(_, branch)| branch.left > 1) {
            for (root, branch) in std::mem::take(&mut tasks) {
                let parts = if branch.left > 1 { branch.split(moves, &mut walker)? } else { vec![branch] };
                tasks.extend(parts.into_iter().map(|part| (root, part)));
            }
        }
        self.nodes.fetch_add(walker.nodes, Relaxed);
        Ok(tasks)
    }

    fn run<T: Send>(
        &self,
        tasks: &[(usize, Branch<Transformation>)],
        judge: impl Fn(usize, &[usize]) -> Option<T> + Sync,
        sink: &mut Sink<T>,
    ) -> Result<()> {
        let (done, waiting) = (vec![false; tasks.len()], tasks.iter().map(|_| Vec::new()).collect());
        let queue = Mutex::new(Queue { head: 0, done, waiting, waiting_count: 0, sink: Some(sink) });
        let (advanced, next, failure) = (Condvar::new(), AtomicUsize::new(0), Mutex::new(None));
        let note_halt = |queue: &Queue<T>| self.field.halted.fetch_or(queue.sink.is_none(), Relaxed);
        let work = || {
            let task = Cell::new(0);
            let mut walker = Walker::new(&self.field, |way| {
                let Some(result) = judge(tasks[task.get()].0, way) else { return };
                let must_wait = |queue: &mut Queue<T>| task.get() > queue.head && queue.waiting_count >= MOST_WAITING;
                let mut queue = advanced.wait_while(lock(&queue), must_wait).unwrap_or_else(PoisonError::into_inner);
                queue.put(task.get(), result);
                note_halt(&queue);
            });
            let mut descent = Descent::new(self.field.aim.moves());
            // After a stop each task ends at once, and is finished so that what waits for it is given.
            for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < tasks.len()) {
                task.set(number);
                if let Err(error) = descent.run(&mut walker, &tasks[number].1) {
                    lock(&failure).get_or_insert(error);
                }
                let mut queue = lock(&queue);
                queue.finish(number);
                note_halt(&queue);
                advanced.notify_all();
                if self.is_shared() {
                    let _ = self.field.control.report(
                        Stage::Depth(self.length.into()),
                        queue.head as u64,
                        tasks.len() as u64,
                    );
                }
            }
            self.nodes.fetch_add(walker.nodes, Relaxed);
        };
        pool::on_threads(if self.is_shared() { tasks.len() } else { 1 }, work)?;
        lock(&failure).take().map_or(Ok(()), Err)
    }
}
