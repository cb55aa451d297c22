//! The tree of all paths from a state, less those that the pruning tables cut off.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::descent::{Branch, Child, Descent, Tree};
use super::{
    aim::Aim,
    tables::{
        probe::{Probe, ProbedMove, Scratch},
        whole_cube::CubeSolver,
    },
};
use crate::{Control, Error, ErrorKind, Result, orbit::Transformation};

/// The goal, the moves and the pruning tables, which all the threads of a search share.
pub(super) struct Pruning<'a> {
    pub(super) aim: &'a Aim,
    pub(super) moves: &'a [ProbedMove],
    /// The strongest first.
    pub(super) probes: &'a [Probe],
    /// It searches in place of a descent.
    pub(super) solver: Option<&'a CubeSolver>,
    pub(super) control: &'a Control,
    /// Set once no more paths are wanted.
    pub(super) halted: AtomicBool,
}

impl Pruning<'_> {
    /// Fails with [`ErrorKind::Cancelled`] once the search should stop.
    fn check(&self) -> Result<()> {
        if self.halted.load(Relaxed) || self.control.stop().is_some() {
            return Err(Error::new(ErrorKind::Cancelled, "the search was stopped"));
        }
        Ok(())
    }
}

/// The tree as one thread descends it. `arrive` hears of each path that reaches the goal.
pub(super) struct PrunedTree<'a, F> {
    pruning: &'a Pruning<'a>,
    scratch: Scratch,
    arrive: F,
    /// How many states this thread has looked at.
    pub(super) nodes: u64,
}

impl<'a, F: FnMut(&[usize])> PrunedTree<'a, F> {
    pub(super) fn new(pruning: &'a Pruning<'a>, arrive: F) -> Self {
        Self { pruning, scratch: Scratch::default(), arrive, nodes: 0 }
    }

    /// Tells of every path that begins with `branch`, until there have been enough.
    pub(super) fn search(
        &mut self,
        descent: &mut Descent<Transformation>,
        branch: &Branch<Transformation>,
    ) -> Result<()> {
        let Some(solver) = self.pruning.solver.filter(|_| CubeSolver::takes(branch)) else {
            return descent.run(self, branch).map(drop);
        };
        let (paths, nodes) = solver.paths(self.pruning.aim, branch, || self.pruning.check().is_err());
        self.nodes += nodes;
        for path in paths {
            if self.arrive(&path)?.is_break() {
                break;
            }
        }
        self.pruning.check()
    }
}

impl<F: FnMut(&[usize])> Tree for PrunedTree<'_, F> {
    type State = Transformation;
    /// Enough that reads of memory overlap even in the last table, and few enough to stay in the first cache.
    const BATCH: usize = 256;

    fn sift(&mut self, parents: &[Transformation], children: &mut Vec<Child>) -> Result<()> {
        self.pruning.check()?;
        self.nodes += children.len() as u64;
        for probe in self.pruning.probes {
            probe.sift(parents, self.pruning.moves, children, &mut self.scratch);
        }
        Ok(())
    }

    #[inline]
    fn make(&self, parent: &Transformation, step: usize, child: &mut Transformation) {
        child.set_to_product(parent, &self.pruning.moves[step].effect);
    }

    fn is_goal(&self, state: &Transformation) -> bool {
        self.pruning.aim.finish(state).is_some()
    }

    fn arrive(&mut self, path: &[usize]) -> Result<ControlFlow<()>> {
        (self.arrive)(path);
        Ok(if self.pruning.halted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
