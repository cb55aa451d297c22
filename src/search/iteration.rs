//! One iteration of IDA*: the paths of one length, found on every thread and given in order.

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::descent::{Branch, Child, Descent, Tree};
use super::pruning::{PrunedTree, Pruning};
use crate::{
    ErrorKind, Result,
    control::Stage,
    orbit::Transformation,
    sys::{lock, pool},
};

/// With this many tasks for each thread, the last one keeps the others waiting for little.
const TASKS_PER_THREAD: usize = 128;
/// A smaller task costs about as much to hand out as to do.
const LEAST_TASK_NODES: f64 = 250.0;
/// An iteration of fewer nodes takes about as long as waking threads.
const LEAST_SHARED_NODES: f64 = 2e3;
/// The most results that wait for an earlier task before their threads wait too.
const MOST_WAITING: usize = 1 << 14;

/// Takes results, and breaks once it has had enough.
pub(super) type Sink<'a, T> = dyn FnMut(T) -> ControlFlow<()> + Send + 'a;

/// A subtree for one thread to search.
struct Task {
    /// The index of the root that it hangs from.
    root: usize,
    branch: Branch<Transformation>,
}

/// Passes results to a sink in the order of their tasks, whatever order they are found in.
struct Queue<'a, 's, T> {
    /// The first task that is not done. Its results go straight to the sink.
    head: usize,
    done: Vec<bool>,
    /// For each later task, its results so far.
    waiting: Vec<Vec<T>>,
    waiting_count: usize,
    /// `None` once it has had enough.
    sink: Option<&'a mut Sink<'s, T>>,
}

impl<'a, 's, T> Queue<'a, 's, T> {
    fn new(tasks: usize, sink: &'a mut Sink<'s, T>) -> Self {
        let waiting = (0..tasks).map(|_| Vec::new()).collect();
        Self { head: 0, done: vec![false; tasks], waiting, waiting_count: 0, sink: Some(sink) }
    }

    fn has_no_room_for(&self, task: usize) -> bool {
        task > self.head && self.waiting_count >= MOST_WAITING
    }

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
            for result in waiting {
                self.put(self.head, result);
            }
        }
    }
}

/// The search of one length with one set of tables.
pub(super) struct Iteration<'a> {
    pub(super) pruning: Pruning<'a>,
    pub(super) length: u8,
    /// About how many states it will look at.
    pub(super) expected: f64,
    /// How many it has looked at.
    pub(super) nodes: AtomicU64,
}

impl Iteration<'_> {
    /// Finds each path to the goal that costs `cost`, from each of the `roots` in turn. The sink gets what `accept`
    /// makes of the root's index and the path. Says whether that was done to the end; if it was not, the sink has had
    /// all that was found.
    pub(super) fn search<T: Send>(
        &self,
        roots: &[Transformation],
        cost: u8,
        accept: impl Fn(usize, &[usize]) -> Option<T> + Sync,
        sink: &mut Sink<T>,
    ) -> Result<bool> {
        match self.tasks(roots, cost).and_then(|tasks| self.run(&tasks, accept, sink)) {
            Ok(()) => Ok(!self.pruning.halted.load(Relaxed)),
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Whether the work is worth threads and reports.
    fn is_shared(&self) -> bool {
        self.expected >= LEAST_SHARED_NODES
    }

    /// Subtrees that together hold all the paths, in order.
    fn tasks(&self, roots: &[Transformation], cost: u8) -> Result<Vec<Task>> {
        let moves = self.pruning.aim.moves();
        let mut tree = PrunedTree::new(&self.pruning, |_| ());
        // The tables prune children, so each root is put to them as its own child by the move that moves nothing.
        let no_move = moves.all().len() as u16;
        let mut near_roots: Vec<Child> =
            (0..roots.len() as u32).map(|parent| Child { parent, step: no_move, left: cost, bound: 0 }).collect();
        tree.sift(roots, &mut near_roots)?;
        let mut tasks = Vec::new();
        for child in near_roots {
            let root = child.parent as usize;
            tasks.push(Task { root, branch: Branch::root(roots[root].clone(), cost) });
        }

        let most = if self.is_shared() { TASKS_PER_THREAD * pool::threads() } else { 0 };
        let wanted = most.min((self.expected / LEAST_TASK_NODES) as usize);
        while tasks.len() < wanted && tasks.iter().any(|task| task.branch.left > 1) {
            for Task { root, branch } in std::mem::take(&mut tasks) {
                let parts = if branch.left > 1 { branch.split(moves, &mut tree)? } else { vec![branch] };
                tasks.extend(parts.into_iter().map(|branch| Task { root, branch }));
            }
        }
        self.nodes.fetch_add(tree.nodes, Relaxed);
        Ok(tasks)
    }

    fn run<T: Send>(
        &self,
        tasks: &[Task],
        accept: impl Fn(usize, &[usize]) -> Option<T> + Sync,
        sink: &mut Sink<T>,
    ) -> Result<()> {
        let queue = Mutex::new(Queue::new(tasks.len(), sink));
        let task_finished = Condvar::new();
        let next_task = AtomicUsize::new(0);
        let failure = Mutex::new(None);
        let halt_if_enough = |queue: &Queue<T>| self.pruning.halted.fetch_or(queue.sink.is_none(), Relaxed);
        let work = || {
            let current = Cell::new(0);
            let mut tree = PrunedTree::new(&self.pruning, |path| {
                let task = current.get();
                let Some(result) = accept(tasks[task].root, path) else { return };
                let mut queue = task_finished
                    .wait_while(lock(&queue), |queue| queue.has_no_room_for(task))
                    .unwrap_or_else(PoisonError::into_inner);
                queue.put(task, result);
                halt_if_enough(&queue);
            });
            let mut descent = Descent::new(self.pruning.aim.moves());
            // After a stop each task ends at once, and is finished so that what waits for it is given.
            loop {
                let task = next_task.fetch_add(1, Relaxed);
                if task >= tasks.len() {
                    break;
                }
                current.set(task);
                if let Err(error) = tree.search(&mut descent, &tasks[task].branch) {
                    lock(&failure).get_or_insert(error);
                }
                let mut queue = lock(&queue);
                queue.finish(task);
                halt_if_enough(&queue);
                task_finished.notify_all();
                if self.is_shared() {
                    // If the answer is to stop, the tree finds that out by itself.
                    let stage = Stage::Depth(self.length.into());
                    let _ = self.pruning.control.report(stage, queue.head as u64, tasks.len() as u64);
                }
            }
            self.nodes.fetch_add(tree.nodes, Relaxed);
        };
        pool::on_threads(if self.is_shared() { tasks.len() } else { 1 }, work)?;
        lock(&failure).take().map_or(Ok(()), Err)
    }
}
